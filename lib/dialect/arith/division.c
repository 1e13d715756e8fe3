// Division of integers, and remainders.
#include "dialect/arith/helpers.h"
#include "dialect/arith/inference.h"

typedef struct Division {
  IntFunction function;
  bool is_signed;
} Division;

static const Division *division_of(Op *op) { return op_def(op)->data; }

static bool quotient_overflows(Wide a, Wide b) { return wide_is_min(a, true) && wide_is_all_ones(b); }

static Wide checked_div(Arena *arena, Wide a, Wide b) {
  return quotient_overflows(a, b) ? NO_WIDE : int_div_signed(arena, a, b);
}

static Wide checked_floor_div(Arena *arena, Wide a, Wide b) {
  return quotient_overflows(a, b) ? NO_WIDE : int_floor_div_signed(arena, a, b);
}

// MLIR leaves a ceiling division that involves the least number unfolded.
static Wide checked_ceil_div(Arena *arena, Wide a, Wide b) {
  if (!wide_is_zero(a) && (wide_is_min(a, true) || wide_is_min(b, true))) return NO_WIDE;
  return int_ceil_div_signed(arena, a, b);
}

// x / 1 -> x
static FoldStatus fold_rounding_div(Fold *fold) {
  if (match_one(fold->constants[ARITH_RHS])) return fold_to_operand(fold, ARITH_LHS);
  return fold_ints(fold, division_of(fold->op)->function);
}

// The same, and (a * b) / b -> a if the product does not overflow
static FoldStatus fold_div(Fold *fold) {
  Op *mul = value_op_if(arith_lhs(fold->op), &arith_muli);
  Value *factor = other_operand(mul, arith_rhs(fold->op));
  Overflow needed = division_of(fold->op)->is_signed ? OVERFLOW_NSW : OVERFLOW_NUW;
  if (factor && overflow_flags(mul) & needed && !match_one(fold->constants[ARITH_RHS]))
    return fold_to_value(fold, factor);
  return fold_rounding_div(fold);
}

// x % 1 -> 0
static FoldStatus fold_rem(Fold *fold) {
  if (match_one(fold->constants[ARITH_RHS])) return fold_to_number(fold, 0);
  return fold_ints(fold, division_of(fold->op)->function);
}

// Dividing by zero is undefined, and so is a signed division of the least number by -1.
static bool is_safe_divisor(Op *op, Wide divisor) {
  return !wide_is_zero(divisor) && !(division_of(op)->is_signed && wide_is_all_ones(divisor));
}

static bool has_safe_divisor(Op *op) {
  Attr *divisor = value_constant(arith_rhs(op));
  Wide scalar;
  if (match_int(divisor, &scalar)) return is_safe_divisor(op, scalar);
  if (!attr_is(divisor, ATTR_DENSE)) return false;
  LOCAL_ARENA(arena);
  for (size_t i = 0, count = elements_count(divisor); i < count; i++)
    if (!is_safe_divisor(op, dense_wide(&arena, divisor, i))) return false;
  return true;
}

#define DIVISION(mnemonic, shape, fold_hook, function, is_signed)                                                      \
  const OpDef arith_##mnemonic = {                                                                                     \
      .name = "arith." #mnemonic,                                                                                      \
      shape,                                                                                                           \
      .traits = NO_EFFECTS | ELEMENTWISE,                                                                              \
      .fold = fold_hook,                                                                                               \
      .is_speculatable = has_safe_divisor,                                                                             \
      .data = &(const Division){function, is_signed},                                                                  \
      .models = RANGE_MODELS(mnemonic),                                                                                \
  }

DIVISION(divsi, INT_BINARY_EXACT, fold_div, checked_div, true);
DIVISION(divui, INT_BINARY_EXACT, fold_div, int_div_unsigned, false);
DIVISION(ceildivsi, INT_BINARY, fold_rounding_div, checked_ceil_div, true);
DIVISION(ceildivui, INT_BINARY, fold_rounding_div, int_ceil_div_unsigned, false);
DIVISION(floordivsi, INT_BINARY, fold_rounding_div, checked_floor_div, true);
DIVISION(remsi, INT_BINARY, fold_rem, int_rem_signed, true);
DIVISION(remui, INT_BINARY, fold_rem, int_rem_unsigned, false);

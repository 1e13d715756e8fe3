// Logic on the bits of integers, shifts, minima and maxima.
#include "dialect/arith/helpers.h"
#include "dialect/arith/inference.h"
#include "rewrite/build.h"

// If `value` is `x ^ -1`: that -1. Else NULL.
static Value *complement_mask(Value *value, Value *x) {
  Op *xori = value_op_if(value, &arith_xori);
  return xori && arith_lhs(xori) == x && match_all_ones(value_constant(arith_rhs(xori))) ? arith_rhs(xori) : NULL;
}

// The same if either operand of `op` is the complement of the other.
static Value *complementary_operands(Op *op) {
  Value *mask = complement_mask(arith_rhs(op), arith_lhs(op));
  return mask ? mask : complement_mask(arith_lhs(op), arith_rhs(op));
}

// x & 0 -> 0;  x & -1 -> x;  x & ~x -> 0;  (a & b) & a -> a & b
static FoldStatus fold_andi(Fold *fold) {
  Value *lhs = arith_lhs(fold->op), *rhs = arith_rhs(fold->op);
  if (match_zero(fold->constants[ARITH_RHS])) return fold_to_value(fold, rhs);
  if (match_all_ones(fold->constants[ARITH_RHS])) return fold_to_value(fold, lhs);
  if (complementary_operands(fold->op)) return fold_to_number(fold, 0);
  if (other_operand(value_op_if(lhs, &arith_andi), rhs)) return fold_to_value(fold, lhs);
  if (other_operand(value_op_if(rhs, &arith_andi), lhs)) return fold_to_value(fold, rhs);
  return fold_ints(fold, wide_and);
}

// x | 0 -> x;  x | -1 -> -1;  x | ~x -> -1
static FoldStatus fold_ori(Fold *fold) {
  Attr *rhs = fold->constants[ARITH_RHS];
  if (match_zero(rhs)) return fold_to_operand(fold, ARITH_LHS);
  if (match_all_ones(rhs)) return fold_to_attr(fold, rhs);
  Value *mask = complementary_operands(fold->op);
  return mask ? fold_to_value(fold, mask) : fold_ints(fold, wide_or);
}

// x ^ 0 -> x;  x ^ x -> 0;  (a ^ b) ^ b -> a
static FoldStatus fold_xori(Fold *fold) {
  Value *lhs = arith_lhs(fold->op), *rhs = arith_rhs(fold->op);
  if (match_zero(fold->constants[ARITH_RHS])) return fold_to_value(fold, lhs);
  if (lhs == rhs) return fold_to_number(fold, 0);
  Value *left = other_operand(value_op_if(lhs, &arith_xori), rhs);
  if (!left) left = other_operand(value_op_if(rhs, &arith_xori), lhs);
  return left ? fold_to_value(fold, left) : fold_ints(fold, wide_xor);
}

// ext(a) & ext(b) -> ext(a & b), and likewise for | and ^
static bool extend_afterwards(Rewriter *rewriter, Op *op) {
  Op *lhs, *rhs;
  if (!match_extended_operands(op, &lhs, &rhs)) return false;
  Loc loc = MATCHED(op, lhs, rhs);
  Value *narrow = build_from(WITH_LOC(rewriter, loc), op_def(op), op_operand(lhs, ARITH_IN), op_operand(rhs, ARITH_IN));
  return replace_with_cast(WITH_LOC(rewriter, loc), op, op_def(lhs), narrow);
}

// (a < b) ^ true -> a >= b, and likewise for each predicate
static bool invert_comparison(Rewriter *rewriter, Op *op) {
  Op *cmpi = value_op_if(arith_lhs(op), &arith_cmpi);
  if (!cmpi || !match_one(scalar_int_constant(arith_rhs(op)))) return false;
  Value *inverse =
      arith_build_cmpi(WITH_LOC(rewriter, MATCHED(op, cmpi)), int_predicate_inverse(arith_cmpi_predicate(cmpi)),
                       arith_lhs(cmpi), arith_rhs(cmpi));
  return rewriter_replace_with_value(rewriter, op, inverse);
}

const OpDef arith_andi = {
    .name = "arith.andi",
    INT_BINARY,
    .traits = PURE | ELEMENTWISE | COMMUTATIVE | IDEMPOTENT,
    .fold = fold_andi,
    .patterns = PATTERNS(extend_afterwards),
    .models = RANGE_MODELS(andi),
};

const OpDef arith_ori = {
    .name = "arith.ori",
    INT_BINARY,
    .traits = PURE | ELEMENTWISE | COMMUTATIVE | IDEMPOTENT,
    .fold = fold_ori,
    .patterns = PATTERNS(extend_afterwards),
    .models = RANGE_MODELS(ori),
};

const OpDef arith_xori = {
    .name = "arith.xori",
    INT_BINARY,
    .traits = PURE | ELEMENTWISE | COMMUTATIVE,
    .fold = fold_xori,
    .patterns = PATTERNS(invert_comparison, extend_afterwards),
    .models = RANGE_MODELS(xori),
};

// x << 0 -> x;  x >> 0 -> x
static FoldStatus fold_shift(Fold *fold) {
  if (match_zero(fold->constants[ARITH_RHS])) return fold_to_operand(fold, ARITH_LHS);
  return has_poison_operand(fold) ? FOLD_FAILED : fold_ints(fold, *(const IntFunction *)op_def(fold->op)->data);
}

#define SHIFT(mnemonic, shape, function)                                                                               \
  const OpDef arith_##mnemonic = {                                                                                     \
      .name = "arith." #mnemonic,                                                                                      \
      shape,                                                                                                           \
      .traits = PURE | ELEMENTWISE,                                                                                    \
      .fold = fold_shift,                                                                                              \
      .data = &(const IntFunction){function},                                                                          \
      .models = arith_##mnemonic##_models,                                                                             \
  }

SHIFT(shli, INT_BINARY_OVERFLOW, int_shift_left);
SHIFT(shrsi, INT_BINARY_EXACT, int_shift_right_signed);
SHIFT(shrui, INT_BINARY_EXACT, int_shift_right_unsigned);

typedef struct Extremum {
  IntFunction function;
  bool is_signed, is_max;
} Extremum;

// max(x, x) -> x;  max(x, greatest) -> greatest;  max(x, least) -> x;  and likewise for min
static FoldStatus fold_extremum(Fold *fold) {
  const Extremum *extremum = op_def(fold->op)->data;
  if (has_equal_operands(fold->op)) return fold_to_operand(fold, ARITH_RHS);
  Wide bound;
  if (match_int(fold->constants[ARITH_RHS], &bound)) {
    if (wide_is_max(bound, extremum->is_signed)) return fold_to_operand(fold, extremum->is_max ? ARITH_RHS : ARITH_LHS);
    if (wide_is_min(bound, extremum->is_signed)) return fold_to_operand(fold, extremum->is_max ? ARITH_LHS : ARITH_RHS);
  }
  return fold_ints(fold, extremum->function);
}

#define EXTREMUM(mnemonic, ...)                                                                                        \
  const OpDef arith_##mnemonic = {                                                                                     \
      .name = "arith." #mnemonic,                                                                                      \
      INT_BINARY,                                                                                                      \
      .traits = PURE | ELEMENTWISE | COMMUTATIVE,                                                                      \
      .fold = fold_extremum,                                                                                           \
      .data = &(const Extremum){__VA_ARGS__},                                                                          \
      .models = arith_##mnemonic##_models,                                                                             \
  }

EXTREMUM(maxsi, int_max_signed, .is_signed = true, .is_max = true);
EXTREMUM(maxui, int_max_unsigned, .is_signed = false, .is_max = true);
EXTREMUM(minsi, int_min_signed, .is_signed = true, .is_max = false);
EXTREMUM(minui, int_min_unsigned, .is_signed = false, .is_max = false);

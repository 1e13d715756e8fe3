// The binary ops of the index dialect.
#include "dialect/index/index.h"

#include "dialect/arith/helpers.h"
#include "dialect/index/inference.h"
#include "rewrite/build.h"

// What `op` computes from two constants, if that does not depend on the target; else NULL.
static Attr *calculate(Op *op, Attr *lhs, Attr *rhs) {
  Type *type = op_result_type(op, 0);
  if (!attr_is(lhs, ATTR_INTEGER) || !attr_is(rhs, ATTR_INTEGER) || attr_type(lhs) != type || attr_type(rhs) != type)
    return NULL;
  IntFunction function = *(const IntFunction *)op_def(op)->data;
  Wide a = attr_wide_value(lhs), b = attr_wide_value(rhs);
  // One word needs no arena.
  Wide wide = function(NULL, a, b), narrow = function(NULL, index_narrowed(a), index_narrowed(b));
  if (!wide_exists(wide) || !wide_exists(narrow) || !wide_equal(index_narrowed(wide), narrow)) return NULL;
  return attr_wide(type, wide);
}

static FoldStatus fold_constants(Fold *fold) {
  return fold_to_attr(fold, calculate(fold->op, fold->constants[ARITH_LHS], fold->constants[ARITH_RHS]));
}

// x + 0 -> x;  x - 0 -> x
static FoldStatus fold_sum(Fold *fold) {
  if (fold_constants(fold)) return FOLD_REPLACED;
  return match_zero(fold->constants[ARITH_RHS]) ? fold_to_operand(fold, ARITH_LHS) : FOLD_FAILED;
}

// x * 1 -> x;  x * 0 -> 0
static FoldStatus fold_product(Fold *fold) {
  if (fold_constants(fold)) return FOLD_REPLACED;
  Attr *rhs = fold->constants[ARITH_RHS];
  if (match_one(rhs)) return fold_to_operand(fold, ARITH_LHS);
  return match_zero(rhs) ? fold_to_attr(fold, rhs) : FOLD_FAILED;
}

// (x op c0) op c1 -> x op (c1 op c0)
static bool reassociate(Rewriter *rewriter, Op *op) {
  Op *inner = value_op_if(arith_lhs(op), op_def(op));
  if (!inner || inner == op) return false;
  Attr *combined = calculate(op, value_constant(arith_rhs(op)), value_constant(arith_rhs(inner)));
  if (!combined) return false;
  Op *constant = index_materialize(rewriter, combined, op_result_type(op, 0));
  return replace_with_new(rewriter, op, op_def(op), .operands = VALUES(arith_lhs(inner), op_result(constant, 0)));
}

// MLIR leaves the least number, divided by more than one, unfolded.
static Wide checked_ceil_div(Arena *arena, Wide a, Wide b) {
  return wide_is_min(a, true) && wide_to_int(b) > 1 ? NO_WIDE : int_ceil_div_signed(arena, a, b);
}

#define BINARY(mnemonic, function, fold_hook, ...)                                                                     \
  const OpDef index_##mnemonic = {.name = "index." #mnemonic,                                                          \
                                  .signature = "(lhs: index, rhs: index) -> (result: index)",                          \
                                  .format = "$lhs `,` $rhs attr-dict",                                                 \
                                  .fold = fold_hook,                                                                   \
                                  .data = &(const IntFunction){function},                                              \
                                  __VA_ARGS__}
#define ASSOCIATIVE .traits = PURE | COMMUTATIVE, .patterns = PATTERNS(reassociate)

BINARY(add, wide_add, fold_sum, ASSOCIATIVE, INDEX_RANGE(ranges_addi));
BINARY(sub, wide_sub, fold_sum, .traits = PURE, INDEX_RANGE(ranges_subi));
BINARY(mul, wide_mul, fold_product, ASSOCIATIVE, INDEX_RANGE(ranges_muli));
BINARY(divs, int_div_signed, fold_constants, .traits = NO_EFFECTS, INDEX_RANGE(ranges_divsi));
BINARY(divu, int_div_unsigned, fold_constants, .traits = NO_EFFECTS, INDEX_RANGE(ranges_divui));
BINARY(ceildivs, checked_ceil_div, fold_constants, .traits = NO_EFFECTS, INDEX_RANGE(ranges_ceildivsi));
BINARY(ceildivu, int_ceil_div_unsigned, fold_constants, .traits = NO_EFFECTS, INDEX_RANGE(ranges_ceildivui));
BINARY(floordivs, int_floor_div_signed, fold_constants, .traits = NO_EFFECTS, INDEX_RANGE(ranges_floordivsi));
BINARY(rems, int_rem_signed, fold_constants, .traits = NO_EFFECTS, INDEX_RANGE(ranges_remsi));
BINARY(remu, int_rem_unsigned, fold_constants, .traits = NO_EFFECTS, INDEX_RANGE(ranges_remui));
BINARY(maxs, int_max_signed, fold_constants, ASSOCIATIVE, INDEX_RANGE(ranges_maxsi));
BINARY(maxu, int_max_unsigned, fold_constants, ASSOCIATIVE, INDEX_RANGE(ranges_maxui));
BINARY(mins, int_min_signed, fold_constants, ASSOCIATIVE, INDEX_RANGE(ranges_minsi));
BINARY(minu, int_min_unsigned, fold_constants, ASSOCIATIVE, INDEX_RANGE(ranges_minui));
BINARY(shl, int_shift_left, fold_constants, .traits = PURE, INDEX_RANGE(ranges_shli));
BINARY(shrs, int_shift_right_signed, fold_constants, .traits = PURE, INDEX_RANGE(ranges_shrsi));
BINARY(shru, int_shift_right_unsigned, fold_constants, .traits = PURE, INDEX_RANGE(ranges_shrui));
BINARY(and, wide_and, fold_constants, ASSOCIATIVE, INDEX_RANGE(ranges_andi));
BINARY(or, wide_or, fold_constants, ASSOCIATIVE, INDEX_RANGE(ranges_ori));
BINARY(xor, wide_xor, fold_constants, ASSOCIATIVE, INDEX_RANGE(ranges_xori));

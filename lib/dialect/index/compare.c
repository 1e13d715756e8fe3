// `index.cmp`.
#include "dialect/index/index.h"

#include "dialect/arith/helpers.h"
#include "dialect/index/inference.h"
#include "rewrite/build.h"

// The values from `least` to `greatest`, in signed or in unsigned order.
typedef struct Range {
  Wide least, greatest;
  bool is_signed;
} Range;

// The least range in the given order that covers it. One word needs no arena.
static Range range_in_order(Range range, bool is_signed) {
  if (range.is_signed == is_signed || wide_is_negative(range.least) == wide_is_negative(range.greatest))
    return (Range){range.least, range.greatest, is_signed};
  return (Range){wide_min(NULL, range.least.width, is_signed), wide_max(NULL, range.least.width, is_signed), is_signed};
}

static bool range_excludes(Range range, Wide value) {
  return wide_compare(value, range.least, range.is_signed) < 0 ||
         wide_compare(value, range.greatest, range.is_signed) > 0;
}

static bool holds_throughout(IntPredicate predicate, Range lhs, Wide rhs) {
  if (predicate == CMPI_NE)
    return range_excludes(range_in_order(lhs, true), rhs) && range_excludes(range_in_order(lhs, false), rhs);
  if (predicate != CMPI_EQ) lhs = range_in_order(lhs, int_predicate_is_signed(predicate));
  return int_predicate_holds(predicate, lhs.least, rhs) && int_predicate_holds(predicate, lhs.greatest, rhs);
}

// What a minimum or maximum with this bound can give. Without such an op, just the bound.
static Range range_of(Op *extremum, Wide bound) {
  bool is_signed = op_is(extremum, &index_maxs) || op_is(extremum, &index_mins);
  Range range = {bound, bound, is_signed};
  if (op_is(extremum, &index_maxs) || op_is(extremum, &index_maxu))
    range.greatest = wide_max(NULL, bound.width, is_signed);
  else if (extremum)
    range.least = wide_min(NULL, bound.width, is_signed);
  return range;
}

static bool holds_on_any_target(IntPredicate predicate, Op *extremum, Wide bound, Wide rhs) {
  return holds_throughout(predicate, range_of(extremum, bound), rhs) &&
         holds_throughout(predicate, range_of(extremum, index_narrowed(bound)), index_narrowed(rhs));
}

// Compares `bound`, or a minimum or maximum with it, with `rhs`. Either may be unknown.
static FoldStatus fold_range(Fold *fold, IntPredicate predicate, Op *extremum, Attr *bound, Attr *rhs) {
  Wide a, b;
  if (!match_int(bound, &a) || !match_int(rhs, &b) || a.width != INDEX_WIDTH || b.width != INDEX_WIDTH)
    return FOLD_FAILED;
  if (holds_on_any_target(predicate, extremum, a, b)) return fold_to_number(fold, true);
  return holds_on_any_target(int_predicate_inverse(predicate), extremum, a, b) ? fold_to_number(fold, false)
                                                                               : FOLD_FAILED;
}

static bool is_extremum(Op *op) {
  return op_is(op, &index_maxs) || op_is(op, &index_maxu) || op_is(op, &index_mins) || op_is(op, &index_minu);
}

// max(x, 3) > 2 -> true, and likewise wherever the bound decides;  x <= x -> true
static FoldStatus fold_cmp(Fold *fold) {
  IntPredicate predicate = attr_enum_value(op_attr(fold->op, CMP_PREDICATE));
  Attr *rhs = fold->constants[ARITH_RHS];
  if (fold_range(fold, predicate, NULL, fold->constants[ARITH_LHS], rhs)) return FOLD_REPLACED;
  Op *lhs = value_op(arith_lhs(fold->op));
  if (is_extremum(lhs) && fold_range(fold, predicate, lhs, value_constant(arith_rhs(lhs)), rhs)) return FOLD_REPLACED;
  Wide any = wide_small(1, 0);
  return has_equal_operands(fold->op) ? fold_to_number(fold, int_predicate_holds(predicate, any, any)) : FOLD_FAILED;
}

// a - b == 0 -> a == b, and likewise for !=. The difference can wrap around, so it says nothing of their order.
static bool compare_without_difference(Rewriter *rewriter, Op *op) {
  IntPredicate predicate = attr_enum_value(op_attr(op, CMP_PREDICATE));
  if (!int_predicate_is_equality(predicate)) return false;
  size_t side = match_zero(value_constant(arith_rhs(op))) ? ARITH_LHS : ARITH_RHS;
  Op *sub = value_op_if(op_operand(op, side), &index_sub);
  if (!sub || !match_zero(value_constant(op_operand(op, !side)))) return false;
  return replace_with_new(rewriter, op, &index_cmp, .operands = VALUES(op_operand(sub, side), op_operand(sub, !side)),
                          .attrs = op_slots(op));
}

const OpDef index_cmp = {
    .name = "index.cmp",
    .signature = "(lhs: index, rhs: index) -> (result: i1) {pred: Predicate}",
    .format = "$pred `(` $lhs `,` $rhs `)` attr-dict",
    .traits = PURE,
    .fold = fold_cmp,
    .patterns = PATTERNS(compare_without_difference),
    .models = index_cmp_models,
};

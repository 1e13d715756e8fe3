// The integer ranges and the value bounds of arith's ops.
#include "dialect/arith/inference.h"
#include "analysis/facts.h"
#include "analysis/ranges.h"
#include "dialect/arith/helpers.h"
#include "interfaces/select.h"
#include "ir/context/context.h"

// Ranges

static ValueRange apply_rule(RangeQuery *query, Op *op, Overflow flags) {
  ValueRange lhs = query->of(query, arith_lhs(op));
  return range_rule_of(op)(lhs, query->of(query, arith_rhs(op)), flags);
}

static Overflow trusted_flags(const RangeQuery *query, const Op *op) {
  return query->ignores_poison ? overflow_flags(op) : OVERFLOW_NONE;
}

ValueRange arith_binary_range(RangeQuery *query, Op *op, UNUSED Value *result) {
  return apply_rule(query, op, OVERFLOW_NONE);
}

static ValueRange flagged_range(RangeQuery *query, Op *op, UNUSED Value *result) {
  return apply_rule(query, op, trusted_flags(query, op));
}

static ValueRange comparison_range(RangeQuery *query, Op *op, UNUSED Value *result) {
  ValueRange lhs = query->of(query, arith_lhs(op));
  return ranges_compare(arith_cmpi_predicate(op), lhs, query->of(query, arith_rhs(op)));
}

static ValueRange selection_range(RangeQuery *query, Op *op, UNUSED Value *result) {
  ValueRange if_true = range_query_operand(query, op, ARITH_SELECT_TRUE_VALUE);
  ValueRange if_false = range_query_operand(query, op, ARITH_SELECT_FALSE_VALUE);
  IntRange condition = range_query_operand(query, op, ARITH_SELECT_CONDITION).as_unsigned;
  if (!range_is_single(condition)) return ranges_join(if_true, if_false);
  return condition.least ? if_true : if_false;
}

static ValueRange signed_cast_range(RangeQuery *query, Op *op, Value *result) {
  return ranges_resize(range_query_operand(query, op, ARITH_IN), type_width(value_type(result)), true);
}

static ValueRange unsigned_cast_range(RangeQuery *query, Op *op, Value *result) {
  return ranges_resize(range_query_operand(query, op, ARITH_IN), type_width(value_type(result)), false);
}

static ValueRange truncation_range(RangeQuery *query, Op *op, Value *result) {
  ValueRange range = range_query_operand(query, op, ARITH_IN);
  if (range.width > WIDEST_RANGE) return ranges_of_type(value_type(result));
  range.width = type_width(value_type(result));
  return ranges_of_exact(range, trusted_flags(query, op));
}

// Bounds

// The result is the exact one only if it cannot wrap around.
static Linear arithmetic_bounds(Facts *facts, Moment moment, Op *op, Value *result) {
  IntRange (*exactly)(IntRange, IntRange) = op_is(op, &arith_subi) ? range_sub : range_add;
  if (op_is(op, &arith_muli)) exactly = range_mul;
  Type *type = value_type(result);
  bool is_exact =
      (overflow_flags(op) & OVERFLOW_NSW) ||
      (type_width(type) <= WIDEST_RANGE &&
       range_within(exactly(range_of_value(arith_lhs(op)), range_of_value(arith_rhs(op))), range_of_type(type)));
  if (!is_exact) return facts_in_range(facts, result);
  Linear lhs = facts_value(facts, moment, arith_lhs(op));
  Linear rhs = facts_value(facts, moment, arith_rhs(op));
  if (op_is(op, &arith_muli)) return facts_combine(facts, AFFINE_MUL, lhs, rhs);
  return linear_add(&facts->system, lhs, op_is(op, &arith_subi) ? -1 : 1, rhs);
}

static Linear extremum_bounds(Facts *facts, Moment moment, Op *op, Value *result) {
  Linear extremum = facts_in_range(facts, result);
  bool is_max = op_is(op, &arith_maxsi);
  FOR_VALUES(operand, op_operands(op)) {
    Linear other = facts_value(facts, moment, operand);
    constrain_below(&facts->system, is_max ? other : extremum, 0, is_max ? extremum : other);
  }
  return extremum;
}

// Under `--assume-like-mlir`, an index that is cast from an argument of a function is not negative.
static Linear signed_cast_bounds(Facts *facts, Moment moment, Op *op, Value *result) {
  Value *in = op_operand(op, ARITH_IN);
  bool keeps_value = type_width(value_type(in)) <= type_width(value_type(result));
  Linear sum = keeps_value ? facts_value(facts, moment, in) : facts_in_range(facts, result);
  if (op_context(op)->assumes_like_mlir && type_is_index(value_type(result)) && value_is_parameter(in))
    constrain_below(&facts->system, (Linear){0}, 0, sum);
  return sum;
}

#define ARITHMETIC(rule)                                                                                               \
  {RANGE_BY_RULE(flagged_range, rule), MODEL(ValueBoundsInterface, .of_value = arithmetic_bounds), {0}}
#define SIGNED_EXTREMUM(rule)                                                                                          \
  {RANGE_BY_RULE(arith_binary_range, rule), MODEL(ValueBoundsInterface, .of_value = extremum_bounds), {0}}

const Model arith_addi_models[] = ARITHMETIC(ranges_addi);
const Model arith_subi_models[] = ARITHMETIC(ranges_subi);
const Model arith_muli_models[] = ARITHMETIC(ranges_muli);
const Model arith_maxsi_models[] = SIGNED_EXTREMUM(ranges_maxsi);
const Model arith_minsi_models[] = SIGNED_EXTREMUM(ranges_minsi);
const Model arith_maxui_models[] = {RANGE_BY_RULE(arith_binary_range, ranges_maxui), {0}};
const Model arith_minui_models[] = {RANGE_BY_RULE(arith_binary_range, ranges_minui), {0}};
const Model arith_shli_models[] = {RANGE_BY_RULE(flagged_range, ranges_shli), {0}};
const Model arith_shrsi_models[] = {RANGE_BY_RULE(arith_binary_range, ranges_shrsi), {0}};
const Model arith_shrui_models[] = {RANGE_BY_RULE(arith_binary_range, ranges_shrui), {0}};
const Model arith_cmpi_models[] = {MODEL(IntRangeInterface, comparison_range), {0}};
const Model arith_select_models[] = {
    SHARED_MODEL(SelectInterface, &select_after_condition), MODEL(IntRangeInterface, selection_range), {0}};
const Model arith_signed_cast_models[] = {
    MODEL(IntRangeInterface, signed_cast_range), MODEL(ValueBoundsInterface, .of_value = signed_cast_bounds), {0}};
const Model arith_unsigned_cast_models[] = {MODEL(IntRangeInterface, unsigned_cast_range), {0}};
const Model arith_trunci_models[] = {MODEL(IntRangeInterface, truncation_range), {0}};

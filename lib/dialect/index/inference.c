// The integer ranges of the index dialect's ops. As its folds do, they also hold on a target whose index has 32 bits.
#include "dialect/index/inference.h"
#include "dialect/index/index.h"

static ValueRange narrowed(ValueRange range) { return ranges_resize(range, INDEX_NARROW_WIDTH, true); }

// A range whose low halves include the narrow one.
static ValueRange on_any_target(ValueRange wide, ValueRange narrow) {
  if (ranges_within(narrow, narrowed(wide))) return wide;
  return ranges_join(wide, ranges_resize(narrow, INDEX_WIDTH, true));
}

ValueRange index_binary_range(RangeQuery *query, Op *op, UNUSED Value *result) {
  ValueRange lhs = query->of(query, arith_lhs(op));
  ValueRange rhs = query->of(query, arith_rhs(op));
  RangeRule *rule = range_rule_of(op);
  return on_any_target(rule(lhs, rhs, OVERFLOW_NONE), rule(narrowed(lhs), narrowed(rhs), OVERFLOW_NONE));
}

static ValueRange comparison_range(RangeQuery *query, Op *op, UNUSED Value *result) {
  ValueRange lhs = query->of(query, arith_lhs(op));
  ValueRange rhs = query->of(query, arith_rhs(op));
  IntPredicate predicate = arith_cmpi_predicate(op);
  return ranges_join(ranges_compare(predicate, lhs, rhs), ranges_compare(predicate, narrowed(lhs), narrowed(rhs)));
}

static ValueRange cast_range(RangeQuery *query, Op *op, Value *result) {
  ValueRange input = range_query_operand(query, op, ARITH_IN);
  unsigned width = type_width(value_type(result));
  bool is_signed = op_is(op, &index_casts);
  ValueRange wide = ranges_resize(input, width, is_signed);
  if (type_is_index(value_type(result))) return wide;
  return ranges_join(wide, ranges_resize(narrowed(input), width, is_signed));
}

static ValueRange sizeof_range(UNUSED RangeQuery *query, UNUSED Op *op, UNUSED Value *result) {
  return ranges_wrapping((IntRange){INDEX_NARROW_WIDTH, INDEX_WIDTH}, INDEX_WIDTH);
}

const Model index_cmp_models[] = {MODEL(IntRangeInterface, comparison_range), {0}};
const Model index_cast_models[] = {MODEL(IntRangeInterface, cast_range), {0}};
const Model index_sizeof_models[] = {MODEL(IntRangeInterface, sizeof_range), {0}};

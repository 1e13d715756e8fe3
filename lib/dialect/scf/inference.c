// The integer ranges and the value bounds of induction variables.
#include "analysis/facts.h"
#include "dialect/scf/internal.h"

static bool find_bounds(Op *loop, Value *value, LoopBounds *found) {
  if (!value_is_argument(value)) return false;
  LOCAL_VEC(LoopBoundsVec, dimensions);
  op_as_loop(loop)->bounds(loop, &dimensions);
  if (value_index(value) >= dimensions.size) return false;
  *found = dimensions.items[value_index(value)];
  return true;
}

static bool is_unsigned(Op *loop) { return op_is(loop, &scf_for) && op_attr(loop, SCF_FOR_UNSIGNED_CMP); }

static ValueRange induction_range(RangeQuery *query, Op *loop, Value *value) {
  unsigned width = type_width(value_type(value));
  LoopBounds bounds;
  if (!find_bounds(loop, value, &bounds)) return ranges_any(width);
  ValueRange lower = range_query_entry(query, bounds.lower, width);
  ValueRange upper = range_query_entry(query, bounds.upper, width);
  return is_unsigned(loop) ? ranges_counting(lower.as_unsigned, upper.as_unsigned, width)
                           : ranges_counting(lower.as_signed, upper.as_signed, width);
}

static Linear induction_bounds(Facts *facts, Moment moment, Op *loop, Value *value) {
  LoopBounds bounds;
  if (is_unsigned(loop) || !find_bounds(loop, value, &bounds)) return facts_in_range(facts, value);
  Linear variable = linear_variable(&facts->system);
  constrain_below(&facts->system, facts_entry(facts, moment, bounds.lower), 0, variable);
  constrain_below(&facts->system, variable, 1, facts_entry(facts, moment, bounds.upper));
  return variable;
}

const IntRangeInterface scf_induction_range = {induction_range};
const ValueBoundsInterface scf_loop_value_bounds = {.of_value = induction_bounds, .of_dim = facts_carried_dim};

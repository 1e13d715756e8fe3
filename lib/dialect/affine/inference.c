// The integer ranges and the value bounds of affine ops.
#include "analysis/facts.h"
#include "analysis/ranges.h"
#include "dialect/affine/internal.h"

// One side of a loop: the greatest or the least result of a map.
typedef struct Side {
  AffineMap *map;
  Values operands;
} Side;

typedef struct Induction {
  Side lower, upper;
  int64_t step;
} Induction;

static bool find_induction(Op *op, Value *value, Induction *found) {
  if (!value_is_argument(value)) return false;
  if (op_is(op, &affine_for)) {
    *found = (Induction){
        {affine_loop_bound(op, AFFINE_FOR_LOWER_BOUND_OPERANDS), op_group(op, AFFINE_FOR_LOWER_BOUND_OPERANDS)},
        {affine_loop_bound(op, AFFINE_FOR_UPPER_BOUND_OPERANDS), op_group(op, AFFINE_FOR_UPPER_BOUND_OPERANDS)},
        affine_loop_step(op)};
    return value == affine_induction(op);
  }
  size_t dim = value_index(value), lower = AFFINE_PARALLEL_LOWER_BOUNDS_MAP, upper = AFFINE_PARALLEL_UPPER_BOUNDS_MAP;
  *found = (Induction){{affine_parallel_bound(op, lower, dim), affine_parallel_operands(op, lower)},
                       {affine_parallel_bound(op, upper, dim), affine_parallel_operands(op, upper)},
                       affine_parallel_step(op, dim)};
  return true;
}

static Side side_of(Op *op) { return (Side){affine_op_map(op), op_operands(op)}; }

// Ranges

static IntRange side_range(RangeQuery *query, Side side, IntRange (*combine)(IntRange a, IntRange b)) {
  IntRange all = range_of_width(INDEX_WIDTH, true);
  FOR_EACH(result, affine_map_results(side.map)) {
    IntRange range = range_query_expr(query, result, affine_dim_count(side.map), side.operands);
    all = result_index ? combine(all, range) : range;
  }
  return all;
}

static ValueRange map_range(RangeQuery *query, Op *op, UNUSED Value *result) {
  return ranges_wrapping(side_range(query, side_of(op), op_is(op, &affine_max) ? range_max : range_min), INDEX_WIDTH);
}

static ValueRange induction_range(RangeQuery *query, Op *op, Value *value) {
  Induction induction;
  if (!find_induction(op, value, &induction)) return ranges_of_type(value_type(value));
  IntRange lower = side_range(query, induction.lower, range_max);
  return ranges_counting(lower, side_range(query, induction.upper, range_min), INDEX_WIDTH);
}

// Bounds

// Each result of the map lies at least `gap` above the variable.
static void bound_above(Facts *facts, Moment moment, Linear variable, int64_t gap, Side side) {
  for (size_t i = 0; i < side.map->child_count; i++)
    constrain_below(&facts->system, variable, gap, facts_result(facts, moment, side.map, i, side.operands));
}

// The variable lies a number of steps above the greatest result of the map.
static void bound_below(Facts *facts, Moment moment, Linear variable, int64_t step, Side side) {
  Constraints *system = &facts->system;
  for (size_t i = 0; i < side.map->child_count; i++) {
    Linear start = facts_result(facts, moment, side.map, i, side.operands);
    constrain_below(system, start, 0, variable);
    if (step > 1 && side.map->child_count == 1)
      constrain_equal(system, variable, linear_add(system, start, step, linear_variable(system)));
  }
}

static Linear map_bounds(Facts *facts, Moment moment, Op *op, UNUSED Value *result) {
  if (op_is(op, &affine_apply)) return facts_result(facts, moment, affine_op_map(op), 0, op_operands(op));
  Linear variable = linear_variable(&facts->system);
  if (op_is(op, &affine_min))
    bound_above(facts, moment, variable, 0, side_of(op));
  else
    bound_below(facts, moment, variable, 1, side_of(op));
  return variable;
}

static Linear induction_bounds(Facts *facts, Moment moment, Op *op, Value *value) {
  Linear variable = linear_variable(&facts->system);
  Induction induction;
  if (!find_induction(op, value, &induction)) return variable;
  bound_below(facts, moment, variable, induction.step, induction.lower);
  bound_above(facts, moment, variable, 1, induction.upper);
  return variable;
}

static void add_conditions(Facts *facts, Moment moment, Op *op, Region *region) {
  if (region != op_region(op, 0)) return;
  IntegerSet *set = attr_set_value(op_attr(op, AFFINE_IF_CONDITION));
  FOR_EACH(constraint, integer_set_constraints(set)) {
    Linear sum = facts_expr(facts, moment, constraint, affine_dim_count(set), op_operands(op));
    vec_push(&facts->system.rows, (Constraint){sum, integer_set_equalities(set)[constraint_index]});
  }
}

const Model affine_map_op_models[] = {
    MODEL(IntRangeInterface, map_range), MODEL(ValueBoundsInterface, .of_value = map_bounds), {0}};
const IntRangeInterface affine_induction_range = {induction_range};
const ValueBoundsInterface affine_loop_value_bounds = {.of_value = induction_bounds, .of_dim = facts_carried_dim};
const ValueBoundsInterface affine_if_value_bounds = {.add_conditions = add_conditions};

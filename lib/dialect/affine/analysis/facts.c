// Reads linear constraints off the IR. What is not linear becomes a variable of which nothing is known.
#include "dialect/affine/analysis/facts.h"
#include "dialect/affine/internal.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "ir/control_flow.h"

enum { DEPTH_LIMIT = 64 }; // of definitions and expressions that are looked into

void facts_free(Facts *facts) {
  constraints_free(&facts->system);
  map_free(&facts->sums[EARLIER]);
  map_free(&facts->sums[LATER]);
}

// A divisor is positive, or the result is undefined.
static Linear divide_by_unknown(Constraints *system, TermKind kind, Linear dividend) {
  Linear result = linear_variable(system);
  if (kind == AFFINE_MOD || constraints_imply_below(system, (Linear){0}, 0, dividend))
    constrain_below(system, (Linear){0}, 0, result);
  return result;
}

static Linear combine(Constraints *system, TermKind kind, Linear lhs, Linear rhs) {
  int64_t number;
  if (kind == AFFINE_ADD) return linear_add(system, lhs, 1, rhs);
  if (kind == AFFINE_MUL && linear_is_constant(lhs, &number)) return linear_add(system, (Linear){0}, number, rhs);
  if (!linear_is_constant(rhs, &number))
    return kind == AFFINE_MUL ? linear_variable(system) : divide_by_unknown(system, kind, lhs);
  if (kind != AFFINE_MUL && number < 1) return linear_variable(system);
  if (kind == AFFINE_MUL) return linear_add(system, (Linear){0}, number, lhs);
  if (kind == AFFINE_CEIL_DIV) lhs = linear_add(system, lhs, 1, linear_constant(system, number - 1));
  Linear quotient = linear_quotient(system, lhs, number);
  return kind == AFFINE_MOD ? linear_add(system, lhs, -number, quotient) : quotient;
}

Linear facts_expr(Facts *facts, Moment moment, AffineExpr *expr, unsigned dim_count, Values operands) {
  if (facts->depth >= DEPTH_LIMIT || facts->system.has_given_up) return linear_variable(&facts->system);
  facts->depth++;
  LOCAL_VEC(AffineExprVec, edge);
  AffineExpr *leaf = affine_left_edge(expr, &edge);
  size_t position = affine_position(leaf) + (leaf->kind == AFFINE_SYMBOL ? dim_count : 0);
  Linear sum = affine_is_constant(leaf) ? linear_constant(&facts->system, affine_value(leaf))
                                        : facts_value(facts, moment, values_at(operands, position));
  while (edge.size) {
    AffineExpr *binary = vec_pop(&edge);
    sum =
        combine(&facts->system, binary->kind, sum, facts_expr(facts, moment, affine_rhs(binary), dim_count, operands));
  }
  facts->depth--;
  return sum;
}

// Each result of the map lies at least `gap` above the variable.
static void bound_above(Facts *facts, Moment moment, Linear variable, int64_t gap, AffineMap *map, Values operands) {
  for (size_t i = 0; i < map->child_count; i++)
    constrain_below(&facts->system, variable, gap, facts_result(facts, moment, map, i, operands));
}

// The variable lies a number of steps above the greatest result of the map.
static void bound_below(Facts *facts, Moment moment, Linear variable, int64_t step, AffineMap *map, Values operands) {
  Constraints *system = &facts->system;
  for (size_t i = 0; i < map->child_count; i++) {
    Linear start = facts_result(facts, moment, map, i, operands);
    constrain_below(system, start, 0, variable);
    if (step > 1 && map->child_count == 1)
      constrain_equal(system, variable, linear_add(system, start, step, linear_variable(system)));
  }
}

static void describe_argument(Facts *facts, Moment moment, Value *value, Linear variable) {
  Op *owner = block_parent_op(value_block(value));
  if (affine_loop_of(value)) {
    bound_below(facts, moment, variable, affine_loop_step(owner), affine_loop_bound(owner, AFFINE_FOR_LOWER),
                op_group(owner, AFFINE_FOR_LOWER));
    bound_above(facts, moment, variable, 1, affine_loop_bound(owner, AFFINE_FOR_UPPER),
                op_group(owner, AFFINE_FOR_UPPER));
  } else if (op_is(owner, &affine_parallel)) {
    size_t dim = value_index(value), lower = AFFINE_PARALLEL_LOWER_MAP, upper = AFFINE_PARALLEL_UPPER_MAP;
    bound_below(facts, moment, variable, affine_parallel_step(owner, dim), affine_parallel_bound(owner, lower, dim),
                affine_parallel_operands(owner, lower));
    bound_above(facts, moment, variable, 1, affine_parallel_bound(owner, upper, dim),
                affine_parallel_operands(owner, upper));
  } else if (op_is(owner, &scf_for) && !value_index(value) && !op_attr(owner, FOR_UNSIGNED) &&
             facts->depth < DEPTH_LIMIT) {
    facts->depth++;
    constrain_below(&facts->system, facts_value(facts, moment, op_operand(owner, LOOP_LOWER)), 0, variable);
    constrain_below(&facts->system, variable, 1, facts_value(facts, moment, op_operand(owner, LOOP_UPPER)));
    facts->depth--;
  }
}

// Whether it is an argument of a function, or is cast from one, and the user vouches that it is not negative.
static bool is_assumed_natural(Value *value) {
  if (!value_context(value)->assumes_like_mlir || !type_is_index(value_type(value))) return false;
  Op *cast = value_op_if(value, &arith_index_cast);
  if (cast) value = op_operand(cast, ARITH_IN);
  Op *owner = value_is_argument(value) ? block_parent_op(value_block(value)) : NULL;
  return owner && op_as_callable(owner) && block_is_entry(value_block(value));
}

static Linear describe(Facts *facts, Moment moment, Value *value) {
  Constraints *system = &facts->system;
  Op *op = value_op(value);
  if (op_is(op, &affine_apply)) return facts_result(facts, moment, affine_op_map(op), 0, op_operands(op));
  Linear variable = linear_variable(system);
  if (!op) describe_argument(facts, moment, value, variable);
  if (op_is(op, &affine_min)) bound_above(facts, moment, variable, 0, affine_op_map(op), op_operands(op));
  if (op_is(op, &affine_max)) bound_below(facts, moment, variable, 1, affine_op_map(op), op_operands(op));
  if (op_is(op, &memref_dim) || op_is(op, &tensor_dim) || is_assumed_natural(value))
    constrain_below(system, (Linear){0}, 0, variable);
  return variable;
}

Linear facts_value(Facts *facts, Moment moment, Value *value) {
  int64_t number;
  if (match_int64(value_constant(value), &number)) return linear_constant(&facts->system, number);
  if (!facts->boundary || !op_contains(facts->boundary, block_parent_op(value_block(value)))) moment = EARLIER;
  const Linear *known = map_get(&facts->sums[moment], value);
  if (known) return *known;
  Linear sum = facts->is_opaque ? linear_variable(&facts->system) : describe(facts, moment, value);
  map_put(&facts->sums[moment], value, arena_copy(&facts->system.arena, &sum, sizeof sum));
  return sum;
}

void facts_add_conditions(Facts *facts, Moment moment, Op *op) {
  for (Op *parent; (parent = op_parent(op)) && !op_has(parent, ISOLATED); op = parent) {
    if (!op_is(parent, &affine_if) || op->block != op_body(parent, 0)) continue;
    IntegerSet *set = attr_set_value(op_attr(parent, AFFINE_IF_CONDITION));
    FOR_EACH(constraint, integer_set_constraints(set)) {
      Linear sum = facts_expr(facts, moment, constraint, affine_dim_count(set), op_operands(parent));
      vec_push(&facts->system.rows, (Constraint){sum, integer_set_equalities(set)[constraint_index]});
    }
  }
}

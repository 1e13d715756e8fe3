// Reads linear constraints off the IR. What is not linear becomes a variable of which nothing is known.
#include "analysis/facts.h"
#include "analysis/ranges.h"
#include "interfaces/destination.h"
#include "ir/fold.h"

enum { DEPTH_LIMIT = 128 }; // of definitions and expressions that are looked into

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

Linear facts_combine(Facts *facts, TermKind kind, Linear lhs, Linear rhs) {
  Constraints *system = &facts->system;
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

static bool is_exhausted(const Facts *facts) { return facts->depth >= DEPTH_LIMIT || facts->system.has_given_up; }

static Linear of_leaf(Facts *facts, Moment moment, AffineExpr *leaf, AffineInputs inputs) {
  if (affine_is_constant(leaf)) return linear_constant(&facts->system, affine_value(leaf));
  size_t position = affine_position(leaf) + (leaf->kind == AFFINE_SYMBOL ? inputs.dim_count : 0);
  return facts_quantity(facts, moment, values_at(inputs.values, position), inputs.sizes ? inputs.sizes[position] : -1);
}

Linear facts_apply(Facts *facts, Moment moment, AffineExpr *expr, AffineInputs inputs) {
  if (is_exhausted(facts)) return linear_variable(&facts->system);
  facts->depth++;
  LOCAL_VEC(AffineExprVec, edge);
  Linear sum = of_leaf(facts, moment, affine_left_edge(expr, &edge), inputs);
  while (edge.size) {
    AffineExpr *binary = vec_pop(&edge);
    sum = facts_combine(facts, binary->kind, sum, facts_apply(facts, moment, affine_rhs(binary), inputs));
  }
  facts->depth--;
  return sum;
}

// An end as far out as those of a 32-bit type says little, and would make the solver overflow sooner.
static bool is_near(__int128 end) { return end > -INT32_MAX / 2 && end < INT32_MAX / 2; }

Linear facts_in_range(Facts *facts, Value *value) {
  Constraints *system = &facts->system;
  Linear variable = linear_variable(system);
  IntRange range = range_of_value(value);
  if (is_near(range.least)) constrain_below(system, (Linear){0}, (int64_t)range.least, variable);
  if (is_near(range.greatest)) constrain_below(system, variable, (int64_t)-range.greatest, (Linear){0});
  return variable;
}

static const ValueBoundsInterface *model_of(Op *op) {
  static const ValueBoundsInterface silent = {0};
  const ValueBoundsInterface *model = op ? op_model(op, ValueBoundsInterface) : NULL;
  return model ? model : &silent;
}

static Linear describe_value(Facts *facts, Moment moment, Value *value) {
  Op *op = value_definer(value);
  return model_of(op)->of_value ? model_of(op)->of_value(facts, moment, op, value) : facts_in_range(facts, value);
}

// The operand of which a value is the next state, or NULL.
static Value *destination_of(Value *value) {
  Op *op = value_op(value);
  const DestinationInterface *destination = op ? op_model(op, DestinationInterface) : NULL;
  Values inits = destination ? destination->inits(op) : (Values){0};
  if (value_index(value) >= inits.size) return NULL;
  Value *init = values_at(inits, value_index(value));
  return value_type(init) == value_type(value) ? init : NULL;
}

static Linear describe_dim(Facts *facts, Moment moment, Value *value, size_t dim) {
  Value *destination = destination_of(value);
  if (destination) return facts_dim(facts, moment, destination, dim);
  Op *op = value_definer(value);
  Linear size =
      model_of(op)->of_dim ? model_of(op)->of_dim(facts, moment, op, value, dim) : linear_variable(&facts->system);
  constrain_below(&facts->system, (Linear){0}, 0, size);
  return size;
}

typedef struct Known {
  Linear sum;
  bool is_set;
} Known;

// `dim` is 0 for an integer.
static Linear remembered(Facts *facts, Moment moment, Value *value, size_t dim) {
  if (!facts->boundary || !op_contains(facts->boundary, block_parent_op(value_block(value)))) moment = EARLIER;
  bool is_integer = type_has_range(value_type(value));
  MapEntry *entry = map_entry(&facts->sums[moment], value);
  if (!entry->value)
    entry->value = arena_zeroed(&facts->system.arena, (is_integer ? 1 : type_rank(value_type(value))) * sizeof(Known));
  Known *known = (Known *)entry->value + dim;
  if (known->is_set) return known->sum;
  if (facts->is_opaque || is_exhausted(facts)) {
    known->sum = linear_variable(&facts->system);
  } else {
    facts->depth++;
    known->sum = is_integer ? describe_value(facts, moment, value) : describe_dim(facts, moment, value, dim);
    facts->depth--;
  }
  known->is_set = true;
  return known->sum;
}

Linear facts_value(Facts *facts, Moment moment, Value *value) {
  int64_t number;
  if (match_int64(value_constant(value), &number)) return linear_constant(&facts->system, number);
  return remembered(facts, moment, value, 0);
}

Linear facts_dim(Facts *facts, Moment moment, Value *value, size_t dim) {
  int64_t size = type_shape(value_type(value)).items[dim];
  return size == DYNAMIC ? remembered(facts, moment, value, dim) : linear_constant(&facts->system, size);
}

Linear facts_entry(Facts *facts, Moment moment, ValueOrAttr entry) {
  return entry.value ? facts_value(facts, moment, entry.value)
                     : linear_constant(&facts->system, attr_int_value(entry.attr));
}

void facts_add_conditions(Facts *facts, Moment moment, Op *op) {
  for (; op_parent(op) && !op_has(op_parent(op), ISOLATED); op = op_parent(op)) {
    const ValueBoundsInterface *model = model_of(op_parent(op));
    if (model->add_conditions) model->add_conditions(facts, moment, op_parent(op), op_parent_region(op));
  }
}

// Models that dialects share

Linear facts_dynamic_size(Facts *facts, Moment moment, Value *value, size_t dim, Values sizes) {
  size_t position = 0;
  for (size_t i = 0; i < dim; i++) position += type_shape(value_type(value)).items[i] == DYNAMIC;
  return facts_value(facts, moment, values_at(sizes, position));
}

static bool is_update_of(Value *value, Value *original) {
  for (size_t i = 0; i < DEPTH_LIMIT && value && value != original; i++) value = destination_of(value);
  return value == original;
}

Linear facts_carried_dim(Facts *facts, Moment moment, Op *loop, Value *value, size_t dim) {
  const LoopInterface *model = op_as_loop(loop);
  if (!model->yielded) return linear_variable(&facts->system);
  Values carried = model->carried(loop);
  size_t position = value_op(value) ? value_index(value) : (size_t)values_find(carried, value);
  if (!is_update_of(values_at(model->yielded(loop), position), values_at(carried, position)))
    return linear_variable(&facts->system);
  return facts_dim(facts, moment, values_at(model->inits(loop), position), dim);
}

enum { SHAPED_OPERAND, DIMENSION_OPERAND };

static Linear named_dim(Facts *facts, Moment moment, Op *op, Value *result) {
  Value *source = op_operand(op, SHAPED_OPERAND);
  int64_t dim;
  bool is_known = match_int64(value_constant(op_operand(op, DIMENSION_OPERAND)), &dim) &&
                  type_has_rank(value_type(source)) && (uint64_t)dim < type_rank(value_type(source));
  return is_known ? facts_dim(facts, moment, source, (size_t)dim) : facts_in_range(facts, result);
}

static Linear dim_of_first_operand(Facts *facts, Moment moment, Op *op, UNUSED Value *result, size_t dim) {
  Value *source = op_operand(op, SHAPED_OPERAND);
  return type_has_rank(value_type(source)) ? facts_dim(facts, moment, source, dim) : linear_variable(&facts->system);
}

static Linear dim_from_last_operands(Facts *facts, Moment moment, Op *op, Value *result, size_t dim) {
  size_t first = op->operand_count;
  FOR_EACH(size, type_shape(value_type(result))) first -= size == DYNAMIC;
  return facts_dynamic_size(facts, moment, result, dim, values_skip(op_operands(op), first));
}

const ValueBoundsInterface bounds_of_dim_op = {.of_value = named_dim};
const ValueBoundsInterface bounds_like_first_operand = {.of_dim = dim_of_first_operand};
const ValueBoundsInterface bounds_from_last_operands = {.of_dim = dim_from_last_operands};

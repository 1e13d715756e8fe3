// Which values may stand for the dimensions and the symbols of maps.
#include "dialect/affine/internal.h"
#include "interfaces/effects.h"
#include "ir/verify/verifier.h"

Region *affine_scope(const Op *op) {
  for (Op *parent = op_parent(op); parent; op = parent, parent = op_parent(op))
    if (op_has(parent, AFFINE_SCOPE)) return op_parent_region(op);
  return NULL;
}

static bool is_top_level(const Value *value) {
  Region *region = value_region(value);
  return region && op_has(region->op, AFFINE_SCOPE);
}

// Whether it is defined directly in `scope`, or in a region around it whose values are visible there.
static bool is_fixed_in(const Value *value, Region *scope) {
  for (Region *home = value_region(value); scope; scope = region_parent(scope)) {
    if (scope == home) return true;
    if (op_has(scope->op, ISOLATED)) break;
  }
  return false;
}

// A verifier may reach a definition that is yet to be verified, such as one in a later block.
static bool is_readable(Op *op) {
  SILENCE_DIAGNOSTICS();
  return op && !op_has(op, UNREGISTERED) && op_verify_signature(op);
}

// Whether the result of a `dim` op is a symbol, provided that those values are which this appends.
static bool size_may_be_symbol(const Op *op, ValueVec *conditions) {
  Value *shaped = op_operand(op, DIM_SOURCE);
  size_t dim;
  if (is_top_level(shaped)) return true;
  if (!dim_position(op, &dim)) return false;
  Op *source = value_op(shaped);
  while (op_is(source, &memref_cast) && is_readable(source) && region_has_dominance(op_parent_region(source)))
    source = value_op(op_operand(source, VIEW_SOURCE));
  if (!op_is(source, &memref_alloc) && !op_is(source, &memref_view) && !op_is(source, &memref_subview)) return false;
  if (!is_readable(source)) return false;
  Type *type = op_result_type(source, 0);
  if (!type_has_rank(type) || dim >= type_rank(type)) return false;
  if (type_dim(type, dim) != DYNAMIC) return true;
  Values sizes = op_is(source, &memref_subview) ? slice_dynamics(source, SLICE_SIZES)
                                                : op_group(source, op_is(source, &memref_view) ? MEMREF_VIEW_SIZES : 0);
  if (sizes.size != count_dynamic(type_shape(type))) return false;
  vec_push(conditions, dynamic_size_of(type, sizes, dim));
  return true;
}

// MLIR takes only a pure op to give a symbol, but overlooks that affine ops and the ops inside a loop may trap.
static bool counts_as_pure(Op *op) {
  return op->info->dialect->def == &affine_dialect || op_has(op, RECURSIVELY_SPECULATABLE) || op_is_speculatable(op);
}

// The rules for one value. Each appends the values that must obey it too.
static bool may_be_symbol(Value *value, Region *scope, ValueVec *conditions) {
  Op *op = value_op(value);
  if (!type_is_index(value_type(value))) return false;
  if (op_has(op, CONSTANT_LIKE) || is_fixed_in(value, scope)) return true;
  if (!is_readable(op)) return false;
  if (op_is_dim(op)) return size_may_be_symbol(op, conditions);
  if (!op_is_effect_free(op) || !counts_as_pure(op)) return false;
  values_append(conditions, op_operands(op));
  return true;
}

static bool may_be_dim(Value *value, Region *scope, ValueVec *conditions) {
  Op *op = value_op(value);
  if (!type_is_index(value_type(value))) return false;
  if (!op)
    return affine_loop_of(value) || op_is(block_parent_op(value_block(value)), &affine_parallel) ||
           is_fixed_in(value, scope);
  if (!op_is(op, &affine_apply) && !op_is(op, &affine_linearize_index) && !op_is(op, &affine_delinearize_index))
    return affine_is_symbol(value, scope);
  if (!is_fixed_in(value, scope)) values_append(conditions, op_operands(op));
  return true;
}

static bool obeys(bool (*rule)(Value *, Region *, ValueVec *), Value *value, Region *scope) {
  enum { STEPS_WITHOUT_MEMORY = 16 }; // most chains are shorter, and need no set
  LOCAL_VEC(ValueVec, pending);
  Map seen = {0};
  bool holds = rule(value, scope, &pending);
  for (size_t steps = 0; holds && pending.size; steps++) {
    value = vec_pop(&pending);
    if (steps < STEPS_WITHOUT_MEMORY || map_add(&seen, value)) holds = rule(value, scope, &pending);
  }
  map_free(&seen);
  return holds;
}

bool affine_is_symbol(Value *value, Region *scope) { return obeys(may_be_symbol, value, scope); }
bool affine_is_dim(Value *value, Region *scope) { return obeys(may_be_dim, value, scope); }

bool affine_check_input_count(Op *op, size_t wanted, Values operands) {
  return operands.size == wanted ||
         op_error(op, "has %u operands for %zu dimensions and symbols", operands.size, wanted);
}

bool affine_check_variables(Op *op, size_t dim_count, Values operands) {
  Region *scope = operands.size ? affine_scope(op) : NULL;
  FOR_VALUES(operand, operands) {
    size_t position = use_index(values_use(operands, operand_index));
    if (operand_index < dim_count && !affine_is_dim(operand, scope))
      return op_error(op,
                      "operand #%zu cannot be a dimension: it is no affine function of induction variables and symbols",
                      position);
    if (operand_index >= dim_count && !affine_is_symbol(operand, scope))
      return op_error(op, "operand #%zu cannot be a symbol: it is no index that is fixed in the affine scope",
                      position);
  }
  return true;
}

// The operands among which are those that the op's verifier checks to be dimensions or symbols.
static Values checked_operands(Op *op) {
  if (op_is(op, &affine_for)) return values_slice(op_operands(op), 0, op->operand_count - op->result_count);
  if (op_is(op, &affine_load) || op_is(op, &affine_store) || op_is(op, &affine_vector_load) ||
      op_is(op, &affine_vector_store) || op_is(op, &affine_prefetch))
    return affine_op_inputs(op);
  bool checks_all = op_is(op, &affine_if) || op_is(op, &affine_parallel) || op_is(op, &affine_dma_start) ||
                    op_is(op, &affine_dma_wait);
  return checks_all ? op_operands(op) : (Values){0};
}

static void append_indices(ValueVec *indices, Values values) {
  FOR_VALUES(value, values)
    if (type_is_index(value_type(value))) vec_push(indices, value);
}

void affine_find_relied_on(Op *user, Map *ops) {
  LOCAL_VEC(ValueVec, pending);
  append_indices(&pending, checked_operands(user));
  while (pending.size) {
    Value *value = vec_pop(&pending);
    Op *op = value_op(value);
    if (!op || is_top_level(value) || !map_add(ops, op)) continue;
    if (op_is_dim(op) || op_is(op, &memref_cast)) vec_push(&pending, op_operand(op, 0));
    append_indices(&pending, op_operands(op));
    FOR_VALUES(operand, op_operands(op)) // such as a divisor, wherever it stands
      if (op_def(op)->is_speculatable && op_has(value_op(operand), CONSTANT_LIKE)) map_add(ops, value_op(operand));
  }
}

// The indices of the rows of a transfer, and the guards and loops around them.
#include "conversion/vector_to_scf/rows.h"

bool moves_scalars(const Transfer *transfer) {
  return !masking_op(transfer->op) && type_element(transfer->vector) == type_element(value_type(transfer->base));
}

bool needs_unpacking(const ScfOptions *options, const Transfer *transfer) {
  return (int64_t)type_rank(transfer->vector) > options->target_rank && !dim_is_scalable(transfer->vector, 0) &&
         (options->lowers_tensors || !is_on_tensor(transfer)) && moves_scalars(transfer);
}

// start + offset
static Value *make_shifted(Rewriter *rewriter, Value *start, Value *offset) {
  Context *context = rewriter->context;
  AffineExpr *sum = affine_add(affine_dim(context, 0), affine_dim(context, 1));
  LOCAL_APPLIED_MAP(shifted, affine_map(context, 2, 0, EXPRS(sum)), VALUES(start, offset));
  applied_map_compose(&shifted);
  applied_map_canonicalize(&shifted);
  return build_value(rewriter, &affine_apply, .operands = values_of(shifted.operands),
                     .attrs = ATTRS(attr_affine_map(affine_map_simplify(shifted.map))));
}

void make_indices(Rewriter *rewriter, const Transfer *transfer, Value *row, ValueVec *indices) {
  FOR_VALUES(index, transfer->indices) {
    bool varies = !first_is_broadcast(transfer) && affine_position(first_result(transfer)) == index_index;
    vec_push(indices, varies ? make_shifted(rewriter, index, row) : index);
  }
}

Value *make_element(Rewriter *rewriter, Value *vector, Value *index) {
  return build_value(rewriter, &vector_extract, .operands = VALUES(vector, index),
                     .attrs = ATTRS(attr_i64_array(rewriter->context, INTS(DYNAMIC))));
}

// Whether a row is within bounds and not masked off; NULL if that is certain.
static Value *make_condition(Rewriter *rewriter, const Transfer *transfer, Value *row) {
  if (first_is_broadcast(transfer)) return NULL;
  Value *holds = NULL;
  if (!attr_bool_value(transfer->in_bounds.items[0])) {
    size_t dim = affine_position(first_result(transfer));
    Value *size = shaped_build_or_fold_dim(rewriter, transfer->base, dim);
    holds = arith_build_cmpi(rewriter, CMPI_SGT, size, make_shifted(rewriter, values_at(transfer->indices, dim), row));
  }
  if (mask_rank(transfer) != 1) return holds;
  Value *is_on = make_element(rewriter, transfer->mask, row);
  return holds ? build_from(rewriter, &arith_andi, holds, is_on) : is_on;
}

static Scope enter(Rewriter *rewriter, Op *op) {
  Scope scope = {op, rewriter->listener};
  rewriter->listener = NULL;
  rewriter->at = point_at_end(op_body(op, 0));
  return scope;
}

static void leave(Rewriter *rewriter, Scope scope) {
  rewriter->listener = scope.listener;
  rewriter->at = point_after(scope.op);
}

Scope open_guard(Rewriter *rewriter, const Transfer *transfer, Value *row, Value *state) {
  Value *condition = make_condition(rewriter, transfer, row);
  if (!condition) return (Scope){0};
  Type *type = state ? value_type(state) : NULL;
  return enter(rewriter, scf_build_if(rewriter, condition, (Types){&type, state != NULL}, true));
}

Value *close_guard(Rewriter *rewriter, Scope guard, Value *changed, Value *unchanged) {
  if (!guard.op) return changed;
  scf_build_yield(rewriter, op_body(guard.op, SCF_IF_THEN_REGION), optional(&changed));
  scf_build_yield(rewriter, op_body(guard.op, SCF_IF_ELSE_REGION), optional(&unchanged));
  leave(rewriter, guard);
  return changed ? op_result(guard.op, 0) : NULL;
}

Transfer row_transfer(Transfer whole, const ValueVec *indices) {
  AffineExprs results = affine_map_results(whole.map);
  whole.indices = values_of(*indices);
  whole.mask = NULL;
  whole.vector = vector_row_type(whole.vector);
  whole.map = affine_map_with_results(whole.map, (AffineExprs){results.items + 1, results.size - 1});
  whole.in_bounds = (Attrs){whole.in_bounds.items + 1, results.size - 1};
  return whole;
}

Scope open_loop(Rewriter *rewriter, Value *zero, Value *end, Value *one, Value *state) {
  return enter(rewriter, scf_build_for(rewriter, zero, end, one, optional(&state)));
}

void close_loop(Rewriter *rewriter, Scope loop, Value *state) {
  scf_build_yield(rewriter, op_body(loop.op, 0), optional(&state));
  leave(rewriter, loop);
}

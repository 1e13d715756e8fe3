// Lowers transfers one dimension at a time, with a check of the bounds and the mask around each row.
#include "conversion/vector_to_scf/internal.h"

static bool is_read(const Op *op) { return op_is(op, &vector_transfer_read); }
static Value *padding_of(const Op *read) { return op_group_value(read, VECTOR_READ_PADDING); }
static bool is_on_tensor(const Transfer *transfer) { return type_is_tensor(value_type(transfer->base)); }
static AffineExpr *first_result(const Transfer *transfer) { return affine_map_results(transfer->map).items[0]; }
static bool first_is_broadcast(const Transfer *transfer) { return affine_is_constant(first_result(transfer)); }
static size_t mask_rank(const Transfer *transfer) { return transfer->mask ? type_rank(value_type(transfer->mask)) : 0; }

// Where the first dimension of the vector stands in the mask, which has them in the order of memory.
static size_t first_mask_dim(const Transfer *transfer) {
  size_t dim = 0;
  FOR_EACH(result, affine_map_results(transfer->map))
    dim += !first_is_broadcast(transfer) && result->kind == AFFINE_DIM && affine_position(result) < affine_position(first_result(transfer));
  return dim;
}

static bool moves_scalars(const Transfer *transfer) {
  return !masking_op(transfer->op) && type_element(transfer->vector) == type_element(value_type(transfer->base));
}

static bool needs_unpacking(const ScfOptions *options, const Transfer *transfer) {
  return (int64_t)type_rank(transfer->vector) > options->target_rank && !dim_is_scalable(transfer->vector, 0) &&
         (options->lowers_tensors || !is_on_tensor(transfer)) && moves_scalars(transfer);
}

// start + offset
static Value *emit_shifted(Emitter e, Value *start, Value *offset) {
  Context *context = e.rewriter->context;
  AffineExpr *sum = affine_add(affine_dim(context, 0), affine_dim(context, 1));
  LOCAL_APPLIED_MAP(shifted, affine_map(context, 2, 0, EXPRS(sum)), VALUES(start, offset));
  applied_map_compose(&shifted);
  applied_map_canonicalize(&shifted);
  return EMIT(e, &affine_apply, .operands = values_of(shifted.operands), .attrs = ATTRS(attr_affine_map(affine_map_simplify(shifted.map))));
}

// Appends the indices of a row.
static void emit_indices(Emitter e, const Transfer *transfer, Value *row, ValueVec *indices) {
  FOR_VALUES(index, transfer->indices) {
    bool varies = !first_is_broadcast(transfer) && affine_position(first_result(transfer)) == index_index;
    vec_push(indices, varies ? emit_shifted(e, index, row) : index);
  }
}

static Value *emit_element(Emitter e, Value *vector, Value *index) {
  return EMIT(e, &vector_extract, .operands = VALUES(vector, index), .attrs = ATTRS(attr_i64_array(e.rewriter->context, INTS(DYNAMIC))));
}

// Whether a row is within bounds and not masked off; NULL if that is certain.
static Value *emit_condition(Emitter e, const Transfer *transfer, Value *row) {
  if (first_is_broadcast(transfer)) return NULL;
  Value *holds = NULL;
  if (!attr_bool_value(transfer->in_bounds.items[0])) {
    size_t dim = affine_position(first_result(transfer));
    Value *size = shaped_build_or_fold_dim(e.rewriter, e.loc, transfer->base, dim);
    holds = arith_build_cmpi(e.rewriter, e.loc, CMPI_SGT, size, emit_shifted(e, values_at(transfer->indices, dim), row));
  }
  if (mask_rank(transfer) != 1) return holds;
  Value *is_on = emit_element(e, transfer->mask, row);
  return holds ? emit_binary(e, &arith_andi, holds, is_on) : is_on;
}

// Builds the `scf.if` around a row, and enters its first region. `state`, which may be NULL, is what the row changes.
static Op *open_guard(Emitter e, const Transfer *transfer, Value *row, Value *state) {
  Value *condition = emit_condition(e, transfer, row);
  if (!condition) return NULL;
  Type *type = state ? value_type(state) : NULL;
  Op *guard = scf_build_if(e.rewriter, e.loc, condition, (Types){&type, state != NULL}, true);
  e.rewriter->at = point_at_end(op_body(guard, IF_THEN));
  return guard;
}

static Values optional(Value *const *value) { return values_array(value, *value != NULL); }

static Value *close_guard(Emitter e, Op *guard, Value *changed, Value *unchanged) {
  if (!guard) return changed;
  scf_build_yield(e.rewriter, e.loc, op_body(guard, IF_THEN), optional(&changed));
  scf_build_yield(e.rewriter, e.loc, op_body(guard, IF_ELSE), optional(&unchanged));
  e.rewriter->at = point_after(guard);
  return changed ? op_result(guard, 0) : NULL;
}

// The transfer of a row, without a mask.
static Transfer row_transfer(Transfer whole, const ValueVec *indices) {
  AffineExprs results = affine_map_results(whole.map);
  whole.indices = values_of(*indices);
  whole.mask = NULL;
  whole.vector = vector_row_type(whole.vector);
  whole.map = affine_map_with_results(whole.map, (AffineExprs){results.items + 1, results.size - 1});
  whole.in_bounds = (Attrs){whole.in_bounds.items + 1, results.size - 1};
  return whole;
}

// Builds a loop from zero that carries `state`, which may be NULL, and enters it.
static Op *open_loop(Emitter e, Value *zero, Value *end, Value *state) {
  Op *loop = scf_build_for(e.rewriter, e.loc, zero, end, emit_index(e, 1), optional(&state));
  e.rewriter->at = point_at_end(op_body(loop, 0));
  return loop;
}

static Value *loop_index(const Op *loop) { return block_arg(op_body(loop, 0), 0); }
static Value *loop_state(const Op *loop) { return loop->result_count ? block_arg(op_body(loop, 0), 1) : NULL; }
static void close_loop(Emitter e, Op *loop, Value *state) { scf_build_yield(e.rewriter, e.loc, op_body(loop, 0), optional(&state)); }
static Value *optional_result(const Op *op) { return op->result_count ? op_result(op, 0) : NULL; }

// Stores a vector in a buffer, and loads it again.
static Value *emit_staged(Emitter e, Value *vector, Value *buffer) {
  memref_build_store(e.rewriter, e.loc, vector, buffer, (Values){0});
  return memref_build_load(e.rewriter, e.loc, buffer, (Values){0});
}

// Whether the mask has its dimensions in the order of the vector, so that rows can be taken off its front.
static bool has_mask_in_order(const Transfer *transfer) {
  int64_t last = -1;
  FOR_EACH(result, affine_map_results(transfer->map)) {
    if (!transfer->mask || result->kind != AFFINE_DIM) continue;
    if (affine_position(result) < last) return false;
    last = affine_position(result);
  }
  return true;
}

bool transfer_stage_in_buffer(Rewriter *rewriter, Op *op, void *user) {
  ScfLowering *self = user;
  Transfer transfer = transfer_of(op);
  Op *scope = op_enclosing_with(op, ALLOCATION_SCOPE);
  if (map_has(&self->pending, op) || !needs_unpacking(&self->options, &transfer) || !scope) return false;
  if (!has_mask_in_order(&transfer)) return transfer_unroll(rewriter, op, user);
  Emitter e = emitter_for(rewriter, op);
  Op *holder = op;
  while (op_parent(holder) != scope) holder = op_parent(holder);
  rewriter->at = point_at_start(op_parent_region(holder)->first);
  Value *buffers[2] = {NULL, NULL};
  for (size_t i = 0; i < (transfer.mask ? 2U : 1U); i++) {
    Type *type = type_memref((Ints){0}, i ? value_type(transfer.mask) : transfer.vector, NULL, NULL);
    buffers[i] = memref_build_alloc(rewriter, &memref_alloca, e.loc, type, (Values){0}, NULL);
  }
  rewriter->at = point_before(op);
  if (transfer.mask) transfer.mask = emit_staged(e, transfer.mask, buffers[1]);
  Op *staged = is_read(op) ? emit_read(e, &transfer, padding_of(op)) : emit_write(e, &transfer, emit_staged(e, source_of(op), buffers[0]));
  map_add(&self->pending, staged);
  return is_read(op) ? rewriter_replace_with_value(rewriter, op, emit_staged(e, op_result(staged, 0), buffers[0]))
                     : rewriter_replace_with_op(rewriter, op, staged);
}

// A vector in a buffer.
typedef struct Slot {
  Value *buffer;
  Values indices;
} Slot;

static Slot slot_of(const Op *access) {
  size_t at = op_is(access, &memref_store);
  return (Slot){op_operand(access, at), values_skip(op_operands(access), at + 1)};
}

// The same memory as a buffer of rows.
static Value *emit_rows_view(Emitter e, Value *buffer) {
  Type *type = value_type(buffer), *vector = type_element(type);
  LOCAL_VEC(IntVec, shape);
  vec_append(&shape, type_shape(type));
  vec_push(&shape, type_dim(vector, 0));
  return emit_unary(e, &vector_type_cast, buffer, type_memref(shape.span, vector_row_type(vector), NULL, NULL));
}

// Loads the row of a slot, whose buffer is a view of rows, or stores `value` there. Without `row`, takes the whole.
static Value *emit_row_access(Emitter e, Slot slot, Value *row, Value *value) {
  LOCAL_VEC(ValueVec, indices);
  values_append(&indices, slot.indices);
  values_append(&indices, optional(&row));
  if (!value) return memref_build_load(e.rewriter, e.loc, slot.buffer, values_of(indices));
  memref_build_store(e.rewriter, e.loc, value, slot.buffer, values_of(indices));
  return NULL;
}

// The store that takes the result of a staged read, or the load that feeds a staged write; NULL if a fold took it.
static Op *staging_access(const Op *op) {
  if (!is_read(op)) return source_op_if(op, &memref_load);
  Value *result = op_result(op, 0);
  return value_has_one_use(result) && op_is(result->first_use->owner, &memref_store) ? result->first_use->owner : NULL;
}

static Value *emit_staged_row(Emitter e, ScfLowering *self, const Transfer *whole, Slot data, Slot mask, Op *loop) {
  Value *row = loop_index(loop), *state = loop_state(loop);
  Op *guard = open_guard(e, whole, row, state);
  LOCAL_VEC(ValueVec, indices);
  emit_indices(e, whole, row, &indices);
  Transfer part = row_transfer(*whole, &indices);
  if (state) part.base = state;
  Value *written = is_read(whole->op) ? NULL : emit_row_access(e, data, row, NULL);
  if (mask.buffer) part.mask = emit_row_access(e, mask, first_is_broadcast(whole) ? NULL : row, NULL);
  Op *moved = written ? emit_write(e, &part, written) : emit_read(e, &part, padding_of(whole->op));
  if ((int64_t)type_rank(part.vector) > self->options.target_rank) map_add(&self->pending, moved);
  if (!written) emit_row_access(e, data, row, op_result(moved, 0));
  if (!written && guard) {
    e.rewriter->at = point_at_end(op_body(guard, IF_ELSE));
    emit_row_access(e, data, row, emit_unary(e, &vector_broadcast, padding_of(whole->op), part.vector));
  }
  return close_guard(e, guard, state ? op_result(moved, 0) : NULL, state);
}

bool transfer_to_row_loop(Rewriter *rewriter, Op *op, void *user) {
  ScfLowering *self = user;
  Transfer transfer = transfer_of(op);
  if (!map_has(&self->pending, op) || !needs_unpacking(&self->options, &transfer)) return false;
  Op *access = staging_access(op), *mask_load = transfer.mask ? value_op_if(transfer.mask, &memref_load) : NULL;
  if (!access || (transfer.mask && !mask_load)) return false;
  Emitter e = emitter_for(rewriter, op);
  Slot data = slot_of(access), mask = {0};
  data.buffer = emit_rows_view(e, data.buffer);
  if (transfer.mask && (first_is_broadcast(&transfer) || mask_rank(&transfer) > 1)) mask = slot_of(mask_load);
  if (mask.buffer && !first_is_broadcast(&transfer)) mask.buffer = emit_rows_view(e, mask.buffer);
  Value *zero = emit_index(e, 0);
  Op *loop = open_loop(e, zero, emit_size(e, transfer.vector, 0), !is_read(op) && is_on_tensor(&transfer) ? transfer.base : NULL);
  close_loop(e, loop, emit_staged_row(e, self, &transfer, data, mask, loop));
  map_remove(&self->pending, op);
  if (!is_read(op)) return rewriter_replace_with_op(rewriter, op, loop);
  rewriter_erase(rewriter, access);
  return rewriter_erase(rewriter, op);
}

// The mask for the transfer of a row, or NULL.
static Value *emit_row_mask(Emitter e, const Transfer *transfer, int64_t row) {
  if (first_is_broadcast(transfer) || !transfer->mask) return transfer->mask;
  if (mask_rank(transfer) == 1) return NULL;
  size_t first = first_mask_dim(transfer);
  LOCAL_VEC(IntVec, order);
  vec_push(&order, (int64_t)first);
  for (size_t dim = 0; dim < mask_rank(transfer); dim++)
    if (dim != first) vec_push(&order, (int64_t)dim);
  return emit_row(e, first ? emit_transpose(e, transfer->mask, order.span) : transfer->mask, row);
}

// The insertion into which a read can put its rows directly: one that we made has the padding in their place.
static Op *insertion_of(const ScfLowering *self, const Transfer *read) {
  Value *result = op_result(read->op, 0);
  Op *insert = read->op->next;
  if (!op_is(insert, &vector_insert) || !value_has_one_use(result) || source_of(insert) != result || !position_is_plain(insert)) return NULL;
  bool is_whole = !read->mask;
  FOR_EACH(flag, read->in_bounds) is_whole &= attr_bool_value(flag);
  return is_whole || map_has(&self->pending, read->op) ? insert : NULL;
}

// Moves a row between memory and `position` in `vector`. Returns the next `state`: that vector, or the written tensor.
static Value *emit_unrolled_row(Emitter e, ScfLowering *self, const Transfer *whole, Value *vector, Ints position, Value *state) {
  int64_t row = position.items[position.size - 1];
  Value *index = emit_index(e, row), *changed;
  Op *guard = open_guard(e, whole, index, state);
  LOCAL_VEC(ValueVec, indices);
  emit_indices(e, whole, index, &indices);
  Transfer part = row_transfer(*whole, &indices);
  Value *written = is_read(whole->op) ? NULL : emit_extract(e, vector, position);
  if (written && !type_rank(part.vector)) written = emit_unary(e, &vector_broadcast, written, part.vector);
  part.mask = emit_row_mask(e, whole, row);
  if (written) {
    if (state) part.base = state;
    changed = optional_result(emit_write(e, &part, written));
  } else {
    Op *read = emit_read(e, &part, padding_of(whole->op));
    if (self->options.unrolls) map_add(&self->pending, read);
    changed = emit_insert(e, type_rank(part.vector) ? op_result(read, 0) : emit_extract(e, op_result(read, 0), (Ints){0}), state, position);
  }
  return close_guard(e, guard, changed, state);
}

bool transfer_unroll(Rewriter *rewriter, Op *op, void *user) {
  ScfLowering *self = user;
  Transfer transfer = transfer_of(op);
  if (!needs_unpacking(&self->options, &transfer)) return false;
  Emitter e = emitter_for(rewriter, op);
  Op *outer = is_read(op) ? insertion_of(self, &transfer) : source_op_if(op, &vector_extract);
  if (outer && !position_is_plain(outer)) outer = NULL;
  Value *state = !is_read(op) ? (is_on_tensor(&transfer) ? transfer.base : NULL)
                 : outer      ? dest_of(outer)
                              : emit_unary(e, &vector_broadcast, padding_of(op), transfer.vector);
  LOCAL_VEC(IntVec, position);
  if (outer) vec_append(&position, numbers_of(outer));
  for (vec_push(&position, 0); vec_last(&position) < type_dim(transfer.vector, 0); vec_last(&position)++)
    state = emit_unrolled_row(e, self, &transfer, source_of(outer ? outer : op), position.span, state);
  map_remove(&self->pending, op);
  if (!is_read(op) || !outer) return rewriter_replace(rewriter, op, optional(&state));
  rewriter_replace_with_value(rewriter, outer, state);
  return rewriter_erase(rewriter, op);
}

bool transfer_to_element_loop(Rewriter *rewriter, Op *op, UNUSED void *user) {
  Transfer transfer = transfer_of(op);
  if (is_on_tensor(&transfer) || type_rank(transfer.vector) != 1 || !moves_scalars(&transfer)) return false;
  if (affine_map_is_minor_identity(transfer.map) && has_unit_stride(value_type(transfer.base))) return false;
  Emitter e = emitter_for(rewriter, op);
  Value *zero = emit_index(e, 0), *size = emit_size(e, transfer.vector, 0);
  Op *loop = open_loop(e, zero, size, is_read(op) ? emit_unary(e, &vector_broadcast, padding_of(op), transfer.vector) : NULL);
  Value *index = loop_index(loop), *state = loop_state(loop), *changed = NULL;
  LOCAL_VEC(ValueVec, indices);
  emit_indices(e, &transfer, index, &indices);
  Op *guard = open_guard(e, &transfer, index, state);
  if (state)
    changed = EMIT(e, &vector_insert, .operands = VALUES(memref_build_load(rewriter, e.loc, transfer.base, values_of(indices)), state, index),
                   .attrs = ATTRS(attr_i64_array(rewriter->context, INTS(DYNAMIC))));
  else
    memref_build_store(rewriter, e.loc, emit_element(e, source_of(op), index), transfer.base, values_of(indices));
  close_loop(e, loop, close_guard(e, guard, changed, state));
  return rewriter_replace_with_op(rewriter, op, loop);
}

static bool writes_transposed_rows(const ScfOptions *options, const Transfer *write) {
  Op *transpose = source_op_if(write->op, &vector_transpose), *mask = write->mask ? value_op(write->mask) : NULL;
  return transpose && span_equal(numbers_of(transpose), INTS(1, 0)) && dim_is_scalable(write->vector, 0) && !dim_is_scalable(write->vector, 1) &&
         moves_scalars(write) && affine_map_is_identity(write->map) && attr_bool_value(write->in_bounds.items[0]) &&
         (options->lowers_tensors || !is_on_tensor(write)) &&
         (!write->mask || op_is(mask, &vector_create_mask) || op_is(mask, &vector_constant_mask));
}

static Value *emit_scaled(Emitter e, int64_t size) {
  Value *scale = EMIT(e, &vector_vscale);
  return emit_binary(e, &arith_muli, scale, emit_index(e, size));
}

bool transposed_write_to_loop(Rewriter *rewriter, Op *op, void *user) {
  Transfer transfer = transfer_of(op);
  if (!writes_transposed_rows(&((ScfLowering *)user)->options, &transfer)) return false;
  Emitter e = emitter_for(rewriter, op);
  Op *mask = transfer.mask ? value_op(transfer.mask) : NULL;
  bool is_constant = op_is(mask, &vector_constant_mask);
  Value *end = is_constant ? emit_scaled(e, numbers_of(mask).items[0]) : mask ? op_operand(mask, 0) : NULL, *row_mask = NULL;
  LOCAL_VEC(ValueVec, columns);
  for (int64_t i = 0; i < type_dim(transfer.vector, 1); i++) vec_push(&columns, emit_row(e, source_of(value_op(source_of(op))), i));
  Value *zero = emit_index(e, 0);
  if (!end) end = emit_scaled(e, type_dim(transfer.vector, 0));
  if (mask)
    row_mask = emit_unary(e, &vector_create_mask, is_constant ? emit_index(e, numbers_of(mask).items[1]) : op_operand(mask, 1),
                          vector_mask_type(vector_row_type(transfer.vector)));
  Op *loop = open_loop(e, zero, end, is_on_tensor(&transfer) ? transfer.base : NULL);
  LOCAL_VEC(ValueVec, indices);
  emit_indices(e, &transfer, loop_index(loop), &indices);
  Transfer part = row_transfer(transfer, &indices);
  part.mask = row_mask;
  if (loop_state(loop)) part.base = loop_state(loop);
  FOR_EACH(column, columns) columns.items[column_index] = emit_element(e, column, loop_index(loop));
  Value *row = EMIT(e, &vector_from_elements, .operands = values_of(columns), .types = TYPES(part.vector));
  close_loop(e, loop, optional_result(emit_write(e, &part, row)));
  return rewriter_replace_with_op(rewriter, op, loop);
}

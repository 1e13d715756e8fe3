// Lowers transfers one dimension at a time, with a check of the bounds and the mask around each row.
#include "conversion/vector_to_scf/internal.h"
#include "rewrite/build.h"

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
    dim += !first_is_broadcast(transfer) && result->kind == AFFINE_DIM &&
           affine_position(result) < affine_position(first_result(transfer));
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
static Value *make_shifted(Rewriter *rewriter, Value *start, Value *offset) {
  Context *context = rewriter->context;
  AffineExpr *sum = affine_add(affine_dim(context, 0), affine_dim(context, 1));
  LOCAL_APPLIED_MAP(shifted, affine_map(context, 2, 0, EXPRS(sum)), VALUES(start, offset));
  applied_map_compose(&shifted);
  applied_map_canonicalize(&shifted);
  return build_value(rewriter, &affine_apply, .operands = values_of(shifted.operands),
                     .attrs = ATTRS(attr_affine_map(affine_map_simplify(shifted.map))));
}

// Appends the indices of a row.
static void make_indices(Rewriter *rewriter, const Transfer *transfer, Value *row, ValueVec *indices) {
  FOR_VALUES(index, transfer->indices) {
    bool varies = !first_is_broadcast(transfer) && affine_position(first_result(transfer)) == index_index;
    vec_push(indices, varies ? make_shifted(rewriter, index, row) : index);
  }
}

static Value *make_element(Rewriter *rewriter, Value *vector, Value *index) {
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

// An op whose regions are being filled. The driver is not told of what goes there, and so visits that in its next
// round, as MLIR's does; the order of constants depends on it.
typedef struct Scope {
  Op *op;
  Listener *listener;
} Scope;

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

// Builds the `scf.if` around a row, and enters its first region. `state`, which may be NULL, is what the row changes.
static Scope open_guard(Rewriter *rewriter, const Transfer *transfer, Value *row, Value *state) {
  Value *condition = make_condition(rewriter, transfer, row);
  if (!condition) return (Scope){0};
  Type *type = state ? value_type(state) : NULL;
  return enter(rewriter, scf_build_if(rewriter, condition, (Types){&type, state != NULL}, true));
}

static Values optional(Value *const *value) { return values_array(value, *value != NULL); }

static Value *close_guard(Rewriter *rewriter, Scope guard, Value *changed, Value *unchanged) {
  if (!guard.op) return changed;
  scf_build_yield(rewriter, op_body(guard.op, IF_THEN), optional(&changed));
  scf_build_yield(rewriter, op_body(guard.op, IF_ELSE), optional(&unchanged));
  leave(rewriter, guard);
  return changed ? op_result(guard.op, 0) : NULL;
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
static Scope open_loop(Rewriter *rewriter, Value *zero, Value *end, Value *one, Value *state) {
  return enter(rewriter, scf_build_for(rewriter, zero, end, one, optional(&state)));
}

static Value *loop_index(Scope loop) { return block_arg(op_body(loop.op, 0), 0); }
static Value *loop_state(Scope loop) { return loop.op->result_count ? block_arg(op_body(loop.op, 0), 1) : NULL; }
static void close_loop(Rewriter *rewriter, Scope loop, Value *state) {
  scf_build_yield(rewriter, op_body(loop.op, 0), optional(&state));
  leave(rewriter, loop);
}
static Value *optional_result(const Op *op) { return op->result_count ? op_result(op, 0) : NULL; }

// Stores a vector in a buffer, and loads it again.
static Value *make_staged(Rewriter *rewriter, Value *vector, Value *buffer) {
  memref_build_store(rewriter, vector, buffer, (Values){0});
  return memref_build_load(rewriter, buffer, (Values){0});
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
  move_before_mask(rewriter, op);
  Op *holder = op;
  while (op_parent(holder) != scope) holder = op_parent(holder);
  rewriter->at = point_at_start(op_parent_region(holder)->first);
  Value *buffers[2] = {NULL, NULL};
  for (size_t i = 0; i < (transfer.mask ? 2U : 1U); i++) {
    Type *type = type_memref((Ints){0}, i ? value_type(transfer.mask) : transfer.vector, NULL, NULL);
    buffers[i] = memref_build_alloc(rewriter, &memref_alloca, type, (Values){0}, NULL);
  }
  rewriter->at = point_before(op);
  if (transfer.mask) transfer.mask = make_staged(rewriter, transfer.mask, buffers[1]);
  Op *staged = is_read(op) ? make_read(rewriter, &transfer, padding_of(op))
                           : make_write(rewriter, &transfer, make_staged(rewriter, source_of(op), buffers[0]));
  map_add(&self->pending, staged);
  return is_read(op)
             ? rewriter_replace_with_value(rewriter, op, make_staged(rewriter, op_result(staged, 0), buffers[0]))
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
static Value *make_rows_view(Rewriter *rewriter, Value *buffer) {
  Type *type = value_type(buffer), *vector = type_element(type);
  LOCAL_VEC(IntVec, shape);
  vec_append(&shape, type_shape(type));
  vec_push(&shape, type_dim(vector, 0));
  return build_as(rewriter, &vector_type_cast, type_memref(shape.span, vector_row_type(vector), NULL, NULL), buffer);
}

// Loads the row of a slot, whose buffer is a view of rows, or stores `value` there. Without `row`, takes the whole.
static Value *make_row_access(Rewriter *rewriter, Slot slot, Value *row, Value *value) {
  LOCAL_VEC(ValueVec, indices);
  values_append(&indices, slot.indices);
  values_append(&indices, optional(&row));
  if (!value) return memref_build_load(rewriter, slot.buffer, values_of(indices));
  memref_build_store(rewriter, value, slot.buffer, values_of(indices));
  return NULL;
}

// The store that takes the result of a staged read, or the load that feeds a staged write; NULL if a fold took it.
static Op *staging_access(const Op *op) {
  if (!is_read(op)) return source_op_if(op, &memref_load);
  Value *result = op_result(op, 0);
  return value_has_one_use(result) && op_is(use_owner(result->first_use), &memref_store) ? use_owner(result->first_use)
                                                                                         : NULL;
}

static Value *make_staged_row(Rewriter *rewriter, ScfLowering *self, const Transfer *whole, Slot data, Slot mask,
                              Scope loop) {
  Value *row = loop_index(loop), *state = loop_state(loop);
  Scope guard = open_guard(rewriter, whole, row, state);
  LOCAL_VEC(ValueVec, indices);
  make_indices(rewriter, whole, row, &indices);
  Transfer part = row_transfer(*whole, &indices);
  if (state) part.base = state;
  Value *written = is_read(whole->op) ? NULL : make_row_access(rewriter, data, row, NULL);
  if (mask.buffer) part.mask = make_row_access(rewriter, mask, first_is_broadcast(whole) ? NULL : row, NULL);
  Op *moved = written ? make_write(rewriter, &part, written) : make_read(rewriter, &part, padding_of(whole->op));
  if ((int64_t)type_rank(part.vector) > self->options.target_rank) map_add(&self->pending, moved);
  if (!written) make_row_access(rewriter, data, row, op_result(moved, 0));
  if (!written && guard.op) {
    rewriter->at = point_at_end(op_body(guard.op, IF_ELSE));
    make_row_access(rewriter, data, row, build_as(rewriter, &vector_broadcast, part.vector, padding_of(whole->op)));
  }
  return close_guard(rewriter, guard, state ? op_result(moved, 0) : NULL, state);
}

bool transfer_to_row_loop(Rewriter *rewriter, Op *op, void *user) {
  ScfLowering *self = user;
  Transfer transfer = transfer_of(op);
  if (!map_has(&self->pending, op) || !needs_unpacking(&self->options, &transfer)) return false;
  Op *access = staging_access(op), *mask_load = transfer.mask ? value_op_if(transfer.mask, &memref_load) : NULL;
  if (!access || (transfer.mask && !mask_load)) return false;
  move_before_mask(rewriter, op);
  Slot data = slot_of(access), mask = {0};
  data.buffer = make_rows_view(rewriter, data.buffer);
  if (transfer.mask && (first_is_broadcast(&transfer) || mask_rank(&transfer) > 1)) mask = slot_of(mask_load);
  if (mask.buffer && !first_is_broadcast(&transfer)) mask.buffer = make_rows_view(rewriter, mask.buffer);
  Value *zero = arith_build_index(rewriter, 0), *size = arith_build_index(rewriter, type_dim(transfer.vector, 0));
  Scope loop = open_loop(rewriter, zero, size, arith_build_index(rewriter, 1),
                         !is_read(op) && is_on_tensor(&transfer) ? transfer.base : NULL);
  close_loop(rewriter, loop, make_staged_row(rewriter, self, &transfer, data, mask, loop));
  map_remove(&self->pending, op);
  if (!is_read(op)) return rewriter_replace_with_op(rewriter, op, loop.op);
  rewriter_erase(rewriter, access);
  return rewriter_erase(rewriter, op);
}

// The mask for the transfer of a row, or NULL.
static Value *make_row_mask(Rewriter *rewriter, const Transfer *transfer, int64_t row) {
  if (first_is_broadcast(transfer) || !transfer->mask) return transfer->mask;
  if (mask_rank(transfer) == 1) return NULL;
  size_t first = first_mask_dim(transfer);
  LOCAL_VEC(IntVec, order);
  vec_push(&order, (int64_t)first);
  for (size_t dim = 0; dim < mask_rank(transfer); dim++)
    if (dim != first) vec_push(&order, (int64_t)dim);
  return make_row(rewriter, first ? make_transpose(rewriter, transfer->mask, order.span) : transfer->mask, row);
}

// The insertion into which a read can put its rows directly: one that we made has the padding in their place.
static Op *insertion_of(const ScfLowering *self, const Transfer *read) {
  Value *result = op_result(read->op, 0);
  Op *insert = read->op->next;
  if (!op_is(insert, &vector_insert) || !value_has_one_use(result) || source_of(insert) != result ||
      !position_is_plain(insert))
    return NULL;
  bool is_whole = !read->mask;
  FOR_EACH(flag, read->in_bounds) is_whole &= attr_bool_value(flag);
  return is_whole || map_has(&self->pending, read->op) ? insert : NULL;
}

// Moves a row between memory and `position` in `vector`. Returns the next `state`: that vector, or the written tensor.
static Value *make_unrolled_row(Rewriter *rewriter, ScfLowering *self, const Transfer *whole, Value *vector,
                                Ints position, Value *state) {
  int64_t row = position.items[position.size - 1];
  Value *index = arith_build_index(rewriter, row), *changed;
  Scope guard = open_guard(rewriter, whole, index, state);
  LOCAL_VEC(ValueVec, indices);
  make_indices(rewriter, whole, index, &indices);
  Transfer part = row_transfer(*whole, &indices);
  Value *written = is_read(whole->op) ? NULL : vector_build_extract(rewriter, vector, position);
  if (written && !type_rank(part.vector)) written = build_as(rewriter, &vector_broadcast, part.vector, written);
  part.mask = make_row_mask(rewriter, whole, row);
  if (written) {
    if (state) part.base = state;
    changed = optional_result(make_write(rewriter, &part, written));
  } else {
    Op *read = make_read(rewriter, &part, padding_of(whole->op));
    if (self->options.unrolls) map_add(&self->pending, read);
    changed = make_insert(rewriter,
                          type_rank(part.vector) ? op_result(read, 0)
                                                 : vector_build_extract(rewriter, op_result(read, 0), (Ints){0}),
                          state, position);
  }
  return close_guard(rewriter, guard, changed, state);
}

bool transfer_unroll(Rewriter *rewriter, Op *op, void *user) {
  ScfLowering *self = user;
  Transfer transfer = transfer_of(op);
  if (!needs_unpacking(&self->options, &transfer)) return false;
  move_before_mask(rewriter, op);
  Op *outer = is_read(op) ? insertion_of(self, &transfer) : source_op_if(op, &vector_extract);
  if (outer && !position_is_plain(outer)) outer = NULL;
  Value *state = !is_read(op) ? (is_on_tensor(&transfer) ? transfer.base : NULL)
                 : outer      ? dest_of(outer)
                              : build_as(rewriter, &vector_broadcast, transfer.vector, padding_of(op));
  LOCAL_VEC(IntVec, position);
  if (outer) vec_append(&position, numbers_of(outer));
  for (vec_push(&position, 0); vec_last(&position) < type_dim(transfer.vector, 0); vec_last(&position)++)
    state = make_unrolled_row(rewriter, self, &transfer, source_of(outer ? outer : op), position.span, state);
  map_remove(&self->pending, op);
  if (!is_read(op) || !outer) return rewriter_replace(rewriter, op, optional(&state));
  rewriter_replace_with_value(rewriter, outer, state);
  return rewriter_erase(rewriter, op);
}

bool transfer_to_element_loop(Rewriter *rewriter, Op *op, UNUSED void *user) {
  Transfer transfer = transfer_of(op);
  if (is_on_tensor(&transfer) || type_rank(transfer.vector) != 1 || !moves_scalars(&transfer)) return false;
  if (affine_map_is_minor_identity(transfer.map) && has_contiguous_rows(value_type(transfer.base))) return false;
  move_before_mask(rewriter, op);
  Value *zero = arith_build_index(rewriter, 0),
        *size = make_true_size(rewriter, transfer.vector, 0, arith_build_index(rewriter, type_dim(transfer.vector, 0))),
        *one = arith_build_index(rewriter, 1);
  Scope loop = open_loop(rewriter, zero, size, one,
                         is_read(op) ? build_as(rewriter, &vector_broadcast, transfer.vector, padding_of(op)) : NULL);
  Value *index = loop_index(loop), *state = loop_state(loop), *changed = NULL;
  LOCAL_VEC(ValueVec, indices);
  make_indices(rewriter, &transfer, index, &indices);
  Scope guard = open_guard(rewriter, &transfer, index, state);
  if (state)
    changed =
        build_value(rewriter, &vector_insert,
                    .operands = VALUES(memref_build_load(rewriter, transfer.base, values_of(indices)), state, index),
                    .attrs = ATTRS(attr_i64_array(rewriter->context, INTS(DYNAMIC))));
  else
    memref_build_store(rewriter, make_element(rewriter, source_of(op), index), transfer.base, values_of(indices));
  close_loop(rewriter, loop, close_guard(rewriter, guard, changed, state));
  return rewriter_replace_with_op(rewriter, op, loop.op);
}

static bool writes_transposed_rows(const ScfOptions *options, const Transfer *write) {
  Op *transpose = source_op_if(write->op, &vector_transpose), *mask = write->mask ? value_op(write->mask) : NULL;
  return transpose && span_equal(INTS(1, 0), numbers_of(transpose)) && dim_is_scalable(write->vector, 0) &&
         !dim_is_scalable(write->vector, 1) && moves_scalars(write) && affine_map_is_identity(write->map) &&
         attr_bool_value(write->in_bounds.items[0]) && (options->lowers_tensors || !is_on_tensor(write)) &&
         (!write->mask || op_is(mask, &vector_create_mask) || op_is(mask, &vector_constant_mask));
}

static Value *make_scaled(Rewriter *rewriter, int64_t size) {
  Value *scale = build_value(rewriter, &vector_vscale);
  return build_from(rewriter, &arith_muli, scale, arith_build_index(rewriter, size));
}

bool transposed_write_to_loop(Rewriter *rewriter, Op *op, void *user) {
  Transfer transfer = transfer_of(op);
  if (!writes_transposed_rows(&((ScfLowering *)user)->options, &transfer)) return false;
  move_before_mask(rewriter, op);
  Op *mask = transfer.mask ? value_op(transfer.mask) : NULL;
  bool is_constant = op_is(mask, &vector_constant_mask);
  Value *end = is_constant ? make_scaled(rewriter, numbers_of(mask).items[0])
               : mask      ? op_operand(mask, 0)
                           : NULL,
        *row_mask = NULL;
  LOCAL_VEC(ValueVec, columns);
  for (int64_t i = 0; i < type_dim(transfer.vector, 1); i++)
    vec_push(&columns, make_row(rewriter, source_of(value_op(source_of(op))), i));
  Value *zero = arith_build_index(rewriter, 0);
  if (!end) end = make_scaled(rewriter, type_dim(transfer.vector, 0));
  Value *one = arith_build_index(rewriter, 1);
  if (mask)
    row_mask = build_as(rewriter, &vector_create_mask, vector_mask_type(vector_row_type(transfer.vector)),
                        is_constant ? arith_build_index(rewriter, numbers_of(mask).items[1]) : op_operand(mask, 1));
  Scope loop = open_loop(rewriter, zero, end, one, is_on_tensor(&transfer) ? transfer.base : NULL);
  LOCAL_VEC(ValueVec, indices);
  make_indices(rewriter, &transfer, loop_index(loop), &indices);
  Transfer part = row_transfer(transfer, &indices);
  part.mask = row_mask;
  if (loop_state(loop)) part.base = loop_state(loop);
  FOR_EACH(column, columns) columns.items[column_index] = make_element(rewriter, column, loop_index(loop));
  Value *row =
      build_value(rewriter, &vector_from_elements, .operands = values_of(columns), .types = TYPES(part.vector));
  close_loop(rewriter, loop, optional_result(make_write(rewriter, &part, row)));
  return rewriter_replace_with_op(rewriter, op, loop.op);
}

// Lowers a transfer to a loop over its rows. A loop cannot index a vector, so that is staged in a buffer on the stack.
#include "conversion/vector_to_scf/rows.h"

static Value *make_buffer(Rewriter *rewriter, Type *vector) {
  return memref_build_alloc(rewriter, &memref_alloca, type_memref((Ints){0}, vector, NULL, NULL), (Values){0}, NULL);
}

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
  Value *buffer = make_buffer(rewriter, transfer.vector);
  Value *mask_buffer = transfer.mask ? make_buffer(rewriter, value_type(transfer.mask)) : NULL;
  rewriter->at = point_before(op);
  if (transfer.mask) transfer.mask = make_staged(rewriter, transfer.mask, mask_buffer);
  Op *staged = is_read(op) ? make_read(rewriter, &transfer, padding_of(op))
                           : make_write(rewriter, &transfer, make_staged(rewriter, source_of(op), buffer));
  map_add(&self->pending, staged);
  return is_read(op) ? rewriter_replace_with_value(rewriter, op, make_staged(rewriter, op_result(staged, 0), buffer))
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
    rewriter->at = point_at_end(op_body(guard.op, SCF_IF_ELSE_REGION));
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

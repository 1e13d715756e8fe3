// Lowers a transfer to one transfer per row.
#include "conversion/vector_to_scf/rows.h"

// Where the first dimension of the vector stands in the mask, which has them in the order of memory.
static size_t first_mask_dim(const Transfer *transfer) {
  size_t dim = 0;
  FOR_EACH(result, affine_map_results(transfer->map))
    dim += !first_is_broadcast(transfer) && result->kind == AFFINE_DIM &&
           affine_position(result) < affine_position(first_result(transfer));
  return dim;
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

// The tensor that is written, if any; or the vector that the rows of a read go into.
static Value *make_initial_state(Rewriter *rewriter, const Transfer *transfer, const Op *insertion) {
  if (!is_read(transfer->op)) return is_on_tensor(transfer) ? transfer->base : NULL;
  if (insertion) return dest_of(insertion);
  return build_as(rewriter, &vector_broadcast, transfer->vector, padding_of(transfer->op));
}

bool transfer_unroll(Rewriter *rewriter, Op *op, void *user) {
  ScfLowering *self = user;
  Transfer transfer = transfer_of(op);
  if (!needs_unpacking(&self->options, &transfer)) return false;
  move_before_mask(rewriter, op);
  Op *outer = is_read(op) ? insertion_of(self, &transfer) : source_op_if(op, &vector_extract);
  if (outer && !position_is_plain(outer)) outer = NULL;
  Value *state = make_initial_state(rewriter, &transfer, outer);
  LOCAL_VEC(IntVec, position);
  if (outer) vec_append(&position, numbers_of(outer));
  for (vec_push(&position, 0); vec_last(&position) < type_dim(transfer.vector, 0); vec_last(&position)++)
    state = make_unrolled_row(rewriter, self, &transfer, source_of(outer ? outer : op), position.span, state);
  map_remove(&self->pending, op);
  if (!is_read(op) || !outer) return rewriter_replace(rewriter, op, optional(&state));
  rewriter_replace_with_value(rewriter, outer, state);
  return rewriter_erase(rewriter, op);
}

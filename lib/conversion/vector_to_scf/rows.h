// What the lowerings of transfers share. Each takes the first dimension off the vector, and moves its rows one by one,
// with a check of the bounds and the mask around each.
#pragma once

#include "conversion/vector_to_scf/internal.h"

static inline bool is_read(const Op *op) { return op_is(op, &vector_transfer_read); }
static inline Value *padding_of(const Op *read) { return op_group_value(read, VECTOR_TRANSFER_READ_PADDING); }
static inline bool is_on_tensor(const Transfer *transfer) { return type_is_tensor(value_type(transfer->base)); }
// What the permutation map gives for the first dimension of the vector.
static inline AffineExpr *first_result(const Transfer *transfer) { return affine_map_results(transfer->map).items[0]; }
static inline bool first_is_broadcast(const Transfer *transfer) { return affine_is_constant(first_result(transfer)); }
static inline size_t mask_rank(const Transfer *transfer) {
  return transfer->mask ? type_rank(value_type(transfer->mask)) : 0;
}
// Whether it is not inside a `vector.mask`, and the elements of its base are not vectors.
bool moves_scalars(const Transfer *transfer);
// Whether its rank is above the target, and its first dimension can be taken off.
bool needs_unpacking(const ScfOptions *options, const Transfer *transfer);

// Appends the indices of a row.
void make_indices(Rewriter *rewriter, const Transfer *transfer, Value *row, ValueVec *indices);
// The transfer of the row at those indices, without a mask.
Transfer row_transfer(Transfer whole, const ValueVec *indices);
// `vector[index]`
Value *make_element(Rewriter *rewriter, Value *vector, Value *index);

// Guards and loops. Their `state` is the one value that they carry, such as the written tensor, or NULL.

// An op whose regions are being filled. The driver is not told of what goes there, and so visits that in its next
// round, as MLIR's does; the order of constants depends on it.
typedef struct Scope {
  Op *op;
  Listener *listener;
} Scope;

// Builds the `scf.if` around a row, and enters its first region. A row that needs no check gets a scope without an op.
Scope open_guard(Rewriter *rewriter, const Transfer *transfer, Value *row, Value *state);
// Yields the states of the two branches, and gives the one that results.
Value *close_guard(Rewriter *rewriter, Scope guard, Value *changed, Value *unchanged);

// Builds an `scf.for`, and enters it.
Scope open_loop(Rewriter *rewriter, Value *zero, Value *end, Value *one, Value *state);
void close_loop(Rewriter *rewriter, Scope loop, Value *state);
static inline Value *loop_index(Scope loop) { return block_arg(op_body(loop.op, 0), 0); }
static inline Value *loop_state(Scope loop) { return loop.op->result_count ? block_arg(op_body(loop.op, 0), 1) : NULL; }

// One value, or none for NULL; and back.
static inline Values optional(Value *const *value) { return values_array(value, *value != NULL); }
static inline Value *optional_result(const Op *op) { return op->result_count ? op_result(op, 0) : NULL; }

// Lowers a transfer of one dimension whose elements are not contiguous to a loop of scalar loads or stores.
#include "conversion/vector_to_scf/rows.h"

// Gives the vector with the loaded element in place.
static Value *load_element(Rewriter *rewriter, Value *buffer, Values indices, Value *vector, Value *lane) {
  Value *element = memref_build_load(rewriter, buffer, indices);
  return build_value(rewriter, &vector_insert, .operands = VALUES(element, vector, lane),
                     .attrs = ATTRS(attr_i64_array(rewriter->context, INTS(DYNAMIC))));
}

// Gives the next state of the loop: for a read, the vector so far.
static Value *move_element(Rewriter *rewriter, const Transfer *transfer, Scope loop) {
  Value *lane = loop_index(loop), *before = loop_state(loop), *after = NULL;
  LOCAL_VEC(ValueVec, indices);
  make_indices(rewriter, transfer, lane, &indices);
  Scope guard = open_guard(rewriter, transfer, lane, before);
  if (is_read(transfer->op))
    after = load_element(rewriter, transfer->base, values_of(indices), before, lane);
  else
    memref_build_store(rewriter, make_element(rewriter, source_of(transfer->op), lane), transfer->base,
                       values_of(indices));
  return close_guard(rewriter, guard, after, before);
}

bool transfer_to_element_loop(Rewriter *rewriter, Op *op, UNUSED void *user) {
  Transfer transfer = transfer_of(op);
  if (is_on_tensor(&transfer) || type_rank(transfer.vector) != 1 || !moves_scalars(&transfer)) return false;
  if (affine_map_is_minor_identity(transfer.map) && has_contiguous_rows(value_type(transfer.base))) return false;
  move_before_mask(rewriter, op);
  Value *zero = arith_build_index(rewriter, 0);
  Value *size = make_true_size(rewriter, transfer.vector, 0, arith_build_index(rewriter, type_dim(transfer.vector, 0)));
  Value *one = arith_build_index(rewriter, 1);
  Value *padded = is_read(op) ? build_as(rewriter, &vector_broadcast, transfer.vector, padding_of(op)) : NULL;
  Scope loop = open_loop(rewriter, zero, size, one, padded);
  close_loop(rewriter, loop, move_element(rewriter, &transfer, loop));
  return rewriter_replace_with_op(rewriter, op, loop.op);
}

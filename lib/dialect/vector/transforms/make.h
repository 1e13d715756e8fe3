// Short builders for the patterns that take vector ops apart.
#pragma once

#include "dialect/vector/helpers.h"
#include "dialect/vector/transfer.h"
#include "dialect/vector/transforms/lowering.h"
#include "rewrite/build.h"

// Moves the insertion point before `op` or, if it is masked, before its `vector.mask`.
static inline void move_before_mask(Rewriter *rewriter, Op *op) {
  rewriter->at = point_before(masking_op(op) ? masking_op(op) : op);
}
// The mask of the `vector.mask` around the op, or NULL.
static inline Value *mask_around(const Op *op) {
  return masking_op(op) ? op_operand(masking_op(op), VECTOR_MASK_MASK) : NULL;
}
// Replaces the op, or the `vector.mask` around it.
static inline bool replace_masked(Rewriter *rewriter, Op *op, Values results) {
  return rewriter_replace(rewriter, masking_op(op) ? masking_op(op) : op, results);
}

static inline Value *make_poison(Rewriter *rewriter, Type *type) {
  return op_result(ub_materialize(rewriter, attr_poison(type->context), type), 0);
}
// Poison, for a type that has no zero.
Value *make_zero(Rewriter *rewriter, Type *type);
Value *make_insert(Rewriter *rewriter, Value *part, Value *whole, Ints position);
// The part at one index of the first dimension; NULL for NULL.
static inline Value *make_row(Rewriter *rewriter, Value *source, int64_t row) {
  return source ? vector_build_extract(rewriter, source, INTS(row)) : NULL;
}
Value *make_transpose(Rewriter *rewriter, Value *source, Ints permutation);
Value *make_shuffle(Rewriter *rewriter, Value *first, Value *second, Ints mask);
Value *make_insert_slice(Rewriter *rewriter, Value *part, Value *whole, Ints offsets);
// `acc` may be NULL.
Value *make_reduction(Rewriter *rewriter, CombiningKind kind, Value *source, Value *acc);
// value kind acc, but only `acc` where `mask`, which may be NULL, is false.
Value *make_combination(Rewriter *rewriter, CombiningKind kind, Value *value, Value *acc, Value *mask);
// Puts the op that defines `value` into a `vector.mask`, unless `mask` is NULL.
Value *make_masked(Rewriter *rewriter, Value *value, Value *mask);
// `transfer.op` is not read. `in_bounds` and `map` are taken as they are.
Op *make_read(Rewriter *rewriter, const Transfer *transfer, Value *padding);
Op *make_write(Rewriter *rewriter, const Transfer *transfer, Value *value);

// A vector without its first dimension, which may leave rank 0.
Type *vector_row_type(Type *vector);
static inline Type *vector_of(int64_t size, bool is_scalable, Type *element) {
  return type_vector(INTS(size), &is_scalable, element);
}
// Whether it has several dimensions, and the first is fixed.
static inline bool has_rows(Type *vector) { return rank_of(vector) > 1 && !dim_is_scalable(vector, 0); }

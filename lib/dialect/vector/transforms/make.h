// Short builders for the patterns that take vector ops apart.
#pragma once

#include "dialect/vector/internal.h"
#include "dialect/vector/transfer.h"
#include "dialect/vector/transforms/lowering.h"

typedef struct Site {
  Rewriter *rewriter;
  Loc loc;
} Site;

// Builds at the location of `op`: before it or, if it is masked, before its `vector.mask`.
Site site_of(Rewriter *rewriter, Op *op);
// The mask of the `vector.mask` around the op, or NULL.
static inline Value *mask_around(const Op *op) {
  return masking_op(op) ? op_operand(masking_op(op), VECTOR_MASK) : NULL;
}
// Replaces the op, or the `vector.mask` around it.
static inline bool replace_masked(Site s, Op *op, Values results) {
  return rewriter_replace(s.rewriter, masking_op(op) ? masking_op(op) : op, results);
}

#define MAKE(s, def, ...) BUILD_VALUE((s).rewriter, def, (s).loc, __VA_ARGS__)
static inline Value *make_binary(Site s, const OpDef *def, Value *a, Value *b) {
  return MAKE(s, def, .operands = VALUES(a, b));
}
// An op of one operand, such as a broadcast or a cast.
static inline Value *make_unary(Site s, const OpDef *def, Value *source, Type *type) {
  return MAKE(s, def, .operands = VALUES(source), .types = TYPES(type));
}
static inline Value *make_index(Site s, int64_t value) { return arith_build_index(s.rewriter, s.loc, value); }
static inline Value *make_poison(Site s, Type *type) {
  return op_result(ub_materialize(s.rewriter, attr_poison(type->context), type, s.loc), 0);
}
// Poison, for a type that has no zero.
Value *make_zero(Site s, Type *type);
static inline Value *make_extract(Site s, Value *source, Ints position) {
  return vector_build_extract(s.rewriter, s.loc, source, position);
}
Value *make_insert(Site s, Value *part, Value *whole, Ints position);
// The part at one index of the first dimension; NULL for NULL.
static inline Value *make_row(Site s, Value *source, int64_t row) {
  return source ? make_extract(s, source, INTS(row)) : NULL;
}
Value *make_transpose(Site s, Value *source, Ints permutation);
Value *make_shuffle(Site s, Value *first, Value *second, Ints mask);
Value *make_insert_slice(Site s, Value *part, Value *whole, Ints offsets);
// `acc` may be NULL.
Value *make_reduction(Site s, CombiningKind kind, Value *source, Value *acc);
// value kind acc, but only `acc` where `mask`, which may be NULL, is false.
Value *make_combination(Site s, CombiningKind kind, Value *value, Value *acc, Value *mask);
// Puts the op that defines `value` into a `vector.mask`, unless `mask` is NULL.
Value *make_masked(Site s, Value *value, Value *mask);
// `transfer.op` is not read. `in_bounds` and `map` are taken as they are.
Op *make_read(Site s, const Transfer *transfer, Value *padding);
Op *make_write(Site s, const Transfer *transfer, Value *value);

// A vector without its first dimension, which may leave rank 0.
Type *vector_row_type(Type *vector);
static inline Type *vector_of(int64_t size, bool is_scalable, Type *element) {
  return type_vector(INTS(size), &is_scalable, element);
}
// Whether it has several dimensions, and the first is fixed.
static inline bool has_rows(Type *vector) { return rank_of(vector) > 1 && !dim_is_scalable(vector, 0); }

// Short builders for the patterns that take vector ops apart.
#pragma once

#include "dialect/vector/internal.h"
#include "dialect/vector/transfer.h"
#include "dialect/vector/transforms/lowering.h"

typedef struct Emitter {
  Rewriter *rewriter;
  Loc loc;
} Emitter;

// Builds at the location of `op`: before it or, if it is masked, before its `vector.mask`.
Emitter emitter_for(Rewriter *rewriter, Op *op);
// The mask of the `vector.mask` around the op, or NULL.
static inline Value *mask_around(const Op *op) { return masking_op(op) ? op_operand(masking_op(op), VECTOR_MASK) : NULL; }
// Replaces the op, or the `vector.mask` around it.
static inline bool replace_masked(Emitter e, Op *op, Values results) {
  return rewriter_replace(e.rewriter, masking_op(op) ? masking_op(op) : op, results);
}

#define EMIT(e, def, ...) BUILD_VALUE((e).rewriter, def, (e).loc, __VA_ARGS__)
static inline Value *emit_binary(Emitter e, const OpDef *def, Value *a, Value *b) { return EMIT(e, def, .operands = VALUES(a, b)); }
// An op of one operand, such as a broadcast or a cast.
static inline Value *emit_unary(Emitter e, const OpDef *def, Value *source, Type *type) {
  return EMIT(e, def, .operands = VALUES(source), .types = TYPES(type));
}
static inline Value *emit_index(Emitter e, int64_t value) { return arith_build_index(e.rewriter, e.loc, value); }
static inline Value *emit_poison(Emitter e, Type *type) {
  return op_result(ub_materialize(e.rewriter, attr_poison(type->context), type, e.loc), 0);
}
// Poison, for a type that has no zero.
Value *emit_zero(Emitter e, Type *type);
static inline Value *emit_extract(Emitter e, Value *source, Ints position) {
  return vector_build_extract(e.rewriter, e.loc, source, position);
}
Value *emit_insert(Emitter e, Value *part, Value *whole, Ints position);
// The part at one index of the first dimension; NULL for NULL.
static inline Value *emit_row(Emitter e, Value *source, int64_t row) { return source ? emit_extract(e, source, INTS(row)) : NULL; }
Value *emit_transpose(Emitter e, Value *source, Ints permutation);
Value *emit_shuffle(Emitter e, Value *first, Value *second, Ints mask);
Value *emit_insert_slice(Emitter e, Value *part, Value *whole, Ints offsets);
// `acc` may be NULL.
Value *emit_reduction(Emitter e, CombiningKind kind, Value *source, Value *acc);
// value kind acc, but only `acc` where `mask`, which may be NULL, is false.
Value *emit_combination(Emitter e, CombiningKind kind, Value *value, Value *acc, Value *mask);
// Puts the op that defines `value` into a `vector.mask`, unless `mask` is NULL.
Value *emit_masked(Emitter e, Value *value, Value *mask);
// `transfer.op` is not read. `in_bounds` and `map` are taken as they are.
Op *emit_read(Emitter e, const Transfer *transfer, Value *padding);
Op *emit_write(Emitter e, const Transfer *transfer, Value *value);

// A vector without its first dimension, which may leave rank 0.
Type *vector_row_type(Type *vector);
static inline Type *vector_of(int64_t size, bool is_scalable, Type *element) { return type_vector(INTS(size), &is_scalable, element); }
// Whether it has several dimensions, and the first is fixed.
static inline bool has_rows(Type *vector) { return rank_of(vector) > 1 && !dim_is_scalable(vector, 0); }
// Whether the elements along the last dimension of a memref are adjacent.
bool has_unit_stride(Type *memref);

// Loops in row-major order over the positions in the first `count` dimensions of a shape.
#define FOR_POSITIONS(position, shape, count)                                                                          \
  LOCAL_VEC(IntVec, position);                                                                                         \
  vec_resize(&position, count);                                                                                        \
  for (bool position##_goes_on = true; position##_goes_on; position##_goes_on = advance_position(&position, shape))
// Returns false when it wraps around to zero.
bool advance_position(IntVec *position, Ints shape);

// Accessors, shapes and canonicalizations of vector ops, for the dialect and for its lowerings.
#pragma once

#include "dialect/arith/arith.h"
#include "dialect/common/shaped.h"
#include "dialect/ub/ub.h"
#include "dialect/vector/vector.h"
#include "ir/terms/affine.h"

// Ops

static inline Value *source_of(const Op *op) { return op_operand(op, VECTOR_SOURCE); }
static inline Type *source_type(const Op *op) { return op_operand_type(op, VECTOR_SOURCE); }
static inline Type *result_type(const Op *op) { return op_result_type(op, 0); }
static inline Value *dest_of(const Op *insert) { return op_operand(insert, VECTOR_DEST); }
static inline Ints numbers_of(const Op *op) { return attr_i64s(op_attr(op, VECTOR_NUMBERS)); }
// The op that defines the first operand if it is of this kind, else NULL.
static inline Op *source_op_if(const Op *op, const OpDef *def) { return value_op_if(source_of(op), def); }
// Replaces `op` by an op of this kind and the same type, whose only operand is `source`.
bool vector_replace_with_unary(Rewriter *rewriter, Op *op, const OpDef *def, Value *source);

// Shapes. A scalar counts as a vector of rank 0.

static inline Ints ints_skip(Ints list, size_t count) { return ints_slice(list, count, list.size - count); }
static inline bool ints_contain(Ints list, int64_t wanted) {
  FOR_EACH(item, list)
    if (item == wanted) return true;
  return false;
}
static inline size_t rank_of(Type *type) { return type_is_vector(type) ? type_rank(type) : 0; }
static inline bool dim_is_scalable(Type *vector, size_t dim) { return type_scalable_dims(vector)[dim]; }
static inline bool dim_is_unit(Type *vector, size_t dim) {
  return type_dim(vector, dim) == 1 && !dim_is_scalable(vector, dim);
}
static inline bool dims_equal(Type *a, size_t a_dim, Type *b, size_t b_dim) {
  return type_dim(a, a_dim) == type_dim(b, b_dim) && dim_is_scalable(a, a_dim) == dim_is_scalable(b, b_dim);
}
// Whether the last `count` dimensions, which both types have, are the same.
bool vector_trailing_dims_equal(Type *a, Type *b, size_t count);
// The number of elements; -1 if the vector is scalable or the number overflows.
int64_t vector_fixed_count(Type *type);
// Whether two vectors have equally many elements, whatever the hardware's scale.
bool vector_counts_equal(Type *a, Type *b);
// The number of elements that one step in dimension `dim` - 1 skips. The element count does not overflow.
int64_t vector_inner_count(Type *type, size_t dim);
// The bits along the last dimension. An element that is no number counts as an address.
uint128_t vector_row_bits(Type *type);
// The row-major index of the first element at a position, which may be shorter than the rank.
int64_t vector_linearize(Type *type, Ints position);
// Sets `position` to that of an element.
void vector_delinearize(Type *type, int64_t index, IntVec *position);

// Whether the elements along the last dimension of a memref are adjacent.
bool has_contiguous_rows(Type *memref);
// The bits that a buffer gives each of its elements of this width, where a vector gives just that width.
unsigned padded_width(unsigned width);
// Whether the two memrefs of a `vector.type_cast` keep some element in different places.
bool type_cast_repacks(Type *from, Type *to);

// Loops in row-major order over the positions in the first `count` dimensions of a shape.
#define FOR_POSITIONS(position, shape, count)                                                                          \
  LOCAL_VEC(IntVec, position);                                                                                         \
  vec_resize(&position, count);                                                                                        \
  for (bool position##_goes_on = true; position##_goes_on; position##_goes_on = advance_position(&position, shape))
// Returns false when it wraps around to zero.
bool advance_position(IntVec *position, Ints shape);

// The dimensions of a vector type in the making.
typedef struct Dims {
  IntVec *sizes;
  BoolVec *scalable;
} Dims;

#define LOCAL_DIMS(name)                                                                                               \
  LOCAL_VEC(IntVec, name##_sizes);                                                                                     \
  LOCAL_VEC(BoolVec, name##_scalable);                                                                                 \
  Dims name = {&name##_sizes, &name##_scalable}

static inline void dims_add(Dims dims, int64_t size, bool scalable) {
  vec_push(dims.sizes, size);
  vec_push(dims.scalable, scalable);
}
static inline void dims_copy(Dims dims, Type *vector, size_t dim) {
  dims_add(dims, type_dim(vector, dim), dim_is_scalable(vector, dim));
}
static inline Type *dims_vector(Dims dims, Type *element) {
  return type_vector(dims.sizes->span, dims.scalable->items, element);
}
// The same, but `element` itself where there is no dimension.
static inline Type *dims_vector_or_scalar(Dims dims, Type *element) {
  return dims.sizes->size ? dims_vector(dims, element) : element;
}
// What stands at a position of `count` indices: a vector, or the element.
Type *vector_part_type(Type *vector, size_t count);
// The vector with another size in one dimension.
Type *vector_with_size(Type *vector, size_t dim, int64_t size);
// The vector with twice, or half, its last size; NULL if there is none.
Type *vector_doubled_type(Type *type);
Type *vector_halved_type(Type *type);
static inline Type *vector_mask_type(Type *vector) { return type_with_element(vector, type_bool(vector->context)); }

// Positions and masks

// The position of extract or insert, whose dynamic indices are its last operands.
static inline bool position_is_static(const Op *op) { return !ints_contain(numbers_of(op), DYNAMIC); }

// Whether it is static and has no poison.
static inline bool position_is_plain(const Op *op) {
  FOR_EACH(index, numbers_of(op))
    if (index < 0) return false;
  return true;
}

typedef enum MaskContents { MASK_UNKNOWN, MASK_ALL_TRUE, MASK_ALL_FALSE } MaskContents;
MaskContents vector_mask_contents(Value *mask);
// The `vector.mask` that holds the op, or NULL.
static inline Op *masking_op(const Op *op) { return op_is(op_parent(op), &vector_mask) ? op_parent(op) : NULL; }

// Canonicalizations that lowering uses too
bool vector_remove_empty_access(Rewriter *rewriter, Op *op);
bool vector_slice_of_constant_mask(Rewriter *rewriter, Op *op);
bool vector_remove_full_mask(Rewriter *rewriter, Op *op);
bool vector_merge_transposes(Rewriter *rewriter, Op *op);

// Reports a loop of a contraction that has no meaning, although MLIR accepts it.
bool vector_check_loops(Op *contract);

// Building

Value *vector_build_extract(Rewriter *rewriter, Value *source, Ints position);
Value *vector_build_slice(Rewriter *rewriter, Value *source, Ints offsets, Ints sizes);
// Appends the integers of an array of integer attributes.
void vector_read_ints(Attr *array, IntVec *ints);

Attr *vector_int_attrs(Context *context, Ints ints);

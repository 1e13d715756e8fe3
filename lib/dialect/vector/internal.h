// What the files of the vector dialect share.
#pragma once

#include "dialect/arith/arith.h"
#include "dialect/common/look_back.h"
#include "dialect/common/shaped.h"
#include "dialect/ub/ub.h"
#include "dialect/vector/vector.h"
#include "ir/terms/affine.h"
#include "text/format.h"

// Ops

static inline Value *source_of(const Op *op) { return op_operand(op, VECTOR_SOURCE); }
static inline Type *source_type(const Op *op) { return op_operand_type(op, VECTOR_SOURCE); }
static inline Type *result_type(const Op *op) { return op_result_type(op, 0); }
static inline Value *dest_of(const Op *insert) { return op_operand(insert, VECTOR_DEST); }
static inline Ints numbers_of(const Op *op) { return attr_i64s(op_attr(op, VECTOR_NUMBERS)); }
// The op that defines the first operand if it is of this kind, else NULL.
static inline Op *source_op_if(const Op *op, const OpDef *def) { return value_op_if(source_of(op), def); }
static inline FoldStatus fold_source_to(Fold *fold, Value *source) {
  op_set_operand(fold->op, VECTOR_SOURCE, source);
  return FOLD_IN_PLACE;
}

// Replaces `op` by an op of this kind and the same type, whose only operand is `source`.
bool vector_replace_with_unary(Rewriter *rewriter, Op *op, const OpDef *def, Value *source);
// Checks that the first operand has the result's element type.
bool vector_verify_same_element(Op *op);
// Checks that the result has the type that follows from the rest.
bool vector_verify_result(Op *op, Type *expected);
// Checks that `base` is a ranked memref or tensor with `count` dimensions.
bool vector_verify_index_count(Op *op, Type *base, size_t count);
// Checks that the combining kind in a slot applies to this element type.
bool vector_verify_kind(Op *op, size_t slot, Type *element);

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

// Constants

// A constant with more elements than this is copied by an insertion only where that leaves no second one; and none is
// spelled out past the second limit.
enum { SHARED_CONSTANT_LIMIT = 256, CONSTANT_LIMIT = 1 << 24 };

// The elements of a dense constant at these row-major indices, as a constant of `type`.
Attr *vector_pick_elements(Attr *dense, Ints indices, Type *type);
// `dest` with the elements of `source`, in order, at these rising indices.
Attr *vector_replace_elements(Attr *dest, Attr *source, Ints indices);
// The constant as a number of this type, or NULL. That of an integer may be written with another type, as LLVM's are.
Attr *vector_as_element(Attr *constant, Type *element);

// Values

// The scalar that `value` is a broadcast of, or NULL.
Value *vector_splat_source(Value *value);
// What `value` is a broadcast of, also through a shape cast that only adds leading dimensions; or NULL.
Value *vector_broadcast_source(Value *value);
// Whether a transposition leaves the elements in their order.
bool vector_transpose_keeps_order(Op *transpose);
Value *vector_build_extract(Rewriter *rewriter, Value *source, Ints position);
Value *vector_build_slice(Rewriter *rewriter, Value *source, Ints offsets, Ints sizes);
// Appends the integers of an array of integer attributes.
void vector_read_ints(Attr *array, IntVec *ints);
Attr *vector_int_attrs(Context *context, Ints ints);

// The position of extract or insert, whose dynamic indices are its last operands.
static inline bool position_is_static(const Op *op) { return !ints_contain(numbers_of(op), DYNAMIC); }
// Whether it is static and has no poison.
static inline bool position_is_plain(const Op *op) {
  FOR_EACH(index, numbers_of(op))
    if (index < 0) return false;
  return true;
}
bool vector_verify_position(Op *op, Type *vector, size_t group, Type *part);
// Makes the indices static that are constants within bounds, or poison. Returns whether there was one.
bool vector_fold_position(Fold *fold, Type *vector, size_t group);
// The folds of extract that look through the op that defines its source.
FoldStatus vector_fold_extract_through(Fold *fold);

typedef enum MaskContents { MASK_UNKNOWN, MASK_ALL_TRUE, MASK_ALL_FALSE } MaskContents;
MaskContents vector_mask_contents(Value *mask);
// Replaces `op` by a mask of its type with these bounds, which are first brought within that type.
bool vector_replace_with_constant_mask(Rewriter *rewriter, Op *op, IntVec *bounds);
// The `vector.mask` that holds the op, or NULL.
static inline Op *masking_op(const Op *op) { return op_is(op_parent(op), &vector_mask) ? op_parent(op) : NULL; }
#define MASKABLE(...) MODELS(MODEL(Maskable, __VA_ARGS__))

// Canonicalizations that lowering uses too
bool vector_remove_empty_access(Rewriter *rewriter, Op *op);
bool vector_slice_of_constant_mask(Rewriter *rewriter, Op *op);
bool vector_remove_full_mask(Rewriter *rewriter, Op *op);
bool vector_merge_transposes(Rewriter *rewriter, Op *op);

// Reports a loop of a contraction that has no meaning, although MLIR accepts it.
bool vector_check_loops(Op *contract);

// Patterns on other dialects' ops
bool vector_add_into_contraction(Rewriter *rewriter, Op *add);
bool vector_write_into_slice(Rewriter *rewriter, Op *insert);

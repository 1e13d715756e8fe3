// The tensor dialect: making, slicing and reshaping tensors, which are values.
#pragma once

#include "dialect/common/reshape.h"
#include "dialect/common/slice.h"

extern const DialectDef tensor_dialect;

extern const OpDef tensor_empty, tensor_splat, tensor_from_elements, tensor_generate, tensor_yield, tensor_concat;
extern const OpDef tensor_extract, tensor_insert, tensor_gather, tensor_scatter, tensor_dim, tensor_rank;
extern const OpDef tensor_cast, tensor_bitcast, tensor_reshape, tensor_expand_shape, tensor_collapse_shape;
extern const OpDef tensor_extract_slice, tensor_insert_slice, tensor_parallel_insert_slice, tensor_pad;

// Operand groups. The other ops have their source first.
enum { TENSOR_SOURCE };
enum { TENSOR_EXTRACT_SOURCE, TENSOR_EXTRACT_INDICES };
enum { TENSOR_INSERT_SOURCE, TENSOR_INSERT_DEST, TENSOR_INSERT_INDICES }; // the first two also of the slice insertions
enum { PAD_SOURCE, PAD_LOW, PAD_HIGH };

// Attribute slots
enum { PAD_STATIC_LOW, PAD_STATIC_HIGH, PAD_NOFOLD };
enum { CONCAT_DIM };

// Whether `tensor.cast` can go from one tensor type to the other.
static inline bool tensor_can_cast(Type *from, Type *to) {
  return type_element(from) == type_element(to) && type_shapes_compatible(from, to);
}
// Flags the dimensions of the whole tensor that an extraction or insertion of a slice drops.
void tensor_slice_dropped(const Op *op, BoolVec *dropped);
// The one value that a `tensor.pad` pads with, if it is a constant or comes from outside; else NULL.
Value *tensor_pad_value(const Op *op);
// A splat under another tensor type. NULL if `constant`, which may be NULL, is no splat or the shape is not static.
Attr *tensor_resized_splat(Attr *constant, Type *type);

// `encoding` may be NULL.
Value *tensor_build_empty(Rewriter *rewriter, const ValueOrAttrVec *sizes, Type *element, Attr *encoding);
Value *tensor_build_extract(Rewriter *rewriter, Value *tensor, Values indices);
// With a NULL `type`, no dimension is dropped.
Value *tensor_build_extract_slice(Rewriter *rewriter, Value *source, const Slice *slice, Type *type);
Value *tensor_build_insert_slice(Rewriter *rewriter, Value *source, Value *dest, const Slice *slice);

// The tensor dialect: making, slicing and reshaping tensors, which are values.
#pragma once

#include "dialect/common/reshape.h"
#include "dialect/common/slice.h"
#include "dialect/tensor/ops.h"

extern const DialectDef tensor_dialect;

// TENSOR_SOURCE also serves the ops that have another name for it, and TENSOR_INSERT_DEST the insertions of slices.
SHARED_NAMES(source);
SAME_POSITION(TENSOR_SOURCE, TENSOR_EXTRACT_TENSOR, TENSOR_RANK_TENSOR, TENSOR_SPLAT_INPUT, TENSOR_EXPAND_SHAPE_SRC,
              TENSOR_COLLAPSE_SHAPE_SRC);
SAME_POSITION(TENSOR_INSERT_DEST, TENSOR_INSERT_SLICE_DEST, TENSOR_PARALLEL_INSERT_SLICE_DEST);
COMMON_POSITION(TENSOR_INSERT_SOURCE, TENSOR_INSERT_SCALAR, TENSOR_INSERT_SLICE_SOURCE,
                TENSOR_PARALLEL_INSERT_SLICE_SOURCE);
COMMON_POSITION(GATHER_DIMS, TENSOR_GATHER_GATHER_DIMS, TENSOR_SCATTER_SCATTER_DIMS);
COMMON_POSITION(GATHER_UNIQUE, TENSOR_GATHER_UNIQUE, TENSOR_SCATTER_UNIQUE);

// What the code in dialect/common relies on.
SAME_POSITION(DIM_SOURCE, TENSOR_DIM_SOURCE);
SAME_POSITION(DIM_INDEX, TENSOR_DIM_INDEX);
SAME_POSITION(RESHAPE_SOURCE, TENSOR_RESHAPE_SOURCE, TENSOR_EXPAND_SHAPE_SRC, TENSOR_COLLAPSE_SHAPE_SRC);
SAME_POSITION(RESHAPE_DYNAMIC_SHAPE, TENSOR_RESHAPE_SHAPE, TENSOR_EXPAND_SHAPE_OUTPUT_SHAPE);
SAME_POSITION(RESHAPE_REASSOCIATION, TENSOR_EXPAND_SHAPE_REASSOCIATION, TENSOR_COLLAPSE_SHAPE_REASSOCIATION);
SAME_POSITION(RESHAPE_STATIC_SHAPE, TENSOR_EXPAND_SHAPE_STATIC_OUTPUT_SHAPE);
SAME_POSITION(SLICE_OFFSETS, TENSOR_EXTRACT_SLICE_STATIC_OFFSETS, TENSOR_INSERT_SLICE_STATIC_OFFSETS,
              TENSOR_PARALLEL_INSERT_SLICE_STATIC_OFFSETS);
SAME_POSITION(SLICE_SIZES, TENSOR_EXTRACT_SLICE_STATIC_SIZES, TENSOR_INSERT_SLICE_STATIC_SIZES,
              TENSOR_PARALLEL_INSERT_SLICE_STATIC_SIZES);
SAME_POSITION(SLICE_STRIDES, TENSOR_EXTRACT_SLICE_STATIC_STRIDES, TENSOR_INSERT_SLICE_STATIC_STRIDES,
              TENSOR_PARALLEL_INSERT_SLICE_STATIC_STRIDES);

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

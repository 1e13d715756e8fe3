// The hooks that the files of the tensor dialect share.
#pragma once

#include "analysis/ranges.h"
#include "dialect/arith/arith.h"
#include "dialect/tensor/tensor.h"
#include "interfaces/value_bounds.h"

static inline Type *tensor_source_type(const Op *op) { return op_operand_type(op, TENSOR_SOURCE); }
// What the body of a `tensor.generate` or `tensor.pad` yields.
static inline Value *tensor_yielded(const Op *op) { return op_operand(op_body(op, 0)->last, 0); }
// Checks that such a body takes an index per dimension of the result, and yields an element.
bool tensor_verify_body(Op *op);
// The inits of the ops that insert into a tensor.
static inline Values tensor_insert_dest(Op *op) { return values_slice(op_operands(op), TENSOR_INSERT_DEST, 1); }
// The sum of at least one size, as a composed `affine.apply` if it does not fold.
ValueOrAttr tensor_build_sum(Rewriter *rewriter, const ValueOrAttr *terms, size_t count);

// Folds and patterns. Each has its rule where it is defined.
FoldStatus tensor_fold_dim(Fold *fold);
FoldStatus tensor_fold_extract_slice(Fold *fold);
FoldStatus tensor_fold_insert_slice(Fold *fold);
bool tensor_cast_into_extract_slice(Rewriter *rewriter, Op *op);
bool tensor_merge_casts(Rewriter *rewriter, Op *op);
bool tensor_refine_extract_slice(Rewriter *rewriter, Op *op);
bool tensor_sink_casts(Rewriter *rewriter, Op *op);
extern const PatternDef tensor_cast_patterns[], tensor_dim_patterns[], tensor_insert_slice_patterns[];

extern const ValueBoundsInterface tensor_slice_bounds, tensor_pad_bounds;

// The hooks that the files of the memref dialect share.
#pragma once

#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "interfaces/value_bounds.h"
#include "interfaces/view.h"
#include "rewrite/stack.h"

// Checks that two memrefs lie in one memory space, or that one is unranked or has the identity layout.
bool memref_check_same_space(Op *op, Type *a, Type *b);
bool memref_check_identity(Op *op, Type *type);

// A strided memref with the element type and memory space of `type`.
Type *memref_strided_like(Type *type, Ints shape, int64_t offset, Ints strides);
// Changes a strided layout to that of a slice.
void layout_slice(Layout *layout, Ints offsets, Ints strides);
// Whether the result of a subview has the layout that its lists give. `dropped` is as for find_dropped_dims.
bool subview_matches_layout(const Op *op, BoolVec *dropped);
// Whether its type gives all sizes, strides and the offset.
bool memref_is_fully_static(Type *type);

// Folds and patterns. Each has its rule where it is defined.
FoldStatus memref_fold_assume_alignment(Fold *fold);
FoldStatus memref_fold_cast(Fold *fold);
FoldStatus memref_fold_dim(Fold *fold);
FoldStatus memref_fold_reinterpret_cast(Fold *fold);
FoldStatus memref_fold_space_cast(Fold *fold);
FoldStatus memref_fold_subview(Fold *fold);
FoldStatus memref_fold_transpose(Fold *fold);
FoldStatus memref_fold_view(Fold *fold);
bool memref_dim_of_reshape(Rewriter *rewriter, Op *op);
bool memref_erase_unread(Rewriter *rewriter, Op *op);
bool memref_simplify_metadata(Rewriter *rewriter, Op *op);
bool memref_sink_cast_below_expand(Rewriter *rewriter, Op *op);
extern const PatternDef memref_alloc_patterns[], memref_scope_patterns[], memref_reinterpret_cast_patterns[],
    memref_view_patterns[], memref_subview_patterns[];

extern const StackAllocationInterface memref_alloca_stack;

// inference.c
extern const ValueBoundsInterface memref_allocation_bounds;
extern const Model memref_alloc_models[], memref_get_global_models[], memref_subview_models[], memref_view_models[],
    memref_cast_models[], memref_dim_models[];

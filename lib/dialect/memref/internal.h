// The hooks that the files of the memref dialect share.
#pragma once

#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"

// Checks that two memrefs lie in one memory space, or that one is unranked or has the identity layout.
bool memref_check_same_space(Op *op, Type *a, Type *b);
bool memref_check_identity(Op *op, Type *type);

// A strided memref with the element type and memory space of `type`.
Type *memref_strided_like(Type *type, Ints shape, int64_t offset, Ints strides);
// Changes a strided layout to that of a slice.
void layout_slice(Layout *layout, Ints offsets, Ints strides);
// Whether the result of a subview has the layout that its lists give. `dropped` is as for find_dropped_dims.
bool subview_matches_layout(const Op *op, BoolVec *dropped);

// The bufferization dialect: the boundary between tensors and the buffers that hold them.
#pragma once

#include "dialect/bufferization/ops.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"

extern const DialectDef bufferization_dialect;

COMMON_POSITION(MATERIALIZE_SOURCE, BUFFERIZATION_MATERIALIZE_IN_DESTINATION_SOURCE);
COMMON_POSITION(MATERIALIZE_DEST, BUFFERIZATION_MATERIALIZE_IN_DESTINATION_DEST);
COMMON_POSITION(BUFFER_RESTRICT, BUFFERIZATION_TO_TENSOR_RESTRICT, BUFFERIZATION_MATERIALIZE_IN_DESTINATION_RESTRICT);
COMMON_POSITION(BUFFER_WRITABLE, BUFFERIZATION_TO_TENSOR_WRITABLE, BUFFERIZATION_MATERIALIZE_IN_DESTINATION_WRITABLE);

// Whether the op states an effect of one of these kinds on `value` or, if that is NULL, on anything.
bool bufferization_has_effect(Op *op, unsigned kinds, Value *value);

// Whether an op that allocates or frees is marked as the program's own business, and marking it so.
bool bufferization_is_manual(const Op *op);
void bufferization_mark_manual(Op *op);

// A buffer under another type of its shape: a cast where that always holds, else a copy. NULL if neither can give that
// type. `alignment`, of the copy, may be NULL.
Value *bufferization_build_as(Rewriter *rewriter, Value *buffer, Type *to, Attr *alignment);
// Replaces a `to_buffer` of a `to_tensor` in that way.
bool bufferization_reuse_buffer(Rewriter *rewriter, Op *op, Attr *alignment);

// What the dialect adds to the canonicalization of tensor and memref ops.
extern const PatternDef bufferization_patterns[];

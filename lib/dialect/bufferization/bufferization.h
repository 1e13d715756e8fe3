// The bufferization dialect: the boundary between tensors and the buffers that hold them.
#pragma once

#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"

extern const DialectDef bufferization_dialect;

extern const OpDef bufferization_alloc_tensor, bufferization_dealloc_tensor, bufferization_materialize_in_destination;
extern const OpDef bufferization_to_tensor, bufferization_to_buffer, bufferization_clone, bufferization_dealloc;

// Operand groups
enum { ALLOC_TENSOR_SIZES, ALLOC_TENSOR_COPY, ALLOC_TENSOR_HINT };
enum { MATERIALIZE_SOURCE, MATERIALIZE_DEST };
enum { DEALLOC_MEMREFS, DEALLOC_CONDITIONS, DEALLOC_RETAINED };

// Attribute slots
enum { ALLOC_TENSOR_SPACE };
enum { BUFFER_RESTRICT, BUFFER_WRITABLE }; // of `to_tensor` and `materialize_in_destination`
enum { TO_BUFFER_READ_ONLY };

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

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

// What the dialect adds to the canonicalization of tensor and memref ops.
extern const DialectPattern bufferization_patterns[];

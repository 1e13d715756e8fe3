// The model of foreign ops for bufferization.
#pragma once

#include "foreign/models.h"
#include "interfaces/bufferizable.h"
#include "mlir-c/DefineTensorOps.h"

typedef struct ForeignBufferizable {
  Bufferizable methods;
  CLOSURE(MlircBufferAccessCallback) access;
  CLOSURE(MlircBufferRelationCallback) relate;
  CLOSURE(MlircPositionPredicate) is_writable;
  CLOSURE(MlircBufferTypeCallback) type;
  CLOSURE(MlircBufferRewriteCallback) rewrite;
} ForeignBufferizable;

// Finishing the op chooses its methods, from its closures and its other models.
ForeignBufferizable *foreign_bufferizable(ForeignOp *op);

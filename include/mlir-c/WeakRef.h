/// \file
/// Telling whether an operation, block or value still exists, as a binding with a garbage collector must.
///
/// A weak reference does not keep its object alive, and may outlive it and its context. Any thread may read or release
/// one; making one counts as a change to its object.

#ifndef MLIR_C_WEAKREF_H
#define MLIR_C_WEAKREF_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A weak reference.
typedef struct MlircWeakRef {
  void *ptr; ///< Opaque.
} MlircWeakRef;

/// A reference, which the caller releases, that is alive until the operation is destroyed. So long are its regions.
MLIR_CAPI_EXPORTED MlircWeakRef mlircOperationGetWeakRef(MlirOperation op);

/// The same for a block.
MLIR_CAPI_EXPORTED MlircWeakRef mlircBlockGetWeakRef(MlirBlock block);

/// The same for a result or a block argument.
MLIR_CAPI_EXPORTED MlircWeakRef mlircValueGetWeakRef(MlirValue value);

/// Whether its object still exists.
MLIR_CAPI_EXPORTED bool mlircWeakRefIsAlive(MlircWeakRef ref);

/// Gives up a reference. Each one that was got is released once, even where two handles are equal.
MLIR_CAPI_EXPORTED void mlircWeakRefRelease(MlircWeakRef ref);

#ifdef __cplusplus
}
#endif

#endif

/// \file
/// Asking which interfaces an operation implements, and inferring result types without creating it.

#ifndef MLIR_C_INTERFACES_H
#define MLIR_C_INTERFACES_H

#include "mlir-c/IR.h"
#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Whether the operation implements the interface.
MLIR_CAPI_EXPORTED bool mlirOperationImplementsInterface(MlirOperation op, MlirTypeID interfaceTypeID);

/// Whether a loaded dialect defines that operation, and it implements the interface.
MLIR_CAPI_EXPORTED bool mlirOperationImplementsInterfaceStatic(MlirStringRef operationName, MlirContext context,
                                                               MlirTypeID interfaceTypeID);

/// The ID of the interface of operations that infer their result types.
MLIR_CAPI_EXPORTED MlirTypeID mlirInferTypeOpInterfaceTypeID(void);

/// Receives types, in an array that lives until the callback returns.
typedef void (*MlirTypesCallback)(intptr_t nTypes, MlirType *types, void *userData);

/// Infers the result types that the operation would have, and on success passes them to `callback`. `location` and the
/// dictionary `attributes` may be null. `properties` must be null: inherent attributes go in the dictionary. The
/// regions stay the caller's.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirInferTypeOpInterfaceInferReturnTypes(
    MlirStringRef opName, MlirContext context, MlirLocation location, intptr_t nOperands, MlirValue *operands,
    MlirAttribute attributes, void *properties, intptr_t nRegions, MlirRegion *regions, MlirTypesCallback callback,
    void *userData);

/// The ID of the interface of operations that infer the shapes of their results.
MLIR_CAPI_EXPORTED MlirTypeID mlirInferShapedTypeOpInterfaceTypeID(void);

/// Receives what is known of one result. The shape lives until the callback returns; the type and the encoding may be
/// null.
typedef void (*MlirShapedTypeComponentsCallback)(bool hasRank, intptr_t rank, const int64_t *shape,
                                                 MlirType elementType, MlirAttribute encoding, void *userData);

/// As mlirInferTypeOpInterfaceInferReturnTypes(), for shapes: calls `callback` once per result.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirInferShapedTypeOpInterfaceInferReturnTypes(
    MlirStringRef opName, MlirContext context, MlirLocation location, intptr_t nOperands, MlirValue *operands,
    MlirAttribute attributes, void *properties, intptr_t nRegions, MlirRegion *regions,
    MlirShapedTypeComponentsCallback callback, void *userData);

#ifdef __cplusplus
}
#endif

#endif

/// \file
/// The `affine` dialect: loops and memory accesses with affine indices.

#ifndef MLIR_C_DIALECT_AFFINE_H
#define MLIR_C_DIALECT_AFFINE_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__affine__(void);

#ifdef __cplusplus
}
#endif

#endif

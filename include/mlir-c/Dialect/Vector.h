/// \file
/// The `vector` dialect: operations on n-dimensional vectors.

#ifndef MLIR_C_DIALECT_VECTOR_H
#define MLIR_C_DIALECT_VECTOR_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__vector__(void);

#ifdef __cplusplus
}
#endif

#endif

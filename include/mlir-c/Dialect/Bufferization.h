/// \file
/// The `bufferization` dialect: the boundary between tensors and buffers.

#ifndef MLIR_C_DIALECT_BUFFERIZATION_H
#define MLIR_C_DIALECT_BUFFERIZATION_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__bufferization__(void);

#ifdef __cplusplus
}
#endif

#endif

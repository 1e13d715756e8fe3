/// \file
/// The `ub` dialect: poison and undefined behaviour.

#ifndef MLIR_C_DIALECT_UB_H
#define MLIR_C_DIALECT_UB_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__ub__(void);

#ifdef __cplusplus
}
#endif

#endif

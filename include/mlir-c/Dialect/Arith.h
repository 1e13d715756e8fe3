/// \file
/// The `arith` dialect: integer and float arithmetic.

#ifndef MLIR_C_DIALECT_ARITH_H
#define MLIR_C_DIALECT_ARITH_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__arith__(void);

#ifdef __cplusplus
}
#endif

#endif

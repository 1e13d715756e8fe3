/// \file
/// The `arith` dialect: integer and float arithmetic.

#ifndef MLIR_C_DIALECT_ARITH_H
#define MLIR_C_DIALECT_ARITH_H

#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__arith__(void);

/// Registers all passes of this header.
MLIR_CAPI_EXPORTED void mlirRegisterArithPasses(void);

/// Creates `arith-expand`, which expands operations that a target may lack. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateArithArithExpandOpsPass(void);

/// Registers `arith-expand`.
MLIR_CAPI_EXPORTED void mlirRegisterArithArithExpandOpsPass(void);

#ifdef __cplusplus
}
#endif

#endif

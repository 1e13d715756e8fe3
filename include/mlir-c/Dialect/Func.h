/// \file
/// The `func` dialect: functions, calls and returns.

#ifndef MLIR_C_DIALECT_FUNC_H
#define MLIR_C_DIALECT_FUNC_H

#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__func__(void);

/// Sets an attribute on the argument at `pos` of a `func.func`.
MLIR_CAPI_EXPORTED void mlirFuncSetArgAttr(MlirOperation op, intptr_t pos, MlirStringRef name, MlirAttribute attr);

/// Sets an attribute on the result at `pos` of a `func.func`.
MLIR_CAPI_EXPORTED void mlirFuncSetResultAttr(MlirOperation op, intptr_t pos, MlirStringRef name, MlirAttribute attr);

/// Registers all passes of this header.
MLIR_CAPI_EXPORTED void mlirRegisterFuncPasses(void);

/// Creates `duplicate-function-elimination`, which merges equal functions. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateFuncDuplicateFunctionEliminationPass(void);

/// Registers `duplicate-function-elimination`.
MLIR_CAPI_EXPORTED void mlirRegisterFuncDuplicateFunctionEliminationPass(void);

#ifdef __cplusplus
}
#endif

#endif

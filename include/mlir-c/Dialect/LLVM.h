/// \file
/// The llvm dialect.

#ifndef MLIR_C_DIALECT_LLVM_H
#define MLIR_C_DIALECT_LLVM_H

#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Registers all passes of this header.
MLIR_CAPI_EXPORTED void mlirRegisterLLVMPasses(void);

/// Creates `llvm-request-c-wrappers`, which has a function get a C interface when it is lowered. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateLLVMLLVMRequestCWrappersPass(void);

/// Registers `llvm-request-c-wrappers`.
MLIR_CAPI_EXPORTED void mlirRegisterLLVMLLVMRequestCWrappersPass(void);

#ifdef __cplusplus
}
#endif

#endif

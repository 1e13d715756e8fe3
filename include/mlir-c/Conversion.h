/// \file
/// The passes that lower one dialect to others.

#ifndef MLIR_C_CONVERSION_H
#define MLIR_C_CONVERSION_H

#include "mlir-c/Pass.h"
#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Registers all passes of this header, so that pipeline text can name them.
MLIR_CAPI_EXPORTED void mlirRegisterConversionPasses(void);

/// Creates `lower-affine`, which lowers affine operations to arith, scf, memref and vector. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionLowerAffinePass(void);

/// Registers `lower-affine`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionLowerAffinePass(void);

/// Creates `convert-scf-to-cf`, which lowers structured control flow to branches. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionSCFToControlFlowPass(void);

/// Registers `convert-scf-to-cf`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionSCFToControlFlowPass(void);

#ifdef __cplusplus
}
#endif

#endif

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

/// Creates `convert-arith-to-llvm`, which lowers arith to llvm. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionArithToLLVMConversionPass(void);

/// Registers `convert-arith-to-llvm`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionArithToLLVMConversionPass(void);

/// Creates `convert-complex-to-llvm`, which lowers basic complex arithmetic to llvm. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionConvertComplexToLLVMPass(void);

/// Registers `convert-complex-to-llvm`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionConvertComplexToLLVMPass(void);

/// Creates `convert-complex-to-standard`, which lowers complex functions to arith and math. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionConvertComplexToStandardPass(void);

/// Registers `convert-complex-to-standard`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionConvertComplexToStandardPass(void);

/// Creates `convert-cf-to-llvm`, which lowers branches and assertions to llvm. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionConvertControlFlowToLLVMPass(void);

/// Registers `convert-cf-to-llvm`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionConvertControlFlowToLLVMPass(void);

/// Creates `convert-func-to-llvm`, which lowers functions and calls to llvm. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionConvertFuncToLLVMPass(void);

/// Registers `convert-func-to-llvm`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionConvertFuncToLLVMPass(void);

/// Creates `convert-index-to-llvm`, which lowers the index dialect to llvm. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionConvertIndexToLLVMPass(void);

/// Registers `convert-index-to-llvm`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionConvertIndexToLLVMPass(void);

/// Creates `convert-math-to-llvm`, which lowers math to LLVM's intrinsics. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionConvertMathToLLVMPass(void);

/// Registers `convert-math-to-llvm`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionConvertMathToLLVMPass(void);

/// Creates `convert-to-llvm`, which lowers all dialects that it can to llvm. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionConvertToLLVMPass(void);

/// Registers `convert-to-llvm`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionConvertToLLVMPass(void);

/// Creates `finalize-memref-to-llvm`, which lowers memref to llvm. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionFinalizeMemRefToLLVMConversionPass(void);

/// Registers `finalize-memref-to-llvm`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionFinalizeMemRefToLLVMConversionPass(void);

/// Creates `reconcile-unrealized-casts`, which erases the casts that cancel out. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionReconcileUnrealizedCastsPass(void);

/// Registers `reconcile-unrealized-casts`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionReconcileUnrealizedCastsPass(void);

/// Creates `convert-ub-to-llvm`, which lowers ub to llvm. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionUBToLLVMConversionPass(void);

/// Registers `convert-ub-to-llvm`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionUBToLLVMConversionPass(void);

/// Creates `convert-bufferization-to-memref`, which lowers the ops that copy and free buffers. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionConvertBufferizationToMemRefPass(void);

/// Registers `convert-bufferization-to-memref`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionConvertBufferizationToMemRefPass(void);

/// Creates `convert-math-to-libm`, which calls the C library. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionConvertMathToLibmPass(void);

/// Registers `convert-math-to-libm`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionConvertMathToLibmPass(void);

/// Creates `convert-vector-to-scf`, which lowers transfers and the printing of vectors to loops. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionConvertVectorToSCF(void);

/// Registers `convert-vector-to-scf`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionConvertVectorToSCF(void);

/// Creates `convert-vector-to-llvm`, which lowers vector operations to llvm. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateConversionConvertVectorToLLVMPass(void);

/// Registers `convert-vector-to-llvm`.
MLIR_CAPI_EXPORTED void mlirRegisterConversionConvertVectorToLLVMPass(void);

#ifdef __cplusplus
}
#endif

#endif

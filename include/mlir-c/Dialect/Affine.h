/// \file
/// The `affine` dialect: loops and memory accesses with affine indices.

#ifndef MLIR_C_DIALECT_AFFINE_H
#define MLIR_C_DIALECT_AFFINE_H

#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__affine__(void);

/// Registers all passes of this header, so that pipeline text can name them.
MLIR_CAPI_EXPORTED void mlirRegisterAffinePasses(void);

/// Creates `affine-loop-invariant-code-motion`, which hoists operations out of loops. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateAffineAffineLoopInvariantCodeMotion(void);

/// Registers `affine-loop-invariant-code-motion`.
MLIR_CAPI_EXPORTED void mlirRegisterAffineAffineLoopInvariantCodeMotion(void);

/// Creates `affine-loop-normalize`, which makes loops start at zero and step by one. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateAffineAffineLoopNormalize(void);

/// Registers `affine-loop-normalize`.
MLIR_CAPI_EXPORTED void mlirRegisterAffineAffineLoopNormalize(void);

/// Creates `affine-loop-tile`, which tiles perfect nests of loops. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateAffineAffineLoopTiling(void);

/// Registers `affine-loop-tile`.
MLIR_CAPI_EXPORTED void mlirRegisterAffineAffineLoopTiling(void);

/// Creates `affine-loop-unroll`, which unrolls innermost loops. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateAffineAffineLoopUnroll(void);

/// Registers `affine-loop-unroll`.
MLIR_CAPI_EXPORTED void mlirRegisterAffineAffineLoopUnroll(void);

/// Creates `affine-loop-unroll-jam`, which unrolls an outer loop into the loops inside it. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateAffineAffineLoopUnrollAndJam(void);

/// Registers `affine-loop-unroll-jam`.
MLIR_CAPI_EXPORTED void mlirRegisterAffineAffineLoopUnrollAndJam(void);

/// Creates `affine-scalrep`, which forwards stores to loads. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateAffineAffineScalarReplacement(void);

/// Registers `affine-scalrep`.
MLIR_CAPI_EXPORTED void mlirRegisterAffineAffineScalarReplacement(void);

#ifdef __cplusplus
}
#endif

#endif

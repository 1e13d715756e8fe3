/// \file
/// The `scf` dialect: loops and conditionals with regions.

#ifndef MLIR_C_DIALECT_SCF_H
#define MLIR_C_DIALECT_SCF_H

#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__scf__(void);

/// Registers all passes of this header, so that pipeline text can name them.
MLIR_CAPI_EXPORTED void mlirRegisterSCFPasses(void);

/// Creates `scf-for-loop-peeling`, which splits off the last or first iteration of loops. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateSCFSCFForLoopPeeling(void);

/// Registers `scf-for-loop-peeling`.
MLIR_CAPI_EXPORTED void mlirRegisterSCFSCFForLoopPeeling(void);

/// Creates `scf-for-loop-range-folding`, which folds arithmetic into the ranges of loops. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateSCFSCFForLoopRangeFolding(void);

/// Registers `scf-for-loop-range-folding`.
MLIR_CAPI_EXPORTED void mlirRegisterSCFSCFForLoopRangeFolding(void);

/// Creates `scf-for-loop-specialization`, which copies loops for a constant bound. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateSCFSCFForLoopSpecialization(void);

/// Registers `scf-for-loop-specialization`.
MLIR_CAPI_EXPORTED void mlirRegisterSCFSCFForLoopSpecialization(void);

/// Creates `scf-for-to-while`, which rewrites `scf.for` as `scf.while`. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateSCFSCFForToWhileLoop(void);

/// Registers `scf-for-to-while`.
MLIR_CAPI_EXPORTED void mlirRegisterSCFSCFForToWhileLoop(void);

/// Creates `scf-forall-to-for`, which rewrites `scf.forall` as a nest of `scf.for`. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateSCFSCFForallToForLoop(void);

/// Registers `scf-forall-to-for`.
MLIR_CAPI_EXPORTED void mlirRegisterSCFSCFForallToForLoop(void);

/// Creates `scf-forall-to-parallel`, which rewrites `scf.forall` as `scf.parallel`. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateSCFSCFForallToParallelLoop(void);

/// Registers `scf-forall-to-parallel`.
MLIR_CAPI_EXPORTED void mlirRegisterSCFSCFForallToParallelLoop(void);

/// Creates `scf-parallel-loop-fusion`, which fuses adjacent parallel loops. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateSCFSCFParallelLoopFusion(void);

/// Registers `scf-parallel-loop-fusion`.
MLIR_CAPI_EXPORTED void mlirRegisterSCFSCFParallelLoopFusion(void);

/// Creates `scf-parallel-loop-specialization`, which copies loops for constant bounds. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateSCFSCFParallelLoopSpecialization(void);

/// Registers `scf-parallel-loop-specialization`.
MLIR_CAPI_EXPORTED void mlirRegisterSCFSCFParallelLoopSpecialization(void);

/// Creates `scf-parallel-loop-tiling`, which tiles innermost parallel loops. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateSCFSCFParallelLoopTiling(void);

/// Registers `scf-parallel-loop-tiling`.
MLIR_CAPI_EXPORTED void mlirRegisterSCFSCFParallelLoopTiling(void);

#ifdef __cplusplus
}
#endif

#endif

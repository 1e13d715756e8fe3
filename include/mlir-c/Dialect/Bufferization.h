/// \file
/// The `bufferization` dialect: the boundary between tensors and buffers.

#ifndef MLIR_C_DIALECT_BUFFERIZATION_H
#define MLIR_C_DIALECT_BUFFERIZATION_H

#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__bufferization__(void);

/// Registers all passes of this header, and `buffer-deallocation-pipeline`.
MLIR_CAPI_EXPORTED void mlirRegisterBufferizationPasses(void);

/// Creates `one-shot-bufferize`, which gives each tensor a buffer. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateBufferizationOneShotBufferizePass(void);

/// Registers `one-shot-bufferize`.
MLIR_CAPI_EXPORTED void mlirRegisterBufferizationOneShotBufferizePass(void);

/// Creates `buffer-deallocation-simplification`, which spares checks at run time. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateBufferizationBufferDeallocationSimplificationPass(void);

/// Registers `buffer-deallocation-simplification`.
MLIR_CAPI_EXPORTED void mlirRegisterBufferizationBufferDeallocationSimplificationPass(void);

/// Creates `drop-equivalent-buffer-results`, which removes results that are arguments. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateBufferizationDropEquivalentBufferResultsPass(void);

/// Registers `drop-equivalent-buffer-results`.
MLIR_CAPI_EXPORTED void mlirRegisterBufferizationDropEquivalentBufferResultsPass(void);

/// Creates `eliminate-empty-tensors`, which computes tensors where they are inserted. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateBufferizationEmptyTensorEliminationPass(void);

/// Registers `eliminate-empty-tensors`.
MLIR_CAPI_EXPORTED void mlirRegisterBufferizationEmptyTensorEliminationPass(void);

/// Creates `empty-tensor-to-alloc-tensor`, which makes each empty tensor an allocation. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateBufferizationEmptyTensorToAllocTensorPass(void);

/// Registers `empty-tensor-to-alloc-tensor`.
MLIR_CAPI_EXPORTED void mlirRegisterBufferizationEmptyTensorToAllocTensorPass(void);

/// Creates `bufferization-lower-deallocations`, which lowers `bufferization.dealloc`. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateBufferizationLowerDeallocationsPass(void);

/// Registers `bufferization-lower-deallocations`.
MLIR_CAPI_EXPORTED void mlirRegisterBufferizationLowerDeallocationsPass(void);

/// Creates `ownership-based-buffer-deallocation`, which frees buffers. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateBufferizationOwnershipBasedBufferDeallocationPass(void);

/// Registers `ownership-based-buffer-deallocation`.
MLIR_CAPI_EXPORTED void mlirRegisterBufferizationOwnershipBasedBufferDeallocationPass(void);

/// Creates `bufferization-keep-manual`, which exempts the existing allocations from deallocation. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlircCreateBufferizationKeepManualPass(void);

/// Registers `bufferization-keep-manual`.
MLIR_CAPI_EXPORTED void mlircRegisterBufferizationKeepManualPass(void);

#ifdef __cplusplus
}
#endif

#endif

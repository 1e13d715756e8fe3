/// \file
/// Dominance and post-dominance queries.
///
/// The trees are computed when first needed, and hold until blocks or branches change. One thread at a time may query
/// an analysis.

#ifndef MLIR_C_DOMINANCE_H
#define MLIR_C_DOMINANCE_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

//===-- Dominance -------------------------------------------------------------------------------------------------===//

/// Knows what must run before what.
typedef struct MlirDominanceInfo {
  void *ptr; ///< Opaque.
} MlirDominanceInfo;

/// Creates an analysis of the IR in `op`. The caller owns it.
MLIR_CAPI_EXPORTED MlirDominanceInfo mlirDominanceInfoCreate(MlirOperation op);

/// Destroys the analysis.
MLIR_CAPI_EXPORTED void mlirDominanceInfoDestroy(MlirDominanceInfo info);

/// Whether the handle is null.
static inline bool mlirDominanceInfoIsNull(MlirDominanceInfo info) { return !info.ptr; }

/// Forgets what was computed. Call it after changing blocks or branches.
MLIR_CAPI_EXPORTED void mlirDominanceInfoInvalidate(MlirDominanceInfo info);

/// Whether every path to `b` passes `a` first, or `a` encloses `b`. In a graph region, order does not matter.
MLIR_CAPI_EXPORTED bool mlirDominanceInfoProperlyDominatesOperation(MlirDominanceInfo info, MlirOperation a,
                                                                    MlirOperation b);

/// Whether `a` is `b` or properly dominates it.
MLIR_CAPI_EXPORTED bool mlirDominanceInfoDominatesOperation(MlirDominanceInfo info, MlirOperation a, MlirOperation b);

/// Whether the value is defined in time to be an operand of `op`.
MLIR_CAPI_EXPORTED bool mlirDominanceInfoValueProperlyDominates(MlirDominanceInfo info, MlirValue value,
                                                                MlirOperation op);

/// Whether the value is a result of `op` or properly dominates it.
MLIR_CAPI_EXPORTED bool mlirDominanceInfoValueDominates(MlirDominanceInfo info, MlirValue value, MlirOperation op);

/// Whether `a` is another block that every path to `b` passes.
MLIR_CAPI_EXPORTED bool mlirDominanceInfoProperlyDominatesBlock(MlirDominanceInfo info, MlirBlock a, MlirBlock b);

/// Whether `a` is `b` or properly dominates it.
MLIR_CAPI_EXPORTED bool mlirDominanceInfoDominatesBlock(MlirDominanceInfo info, MlirBlock a, MlirBlock b);

/// The last block that dominates both, or null.
MLIR_CAPI_EXPORTED MlirBlock mlirDominanceInfoFindNearestCommonDominator(MlirDominanceInfo info, MlirBlock a,
                                                                         MlirBlock b);

/// Whether a path leads to the block from the entry of its region.
MLIR_CAPI_EXPORTED bool mlirDominanceInfoIsReachableFromEntry(MlirDominanceInfo info, MlirBlock block);

//===-- Post-dominance --------------------------------------------------------------------------------------------===//

/// Knows what must run after what.
typedef struct MlirPostDominanceInfo {
  void *ptr; ///< Opaque.
} MlirPostDominanceInfo;

/// Creates an analysis of the IR in `op`. The caller owns it.
MLIR_CAPI_EXPORTED MlirPostDominanceInfo mlirPostDominanceInfoCreate(MlirOperation op);

/// Destroys the analysis.
MLIR_CAPI_EXPORTED void mlirPostDominanceInfoDestroy(MlirPostDominanceInfo info);

/// Whether the handle is null.
static inline bool mlirPostDominanceInfoIsNull(MlirPostDominanceInfo info) { return !info.ptr; }

/// Forgets what was computed. Call it after changing blocks or branches.
MLIR_CAPI_EXPORTED void mlirPostDominanceInfoInvalidate(MlirPostDominanceInfo info);

/// Whether every path from `b` to an exit passes `a` later, or `a` encloses `b`.
MLIR_CAPI_EXPORTED bool mlirPostDominanceInfoProperlyPostDominatesOperation(MlirPostDominanceInfo info, MlirOperation a,
                                                                            MlirOperation b);

/// Whether `a` is `b` or properly post-dominates it.
MLIR_CAPI_EXPORTED bool mlirPostDominanceInfoPostDominatesOperation(MlirPostDominanceInfo info, MlirOperation a,
                                                                    MlirOperation b);

/// Whether `a` is another block that every path from `b` to an exit passes.
MLIR_CAPI_EXPORTED bool mlirPostDominanceInfoProperlyPostDominatesBlock(MlirPostDominanceInfo info, MlirBlock a,
                                                                        MlirBlock b);

/// Whether `a` is `b` or properly post-dominates it.
MLIR_CAPI_EXPORTED bool mlirPostDominanceInfoPostDominatesBlock(MlirPostDominanceInfo info, MlirBlock a, MlirBlock b);

#ifdef __cplusplus
}
#endif

#endif

/// \file
/// The passes that know no dialect. Registering one lets pipeline text name it, and may be repeated.

#ifndef MLIR_C_TRANSFORMS_H
#define MLIR_C_TRANSFORMS_H

#include "mlir-c/Pass.h"
#include "mlir-c/Rewrite.h"
#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Registers all passes of this header.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsPasses(void);

/// Creates `canonicalize`, which folds operations and applies their canonicalization patterns. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateTransformsCanonicalizer(void);

/// Registers `canonicalize`.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsCanonicalizer(void);

/// Creates `cse`, which replaces operations by equal ones that dominate them. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateTransformsCSE(void);

/// Registers `cse`.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsCSE(void);

/// Creates `control-flow-sink`, which moves operations into the branch that uses them. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateTransformsControlFlowSink(void);

/// Registers `control-flow-sink`.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsControlFlowSink(void);

/// Creates `inline`, which replaces calls by the bodies of their callees. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateTransformsInliner(void);

/// Registers `inline`.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsInliner(void);

/// Creates `loop-invariant-code-motion`, which moves pure operations out of loops. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateTransformsLoopInvariantCodeMotion(void);

/// Registers `loop-invariant-code-motion`.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsLoopInvariantCodeMotion(void);

/// Creates `mem2reg`, which replaces stack memory by values. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateTransformsMem2Reg(void);

/// Registers `mem2reg`.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsMem2Reg(void);

/// Creates `print-op-stats`, which counts operations by name. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateTransformsPrintOpStats(void);

/// Registers `print-op-stats`.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsPrintOpStats(void);

/// Creates `sccp`, which propagates constants along the paths that can run. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateTransformsSCCP(void);

/// Registers `sccp`.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsSCCP(void);

/// Creates `sroa`, which splits stack memory into its parts. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateTransformsSROA(void);

/// Registers `sroa`.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsSROA(void);

/// Creates `strip-debuginfo`, which makes all locations unknown. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateTransformsStripDebugInfo(void);

/// Registers `strip-debuginfo`.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsStripDebugInfo(void);

/// Creates `symbol-dce`, which erases unused private symbols. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateTransformsSymbolDCE(void);

/// Registers `symbol-dce`.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsSymbolDCE(void);

/// Creates `symbol-privatize`, which makes symbols private. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateTransformsSymbolPrivatize(void);

/// Registers `symbol-privatize`.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsSymbolPrivatize(void);

/// Creates `topological-sort`, which puts definitions before uses in graph regions. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateTransformsTopologicalSort(void);

/// Registers `topological-sort`.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsTopologicalSort(void);

/// Creates `view-op-graph`, which prints a Graphviz graph. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateTransformsViewOpGraph(void);

/// Registers `view-op-graph`.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsViewOpGraph(void);

/// Replaces `call` by a copy of the body of `callee` or, if that is null, of the function that the call names. Erases
/// the call, and moves the insertion point to where it stood. If the dialects do not allow it, reports why and changes
/// nothing.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircRewriterInlineCall(MlirRewriterBase rewriter, MlirOperation call,
                                                             MlirOperation callee);

#ifdef __cplusplus
}
#endif

#endif

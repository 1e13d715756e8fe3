/// \file
/// Liveness, aliasing, integer ranges, value bounds, and dataflow over a domain of one's own. Only mlirc has these.

#ifndef MLIR_C_ANALYSIS_H
#define MLIR_C_ANALYSIS_H

#include "mlir-c/DefineAnalysis.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Answers questions about what lies inside one operation. It must not be asked once that has changed.
typedef struct MlircAnalysis {
  void *ptr; ///< Opaque.
} MlircAnalysis;

/// `root` is isolated from above, as a module or a function is. Gives null, after diagnostics, if it is not valid.
MLIR_CAPI_EXPORTED MlircAnalysis mlircAnalysisCreate(MlirOperation root);

/// Frees it. Takes null.
MLIR_CAPI_EXPORTED void mlircAnalysisDestroy(MlircAnalysis analysis);

//===-- Liveness --------------------------------------------------------------------------------------------------===//

/// Whether the value may be used after the start of the block, having been defined before. A value from above is live
/// throughout a region if the operation that holds the region uses it, inside or not, or if it is live after that.
MLIR_CAPI_EXPORTED bool mlircAnalysisIsLiveIn(MlircAnalysis analysis, MlirValue value, MlirBlock block);

/// Whether it may be used after the end of the block.
MLIR_CAPI_EXPORTED bool mlircAnalysisIsLiveOut(MlircAnalysis analysis, MlirValue value, MlirBlock block);

/// Whether it may be used after the operation.
MLIR_CAPI_EXPORTED bool mlircAnalysisIsLiveAfter(MlircAnalysis analysis, MlirValue value, MlirOperation op);

/// The last operation of the block that uses the value or holds a use of it; or null.
MLIR_CAPI_EXPORTED MlirOperation mlircAnalysisGetLastUser(MlircAnalysis analysis, MlirValue value, MlirBlock block);

//===-- Aliasing --------------------------------------------------------------------------------------------------===//

/// False only if two values of one function are proved to share no memory.
MLIR_CAPI_EXPORTED bool mlircAnalysisMayAlias(MlircAnalysis analysis, MlirValue a, MlirValue b);

/// What is left of a value once all views and casts are taken off.
MLIR_CAPI_EXPORTED MlirValue mlircAnalysisGetViewRoot(MlircAnalysis analysis, MlirValue value);

//===-- Integer ranges and value bounds ---------------------------------------------------------------------------===//

/// Gives a range that holds of the value unless that is poison. It follows branches, regions and calls. Returns false
/// for a value that is neither an index nor an integer of at most 64 bits.
MLIR_CAPI_EXPORTED bool mlircAnalysisGetIntRange(MlircAnalysis analysis, MlirValue value, MlircIntRange *range);

/// Finds a constant that is at most, equal to, or at least a quantity: an integer, read as signed, for a `dim` of -1;
/// else a dimension of a ranked value. `kind` says how the quantity compares to it. Returns false if none is proved.
MLIR_CAPI_EXPORTED bool mlircAnalysisGetConstantBound(MlircAnalysis analysis, MlirValue value, intptr_t dim,
                                                      MlircBoundKind kind, int64_t *bound);

/// Whether one such quantity is proved to be at least, equal to, or at most another plus `offset`.
MLIR_CAPI_EXPORTED bool mlircAnalysisProveBound(MlircAnalysis analysis, MlirValue value, intptr_t dim,
                                                MlircBoundKind kind, MlirValue other, intptr_t otherDim,
                                                int32_t offset);

//===-- Dataflow --------------------------------------------------------------------------------------------------===//

/// What a domain knows at one place: a number or a pointer that means something to it, or one of #MlircSpecialFact.
typedef intptr_t MlircFact;

/// The two ends of every domain.
typedef enum MlircSpecialFact {
  MlircFactUnreached = -1, ///< Nothing has arrived. Joined with another fact, it gives that.
  MlircFactUnknown = 0,    ///< Anything may hold. Joined with another fact, it stays.
} MlircSpecialFact;

/// Where facts are kept, and which way they go.
typedef enum MlircDataflowKind {
  MlircDataflowSparseForward,  ///< Per value, from operands to results.
  MlircDataflowSparseBackward, ///< Per value, from results to operands.
  MlircDataflowDenseForward,   ///< Per point, from before an operation to after it.
  MlircDataflowDenseBackward,  ///< Per point, from after an operation to before it.
} MlircDataflowKind;

/// Combines two different facts, of which neither is special.
typedef MlircFact (*MlircFactCallback)(MlircFact old, MlircFact other, void *userData);

/// Sets the facts that leave an operation from those that enter it: one per operand or result in a sparse domain, and
/// one in all in a dense one. `out` starts as #MlircFactUnknown. Only a sparse backward domain meets, and may give,
/// #MlircFactUnreached. The solver itself handles regions and the calls whose callee has a body; and, in a sparse
/// domain, the other calls and the operands of terminators.
typedef void (*MlircTransferCallback)(MlirOperation op, intptr_t nIn, MlircFact const *in, intptr_t nOut,
                                      MlircFact *out, void *userData);

/// The fact of a value that comes from, or goes to, where the solver cannot follow. In a dense domain `value` is null,
/// and it is the fact where control comes from, or returns to, an unknown caller.
typedef MlircFact (*MlircBoundaryCallback)(MlirValue value, void *userData);

/// The constant that a fact amounts to, or null.
typedef MlirAttribute (*MlircFactConstantCallback)(MlircFact fact, void *userData);

/// A domain, and the facts that were last found in it. Its callbacks do not change the IR.
typedef struct MlircDataflow {
  void *ptr; ///< Opaque.
} MlircDataflow;

/// `join` gives what holds where either fact does, which is `old` if that includes the other. Every callback gets
/// `userData`. A fact that changes more than 1024 times becomes #MlircFactUnknown.
MLIR_CAPI_EXPORTED MlircDataflow mlircDataflowCreate(MlircDataflowKind kind, MlircFactCallback join,
                                                     MlircTransferCallback transfer, void *userData,
                                                     MlircDestructor deleteUserData);

/// Frees it. Takes null.
MLIR_CAPI_EXPORTED void mlircDataflowDestroy(MlircDataflow dataflow);

/// Sets what a fact jumps to once it has grown several times where control flow merges. `other` is the joined fact.
MLIR_CAPI_EXPORTED void mlircDataflowSetWidening(MlircDataflow dataflow, MlircFactCallback widen);

/// Sets the facts at the boundary, which otherwise are #MlircFactUnknown.
MLIR_CAPI_EXPORTED void mlircDataflowSetBoundary(MlircDataflow dataflow, MlircBoundaryCallback boundary);

/// Lets a sparse forward domain rule out the edges that constants decide.
MLIR_CAPI_EXPORTED void mlircDataflowSetConstants(MlircDataflow dataflow, MlircFactConstantCallback constant);

/// Finds the facts under the root of an analysis, in place of any earlier ones.
MLIR_CAPI_EXPORTED void mlircDataflowRun(MlircDataflow dataflow, MlircAnalysis analysis);

/// The fact of a value. It is #MlircFactUnreached in a dense domain, and before the first run.
MLIR_CAPI_EXPORTED MlircFact mlircDataflowGetValueFact(MlircDataflow dataflow, MlirValue value);

/// The fact just before an operation. It is #MlircFactUnreached in a sparse domain, and before the first run.
MLIR_CAPI_EXPORTED MlircFact mlircDataflowGetFactBefore(MlircDataflow dataflow, MlirOperation op);

/// The same just after it.
MLIR_CAPI_EXPORTED MlircFact mlircDataflowGetFactAfter(MlircDataflow dataflow, MlirOperation op);

#ifdef __cplusplus
}
#endif

#endif

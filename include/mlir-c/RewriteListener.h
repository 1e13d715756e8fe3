/// \file
/// Watching rewrites: listeners, and the names by which patterns are traced and disabled.

#ifndef MLIR_C_REWRITE_LISTENER_H
#define MLIR_C_REWRITE_LISTENER_H

#include "mlir-c/DefineDialect.h"
#include "mlir-c/Rewrite.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a listener hears of.
typedef enum MlircRewriteEventKind {
  MlircRewriteOperationInserted,  ///< A new `operation` is in its place.
  MlircRewriteOperationMoved,     ///< `operation` is in a new place.
  MlircRewriteOperationModified,  ///< `operation` has changed in place.
  MlircRewriteOperationReplacing, ///< `values` are about to replace the results of `operation`, which is then erased.
  MlircRewriteOperationErasing,   ///< `operation` is about to go.
  MlircRewriteBlockInserted,      ///< `block` is new, or in a new place.
  MlircRewriteBlockErasing,       ///< `block` is about to go.
  MlircRewritePatternApplied,     ///< `pattern` has rewritten an operation called `rootName`, at `location`.
  MlircRewritePatternUndone,      ///< A conversion has rolled that back, with all that it led to.
} MlircRewriteEventKind;

/// One event. The fields that its kind does not name are null or empty. All is borrowed for the call.
typedef struct MlircRewriteEvent {
  size_t size;                ///< Of this struct, which later releases may extend.
  MlircRewriteEventKind kind; ///< Later releases may add kinds.
  MlirOperation operation;    ///< See the kind.
  MlirBlock block;            ///< See the kind.
  intptr_t nValues;           ///< The length of `values`.
  MlirValue const *values;    ///< See the kind.
  MlirStringRef pattern;      ///< The pattern's name, which is empty if it has none.
  MlirStringRef rootName;     ///< See the kind.
  MlirLocation location;      ///< See the kind.
} MlircRewriteEvent;

/// Hears of one event. It must not change the IR: a change is undone and reported.
typedef void (*MlircRewriteListener)(MlircRewriteEvent const *event, void *userData);

/// Has a listener hear of all that any driver does with this set, after those added earlier. The set owns `userData`.
MLIR_CAPI_EXPORTED void mlircRewritePatternSetAddListener(MlirRewritePatternSet set, MlircRewriteListener listener,
                                                          void *userData, MlircDestructor deleteUserData);

/// Has a listener hear of all that is done through a rewriter from mlirIRRewriterCreate(), which owns `userData`.
MLIR_CAPI_EXPORTED void mlircRewriterBaseAddListener(MlirRewriterBase rewriter, MlircRewriteListener listener,
                                                     void *userData, MlircDestructor deleteUserData);

/// Names the pattern that was added to the set last. Copies the name.
MLIR_CAPI_EXPORTED void mlircRewritePatternSetNameLast(MlirRewritePatternSet set, MlirStringRef patternName);

/// Names the canonicalization pattern that was added to the operation last. Copies the name.
MLIR_CAPI_EXPORTED void mlircOpDefNameLastPattern(MlircOpDef def, MlirStringRef patternName);

/// Leaves out the patterns with this label, also those that are added later. A label is the name of a pattern, of an
/// operation or of a dialect, or `operation/pattern`. Copies it.
MLIR_CAPI_EXPORTED void mlircRewritePatternSetDisable(MlirRewritePatternSet set, MlirStringRef label);

#ifdef __cplusplus
}
#endif

#endif

/// \file
/// Passes, the pipelines that they form, and the pass manager that runs them.
///
/// A pipeline belongs to an operation name, its anchor, or to `any` operation that is isolated from above. It holds
/// passes, which run on that operation, and nested pipelines, which run on the operations directly inside it. As text:
/// `builtin.module(func.func(canonicalize{max-iterations=3},cse))`.
///
/// A function that reads text passes the cause of a failure to its callback or, if that is null, reports it as an
/// error.
///
/// While a pass manager runs, it and its pipelines can be printed, but not changed, destroyed or run again.

#ifndef MLIR_C_PASS_H
#define MLIR_C_PASS_H

#include "mlir-c/IR.h"
#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A pass with values for its options, until a pipeline takes it.
typedef struct MlirPass {
  void *ptr; ///< Opaque.
} MlirPass;

/// One run of an external pass. It lives until the `run` callback returns.
typedef struct MlirExternalPass {
  void *ptr; ///< Opaque.
} MlirExternalPass;

/// The outermost pipeline, with the settings for running it.
typedef struct MlirPassManager {
  void *ptr; ///< Opaque.
} MlirPassManager;

/// A pipeline. Its pass manager owns it.
typedef struct MlirOpPassManager {
  void *ptr; ///< Opaque.
} MlirOpPassManager;

//===-- Pass managers ---------------------------------------------------------------------------------------------===//

/// Creates a pass manager with the anchor `any`. The caller owns it.
MLIR_CAPI_EXPORTED MlirPassManager mlirPassManagerCreate(MlirContext context);

/// Creates a pass manager that runs on operations named `anchor`. The caller owns it.
MLIR_CAPI_EXPORTED MlirPassManager mlirPassManagerCreateOnOperation(MlirContext context, MlirStringRef anchor);

/// Destroys the pass manager with its pipelines and passes.
MLIR_CAPI_EXPORTED void mlirPassManagerDestroy(MlirPassManager passManager);

/// Whether the handle is null.
static inline bool mlirPassManagerIsNull(MlirPassManager passManager) { return !passManager.ptr; }

/// The outermost pipeline.
MLIR_CAPI_EXPORTED MlirOpPassManager mlirPassManagerGetAsOpPassManager(MlirPassManager passManager);

/// Runs the pipeline on `op`. When a pass fails, a nested pipeline still visits its other operations; then the run
/// ends with failure. What the passes changed until then stays changed.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirPassManagerRunOnOp(MlirPassManager passManager, MlirOperation op);

/// Sets whether the IR is verified after each pass that may have changed it, and before the first of the library's own
/// passes, which rely on valid IR. On by default.
MLIR_CAPI_EXPORTED void mlirPassManagerEnableVerifier(MlirPassManager passManager, bool enable);

//===-- Building pipelines ----------------------------------------------------------------------------------------===//

/// mlirOpPassManagerGetNestedUnder() on the outermost pipeline.
MLIR_CAPI_EXPORTED MlirOpPassManager mlirPassManagerGetNestedUnder(MlirPassManager passManager, MlirStringRef anchor);

/// Appends an empty pipeline for the operations named `anchor`, which need not be registered, or for `any`. The parent
/// owns it.
MLIR_CAPI_EXPORTED MlirOpPassManager mlirOpPassManagerGetNestedUnder(MlirOpPassManager pipeline, MlirStringRef anchor);

/// mlirOpPassManagerAddOwnedPass() on the outermost pipeline.
MLIR_CAPI_EXPORTED void mlirPassManagerAddOwnedPass(MlirPassManager passManager, MlirPass pass);

/// Appends a pass, and takes it over. If the pass is for an operation name other than the pipeline's, it goes into a
/// new nested pipeline.
MLIR_CAPI_EXPORTED void mlirOpPassManagerAddOwnedPass(MlirOpPassManager pipeline, MlirPass pass);

/// Destroys a pass that no pipeline has taken.
MLIR_CAPI_EXPORTED void mlircPassDestroy(MlirPass pass);

/// Appends the registered pass `argument` as a command-line flag does: with `options`, such as `top-down=false
/// max-iterations=3`, and nested as by mlirOpPassManagerAddOwnedPass(). On failure, `callback` gets the cause, and the
/// pipeline is unchanged.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircOpPassManagerAddPass(MlirOpPassManager pipeline, MlirStringRef argument,
                                                               MlirStringRef options, MlirStringCallback callback,
                                                               void *userData);

/// Appends the registered passes and nested pipelines of a text such as `cse,func.func(canonicalize)`. On failure,
/// `callback` gets the cause, and the pipeline is unchanged.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirOpPassManagerAddPipeline(MlirOpPassManager pipeline, MlirStringRef elements,
                                                                  MlirStringCallback callback, void *userData);

/// Replaces the pipeline's anchor and contents with those of a text such as `builtin.module(cse)`. On failure,
/// `callback` gets the cause, and the pipeline is unchanged.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirParsePassPipeline(MlirOpPassManager pipeline, MlirStringRef text,
                                                           MlirStringCallback callback, void *userData);

/// Prints the pipeline, with the value of every option, as mlirParsePassPipeline() reads it.
MLIR_CAPI_EXPORTED void mlirPrintPassPipeline(MlirOpPassManager pipeline, MlirStringCallback callback, void *userData);

//===-- Watching passes -------------------------------------------------------------------------------------------===//

/// Prints the IR before or after every pass, with a copy of `flags`: the whole top-level operation if `moduleScope`,
/// else the one that the pass runs on. `onlyOnChange` and `onlyOnFailure` narrow the printing after passes. The text
/// goes to standard error or, if `directory` is not empty, to a file per printing in a tree of folders there. Each
/// call adds a printer to those that the pass manager has.
MLIR_CAPI_EXPORTED void mlirPassManagerEnableIRPrinting(MlirPassManager passManager, bool beforeAll, bool afterAll,
                                                        bool moduleScope, bool onlyOnChange, bool onlyOnFailure,
                                                        MlirOpPrintingFlags flags, MlirStringRef directory);

/// Also prints the IR before the passes named `argument`, in the way that the last mlirPassManagerEnableIRPrinting()
/// sets.
MLIR_CAPI_EXPORTED void mlircPassManagerPrintIRBefore(MlirPassManager passManager, MlirStringRef argument);

/// Also prints the IR after the passes named `argument`, in the way that the last mlirPassManagerEnableIRPrinting()
/// sets.
MLIR_CAPI_EXPORTED void mlircPassManagerPrintIRAfter(MlirPassManager passManager, MlirStringRef argument);

/// Times the passes, and prints the report to standard error when the pass manager is destroyed. See Timing.h for
/// other ways to get it.
MLIR_CAPI_EXPORTED void mlirPassManagerEnableTiming(MlirPassManager passManager);

/// How a report about passes is laid out.
typedef enum {
  MLIR_PASS_DISPLAY_MODE_LIST,     ///< One entry per name, summed over the places where it stands.
  MLIR_PASS_DISPLAY_MODE_PIPELINE, ///< A tree in the shape of the pipeline.
} MlirPassDisplayMode;

/// Prints what the passes have counted to standard error after each run.
MLIR_CAPI_EXPORTED void mlirPassManagerEnableStatistics(MlirPassManager passManager, MlirPassDisplayMode mode);

//===-- External passes -------------------------------------------------------------------------------------------===//

/// The functions of a pass that is defined outside the library. Only `run` is required.
typedef struct MlirExternalPassCallbacks {
  /// Called when the pass is created.
  void (*construct)(void *userData);
  /// Called when the pass is destroyed.
  void (*destruct)(void *userData);
  /// Called before the pass first runs, and again once the context has loaded more dialects. Failure ends that run of
  /// the pass manager before any pass has run.
  MlirLogicalResult (*initialize)(MlirContext context, void *userData);
  /// Returns the data for a copy of the pass. mlirc runs external passes on the calling thread, and makes no copies.
  void *(*clone)(void *userData);
  /// Runs the pass. It may change `op` and what is inside, but nothing around it, and must not erase it.
  void (*run)(MlirOperation op, MlirExternalPass pass, void *userData);
} MlirExternalPassCallbacks;

/// Creates a pass from callbacks, for operations named `opName`, or for any if that is empty. Reports call it `name`,
/// and pipelines `argument`. The dialects are loaded before it runs. Strings and array are copied. The caller owns the
/// pass.
MLIR_CAPI_EXPORTED MlirPass mlirCreateExternalPass(MlirTypeID passID, MlirStringRef name, MlirStringRef argument,
                                                   MlirStringRef description, MlirStringRef opName, intptr_t nDialects,
                                                   MlirDialectHandle *dialects, MlirExternalPassCallbacks callbacks,
                                                   void *userData);

/// Makes this run of the pass fail once the `run` callback returns.
MLIR_CAPI_EXPORTED void mlirExternalPassSignalFailure(MlirExternalPass pass);

#ifdef __cplusplus
}
#endif

#endif

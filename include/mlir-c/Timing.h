/// \file
/// One report of the time spent in passes and in a program's own phases.

#ifndef MLIR_C_TIMING_H
#define MLIR_C_TIMING_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A tree of named timers, for use by one thread at a time.
typedef struct MlircTiming {
  void *ptr; ///< Opaque.
} MlircTiming;

/// The form of a timing report.
typedef enum MlircTimingFormat {
  MlircTimingFormatText, ///< A table.
  MlircTimingFormatJSON  ///< An array of objects with `wall`, `name` and, in a tree, `passes`.
} MlircTimingFormat;

/// Creates a tree, and starts the clock of its total. The caller owns it.
MLIR_CAPI_EXPORTED MlircTiming mlircTimingCreate(void);

/// Gives up the caller's share of the tree. It is freed once no pass manager uses it.
MLIR_CAPI_EXPORTED void mlircTimingDestroy(MlircTiming timing);

/// Whether the handle is null.
static inline bool mlircTimingIsNull(MlircTiming timing) { return !timing.ptr; }

/// Starts the timer `name` inside the one that is running. Runs under the same name add up. The name is copied.
MLIR_CAPI_EXPORTED void mlircTimingStart(MlircTiming timing, MlirStringRef name);

/// Stops the innermost timer that mlircTimingStart() started.
MLIR_CAPI_EXPORTED void mlircTimingStop(MlircTiming timing);

/// Times the pass manager's passes in `timing`, of which it takes a share. It prints no report of its own.
MLIR_CAPI_EXPORTED void mlircPassManagerSetTiming(MlirPassManager passManager, MlircTiming timing);

/// Prints the wall-clock times until now.
MLIR_CAPI_EXPORTED void mlircTimingPrint(MlircTiming timing, MlirPassDisplayMode mode, MlircTimingFormat format,
                                         MlirStringCallback callback, void *userData);

#ifdef __cplusplus
}
#endif

#endif

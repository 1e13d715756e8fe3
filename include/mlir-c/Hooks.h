/// \file
/// Process-wide hooks, for faults that have no context to report to.
///
/// A misuse is a call with a bad argument. Where the arguments lead to a context, it is reported there as an error
/// diagnostic; otherwise it goes to the misuse hook. Set hooks while no other thread is inside the library.

#ifndef MLIR_C_HOOKS_H
#define MLIR_C_HOOKS_H

#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Receives a whole message, `function: cause`, which lives until the hook returns.
typedef void (*MlircMisuseHook)(MlirStringRef message, void *userData);

/// Replaces the misuse hook; null restores the default, which writes to standard error. `deleteUserData`, unless null,
/// is called when the hook is replaced again.
MLIR_CAPI_EXPORTED void mlircSetMisuseHook(MlircMisuseHook hook, void *userData,
                                           void (*deleteUserData)(void *userData));

/// Learns that `size` bytes could not be allocated. The process aborts when the hook returns.
typedef void (*MlircOutOfMemoryHook)(size_t size, void *userData);

/// Replaces the out-of-memory hook; null restores the default, which writes to standard error. `deleteUserData`, unless
/// null, is called when the hook is replaced again.
MLIR_CAPI_EXPORTED void mlircSetOutOfMemoryHook(MlircOutOfMemoryHook hook, void *userData,
                                                void (*deleteUserData)(void *userData));

#ifdef __cplusplus
}
#endif

#endif

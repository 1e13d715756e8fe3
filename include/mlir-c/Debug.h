/// \file
/// The process-wide debug switch and its categories.
///
/// Clients may consult these settings too. The library has one category, `patterns`: each pattern that a driver applies
/// or undoes gets a line on standard error.

#ifndef MLIR_C_DEBUG_H
#define MLIR_C_DEBUG_H

#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Sets the switch.
MLIR_CAPI_EXPORTED void mlirEnableGlobalDebug(bool enable);

/// Whether the switch is on.
MLIR_CAPI_EXPORTED bool mlirIsGlobalDebugEnabled(void);

/// Selects one category. The name is copied.
MLIR_CAPI_EXPORTED void mlirSetGlobalDebugType(const char *type);

/// Selects these categories, or all if `n` is 0. The names are copied.
MLIR_CAPI_EXPORTED void mlirSetGlobalDebugTypes(const char **types, intptr_t n);

/// Whether the category is selected.
MLIR_CAPI_EXPORTED bool mlirIsCurrentDebugType(const char *type);

#ifdef __cplusplus
}
#endif

#endif

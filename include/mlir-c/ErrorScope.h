/// \file
/// Collecting the errors of a call as text, as a binding does to return them in its own language's way.
///
/// While a thread has a scope open, its errors that would go to standard error or to the misuse hook go to the scope:
/// error diagnostics that no handler takes, of any context, and misuses. Scopes nest, and the innermost one collects.

#ifndef MLIR_C_ERRORSCOPE_H
#define MLIR_C_ERRORSCOPE_H

#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a scope collected.
typedef struct MlircErrors {
  void *ptr; ///< Opaque.
} MlircErrors;

/// Opens a scope on the calling thread. It allocates nothing until there is an error.
MLIR_CAPI_EXPORTED void mlircErrorScopeBegin(void);

/// Closes the calling thread's innermost scope. Returns its errors, which the caller owns; null if there were none.
MLIR_CAPI_EXPORTED MlircErrors mlircErrorScopeEnd(void);

/// Whether the handle is null.
static inline bool mlircErrorsIsNull(MlircErrors errors) { return !errors.ptr; }

/// The errors and their notes, each as `file:line:column: error: message` and with line breaks between them. The text
/// lives as long as `errors`.
MLIR_CAPI_EXPORTED MlirStringRef mlircErrorsGetText(MlircErrors errors);

/// Destroys them.
MLIR_CAPI_EXPORTED void mlircErrorsDestroy(MlircErrors errors);

#ifdef __cplusplus
}
#endif

#endif

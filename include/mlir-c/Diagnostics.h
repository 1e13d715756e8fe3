/// \file
/// Errors, warnings and remarks, and the handlers that receive them.

#ifndef MLIR_C_DIAGNOSTICS_H
#define MLIR_C_DIAGNOSTICS_H

#include "mlir-c/IR.h"
#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A message with a location, a severity and notes. It lives until the handler that receives it returns.
typedef struct MlirDiagnostic {
  void *ptr; ///< Opaque.
} MlirDiagnostic;

/// How serious a diagnostic is.
typedef enum MlirDiagnosticSeverity {
  MlirDiagnosticError,   ///< The work failed.
  MlirDiagnosticWarning, ///< The work goes on, but something is suspect.
  MlirDiagnosticNote,    ///< More about another diagnostic.
  MlirDiagnosticRemark   ///< For information only.
} MlirDiagnosticSeverity;

/// Identifies an attached handler within its context.
typedef uint64_t MlirDiagnosticHandlerID;

/// Receives a diagnostic. Success ends its journey; failure passes it to the handler that was attached before.
typedef MlirLogicalResult (*MlirDiagnosticHandler)(MlirDiagnostic diagnostic, void *userData);

/// Prints the message alone, without location, severity or notes.
MLIR_CAPI_EXPORTED void mlirDiagnosticPrint(MlirDiagnostic diagnostic, MlirStringCallback callback, void *userData);

/// The place that the diagnostic is about.
MLIR_CAPI_EXPORTED MlirLocation mlirDiagnosticGetLocation(MlirDiagnostic diagnostic);

/// The severity.
MLIR_CAPI_EXPORTED MlirDiagnosticSeverity mlirDiagnosticGetSeverity(MlirDiagnostic diagnostic);

/// The number of notes.
MLIR_CAPI_EXPORTED intptr_t mlirDiagnosticGetNumNotes(MlirDiagnostic diagnostic);

/// The note at `pos`, which the diagnostic owns.
MLIR_CAPI_EXPORTED MlirDiagnostic mlirDiagnosticGetNote(MlirDiagnostic diagnostic, intptr_t pos);

/// Adds a handler ahead of the others. `deleteUserData`, unless null, is called when it is detached or the context is
/// destroyed. Errors that no handler takes go to standard error.
MLIR_CAPI_EXPORTED MlirDiagnosticHandlerID mlirContextAttachDiagnosticHandler(MlirContext context,
                                                                              MlirDiagnosticHandler handler,
                                                                              void *userData,
                                                                              void (*deleteUserData)(void *userData));

/// Removes a handler, if it is still attached.
MLIR_CAPI_EXPORTED void mlirContextDetachDiagnosticHandler(MlirContext context, MlirDiagnosticHandlerID id);

/// Reports an error to the location's context. The message ends in a NUL, and is copied.
MLIR_CAPI_EXPORTED void mlirEmitError(MlirLocation location, const char *message);

#ifdef __cplusplus
}
#endif

#endif

// mlir-c/Diagnostics.h.
#include "capi/wrap.h"

void mlirDiagnosticPrint(MlirDiagnostic diagnostic, MlirStringCallback callback, void *userData) {
  if (VALID(diagnostic) && NOT_NULL(diagnostic, callback))
    callback(wrap_str(buffer_view(&unwrap(diagnostic)->message)), userData);
}

MlirLocation mlirDiagnosticGetLocation(MlirDiagnostic diagnostic) {
  return wrap_location(VALID(diagnostic) ? loc_to_attr(unwrap(diagnostic)->loc) : NULL);
}

MlirDiagnosticSeverity mlirDiagnosticGetSeverity(MlirDiagnostic diagnostic) {
  return VALID(diagnostic) ? (MlirDiagnosticSeverity)unwrap(diagnostic)->severity : MlirDiagnosticError;
}

intptr_t mlirDiagnosticGetNumNotes(MlirDiagnostic diagnostic) {
  return VALID(diagnostic) ? (intptr_t)unwrap(diagnostic)->notes.size : 0;
}

MlirDiagnostic mlirDiagnosticGetNote(MlirDiagnostic diagnostic, intptr_t pos) {
  if (!VALID(diagnostic) || !IN_RANGE(diagnostic, pos, unwrap(diagnostic)->notes.size)) return (MlirDiagnostic){NULL};
  return wrap(unwrap(diagnostic)->notes.items[pos]);
}

typedef struct PublicHandler {
  MlirDiagnosticHandler handle;
  void *user;
  void (*release)(void *user);
} PublicHandler;

static bool call_handler(Diagnostic *diagnostic, void *public_handler) {
  const PublicHandler *handler = public_handler;
  return mlirLogicalResultIsSuccess(handler->handle(wrap(diagnostic), handler->user));
}

static void release_handler(void *public_handler) {
  PublicHandler *handler = public_handler;
  if (handler->release) handler->release(handler->user);
  free(handler);
}

MlirDiagnosticHandlerID mlirContextAttachDiagnosticHandler(MlirContext context, MlirDiagnosticHandler handler,
                                                           void *userData, void (*deleteUserData)(void *)) {
  if (!VALID(context) || !NOT_NULL(context, handler)) return 0;
  PublicHandler *closure = NEW(PublicHandler);
  *closure = (PublicHandler){handler, userData, deleteUserData};
  return diagnostic_attach(unwrap(context), (DiagnosticHandler){call_handler, closure, release_handler});
}

void mlirContextDetachDiagnosticHandler(MlirContext context, MlirDiagnosticHandlerID id) {
  if (VALID(context)) diagnostic_detach(unwrap(context), id);
}

void mlirEmitError(MlirLocation location, const char *message) {
  if (VALID(location) && NOT_NULL(location, message)) error_at(unwrap_loc(location), "%s", message);
}

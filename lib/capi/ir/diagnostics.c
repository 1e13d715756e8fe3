// mlir-c/Diagnostics.h.
#include "capi/wrap.h"
#include "ir/context/error_scope.h"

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

static Str skip_number_at_end(Str text) {
  size_t size = text.size;
  while (size && is_digit(text.data[size - 1])) size--;
  return size && size < text.size && text.data[size - 1] == ':' ? (Str){text.data, size - 1} : (Str){"", 0};
}

// A binding passes on the errors of a callback as the text of an error scope, which starts with a place and a severity.
// Returns the text after those, and sets the place unless it is that of `loc`.
static Str without_heading(Str text, Loc loc, Str *place) {
  static const char severity[] = ": error: ";
  if (str_starts_with(text, str(severity + 2))) return str_skip(text, strlen(severity + 2));
  Str line = str_before(text, '\n');
  const char *found = strstr(text.data, severity);
  if (!found || found >= line.data + line.size) return text;
  LOCAL_BUFFER(own);
  error_scope_write_place(&own, loc_to_attr(loc));
  Str heading = str_between(text.data, found + 2);
  bool is_own = str_equal(heading, buffer_view(&own));
  if (!is_own && !skip_number_at_end(skip_number_at_end(str_between(text.data, found))).size) return text;
  if (!is_own) *place = str_between(text.data, found);
  return str_between(found + strlen(severity), text.data + text.size);
}

void mlirEmitError(MlirLocation location, const char *message) {
  if (!VALID(location) || !NOT_NULL(location, message)) return;
  Str place = NO_STR;
  Str text = without_heading(str(message), unwrap_loc(location), &place);
  Str line = str_before(text, '\n');
  error_at(unwrap_loc(location), place.size ? "%S (at %S)%S" : "%S%S%S", line, place, str_skip(text, line.size));
}

// Diagnostics and their handlers.
#include "support/fixture.h"

#include <mlir-c/Diagnostics.h>

SUITE(diagnostics);

typedef struct {
  bool takes;
  int seen, deleted;
} Handler;

static MlirLogicalResult handle(MlirDiagnostic diagnostic, void *data) {
  Handler *handler = data;
  handler->seen++;
  CHECK_INT(mlirDiagnosticGetSeverity(diagnostic), MlirDiagnosticError);
  CHECK_INT(mlirDiagnosticGetNumNotes(diagnostic), 0);
  return handler->takes ? mlirLogicalResultSuccess() : mlirLogicalResultFailure();
}

static void delete_handler(void *data) { ((Handler *)data)->deleted++; }

Test(diagnostics, text_stays_text) {
  mlirEmitError(mlirLocationFileLineColGet(context, str("f"), 1, 2), "100%s {0}");
  CHECK_TEXT(take_diagnostics(), "loc(\"f\":1:2): error: 100%s {0}\n");
}

Test(diagnostics, the_newest_handler_goes_first) {
  Handler older = {.takes = true}, newer = {.takes = false};
  MlirDiagnosticHandlerID older_id = mlirContextAttachDiagnosticHandler(context, handle, &older, delete_handler);
  MlirDiagnosticHandlerID newer_id = mlirContextAttachDiagnosticHandler(context, handle, &newer, NULL);
  mlirEmitError(nowhere, "one");
  newer.takes = true;
  mlirEmitError(nowhere, "two");
  CHECK(newer.seen == 2 && older.seen == 1);
  mlirContextDetachDiagnosticHandler(context, older_id);
  mlirContextDetachDiagnosticHandler(context, older_id);
  mlirContextDetachDiagnosticHandler(context, newer_id);
  CHECK_INT(older.deleted, 1);
  mlirEmitError(nowhere, "three");
  CHECK_TEXT(take_diagnostics(), "loc(unknown): error: three\n");
}

Test(diagnostics, handlers_end_with_their_context) {
  Handler handler = {0};
  MlirContext other = mlirContextCreateWithThreading(false);
  mlirContextAttachDiagnosticHandler(other, handle, &handler, delete_handler);
  mlirContextDestroy(other);
  CHECK_INT(handler.deleted, 1);
}

Test(diagnostics, notes) {
  CHECK_NULL(mlirModuleCreateParse(context, str("func.func private @f()\nfunc.func private @f()")));
  const char *text = take_diagnostics();
  CHECK_CONTAINS(text, "loc(\"-\":2:1): error: ");
  CHECK_CONTAINS(text, "loc(\"-\":1:1): note: ");
}

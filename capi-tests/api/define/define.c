// The fixture of the tests that define a dialect.
#include "define.h"

#include <mlir-c/RegisterEverything.h>

MlircDialectDef dialect;
static MlirDialectHandle handle;

void start_defining(void) {
  fixture_start();
  mlirRegisterAllPasses();
  dialect = mlircDialectDefCreate(str("d"));
}

void end_defining(void) {
  fixture_end();
  mlircDialectDefDestroy(dialect);
  mlircDialectHandleDestroy(handle);
}

void finish(void) {
  handle = mlircDialectDefFinish(dialect, collect, NULL);
  dialect.ptr = NULL;
  cr_assert(handle.ptr, "%s", take_text());
  mlirDialectHandleRegisterDialect(handle, context);
}

const char *fault(void) {
  CHECK_NULL(mlircDialectDefFinish(dialect, collect, NULL));
  dialect = mlircDialectDefCreate(str("d"));
  return take_text();
}

const char *refusal(const char *source) {
  CHECK_NULL(mlirModuleCreateParse(context, str(source)));
  return take_diagnostics();
}

MlirOperation after(const char *pipeline, const char *source) {
  MlirOperation module = parse(source);
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirStringRef text = str(format("builtin.module(%s)", pipeline));
  cr_assert(ok(mlirParsePassPipeline(mlirPassManagerGetAsOpPassManager(manager), text, collect, NULL)), "%s",
            take_text());
  CHECK(ok(mlirPassManagerRunOnOp(manager, module)));
  mlirPassManagerDestroy(manager);
  return module;
}

void check_round_trip(const char *ops) { CHECK_CONTAINS(parse(ops), format("module {\n  %s\n}\n", ops)); }

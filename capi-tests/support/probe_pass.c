// The helpers that probe_pass.h declares.
#include "support/probe_pass.h"

#include <mlir-c/RegisterEverything.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static void construct(void *probe) { ((Probe *)probe)->constructed++; }
static void destruct(void *probe) { ((Probe *)probe)->destructed++; }
static void *share(void *probe) { return probe; }

static MlirLogicalResult initialize(MlirContext given, void *data) {
  Probe *probe = data;
  CHECK_SAME(given, context);
  probe->initialized++;
  return (MlirLogicalResult){!probe->fails_to_initialize};
}

static void run(MlirOperation op, MlirExternalPass pass, void *data) {
  Probe *probe = data;
  MlirAttribute symbol = mlirOperationGetAttributeByName(op, str("sym_name"));
  const char *name = symbol.ptr ? TEXT(mlirStringAttrGetValue(symbol)) : TEXT(mlirOperationGetName(op));
  collect(str(format("%s:%s ", probe->name, name)), NULL);
  if (probe->action) probe->action(op);
  if (probe->fails_on && !strcmp(name, probe->fails_on)) mlirExternalPassSignalFailure(pass);
}

MlirPass probe_pass(Probe *probe) {
  MlirExternalPassCallbacks callbacks = {construct, destruct, initialize, share, run};
  return mlirCreateExternalPass(mlirTypeIDCreate(probe), str(probe->name), str(probe->name), str("Records its runs"),
                                str(probe->anchor ? probe->anchor : ""), probe->dialect.ptr != NULL, &probe->dialect,
                                callbacks, probe);
}

MlirPassManager pipeline(const char *text) {
  mlirRegisterAllPasses();
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirLogicalResult result =
      mlirParsePassPipeline(mlirPassManagerGetAsOpPassManager(manager), str(text), collect, NULL);
  cr_assert(mlirLogicalResultIsSuccess(result), "%s: %s", text, take_text());
  return manager;
}

const char *pipeline_text(MlirPassManager manager) {
  mlirPrintPassPipeline(mlirPassManagerGetAsOpPassManager(manager), collect, NULL);
  return take_text();
}

bool run_once(MlirPassManager manager, MlirOperation op) {
  MlirLogicalResult result = mlirPassManagerRunOnOp(manager, op);
  mlirPassManagerDestroy(manager);
  return mlirLogicalResultIsSuccess(result);
}

static int real_stderr;

void capture_stderr(void) {
  real_stderr = dup(STDERR_FILENO);
  int file = memfd_create("stderr", 0);
  cr_assert(real_stderr >= 0 && file >= 0 && dup2(file, STDERR_FILENO) >= 0);
  close(file);
}

const char *take_stderr(void) {
  char text[1 << 14];
  fflush(stderr);
  ssize_t length = pread(STDERR_FILENO, text, sizeof text, 0);
  dup2(real_stderr, STDERR_FILENO);
  close(real_stderr);
  cr_assert(length >= 0 && (size_t)length < sizeof text);
  return format("%.*s", (int)length, text);
}

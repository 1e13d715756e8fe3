// A plugin that adds a sound dialect and pass, and then fails in the way that PLUGIN_FAULT names.
#include <mlir-c/Plugin.h>
#include <stdlib.h>
#include <string.h>

#define TEXT(text) mlirStringRefCreateFromCString(text)

static bool is_fault(const char *name) {
  const char *fault = getenv("PLUGIN_FAULT");
  return fault && !strcmp(fault, name);
}

static MlirLogicalResult do_nothing(MlirOperation op, MlircPassRun run, void *unused) {
  (void)op;
  (void)run;
  (void)unused;
  return mlirLogicalResultSuccess();
}

static void add(MlircPluginHost host, const char *dialect, const char *signature, const char *pass) {
  MlircDialectDef def = mlircDialectDefCreate(TEXT(dialect));
  mlircDialectDefAddOp(def, TEXT("op"), TEXT(signature), TEXT(""), 0);
  mlircPluginAddDialect(host, def);
  mlircPluginAddPass(host, mlircPassDefCreate(TEXT(pass), TEXT(""), TEXT(""), do_nothing, NULL, NULL));
}

static MlirLogicalResult register_all(MlircPluginHost host) {
  add(host, "first", "()", "first-pass");
  add(host, is_fault("dialect") ? "arith" : "second", is_fault("signature") ? "(" : "()",
      is_fault("pass") ? "cse" : "second-pass");
  return is_fault("refuses") ? mlircPluginFail(host, TEXT("no licence")) : mlirLogicalResultSuccess();
}

const MlircPluginInfo *mlircPluginGetInfo(void) {
  static const MlircPluginInfo current = {sizeof current, MlircAbiLevel, "faulty", register_all};
  static const MlircPluginInfo newer = {sizeof newer, 1000, "faulty", register_all};
  return is_fault("newer") ? &newer : &current;
}

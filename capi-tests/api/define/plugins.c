// DefinePass.h, Plugin.h and Version.h; and Toy.
#include "define.h"

#include <mlir-c/Dialect/IRDL.h>
#include <mlir-c/Introspection.h>
#include <mlir-c/PassRegistry.h>
#include <stdlib.h>

DEFINING_SUITE(define_plugins);

static MlirLogicalResult describe_options(MlirOperation op, MlircPassRun run, void *unused) {
  (void)unused;
  const char *text =
      format("%d %d %d", (int)mlircPassRunGetOption(run, str("loud")), (int)mlircPassRunGetOption(run, str("count")),
             (int)mlircPassRunGetOption(run, str("side")));
  for (intptr_t i = 0; i < mlircPassRunGetOption(run, str("words")); i++)
    text = format("%s %s", text, TEXT(mlircPassRunGetOptionString(run, str("words"), i)));
  mlirOperationSetDiscardableAttributeByName(op, str("t.options"), mlirStringAttrGet(context, str(text)));
  return mlirLogicalResultSuccess();
}

static MlircPassDef pass_with_options(const char *name, const char *count) {
  MlircPassDef pass = mlircPassDefCreate(str(name), str("Shows its options"), str(""), describe_options, NULL, NULL);
  mlircPassDefAddOption(pass, str("words"), MlircOptionStrings, str(""), str("Some words"), str(""));
  mlircPassDefAddOption(pass, str("loud"), MlircOptionBool, str("true"), str("A flag"), str(""));
  mlircPassDefAddOption(pass, str("side"), MlircOptionChoice, str("right"), str("A choice"), str("left|right"));
  mlircPassDefAddOption(pass, str("count"), MlircOptionInteger, str(count), str("A number"), str(""));
  return pass;
}

Test(define_plugins, passes_with_options) {
  MlircPassDef pass = pass_with_options("show", "7");
  mlircPassDefAddDependency(pass, mlirGetDialectHandle__irdl__());
  CHECK(ok(mlircPassDefRegister(pass, collect, NULL)));
  CHECK_CONTAINS(after("show", ""), "\"1 7 1\"");
  CHECK_CONTAINS(after("show{loud=false count=-2 side=left words=a,b}", ""), "\"0 -2 0 a b\"");
  CHECK(mlirContextGetLoadedDialect(context, str("irdl")).ptr);

  CHECK(!ok(mlircPassDefRegister(pass_with_options("cse", "7"), collect, NULL)));
  CHECK_TEXT(take_text(), "the name of pass 'cse' is taken");
  CHECK(!ok(mlircPassDefRegister(pass_with_options("other", "many"), collect, NULL)));
  CHECK_CONTAINS(take_text(), "in the defaults of 'other'");
  CHECK(mlircPassInfoIsNull(mlircPassRegistryLookup(str("other"))));
  mlircPassDefDestroy(pass_with_options("unused", "1"));
}

Test(define_plugins, versions) {
  CHECK_TEXT(mlircGetVersion(), format("%d.%d.%d", MlircVersionMajor, MlircVersionMinor, MlircVersionPatch));
  CHECK(mlircGetAbiLevel() == MlircAbiLevel && MLIRC_ABI_LEVEL == MlircAbiLevel);
}

Test(define_plugins, a_failure_changes_nothing) {
  static const struct {
    const char *file, *fault, *message;
  } failures[] = {
      {"missing.so", "", "No such file"},
      {MLIRC_BINARY_DIR "/lib/libmlirc.so", "", "it has no entry point mlircPluginGetInfo"},
      {NULL, "newer", "it needs ABI level 1000"},
      {NULL, "refuses", "'faulty' failed to register: no licence"},
      {NULL, "signature", "failed to register: in the signature of 'second.op'"},
      {NULL, "dialect", "the name of dialect 'arith' is taken"},
      {NULL, "pass", "the name of pass 'cse' is taken"},
  };
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  FOR_ROWS(row, failures) {
    setenv("PLUGIN_FAULT", row->fault, true);
    CHECK(!ok(mlircLoadPlugin(str(row->file ? row->file : MLIRC_BINARY_DIR "/tests/faulty-plugin.so"), registry,
                              collect, NULL)));
    CHECK_CONTAINS(take_text(), row->message);
    mlircDialectRegistryListDialects(registry, collect, NULL);
    CHECK_TEXT(take_text(), "builtin");
    CHECK(mlircPassInfoIsNull(mlircPassRegistryLookup(str("first-pass"))));
  }
  mlirDialectRegistryDestroy(registry);
}

static void load_toy(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  CHECK(ok(mlircLoadPlugin(str(MLIRC_BINARY_DIR "/lib/toy-plugin.so"), registry, collect, NULL)));
  mlirContextAppendDialectRegistry(context, registry);
  mlirDialectRegistryDestroy(registry);
}

Test(define_plugins, loading_twice_is_harmless) {
  for (int i = 0; i < 2; i++)
    CHECK(ok(mlircLoadPlugin(str(MLIRC_BINARY_DIR "/lib/toy-plugin.so"), (MlirDialectRegistry){NULL}, collect, NULL)));
  load_toy();
  CHECK_TEXT(type("!toy.struct<tensor<*xf64>>"), "!toy.struct<tensor<*xf64>>");
  CHECK(!mlircPassInfoIsNull(mlircPassRegistryLookup(str("toy-shape-inference"))));
}

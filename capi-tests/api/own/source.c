// Source.h and Introspection.h.
#include "support/fixture.h"

#include <mlir-c/Dialect/UB.h>
#include <mlir-c/Introspection.h>
#include <mlir-c/Source.h>

static MlircParseOptions options;

static void start(void) {
  fixture_start();
  options = mlircParseOptionsCreate();
}

static void end(void) {
  mlircParseOptionsDestroy(options);
  fixture_end();
}

TestSuite(source, .init = start, .fini = end);

static MlirOperation parse_source(const char *text) { return keep(mlircParseSource(context, str(text), options)); }

Test(source, name_and_start) {
  char name[] = "in.mlir";
  CHECK(!mlircParseOptionsIsNull(options));
  mlircParseOptionsSetSourceName(options, str(name));
  name[0] = '?';
  CHECK_TEXT(mlirOperationGetLocation(parse_source("")), "loc(\"in.mlir\":0:0)");
  mlircParseOptionsSetStart(options, 5, 9);
  MlirOperation module = parse_source(" \"t.a\"() : () -> ()\n \"t.b\"() : () -> ()");
  CHECK_TEXT(mlirOperationGetLocation(module), "loc(\"in.mlir\":5:9)");
  CHECK_TEXT(mlirOperationGetLocation(find(module, "t.a")), "loc(\"in.mlir\":5:10)");
  CHECK_TEXT(mlirOperationGetLocation(find(module, "t.b")), "loc(\"in.mlir\":6:2)");
}

Test(source, implicit_module) {
  CHECK_TEXT(mlirOperationGetName(parse_source("func.func private @f()")), "builtin.module");
  mlircParseOptionsSetImplicitModule(options, false);
  CHECK_TEXT(mlirOperationGetName(parse_source("func.func private @f()")), "func.func");
  CHECK_NULL(parse_source(""));
  CHECK_ERROR();
}

Test(source, verification) {
  CHECK_NULL(parse_source("\"cf.br\"() : () -> ()"));
  CHECK_ERROR();
  mlircParseOptionsSetVerify(options, false);
  CHECK_CONTAINS(parse_source("\"cf.br\"() : () -> ()"), "cf.br");
}

static void hex_from_two(MlirOpPrintingFlags flags) { mlircOpPrintingFlagsSetHexThreshold(flags, 1); }

Test(source, printing_flags) {
  const struct {
    void (*set)(MlirOpPrintingFlags);
    const char *part;
  } rows[] = {
      {hex_from_two, "dense<\"0x0102\">"},
      {mlircOpPrintingFlagsPrintUniqueSSAIDs, "(%arg1: i8)"},
      {mlircOpPrintingFlagsPrintValueUsers, "// unused"},
  };
  MlirOperation module = parse("func.func @f(%x: i8) { %0 = arith.constant dense<[1, 2]> : vector<2xi8> return }\n"
                               "func.func @g(%x: i8) { return }");
  FOR_ROWS(row, rows) {
    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    row->set(flags);
    mlirOperationPrintWithFlags(module, flags, collect, NULL);
    CHECK_CONTAINS(take_text(), row->part);
    CHECK(!strstr(TEXT(module), row->part));
    mlirOpPrintingFlagsDestroy(flags);
  }
}

SUITE(introspection);

static void collect_name(MlirStringRef name, void *unused) { collect(str(format("%s ", TEXT(name))), unused); }

Test(introspection, lists) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__ub__(), registry);
  mlircDialectRegistryListDialects(registry, collect_name, NULL);
  CHECK_TEXT(take_text(), "builtin ub ");
  MlirContext other = mlirContextCreateWithRegistry(registry, true);
  mlircContextListDialects(other, collect_name, NULL);
  CHECK_TEXT(take_text(), "builtin ub ");
  CHECK_NULL(mlirContextGetLoadedDialect(other, str("ub")));
  mlircDialectListOperations(mlirContextGetLoadedDialect(other, str("builtin")), collect_name, NULL);
  CHECK_TEXT(take_text(), "builtin.module builtin.unrealized_conversion_cast ");
  mlirContextDestroy(other);
  mlirDialectRegistryDestroy(registry);
}

Test(introspection, the_operation_as_a_note) {
  MlirOperation op = keep(create_op("arith.addi"));
  CHECK(mlircContextGetPrintOpOnDiagnostic(context) && !mlirOperationVerify(op));
  CHECK_CONTAINS(take_diagnostics(), "note: ");
  mlircContextSetPrintOpOnDiagnostic(context, false);
  CHECK(!mlircContextGetPrintOpOnDiagnostic(context) && !mlirOperationVerify(op));
  CHECK(!strstr(take_diagnostics(), "note: "));
}

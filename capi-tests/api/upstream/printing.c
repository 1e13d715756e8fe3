// Printing flags, printing of parts of the IR, and dumps.
#include "support/fixture.h"

#include <criterion/redirect.h>
#include <stdio.h>

SUITE(printing);

static const char *const source = "func.func @f(%a: i8 loc(\"in\")) -> i8 {\n"
                                  "  %0 = arith.addi %a, %a : i8 loc(\"sum\"(\"f.c\":3:4))\n"
                                  "  cf.br ^next(%0 : i8)\n"
                                  "^next(%b: i8): return %b : i8\n"
                                  "}";

// Prints with the flags, and destroys them.
static const char *print_with(MlirOperation op, MlirOpPrintingFlags flags) {
  mlirOperationPrintWithFlags(op, flags, collect, NULL);
  mlirOpPrintingFlagsDestroy(flags);
  return take_text();
}

static void show_locations(MlirOpPrintingFlags flags) { mlirOpPrintingFlagsEnableDebugInfo(flags, true, false); }
static void show_pretty_locations(MlirOpPrintingFlags flags) { mlirOpPrintingFlagsEnableDebugInfo(flags, true, true); }

Test(printing, flags) {
  const struct {
    void (*set)(MlirOpPrintingFlags);
    const char *op, *text;
  } rows[] = {
      {mlirOpPrintingFlagsAssumeVerified, "arith.addi", "%0 = arith.addi %arg0, %arg0 : i8"},
      {mlirOpPrintingFlagsPrintGenericOpForm, "func.return", "\"func.return\"(%1) : (i8) -> ()"},
      {mlirOpPrintingFlagsPrintNameLocAsPrefix, "arith.addi", "%sum = arith.addi %in, %in : i8"},
      {mlirOpPrintingFlagsSkipRegions, "func.func", "func.func @f(%arg0: i8) -> i8 {...}"},
      {show_locations, "arith.addi", "%0 = arith.addi %arg0, %arg0 : i8 loc(\"sum\"(\"f.c\":3:4))"},
      {show_pretty_locations, "arith.addi", "%0 = arith.addi %arg0, %arg0 : i8 \"sum\"(f.c:3:4)"},
  };
  FOR_ROWS(row, rows) {
    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    row->set(flags);
    CHECK_TEXT(print_with(find(parse(source), row->op), flags), row->text);
  }
}

Test(printing, local_scope_has_no_aliases) {
  MlirOperation module = parse("module attributes {t.m = affine_map<(i) -> (i)>} {}");
  CHECK_TEXT(module, "#map = affine_map<(d0) -> (d0)>\nmodule attributes {t.m = #map} {\n}\n");
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsUseLocalScope(flags);
  CHECK_TEXT(print_with(module, flags), "module attributes {t.m = affine_map<(d0) -> (d0)>} {\n}");
}

Test(printing, eliding) {
  MlirOperation module = parse("module attributes {t.d = dense<[1, 2, 3]> : tensor<3xi8>,\n"
                               "                   t.r = dense_resource<r> : tensor<2xi8>} {}\n"
                               "{-# dialect_resources: {builtin: {r: \"0x010000000102\"}} #-}");
  CHECK_CONTAINS(module, "r: \"0x010000000102\"");
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsElideLargeElementsAttrs(flags, 2);
  mlirOpPrintingFlagsElideLargeResourceString(flags, 4);
  const char *text = print_with(module, flags);
  CHECK_CONTAINS(text, "t.d = dense_resource<__elided__> : tensor<3xi8>");
  CHECK(!strstr(text, "0x01"));
}

Test(printing, invalid_ir_is_generic) { CHECK_TEXT(keep(create_op("cf.br")), "\"cf.br\"() : () -> ()\n"); }

Test(printing, parts) {
  MlirOperation func = find(parse(source), "func.func");
  CHECK_TEXT(block_at(func, 1), "^bb1(%1: i8):  // pred: ^bb0\n  func.return %1 : i8\n");
  CHECK_TEXT(mlirBlockGetArgument(block_at(func, 1), 0), "<block argument> of type 'i8' at index: 0");
}

Test(printing, with_a_state) {
  MlirOperation func = find(parse(source), "func.func"), add = find(func, "arith.addi");
  MlirValue argument = mlirBlockGetArgument(block_at(func, 1), 0);
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  MlirAsmState states[] = {mlirAsmStateCreateForOperation(func, flags), mlirAsmStateCreateForValue(argument, flags),
                           mlirAsmStateCreateForValue(result_of(add), flags)};
  mlirOpPrintingFlagsDestroy(flags);
  FOR_ROWS(state, states) {
    mlirValuePrintAsOperand(argument, *state, collect, NULL);
    CHECK_TEXT(take_text(), "%1");
    mlirOperationPrintWithState(add, *state, collect, NULL);
    CHECK_TEXT(take_text(), "%0 = arith.addi %arg0, %arg0 : i8");
    mlirAsmStateDestroy(*state);
  }
  mlirOperationPrintWithState(add, (MlirAsmState){NULL}, collect, NULL);
  CHECK_TEXT(take_text(), TEXT(add));
}

Test(printing, dumps) {
  cr_redirect_stderr();
  MlirOperation add = find(parse(source), "arith.addi");
  mlirOperationDump(add);
  mlirValueDump(result_of(add));
  mlirTypeDump(type("i8"));
  mlirAttributeDump(attr("unit"));
  mlirAffineExprDump(mlirAffineDimExprGet(context, 0));
  mlirAffineMapDump(mlirAffineMapEmptyGet(context));
  mlirIntegerSetDump(mlirIntegerSetEmptyGet(context, 0, 0));
  cr_expect_stderr_eq_str("%0 = arith.addi %arg0, %arg0 : i8\n%0 = arith.addi %arg0, %arg0 : i8\n"
                          "i8\nunit\nd0\n() -> ()\n() : (1 == 0)\n");
}

Test(printing, an_operation_in_a_loose_block_ends_no_line) {
  MlirBlock block = mlirBlockCreate(0, NULL, NULL);
  mlirBlockAppendOwnedOperation(block, create_op("t.a"));
  CHECK_TEXT(mlirBlockGetFirstOperation(block), "\"t.a\"() : () -> ()");
  mlirBlockDestroy(block);
}

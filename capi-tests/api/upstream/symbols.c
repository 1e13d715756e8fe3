// Symbol tables.
#include "support/fixture.h"

SUITE(symbols);

static const char *const source = "func.func private @f()\n"
                                  "func.func @g() { call @f() : () -> ()\n return }\n"
                                  "module @inner attributes {sym_visibility = \"private\"} {\n"
                                  "  func.func private @f()\n"
                                  "  \"t.use\"() {of = @f} : () -> ()\n"
                                  "}";

static MlirOperation declaration(const char *name) {
  return mlirOperationCreateParse(context, str(format("func.func private @%s()", name)), str(""));
}

Test(symbols, attribute_names) {
  CHECK_TEXT(mlirSymbolTableGetSymbolAttributeName(), "sym_name");
  CHECK_TEXT(mlirSymbolTableGetVisibilityAttributeName(), "sym_visibility");
}

Test(symbols, lookup_insert_and_erase) {
  MlirOperation module = parse("func.func private @f()"), f = find(module, "func.func");
  CHECK(mlirSymbolTableIsNull(mlirSymbolTableCreate(f)));
  MlirSymbolTable table = mlirSymbolTableCreate(module);
  CHECK_SAME(mlirSymbolTableLookup(table, str("f")), f);
  CHECK_NULL(mlirSymbolTableLookup(table, str("g")));
  MlirOperation clash = declaration("f"), attached = declaration("h");
  CHECK_TEXT(mlirSymbolTableInsert(table, declaration("g")), "\"g\"");
  CHECK_TEXT(mlirSymbolTableInsert(table, clash), "\"f_0\"");
  CHECK_SAME(mlirSymbolTableLookup(table, str("f_0")), clash);
  mlirBlockInsertOwnedOperation(block_at(module, 0), 0, attached);
  CHECK_TEXT(mlirSymbolTableInsert(table, attached), "\"h\"");
  mlirSymbolTableErase(table, f);
  CHECK_NULL(mlirSymbolTableLookup(table, str("f")));
  CHECK_IR(module, "func.func private @h() func.func private @g() func.func private @f_0()");
  mlirSymbolTableDestroy(table);
}

Test(symbols, replacing_uses_stops_at_nested_tables) {
  MlirOperation module = parse(source);
  CHECK(mlirLogicalResultIsSuccess(mlirSymbolTableReplaceAllSymbolUses(str("f"), str("h"), module)));
  CHECK_TEXT(mlirOperationGetAttributeByName(find(module, "func.call"), str("callee")), "@h");
  CHECK_TEXT(mlirOperationGetAttributeByName(find(module, "t.use"), str("of")), "@f");
}

static void note_table(MlirOperation table, bool all_uses_visible, void *outer) {
  collect(str(format("%s:%d ", table.ptr == outer ? "outer" : "inner", all_uses_visible)), NULL);
}

Test(symbols, walking_tables) {
  MlirOperation module = parse(source);
  mlirSymbolTableWalkSymbolTables(module, true, note_table, module.ptr);
  CHECK_TEXT(take_text(), "inner:1 outer:1 ");
  mlirOperationSetAttributeByName(module, str("sym_name"), attr("\"outer\""));
  mlirSymbolTableWalkSymbolTables(module, false, note_table, module.ptr);
  CHECK_TEXT(take_text(), "inner:1 outer:0 ");
}

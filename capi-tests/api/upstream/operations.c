// Modules and operations: creating them, their parts and attributes, moving and walking them.
#include "support/fixture.h"

#include <stdlib.h>
#include <unistd.h>

SUITE(modules);

Test(modules, empty) {
  MlirModule module = mlirModuleCreateEmpty(nowhere);
  MlirOperation op = mlirModuleGetOperation(module);
  CHECK_TEXT(op, "module {\n}\n");
  CHECK_SAME(mlirModuleGetContext(module), context);
  CHECK_SAME(mlirModuleGetBody(module), block_at(op, 0));
  CHECK(mlirModuleEqual(mlirModuleFromOperation(op), module));
  CHECK(!mlirModuleEqual(mlirModuleFromOperation(parse("")), module));
  CHECK(mlirModuleHashValue(module) == mlirModuleHashValue(mlirModuleFromOperation(op)));
  CHECK(mlirModuleIsNull(mlirModuleFromOperation(keep(create_op("t.a")))));
  mlirModuleDestroy(module);
}

Test(modules, from_text) {
  CHECK_TEXT(parse("\"t.a\"() : () -> ()"), "module {\n  \"t.a\"() : () -> ()\n}\n");
  CHECK_TEXT(parse("module @m {}"), "module @m {\n}\n");
  CHECK_NULL(mlirModuleCreateParse(context, str("\nfunc.func")));
  CHECK_CONTAINS(take_diagnostics(), "loc(\"-\":2:");
  CHECK_NULL(mlirModuleCreateParse(context, str("func.func @f() -> i1 { return }")));
  CHECK_ERROR();
}

Test(modules, from_a_file) {
  char path[] = "/tmp/mlirc-test-XXXXXX";
  int file = mkstemp(path);
  CHECK_INT(write(file, " module {}", 10), 10);
  close(file);
  MlirOperation op = keep(mlirModuleGetOperation(mlirModuleCreateParseFromFile(context, str(path))));
  CHECK_TEXT(mlirOperationGetLocation(op), format("loc(\"%s\":1:2)", path));
  unlink(path);
  CHECK_NULL(mlirModuleCreateParseFromFile(context, str(path)));
  CHECK_CONTAINS(take_diagnostics(), path);
}

SUITE(operations);

static const char *const branching = "func.func @f(%a: i32, %b: i32) {\n"
                                     "  %0:2 = \"t.pair\"(%a, %b) ({}, {}) : (i32, i32) -> (i1, i2)\n"
                                     "  cf.cond_br %0#0, ^left, ^right\n"
                                     "^left: return\n"
                                     "^right: return\n"
                                     "}";

Test(operations, from_text) {
  MlirOperation op = keep(mlirOperationCreateParse(context, str("%0 = arith.constant 1 : i8"), str("in.mlir")));
  CHECK_TEXT(mlirOperationGetName(op), "arith.constant");
  CHECK_TEXT(mlirOperationGetLocation(op), "loc(\"in.mlir\":1:6)");
  CHECK_NULL(mlirOperationGetBlock(op));
  CHECK_NULL(mlirOperationCreateParse(context, str("module {} module {}"), str("")));
  CHECK_ERROR();
}

Test(operations, from_a_state) {
  MlirOperation func = find(parse(branching), "func.func");
  MlirBlock entry = block_at(func, 0), inner = mlirBlockCreate(0, NULL, NULL);
  MlirRegion region = mlirRegionCreate();
  mlirRegionAppendOwnedBlock(region, inner);
  MlirOperationState state = mlirOperationStateGet(str("t.all"), nowhere);
  mlirOperationStateAddResults(&state, LIST(MlirType, type("i1")));
  mlirOperationStateAddResults(&state, LIST(MlirType, type("i2"), type("i3")));
  mlirOperationStateAddOperands(&state, 0, NULL);
  mlirOperationStateAddOperands(&state, LIST(MlirValue, mlirBlockGetArgument(entry, 1)));
  mlirOperationStateAddOwnedRegions(&state, 1, &region);
  mlirOperationStateAddSuccessors(&state, LIST(MlirBlock, block_at(func, 2)));
  mlirOperationStateAddAttributes(&state, LIST(MlirNamedAttribute, named("z", "1"), named("a", "unit")));
  CHECK(state.nResults == 3 && state.nOperands == 1 && state.nAttributes == 2);
  MlirOperation op = mlirOperationCreate(&state);
  CHECK_SAME(mlirBlockGetParentOperation(inner), op);
  mlirOperationDestroy(find(func, "cf.cond_br"));
  mlirBlockAppendOwnedOperation(entry, op);
  CHECK_TEXT(op, "%1:3 = \"t.all\"(%arg1)[^bb2] ({\n^bb0:\n}) {a, z = 1 : i64} : (i32) -> (i1, i2, i3)");
}

static MlirOperation create_inferred(const char *name, intptr_t count, MlirNamedAttribute *attributes) {
  MlirOperationState state = mlirOperationStateGet(str(name), nowhere);
  mlirOperationStateAddAttributes(&state, count, attributes);
  mlirOperationStateEnableResultTypeInference(&state);
  return mlirOperationCreate(&state);
}

Test(operations, with_inferred_types) {
  MlirOperation op = keep(create_inferred("arith.constant", LIST(MlirNamedAttribute, named("value", "2 : i9"))));
  CHECK_TEXT(mlirValueGetType(result_of(op)), "i9");
  CHECK_NULL(create_inferred("t.unknown", 0, NULL));
  CHECK_ERROR();
  CHECK_NULL(create_inferred("func.return", 0, NULL));
  CHECK_ERROR();
}

Test(operations, identity) {
  MlirOperation module = parse(branching), func = find(module, "func.func"), pair = find(module, "t.pair");
  CHECK(mlirOperationEqual(pair, pair) && !mlirOperationEqual(pair, func) && !mlirOperationIsNull(pair));
  CHECK(mlirOperationHashValue(pair) == mlirOperationHashValue(find(func, "t.pair")));
  CHECK_SAME(mlirOperationGetContext(pair), context);
  CHECK_SAME(mlirOperationGetParentOperation(pair), func);
  CHECK_NULL(mlirOperationGetParentOperation(module));
  CHECK_SAME(mlirOperationGetBlock(pair), block_at(func, 0));
  CHECK_SAME(mlirOperationGetNextInBlock(pair), find(func, "cf.cond_br"));
  CHECK_NULL(mlirOperationGetNextInBlock(func));
  CHECK_NULL(mlirOperationGetTypeID(pair));
  CHECK_SAME(mlirOperationGetTypeID(module), mlirOperationGetTypeID(parse("")));
  CHECK(!mlirTypeIDEqual(mlirOperationGetTypeID(module), mlirOperationGetTypeID(func)));
  CHECK_TEXT(mlirOperationGetLocation(pair), "loc(\"-\":2:10)");
  mlirOperationSetLocation(pair, nowhere);
  CHECK_SAME(mlirOperationGetLocation(pair), nowhere);
}

Test(operations, operands) {
  MlirOperation pair = find(parse(branching), "t.pair");
  MlirValue a = mlirOperationGetOperand(pair, 0), b = mlirOperationGetOperand(pair, 1);
  CHECK_INT(mlirOperationGetNumOperands(pair), 2);
  mlirOperationSetOperand(pair, 0, b);
  CHECK_CONTAINS(pair, "(%arg1, %arg1)");
  mlirOperationSetOperands(pair, LIST(MlirValue, a, b, a, b, a));
  CHECK_CONTAINS(pair, "(%arg0, %arg1, %arg0, %arg1, %arg0)");
  mlirOperationReplaceUsesOfWith(pair, a, b);
  CHECK_NULL(mlirValueGetFirstUse(a));
  mlirOperationSetOperands(pair, 0, NULL);
  CHECK_NULL(mlirValueGetFirstUse(b));
}

Test(operations, results_regions_and_successors) {
  MlirOperation func = find(parse(branching), "func.func"), pair = find(func, "t.pair");
  MlirOperation branch = find(func, "cf.cond_br");
  CHECK_INT(mlirOperationGetNumResults(pair), 2);
  CHECK_TEXT(mlirValueGetType(mlirOperationGetResult(pair, 1)), "i2");
  CHECK_INT(mlirOperationGetNumRegions(pair), 2);
  MlirRegion second = mlirRegionGetNextInOperation(mlirOperationGetFirstRegion(pair));
  CHECK_SAME(second, mlirOperationGetRegion(pair, 1));
  CHECK(mlirRegionIsNull(mlirRegionGetNextInOperation(second)));
  CHECK_NULL(mlirOperationGetFirstRegion(branch));
  CHECK_INT(mlirOperationGetNumSuccessors(branch), 2);
  CHECK_SAME(mlirOperationGetSuccessor(branch, 1), block_at(func, 2));
  mlirOperationSetSuccessor(branch, 1, block_at(func, 1));
  CHECK_TEXT(branch, "cf.cond_br %0#0, ^bb1, ^bb1");
}

Test(operations, inherent_attributes) {
  MlirOperation func = find(parse("func.func private @f() attributes {t.x}"), "func.func");
  CHECK(mlirOperationHasInherentAttributeByName(func, str("sym_name")));
  CHECK(mlirOperationHasInherentAttributeByName(func, str("arg_attrs")));
  CHECK(!mlirOperationHasInherentAttributeByName(func, str("t.x")));
  CHECK_NULL(mlirOperationGetInherentAttributeByName(func, str("arg_attrs")));
  CHECK_NULL(mlirOperationGetInherentAttributeByName(func, str("t.x")));
  mlirOperationSetInherentAttributeByName(func, str("sym_name"), attr("\"g\""));
  CHECK_TEXT(mlirOperationGetInherentAttributeByName(func, str("sym_name")), "\"g\"");
  mlirOperationSetInherentAttributeByName(func, str("sym_visibility"), mlirAttributeGetNull());
  CHECK_NULL(mlirOperationGetAttributeByName(func, str("sym_visibility")));
}

Test(operations, discardable_attributes) {
  MlirOperation func = find(parse("func.func private @f() attributes {t.x}"), "func.func");
  mlirOperationSetDiscardableAttributeByName(func, str("t.a"), attr("1"));
  CHECK_INT(mlirOperationGetNumDiscardableAttributes(func), 2);
  CHECK_TEXT(mlirOperationGetDiscardableAttribute(func, 0).name, "t.a");
  CHECK_TEXT(mlirOperationGetDiscardableAttribute(func, 1).attribute, "unit");
  CHECK_SAME(mlirOperationGetDiscardableAttributeByName(func, str("t.a")), attr("1"));
  CHECK_NULL(mlirOperationGetDiscardableAttributeByName(func, str("sym_name")));
  CHECK(mlirOperationRemoveDiscardableAttributeByName(func, str("t.x")));
  CHECK(!mlirOperationRemoveDiscardableAttributeByName(func, str("t.x")));
  CHECK(!mlirOperationRemoveDiscardableAttributeByName(func, str("sym_name")));
  CHECK_TEXT(func, "func.func private @f() attributes {t.a = 1 : i64}");
}

static const char *attribute_names(MlirOperation op) {
  const char *names = "";
  for (intptr_t i = 0; i < mlirOperationGetNumAttributes(op); i++)
    names = format("%s%s ", names, TEXT(mlirOperationGetAttribute(op, i).name));
  return names;
}

Test(operations, all_attributes) {
  MlirOperation func = find(parse("func.func private @f() attributes {t.x, a.y, m.z}"), "func.func");
  CHECK_TEXT(attribute_names(func), "a.y function_type m.z sym_name sym_visibility t.x ");
  CHECK_TEXT(mlirOperationGetAttribute(func, 1).attribute, "() -> ()");
  mlirOperationSetAttributeByName(func, str("sym_name"), attr("\"g\""));
  mlirOperationSetAttributeByName(func, str("t.x"), attr("2"));
  CHECK_TEXT(mlirOperationGetAttributeByName(func, str("sym_name")), "\"g\"");
  CHECK_SAME(mlirOperationGetAttributeByName(func, str("t.x")), attr("2"));
  CHECK_NULL(mlirOperationGetAttributeByName(func, str("missing")));
  CHECK(mlirOperationRemoveAttributeByName(func, str("a.y")) && !mlirOperationRemoveAttributeByName(func, str("a.y")));
  CHECK_TEXT(func, "func.func private @g() attributes {m.z, t.x = 2 : i64}");
}

Test(operations, segment_sizes_are_attributes) {
  MlirOperation branch = find(parse(branching), "cf.cond_br");
  CHECK_TEXT(attribute_names(branch), "operandSegmentSizes ");
  CHECK_TEXT(mlirOperationGetInherentAttributeByName(branch, str("operandSegmentSizes")), "array<i32: 1, 0, 0>");
  MlirOperation empty = keep(create_op("cf.cond_br"));
  CHECK_TEXT(mlirOperationGetAttributeByName(empty, str("operandSegmentSizes")), "array<i32: 0, 0, 0>");
  mlirOperationSetAttributeByName(empty, str("operand_segment_sizes"), attr("array<i32: 1, 2, 3>"));
  CHECK_TEXT(mlirOperationGetAttributeByName(empty, str("operandSegmentSizes")), "array<i32: 1, 2, 3>");
}

Test(operations, clone_and_verify) {
  MlirOperation module = parse(branching), copy = keep(mlirOperationClone(module));
  CHECK_TEXT(copy, TEXT(module));
  mlirOperationDestroy(find(copy, "cf.cond_br"));
  CHECK(mlirOperationVerify(module));
  CHECK(!mlirOperationVerify(keep(create_op("arith.addi"))));
  CHECK_ERROR();
}

Test(operations, moving) {
  MlirOperation module = parse("\"t.a\"() : () -> () \"t.b\"() : () -> () \"t.c\"() : () -> ()");
  MlirOperation a = find(module, "t.a"), b = find(module, "t.b"), c = find(module, "t.c");
  CHECK(mlirOperationIsBeforeInBlock(a, c) && !mlirOperationIsBeforeInBlock(c, a));
  CHECK(!mlirOperationIsBeforeInBlock(a, a));
  mlirOperationMoveAfter(a, c);
  mlirOperationMoveBefore(c, b);
  CHECK_TEXT(op_names(block_at(module, 0)), "t.c t.b t.a");
  CHECK(mlirOperationIsBeforeInBlock(c, a));
  mlirOperationMoveAfter(b, c);
  mlirOperationMoveBefore(b, a);
  CHECK_TEXT(op_names(block_at(module, 0)), "t.c t.b t.a");
  mlirOperationRemoveFromParent(keep(b));
  CHECK_NULL(mlirOperationGetBlock(b));
  mlirOperationDestroy(c);
  CHECK_TEXT(op_names(block_at(module, 0)), "t.a");
}

static const char *const nest = "\"t.a\"() ({ \"t.b\"() ({ \"t.c\"() : () -> () }) : () -> ()\n"
                                "             \"t.d\"() : () -> () }) : () -> ()";

// Notes the last letter of each name, and gives the answer at `t.b`.
static MlirWalkResult note_visit(MlirOperation op, void *answer) {
  const char *letter = TEXT(mlirOperationGetName(op)) + 2;
  collect(str(letter), NULL);
  return *letter == 'b' ? *(MlirWalkResult *)answer : MlirWalkResultAdvance;
}

Test(operations, walking) {
  struct {
    MlirWalkOrder order;
    MlirWalkResult answer;
    const char *visits;
  } rows[] = {
      {MlirWalkPreOrder, MlirWalkResultAdvance, "abcd"}, {MlirWalkPreOrder, MlirWalkResultSkip, "abd"},
      {MlirWalkPreOrder, MlirWalkResultInterrupt, "ab"}, {MlirWalkPostOrder, MlirWalkResultAdvance, "cbda"},
      {MlirWalkPostOrder, MlirWalkResultSkip, "cbda"},   {MlirWalkPostOrder, MlirWalkResultInterrupt, "cb"},
  };
  FOR_ROWS(row, rows) {
    mlirOperationWalk(find(parse(nest), "t.a"), note_visit, &row->answer, row->order);
    CHECK_TEXT(take_text(), row->visits);
  }
}

static MlirWalkResult destroy_b(MlirOperation op, void *unused) {
  (void)unused;
  if (strcmp(TEXT(mlirOperationGetName(op)), "t.b") != 0) return MlirWalkResultAdvance;
  mlirOperationDestroy(op);
  return MlirWalkResultSkip;
}

Test(operations, destroying_during_a_walk) {
  const MlirWalkOrder orders[] = {MlirWalkPreOrder, MlirWalkPostOrder};
  FOR_ROWS(order, orders) {
    MlirOperation a = find(parse(nest), "t.a");
    mlirOperationWalk(a, destroy_b, NULL, *order);
    CHECK_TEXT(op_names(block_at(a, 0)), "t.d");
  }
}

// The small functions that came after MLIR 22, and where we answer better than it does.
#include "support/fixture.h"

SUITE(later);

Test(later, loaded_dialects) {
  CHECK_SAME(mlirContextGetLoadedDialect(context, str("arith")), mlirContextGetOrLoadDialect(context, str("arith")));
  CHECK_NULL(mlirContextGetLoadedDialect(context, str("t")));
}

Test(later, unknown_locations) {
  CHECK(mlirLocationIsAUnknown(nowhere) && !mlirLocationIsAUnknown(mlirLocationNameGet(context, str("n"), nowhere)));
  CHECK_SAME(mlirAttributeGetTypeID(mlirLocationGetAttribute(nowhere)), mlirLocationUnknownGetTypeID());
}

Test(later, operand_slots) {
  MlirOperation op = find(parse("%0 = \"t.a\"() : () -> i8  \"t.b\"(%0, %0) : (i8, i8) -> ()"), "t.b");
  MlirOpOperand use = mlirOperationGetOpOperand(op, 1);
  CHECK_SAME(mlirOpOperandGetOwner(use), op);
  CHECK_INT(mlirOpOperandGetOperandNumber(use), 1);
}

Test(later, integers_as_words) {
  MlirAttribute wide = mlirIntegerAttrGetFromWords(type("i65"), LIST(uint64_t, 5, 3, 9));
  CHECK_SAME(wide, attr("0x10000000000000005 : i65"));
  CHECK_SAME(mlirIntegerAttrGetFromWords(type("i128"), LIST(uint64_t, UINT64_MAX)), attr("0xFFFFFFFFFFFFFFFF : i128"));
  CHECK_SAME(mlirIntegerAttrGetFromWords(type("index"), 0, NULL), attr("0 : index"));
  CHECK_INT(mlirIntegerAttrGetValueBitWidth(wide), 65);
  CHECK_INT(mlirIntegerAttrGetValueBitWidth(attr("1 : index")), 64);
  CHECK_INT(mlirIntegerAttrGetValueNumWords(wide), 2);
  uint64_t words[] = {0, 0, 7};
  mlirIntegerAttrGetValueWords(wide, words);
  CHECK(words[0] == 5 && words[1] == 1 && words[2] == 7);
}

Test(later, distinct_attributes) {
  CHECK_TEXT(mlirDistinctAttrCreate(attr("true")), "distinct[0]<true>");
  CHECK(!mlirAttributeEqual(mlirDistinctAttrCreate(attr("true")), mlirDistinctAttrCreate(attr("true"))));
}

Test(later, structural_equivalence) {
  const struct {
    const char *op;
    uint32_t needs;
  } rows[] = {
      {"arith.addi %x, %y : i8 loc(unknown)", 0},
      {"arith.addi %x, %y : i8 loc(\"other\")", MlircEquivalenceIgnoreLocations},
      {"arith.addi %x, %y {t.a} : i8 loc(unknown)", MlircEquivalenceIgnoreDiscardableAttributes},
      {"arith.addi %x, %y overflow<nsw> : i8 loc(unknown)", MlircEquivalenceIgnoreProperties},
      {"arith.addi %y, %x : i8 loc(unknown)", MlircEquivalenceIgnoreOperandOrder},
      {"arith.addi %x, %x : i8 loc(unknown)", UINT32_MAX},
      {"arith.muli %x, %y : i8 loc(unknown)", UINT32_MAX},
  };
  FOR_ROWS(row, rows) {
    MlirOperation a =
        find(parse(format("func.func @f(%%x: i8, %%y: i8) { %s %s return }", rows[0].op, row->op)), "arith.addi");
    MlirOperation b = mlirOperationGetNextInBlock(a);
    for (uint32_t flags = 0; flags < 16; flags++) {
      bool expected = (flags & row->needs) == row->needs;
      CHECK_INT(mlirOperationIsStructurallyEquivalent(a, b, flags), expected);
      if (expected) CHECK(mlirOperationStructuralHashValue(a, flags) == mlirOperationStructuralHashValue(b, flags));
    }
  }
}

Test(later, structural_equivalence_looks_into_regions) {
  MlirOperation module = parse("func.func @f(%x: i8, %y: i8) -> i8 { return %x : i8 }");
  MlirOperation copy = keep(mlirOperationClone(module)), end = find(copy, "func.return");
  CHECK(mlirOperationIsStructurallyEquivalent(module, copy, 0));
  CHECK(mlirOperationStructuralHashValue(module, 0) == mlirOperationStructuralHashValue(copy, 0));
  mlirOperationSetOperand(end, 0, mlirBlockGetArgument(mlirOperationGetBlock(end), 1));
  CHECK(!mlirOperationIsStructurallyEquivalent(module, copy, 0));
}

Test(later, boolean_resources_hold_a_byte_each) {
  MlirAttribute flags =
      mlirUnmanagedDenseBoolResourceElementsAttrGet(type("tensor<3xi1>"), str("b"), LIST(int, 0, 256, 0));
  for (int i = 0; i < 3; i++) CHECK_INT(mlirDenseBoolResourceElementsAttrGetValue(flags, i), i == 1);
}

Test(later, properties_of_unregistered_operations) {
  MlirOperation op = keep(create_op("t.a"));
  CHECK(!mlirOperationHasInherentAttributeByName(op, str("p")));
  mlirOperationSetInherentAttributeByName(op, str("p"), attr("true"));
  CHECK(mlirOperationHasInherentAttributeByName(op, str("p")));
  CHECK_TEXT(mlirOperationGetInherentAttributeByName(op, str("p")), "true");
  CHECK_TEXT(op, "\"t.a\"() <{p = true}> : () -> ()\n");
}

static MlirWalkResult count_op(MlirOperation op, void *count) {
  *(int *)count += op.ptr != NULL;
  return MlirWalkResultAdvance;
}

Test(later, built_ir_may_be_very_deep) {
  enum { DEPTH = 100000 };
  MlirOperation module = parse("");
  MlirBlock outer = block_at(module, 0);
  for (int i = 0; i < DEPTH; i++) {
    MlirRegion region = mlirRegionCreate();
    MlirOperationState state = mlirOperationStateGet(str("t.nest"), nowhere);
    mlirOperationStateAddOwnedRegions(&state, 1, &region);
    MlirOperation op = mlirOperationCreate(&state);
    mlirBlockAppendOwnedOperation(outer, op);
    outer = mlirBlockCreate(0, NULL, NULL);
    mlirRegionAppendOwnedBlock(mlirOperationGetRegion(op, 0), outer);
  }
  int count = 0;
  mlirOperationWalk(keep(mlirOperationClone(module)), count_op, &count, MlirWalkPostOrder);
  CHECK_INT(count, DEPTH + 1);
  CHECK(mlirOperationVerify(module));
}

Test(later, built_sums_may_be_very_long) {
  enum { TERMS = 100000 };
  MlirAffineExpr first = mlirAffineDimExprGet(context, 0), sum = first;
  for (int i = 1; i < TERMS; i++) sum = mlirAffineAddExprGet(sum, mlirAffineDimExprGet(context, i));
  CHECK(mlirAffineExprIsPureAffine(sum) && mlirAffineExprIsFunctionOfDim(sum, 0));
  CHECK(!mlirAffineExprIsMultipleOf(sum, 2));
  CHECK_INT(mlirAffineExprGetLargestKnownDivisor(sum), 1);
  CHECK_CONTAINS(mlirAffineExprShiftDims(sum, TERMS, 1, 0), "d99999 + d100000");
  MlirAffineMap map = mlirAffineMapGet(context, TERMS, 0, 1, &sum);
  CHECK_SAME(mlirAffineMapReplace(map, first, first, TERMS, 0), map);
}

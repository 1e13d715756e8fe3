// Affine expressions, maps and integer sets.
#include "support/fixture.h"

SUITE(affine);

static MlirAffineExpr expr(const char *text) {
  return mlirAffineMapGetResult(affine_map(format("(d0, d1, d2)[s0, s1] -> (%s)", text)), 0);
}

Test(affine, leaves) {
  MlirAffineExpr dim = mlirAffineDimExprGet(context, 2), symbol = mlirAffineSymbolExprGet(context, 1),
                 constant = mlirAffineConstantExprGet(context, -4);
  CHECK(mlirAffineExprEqual(dim, expr("d2")) && !mlirAffineExprEqual(dim, symbol) && !mlirAffineExprIsNull(dim));
  CHECK_SAME(mlirAffineExprGetContext(dim), context);
  CHECK(mlirAffineExprIsADim(dim) && !mlirAffineExprIsADim(symbol) && !mlirAffineExprIsABinary(dim));
  CHECK(mlirAffineExprIsASymbol(symbol) && !mlirAffineExprIsASymbol(constant));
  CHECK(mlirAffineExprIsAConstant(constant) && !mlirAffineExprIsAConstant(dim));
  CHECK_INT(mlirAffineDimExprGetPosition(dim), 2);
  CHECK_INT(mlirAffineSymbolExprGetPosition(symbol), 1);
  CHECK_INT(mlirAffineConstantExprGetValue(constant), -4);
}

Test(affine, binary_expressions) {
  const struct {
    MlirAffineExpr (*get)(MlirAffineExpr, MlirAffineExpr);
    bool (*is)(MlirAffineExpr);
    const char *text, *folded;
  } rows[] = {
      {mlirAffineAddExprGet, mlirAffineExprIsAAdd, "d0 + s0", "-5"},
      {mlirAffineMulExprGet, mlirAffineExprIsAMul, "d0 * s0", "-14"},
      {mlirAffineModExprGet, mlirAffineExprIsAMod, "d0 mod s0", "1"},
      {mlirAffineFloorDivExprGet, mlirAffineExprIsAFloorDiv, "d0 floordiv s0", "-4"},
      {mlirAffineCeilDivExprGet, mlirAffineExprIsACeilDiv, "d0 ceildiv s0", "-3"},
  };
  FOR_ROWS(row, rows) {
    MlirAffineExpr built = row->get(expr("d0"), expr("s0"));
    CHECK_TEXT(built, row->text);
    CHECK(mlirAffineExprIsABinary(built));
    FOR_ROWS(other, rows) CHECK_INT(other->is(built), other == row);
    CHECK_TEXT(mlirAffineBinaryOpExprGetLHS(built), "d0");
    CHECK_TEXT(mlirAffineBinaryOpExprGetRHS(built), "s0");
    CHECK_TEXT(row->get(expr("-7"), expr("2")), row->folded);
  }
}

Test(affine, properties_of_expressions) {
  CHECK(mlirAffineExprIsSymbolicOrConstant(expr("s0 + 1")) && !mlirAffineExprIsSymbolicOrConstant(expr("d0 + s0")));
  CHECK(mlirAffineExprIsPureAffine(expr("d0 * 2 + s0 mod 3")) && !mlirAffineExprIsPureAffine(expr("d0 * s0")));
  CHECK_INT(mlirAffineExprGetLargestKnownDivisor(expr("d0 * 12 + 18")), 6);
  CHECK_INT(mlirAffineExprGetLargestKnownDivisor(expr("d0")), 1);
  CHECK(mlirAffineExprIsMultipleOf(expr("d0 * 12"), 4) && !mlirAffineExprIsMultipleOf(expr("d0 * 12"), 5));
  CHECK(mlirAffineExprIsFunctionOfDim(expr("d1 + s0"), 1) && !mlirAffineExprIsFunctionOfDim(expr("d1 + s0"), 0));
}

Test(affine, transformed_expressions) {
  CHECK_TEXT(mlirAffineExprCompose(expr("d0 + d1"), affine_map("(d0)[s0] -> (d0 * 2, s0)")), "d0 * 2 + s0");
  CHECK_TEXT(mlirAffineExprShiftDims(expr("d0 + d1 + s0"), 2, 3, 1), "d0 + d4 + s0");
  CHECK_TEXT(mlirAffineExprShiftSymbols(expr("d0 + s0 + s1"), 2, 3, 1), "d0 + s0 + s4");
  CHECK_TEXT(mlirSimplifyAffineExpr(expr("(d0 + d1) * 2 - d0 - d1 * 2 + s0"), 3, 2), "d0 + s0");
}

Test(affine, getting_maps) {
  CHECK_TEXT(mlirAffineMapEmptyGet(context), "() -> ()");
  CHECK_TEXT(mlirAffineMapZeroResultGet(context, 2, 1), "(d0, d1)[s0] -> ()");
  CHECK_TEXT(mlirAffineMapConstantGet(context, -2), "() -> (-2)");
  CHECK_TEXT(mlirAffineMapMultiDimIdentityGet(context, 2), "(d0, d1) -> (d0, d1)");
  CHECK_TEXT(mlirAffineMapMinorIdentityGet(context, 3, 2), "(d0, d1, d2) -> (d1, d2)");
  CHECK_TEXT(mlirAffineMapPermutationGet(context, LIST(unsigned, 1, 2, 0)), "(d0, d1, d2) -> (d1, d2, d0)");
  MlirAffineMap map = mlirAffineMapGet(context, 2, 1, LIST(MlirAffineExpr, expr("d1 + s0")));
  CHECK(mlirAffineMapEqual(map, affine_map("(i, j)[n] -> (j + n)")));
  CHECK(!mlirAffineMapEqual(map, mlirAffineMapEmptyGet(context)) && !mlirAffineMapIsNull(map));
  CHECK_SAME(mlirAffineMapGetContext(map), context);
  CHECK_INT(mlirAffineMapGetNumDims(map), 2);
  CHECK_INT(mlirAffineMapGetNumSymbols(map), 1);
  CHECK_INT(mlirAffineMapGetNumInputs(map), 3);
  CHECK_INT(mlirAffineMapGetNumResults(map), 1);
  CHECK_INT(mlirAffineMapGetSingleConstantResult(affine_map("(i) -> (7)")), 7);
}

Test(affine, properties_of_maps) {
  bool (*const predicates[])(MlirAffineMap) = {mlirAffineMapIsIdentity,    mlirAffineMapIsMinorIdentity,
                                               mlirAffineMapIsEmpty,       mlirAffineMapIsSingleConstant,
                                               mlirAffineMapIsPermutation, mlirAffineMapIsProjectedPermutation};
  const struct {
    const char *map, *answers;
  } rows[] = {
      {"() -> ()", "yyy-yy"},          {"(i, j) -> (i, j)", "yy--yy"}, {"(i, j) -> (j)", "-y---y"},
      {"(i, j) -> (j, i)", "----yy"},  {"(i, j) -> (i, i)", "------"}, {"(i) -> (0)", "---y--"},
      {"(i)[n] -> (i + n)", "------"}, {"(i)[n] -> (i)", "y-----"},
  };
  FOR_ROWS(row, rows) {
    char answers[COUNT(predicates) + 1] = {0};
    for (intptr_t i = 0; i < COUNT(predicates); i++) answers[i] = predicates[i](affine_map(row->map)) ? 'y' : '-';
    CHECK_TEXT(answers, row->answers);
  }
}

static void store_map(void *maps, intptr_t index, MlirAffineMap map) { ((MlirAffineMap *)maps)[index] = map; }

Test(affine, derived_maps) {
  MlirAffineMap map = affine_map("(i, j) -> (i, j, i + j)");
  CHECK_TEXT(mlirAffineMapGetSubMap(map, LIST(intptr_t, 2, 0)), "(d0, d1) -> (d0 + d1, d0)");
  CHECK_TEXT(mlirAffineMapGetMajorSubMap(map, 1), "(d0, d1) -> (d0)");
  CHECK_TEXT(mlirAffineMapGetMinorSubMap(map, 2), "(d0, d1) -> (d1, d0 + d1)");
  CHECK_SAME(mlirAffineMapGetMajorSubMap(map, 9), map);
  CHECK_SAME(mlirAffineMapGetMinorSubMap(map, 9), map);
  CHECK_NULL(mlirAffineMapGetMajorSubMap(map, 0));
  CHECK_NULL(mlirAffineMapGetMinorSubMap(map, 0));
  CHECK_TEXT(mlirAffineMapReplace(map, expr("d1"), expr("s0"), 1, 1), "(d0)[s0] -> (d0, s0, d0 + s0)");

  MlirAffineMap maps[] = {affine_map("(i)[a, b, c] -> (i + c)"), affine_map("(i)[a, b, c] -> (a)")}, compressed[2];
  mlirAffineMapCompressUnusedSymbols(maps, 2, compressed, store_map);
  CHECK_TEXT(compressed[0], "(d0)[s0, s1] -> (d0 + s1)");
  CHECK_TEXT(compressed[1], "(d0)[s0, s1] -> (s0)");
}

Test(affine, integer_sets) {
  MlirIntegerSet set = mlirIntegerSetGet(context, 2, 1, LIST(MlirAffineExpr, expr("d0 - s0"), expr("d1"), expr("d0")),
                                         (bool[]){true, false, false});
  MlirIntegerSet empty = mlirIntegerSetEmptyGet(context, 2, 1);
  CHECK_TEXT(set, "(d0, d1)[s0] : (d0 - s0 == 0, d1 >= 0, d0 >= 0)");
  CHECK_TEXT(empty, "(d0, d1)[s0] : (1 == 0)");
  CHECK(mlirIntegerSetEqual(set, set) && !mlirIntegerSetEqual(set, empty) && !mlirIntegerSetIsNull(set));
  CHECK(mlirIntegerSetIsCanonicalEmpty(empty) && !mlirIntegerSetIsCanonicalEmpty(set));
  CHECK_SAME(mlirIntegerSetGetContext(set), context);
  CHECK_INT(mlirIntegerSetGetNumDims(set), 2);
  CHECK_INT(mlirIntegerSetGetNumSymbols(set), 1);
  CHECK_INT(mlirIntegerSetGetNumInputs(set), 3);
  CHECK_INT(mlirIntegerSetGetNumConstraints(set), 3);
  CHECK_INT(mlirIntegerSetGetNumEqualities(set), 1);
  CHECK_INT(mlirIntegerSetGetNumInequalities(set), 2);
  CHECK_TEXT(mlirIntegerSetGetConstraint(set, 1), "d1");
  CHECK(mlirIntegerSetIsConstraintEq(set, 0) && !mlirIntegerSetIsConstraintEq(set, 1));
  CHECK_TEXT(mlirIntegerSetReplaceGet(set, (MlirAffineExpr[]){expr("d0"), expr("d0 + 1")},
                                      (MlirAffineExpr[]){expr("4")}, 1, 0),
             "(d0) : (d0 - 4 == 0, d0 + 1 >= 0, d0 >= 0)");
}

// Misuse of types, attributes, locations and affine objects.
#include "misuse.h"

#include <mlir-c/Dialect/Complex.h>

SUITE(terms);

Test(terms, of_the_wrong_kind) {
  CHECK_REFUSED_ZERO(mlirIntegerTypeGetWidth(type("f32")), "'type' must be an integer type, but is f32");
  CHECK_REFUSED_ZERO(mlirShapedTypeGetRank(type("tensor<*xf32>")), "with a rank");
  CHECK_REFUSED_ZERO(mlirMemRefTypeGetLayout(type("memref<*xf32>")), "a ranked memref");
  CHECK_REFUSED_ZERO(mlirIntegerAttrGet(type("f32"), 1), "an integer or index type");
  CHECK_REFUSED_ZERO(mlirFloatAttrDoubleGet(context, type("i32"), 1), "a float type");
  CHECK_REFUSED_ZERO(mlirBoolAttrGetValue(attr("1")), "a boolean");
  CHECK_REFUSED_ZERO(mlirIntegerAttrGetValueInt(attr("0x10000000000000000 : i128")), "fits in 64 bits");
  CHECK_REFUSED_ZERO(mlirSymbolRefAttrGet(context, str("a"), LIST(MlirAttribute, attr("@b::@c"))), "flat");
  CHECK_REFUSED_ZERO(mlirDenseI64ArrayGetElement(attr("array<i8: 1>"), 0), "a dense array of i64");
  CHECK_REFUSED_ZERO(mlirLocationCallSiteGetCallee(nowhere), "a call site");
  CHECK_REFUSED_ZERO(mlirAffineBinaryOpExprGetLHS(mlirAffineDimExprGet(context, 0)), "a binary expression");
  CHECK_REFUSED_ZERO(mlirComplexAttrDoubleGet(context, type("complex<i8>"), 0, 0), "a complex type of floats");
  CHECK_REFUSED(mlirStringAttrGetValue(attr("1")), "a string");
}

Test(terms, out_of_range) {
  CHECK_REFUSED_ZERO(mlirTupleTypeGetType(type("tuple<i1>"), 1), "'pos' is 1, out of the range [0, 1)");
  CHECK_REFUSED_ZERO(mlirShapedTypeGetDimSize(type("vector<2xi1>"), -1), "'dim' is -1");
  CHECK_REFUSED_ZERO(mlirIntegerTypeGet(context, 1 << 24), "'bitwidth'");
  CHECK_REFUSED_ZERO(mlirArrayAttrGet(context, -1, NULL), "'numElements' is -1");
  CHECK_REFUSED_ZERO(mlirDictionaryAttrGetElement(attr("{a}"), 1), "'pos'");
  CHECK_REFUSED_ZERO(mlirAffineMapMultiDimIdentityGet(context, INTPTR_MAX), "'numDims'");
  CHECK_REFUSED_ZERO(mlirAffineMapGetSubMap(affine_map("(i) -> (i)"), LIST(intptr_t, 1)), "'positions[i]' is 1");
}

Test(terms, that_cannot_exist) {
  MlirAffineExpr d1 = mlirAffineDimExprGet(context, 1);
  CHECK_REFUSED_ZERO(mlirVectorTypeGet(LIST(int64_t, 0), type("i8")), "");
  CHECK_REFUSED_ZERO(mlirComplexTypeGet(type("index")), "");
  CHECK_REFUSED_ZERO(mlirOpaqueTypeGet(context, str("a b"), str("")), "'a b' is not a valid dialect namespace");
  CHECK_REFUSED_ZERO(mlirDictionaryAttrGet(context, LIST(MlirNamedAttribute, named("a", "1"), named("a", "2"))),
                     "twice");
  CHECK_REFUSED_ZERO(mlirDictionaryAttrGet(context, LIST(MlirNamedAttribute, named("", "1"))), "has no name");
  CHECK_REFUSED_ZERO(mlirAffineMapGet(context, 1, 0, 1, &d1), "d1 uses more than 1 dimensions");
  CHECK_REFUSED_ZERO(mlirSimplifyAffineExpr(d1, 1, 0), "d1 uses more");
  CHECK_REFUSED_ZERO(mlirIntegerSetGet(context, 1, 0, 1, &d1, &(bool){true}), "d1 uses more");
  CHECK_REFUSED_ZERO(mlirIntegerSetGet(context, 1, 0, 0, NULL, NULL), "needs a constraint");
  CHECK_REFUSED_ZERO(mlirAffineMapPermutationGet(context, LIST(unsigned, 1, 1)), "twice");
  CHECK_REFUSED_ZERO(mlirAffineExprIsMultipleOf(d1, 0), "'factor' is 0");
}

Test(terms, elements) {
  MlirType pair = type("tensor<2xi32>");
  MlirAttribute dense = attr("dense<[1, 2]> : tensor<2xi32>");
  CHECK_REFUSED_ZERO(mlirDenseElementsAttrInt32Get(pair, LIST(int32_t, 1, 2, 3)), "'numElements' is 3");
  CHECK_REFUSED_ZERO(mlirDenseElementsAttrFloatGet(pair, LIST(float, 1, 2)), "not 32-bit floats");
  CHECK_REFUSED_ZERO(mlirDenseElementsAttrInt32SplatGet(type("tensor<?xi32>"), 1), "");
  CHECK_REFUSED_ZERO(mlirDenseElementsAttrSplatGet(pair, attr("1 : i8")), "1 : i8 cannot be an element");
  CHECK_REFUSED_ZERO(mlirDenseElementsAttrReshapeGet(dense, type("tensor<3xi32>")), "differ");
  CHECK_REFUSED_ZERO(mlirDenseElementsAttrGetInt64Value(dense, 0), "not 64-bit integers");
  CHECK_REFUSED_ZERO(mlirDenseElementsAttrGetInt32Value(dense, 2), "'pos' is 2");
  CHECK_REFUSED_ZERO(mlirDenseElementsAttrGetInt32SplatValue(dense), "a splat");
  CHECK_REFUSED_ZERO(mlirElementsAttrGetValue(dense, LIST(uint64_t, 2)), "name no element");
  CHECK_REFUSED_ZERO(mlirSparseElementsAttribute(pair, attr("dense<[[5], [0]]> : tensor<2x1xi64>"), dense), "");
  CHECK_REFUSED_ZERO(mlirDenseInt32ResourceElementsAttrGetValue(attr("dense_resource<empty> : tensor<2xi32>"), 0),
                     "'pos'");
  CHECK_REFUSED_ZERO(mlirUnmanagedDenseResourceElementsAttrGet(pair, str("r"), "12345678", 8, 3, false, NULL, NULL),
                     "power of two");
}

Test(terms, of_another_context) {
  MlirContext other = mlirContextCreate();
  MlirType foreign = mlirIndexTypeGet(other);
  CHECK_REFUSED_ZERO(mlirTupleTypeGet(context, 1, &foreign), "'elements[0]' belongs to another context");
  CHECK_REFUSED_ZERO(mlirUnrankedTensorTypeGetChecked(nowhere, foreign), "'elementType' belongs to another context");
  CHECK_REFUSED_ZERO(mlirUnrankedMemRefTypeGet(type("i8"), mlirBoolAttrGet(other, 1)), "'memorySpace' belongs");
  CHECK_REFUSED_ZERO(mlirLocationCallSiteGet(nowhere, mlirLocationUnknownGet(other)), "'callSite' belongs");
  mlirContextDestroy(other);
}

Test(terms, nested_too_deeply) {
  MlirType deepest = type("i1");
  int depth = 0;
  for (; depth < 10000; depth++) {
    MlirType next = mlirTupleTypeGet(context, 1, &deepest);
    if (!next.ptr) break;
    deepest = next;
  }
  CHECK(depth >= 4096 && depth < 10000);
  CHECK_CONTAINS(take_diagnostics(), "mlirTupleTypeGet: the result would be nested more than 4096 levels deep");
  CHECK_INT((int64_t)strlen(TEXT(deepest)), depth * (int64_t)strlen("tuple<>") + 2);
}

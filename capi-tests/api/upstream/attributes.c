// BuiltinAttributes.h apart from elements, and what IR.h offers on any attribute.
#include "support/fixture.h"

SUITE(attributes);

#define KIND(Kind, text, name) {mlirAttributeIsA##Kind, mlir##Kind##AttrGetTypeID, mlir##Kind##AttrGetName, text, name}

static const struct {
  bool (*is)(MlirAttribute);
  MlirTypeID (*id)(void);
  MlirStringRef (*get_name)(void);
  const char *text, *name;
} kinds[] = {
    KIND(AffineMap, "affine_map<(d0) -> (d0)>", "affine_map"),
    KIND(Array, "[1, 2]", "array"),
    KIND(Dictionary, "{a}", "dictionary"),
    KIND(Float, "1.500000e+00 : f32", "float"),
    KIND(Integer, "3 : i8", "integer"),
    KIND(IntegerSet, "affine_set<(d0) : (d0 >= 0)>", "integer_set"),
    KIND(Opaque, "#t.x", "opaque"),
    KIND(StridedLayout, "strided<[1]>", "strided_layout"),
    KIND(String, "\"s\"", "string"),
    KIND(SymbolRef, "@a::@b", "symbol_ref"),
    KIND(Type, "i32", "type"),
    KIND(Unit, "unit", "unit"),
    {mlirAttributeIsADenseI8Array, mlirDenseArrayAttrGetTypeID, NULL, "array<i8: 1>", NULL},
    {mlirAttributeIsADenseElements, mlirDenseIntOrFPElementsAttrGetTypeID, NULL, "dense<1> : tensor<2xi8>", NULL},
    {mlirAttributeIsASparseElements, mlirSparseElementsAttrGetTypeID, NULL, "sparse<> : tensor<2xi8>", NULL},
};

Test(attributes, each_is_of_one_kind) {
  FOR_ROWS(row, kinds) {
    MlirAttribute sample = attr(row->text);
    CHECK_TEXT(sample, row->text);
    if (row->name) CHECK_TEXT(row->get_name(), format("builtin.%s", row->name));
    CHECK_SAME(mlirAttributeGetContext(sample), context);
    CHECK_TEXT(mlirDialectGetNamespace(mlirAttributeGetDialect(sample)), "builtin");
    FOR_ROWS(other, kinds) {
      CHECK_INT(other->is(sample), other == row);
      CHECK_INT(mlirTypeIDEqual(mlirAttributeGetTypeID(sample), other->id()), other == row);
      CHECK_INT(mlirAttributeEqual(sample, attr(other->text)), other == row);
    }
  }
}

Test(attributes, null_and_bad_text) {
  MlirAttribute none = mlirAttributeGetNull();
  CHECK(mlirAttributeIsNull(none) && mlirAttributeEqual(none, none) && !mlirAttributeEqual(none, attr("1")));
  mlirAttributePrint(none, collect, NULL);
  CHECK_TEXT(take_text(), "<<NULL ATTRIBUTE>>");
  CHECK_NULL(mlirAttributeParseGet(context, str("[1,")));
  CHECK_ERROR();
  CHECK_NULL(mlirAttributeParseGet(context, str("1 2")));
  CHECK_ERROR();
}

Test(attributes, types) {
  CHECK_TEXT(mlirAttributeGetType(attr("1 : i8")), "i8");
  CHECK_TEXT(mlirAttributeGetType(attr("dense<1> : vector<2xi8>")), "vector<2xi8>");
  const char *untyped[] = {"unit", "[]", "\"s\"", "i8", "array<i8>"};
  FOR_ROWS(text, untyped) CHECK_TEXT(mlirAttributeGetType(attr(*text)), "none");
}

Test(attributes, numbers) {
  CHECK_SAME(mlirIntegerAttrGet(type("i8"), -3), attr("-3 : i8"));
  CHECK_SAME(mlirIntegerAttrGet(type("i8"), 257), attr("1 : i8"));
  CHECK_SAME(mlirIntegerAttrGet(type("index"), -3), attr("-3 : index"));
  CHECK_SAME(mlirIntegerAttrGet(type("si128"), -3), attr("-3 : si128"));
  CHECK_SAME(mlirIntegerAttrGet(type("ui128"), -1), attr("18446744073709551615 : ui128"));
  CHECK_SAME(mlirIntegerAttrGet(type("i128"), -1), attr("18446744073709551615 : i128"));
  CHECK_SAME(mlirIntegerAttrGet(type("i1"), 1), attr("true"));
  CHECK_INT(mlirIntegerAttrGetValueInt(attr("255 : i8")), -1);
  CHECK_INT(mlirIntegerAttrGetValueInt(attr("-7 : i128")), -7);
  CHECK_INT(mlirIntegerAttrGetValueSInt(attr("-5 : si8")), -5);
  CHECK_INT(mlirIntegerAttrGetValueUInt(attr("255 : ui8")), 255);

  CHECK_SAME(mlirBoolAttrGet(context, 2), attr("true"));
  CHECK(mlirBoolAttrGetValue(attr("true")) && !mlirBoolAttrGetValue(mlirBoolAttrGet(context, 0)));
  CHECK(mlirAttributeIsABool(attr("1 : i1")) && !mlirAttributeIsABool(attr("1 : ui1")));

  CHECK_SAME(mlirFloatAttrDoubleGet(context, type("f16"), 0.1), attr("0.1 : f16"));
  CHECK_SAME(mlirFloatAttrDoubleGetChecked(nowhere, type("f128"), 2.5), attr("2.5 : f128"));
  CHECK(mlirFloatAttrGetValueDouble(attr("0.1 : f32")) == (double)0.1F);
  CHECK_NULL(mlirFloatAttrDoubleGetChecked(nowhere, type("i32"), 1));
  CHECK_ERROR();
}

Test(attributes, wrappers) {
  CHECK_SAME(mlirUnitAttrGet(context), attr("unit"));
  CHECK_SAME(mlirTypeAttrGet(type("f32")), attr("f32"));
  CHECK_SAME(mlirTypeAttrGetValue(attr("f32")), type("f32"));
  CHECK_SAME(mlirAffineMapAttrGet(mlirAffineMapEmptyGet(context)), attr("affine_map<() -> ()>"));
  MlirIntegerSet set = mlirIntegerSetEmptyGet(context, 1, 0);
  CHECK_TEXT(mlirIntegerSetAttrGet(set), "affine_set<(d0) : (1 == 0)>");
  CHECK_SAME(mlirIntegerSetAttrGetValue(mlirIntegerSetAttrGet(set)), set);
  MlirAttribute distinct = mlirDisctinctAttrCreate(attr("1"));
  CHECK_TEXT(distinct, "distinct[0]<1 : i64>");
  CHECK(!mlirAttributeEqual(distinct, mlirDisctinctAttrCreate(attr("1"))));
}

Test(attributes, strings) {
  MlirAttribute string = mlirStringAttrGet(context, mlirStringRefCreate("a\0b", 3));
  CHECK_TEXT(string, "\"a\\00b\"");
  CHECK(mlirStringRefEqual(mlirStringAttrGetValue(string), mlirStringRefCreate("a\0b", 3)));
  CHECK_SAME(mlirStringAttrGet(context, mlirStringRefCreate(NULL, 0)), attr("\"\""));
  CHECK_SAME(mlirStringAttrTypedGet(type("i8"), str("a")), attr("\"a\" : i8"));
  CHECK_SAME(mlirStringAttrTypedGet(type("none"), str("a")), attr("\"a\""));

  MlirAttribute opaque = mlirOpaqueAttrGet(context, str("t"), 3, "boxes", type("i8"));
  CHECK_SAME(opaque, attr("#t.box : i8"));
  CHECK_TEXT(mlirOpaqueAttrGetDialectNamespace(opaque), "t");
  CHECK_TEXT(mlirOpaqueAttrGetData(opaque), "box");
}

Test(attributes, symbol_references) {
  MlirAttribute flat = mlirFlatSymbolRefAttrGet(context, str("b"));
  MlirAttribute path = mlirSymbolRefAttrGet(context, str("a"), LIST(MlirAttribute, flat, attr("@c")));
  CHECK_SAME(path, attr("@a::@b::@c"));
  CHECK_SAME(mlirSymbolRefAttrGet(context, str("b"), 0, NULL), flat);
  CHECK(mlirAttributeIsAFlatSymbolRef(flat) && !mlirAttributeIsAFlatSymbolRef(path));
  CHECK_TEXT(mlirFlatSymbolRefAttrGetName(), "builtin.symbol_ref");
  CHECK_TEXT(mlirFlatSymbolRefAttrGetValue(flat), "b");
  CHECK_TEXT(mlirSymbolRefAttrGetRootReference(path), "a");
  CHECK_TEXT(mlirSymbolRefAttrGetLeafReference(path), "c");
  CHECK_TEXT(mlirSymbolRefAttrGetLeafReference(flat), "b");
  CHECK_INT(mlirSymbolRefAttrGetNumNestedReferences(path), 2);
  CHECK_SAME(mlirSymbolRefAttrGetNestedReference(path, 0), flat);
}

Test(attributes, arrays_and_dictionaries) {
  MlirAttribute array = mlirArrayAttrGet(context, LIST(MlirAttribute, attr("1"), attr("unit")));
  CHECK_SAME(array, attr("[1, unit]"));
  CHECK_SAME(mlirArrayAttrGet(context, 0, NULL), attr("[]"));
  CHECK_INT(mlirArrayAttrGetNumElements(array), 2);
  CHECK_TEXT(mlirArrayAttrGetElement(array, 1), "unit");

  MlirAttribute dictionary = mlirDictionaryAttrGet(context, LIST(MlirNamedAttribute, named("z", "1"), named("a", "2")));
  CHECK_SAME(dictionary, attr("{a = 2, z = 1}"));
  CHECK_SAME(mlirDictionaryAttrGet(context, 0, NULL), attr("{}"));
  CHECK_INT(mlirDictionaryAttrGetNumElements(dictionary), 2);
  CHECK_TEXT(mlirDictionaryAttrGetElement(dictionary, 0).name, "a");
  CHECK_SAME(mlirDictionaryAttrGetElement(dictionary, 1).attribute, attr("1"));
  CHECK_SAME(mlirDictionaryAttrGetElementByName(dictionary, str("a")), attr("2"));
  CHECK_NULL(mlirDictionaryAttrGetElementByName(dictionary, str("b")));
}

Test(attributes, strided_layouts) {
  MlirAttribute layout = mlirStridedLayoutAttrGet(context, 4, LIST(int64_t, INT64_MIN, 1));
  CHECK_SAME(layout, attr("strided<[?, 1], offset: 4>"));
  CHECK_INT(mlirStridedLayoutAttrGetOffset(layout), 4);
  CHECK_INT(mlirStridedLayoutAttrGetNumStrides(layout), 2);
  CHECK_INT(mlirStridedLayoutAttrGetStride(layout, 1), 1);
}

#define CHECK_DENSE_ARRAY(Name, Element, last, text)                                                                   \
  do {                                                                                                                 \
    MlirAttribute array = mlirDense##Name##ArrayGet(context, LIST(Element, 0, last));                                  \
    CHECK_SAME(array, attr(text));                                                                                     \
    CHECK(mlirAttributeIsADense##Name##Array(array) && !mlirAttributeIsADense##Name##Array(attr("array<f16>")));       \
    CHECK_INT(mlirDenseArrayGetNumElements(array), 2);                                                                 \
    CHECK(mlirDense##Name##ArrayGetElement(array, 1) == (last));                                                       \
    CHECK_INT(mlirDenseArrayGetNumElements(mlirDense##Name##ArrayGet(context, 0, NULL)), 0);                           \
  } while (0)

Test(attributes, dense_arrays) {
  CHECK_DENSE_ARRAY(Bool, int, 1, "array<i1: false, true>");
  CHECK_DENSE_ARRAY(I8, int8_t, -8, "array<i8: 0, -8>");
  CHECK_DENSE_ARRAY(I16, int16_t, -300, "array<i16: 0, -300>");
  CHECK_DENSE_ARRAY(I32, int32_t, -70000, "array<i32: 0, -70000>");
  CHECK_DENSE_ARRAY(I64, int64_t, -5000000000, "array<i64: 0, -5000000000>");
  CHECK_DENSE_ARRAY(F32, float, 1.5F, "array<f32: 0.0, 1.5>");
  CHECK_DENSE_ARRAY(F64, double, 0.1, "array<f64: 0.0, 0.1>");
  CHECK_SAME(mlirDenseBoolArrayGet(context, LIST(int, 256)), attr("array<i1: true>"));
}

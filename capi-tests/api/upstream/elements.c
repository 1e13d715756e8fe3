// Dense, sparse and resource elements.
#include "support/fixture.h"

SUITE(elements);

static MlirType pair_of(const char *element) { return type(format("tensor<2x%s>", element)); }

#define CHECK_DENSE(Name, Element, element_type, last, text)                                                           \
  do {                                                                                                                 \
    MlirAttribute dense = mlirDenseElementsAttr##Name##Get(pair_of(element_type), LIST(Element, 0, last));             \
    CHECK_SAME(dense, attr("dense<" text "> : tensor<2x" element_type ">"));                                           \
    CHECK(mlirDenseElementsAttrGet##Name##Value(dense, 1) == (last));                                                  \
    static const Element data[] = {0, last};                                                                           \
    MlirAttribute blob =                                                                                               \
        mlirUnmanagedDense##Name##ResourceElementsAttrGet(pair_of(element_type), str(#Name), 2, data);                 \
    CHECK_TEXT(blob, "dense_resource<" #Name "> : tensor<2x" element_type ">");                                        \
    CHECK(mlirDense##Name##ResourceElementsAttrGetValue(blob, 0) == 0);                                                \
    if (strcmp(#Name, "Bool") != 0) CHECK(mlirDense##Name##ResourceElementsAttrGetValue(blob, 1) == (last));           \
  } while (0)

// Upstream takes the ints of a boolean resource for bytes; api/own checks that we do not.
Test(elements, typed) {
  CHECK_DENSE(Bool, int, "i1", 1, "[false, true]");
  CHECK_DENSE(UInt8, uint8_t, "ui8", 200, "[0, 200]");
  CHECK_DENSE(Int8, int8_t, "i8", -100, "[0, -100]");
  CHECK_DENSE(UInt16, uint16_t, "ui16", 60000, "[0, 60000]");
  CHECK_DENSE(Int16, int16_t, "si16", -300, "[0, -300]");
  CHECK_DENSE(UInt32, uint32_t, "ui32", 4000000000, "[0, 4000000000]");
  CHECK_DENSE(Int32, int32_t, "i32", -70000, "[0, -70000]");
  CHECK_DENSE(UInt64, uint64_t, "ui64", UINT64_MAX, "[0, 18446744073709551615]");
  CHECK_DENSE(Int64, int64_t, "i64", -5000000000, "[0, -5000000000]");
  CHECK_DENSE(Float, float, "f32", 1.5F, "[0.0, 1.5]");
  CHECK_DENSE(Double, double, "f64", 0.1, "[0.0, 0.1]");
  CHECK_SAME(mlirDenseElementsAttrFloat16Get(pair_of("f16"), LIST(uint16_t, 0, 0x3c00)),
             attr("dense<[0.0, 1.0]> : tensor<2xf16>"));
  CHECK_SAME(mlirDenseElementsAttrBFloat16Get(pair_of("bf16"), LIST(uint16_t, 0, 0x3f80)),
             attr("dense<[0.0, 1.0]> : tensor<2xbf16>"));
  MlirAttribute indices = mlirDenseElementsAttrInt64Get(pair_of("index"), LIST(int64_t, 3, 4));
  CHECK_INT(mlirDenseElementsAttrGetIndexValue(indices, 1), 4);
}

#define CHECK_SPLAT(Name, element_type, value, text)                                                                   \
  do {                                                                                                                 \
    MlirAttribute splat = mlirDenseElementsAttr##Name##SplatGet(pair_of(element_type), value);                         \
    CHECK_SAME(splat, attr("dense<" text "> : tensor<2x" element_type ">"));                                           \
    CHECK(mlirDenseElementsAttrGet##Name##SplatValue(splat) == (value));                                               \
    CHECK(mlirDenseElementsAttrGet##Name##Value(splat, 1) == (value));                                                 \
  } while (0)

Test(elements, splats) {
  CHECK_SPLAT(Bool, "i1", true, "true");
  CHECK_SPLAT(UInt8, "ui8", 200, "200");
  CHECK_SPLAT(Int8, "i8", -100, "-100");
  CHECK_SPLAT(UInt32, "ui32", 4000000000, "4000000000");
  CHECK_SPLAT(Int32, "i32", -70000, "-70000");
  CHECK_SPLAT(UInt64, "ui64", UINT64_MAX, "18446744073709551615");
  CHECK_SPLAT(Int64, "i64", -5000000000, "-5000000000");
  CHECK_SPLAT(Float, "f32", 1.5F, "1.5");
  CHECK_SPLAT(Double, "f64", 0.1, "0.1");
  MlirAttribute splat = mlirDenseElementsAttrSplatGet(pair_of("i5"), attr("3 : i5"));
  CHECK_SAME(splat, attr("dense<[3, 3]> : tensor<2xi5>"));
  CHECK_SAME(mlirDenseElementsAttrGetSplatValue(splat), attr("3 : i5"));
  CHECK(mlirDenseElementsAttrIsSplat(splat) && !mlirDenseElementsAttrIsSplat(attr("dense<[1, 2]> : tensor<2xi5>")));
  CHECK(mlirDenseElementsAttrIsSplat(mlirDenseElementsAttrInt8Get(pair_of("i8"), LIST(int8_t, 7, 7))));
  CHECK(mlirDenseElementsAttrIsSplat(mlirDenseElementsAttrInt8Get(pair_of("i8"), LIST(int8_t, 7))));
}

Test(elements, from_attributes) {
  const struct {
    const char *element, *first, *second, *text;
  } rows[] = {
      {"i1", "true", "false", "[true, false]"},
      {"i100", "1 : i100", "-2 : i100", "[1, -2]"},
      {"f16", "1.0 : f16", "2.0 : f16", "[1.0, 2.0]"},
      {"complex<i8>", "[1 : i8, 2 : i8]", "[3 : i8, 4 : i8]", "[(1, 2), (3, 4)]"},
      {"!t.s", "\"a\" : !t.s", "\"b\" : !t.s", "[\"a\", \"b\"]"},
  };
  FOR_ROWS(row, rows) {
    MlirAttribute dense =
        mlirDenseElementsAttrGet(pair_of(row->element), LIST(MlirAttribute, attr(row->first), attr(row->second)));
    CHECK_SAME(dense, attr(format("dense<%s> : tensor<2x%s>", row->text, row->element)));
    CHECK_SAME(mlirElementsAttrGetValue(dense, LIST(uint64_t, 1)), attr(row->second));
  }
  CHECK_TEXT(mlirDenseElementsAttrGet(type("tensor<0xi8>"), 0, NULL), "dense<> : tensor<0xi8>");
}

Test(elements, strings) {
  MlirAttribute two = mlirDenseElementsAttrStringGet(pair_of("!t.s"), LIST(MlirStringRef, str("a"), str("bc")));
  CHECK_TEXT(two, "dense<[\"a\", \"bc\"]> : tensor<2x!t.s>");
  CHECK_TEXT(mlirDenseElementsAttrGetStringValue(two, 1), "bc");
  CHECK_TEXT(mlirDenseElementsAttrGetStringSplatValue(attr("dense<\"x\"> : tensor<2x!t.s>")), "x");
  CHECK(mlirAttributeIsADenseElements(two) && !mlirAttributeIsADenseIntElements(two));
  CHECK(!mlirTypeIDEqual(mlirAttributeGetTypeID(two), mlirDenseIntOrFPElementsAttrGetTypeID()));
}

Test(elements, raw_bytes) {
  const int16_t numbers[] = {1, -2};
  MlirAttribute dense = mlirDenseElementsAttrRawBufferGet(pair_of("i16"), sizeof numbers, numbers);
  CHECK_TEXT(dense, "dense<[1, -2]> : tensor<2xi16>");
  CHECK(!memcmp(mlirDenseElementsAttrGetRawData(dense), numbers, sizeof numbers));
  CHECK_TEXT(mlirDenseElementsAttrRawBufferGet(pair_of("i16"), 2, numbers), "dense<1> : tensor<2xi16>");
  CHECK_NULL(mlirDenseElementsAttrRawBufferGet(pair_of("i16"), 3, numbers));

  MlirAttribute bits = mlirDenseElementsAttrRawBufferGet(type("tensor<9xi1>"), 2, "\x05\x01");
  CHECK_TEXT(bits, "dense<[true, false, true, false, false, false, false, false, true]> : tensor<9xi1>");
  CHECK(!memcmp(mlirDenseElementsAttrGetRawData(bits), "\x05\x01", 2));
  CHECK_TEXT(mlirDenseElementsAttrRawBufferGet(type("tensor<9xi1>"), 1, "\xff"), "dense<true> : tensor<9xi1>");
}

Test(elements, shapes_and_indices) {
  MlirAttribute flat = attr("dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi8>");
  MlirAttribute grid = mlirDenseElementsAttrReshapeGet(flat, type("tensor<2x3xi8>"));
  CHECK_TEXT(grid, "dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>");
  CHECK(mlirAttributeIsAElements(grid) && !mlirAttributeIsAElements(attr("[1]")));
  CHECK(mlirAttributeIsADenseIntElements(grid) && !mlirAttributeIsADenseFPElements(grid));
  CHECK(mlirAttributeIsADenseFPElements(attr("dense<1.0> : tensor<f32>")));
  CHECK_INT(mlirElementsAttrGetNumElements(grid), 6);
  CHECK_TEXT(mlirElementsAttrGetValue(grid, LIST(uint64_t, 1, 0)), "4 : i8");
  CHECK(mlirElementsAttrIsValidIndex(grid, LIST(uint64_t, 1, 2)));
  CHECK(!mlirElementsAttrIsValidIndex(grid, LIST(uint64_t, 2, 0)));
  CHECK(!mlirElementsAttrIsValidIndex(grid, LIST(uint64_t, 1)));
  CHECK(mlirElementsAttrIsValidIndex(attr("dense<1> : tensor<i8>"), LIST(uint64_t, 0)));
}

Test(elements, sparse) {
  MlirAttribute indices = attr("dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>");
  MlirAttribute values = attr("dense<[5, 6]> : tensor<2xi8>");
  MlirAttribute sparse = mlirSparseElementsAttribute(type("tensor<2x2xi8>"), indices, values);
  CHECK_SAME(sparse, attr("sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi8>"));
  CHECK_SAME(mlirSparseElementsAttrGetIndices(sparse), indices);
  CHECK_SAME(mlirSparseElementsAttrGetValues(sparse), values);
  CHECK_INT(mlirElementsAttrGetNumElements(sparse), 4);
  CHECK_TEXT(mlirElementsAttrGetValue(sparse, LIST(uint64_t, 1, 0)), "6 : i8");
  CHECK_TEXT(mlirElementsAttrGetValue(sparse, LIST(uint64_t, 1, 1)), "0 : i8");
}

static void count_release(void *releases, const void *data, size_t size, size_t align) {
  CHECK(data && size == 8 && align == 4);
  ++*(int *)releases;
}

Test(elements, resources_are_released_with_their_context) {
  int32_t data[] = {1, 2};
  int releases = 0;
  MlirContext owner = mlirContextCreateWithThreading(false);
  MlirType shape = mlirTypeParseGet(owner, str("tensor<2xi32>"));
  MlirAttribute first =
      mlirUnmanagedDenseResourceElementsAttrGet(shape, str("w"), data, 8, 4, false, count_release, &releases);
  MlirAttribute second = mlirUnmanagedDenseResourceElementsAttrGet(shape, str("w"), data, 8, 4, true, NULL, NULL);
  CHECK(mlirAttributeIsADenseResourceElements(first) && mlirAttributeIsAElements(first));
  CHECK(!mlirAttributeIsADenseElements(first) && !mlirAttributeIsADenseResourceElements(attr("1")));
  CHECK_TEXT(mlirDenseResourceElementsAttrGetName(), "builtin.dense_resource_elements");
  CHECK_TEXT(second, "dense_resource<w_1> : tensor<2xi32>");
  data[1] = 9;
  CHECK_INT(mlirDenseInt32ResourceElementsAttrGetValue(first, 1), 9);
  CHECK_INT(releases, 0);
  mlirContextDestroy(owner);
  CHECK_INT(releases, 1);
}

Test(elements, strings_may_have_a_type_of_numbers) {
  MlirAttribute strings = mlirDenseElementsAttrStringGet(pair_of("i8"), LIST(MlirStringRef, str("a"), str("bc")));
  CHECK_INT(mlirElementsAttrGetNumElements(strings), 2);
  CHECK_TEXT(mlirDenseElementsAttrGetStringValue(strings, 1), "bc");
  CHECK_TEXT(strings, "dense<[\"a\", \"bc\"]> : tensor<2xi8>");
}

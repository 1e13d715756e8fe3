// BuiltinTypes.h, and what IR.h offers on any type.
#include "support/fixture.h"

SUITE(types);

#define DYNAMIC mlirShapedTypeGetDynamicSize()
#define KIND(Is, Id, text, name) {mlirTypeIsA##Is, mlir##Id##TypeGetTypeID, mlir##Is##TypeGetName, NULL, text, name, 0}
#define FLOAT(Is, Id, text, width)                                                                                     \
  {mlirTypeIsA##Is, mlir##Id##TypeGetTypeID, mlir##Is##TypeGetName, mlir##Is##TypeGet, text, text, width}
#define SMALL_FLOAT(format, width) FLOAT(Float##format, Float##format, "f" #format, width)

static const struct {
  bool (*is)(MlirType);
  MlirTypeID (*id)(void);
  MlirStringRef (*get_name)(void);
  MlirType (*get_float)(MlirContext);
  const char *text, *name;
  unsigned float_width;
} kinds[] = {
    KIND(Integer, Integer, "i7", "integer"),
    KIND(Index, Index, "index", "index"),
    KIND(None, None, "none", "none"),
    KIND(Complex, Complex, "complex<f32>", "complex"),
    KIND(Vector, Vector, "vector<2xf32>", "vector"),
    KIND(RankedTensor, RankedTensor, "tensor<2xf32>", "tensor"),
    KIND(UnrankedTensor, UnrankedTensor, "tensor<*xf32>", "unranked_tensor"),
    KIND(MemRef, MemRef, "memref<2xf32>", "memref"),
    KIND(UnrankedMemRef, UnrankedMemRef, "memref<*xf32>", "unranked_memref"),
    KIND(Tuple, Tuple, "tuple<i1>", "tuple"),
    KIND(Function, Function, "() -> ()", "function"),
    KIND(Opaque, Opaque, "!t.x", "opaque"),
    SMALL_FLOAT(4E2M1FN, 4),
    SMALL_FLOAT(6E2M3FN, 6),
    SMALL_FLOAT(6E3M2FN, 6),
    SMALL_FLOAT(8E5M2, 8),
    SMALL_FLOAT(8E4M3, 8),
    SMALL_FLOAT(8E4M3FN, 8),
    SMALL_FLOAT(8E5M2FNUZ, 8),
    SMALL_FLOAT(8E4M3FNUZ, 8),
    SMALL_FLOAT(8E4M3B11FNUZ, 8),
    SMALL_FLOAT(8E3M4, 8),
    SMALL_FLOAT(8E8M0FNU, 8),
    FLOAT(BF16, BFloat16, "bf16", 16),
    FLOAT(F16, Float16, "f16", 16),
    FLOAT(TF32, FloatTF32, "tf32", 19),
    FLOAT(F32, Float32, "f32", 32),
    FLOAT(F64, Float64, "f64", 64),
};

Test(types, each_is_of_one_kind) {
  FOR_ROWS(row, kinds) {
    MlirType sample = type(row->text);
    CHECK_TEXT(sample, row->text);
    CHECK_TEXT(row->get_name(), format("builtin.%s", row->name));
    CHECK_SAME(mlirTypeGetContext(sample), context);
    CHECK_TEXT(mlirDialectGetNamespace(mlirTypeGetDialect(sample)), "builtin");
    FOR_ROWS(other, kinds) {
      CHECK_INT(other->is(sample), other == row);
      CHECK_INT(mlirTypeIDEqual(mlirTypeGetTypeID(sample), other->id()), other == row);
      CHECK_INT(mlirTypeEqual(sample, type(other->text)), other == row);
    }
    CHECK_INT(mlirTypeIsAFloat(sample), row->float_width != 0);
    if (!row->get_float) continue;
    CHECK_SAME(row->get_float(context), sample);
    CHECK_INT(mlirFloatTypeGetWidth(sample), row->float_width);
  }
}

Test(types, parsing_fails_on_bad_or_trailing_text) {
  const char *texts[] = {"tensor<", "i32 i32", ""};
  FOR_ROWS(text, texts) {
    CHECK(mlirTypeIsNull(mlirTypeParseGet(context, str(*text))));
    CHECK_ERROR();
  }
  CHECK_TEXT(mlirTypeParseGet(context, mlirStringRefCreate("i321", 3)), "i32");
}

Test(types, scalars) {
  MlirType signless = mlirIntegerTypeGet(context, 1000), sign = mlirIntegerTypeSignedGet(context, 8),
           no_sign = mlirIntegerTypeUnsignedGet(context, 0);
  CHECK_SAME(signless, type("i1000"));
  CHECK_SAME(sign, type("si8"));
  CHECK_SAME(no_sign, type("ui0"));
  CHECK_INT(mlirIntegerTypeGetWidth(signless), 1000);
  CHECK(mlirIntegerTypeIsSignless(signless) && !mlirIntegerTypeIsSignless(sign));
  CHECK(mlirIntegerTypeIsSigned(sign) && !mlirIntegerTypeIsSigned(no_sign));
  CHECK(mlirIntegerTypeIsUnsigned(no_sign) && !mlirIntegerTypeIsUnsigned(signless));
  CHECK_SAME(mlirIndexTypeGet(context), type("index"));
  CHECK_SAME(mlirNoneTypeGet(context), type("none"));
  CHECK_SAME(mlirComplexTypeGet(type("f16")), type("complex<f16>"));
  CHECK_TEXT(mlirComplexTypeGetElementType(type("complex<i8>")), "i8");
}

Test(types, shapes) {
  MlirType ranked = type("tensor<2x?xf32>"), unranked = type("memref<*xi8>");
  CHECK(mlirTypeIsAShaped(ranked) && mlirTypeIsAShaped(unranked) && !mlirTypeIsAShaped(type("i8")));
  CHECK(mlirTypeIsATensor(ranked) && mlirTypeIsATensor(type("tensor<*xi8>")) && !mlirTypeIsATensor(unranked));
  CHECK_TEXT(mlirShapedTypeGetElementType(unranked), "i8");
  CHECK(mlirShapedTypeHasRank(ranked) && !mlirShapedTypeHasRank(unranked));
  CHECK_INT(mlirShapedTypeGetRank(ranked), 2);
  CHECK(mlirShapedTypeHasStaticShape(type("vector<2xi8>")));
  CHECK(!mlirShapedTypeHasStaticShape(ranked) && !mlirShapedTypeHasStaticShape(unranked));
  CHECK(mlirShapedTypeIsStaticDim(ranked, 0) && !mlirShapedTypeIsStaticDim(ranked, 1));
  CHECK(mlirShapedTypeIsDynamicDim(ranked, 1) && !mlirShapedTypeIsDynamicDim(ranked, 0));
  CHECK_INT(mlirShapedTypeGetDimSize(ranked, 0), 2);
  CHECK_INT(mlirShapedTypeGetDimSize(ranked, 1), INT64_MIN);
  CHECK_INT(mlirShapedTypeGetDynamicStrideOrOffset(), INT64_MIN);
  CHECK(mlirShapedTypeIsDynamicSize(DYNAMIC) && !mlirShapedTypeIsDynamicSize(-1));
  CHECK(mlirShapedTypeIsStaticSize(0) && !mlirShapedTypeIsStaticSize(DYNAMIC));
  CHECK(mlirShapedTypeIsDynamicStrideOrOffset(DYNAMIC) && !mlirShapedTypeIsDynamicStrideOrOffset(-1));
  CHECK(mlirShapedTypeIsStaticStrideOrOffset(-1) && !mlirShapedTypeIsStaticStrideOrOffset(DYNAMIC));
}

Test(types, vectors) {
  MlirType f32 = type("f32"), fixed = type("vector<2x3xf32>"), scaled = type("vector<2x[3]xf32>");
  const int64_t shape[] = {2, 3};
  const bool flags[] = {false, true};
  CHECK_SAME(mlirVectorTypeGet(2, shape, f32), fixed);
  CHECK_SAME(mlirVectorTypeGet(0, NULL, f32), type("vector<f32>"));
  CHECK_SAME(mlirVectorTypeGetChecked(nowhere, 2, shape, f32), fixed);
  CHECK_SAME(mlirVectorTypeGetScalable(2, shape, flags, f32), scaled);
  CHECK_SAME(mlirVectorTypeGetScalable(2, shape, (bool[]){false, false}, f32), fixed);
  CHECK_SAME(mlirVectorTypeGetScalableChecked(nowhere, 2, shape, flags, f32), scaled);
  CHECK(mlirVectorTypeIsScalable(scaled) && !mlirVectorTypeIsScalable(fixed));
  CHECK(mlirVectorTypeIsDimScalable(scaled, 1) && !mlirVectorTypeIsDimScalable(scaled, 0));
  CHECK(!mlirVectorTypeIsDimScalable(fixed, 1));
}

Test(types, tensors) {
  MlirType f32 = type("f32"), plain = type("tensor<?x3xf32>"), encoded = type("tensor<?x3xf32, \"e\">");
  const int64_t shape[] = {DYNAMIC, 3};
  CHECK_SAME(mlirRankedTensorTypeGet(2, shape, f32, mlirAttributeGetNull()), plain);
  CHECK_SAME(mlirRankedTensorTypeGetChecked(nowhere, 2, shape, f32, attr("\"e\"")), encoded);
  CHECK_NULL(mlirRankedTensorTypeGetEncoding(plain));
  CHECK_TEXT(mlirRankedTensorTypeGetEncoding(encoded), "\"e\"");
  CHECK_SAME(mlirUnrankedTensorTypeGet(f32), type("tensor<*xf32>"));
  CHECK_SAME(mlirUnrankedTensorTypeGetChecked(nowhere, f32), type("tensor<*xf32>"));
}

Test(types, memrefs) {
  MlirType f32 = type("f32"), plain = type("memref<2x3xf32>"), strided = type("memref<2x3xf32, strided<[?, 2]>, 1>");
  MlirAttribute none = mlirAttributeGetNull(), layout = attr("strided<[?, 2]>");
  const int64_t shape[] = {2, 3};
  CHECK_SAME(mlirMemRefTypeGet(f32, 2, shape, none, none), plain);
  CHECK_SAME(mlirMemRefTypeGet(f32, 2, shape, attr("affine_map<(i, j) -> (i, j)>"), attr("0")), plain);
  CHECK_SAME(mlirMemRefTypeGetChecked(nowhere, f32, 2, shape, layout, attr("1")), strided);
  CHECK_SAME(mlirMemRefTypeContiguousGet(f32, 2, shape, none), plain);
  CHECK_TEXT(mlirMemRefTypeContiguousGetChecked(nowhere, f32, 2, shape, attr("1")), "memref<2x3xf32, 1>");
  CHECK_SAME(mlirMemRefTypeGetLayout(strided), layout);
  CHECK_TEXT(mlirMemRefTypeGetLayout(plain), "affine_map<(d0, d1) -> (d0, d1)>");
  CHECK_TEXT(mlirMemRefTypeGetAffineMap(plain), "(d0, d1) -> (d0, d1)");
  CHECK_TEXT(mlirMemRefTypeGetAffineMap(strided), "(d0, d1)[s0] -> (d0 * s0 + d1 * 2)");
  CHECK_TEXT(mlirMemRefTypeGetMemorySpace(strided), "1 : i64");
  CHECK_NULL(mlirMemRefTypeGetMemorySpace(plain));
  CHECK_SAME(mlirUnrankedMemRefTypeGet(f32, none), type("memref<*xf32>"));
  CHECK_SAME(mlirUnrankedMemRefTypeGetChecked(nowhere, f32, attr("2")), type("memref<*xf32, 2>"));
  CHECK_TEXT(mlirUnrankedMemrefGetMemorySpace(type("memref<*xf32, 2>")), "2 : i64");
}

Test(types, strides_and_offset) {
  const struct {
    const char *text;
    int64_t strides[2], offset;
  } rows[] = {
      {"memref<2x3xf32>", {3, 1}, 0},
      {"memref<2x?xf32>", {DYNAMIC, 1}, 0},
      {"memref<2x3xf32, strided<[8, 2], offset: ?>>", {8, 2}, DYNAMIC},
      {"memref<2x3xf32, affine_map<(i, j)[s] -> (i * s + j * 4 + 5)>>", {DYNAMIC, 4}, 5},
  };
  int64_t strides[2], offset;
  FOR_ROWS(row, rows) {
    CHECK(mlirLogicalResultIsSuccess(mlirMemRefTypeGetStridesAndOffset(type(row->text), strides, &offset)));
    CHECK(strides[0] == row->strides[0] && strides[1] == row->strides[1] && offset == row->offset);
  }
  MlirType tiled = type("memref<4xf32, affine_map<(i) -> (i floordiv 2)>>");
  CHECK(mlirLogicalResultIsFailure(mlirMemRefTypeGetStridesAndOffset(tiled, strides, &offset)));
}

static void check_refused(MlirType result) {
  CHECK_NULL(result);
  CHECK_ERROR();
}

Test(types, checked_getters_refuse_invalid_types) {
  MlirType f32 = type("f32"), bad = type("() -> ()");
  MlirAttribute none = mlirAttributeGetNull();
  check_refused(mlirVectorTypeGetChecked(nowhere, LIST(int64_t, 0), f32));
  check_refused(mlirVectorTypeGetScalableChecked(nowhere, LIST(int64_t, 2), (bool[]){true}, bad));
  check_refused(mlirRankedTensorTypeGetChecked(nowhere, LIST(int64_t, -2), f32, none));
  check_refused(mlirUnrankedTensorTypeGetChecked(nowhere, bad));
  check_refused(mlirMemRefTypeGetChecked(nowhere, f32, LIST(int64_t, 2), attr("strided<[1, 1]>"), none));
  check_refused(mlirMemRefTypeContiguousGetChecked(nowhere, bad, LIST(int64_t, 2), none));
  check_refused(mlirUnrankedMemRefTypeGetChecked(nowhere, f32, attr("1.0")));
}

Test(types, tuples_functions_and_opaque) {
  MlirType tuple = mlirTupleTypeGet(context, LIST(MlirType, type("i1"), type("f32")));
  CHECK_SAME(tuple, type("tuple<i1, f32>"));
  CHECK_SAME(mlirTupleTypeGet(context, 0, NULL), type("tuple<>"));
  CHECK_INT(mlirTupleTypeGetNumTypes(tuple), 2);
  CHECK_TEXT(mlirTupleTypeGetType(tuple, 1), "f32");

  MlirType function = mlirFunctionTypeGet(context, LIST(MlirType, type("i1"), type("i2")), LIST(MlirType, type("i3")));
  CHECK_SAME(function, type("(i1, i2) -> i3"));
  CHECK_SAME(mlirFunctionTypeGet(context, 0, NULL, 0, NULL), type("() -> ()"));
  CHECK_INT(mlirFunctionTypeGetNumInputs(function), 2);
  CHECK_INT(mlirFunctionTypeGetNumResults(function), 1);
  CHECK_TEXT(mlirFunctionTypeGetInput(function, 1), "i2");
  CHECK_TEXT(mlirFunctionTypeGetResult(function, 0), "i3");

  MlirType opaque = mlirOpaqueTypeGet(context, str("t"), str("box<1>"));
  CHECK_SAME(opaque, type("!t.box<1>"));
  CHECK_TEXT(mlirOpaqueTypeGetDialectNamespace(opaque), "t");
  CHECK_TEXT(mlirOpaqueTypeGetData(opaque), "box<1>");
}

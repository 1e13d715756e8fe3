// mlir-c/Dialect/Linalg.h
#include "support/fixture.h"

#include <mlir-c/Dialect/Linalg.h>

SUITE(linalg);

// The body that the named op gets when it is built on the arguments of a function of this signature.
static const char *filled_body(const char *name, const char *arguments, const char *segments) {
  MlirBlock entry = block_at(find(parse(format("func.func @f(%s) { return }", arguments)), "func.func"), 0);
  MlirOperationState state = mlirOperationStateGet(str(name), nowhere);
  for (intptr_t i = 0; i < mlirBlockGetNumArguments(entry); i++)
    mlirOperationStateAddOperands(&state, LIST(MlirValue, mlirBlockGetArgument(entry, i)));
  mlirOperationStateAddOwnedRegions(&state, LIST(MlirRegion, mlirRegionCreate()));
  mlirOperationStateAddAttributes(&state, LIST(MlirNamedAttribute, named("operandSegmentSizes", segments)));
  MlirOperation op = mlirOperationCreate(&state);
  mlirBlockInsertOwnedOperation(entry, 0, op);
  mlirLinalgFillBuiltinNamedOpRegion(op);
  CHECK(mlirOperationVerify(op));
  CHECK_INT(mlirBlockGetNumArguments(block_at(op, 0)), mlirBlockGetNumArguments(entry));
  return op_names(block_at(op, 0));
}

Test(linalg, named_op_regions) {
  CHECK_TEXT(filled_body("linalg.dot", "%a: memref<4xi1>, %b: memref<4xi1>, %c: memref<i1>", "array<i32: 2, 1>"),
             "arith.andi arith.ori linalg.yield");
  CHECK_TEXT(filled_body("linalg.quantized_matmul",
                         "%a: memref<2x2xi32>, %b: memref<2x2xi32>, %x: i32, %y: i8, %c: memref<2x2xi32>",
                         "array<i32: 4, 1>"),
             "arith.subi arith.extsi arith.subi arith.muli arith.addi linalg.yield");
  CHECK_TEXT(filled_body("linalg.fill", "%v: f32, %o: memref<4xf32>", "array<i32: 1, 1>"), "linalg.yield");
  CHECK_TEXT(filled_body("linalg.copy", "%i: memref<4xi8>, %o: memref<4xi32>", "array<i32: 1, 1>"),
             "arith.extsi linalg.yield");
  CHECK_TEXT(
      filled_body("linalg.matmul", "%a: memref<2x3xf16>, %b: memref<3x4xf32>, %c: memref<2x4xf32>", "array<i32: 2, 1>"),
      "arith.extf arith.mulf arith.addf linalg.yield");
}

// `text` is an op on %v, %m, %t and %q, which are buffers of rank 1 to 4.
static MlirOperation op_of(const char *text) {
  MlirOperation module =
      parse(format("!v = memref<?xf32> !m = memref<?x?xf32> !t = memref<?x?x?xf32> !q = memref<?x?x?x?xf32>\n"
                   "func.func @f(%%v: !v, %%m: !m, %%t: !t, %%q: !q) { %s\n return }",
                   text));
  return mlirBlockGetFirstOperation(block_at(find(module, "func.func"), 0));
}

// A generic op on two matrices and a vector, which yields `combine`(output, product).
static MlirOperation row_products(const char *combine) {
  return op_of(format("linalg.generic {iterator_types = [\"parallel\", \"reduction\"], indexing_maps = ["
                      "affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>]}"
                      "ins(%%m, %%m : !m, !m) outs(%%v : !v) { ^bb0(%%a: f32, %%b: f32, %%c: f32):"
                      "%%p = arith.mulf %%b, %%a : f32 %%s = %s %%p, %%c : f32 linalg.yield %%s : f32 }",
                      combine));
}

static const char matmul[] = "linalg.matmul ins(%m, %m : !m, !m) outs(%m : !m)";
static const char copy[] = "linalg.copy ins(%m : !m) outs(%m : !m)";
static const char other[] = "%c = arith.constant 0 : i32";
static const char convolution[] = "linalg.conv_2d_nchw_fchw {strides = dense<[2, 3]> : tensor<2xi64>,"
                                  "dilations = dense<[4, 5]> : tensor<2xi64>} ins(%q, %q : !q, !q) outs(%q : !q)";
static const char depthwise[] = "linalg.depthwise_conv_1d_nwc_wc ins(%t, %m : !t, !m) outs(%t : !t)";
static const char pooling[] = "linalg.pooling_nwc_max ins(%t, %v : !t, !v) outs(%t : !t)";

Test(linalg, recognizing) {
  static const struct {
    const char *text;
    bool contracts, convolves;
  } rows[] = {{matmul, true, false},      {copy, false, false},     {other, false, false},
              {convolution, false, true}, {depthwise, false, true}, {pooling, false, true}};
  FOR_ROWS(row, rows) {
    CHECK_INT(mlirLinalgIsAContractionOp(op_of(row->text)), row->contracts);
    CHECK_INT(mlirLinalgIsAConvolutionOp(op_of(row->text)), row->convolves);
  }
  CHECK(mlirLinalgIsAContractionOp(row_products("arith.addf")));
  CHECK(!mlirLinalgIsAContractionOp(row_products("arith.maximumf")));
}

static const char *contraction_text(MlirLinalgContractionDimensions d) {
  return d.batch.ptr ? format("%s %s %s %s", TEXT(d.batch), TEXT(d.m), TEXT(d.n), TEXT(d.k)) : "none";
}

Test(linalg, contraction_dimensions) {
  CHECK_TEXT(contraction_text(mlirLinalgInferContractionDimensions(op_of(matmul))),
             "array<i32> array<i32: 0> array<i32: 1> array<i32: 2>");
  CHECK_TEXT(contraction_text(mlirLinalgInferContractionDimensions(row_products("arith.maximumf"))),
             "array<i32: 0> array<i32> array<i32> array<i32: 1>");
  CHECK_TEXT(contraction_text(mlirLinalgInferContractionDimensions(op_of(copy))), "none");
  CHECK_TEXT(contraction_text(mlirLinalgInferContractionDimensions(op_of(other))), "none");
}

Test(linalg, contraction_dimensions_from_maps) {
  MlirAffineMap maps[] = {affine_map("(k, m, b, n, l) -> (l, b, m, k)"), affine_map("(k, m, b, n, l) -> (n, k, l, b)"),
                          affine_map("(k, m, b, n, l) -> (b, n, m)")};
  CHECK_TEXT(contraction_text(mlirLinalgInferContractionDimensionsFromMaps(maps, 3)),
             "array<i32: 2> array<i32: 1> array<i32: 3> array<i32: 0, 4>");
  CHECK_TEXT(contraction_text(mlirLinalgInferContractionDimensionsFromMaps(maps, 2)), "none");
  maps[2] = affine_map("(k, m, b, n, l) -> (b, n + m)");
  CHECK_TEXT(contraction_text(mlirLinalgInferContractionDimensionsFromMaps(maps, 3)), "none");
}

static const char *convolution_text(const char *op) {
  MlirLinalgConvolutionDimensions d = mlirLinalgInferConvolutionDimensions(op_of(op));
  if (!d.batch.ptr) return "none";
  return format("%s %s %s %s %s %s %s %s", TEXT(d.batch), TEXT(d.outputImage), TEXT(d.outputChannel),
                TEXT(d.filterLoop), TEXT(d.inputChannel), TEXT(d.depth), TEXT(d.strides), TEXT(d.dilations));
}

Test(linalg, convolution_dimensions) {
  CHECK_TEXT(
      convolution_text(convolution),
      "array<i32: 0> array<i32: 2, 3> array<i32: 1> array<i32: 5, 6> array<i32: 4> array<i32> array<i64: 2, 3> array<i64: 4, 5>");
  CHECK_TEXT(
      convolution_text(depthwise),
      "array<i32: 0> array<i32: 1> array<i32> array<i32: 3> array<i32> array<i32: 2> array<i64: 1> array<i64: 1>");
  CHECK_TEXT(
      convolution_text(pooling),
      "array<i32: 0, 2> array<i32: 1> array<i32> array<i32: 3> array<i32> array<i32> array<i64: 1> array<i64: 1>");
  CHECK_TEXT(convolution_text(matmul), "none");
  CHECK_TEXT(convolution_text(other), "none");
}

Test(linalg, indexing_maps) {
  CHECK_SAME(
      mlirLinalgGetIndexingMapsAttribute(op_of(pooling)),
      attr(
          "[affine_map<(n, w, c, k) -> (n, w + k, c)>, affine_map<(n, w, c, k) -> (k)>, affine_map<(n, w, c, k) -> (n, w, c)>]"));
  CHECK_SAME(
      mlirLinalgGetIndexingMapsAttribute(op_of("linalg.transpose ins(%t : !t) outs(%t : !t) permutation = [1, 2, 0]")),
      attr("[affine_map<(a, b, c) -> (c, a, b)>, affine_map<(a, b, c) -> (a, b, c)>]"));
  CHECK_NULL(mlirLinalgGetIndexingMapsAttribute(op_of(other)));
}

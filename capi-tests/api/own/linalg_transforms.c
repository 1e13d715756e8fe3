// Generalizing and tiling one Linalg op.
#include "support/fixture.h"

#include <mlir-c/Dialect/Linalg.h>

SUITE(linalg_transforms);

static const char source[] =
    "func.func @f(%n: index, %a: tensor<8x8xf32>, %zero: f32) -> tensor<8x8xf32> {\n"
    "  %0 = linalg.fill ins(%zero : f32) outs(%a : tensor<8x8xf32>) -> tensor<8x8xf32>\n"
    "  %1 = linalg.matmul ins(%a, %a : tensor<8x8xf32>, tensor<8x8xf32>) outs(%0 : tensor<8x8xf32>) -> tensor<8x8xf32>\n"
    "  %late = arith.addi %n, %n : index\n"
    "  return %1 : tensor<8x8xf32>\n"
    "}";

static MlirValueOrAttr fixed(const char *text) { return (MlirValueOrAttr){.attribute = attr(text)}; }

Test(linalg_transforms, generalize_replaces_one_op) {
  MlirOperation module = parse(source);
  MlirRewriterBase rewriter = mlirIRRewriterCreate(context);
  MlirOperation generic = mlircLinalgGeneralize(rewriter, find(module, "linalg.matmul"));
  CHECK_TEXT(op_names(mlirOperationGetBlock(generic)), "linalg.fill linalg.generic arith.addi func.return");
  CHECK_SAME(mlircLinalgGeneralize(rewriter, generic), generic);
  CHECK(mlirOperationVerify(module));
  CHECK_NULL(mlircLinalgGeneralize(rewriter, find(module, "func.return")));
  CHECK_CONTAINS(take_diagnostics(), "'func.return' is not a structured Linalg operation");
  mlirIRRewriterDestroy(rewriter);
}

Test(linalg_transforms, tiles_by_static_and_dynamic_sizes) {
  MlirOperation module = parse(source);
  MlirRewriterBase rewriter = mlirIRRewriterCreate(context);
  MlirValueOrAttr dynamic = {.value = mlirBlockGetArgument(block_at(find(module, "func.func"), 0), 0)};
  MlirOperation tile =
      mlircLinalgTile(rewriter, find(module, "linalg.matmul"), LIST(MlirValueOrAttr, fixed("4"), dynamic));
  CHECK_TEXT(mlirValueGetType(result_of(tile)), "tensor<4x?xf32>");
  CHECK_SAME(mlirOperationGetOperand(mlirOperationGetParentOperation(tile), 2), dynamic.value);
  CHECK_SAME(mlirOperationGetParentOperation(find(module, "linalg.fill")), find(module, "func.func"));
  CHECK(mlirOperationVerify(module));
  mlirIRRewriterDestroy(rewriter);
}

Test(linalg_transforms, fuses_an_initialization_unless_the_reduction_is_tiled) {
  MlirRewriterBase rewriter = mlirIRRewriterCreate(context);
  for (intptr_t count = 2; count <= 3; count++) {
    MlirOperation module = parse(source);
    MlirValueOrAttr sizes[] = {fixed("2"), fixed("0"), fixed("4")};
    MlirOperation tile = mlircLinalgTileAndFuse(rewriter, find(module, "linalg.matmul"), count, sizes);
    CHECK(mlirBlockEqual(mlirOperationGetBlock(find(module, "linalg.fill")), mlirOperationGetBlock(tile)) ==
          (count == 2));
    CHECK(mlirOperationVerify(module));
  }
  mlirIRRewriterDestroy(rewriter);
}

Test(linalg_transforms, bad_sizes_change_nothing) {
  MlirOperation module = parse(source), matmul = find(module, "linalg.matmul");
  MlirRewriterBase rewriter = mlirIRRewriterCreate(context);
  const struct {
    MlirValueOrAttr size;
    intptr_t count;
    const char *cause;
  } rows[] = {{fixed("-1"), 1, "negative"},
              {fixed("2"), 4, "more tile sizes than loops"},
              {fixed("2.0"), 1, "not an integer"},
              {{{NULL}, {NULL}}, 1, "either a value or an attribute"},
              {{.value = result_of(find(module, "linalg.fill"))}, 1, "not index"},
              {{.value = result_of(find(module, "arith.addi"))}, 1, "not defined before"}};
  FOR_ROWS(row, rows) {
    CHECK_NULL(
        mlircLinalgTile(rewriter, matmul, row->count, (MlirValueOrAttr[]){row->size, row->size, row->size, row->size}));
    CHECK_CONTAINS(take_diagnostics(), row->cause);
  }
  CHECK_SAME(mlircLinalgTile(rewriter, matmul, 0, NULL), matmul);
  CHECK_IR(module, source);
  mlirIRRewriterDestroy(rewriter);
}

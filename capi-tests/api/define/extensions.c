// mlircDialectDefExtendOp: a dialect gives interfaces to the ops of its dependencies.
#include "define.h"

#include <mlir-c/Analysis.h>
#include <mlir-c/DefineTensorOps.h>
#include <mlir-c/Dialect/Arith.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

DEFINING_SUITE(define_extensions);

static void below_ten(MlirValue value, intptr_t count, const MlircIntRange *operands, MlircIntRange *range,
                      void *data) {
  range->unsignedMax = 9;
}

static uint64_t greatest_product(void) {
  MlirOperation module = parse("func.func @f(%a: i8) { %p = arith.muli %a, %a : i8 return }");
  MlircAnalysis analysis = mlircAnalysisCreate(module);
  MlircIntRange range = {0};
  CHECK(mlircAnalysisGetIntRange(analysis, result_of(find(module, "arith.muli")), &range));
  mlircAnalysisDestroy(analysis);
  return range.unsignedMax;
}

static MlircOpDef extend_arith(const char *name) {
  mlircDialectDefAddDependency(dialect, mlirGetDialectHandle__arith__());
  return mlircDialectDefExtendOp(dialect, str(name));
}

Test(define_extensions, they_hide_built_in_models_once_the_dialect_is_loaded) {
  static int64_t methods;
  MlircOpDef product = extend_arith("arith.muli");
  mlircOpDefSetIntRange(product, below_ten, NULL, NULL);
  mlircOpDefAddInterface(product, mlirTypeIDCreate(&methods), &methods, NULL);
  finish();
  CHECK_INT((int64_t)greatest_product(), 255);
  mlirContextGetOrLoadDialect(context, str("d"));
  CHECK_INT((int64_t)greatest_product(), 9);
  CHECK(mlircOperationGetInterface(keep(create_op("arith.muli")), mlirTypeIDCreate(&methods)) == &methods);
}

static MlirAffineMap identity(MlirOperation op, intptr_t position, void *data) { return affine_map("(i) -> (i)"); }

Test(define_extensions, a_foreign_op_becomes_tileable_and_bufferizable) {
  MlircDialectDef base = mlircDialectDefCreate(str("base"));
  mlircOpDefSetDestination(
      mlircDialectDefAddOp(base, str("step"), str("(out: Shaped) -> (results: Tensor...)"), str(""), 0), str("out"));
  mlircDialectDefAddDependency(dialect, finish_other(base));
  MlircOpDef step = mlircDialectDefExtendOp(dialect, str("base.step"));
  mlircOpDefSetTiling(step, identity, NULL, NULL);
  mlircOpDefSetBufferizable(step);
  finish();
  const char *passes = "linalg-tile{tile-sizes=2},one-shot-bufferize{bufferize-function-boundaries}";
  const char *source = "func.func @f(%a: tensor<4xi8>) -> tensor<4xi8> { "
                       "%r = \"base.step\"(%a) : (tensor<4xi8>) -> tensor<4xi8> return %r : tensor<4xi8> }";
  CHECK_CONTAINS(failure(passes, source), "cannot be bufferized");
  mlirContextGetOrLoadDialect(context, str("d"));
  CHECK_CONTAINS(mlirValueGetType(operand(find(after(passes, source), "base.step"), 0)), "memref<2xi8");
}

static MlirLogicalResult accept(MlirOperation op, void *data) { return mlirLogicalResultSuccess(); }

Test(define_extensions, faulty_definitions) {
  extend_arith("arith.missing");
  CHECK_CONTAINS(fault(), "no op of its dialect or of a dependency");
  extend_arith("cf.br");
  CHECK_CONTAINS(fault(), "no op of its dialect or of a dependency");
  mlircOpDefSetVerifier(extend_arith("arith.addi"), accept, NULL, NULL);
  CHECK_CONTAINS(fault(), "only its own dialect can set");
  mlircOpDefSetDestination(extend_arith("arith.addi"), str("rhs"));
  CHECK_CONTAINS(fault(), "only its own dialect can set");
  mlircOpDefSetCall(extend_arith("arith.addi"), str("lhs"), str("rhs"));
  CHECK_CONTAINS(fault(), "only its own dialect can set");
}

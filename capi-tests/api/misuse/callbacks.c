// A callback that breaks the IR, or destroys what is in use, gets one error, and the IR stays whole.
#include "support/fixture.h"

#include <mlir-c/DefineDialect.h>
#include <mlir-c/Diagnostics.h>
#include <mlir-c/DialectConversion.h>
#include <mlir-c/ErrorScope.h>
#include <mlir-c/Fold.h>

SUITE(callbacks);

static const char source[] = "func.func @f(%c: i1, %x: i32) -> i32 {\n"
                             "  %r = scf.if %c -> i32 {\n"
                             "    %s = arith.addi %x, %x : i32\n"
                             "    scf.yield %s : i32\n"
                             "  } else {\n"
                             "    scf.yield %x : i32\n"
                             "  }\n"
                             "  return %r : i32\n"
                             "}";

typedef void (*Mistake)(MlirRewriterBase rewriter, MlirOperation op);

static MlirFrozenRewritePatternSet running_set;
static int calls;

static MlirOperation insert(MlirRewriterBase rewriter, const char *name, intptr_t count, const MlirValue *operands,
                            int regions) {
  MlirOperationState state = mlirOperationStateGet(str(name), nowhere);
  mlirOperationStateAddOperands(&state, count, operands);
  mlirOperationStateAddResults(&state, LIST(MlirType, type("i32")));
  for (int i = 0; i < regions; i++) mlirOperationStateAddOwnedRegions(&state, LIST(MlirRegion, mlirRegionCreate()));
  return mlirRewriterBaseInsert(rewriter, mlirOperationCreate(&state));
}

static void product_without_operands(MlirRewriterBase rewriter, MlirOperation op) {
  mlirRewriterBaseReplaceOpWithOperation(rewriter, op, insert(rewriter, "arith.muli", 0, NULL, 0));
}

static void if_with_empty_regions(MlirRewriterBase rewriter, MlirOperation op) {
  MlirValue condition = mlirOperationGetOperand(mlirOperationGetParentOperation(op), 0);
  mlirRewriterBaseReplaceOpWithOperation(rewriter, op, insert(rewriter, "scf.if", 1, &condition, 2));
}

static void erase_the_terminator(MlirRewriterBase rewriter, MlirOperation op) {
  mlirRewriterBaseEraseOp(rewriter, mlirOperationGetNextInBlock(op));
  mlirRewriterBaseEraseOp(rewriter, op);
}

static void destroy_behind_the_drivers_back(MlirRewriterBase rewriter, MlirOperation op) {
  (void)rewriter;
  mlirOperationDestroy(mlirOperationGetNextInBlock(op));
  mlirOperationDestroy(op);
}

static void use_a_later_value(MlirRewriterBase rewriter, MlirOperation op) {
  mlirRewriterBaseReplaceOpWithOperation(rewriter, op, mlirOperationGetParentOperation(op));
}

static void replace_by_too_many(MlirRewriterBase rewriter, MlirOperation op) {
  MlirValue x = mlirOperationGetOperand(op, 0);
  insert(rewriter, "arith.muli", LIST(MlirValue, x, x), 0);
  mlirRewriterBaseReplaceOpWithValues(rewriter, op, LIST(MlirValue, x, x));
}

static void destroy_the_set(MlirRewriterBase rewriter, MlirOperation op) {
  (void)rewriter;
  (void)op;
  mlirFrozenRewritePatternSetDestroy(running_set);
}

static void destroy_the_context(MlirRewriterBase rewriter, MlirOperation op) {
  (void)rewriter;
  (void)op;
  mlirContextDestroy(context);
}

static void destroy_the_module(MlirRewriterBase rewriter, MlirOperation op) {
  (void)rewriter;
  while (mlirOperationGetParentOperation(op).ptr) op = mlirOperationGetParentOperation(op);
  mlirOperationDestroy(op);
}

static const struct {
  Mistake make;
  const char *message;
} mistakes[] = {
    {product_without_operands, "'arith.muli' op"}, {if_with_empty_regions, "'scf.if' op"},
    {erase_the_terminator, "terminator"},          {destroy_behind_the_drivers_back, "terminator"},
    {use_a_later_value, "does not dominate"},      {replace_by_too_many, "2 values cannot replace 1"},
    {destroy_the_set, "'set' is in use"},          {destroy_the_context, "'context' is in use"},
    {destroy_the_module, "'op' is in use"},
};

static MlirLogicalResult in_pattern(MlirRewritePattern pattern, MlirOperation op, MlirPatternRewriter rewriter,
                                    void *mistake) {
  (void)pattern;
  calls++;
  ((Mistake)mistake)(mlirPatternRewriterAsBase(rewriter), op);
  return mlirLogicalResultSuccess();
}

static MlirLogicalResult rewrite_greedily(MlirOperation module) {
  MlirGreedyRewriteDriverConfig config = mlirGreedyRewriteDriverConfigCreate();
  MlirLogicalResult result = mlirApplyPatternsAndFoldGreedilyWithOp(module, running_set, config);
  mlirGreedyRewriteDriverConfigDestroy(config);
  return result;
}

static MlirLogicalResult convert(MlirOperation module) {
  MlircConversionTarget target = mlircConversionTargetCreate(context);
  mlircConversionTargetSetLegality(target, str("arith.addi"), MlircLegalityIllegal);
  MlirLogicalResult result =
      mlircApplyConversion(module, MlircConversionPartial, target, (MlircTypeConverter){NULL}, running_set);
  mlircConversionTargetDestroy(target);
  return result;
}

static void check_mistakes(MlirLogicalResult (*drive)(MlirOperation module)) {
  FOR_ROWS(row, mistakes) {
    MlirOperation module = parse(source);
    MlirOperation sum = find(module, "arith.addi");
    MlirRewritePatternSet set = mlirRewritePatternSetCreate(context);
    mlircRewritePatternSetAddCanonicalizations(set);
    mlirRewritePatternSetAdd(set,
                             mlirOpRewritePatternCreate(str("arith.addi"), 2, context,
                                                        (MlirRewritePatternCallbacks){.matchAndRewrite = in_pattern},
                                                        (void *)row->make, 0, NULL));
    running_set = mlirFreezeRewritePattern(set);
    calls = 0;
    cr_expect(mlirLogicalResultIsFailure(drive(module)), "%s", row->message);
    CHECK_CONTAINS(take_diagnostics(), row->message);
    CHECK_INT(calls, 1);
    CHECK_IR(module, source);
    CHECK_SAME(find(module, "arith.addi"), sum);
    mlirFrozenRewritePatternSetDestroy(running_set);
    mlirRewritePatternSetDestroy(set);
  }
}

Test(callbacks, under_the_greedy_driver) { check_mistakes(rewrite_greedily); }
Test(callbacks, under_a_conversion) { check_mistakes(convert); }

static MlirFoldStatus fold_to_inner_value(MlirOperation op, const MlirAttribute *constants, MlirValueOrAttr *results,
                                          void *data) {
  (void)constants;
  (void)data;
  calls++;
  results[0].value = result_of(mlirBlockGetFirstOperation(block_at(op, 0)));
  return MlirFoldReplaced;
}

static MlirFoldStatus fold_away_the_operands(MlirOperation op, const MlirAttribute *constants, MlirValueOrAttr *results,
                                             void *data) {
  (void)constants;
  (void)results;
  (void)data;
  calls++;
  mlirOperationSetOperands(op, 0, NULL);
  return MlirFoldInPlace;
}

static void check_fold(MlircFoldCallback fold, const char *message) {
  static const char text[] = "func.func @f(%x: i32) -> i32 {\n"
                             "  %r = \"box.of\"(%x) ({ %s = \"other.op\"() : () -> i32 }) : (i32) -> i32\n"
                             "  return %r : i32\n"
                             "}";
  static MlirDialectHandle box; // outlives the context
  MlircDialectDef def = mlircDialectDefCreate(str("box"));
  mlircOpDefSetFold(mlircDialectDefAddOp(def, str("of"), str("(in: i32) -> (out: i32) [body: Block]"), str(""),
                                         MlircTraitNoTerminator),
                    fold, NULL, NULL);
  box = mlircDialectDefFinish(def, collect, NULL);
  mlirDialectHandleLoadDialect(box, context);
  MlirOperation module = parse(text);
  MlirRewritePatternSet set = mlirRewritePatternSetCreate(context);
  running_set = mlirFreezeRewritePattern(set);
  CHECK(mlirLogicalResultIsFailure(rewrite_greedily(module)));
  CHECK_CONTAINS(take_diagnostics(), message);
  CHECK_INT(calls, 1);
  CHECK_IR(module, text);
  mlirFrozenRewritePatternSetDestroy(running_set);
  mlirRewritePatternSetDestroy(set);
}

Test(callbacks, a_fold_to_a_value_inside) { check_fold(fold_to_inner_value, "a value from inside the op"); }
Test(callbacks, a_fold_that_breaks_its_op) { check_fold(fold_away_the_operands, "a fold that left it invalid"); }

static MlirLogicalResult misuse_in_handler(MlirDiagnostic diagnostic, void *data) {
  (void)diagnostic;
  (void)data;
  calls++;
  mlirContextDestroy(context);
  return mlirLogicalResultSuccess();
}

Test(callbacks, a_handler_does_not_hear_of_its_own_mistake) {
  mlirContextAttachDiagnosticHandler(context, misuse_in_handler, NULL, NULL);
  mlirEmitError(nowhere, "any");
  CHECK_INT(calls, 1);
  CHECK_CONTAINS(take_diagnostics(), "'context' is in use");
}

Test(callbacks, an_error_that_is_passed_on_has_one_heading) {
  MlirLocation here = mlirLocationFileLineColGet(context, str("a.mlir"), 1, 2);
  mlirEmitError(here, "a.mlir:1:2: error: first\na.mlir:1:2: note: more");
  mlirEmitError(here, "b.mlir:3:4: error: second");
  mlirEmitError(here, "error: third");
  mlirEmitError(here, "parsing: error: fourth");
  const char *text = take_diagnostics();
  CHECK_CONTAINS(text, "2): error: first\na.mlir:1:2: note: more");
  CHECK_CONTAINS(text, "2): error: second (at b.mlir:3:4)");
  CHECK_CONTAINS(text, "2): error: third");
  CHECK_CONTAINS(text, "2): error: parsing: error: fourth");
}

static MlirWalkResult erase_in_successor(MlirOperation op, void *data) {
  (void)data;
  calls++;
  if (mlirOperationGetNumSuccessors(op))
    mlirOperationDestroy(mlirBlockGetFirstOperation(mlirOperationGetSuccessor(op, 0)));
  return MlirWalkResultAdvance;
}

Test(callbacks, a_walk_may_erase_in_a_later_block) {
  for (int order = MlirWalkPreOrder; order <= MlirWalkPostOrder; order++) {
    calls = 0;
    mlirOperationWalk(parse("func.func @f() { cf.br ^b  ^b: %dead = arith.constant 1 : i32  return }"),
                      erase_in_successor, NULL, (MlirWalkOrder)order);
    CHECK_INT(calls, 4);
  }
}

// Fold.h.
#include "support/fixture.h"

#include <mlir-c/Fold.h>

SUITE(fold);

// A function of `%x` and `%y`, with the constants `%zero` and `%two`, all i8, around `body`.
static MlirOperation function_with(const char *body) {
  return find(parse(format("func.func @f(%%x: i8, %%y: i8) {\n"
                           "  %%zero = arith.constant 0 : i8\n"
                           "  %%two = arith.constant 2 : i8\n"
                           "  %s\n"
                           "  return\n"
                           "}",
                           body)),
              "func.func");
}

static MlirValue argument(MlirOperation func, int pos) { return mlirBlockGetArgument(block_at(func, 0), pos); }

Test(fold, to_a_constant_or_a_value) {
  MlirOperation func = function_with("%a = arith.muli %two, %two : i8  %b = arith.addi %x, %zero : i8");
  const char *before = TEXT(func);
  MlirValueOrAttr result;
  CHECK_INT(mlirOperationFold(find(func, "arith.muli"), 0, NULL, 1, &result), MlirFoldReplaced);
  CHECK_TEXT(result.attribute, "4 : i8");
  CHECK_NULL(result.value);
  CHECK_INT(mlirOperationFold(find(func, "arith.addi"), 0, NULL, 1, &result), MlirFoldReplaced);
  CHECK_SAME(result.value, argument(func, 0));
  CHECK_NULL(result.attribute);
  CHECK_INT(mlirOperationFold(find(func, "arith.constant"), 0, NULL, 1, &result), MlirFoldReplaced);
  CHECK_TEXT(result.attribute, "0 : i8");
  CHECK_TEXT(func, before);
}

Test(fold, with_given_constants) {
  MlirOperation op = find(function_with("%a:2 = arith.mului_extended %x, %y : i8"), "arith.mului_extended");
  MlirValueOrAttr results[2];
  CHECK_INT(mlirOperationFold(op, LIST(MlirAttribute, attr("100 : i8"), attr("3 : i8")), 2, results), MlirFoldReplaced);
  CHECK_TEXT(results[0].attribute, "44 : i8");
  CHECK_TEXT(results[1].attribute, "1 : i8");
}

Test(fold, in_place_or_not_at_all) {
  MlirOperation func = function_with("%a = arith.addi %two, %x : i8  \"t.a\"() : () -> ()"),
                add = find(func, "arith.addi");
  MlirValueOrAttr untouched = {argument(func, 1), attr("unit")}, result = untouched;
  CHECK_INT(mlirOperationFold(add, 0, NULL, 1, &result), MlirFoldInPlace);
  CHECK_TEXT(add, "%0 = arith.addi %arg0, %c2_i8 : i8");
  CHECK_INT(mlirOperationFold(add, 0, NULL, 1, &result), MlirFoldFailed);
  CHECK(!memcmp(&result, &untouched, sizeof result));
  CHECK_INT(mlirOperationFold(find(func, "t.a"), 0, NULL, 0, NULL), MlirFoldFailed);
}

static MlirValue add_or_fold(MlirRewriterBase rewriter, MlirValue a, MlirValue b) {
  MlirOperationState state = mlirOperationStateGet(str("arith.addi"), nowhere);
  mlirOperationStateAddOperands(&state, LIST(MlirValue, a, b));
  mlirOperationStateEnableResultTypeInference(&state);
  MlirValue result = {NULL};
  CHECK(mlirLogicalResultIsSuccess(mlircRewriterBaseCreateOrFold(rewriter, &state, 1, &result)));
  return result;
}

Test(fold, while_building) {
  MlirOperation func = function_with(""), first = find(func, "arith.constant");
  MlirValue x = argument(func, 0), zero = result_of(first), two = result_of(mlirOperationGetNextInBlock(first));
  MlirRewriterBase rewriter = mlirIRRewriterCreateFromOp(find(func, "func.return"));
  CHECK_SAME(add_or_fold(rewriter, zero, x), x);
  CHECK_TEXT(add_or_fold(rewriter, two, two), "%c4_i8 = arith.constant 4 : i8");
  CHECK_TEXT(add_or_fold(rewriter, two, x), "%0 = arith.addi %arg0, %c2_i8 : i8");
  CHECK_TEXT(op_names(block_at(func, 0)), "arith.constant arith.constant arith.constant arith.addi func.return");
  mlirIRRewriterDestroy(rewriter);
}

Test(fold, materializing_constants) {
  const struct {
    const char *dialect, *value, *type, *op;
  } rows[] = {
      {"arith", "1.5 : f32", "f32", "arith.constant"},
      {"index", "3 : index", "index", "index.constant"},
      {"arith", "#ub.poison", "i8", "ub.poison"},
      {"arith", "\"text\"", "i8", NULL},
      {"cf", "1 : i8", "i8", NULL},
  };
  MlirOperation end = find(function_with(""), "func.return");
  MlirRewriterBase rewriter = mlirIRRewriterCreateFromOp(end);
  FOR_ROWS(row, rows) {
    MlirDialect dialect = mlirContextGetLoadedDialect(context, str(row->dialect));
    MlirOperation op =
        mlircRewriterBaseMaterializeConstant(rewriter, dialect, attr(row->value), type(row->type), nowhere);
    CHECK_INT(op.ptr != NULL, row->op != NULL);
    if (!op.ptr) continue;
    CHECK_TEXT(mlirOperationGetName(op), row->op);
    CHECK_SAME(mlirOperationGetNextInBlock(op), end);
  }
  mlirIRRewriterDestroy(rewriter);
}

Test(fold, canonicalization_patterns) {
  MlirOperation func = function_with("%a = arith.addi %x, %two : i8  %b = arith.addi %a, %two : i8\n"
                                     "\"t.use\"(%b) : (i8) -> ()");
  MlirRewritePatternSet set = mlirRewritePatternSetCreate(context);
  mlircRewritePatternSetAddCanonicalizations(set);
  MlirFrozenRewritePatternSet patterns = mlirFreezeRewritePattern(set);
  MlirGreedyRewriteDriverConfig config = mlirGreedyRewriteDriverConfigCreate();
  CHECK(mlirLogicalResultIsSuccess(mlirApplyPatternsAndFoldGreedilyWithOp(func, patterns, config)));
  CHECK_TEXT(op_names(block_at(func, 0)), "arith.constant arith.addi t.use func.return");
  CHECK_TEXT(find(func, "arith.addi"), "%0 = arith.addi %arg0, %c4_i8 : i8");
  mlirGreedyRewriteDriverConfigDestroy(config);
  mlirFrozenRewritePatternSetDestroy(patterns);
  mlirRewritePatternSetDestroy(set);
}

Test(fold, mixed_lists) {
  MlirOperation loop = find(parse("%n = arith.constant 9 : index scf.forall (%i, %j) in (4, %n) {}"), "scf.forall");
  MlirStringRef statics = str("staticUpperBound"), dynamics = str("dynamicUpperBound");
  MlirValueOrAttr bounds[2];
  CHECK_INT(mlircOperationGetMixedList(loop, statics, dynamics, 0, NULL), 2);
  CHECK_INT(mlircOperationGetMixedList(loop, statics, dynamics, 2, bounds), 2);
  CHECK_TEXT(bounds[0].attribute, "4 : index");
  CHECK_SAME(bounds[1].value, mlirOperationGetOperand(loop, 0));

  mlircOperationSetMixedList(loop, statics, dynamics, LIST(MlirValueOrAttr, bounds[1], bounds[1]));
  CHECK_CONTAINS(loop, "in (%c9, %c9)");

  intptr_t count;
  MlirValue values[2];
  CHECK_TEXT(mlircMixedListSplit(context, 2, bounds, &count, values), "array<i64: 4, -9223372036854775808>");
  CHECK(count == 1 && mlirValueEqual(values[0], bounds[1].value));
  mlircOperationSetMixedList(loop, statics, dynamics, LIST(MlirValueOrAttr, {.attribute = attr("1.5")}));
  CHECK_CONTAINS(take_diagnostics(), "either a value or a static integer");
}

// Patterns from callbacks, and the greedy and walk drivers.
#include "support/fixture.h"

#include <mlir-c/Rewrite.h>

SUITE(patterns);

// Replaces an op named `from` with one named `to`; with no `to`, never matches.
typedef struct {
  const char *from, *to;
  unsigned benefit;
  int alive, tries;
} Rename;

static void construct(void *rename) { ((Rename *)rename)->alive++; }
static void destruct(void *rename) { ((Rename *)rename)->alive--; }

static MlirLogicalResult rewrite(MlirRewritePattern pattern, MlirOperation op, MlirPatternRewriter lent, void *data) {
  Rename *rename = data;
  MlirRewriterBase rewriter = mlirPatternRewriterAsBase(lent);
  CHECK(pattern.ptr);
  CHECK_SAME(mlirRewriterBaseGetOperationAfterInsertion(rewriter), op);
  rename->tries++;
  if (!rename->to) return mlirLogicalResultFailure();
  mlirRewriterBaseReplaceOpWithOperation(rewriter, op, mlirRewriterBaseInsert(rewriter, create_op(rename->to)));
  return mlirLogicalResultSuccess();
}

static MlirFrozenRewritePatternSet freeze(intptr_t count, Rename *renames) {
  MlirRewritePatternSet set = mlirRewritePatternSetCreate(context);
  MlirRewritePatternCallbacks callbacks = {construct, destruct, rewrite};
  for (Rename *rename = renames; rename < renames + count; rename++) {
    MlirStringRef generated = str(rename->to ? rename->to : "");
    mlirRewritePatternSetAdd(set, mlirOpRewritePatternCreate(str(rename->from), rename->benefit, context, callbacks,
                                                             rename, rename->to != NULL, &generated));
  }
  MlirFrozenRewritePatternSet frozen = mlirFreezeRewritePattern(set);
  mlirRewritePatternSetDestroy(set);
  return frozen;
}

// Runs the greedy driver and destroys the options.
static bool run_greedily(MlirOperation module, intptr_t count, Rename *renames, MlirGreedyRewriteDriverConfig config) {
  MlirFrozenRewritePatternSet patterns = freeze(count, renames);
  MlirLogicalResult result = mlirApplyPatternsAndFoldGreedily(mlirModuleFromOperation(module), patterns, config);
  mlirFrozenRewritePatternSetDestroy(patterns);
  mlirGreedyRewriteDriverConfigDestroy(config);
  return mlirLogicalResultIsSuccess(result);
}

static const char *const one_op = "\"t.a\"() : () -> ()";

Test(patterns, greater_benefit_goes_first) {
  Rename renames[] = {
      {"t.a", "t.low", 1, 0, 0}, {"t.a", "t.b", 2, 0, 0}, {"t.a", NULL, 3, 0, 0}, {"t.b", "t.c", 1, 0, 0}};
  MlirOperation module = parse(one_op);
  CHECK(run_greedily(module, COUNT(renames), renames, mlirGreedyRewriteDriverConfigCreate()));
  CHECK_TEXT(op_names(block_at(module, 0)), "t.c");
  CHECK(renames[0].tries == 0 && renames[2].tries == 1);
}

Test(patterns, live_as_long_as_their_set) {
  Rename rename = {.from = "t.a"};
  MlirFrozenRewritePatternSet patterns = freeze(1, &rename);
  CHECK_INT(rename.alive, 1);
  mlirFrozenRewritePatternSetDestroy(patterns);
  CHECK_INT(rename.alive, 0);
}

Test(patterns, the_walk_driver_makes_one_pass) {
  Rename renames[] = {{.from = "t.a", .to = "t.b"}, {.from = "t.b", .to = "t.c"}};
  MlirOperation module = parse("\"t.a\"() : () -> () \"t.b\"() : () -> () %0 = arith.constant 1 : i8");
  MlirFrozenRewritePatternSet patterns = freeze(2, renames);
  mlirWalkAndApplyPatterns(module, patterns);
  mlirFrozenRewritePatternSetDestroy(patterns);
  CHECK_TEXT(op_names(block_at(module, 0)), "t.b t.c arith.constant");
}

Test(patterns, limits_end_a_cycle) {
  Rename cycle = {.from = "t.a", .to = "t.a"};
  MlirGreedyRewriteDriverConfig config = mlirGreedyRewriteDriverConfigCreate();
  mlirGreedyRewriteDriverConfigSetMaxIterations(config, 3);
  mlirGreedyRewriteDriverConfigSetMaxNumRewrites(config, 5);
  CHECK(!run_greedily(parse(one_op), 1, &cycle, config));
  CHECK_INT(cycle.tries, 15);
}

Test(patterns, strictness_spares_new_operations) {
  Rename renames[] = {{.from = "t.a", .to = "t.b"}, {.from = "t.b", .to = "t.c"}};
  MlirOperation module = parse(one_op);
  MlirGreedyRewriteDriverConfig config = mlirGreedyRewriteDriverConfigCreate();
  mlirGreedyRewriteDriverConfigSetStrictness(config, MLIR_GREEDY_REWRITE_STRICTNESS_EXISTING_OPS);
  CHECK(run_greedily(module, 2, renames, config));
  CHECK_TEXT(op_names(block_at(module, 0)), "t.b");
}

Test(patterns, the_greedy_driver_folds) {
  MlirOperation module = parse("func.func @f() -> i8 {\n"
                               "  %0 = arith.constant 2 : i8\n"
                               "  %1 = arith.muli %0, %0 : i8\n"
                               "  return %1 : i8\n"
                               "}");
  MlirOperation func = find(module, "func.func");
  MlirFrozenRewritePatternSet none = freeze(0, &(Rename){0});
  MlirGreedyRewriteDriverConfig config = mlirGreedyRewriteDriverConfigCreate();
  mlirGreedyRewriteDriverConfigEnableFolding(config, false);
  CHECK(mlirLogicalResultIsSuccess(mlirApplyPatternsAndFoldGreedilyWithOp(func, none, config)));
  CHECK_CONTAINS(module, "arith.muli");
  mlirGreedyRewriteDriverConfigEnableFolding(config, true);
  CHECK(mlirLogicalResultIsSuccess(mlirApplyPatternsAndFoldGreedilyWithOp(func, none, config)));
  CHECK_IR(module, "func.func @f() -> i8 { %0 = arith.constant 4 : i8 return %0 : i8 }");
  mlirGreedyRewriteDriverConfigDestroy(config);
  mlirFrozenRewritePatternSetDestroy(none);
}

#define CHECK_OPTION(Set, Get, initial, other)                                                                         \
  do {                                                                                                                 \
    CHECK_INT(mlirGreedyRewriteDriverConfig##Get(config), initial);                                                    \
    mlirGreedyRewriteDriverConfig##Set(config, other);                                                                 \
    CHECK_INT(mlirGreedyRewriteDriverConfig##Get(config), other);                                                      \
  } while (0)

Test(patterns, options) {
  MlirGreedyRewriteDriverConfig config = mlirGreedyRewriteDriverConfigCreate();
  CHECK_OPTION(SetMaxIterations, GetMaxIterations, 10, -1);
  CHECK_OPTION(SetMaxNumRewrites, GetMaxNumRewrites, -1, 7);
  CHECK_OPTION(SetUseTopDownTraversal, GetUseTopDownTraversal, false, true);
  CHECK_OPTION(EnableFolding, IsFoldingEnabled, true, false);
  CHECK_OPTION(EnableConstantCSE, IsConstantCSEEnabled, true, false);
  CHECK_OPTION(SetStrictness, GetStrictness, MLIR_GREEDY_REWRITE_STRICTNESS_ANY_OP,
               MLIR_GREEDY_REWRITE_STRICTNESS_EXISTING_AND_NEW_OPS);
  CHECK_OPTION(SetRegionSimplificationLevel, GetRegionSimplificationLevel, MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_AGGRESSIVE,
               MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_NORMAL);
  mlirGreedyRewriteDriverConfigDestroy(config);
}

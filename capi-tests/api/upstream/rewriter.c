// The rewriter: insertion points, and adding, moving, replacing and erasing IR.
#include "support/fixture.h"

#include <mlir-c/Rewrite.h>

static MlirRewriterBase rewriter;
static MlirOperation module, a, b, c, user;
static MlirBlock body, inner;

static void start(void) {
  fixture_start();
  rewriter = mlirIRRewriterCreate(context);
  module = parse("%a = \"t.a\"() : () -> i8\n"
                 "%b = \"t.b\"() : () -> i8\n"
                 "\"t.c\"(%a) ({\n"
                 "^inner(%x: i8):\n"
                 "  \"t.user\"(%x, %a) : (i8, i8) -> ()\n"
                 "}) : (i8) -> ()");
  a = find(module, "t.a");
  b = find(module, "t.b");
  c = find(module, "t.c");
  user = find(module, "t.user");
  body = block_at(module, 0);
  inner = block_at(c, 0);
}

static void end(void) {
  mlirIRRewriterDestroy(rewriter);
  fixture_end();
}

TestSuite(rewriter, .init = start, .fini = end);

static bool inserts_at(MlirRewriterBase some, MlirBlock block, MlirOperation next) {
  return mlirBlockEqual(mlirRewriterBaseGetInsertionBlock(some), block) &&
         mlirBlockEqual(mlirRewriterBaseGetBlock(some), block) &&
         mlirOperationEqual(mlirRewriterBaseGetOperationAfterInsertion(some), next);
}

// Which op's result `t.c` and `t.user` take in the place of `%a`.
static const char *sources(void) {
  return format("%s %s", TEXT(mlirOperationGetName(mlirOpResultGetOwner(mlirOperationGetOperand(c, 0)))),
                TEXT(mlirOperationGetName(mlirOpResultGetOwner(mlirOperationGetOperand(user, 1)))));
}

Test(rewriter, insertion_points) {
  MlirOperation none = {NULL};
  CHECK_SAME(mlirRewriterBaseGetContext(rewriter), context);
  CHECK_NULL(mlirRewriterBaseGetInsertionBlock(rewriter));
  mlirRewriterBaseSetInsertionPointBefore(rewriter, b);
  CHECK(inserts_at(rewriter, body, b));
  mlirRewriterBaseSetInsertionPointAfter(rewriter, c);
  CHECK(inserts_at(rewriter, body, none));
  mlirRewriterBaseSetInsertionPointAfterValue(rewriter, result_of(a));
  CHECK(inserts_at(rewriter, body, b));
  mlirRewriterBaseSetInsertionPointAfterValue(rewriter, mlirBlockGetArgument(inner, 0));
  CHECK(inserts_at(rewriter, inner, user));
  mlirRewriterBaseSetInsertionPointToStart(rewriter, body);
  CHECK(inserts_at(rewriter, body, a));
  mlirRewriterBaseSetInsertionPointToEnd(rewriter, inner);
  CHECK(inserts_at(rewriter, inner, none));
  mlirRewriterBaseClearInsertionPoint(rewriter);
  CHECK_NULL(mlirRewriterBaseGetBlock(rewriter));

  MlirRewriterBase other = mlirIRRewriterCreateFromOp(c);
  CHECK(inserts_at(other, body, c));
  mlirIRRewriterDestroy(other);
}

Test(rewriter, inserting_and_cloning) {
  CHECK_NULL(mlirOperationGetBlock(keep(mlirRewriterBaseClone(rewriter, b))));
  mlirRewriterBaseSetInsertionPointBefore(rewriter, c);
  MlirOperation fresh = create_op("t.new");
  CHECK_SAME(mlirRewriterBaseInsert(rewriter, fresh), fresh);
  CHECK_TEXT(op_names(block_at(mlirRewriterBaseClone(rewriter, c), 0)), "t.user");
  CHECK_NULL(block_at(mlirRewriterBaseCloneWithoutRegions(rewriter, c), 0));
  CHECK_TEXT(op_names(body), "t.a t.b t.new t.c t.c t.c");
}

Test(rewriter, creating_moving_and_erasing_blocks) {
  MlirBlock fresh = mlirRewriterBaseCreateBlockBefore(rewriter, inner, 1, (MlirType[]){type("f32")}, &nowhere);
  CHECK(inserts_at(rewriter, fresh, (MlirOperation){NULL}));
  CHECK_SAME(block_at(c, 0), fresh);
  CHECK_TEXT(mlirValueGetType(mlirBlockGetArgument(fresh, 0)), "f32");
  mlirRewriterBaseMoveBlockBefore(rewriter, inner, fresh);
  CHECK_SAME(block_at(c, 1), fresh);
  mlirRewriterBaseEraseBlock(rewriter, inner);
  CHECK_SAME(block_at(c, 0), fresh);
}

Test(rewriter, regions) {
  mlirRewriterBaseSetInsertionPointToEnd(rewriter, body);
  MlirOperation copy = mlirRewriterBaseClone(rewriter, c);
  MlirBlock last = block_at(copy, 0);
  mlirRewriterBaseCloneRegionBefore(rewriter, mlirOperationGetRegion(c, 0), last);
  mlirRewriterBaseInlineRegionBefore(rewriter, mlirOperationGetRegion(c, 0), last);
  CHECK_NULL(block_at(c, 0));
  CHECK_TEXT(op_names(block_at(copy, 0)), "t.user");
  CHECK_SAME(block_at(copy, 1), inner);
  CHECK_SAME(block_at(copy, 2), last);
}

Test(rewriter, inlining_a_block) {
  mlirRewriterBaseInlineBlockBefore(rewriter, inner, c, LIST(MlirValue, result_of(b)));
  CHECK_TEXT(op_names(body), "t.a t.b t.user t.c");
  CHECK_SAME(mlirOperationGetOperand(user, 0), result_of(b));
  CHECK_NULL(block_at(c, 0));
}

Test(rewriter, merging_blocks) {
  mlirRewriterBaseMergeBlocks(rewriter, inner, body, LIST(MlirValue, result_of(b)));
  CHECK_TEXT(op_names(body), "t.a t.b t.c t.user");
  CHECK_SAME(mlirOperationGetOperand(user, 0), result_of(b));
}

Test(rewriter, moving_and_erasing_operations) {
  mlirRewriterBaseMoveOpBefore(rewriter, b, a);
  CHECK_TEXT(op_names(body), "t.b t.a t.c");
  mlirRewriterBaseMoveOpAfter(rewriter, b, user);
  CHECK_TEXT(op_names(inner), "t.user t.b");
  mlirRewriterBaseEraseOp(rewriter, c);
  CHECK_TEXT(op_names(body), "t.a");
}

Test(rewriter, replacing_an_operation_with_values) {
  mlirRewriterBaseReplaceOpWithValues(rewriter, a, LIST(MlirValue, result_of(b)));
  CHECK_TEXT(op_names(body), "t.b t.c");
  CHECK_TEXT(sources(), "t.b t.b");
}

Test(rewriter, replacing_an_operation_with_another) {
  mlirRewriterBaseReplaceOpWithOperation(rewriter, a, b);
  CHECK_TEXT(op_names(body), "t.b t.c");
  CHECK_TEXT(sources(), "t.b t.b");
}

Test(rewriter, replacing_uses) {
  MlirValue of_a = result_of(a), of_b = result_of(b);
  mlirRewriterBaseReplaceAllUsesWith(rewriter, of_a, of_b);
  CHECK_TEXT(sources(), "t.b t.b");
  mlirRewriterBaseReplaceAllValueRangeUsesWith(rewriter, 1, &of_b, &of_a);
  CHECK_TEXT(sources(), "t.a t.a");
  mlirRewriterBaseReplaceAllOpUsesWithValueRange(rewriter, a, 1, &of_b);
  CHECK_TEXT(sources(), "t.b t.b");
  mlirRewriterBaseReplaceAllOpUsesWithOperation(rewriter, b, a);
  CHECK_TEXT(sources(), "t.a t.a");
  mlirRewriterBaseReplaceOpUsesWithinBlock(rewriter, a, 1, &of_b, inner);
  CHECK_TEXT(sources(), "t.a t.b");
  mlirRewriterBaseReplaceOpUsesWithinBlock(rewriter, b, 1, &of_a, body);
  CHECK_TEXT(sources(), "t.a t.a");
  mlirRewriterBaseReplaceAllUsesExcept(rewriter, of_a, of_b, user);
  CHECK_TEXT(sources(), "t.b t.a");
}

Test(rewriter, modifying_in_place) {
  mlirRewriterBaseStartOpModification(rewriter, c);
  mlirRewriterBaseCancelOpModification(rewriter, c);
  mlirRewriterBaseStartOpModification(rewriter, c);
  mlirOperationSetOperand(c, 0, result_of(b));
  mlirRewriterBaseFinalizeOpModification(rewriter, c);
  CHECK_TEXT(sources(), "t.b t.a");
}

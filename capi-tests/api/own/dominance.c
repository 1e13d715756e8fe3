// Dominance.h.
#include "support/fixture.h"

#include <mlir-c/Dominance.h>

static MlirOperation module, first, loop, inner, last;
static MlirBlock entry, left, right, join, unreachable;

static void start(void) {
  fixture_start();
  module = parse("func.func @f(%c: i1) {\n"
                 "  %a = \"t.first\"() : () -> i8\n"
                 "  %b = scf.execute_region -> i8 { \"t.inner\"() : () -> ()  scf.yield %a : i8 }\n"
                 "  cf.cond_br %c, ^left, ^right\n"
                 "^left: cf.br ^join\n"
                 "^right: cf.br ^join\n"
                 "^join: return\n"
                 "^unreachable: cf.br ^join\n"
                 "}");
  MlirOperation func = find(module, "func.func");
  first = find(func, "t.first");
  loop = find(func, "scf.execute_region");
  inner = find(func, "t.inner");
  last = find(func, "func.return");
  entry = block_at(func, 0);
  left = block_at(func, 1);
  right = block_at(func, 2);
  join = block_at(func, 3);
  unreachable = block_at(func, 4);
}

TestSuite(dominance, .init = start, .fini = fixture_end);

Test(dominance, of_operations_and_values) {
  MlirDominanceInfo info = mlirDominanceInfoCreate(module);
  CHECK(!mlirDominanceInfoIsNull(info));
  CHECK(mlirDominanceInfoProperlyDominatesOperation(info, first, last));
  CHECK(mlirDominanceInfoProperlyDominatesOperation(info, loop, inner));
  CHECK(!mlirDominanceInfoProperlyDominatesOperation(info, first, first));
  CHECK(mlirDominanceInfoDominatesOperation(info, first, first));
  CHECK(!mlirDominanceInfoDominatesOperation(info, inner, last));
  CHECK(mlirDominanceInfoDominatesOperation(info, module, last) &&
        !mlirDominanceInfoDominatesOperation(info, last, module));
  CHECK(mlirDominanceInfoValueProperlyDominates(info, result_of(first), inner));
  CHECK(mlirDominanceInfoValueProperlyDominates(info, mlirBlockGetArgument(entry, 0), first));
  CHECK(!mlirDominanceInfoValueProperlyDominates(info, result_of(loop), inner));
  CHECK(!mlirDominanceInfoValueProperlyDominates(info, result_of(loop), loop));
  CHECK(mlirDominanceInfoValueDominates(info, result_of(loop), loop));
  CHECK(!mlirDominanceInfoValueDominates(info, result_of(loop), first));
  mlirDominanceInfoDestroy(info);
}

Test(dominance, of_blocks) {
  MlirDominanceInfo info = mlirDominanceInfoCreate(module);
  CHECK(mlirDominanceInfoProperlyDominatesBlock(info, entry, join));
  CHECK(!mlirDominanceInfoProperlyDominatesBlock(info, join, join) &&
        mlirDominanceInfoDominatesBlock(info, join, join));
  CHECK(!mlirDominanceInfoDominatesBlock(info, left, join));
  CHECK_SAME(mlirDominanceInfoFindNearestCommonDominator(info, left, right), entry);
  CHECK_SAME(mlirDominanceInfoFindNearestCommonDominator(info, mlirOperationGetBlock(inner), join), entry);
  CHECK(mlirDominanceInfoIsReachableFromEntry(info, join) && !mlirDominanceInfoIsReachableFromEntry(info, unreachable));
  mlirOperationSetSuccessor(mlirBlockGetTerminator(right), 0, left);
  mlirDominanceInfoInvalidate(info);
  CHECK(mlirDominanceInfoDominatesBlock(info, left, join));
  mlirDominanceInfoDestroy(info);
}

Test(dominance, post) {
  MlirPostDominanceInfo info = mlirPostDominanceInfoCreate(module);
  CHECK(!mlirPostDominanceInfoIsNull(info));
  CHECK(mlirPostDominanceInfoProperlyPostDominatesOperation(info, loop, first));
  CHECK(mlirPostDominanceInfoProperlyPostDominatesOperation(info, last, inner));
  CHECK(!mlirPostDominanceInfoProperlyPostDominatesOperation(info, last, last));
  CHECK(mlirPostDominanceInfoPostDominatesOperation(info, last, last));
  CHECK(!mlirPostDominanceInfoPostDominatesOperation(info, first, last));
  CHECK(mlirPostDominanceInfoProperlyPostDominatesBlock(info, join, entry));
  CHECK(!mlirPostDominanceInfoProperlyPostDominatesBlock(info, join, join));
  CHECK(mlirPostDominanceInfoPostDominatesBlock(info, join, join));
  CHECK(!mlirPostDominanceInfoPostDominatesBlock(info, left, entry));
  mlirOperationSetSuccessor(mlirBlockGetTerminator(right), 0, left);
  mlirPostDominanceInfoInvalidate(info);
  CHECK(mlirPostDominanceInfoPostDominatesBlock(info, left, entry));
  mlirPostDominanceInfoDestroy(info);
}

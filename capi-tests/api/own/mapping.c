// Mappings, and cloning with them.
#include "support/fixture.h"

#include <mlir-c/Clone.h>
#include <mlir-c/Rewrite.h>

static MlirIRMapping mapping;
static MlirOperation module, func, add;
static MlirValue x, y;

static void start(void) {
  fixture_start();
  mapping = mlirIRMappingCreate();
  module = parse("func.func @f(%x: i8, %y: i8) -> i8 {\n"
                 "  cf.br ^define\n"
                 "^use: return %sum : i8\n"
                 "^define: %sum = arith.addi %x, %x : i8\n"
                 "  cf.br ^use\n"
                 "}");
  func = find(module, "func.func");
  add = find(module, "arith.addi");
  x = mlirBlockGetArgument(block_at(func, 0), 0);
  y = mlirBlockGetArgument(block_at(func, 0), 1);
}

static void end(void) {
  mlirIRMappingDestroy(mapping);
  fixture_end();
}

TestSuite(mapping, .init = start, .fini = end);

#define CHECK_ENTRIES(Kind, from, to)                                                                                  \
  do {                                                                                                                 \
    CHECK(!mlirIRMappingContains##Kind(mapping, from));                                                                \
    CHECK_NULL(mlirIRMappingLookupOrNull##Kind(mapping, from));                                                        \
    CHECK_SAME(mlirIRMappingLookupOrDefault##Kind(mapping, from), from);                                               \
    mlirIRMappingMap##Kind(mapping, from, from);                                                                       \
    mlirIRMappingMap##Kind(mapping, from, to);                                                                         \
    CHECK(mlirIRMappingContains##Kind(mapping, from) && !mlirIRMappingContains##Kind(mapping, to));                    \
    CHECK_SAME(mlirIRMappingLookupOrNull##Kind(mapping, from), to);                                                    \
    CHECK_SAME(mlirIRMappingLookupOrDefault##Kind(mapping, from), to);                                                 \
    mlirIRMappingErase##Kind(mapping, to);                                                                             \
    mlirIRMappingErase##Kind(mapping, from);                                                                           \
    CHECK(!mlirIRMappingContains##Kind(mapping, from));                                                                \
  } while (0)

Test(mapping, entries) {
  CHECK(!mlirIRMappingIsNull(mapping));
  CHECK_ENTRIES(Value, x, y);
  CHECK_ENTRIES(Block, block_at(func, 0), block_at(func, 1));
  CHECK_ENTRIES(Operation, add, func);
  mlirIRMappingMapValue(mapping, x, y);
  CHECK_SAME(mlirIRMappingLookup(mapping, x), y);
  mlirIRMappingClear(mapping);
  CHECK(!mlirIRMappingContainsValue(mapping, x));
}

Test(mapping, cloning_records_what_is_nested) {
  MlirOperation copy = keep(mlirOperationCloneWithMapping(module, mapping)), new_add = find(copy, "arith.addi");
  CHECK_TEXT(copy, TEXT(module));
  CHECK_SAME(mlirIRMappingLookupOrNullOperation(mapping, module), copy);
  CHECK_SAME(mlirIRMappingLookupOrNullOperation(mapping, add), new_add);
  CHECK_SAME(mlirIRMappingLookupOrNullBlock(mapping, block_at(func, 2)), mlirOperationGetBlock(new_add));
  CHECK_SAME(mlirIRMappingLookup(mapping, x), mlirOperationGetOperand(new_add, 0));
  CHECK_SAME(mlirIRMappingLookup(mapping, result_of(add)), mlirOperationGetOperand(find(copy, "func.return"), 0));
}

Test(mapping, cloning_through_a_rewriter) {
  MlirRewriterBase rewriter = mlirIRRewriterCreateFromOp(add);
  mlirIRMappingMapValue(mapping, x, y);
  MlirOperation copy = mlirRewriterBaseCloneWithMapping(rewriter, add, mapping);
  CHECK_TEXT(copy, "%0 = arith.addi %arg1, %arg1 : i8");
  CHECK_SAME(mlirOperationGetNextInBlock(copy), add);
  CHECK_SAME(mlirIRMappingLookup(mapping, result_of(add)), result_of(copy));
  mlirIRRewriterDestroy(rewriter);
}

Test(mapping, cloning_a_region) {
  MlirOperation other = parse("func.func @g(%z: i8) -> i8 { return %z : i8 ^last: return %z : i8 }");
  MlirOperation target = find(other, "func.func");
  mlirIRMappingMapValue(mapping, x, mlirBlockGetArgument(block_at(target, 0), 0));
  mlircRegionCloneInto(mlirOperationGetRegion(func, 0), mlirOperationGetRegion(target, 0), block_at(target, 1),
                       mapping);
  CHECK_SAME(mlirIRMappingLookupOrNullBlock(mapping, block_at(func, 0)), block_at(target, 1));
  CHECK_IR(other, "func.func @g(%z: i8) -> i8 { return %z : i8\n"
                  "^entry(%y: i8): cf.br ^define\n"
                  "^use: return %sum : i8\n"
                  "^define: %sum = arith.addi %z, %z : i8 cf.br ^use\n"
                  "^last: return %z : i8 }");
}

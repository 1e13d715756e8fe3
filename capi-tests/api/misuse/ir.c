// Misuse of operations, blocks, regions, rewriters and folds. None may change the IR.
#include "misuse.h"

#include <mlir-c/Clone.h>
#include <mlir-c/Dialect/Func.h>
#include <mlir-c/Dialect/Linalg.h>
#include <mlir-c/Fold.h>

static MlirOperation module, func, add, nest, inner;
static MlirBlock entry, exit_block, nested;
static MlirRegion body, nested_region;
static MlirValue x, sum;
static MlirRewriterBase rewriter;
static const char *original;

static void start(void) {
  fixture_start();
  module = parse("func.func @f(%x: i8) -> i8 {\n"
                 "  %sum = arith.addi %x, %x : i8\n"
                 "  %n = \"t.nest\"() ({ %i = \"t.inner\"() : () -> i8 }) : () -> i8\n"
                 "  cf.br ^exit\n"
                 "^exit: return %sum : i8\n"
                 "}");
  func = find(module, "func.func");
  add = find(func, "arith.addi");
  nest = find(func, "t.nest");
  inner = find(func, "t.inner");
  entry = block_at(func, 0);
  exit_block = block_at(func, 1);
  nested = block_at(nest, 0);
  body = mlirOperationGetRegion(func, 0);
  nested_region = mlirOperationGetRegion(nest, 0);
  x = mlirBlockGetArgument(entry, 0);
  sum = result_of(add);
  rewriter = mlirIRRewriterCreateFromOp(add);
  original = TEXT(module);
}

static void end(void) {
  CHECK_TEXT(module, original);
  mlirIRRewriterDestroy(rewriter);
  fixture_end();
}

TestSuite(ir, .init = start, .fini = end);

Test(ir, out_of_range) {
  MlirOperation loose = keep(create_op("t.a"));
  CHECK_REFUSED_ZERO(mlirOperationGetOperand(add, 2), "'pos' is 2, out of the range [0, 2)");
  CHECK_REFUSED_ZERO(mlirOperationGetResult(add, -1), "'pos' is -1");
  CHECK_REFUSED_ZERO(mlirOperationGetRegion(add, 0), "'pos'");
  CHECK_REFUSED_ZERO(mlirOperationGetAttribute(nest, 0), "'pos'");
  CHECK_REFUSED_ZERO(mlirBlockGetPredecessor(exit_block, 1), "[0, 1)");
  CHECK_REFUSED_ZERO(mlirBlockInsertArgument(entry, 2, type("i1"), nowhere), "[0, 2)");
  CHECK_REFUSED_ZERO(mlirOperationIsStructurallyEquivalent(add, add, 16), "'flags'");
  CHECK_REFUSED(mlirOperationSetSuccessor(add, 0, entry), "'pos'");
  CHECK_REFUSED(mlirBlockInsertOwnedOperation(entry, 4, loose), "[0, 4)");
  CHECK_REFUSED(mlirBlockInsertOwnedOperation(entry, -1, loose), "'pos' is -1");
  CHECK_REFUSED(mlirFuncSetArgAttr(func, 1, str("t.a"), attr("1")), "'pos'");
}

Test(ir, of_the_wrong_kind) {
  CHECK_REFUSED_ZERO(mlirOpResultGetOwner(x), "not the result of an operation");
  CHECK_REFUSED(mlirBlockArgumentSetType(sum, type("i1")), "not a block argument");
  CHECK_REFUSED(mlirOperationSetInherentAttributeByName(add, str("t.a"), attr("1")), "no inherent attribute 't.a'");
  CHECK_REFUSED(mlirOperationSetAttributeByName(add, str("t.a"), mlirAttributeGetNull()), "'attr' is null");
  CHECK_REFUSED(mlirFuncSetResultAttr(add, 0, str("t.a"), attr("1")), "not 'func.func'");
  CHECK_REFUSED(mlirLinalgFillBuiltinNamedOpRegion(nest), "t.nest");
  CHECK_REFUSED_ZERO(mlirOperationIsBeforeInBlock(add, inner), "different blocks");
}

Test(ir, of_another_context) {
  MlirContext other = mlirContextCreate();
  MlirLocation elsewhere = mlirLocationUnknownGet(other);
  MlirOperation foreign = mlirModuleGetOperation(mlirModuleCreateEmpty(elsewhere));
  MlirBlock block = mlirBlockCreate(1, (MlirType[]){mlirIndexTypeGet(other)}, &elsewhere);
  CHECK_REFUSED(mlirBlockAppendOwnedOperation(entry, foreign), "'op' belongs to another context");
  CHECK_REFUSED(mlirRegionAppendOwnedBlock(body, block), "'block' belongs");
  CHECK_REFUSED(mlirOperationSetLocation(add, elsewhere), "'location' belongs");
  CHECK_REFUSED(mlirValueSetType(x, mlirIndexTypeGet(other)), "'type' belongs");
  CHECK_REFUSED(mlirOperationSetOperands(add, LIST(MlirValue, sum, mlirBlockGetArgument(block, 0))),
                "'operands[1]' belongs");
  CHECK_REFUSED(mlirRewriterBaseEraseOp(rewriter, foreign), "'op' belongs");
  mlirBlockDestroy(block);
  mlirOperationDestroy(foreign);
  mlirContextDestroy(other);
}

Test(ir, inserting_what_is_attached) {
  MlirOperation loose = keep(create_op("t.a"));
  CHECK_REFUSED(mlirBlockAppendOwnedOperation(nested, add), "'op' already has a parent");
  CHECK_REFUSED(mlirRegionAppendOwnedBlock(body, nested), "'block' already has a parent");
  CHECK_REFUSED_ZERO(mlirRewriterBaseInsert(rewriter, inner), "already has a parent");
  CHECK_REFUSED(mlirBlockInsertOwnedOperationAfter(entry, inner, loose), "'reference' is not in 'block'");
  CHECK_REFUSED(mlirOperationMoveBefore(add, loose), "'other' has no parent");
  CHECK_REFUSED(mlirRewriterBaseSetInsertionPointAfter(rewriter, loose), "has no parent");
}

Test(ir, putting_ir_inside_itself) {
  MlirIRMapping mapping = mlirIRMappingCreate();
  CHECK_REFUSED(mlirBlockAppendOwnedOperation(nested, module), "'op' would end up inside itself");
  CHECK_REFUSED(mlirOperationMoveAfter(func, inner), "inside itself");
  CHECK_REFUSED(mlirRegionTakeBody(nested_region, body), "inside itself");
  CHECK_REFUSED(mlirRegionTakeBody(body, nested_region), "'source' lies inside 'target'");
  CHECK_REFUSED(mlircRegionCloneInto(body, body, entry, mapping), "inside itself");
  CHECK_REFUSED(mlirRewriterBaseMoveBlockBefore(rewriter, entry, nested), "inside itself");
  CHECK_REFUSED(mlirRewriterBaseInlineRegionBefore(rewriter, body, nested), "inside itself");
  CHECK_REFUSED(mlirRewriterBaseInlineBlockBefore(rewriter, entry, inner, 1, &sum), "inside itself");
  mlirIRMappingDestroy(mapping);
}

Test(ir, destroying_what_is_used_or_owned) {
  CHECK_REFUSED(mlirOperationDestroy(add), "still used");
  CHECK_REFUSED(mlirRewriterBaseEraseOp(rewriter, add), "still used");
  CHECK_REFUSED(mlirRewriterBaseEraseBlock(rewriter, exit_block), "still used");
  CHECK_REFUSED(mlirBlockEraseArgument(entry, 0), "argument 0 is still used");
  CHECK_REFUSED(mlirBlockDestroy(nested), "has a parent");
  CHECK_REFUSED(mlirRegionDestroy(nested_region), "belongs to an operation");

  keep(mlirOperationClone(add));
  MlirRegion empty = mlirRegionCreate();
  CHECK_REFUSED(mlirOperationDestroy(func), "still used");
  CHECK_REFUSED(mlirModuleDestroy(mlirModuleFromOperation(module)), "still used");
  CHECK_REFUSED(mlirRegionTakeBody(body, empty), "still used");
  mlirRegionDestroy(empty);
}

Test(ir, bad_replacements) {
  CHECK_REFUSED(mlirRewriterBaseReplaceOpWithValues(rewriter, add, 0, NULL), "0 values cannot replace 1 results");
  CHECK_REFUSED(mlirRewriterBaseReplaceOpWithValues(rewriter, add, 1, &sum), "would be destroyed");
  CHECK_REFUSED(mlirRewriterBaseReplaceOpWithOperation(rewriter, nest, inner), "would be destroyed");
  CHECK_REFUSED(mlirRewriterBaseMergeBlocks(rewriter, exit_block, entry, 0, NULL), "still has a predecessor");
  CHECK_REFUSED(mlirRewriterBaseMergeBlocks(rewriter, entry, exit_block, 1, &x), "an argument of 'source'");
}

Test(ir, bad_states) {
  MlirRegion region = mlirRegionCreate();
  MlirOperationState state = mlirOperationStateGet(str("t.a"), nowhere);
  CHECK_REFUSED(mlirOperationStateAddOperands(&state, -1, &x), "'n' is -1");
  mlirOperationStateAddOperands(&state, LIST(MlirValue, x, {NULL}));
  CHECK_REFUSED_ZERO(mlirOperationCreate(&state), "'state->operands[1]' is null");
  mlirOperationStateAddOwnedRegions(&state, LIST(MlirRegion, region, region));
  CHECK_REFUSED_ZERO(mlirOperationCreate(&state), "listed twice");
  mlirOperationStateAddOwnedRegions(&state, 1, &body);
  CHECK_REFUSED_ZERO(mlirOperationCreate(&state), "already belongs to an operation");
  state.name = str("");
  CHECK_REFUSED_ZERO(mlirOperationCreate(&state), "is empty");
  mlirRegionDestroy(region);
}

Test(ir, a_missing_entry) {
  MlirIRMapping mapping = mlirIRMappingCreate();
  CHECK_REFUSED_ZERO(mlirIRMappingLookup(mapping, x), "'from' has no entry");
  mlirIRMappingDestroy(mapping);
}

Test(ir, bad_folds) {
  MlirValueOrAttr result;
  MlirAttribute one = attr("1 : i8");
  CHECK_REFUSED_ZERO(mlirOperationFold(add, 1, &one, 1, &result), "'nOperands' is 1, but 'op' has 2");
  CHECK_REFUSED_ZERO(mlirOperationFold(add, 0, NULL, 0, NULL), "'nResults' is 0");
  CHECK_REFUSED_ZERO(mlirOperationFold(add, LIST(MlirAttribute, one, attr("1 : i99")), 1, &result),
                     "not a constant of type i8");
  CHECK_REFUSED_ZERO(mlirOperationFold(keep(create_op("arith.addi")), 0, NULL, 1, &result), "not valid");
  MlirOperationState state = mlirOperationStateGet(str("arith.addi"), nowhere);
  CHECK_REFUSED_ZERO(mlircRewriterBaseCreateOrFold(rewriter, &state, 0, NULL), "not valid");
}

Test(ir, symbols_of_another_table) {
  MlirSymbolTable table = mlirSymbolTableCreate(parse(""));
  CHECK_REFUSED_ZERO(mlirSymbolTableInsert(table, func), "already has a parent");
  CHECK_REFUSED_ZERO(mlirSymbolTableInsert(table, keep(create_op("t.a"))), "sym_name");
  CHECK_REFUSED(mlirSymbolTableErase(table, func), "'op' is not in 'table'");
  mlirSymbolTableDestroy(table);
}

Test(ir, printing_with_the_state_of_other_ir) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  MlirAsmState state = mlirAsmStateCreateForOperation(module, flags);
  CHECK_REFUSED(mlirOperationPrintWithState(keep(create_op("scf.if")), state, collect, NULL), "made for other IR");
  mlirAsmStateDestroy(state);
  mlirOpPrintingFlagsDestroy(flags);
}

Test(ir, folding_an_operation_whose_regions_are_invalid) {
  MlirOperation other = parse("func.func @f(%c: i1) { scf.if %c { \"t.a\"() : () -> () } return }");
  MlirOperation copy = keep(mlirOperationClone(find(other, "scf.if")));
  CHECK_INT(mlirOperationFold(copy, 0, NULL, 0, NULL), MlirFoldFailed);
  CHECK_TEXT(take_diagnostics(), "");
  mlirOperationDestroy(find(copy, "scf.yield"));
  CHECK_REFUSED_ZERO(mlirOperationFold(copy, 0, NULL, 0, NULL), "not valid");
}

// Regions, blocks, values and their uses.
#include "support/fixture.h"

SUITE(blocks);

static const char *const diamond = "func.func @f(%c: i1, %x: i8) -> i8 {\n"
                                   "  cf.cond_br %c, ^left, ^right\n"
                                   "^left: cf.br ^end(%x : i8)\n"
                                   "^right: %y = arith.addi %x, %x : i8\n"
                                   "  cf.br ^end(%y : i8)\n"
                                   "^end(%z: i8): return %z : i8\n"
                                   "}";

// A block that can be told from others by the width of its argument.
static MlirBlock numbered(unsigned number) {
  return mlirBlockCreate(1, (MlirType[]){mlirIntegerTypeGet(context, number)}, &nowhere);
}

static const char *argument_types(MlirRegion region) {
  for (MlirBlock block = mlirRegionGetFirstBlock(region); !mlirBlockIsNull(block);
       block = mlirBlockGetNextInRegion(block))
    for (intptr_t i = 0; i < mlirBlockGetNumArguments(block); i++)
      mlirTypePrint(mlirValueGetType(mlirBlockGetArgument(block, i)), collect, NULL);
  return take_text();
}

Test(blocks, in_regions) {
  MlirRegion region = mlirRegionCreate(), other = mlirRegionCreate();
  MlirBlock middle = numbered(4), none = {NULL};
  CHECK(mlirRegionEqual(region, region) && !mlirRegionEqual(region, other));
  CHECK_NULL(mlirRegionGetFirstBlock(region));
  CHECK_NULL(mlirBlockGetParentRegion(middle));
  mlirRegionAppendOwnedBlock(region, middle);
  mlirRegionInsertOwnedBlockAfter(region, middle, numbered(5));
  mlirRegionInsertOwnedBlockBefore(region, middle, numbered(3));
  mlirRegionInsertOwnedBlockAfter(region, none, numbered(1));
  mlirRegionInsertOwnedBlockBefore(region, none, numbered(6));
  mlirRegionInsertOwnedBlock(region, 1, numbered(2));
  mlirRegionInsertOwnedBlock(region, 6, numbered(7));
  CHECK_TEXT(argument_types(region), "i1i2i3i4i5i6i7");
  CHECK_SAME(mlirBlockGetParentRegion(middle), region);
  CHECK_NULL(mlirBlockGetParentOperation(middle));

  mlirBlockDetach(middle);
  mlirBlockDestroy(middle);
  mlirRegionAppendOwnedBlock(other, numbered(9));
  mlirRegionTakeBody(other, region);
  CHECK_TEXT(argument_types(other), "i1i2i3i5i6i7");
  CHECK_TEXT(argument_types(region), "");
  mlirRegionDestroy(region);
  mlirRegionDestroy(other);
}

Test(blocks, hold_operations) {
  MlirBlock block = mlirBlockCreate(0, NULL, NULL);
  MlirOperation middle = create_op("t.d"), none = {NULL};
  CHECK_NULL(mlirBlockGetFirstOperation(block));
  CHECK_NULL(mlirBlockGetTerminator(block));
  mlirBlockAppendOwnedOperation(block, middle);
  mlirBlockInsertOwnedOperationAfter(block, middle, create_op("t.e"));
  mlirBlockInsertOwnedOperationBefore(block, middle, create_op("t.c"));
  mlirBlockInsertOwnedOperationAfter(block, none, create_op("t.a"));
  mlirBlockInsertOwnedOperationBefore(block, none, create_op("t.f"));
  mlirBlockInsertOwnedOperation(block, 1, create_op("t.b"));
  CHECK_NULL(mlirBlockGetTerminator(block));
  mlirBlockInsertOwnedOperation(block, 6, create_op("func.return"));
  CHECK_TEXT(op_names(block), "t.a t.b t.c t.d t.e t.f func.return");
  CHECK_TEXT(mlirOperationGetName(mlirBlockGetTerminator(block)), "func.return");
  mlirBlockDestroy(block);
}

Test(blocks, arguments) {
  MlirRegion region = mlirRegionCreate();
  MlirBlock block = numbered(1);
  MlirLocation there = mlirLocationFileLineColGet(context, str("f"), 1, 1);
  mlirRegionAppendOwnedBlock(region, block);
  MlirValue last = mlirBlockAddArgument(block, type("i3"), there);
  MlirValue inserted = mlirBlockInsertArgument(block, 1, type("i2"), nowhere);
  CHECK_TEXT(argument_types(region), "i1i2i3");
  CHECK(mlirValueIsABlockArgument(last) && !mlirValueIsAOpResult(last));
  CHECK(mlirBlockEqual(mlirBlockArgumentGetOwner(last), block));
  CHECK_INT(mlirBlockArgumentGetArgNumber(last), 2);
  CHECK_SAME(mlirValueGetLocation(last), there);
  mlirBlockEraseArgument(block, 0);
  CHECK_INT(mlirBlockArgumentGetArgNumber(last), 1);
  mlirBlockArgumentSetType(inserted, type("f32"));
  mlirBlockArgumentSetLocation(inserted, there);
  CHECK_SAME(mlirValueGetLocation(inserted), there);
  CHECK_TEXT(argument_types(region), "f32i3");
  mlirRegionDestroy(region);
}

Test(blocks, edges) {
  MlirOperation func = find(parse(diamond), "func.func");
  MlirBlock entry = block_at(func, 0), end = block_at(func, 3);
  CHECK(!mlirBlockEqual(entry, end));
  CHECK_INT(mlirBlockGetNumSuccessors(entry), 2);
  CHECK_SAME(mlirBlockGetSuccessor(entry, 1), block_at(func, 2));
  CHECK_INT(mlirBlockGetNumSuccessors(end), 0);
  CHECK_INT(mlirBlockGetNumPredecessors(entry), 0);
  CHECK_INT(mlirBlockGetNumPredecessors(end), 2);
  CHECK_SAME(mlirBlockGetPredecessor(end, 0), block_at(func, 2));
  CHECK_SAME(mlirBlockGetPredecessor(end, 1), block_at(func, 1));
}

SUITE(values);

static const char *const users = "%a:2 = \"t.a\"() : () -> (i8, i8)\n"
                                 "\"t.b\"(%a#0) : (i8) -> ()\n"
                                 "\"t.c\"(%a#1, %a#0) : (i8, i8) -> ()";

// Each use as its owner's name and its position.
static const char *uses(MlirValue value) {
  const char *text = "";
  for (MlirOpOperand use = mlirValueGetFirstUse(value); !mlirOpOperandIsNull(use); use = mlirOpOperandGetNextUse(use)) {
    CHECK(mlirValueEqual(mlirOpOperandGetValue(use), value));
    text = format("%s%s:%u ", text, TEXT(mlirOperationGetName(mlirOpOperandGetOwner(use))),
                  mlirOpOperandGetOperandNumber(use));
  }
  return text;
}

Test(values, results) {
  MlirOperation op = find(parse(users), "t.a");
  MlirValue second = mlirOperationGetResult(op, 1);
  CHECK(mlirValueIsAOpResult(second) && !mlirValueIsABlockArgument(second) && !mlirValueIsNull(second));
  CHECK(!mlirValueEqual(second, result_of(op)));
  CHECK_SAME(mlirOpResultGetOwner(second), op);
  CHECK_INT(mlirOpResultGetResultNumber(second), 1);
  CHECK_SAME(mlirValueGetContext(second), context);
  CHECK_SAME(mlirValueGetLocation(second), mlirOperationGetLocation(op));
  mlirValueSetType(second, type("f32"));
  CHECK_TEXT(second, "%0:2 = \"t.a\"() : () -> (i8, f32)");
}

Test(values, replacing_reverses_the_uses) {
  MlirOperation op = find(parse(users), "t.a");
  MlirValue first = result_of(op), second = mlirOperationGetResult(op, 1);
  CHECK_TEXT(uses(first), "t.c:1 t.b:0 ");
  mlirValueReplaceAllUsesOfWith(first, second);
  CHECK_TEXT(uses(first), "");
  CHECK_TEXT(uses(second), "t.b:0 t.c:1 t.c:0 ");
  CHECK(mlirOpOperandIsNull(mlirOpOperandGetNextUse((MlirOpOperand){NULL})));
}

Test(values, replacing_with_exceptions) {
  MlirOperation module = parse(users), op = find(module, "t.a");
  MlirValue first = result_of(op), second = mlirOperationGetResult(op, 1);
  mlirValueReplaceAllUsesExcept(first, second, LIST(MlirOperation, find(module, "t.c")));
  CHECK_TEXT(uses(first), "t.c:1 ");
  mlirValueReplaceAllUsesExcept(first, second, 0, NULL);
  CHECK_TEXT(uses(first), "");
}

static void check_owners(MlirOperation op, intptr_t count) {
  CHECK_INT(mlirOperationGetNumOperands(op), count);
  intptr_t numbers = 0;
  MlirOpOperand use = mlirValueGetFirstUse(mlirOperationGetOperand(op, 0));
  for (; !mlirOpOperandIsNull(use); use = mlirOpOperandGetNextUse(use)) {
    CHECK_SAME(mlirOpOperandGetOwner(use), op);
    numbers += mlirOpOperandGetOperandNumber(use) + 1;
  }
  CHECK_INT(numbers, count * (count + 1) / 2);
}

Test(values, uses_know_their_owner_however_many_they_are) {
  MlirOperation module = parse("%0 = arith.constant 1 : i32");
  MlirValue operands[300];
  FOR_ROWS(operand, operands) *operand = result_of(find(module, "arith.constant"));
  const intptr_t counts[] = {1, 2, 12, 13, 14, 15, 16, 17, 64, 299};
  FOR_ROWS(count, counts) {
    MlirOperationState state = mlirOperationStateGet(str("t.user"), nowhere);
    mlirOperationStateAddOperands(&state, *count, operands);
    MlirOperation op = mlirOperationCreate(&state);
    check_owners(op, *count);
    mlirOperationSetOperands(op, *count + 1, operands);
    check_owners(op, *count + 1);
    mlirOperationSetOperands(op, 1, operands);
    check_owners(op, 1);
    mlirOperationDestroy(op);
  }
}

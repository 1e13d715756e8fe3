// Canonicalization keeps what random programs compute. Folding, which the other tests check, serves to run them.
#include "folding.h"

#include <mlir-c/Fold.h>
#include <mlir-c/Pass.h>
#include <mlir-c/Transforms.h>

SUITE(patterns);

enum { PROGRAMS = 400, STEPS = 14, ROOM = 256 };
typedef enum Kind { I1, I4, I8, INDEX, F16, KIND_COUNT } Kind;
static const char *const kind_names[] = {"i1", "i4", "i8", "index", "f16"};

// The names of the values so far, by type.
typedef struct Program {
  const char *text;
  const char *values[KIND_COUNT][ROOM];
  int counts[KIND_COUNT], defined;
} Program;

static const char *define(Program *program, const char *op) {
  const char *name = format("%%v%d", program->defined++);
  program->text = format("%s%s = arith.%s\n", program->text, name, op);
  return name;
}

// Usually one of the latest values, so that ops meet in chains.
static const char *operand(Program *program, Kind kind) {
  static const int numbers[] = {0, 1, -1, 2, 4, 7, -8};
  static const char *const reals[] = {"0.0", "2.5", "-2.5", "-0.5", "7.0", "-8.0", "7.5", "200.0", "-200.5"};
  int count = program->counts[kind];
  if (random_word() % 3) return program->values[kind][count - 1 - random_word() % (count < 3 ? count : 3)];
  if (kind == I1) return define(program, random_word() % 2 ? "constant true" : "constant false");
  if (kind == F16) return define(program, format("constant %s : f16", RANDOM_ITEM(reals)));
  return define(program, format("constant %d : %s", RANDOM_ITEM(numbers), kind_names[kind]));
}

static void add_step(Program *program) {
  // The text has a %s for each operand.
  static const struct {
    const char *text;
    Kind result, operands[3];
    int operand_count;
  } shapes[] = {
      {"addi %s, %s : i8", I8, {I8, I8}, 2},
      {"subi %s, %s : i8", I8, {I8, I8}, 2},
      {"addi %s, %s : i4", I4, {I4, I4}, 2},
      {"subi %s, %s : i4", I4, {I4, I4}, 2},
      {"muli %s, %s : i8", I8, {I8, I8}, 2},
      {"andi %s, %s : i8", I8, {I8, I8}, 2},
      {"ori %s, %s : i8", I8, {I8, I8}, 2},
      {"xori %s, %s : i8", I8, {I8, I8}, 2},
      {"xori %s, %s : i1", I1, {I1, I1}, 2},
      {"maxsi %s, %s : i4", I4, {I4, I4}, 2},
      {"minui %s, %s : i4", I4, {I4, I4}, 2},
      {"extsi %s : i4 to i8", I8, {I4}, 1},
      {"extui %s : i4 to i8", I8, {I4}, 1},
      {"extsi %s : i1 to i4", I4, {I1}, 1},
      {"extui %s : i1 to i4", I4, {I1}, 1},
      {"trunci %s : i8 to i4", I4, {I8}, 1},
      {"trunci %s : i4 to i1", I1, {I4}, 1},
      {"index_cast %s : i8 to index", INDEX, {I8}, 1},
      {"index_cast %s : i4 to index", INDEX, {I4}, 1},
      {"index_cast %s : index to i4", I4, {INDEX}, 1},
      {"cmpi eq, %s, %s : i8", I1, {I8, I8}, 2},
      {"cmpi ne, %s, %s : i4", I1, {I4, I4}, 2},
      {"cmpi slt, %s, %s : i8", I1, {I8, I8}, 2},
      {"cmpi uge, %s, %s : i4", I1, {I4, I4}, 2},
      {"select %s, %s, %s : i8", I8, {I1, I8, I8}, 3},
      {"select %s, %s, %s : i1", I1, {I1, I1, I1}, 3},
      {"sitofp %s : i4 to f16", F16, {I4}, 1},
      {"uitofp %s : i8 to f16", F16, {I8}, 1},
      {"cmpf olt, %s, %s : f16", I1, {F16, F16}, 2},
      {"cmpf uge, %s, %s : f16", I1, {F16, F16}, 2},
      {"cmpf ole, %s, %s : f16", I1, {F16, F16}, 2},
      {"cmpf one, %s, %s : f16", I1, {F16, F16}, 2},
  };
  __typeof__(&shapes[0]) shape = &RANDOM_ITEM(shapes);
  const char *operands[3] = {0};
  for (int i = 0; i < shape->operand_count; i++) operands[i] = operand(program, shape->operands[i]);
  const char *name = define(program, format(shape->text, operands[0], operands[1], operands[2]));
  program->values[shape->result][program->counts[shape->result]++] = name;
  program->text = format("%s\"test.show\"(%s) : (%s) -> ()\n", program->text, name, kind_names[shape->result]);
}

static MlirOperation random_program(void) {
  Program program = {"", {{"%i1"}, {"%i4"}, {"%i8"}, {"%index"}, {"%f16"}}, {1, 1, 1, 1, 1}, 0};
  for (int i = 0; i < STEPS; i++) add_step(&program);
  return parse(
      format("func.func @f(%%i1: i1, %%i4: i4, %%i8: i8, %%index: index, %%f16: f16) {\n%sreturn }", program.text));
}

// Folds a copy of the defining op, since a fold may change its op.
static MlirAttribute evaluate(MlirValue value, const MlirAttribute *arguments) {
  if (mlirValueIsABlockArgument(value)) return arguments[mlirBlockArgumentGetArgNumber(value)];
  MlirOperation op = mlirOperationClone(mlirOpResultGetOwner(value));
  MlirValueOrAttr result;
  MlirFoldStatus status;
  do {
    MlirAttribute operands[3];
    intptr_t count = mlirOperationGetNumOperands(op);
    for (intptr_t i = 0; i < count; i++) operands[i] = evaluate(mlirOperationGetOperand(op, i), arguments);
    status = mlirOperationFold(op, count, operands, 1, &result);
  } while (status == MlirFoldInPlace);
  mlirOperationDestroy(op);
  cr_assert(status == MlirFoldReplaced);
  return result.value.ptr ? evaluate(result.value, arguments) : result.attribute;
}

// The values that the program shows.
static void run(MlirOperation module, const MlirAttribute *arguments, MlirAttribute *shown) {
  MlirOperation op = mlirBlockGetFirstOperation(block_at(find(module, "func.func"), 0));
  for (; op.ptr; op = mlirOperationGetNextInBlock(op))
    if (!mlirOperationGetNumResults(op) && mlirOperationGetNumOperands(op))
      *shown++ = evaluate(mlirOperationGetOperand(op, 0), arguments);
}

Test(patterns, keep_results) {
  MlirPassManager passes = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(passes, mlirCreateTransformsCanonicalizer());
  for (int i = 0; i < PROGRAMS; i++) {
    MlirOperation before = random_program(), after = keep(mlirOperationClone(before));
    CHECK(mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(passes, after)));
    for (int round = 0; round < 4; round++) {
      MlirAttribute arguments[KIND_COUNT], expected[STEPS], actual[STEPS];
      for (Kind kind = I1; kind < F16; kind++)
        arguments[kind] = mlirIntegerAttrGet(type(kind_names[kind]), (int64_t)random_word());
      arguments[F16] = mlirFloatAttrDoubleGet(context, type("f16"), round - 1.5);
      run(before, arguments, expected);
      run(after, arguments, actual);
      if (memcmp(expected, actual, sizeof actual)) cr_assert_fail("%s\nbecame\n%s", TEXT(before), TEXT(after));
    }
  }
  mlirPassManagerDestroy(passes);
}

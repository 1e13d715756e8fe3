// Dialect conversion through the public API: from `t` ops on `!t.num` to arith on i32.
#include "support/fixture.h"

#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/DialectConversion.h>
#include <mlir-c/Reflection.h>

SUITE(conversion);

static MlircConversionTarget target;
static MlircTypeConverter converter;
static MlirRewritePatternSet patterns;
static int released;

static void count_release(void *unused) {
  (void)unused;
  released++;
}

static MlirType number_to_i32(MlirType from, void *unused) {
  (void)unused;
  return mlirTypeEqual(from, type("!t.num")) ? type("i32") : (MlirType){NULL};
}

static MlirOperation build(MlirRewriterBase rewriter, const char *name, intptr_t count, const MlirValue *operands,
                           MlirType result) {
  MlirOperationState state = mlirOperationStateGet(str(name), nowhere);
  mlirOperationStateAddOperands(&state, count, operands);
  mlirOperationStateAddResults(&state, 1, &result);
  return mlirRewriterBaseInsert(rewriter, mlirOperationCreate(&state));
}

static bool rename_to(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                      void *name) {
  MlirType result = mlircRewriterConvertType(rewriter, mlirValueGetType(result_of(op)));
  mlirRewriterBaseReplaceOpWithOperation(rewriter, op, build(rewriter, name, count, operands, result));
  return true;
}

static MlirValue bridge(MlirRewriterBase rewriter, MlirValue value, MlirType to, MlirLocation location, void *name) {
  (void)location;
  return result_of(build(rewriter, name, 1, &value, to));
}

static MlircLegality by_types(MlirOperation op, void *unused) {
  (void)unused;
  return mlircTypeConverterIsLegalOperation(converter, op) ? MlircLegalityLegal : MlircLegalityIllegal;
}

static void add_renaming(const char *from, const char *to) {
  mlircRewritePatternSetAddConversion(patterns, str(from), 1, rename_to, (void *)to, count_release);
}

static void set_up(void) {
  target = mlircConversionTargetCreate(context);
  converter = mlircTypeConverterCreate(context);
  patterns = mlirRewritePatternSetCreate(context);
  mlircTypeConverterAddConversion(converter, number_to_i32, NULL, count_release);
  mlircConversionTargetSetLegality(target, str("t"), MlircLegalityIllegal);
  mlircConversionTargetSetLegality(target, str("arith"), MlircLegalityLegal);
  add_renaming("t.add", "arith.addi");
}

static bool convert(MlirOperation module, MlircConversionMode mode) {
  MlirFrozenRewritePatternSet frozen = mlirFreezeRewritePattern(patterns);
  bool ok = mlirLogicalResultIsSuccess(mlircApplyConversion(module, mode, target, converter, frozen));
  mlirFrozenRewritePatternSetDestroy(frozen);
  mlirRewritePatternSetDestroy(patterns);
  mlircTypeConverterDestroy(converter);
  mlircConversionTargetDestroy(target);
  return ok;
}

static const char twice[] = "func.func @f(%x: !t.num) -> !t.num {"
                            "  %y = \"t.add\"(%x, %x) : (!t.num, !t.num) -> !t.num"
                            "  %z = \"t.add\"(%y, %y) : (!t.num, !t.num) -> !t.num  return %z : !t.num }";

Test(conversion, casts_remain_only_at_the_border) {
  set_up();
  MlirOperation module = parse(twice);
  CHECK(convert(module, MlircConversionPartial));
  CHECK_TEXT(op_names(block_at(find(module, "func.func"), 0)),
             "builtin.unrealized_conversion_cast arith.addi arith.addi builtin.unrealized_conversion_cast func.return");
  CHECK_INT(released, 2);
}

Test(conversion, materializations_replace_the_casts) {
  set_up();
  mlircTypeConverterSetSourceMaterialization(converter, bridge, "u.box", NULL);
  mlircTypeConverterSetTargetMaterialization(converter, bridge, "u.unbox", NULL);
  MlirOperation module = parse(twice);
  CHECK(convert(module, MlircConversionPartial));
  CHECK_TEXT(op_names(block_at(find(module, "func.func"), 0)), "u.unbox arith.addi arith.addi u.box func.return");
}

#define PROGRAM(T, ADD)                                                                                                \
  "func.func private @g(" T ") -> " T " func.func @f(%x: " T ", %n: index) -> " T " { cf.br ^next(%x : " T ")"         \
  "^next(%y: " T "): %r = scf.for %i = %n to %n step %n iter_args(%a = %y) -> (" T ") {"                               \
  "  %b = func.call @g(%a) : (" T ") -> " T "  %c = \"" ADD "\"(%a, %b) : (" T ", " T ") -> " T "  scf.yield %c : " T  \
  "} return %r : " T "}"

Test(conversion, signatures_of_functions_branches_and_loops) {
  set_up();
  const char *names[] = {"func.func", "func.call", "func.return", "cf.br", "scf.for", "scf.yield"};
  FOR_ROWS(name, names) mlircRewritePatternSetAddSignatureConversion(patterns, str(*name));
  mlircConversionTargetSetLegalityCallback(target, str(""), by_types, NULL, NULL);
  MlirOperation module = parse(PROGRAM("!t.num", "t.add"));
  CHECK(convert(module, MlircConversionFull));
  CHECK_IR(module, PROGRAM("i32", "arith.addi"));
}

Test(conversion, what_a_pattern_builds_is_converted_in_turn) {
  set_up();
  add_renaming("t.plus", "t.add");
  MlirOperation module = parse("func.func @f(%x: i32) { %y = \"t.plus\"(%x, %x) : (i32, i32) -> i32  return }");
  CHECK(convert(module, MlircConversionPartial));
  CHECK_IR(module, "func.func @f(%x: i32) { %y = arith.addi %x, %x : i32  return }");
}

Test(conversion, a_failure_names_the_op_and_restores_the_ir) {
  set_up();
  const char *source = format("%s \"t.other\"() : () -> ()", twice);
  MlirOperation module = parse(source);
  CHECK(!convert(module, MlircConversionPartial));
  CHECK_CONTAINS(take_diagnostics(), "'t.other' op is illegal");
  CHECK_IR(module, source);
}

Test(conversion, a_full_one_refuses_ops_of_unknown_legality) {
  set_up();
  CHECK(!convert(parse(twice), MlircConversionFull));
  CHECK_CONTAINS(take_diagnostics(), "'func.func' op is illegal");
}

Test(conversion, a_recursively_legal_op_shields_what_it_holds) {
  set_up();
  mlircConversionTargetSetLegality(target, str("func.func"), MlircLegalityRecursivelyLegal);
  MlirOperation module = parse(twice);
  CHECK(convert(module, MlircConversionFull));
  CHECK_IR(module, twice);
}

Test(conversion, patterns_that_undo_each_other_end_in_an_error) {
  set_up();
  add_renaming("t.ping", "t.pong");
  add_renaming("t.pong", "t.ping");
  CHECK(!convert(parse("%0 = \"t.ping\"() : () -> i32"), MlircConversionPartial));
  CHECK_CONTAINS(take_diagnostics(), "have rewritten each other's results");
}

Test(conversion, function_types_convert_by_their_parts) {
  set_up();
  CHECK_TEXT(mlircTypeConverterConvertType(converter, type("(!t.num, f32) -> !t.num")), "(i32, f32) -> i32");
  MlirRewriterBase rewriter = mlirIRRewriterCreate(context);
  CHECK_NULL(mlircRewriterConvertType(rewriter, type("i32")));
  CHECK_CONTAINS(take_diagnostics(), "not that of a conversion");
  mlirIRRewriterDestroy(rewriter);
  CHECK(convert(parse(""), MlircConversionFull));
}

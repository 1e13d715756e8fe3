// DefineLowering.h: dialects bring their lowerings with them.
#include "define.h"
#include "support/probe_pass.h"

#include <mlir-c/DefineLowering.h>
#include <mlir-c/DefineTensorOps.h>
#include <mlir-c/Dialect/Arith.h>
#include <mlir-c/Dialect/MemRef.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

DEFINING_SUITE(define_lowering);

// `d` lowers to `low`, and that to `arith`. But `low.quadruple` goes back through `d`.
static enum { NONE, VALUE, ENDLESS, DESTROYS } culprit;

static MlirType lower_type(MlirType from, void *names) {
  const char **pair = names;
  return strcmp(TEXT(from), pair[0]) ? (MlirType){NULL} : type(pair[1]);
}

static bool replace(MlirRewriterBase rewriter, MlirOperation op, MlirValue value) {
  mlirRewriterBaseReplaceOpWithValues(rewriter, op, 1, &value);
  return true;
}

static MlirValue build_like(MlirRewriterBase rewriter, const char *name, intptr_t count, const MlirValue *operands) {
  return build(rewriter, name, count, operands, mlirValueGetType(operands[0]));
}

static bool lower_twice(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                        void *data) {
  if (culprit == ENDLESS) return replace(rewriter, op, build_like(rewriter, "low.quadruple", 1, operands));
  return replace(rewriter, op, build_like(rewriter, "low.add", LIST(MlirValue, operands[0], operands[0])));
}

static bool lower_add(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                      void *data) {
  return replace(rewriter, op, build_like(rewriter, culprit == VALUE ? "arith.addf" : "arith.addi", count, operands));
}

static bool lower_quadruple(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                            void *data) {
  MlirValue twice = build_like(rewriter, "d.twice", 1, operands);
  return replace(rewriter, op, build_like(rewriter, "d.twice", 1, &twice));
}

static bool lower_copy(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                       void *data) {
  CHECK(mlirTypeIsAMemRef(mlirValueGetType(operands[0])));
  build(rewriter, "memref.copy", count, operands, (MlirType){NULL});
  mlirRewriterBaseEraseOp(rewriter, op);
  return true;
}

static void populate_high(MlirContext own, MlircTypeConverter converter, MlirRewritePatternSet patterns, void *data) {
  static const char *names[] = {"!d.number", "!low.word"};
  mlircTypeConverterAddConversion(converter, lower_type, (void *)names, NULL);
  mlircRewritePatternSetAddConversion(patterns, str("d.twice"), 1, lower_twice, NULL, NULL);
  mlircRewritePatternSetAddConversion(patterns, str("d.copy"), 1, lower_copy, NULL, NULL);
  if (culprit != DESTROYS) return;
  mlircTypeConverterDestroy(converter);
  mlirRewritePatternSetDestroy(patterns);
}

static void populate_low(MlirContext own, MlircTypeConverter converter, MlirRewritePatternSet patterns, void *data) {
  static const char *names[] = {"!low.word", "i32"};
  mlircTypeConverterAddConversion(converter, lower_type, (void *)names, NULL);
  mlircRewritePatternSetAddConversion(patterns, str("low.add"), 1, lower_add, NULL, NULL);
  mlircRewritePatternSetAddConversion(patterns, str("low.quadruple"), 1, lower_quadruple, NULL, NULL);
}

static void define_dialects(void) {
  const char *unary = "(in: T) -> (out: T) where T: Any", *syntax = "operands attr-dict `:` type($out)";
  MlircDialectDef low = mlircDialectDefCreate(str("low"));
  mlircDialectDefAddDependency(low, mlirGetDialectHandle__arith__());
  mlircDialectDefAddType(low, str("word"), str("Word"), str(""));
  mlircDialectDefAddOp(low, str("add"), str("(a: T, b: T) -> (out: T) where T: Any"), str(syntax), 0);
  mlircDialectDefAddOp(low, str("quadruple"), str(unary), str(syntax), 0);
  mlircDialectDefSetLowering(low, populate_low, NULL, NULL);
  mlircDialectDefAddDependency(dialect, finish_other(low));
  mlircDialectDefAddDependency(dialect, mlirGetDialectHandle__memref__());
  mlircDialectDefAddType(dialect, str("number"), str("Number"), str(""));
  add_op("twice", unary, syntax, 0);
  add_op("stuck", unary, syntax, 0);
  MlircOpDef copy = add_op("copy", "(in: Shaped, out: Shaped) -> (results: Tensor...)", "", 0);
  mlircOpDefSetDestination(copy, str("out"));
  mlircOpDefSetBufferizable(copy);
  mlircDialectDefSetLowering(dialect, populate_high, NULL, NULL);
  finish();
  mlirContextGetOrLoadDialect(context, str("d"));
}

#define FUNCTION(X, body) "func.func @f(%a: " X ") -> " X " { " body " : " X " return %r : " X " }"
#define TWICE FUNCTION("!d.number", "%r = d.twice %a")

Test(define_lowering, one_lowering_leads_into_another) {
  define_dialects();
  CHECK_IR(after("lower-dialects", TWICE), FUNCTION("i32", "%r = arith.addi %a, %a"));
  CHECK_IR(after("lower-dialects", FUNCTION("!d.number", "%r = low.quadruple %a")),
           FUNCTION("i32", "%t = arith.addi %a, %a : i32 %r = arith.addi %t, %t"));
}

#define CONTROL_FLOW(X)                                                                                                \
  "func.func @f(%a: " X ", %c: i1) -> " X " { %s = scf.if %c -> " X " { scf.yield %a : " X " } else { "                \
  "%t = func.call @f(%a, %c) : (" X ", i1) -> " X " scf.yield %t : " X " } cf.br ^end(%s : " X ") ^end(%r: " X         \
  "): return %r : " X " }"

Test(define_lowering, other_ops_stay_with_converted_types) {
  define_dialects();
  CHECK_IR(after("lower-dialects", CONTROL_FLOW("!d.number")), CONTROL_FLOW("i32"));
}

Test(define_lowering, a_filter_selects_dialects) {
  define_dialects();
  CHECK_IR(after("lower-dialects{filter-dialects=d}", TWICE), FUNCTION("!low.word", "%r = low.add %a, %a"));
  CHECK_IR(after("lower-dialects{filter-dialects=low}", TWICE), TWICE);
  CHECK_TEXT(body_names(after("convert-to-llvm{filter-dialects=d,low}", TWICE)), "arith.addi func.return");
  CHECK_CONTAINS(failure("lower-dialects{filter-dialects=lwo}", TWICE), "no lowering for the dialect 'lwo'");
}

Test(define_lowering, the_lowerings_to_llvm_include_it) {
  define_dialects();
  const char *lowered = "llvm.func @f(%a: i32) -> i32 { %r = llvm.add %a, %a : i32 llvm.return %r : i32 }";
  CHECK_IR(after("convert-to-llvm", TWICE), lowered);
  CHECK_IR(after("lower-to-llvm", TWICE), lowered);
}

#define T "tensor<4xi32>"

Test(define_lowering, a_bufferizable_op_is_lowered_on_buffers) {
  define_dialects();
  const char *source = "func.func @f(%a: " T ", %b: " T ", %n: !d.number) -> " T " { %t = d.twice %n : !d.number "
                       "%r = \"d.copy\"(%a, %b) : (" T ", " T ") -> " T " return %r : " T " }";
  CHECK_TEXT(body_names(after("lower-dialects{keep-tensor-ops}", source)), "arith.addi d.copy func.return");
  MlirOperation module = after("lower-to-llvm", source);
  CHECK_INT(occurrences(module, "d.copy") + occurrences(module, "unrealized"), 0);
  CHECK_CONTAINS(module, "llvm.intr.mem");
}

static const char *failure_without_changes(const char *source) {
  MlirOperation module = parse(source);
  CHECK(!run_once(pipeline("builtin.module(lower-dialects)"), module));
  CHECK_IR(module, source);
  return take_diagnostics();
}

Test(define_lowering, a_missing_or_faulty_pattern_changes_nothing) {
  define_dialects();
  CHECK_CONTAINS(failure_without_changes(FUNCTION("!d.number", "%t = d.twice %a : !d.number %r = d.stuck %t")),
                 "'d.stuck'");
  CHECK_CONTAINS(failure("convert-to-llvm", FUNCTION("i32", "%r = d.stuck %a")), "'d.stuck'");
  culprit = VALUE;
  CHECK_CONTAINS(failure_without_changes(TWICE), "'arith.addf'");
  culprit = ENDLESS;
  CHECK_CONTAINS(failure_without_changes(TWICE), "'d.twice'");
}

Test(define_lowering, the_handles_are_only_lent) {
  define_dialects();
  culprit = DESTROYS;
  const char *report = failure_without_changes(TWICE);
  CHECK_CONTAINS(report, "mlircTypeConverterDestroy");
  CHECK_CONTAINS(report, "mlirRewritePatternSetDestroy");
}

// DefineAnalysis.h: the built-in passes and queries use what a foreign op tells them.
#include "define.h"

#include <mlir-c/Analysis.h>
#include <mlir-c/Loops.h>

DEFINING_SUITE(define_analysis);

static MlirValue first_operand(MlirValue result, void *unused) {
  (void)unused;
  return mlirOperationGetOperand(mlirOpResultGetOwner(result), 0);
}

static int64_t eight_bytes(MlirOperation op, void *unused) {
  (void)op;
  (void)unused;
  return 8;
}

static void one_to_hundred(MlirValue value, intptr_t count, const MlircIntRange *operands, MlircIntRange *range,
                           void *unused) {
  (void)value;
  (void)count;
  (void)operands;
  (void)unused;
  range->unsignedMin = 1;
  range->unsignedMax = 100;
}

// An integer lies above the operand, and a dimension is twice that.
static void above_operand(MlirValue value, intptr_t dim, MlircBoundCallback add, void *data, void *unused) {
  MlirValue operand = first_operand(value, unused);
  if (dim < 0)
    add(MlircBoundAtLeast, affine_map("(a) -> (a + 1)"), 1, &operand, NULL, data);
  else
    add(MlircBoundEqual, affine_map("(a) -> (a * 2)"), 1, &operand, NULL, data);
}

static MlircOpDef add_pure(const char *mnemonic, const char *signature) {
  return add_op(mnemonic, signature, "operands attr-dict `:` functional-type(operands, results)", MlircTraitPure);
}

// `d.plain` says nothing, and shows what a pass does without a model.
static void define_ops(void) {
  const char *unary = "(in: Any) -> (out: Any)", *allocation = "() -> (out: MemRef @allocate)";
  add_pure("plain", unary);
  mlircOpDefSetView(add_pure("view", unary), first_operand, NULL, NULL);
  mlircOpDefSetIntRange(add_pure("small", unary), one_to_hundred, NULL, NULL);
  mlircOpDefSetValueBounds(add_pure("above", unary), above_operand, NULL, NULL);
  mlircOpDefSetSelection(add_pure("pick", "(which: i1, a: Any, b: Any) -> (out: Any)"), 1);
  mlircOpDefSetStackAllocation(add_op("slot", allocation, "attr-dict `:` type($out)", 0), eight_bytes, NULL, NULL);
  mlircOpDefSetHeapAllocation(add_op("heap", allocation, "attr-dict `:` type($out)", 0));
  finish();
}

static bool has(MlirOperation module, const char *text) { return strstr(TEXT(module), text) != NULL; }

// A function in which `%x` comes from the op.
static const char *using(const char *op, const char *body) {
  return format(
      "func.func @f(%%n: index, %%m: index) { %%c0 = arith.constant 0 : index %%c3 = arith.constant 3 : index "
      "%%x = d.%s %%n : (index) -> index %s return }",
      op, body);
}

Test(define_analysis, bounds_spare_peeling_a_guard) {
  define_ops();
  const char *loop = "scf.for %i = %n to %x step %c3 { \"t.use\"(%i) : (index) -> () }";
  CHECK(has(after("scf-for-loop-peeling", using("plain", loop)), "arith.maxsi"));
  MlirOperation peeled = after("scf-for-loop-peeling", using("above", loop));
  CHECK(!has(peeled, "arith.maxsi") && has(peeled, "arith.remui"));
}

Test(define_analysis, a_range_allows_speculation) {
  define_ops();
  const char *division = "%q = affine.apply affine_map<()[a, b] -> (a floordiv b)>()[%m, %x]";
  CHECK(!mlircOperationIsSpeculatable(find(parse(using("plain", division)), "affine.apply")));
  CHECK(mlircOperationIsSpeculatable(find(parse(using("small", division)), "affine.apply")));
}

static size_t unrolled_size(const char *op) {
  MlirOperation module = parse(using(op, "scf.for %i = %c0 to %x step %c3 { \"t.use\"(%i) : (index) -> () }"));
  CHECK(ok(mlircLoopUnroll(find(module, "scf.for"), 2)));
  return strlen(op_names(block_at(find(module, "func.func"), 0)));
}

Test(define_analysis, a_range_spares_unrolling_its_guards) {
  define_ops();
  CHECK(unrolled_size("small") < unrolled_size("plain"));
}

#define BUFFER "memref<2xi32>"
#define UNARY " : (" BUFFER ") -> " BUFFER " "

Test(define_analysis, aliasing_sees_through_views) {
  define_ops();
  MlirOperation module = parse("func.func @f() { %s = d.slot : " BUFFER " %h = d.heap : " BUFFER " %v = d.view %s" UNARY
                               "%p = d.plain %s" UNARY "return }");
  MlircAnalysis analysis = mlircAnalysisCreate(module);
  MlirValue slot = result_of(find(module, "d.slot")), heap = result_of(find(module, "d.heap"));
  MlirValue view = result_of(find(module, "d.view"));
  CHECK_SAME(mlircAnalysisGetViewRoot(analysis, view), slot);
  CHECK(mlircAnalysisMayAlias(analysis, view, slot) && !mlircAnalysisMayAlias(analysis, view, heap));
  CHECK(mlircAnalysisMayAlias(analysis, result_of(find(module, "d.plain")), heap));
  mlircAnalysisDestroy(analysis);
}

// The ops of a function that returns what this op makes of one of two new buffers, once they are freed.
static const char *deallocated(const char *op) {
  const char *source =
      format("func.func @f(%%c: i1) -> " BUFFER " { %%a = memref.alloc() : " BUFFER " %%b = memref.alloc() : " BUFFER
             " %%s = d.slot : " BUFFER " %%v = %s return %%v : " BUFFER " }",
             op);
  MlirOperation module = after("buffer-deallocation-pipeline", source);
  return op_names(block_at(find(module, "func.func"), 0));
}

static const char *renamed(const char *names, const char *from, const char *to) {
  const char *place = strstr(names, from);
  return place ? format("%.*s%s%s", (int)(place - names), names, to, place + strlen(from)) : names;
}

Test(define_analysis, deallocation_treats_them_as_built_in_ops) {
  define_ops();
  CHECK_TEXT(renamed(deallocated("d.view %a" UNARY), "d.view", "memref.assume_alignment"),
             deallocated("memref.assume_alignment %a, 4 : " BUFFER));
  CHECK_TEXT(
      renamed(deallocated("d.pick %c, %a, %b : (i1, " BUFFER ", " BUFFER ") -> " BUFFER), "d.pick", "arith.select"),
      deallocated("arith.select %c, %a, %b : " BUFFER));
  CHECK(strcmp(renamed(deallocated("d.plain %a" UNARY), "d.plain", "d.view"), deallocated("d.view %a" UNARY)) != 0);
  CHECK(!has(after("buffer-deallocation-pipeline", "func.func @f() { %s = d.slot : " BUFFER " return }"), "dealloc"));
}

Test(define_analysis, queries_ask_the_models) {
  define_ops();
  MlirOperation module =
      parse(using("small", "%t = d.above %x : (index) -> tensor<?xi8> %y = arith.addi %x, %c3 : index"));
  MlircAnalysis analysis = mlircAnalysisCreate(module);
  MlircIntRange range;
  CHECK(mlircAnalysisGetIntRange(analysis, result_of(find(module, "arith.addi")), &range));
  CHECK(range.signedMin == 4 && range.signedMax == 103);
  int64_t bound = 0;
  CHECK(mlircAnalysisGetConstantBound(analysis, result_of(find(module, "d.above")), 0, MlircBoundAtMost, &bound));
  CHECK_INT(bound, 200);
  mlircAnalysisDestroy(analysis);
}

static MlirValue itself(MlirValue result, void *unused) {
  (void)unused;
  return result;
}

Test(define_analysis, wrong_answers_are_reported) {
  const char *unary = "(in: Any) -> (out: Any)";
  mlircOpDefSetView(add_pure("view", unary), itself, NULL, NULL);
  mlircOpDefSetIntRange(add_pure("small", unary), one_to_hundred, NULL, NULL);
  mlircOpDefSetValueBounds(add_pure("above", unary), above_operand, NULL, NULL);
  finish();
  MlirOperation module = parse("func.func @f(%f: f32) { %v = d.view %f : (f32) -> f32 %s = d.small %f : (f32) -> i4 "
                               "%a = d.above %f : (f32) -> index return }");
  MlircAnalysis analysis = mlircAnalysisCreate(module);
  MlirValue view = result_of(find(module, "d.view"));
  CHECK_SAME(mlircAnalysisGetViewRoot(analysis, view), view);
  CHECK_CONTAINS(take_diagnostics(), "not its operand");
  MlircIntRange range;
  CHECK(mlircAnalysisGetIntRange(analysis, result_of(find(module, "d.small")), &range) && range.unsignedMax == 15);
  CHECK_CONTAINS(take_diagnostics(), "does not fit its type");
  int64_t bound;
  CHECK(!mlircAnalysisGetConstantBound(analysis, result_of(find(module, "d.above")), -1, MlircBoundAtLeast, &bound));
  CHECK_CONTAINS(take_diagnostics(), "neither an integer nor a dimension");
  mlircAnalysisDestroy(analysis);
}

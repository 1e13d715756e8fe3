// Analysis.h. A test marks the ops that it asks about with a unit attribute.
#include "support/fixture.h"

#include <mlir-c/Analysis.h>

static MlirOperation module;
static MlircAnalysis analysis;
static MlircDataflow dataflow;

static void end(void) {
  mlircDataflowDestroy(dataflow);
  mlircAnalysisDestroy(analysis);
  fixture_end();
}

TestSuite(analysis, .init = fixture_start, .fini = end);

static void analyze(const char *source) {
  module = parse(source);
  analysis = mlircAnalysisCreate(module);
}

static MlirAttribute attribute_of(MlirOperation op, const char *name) {
  return mlirOperationGetAttributeByName(op, str(name));
}

typedef struct Search {
  const char *mark;
  MlirOperation found;
} Search;

static MlirWalkResult note_marked(MlirOperation op, void *data) {
  Search *search = data;
  if (attribute_of(op, search->mark).ptr) search->found = op;
  return MlirWalkResultAdvance;
}

static MlirOperation marked(const char *mark) {
  Search search = {.mark = mark};
  mlirOperationWalk(module, note_marked, &search, MlirWalkPreOrder);
  cr_assert(search.found.ptr != NULL, "no op is marked %s", mark);
  return search.found;
}

static MlirValue value(const char *mark) { return result_of(marked(mark)); }
static MlirValue operand(const char *mark) { return mlirOperationGetOperand(marked(mark), 0); }
static MlirBlock block(const char *mark) { return mlirOperationGetBlock(marked(mark)); }

Test(analysis, liveness) {
  analyze("func.func @f(%c: i1) { %a = \"t.a\"() {a} : () -> i8 %b = \"t.b\"() {b} : () -> i8 cf.br ^loop "
          "^loop: \"t.use\"(%a) {first} : (i8) -> () scf.if %c { \"t.use\"(%a) {inner} : (i8) -> () } {holder} "
          "cf.cond_br %c, ^loop, ^exit ^exit: \"t.use\"(%b) {last} : (i8) -> () return }");
  MlirValue a = value("a"), b = value("b");
  CHECK(!mlircAnalysisIsLiveIn(analysis, a, block("a")) && mlircAnalysisIsLiveOut(analysis, a, block("a")));
  CHECK(mlircAnalysisIsLiveIn(analysis, a, block("first")) && mlircAnalysisIsLiveAfter(analysis, a, marked("holder")));
  CHECK(!mlircAnalysisIsLiveIn(analysis, a, block("last")) && mlircAnalysisIsLiveIn(analysis, b, block("inner")));
  CHECK(!mlircAnalysisIsLiveAfter(analysis, b, marked("a")) && !mlircAnalysisIsLiveAfter(analysis, b, marked("last")));
  CHECK_SAME(mlircAnalysisGetLastUser(analysis, a, block("first")), marked("holder"));
  CHECK_NULL(mlircAnalysisGetLastUser(analysis, b, block("first")));
}

static const char *range_of(MlirValue integer) {
  MlircIntRange range;
  if (!mlircAnalysisGetIntRange(analysis, integer, &range)) return "none";
  return format("%ld..%ld %lu..%lu", range.signedMin, range.signedMax, range.unsignedMin, range.unsignedMax);
}

Test(analysis, ranges_follow_calls_loops_and_taken_branches) {
  analyze("func.func private @twice(%x: i8) -> i8 { %y = arith.addi %x, %x : i8 return %y : i8 } "
          "func.func @f(%wide: i65) { %c1 = arith.constant 1 : i8 %c50 = arith.constant 50 : i8 "
          "%w = arith.addi %wide, %wide {wide} : i65 "
          "%r:2 = scf.for %i = %c1 to %c50 step %c1 iter_args(%n = %c1, %m = %c1) -> (i8, i8) : i8 { "
          "  %t = func.call @twice(%i) {call} : (i8) -> i8 %below = arith.cmpi ult, %i, %c50 : i8 "
          "  %s = scf.if %below -> i8 { scf.yield %i : i8 } else { scf.yield %m : i8 } {taken} "
          "  %up = arith.addi %n, %c1 overflow<nsw> {up} : i8 %round = arith.addi %m, %c1 {round} : i8 "
          "  scf.yield %up, %round : i8, i8 } return }");
  CHECK_TEXT(range_of(value("call")), "2..98 2..98");
  CHECK_TEXT(range_of(value("taken")), "1..49 1..49");
  CHECK_TEXT(range_of(value("up")), "2..127 2..127");
  CHECK_TEXT(range_of(value("round")), "-128..127 0..255");
  CHECK_TEXT(range_of(value("wide")), "none");
}

static int64_t bound_of(MlirValue quantity, intptr_t dim, MlircBoundKind kind) {
  int64_t bound;
  return mlircAnalysisGetConstantBound(analysis, quantity, dim, kind, &bound) ? bound : INT64_MIN;
}

Test(analysis, bounds) {
  analyze(
      "func.func @f(%t: tensor<?xi8>, %e: i8, %k: index) { %c0 = arith.constant 0 : index %c4 = arith.constant 4 : index "
      "%n = tensor.dim {size} %t, %c0 : tensor<?xi8> %wraps = arith.addi %k, %c4 {wraps} : index "
      "%exact = arith.subi %k, %c4 overflow<nsw> {exact} : index "
      "%r = scf.for %i = %c0 to %n step %c4 iter_args(%u = %t) -> tensor<?xi8> { "
      "  %m = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n] {min} "
      "  %s = tensor.extract_slice %u[%i] [%m] [1] {slice} : tensor<?xi8> to tensor<?xi8> "
      "  %p = tensor.pad %s low[1] high[2] { ^bb0(%j: index): tensor.yield %e : i8 } {pad} : tensor<?xi8> to tensor<?xi8> "
      "  %v = tensor.insert_slice %s into %u[%i] [%m] [1] : tensor<?xi8> into tensor<?xi8> scf.yield %v : tensor<?xi8> "
      "} {loop} return }");
  CHECK_INT(bound_of(value("slice"), 0, MlircBoundAtMost), 4);
  CHECK_INT(bound_of(value("pad"), 0, MlircBoundAtMost), 7);
  CHECK_INT(bound_of(value("pad"), 0, MlircBoundAtLeast), 3);
  CHECK_INT(bound_of(value("size"), -1, MlircBoundAtMost), INT64_MIN);
  CHECK(mlircAnalysisProveBound(analysis, value("loop"), 0, MlircBoundEqual, value("size"), -1, 0));
  CHECK(mlircAnalysisProveBound(analysis, operand("min"), -1, MlircBoundAtMost, operand("size"), 0, -1));
  CHECK(!mlircAnalysisProveBound(analysis, operand("min"), -1, MlircBoundAtMost, operand("size"), 0, -2));
  CHECK(mlircAnalysisProveBound(analysis, value("exact"), -1, MlircBoundEqual, operand("exact"), -1, -4));
  CHECK(!mlircAnalysisProveBound(analysis, value("wraps"), -1, MlircBoundAtLeast, operand("wraps"), -1, 0));
}

// A fact is a set of bits, above one that keeps it from being special. Each op adds its attribute `bits`.
enum { EMPTY = 1 << 8 };

static MlircFact unite(MlircFact old, MlircFact other, void *unused) {
  (void)unused;
  return old | other;
}

static MlircFact start_empty(MlirValue place, void *unused) {
  (void)place;
  (void)unused;
  return EMPTY;
}

static void add_bits(MlirOperation op, intptr_t in_count, const MlircFact *in, intptr_t out_count, MlircFact *out,
                     void *unused) {
  (void)unused;
  MlircFact bits = EMPTY | (attribute_of(op, "bits").ptr ? mlirIntegerAttrGetValueInt(attribute_of(op, "bits")) : 0);
  for (intptr_t i = 0; i < in_count; i++) {
    if (in[i] == MlircFactUnknown) return;
    if (in[i] != MlircFactUnreached) bits |= in[i];
  }
  for (intptr_t i = 0; i < out_count; i++) out[i] = bits;
}

static void solve(MlircDataflowKind kind) {
  analyze("func.func private @g(%x: i8) -> i8 { %y = \"t.op\"(%x) {bits = 4, callee} : (i8) -> i8 return %y : i8 } "
          "func.func @f(%c: i1) { %a = \"t.op\"() {bits = 1, a} : () -> i8 %b = \"t.op\"() {bits = 64, b} : () -> i8 "
          "  cf.br ^loop(%a : i8) "
          "^loop(%l: i8): %i = scf.if %c -> i8 { %t = \"t.op\"(%l) {bits = 2, then} : (i8) -> i8 scf.yield %t : i8 } "
          "  else { scf.yield %l : i8 } %r = call @g(%i) : (i8) -> i8 cf.cond_br %c, ^loop(%r : i8), ^exit "
          "^exit: \"t.op\"(%r) {bits = 8, use} : (i8) -> () \"t.op\"(%b) {bits = 16, last} : (i8) -> () return }");
  dataflow = mlircDataflowCreate(kind, unite, add_bits, NULL, NULL);
  mlircDataflowSetBoundary(dataflow, start_empty);
  mlircDataflowRun(dataflow, analysis);
}

Test(analysis, sparse_forward) {
  solve(MlircDataflowSparseForward);
  CHECK_INT(mlircDataflowGetValueFact(dataflow, operand("then")), EMPTY | 1 | 2 | 4);
  CHECK_INT(mlircDataflowGetValueFact(dataflow, operand("last")), EMPTY | 64);
}

Test(analysis, sparse_backward) {
  solve(MlircDataflowSparseBackward);
  CHECK_INT(mlircDataflowGetValueFact(dataflow, value("a")), EMPTY | 2 | 4 | 8);
  CHECK_INT(mlircDataflowGetValueFact(dataflow, value("b")), EMPTY | 16);
}

Test(analysis, dense_forward) {
  solve(MlircDataflowDenseForward);
  CHECK_INT(mlircDataflowGetFactBefore(dataflow, marked("b")), EMPTY | 1);
  CHECK_INT(mlircDataflowGetFactBefore(dataflow, marked("then")), EMPTY | 1 | 64 | 2 | 4);
  CHECK_INT(mlircDataflowGetFactAfter(dataflow, marked("use")), EMPTY | 1 | 64 | 2 | 4 | 8);
}

Test(analysis, dense_backward) {
  solve(MlircDataflowDenseBackward);
  CHECK_INT(mlircDataflowGetFactAfter(dataflow, marked("use")), EMPTY | 16);
  CHECK_INT(mlircDataflowGetFactAfter(dataflow, marked("callee")), EMPTY | 2 | 4 | 8 | 16);
  CHECK_INT(mlircDataflowGetFactAfter(dataflow, marked("a")), EMPTY | 64 | 2 | 4 | 8 | 16);
}

// A fact is the greatest number of ops that have run, up to a ceiling.
enum { CEILING = 1 << 20 };

static MlircFact greater(MlircFact old, MlircFact other, void *unused) {
  (void)unused;
  return old > other ? old : other;
}

static MlircFact to_ceiling(MlircFact old, MlircFact other, void *unused) {
  return greater(CEILING, greater(old, other, unused), unused);
}

static void count_up(MlirOperation op, intptr_t in_count, const MlircFact *in, intptr_t out_count, MlircFact *out,
                     void *unused) {
  (void)op;
  (void)unused;
  if (in_count == out_count && *in != MlircFactUnknown) *out = *in + (*in < CEILING);
}

Test(analysis, a_long_climb_ends) {
  analyze("func.func @f() { cf.br ^loop ^loop: cf.br ^loop {again} }");
  dataflow = mlircDataflowCreate(MlircDataflowDenseForward, greater, count_up, NULL, NULL);
  mlircDataflowSetBoundary(dataflow, start_empty);
  mlircDataflowRun(dataflow, analysis);
  CHECK_INT(mlircDataflowGetFactBefore(dataflow, marked("again")), MlircFactUnknown);
  mlircDataflowSetWidening(dataflow, to_ceiling);
  mlircDataflowRun(dataflow, analysis);
  CHECK_INT(mlircDataflowGetFactBefore(dataflow, marked("again")), CEILING);
}

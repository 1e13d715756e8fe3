// DefineTensorOps.h: bufferization, subset insertion and shape reification.
#include "define.h"

#include <mlir-c/DefineTensorOps.h>
#include <mlir-c/Dialect/MemRef.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

DEFINING_SUITE(define_bufferization);

#define BUFFERIZE                                                                                                      \
  "one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}"
#define T "tensor<4xf32>"
#define M "memref<4xf32>"
#define FUNCTION(body) "func.func @f(%a: " T ", %b: " T ", %i: index) -> " T " { " body " return %r : " T " }"
#define BINARY(result, op, operands) result " = d." op " " operands " : (" T ", " T ") -> " T " "
#define UNARY(result, op, in) result " = d." op " " in " : (" T ") -> " T " "
#define USE(tensor) "%e = tensor.extract " tensor "[%i] : " T " \"t.use\"(%e) : (f32) -> () "
#define WITH_DESTINATION "(in: Shaped, out: Shaped) -> (results: Tensor...)"

// Each test can have one callback go wrong.
static enum { NONE, ACCESS, RELATION, TYPE, REWRITE, REFUSAL, REPEAT, ERASE, SIZE, PART } culprit;
static MlirType wrong_type;

static MlircOpDef add(const char *mnemonic, const char *signature) {
  MlircOpDef def = add_op(mnemonic, signature, "operands attr-dict `:` functional-type(operands, results)", 0);
  mlircOpDefSetBufferizable(def);
  return def;
}

static MlircOpDef add_with_destination(const char *mnemonic) {
  MlircOpDef def = add(mnemonic, WITH_DESTINATION);
  mlircOpDefSetDestination(def, str("out"));
  return def;
}

static unsigned access_from_list(MlirOperation op, intptr_t position, void *list) {
  return culprit == ACCESS ? 8 : ((unsigned *)list)[position];
}

static MlircBufferRelation always_equal(MlirOperation op, intptr_t position, intptr_t result, void *data) {
  return culprit == RELATION ? (MlircBufferRelation)4 : MlircBufferEqual;
}

static bool never(MlirOperation op, intptr_t result, void *data) { return false; }

static MlirType plain_buffer(MlirOperation op, intptr_t result, const MlirType *operands, void *data) {
  CHECK(mlirTypeIsAMemRef(operands[0]));
  return culprit == TYPE ? wrong_type : type(M);
}

static MlirLogicalResult pass_on(MlirRewriterBase rewriter, MlirOperation op, const MlirValue *operands,
                                 MlirValue *results, void *data) {
  results[0] = culprit == REWRITE ? answer(rewriter, op, operands[0]) : operands[0];
  if (culprit == REPEAT) mlirRewriterBaseClone(rewriter, op);
  if (culprit == ERASE) mlirRewriterBaseReplaceOpWithValues(rewriter, op, LIST(MlirValue, operand(op, 0)));
  return culprit == REFUSAL || culprit == ERASE ? mlirLogicalResultFailure() : mlirLogicalResultSuccess();
}

static MlirLogicalResult into_new_buffer(MlirRewriterBase rewriter, MlirOperation op, const MlirValue *operands,
                                         MlirValue *results, void *data) {
  results[0] = result_of(mlircOperationBuild(rewriter, nowhere, str("memref.alloc"), 0, NULL, LIST(intptr_t, 0, 0), 0,
                                             NULL, LIST(MlirType, type(M)), 0, NULL));
  build(rewriter, "d.add", LIST(MlirValue, operands[0], results[0]), (MlirType){NULL});
  return mlirLogicalResultSuccess();
}

// The part that `d.put` overwrites is what `d.front` takes from its destination.
static bool is_front(MlirOperation op, MlirValue candidate, void *data) {
  if (!mlirValueIsAOpResult(candidate)) return false;
  MlirOperation owner = mlirOpResultGetOwner(candidate);
  return !strcmp(TEXT(mlirOperationGetName(owner)), "d.front") && mlirValueEqual(operand(owner, 0), operand(op, 1));
}

static MlirValue build_front(MlirRewriterBase rewriter, MlirOperation op, void *data) {
  MlirValue part = build(rewriter, "d.front", LIST(MlirValue, operand(op, 1)), mlirValueGetType(operand(op, 0)));
  return culprit == PART ? answer(rewriter, op, part) : part;
}

static MlircBufferRelation overlaps(MlirOperation op, intptr_t position, intptr_t result, void *data) {
  return MlircBufferMayOverlap;
}

static MlirLogicalResult view_front(MlirRewriterBase rewriter, MlirOperation op, const MlirValue *operands,
                                    MlirValue *results, void *data) {
  results[0] = build(rewriter, "d.front", 1, operands, type("memref<2xf32>"));
  return mlirLogicalResultSuccess();
}

static MlirValue size_operand(MlirRewriterBase rewriter, MlirOperation op, intptr_t result, intptr_t dim, void *data) {
  return culprit == SIZE ? answer(rewriter, op, operand(op, 1)) : operand(op, 1);
}

static void define_destination_ops(void) {
  static unsigned elementwise[] = {MlircBufferRead | MlircBufferElementwise, MlircBufferWrite | MlircBufferElementwise};
  static unsigned overwriting[] = {MlircBufferRead, MlircBufferWrite};
  add_with_destination("add");
  mlircOpDefSetBufferAccess(add_with_destination("map"), access_from_list, elementwise, NULL);
  mlircOpDefSetBufferAccess(add_with_destination("reverse"), access_from_list, overwriting, NULL);
  mlircOpDefSetSubsetInsertion(add_with_destination("put"), is_front, build_front, NULL, NULL);
}

static MlircOpDef add_alias(const char *mnemonic, const char *signature) {
  MlircOpDef def = add(mnemonic, signature);
  mlircOpDefSetBufferRelation(def, always_equal, NULL, NULL);
  mlircOpDefSetBufferRewrite(def, pass_on, NULL, NULL);
  return def;
}

static void define_ops(void) {
  static unsigned untouched[] = {0};
  const char *unary = "(in: Shaped) -> (out: Shaped)";
  mlircDialectDefAddDependency(dialect, mlirGetDialectHandle__memref__());
  define_destination_ops();
  add_alias("same", unary);
  mlircOpDefSetWritableResults(add_alias("freeze", unary), never, NULL, NULL);
  mlircOpDefSetShapeReification(add_alias("sized", "(in: Shaped, size: index) -> (out: Shaped)"), size_operand, NULL,
                                NULL);
  MlircOpDef fresh = add("fresh", unary);
  mlircOpDefSetBufferType(fresh, plain_buffer, NULL, NULL);
  mlircOpDefSetBufferRewrite(fresh, into_new_buffer, NULL, NULL);
  MlircOpDef front = add("front", unary);
  mlircOpDefSetBufferAccess(front, access_from_list, untouched, NULL);
  mlircOpDefSetBufferRelation(front, overlaps, NULL, NULL);
  mlircOpDefSetBufferRewrite(front, view_front, NULL, NULL);
  finish();
}

static const char *bufferized(const char *source) { return body_names(after(BUFFERIZE, source)); }

Test(define_bufferization, an_op_with_destinations_works_in_place) {
  define_ops();
  CHECK_IR(after(BUFFERIZE, FUNCTION(BINARY("%r", "add", "%a, %b"))),
           "func.func @f(%a: " M ", %b: " M ", %i: index) -> " M " { d.add %a, %b : (" M ", " M ") -> () return %b : " M
           " }");
}

Test(define_bufferization, a_read_after_the_write_gets_a_copy) {
  define_ops();
  CHECK_TEXT(bufferized(FUNCTION(BINARY("%r", "add", "%a, %b") USE("%b"))),
             "memref.alloc memref.copy d.add memref.load t.use func.return");
  CHECK_TEXT(bufferized(FUNCTION(BINARY("%r", "reverse", "%a, %b") USE("%b"))),
             "memref.alloc d.reverse memref.load t.use func.return");
}

Test(define_bufferization, only_an_elementwise_op_overwrites_its_input) {
  define_ops();
  CHECK_TEXT(bufferized(FUNCTION(BINARY("%r", "map", "%a, %a"))), "d.map func.return");
  CHECK_TEXT(bufferized(FUNCTION(BINARY("%r", "reverse", "%a, %a"))), "memref.alloc d.reverse func.return");
}

Test(define_bufferization, conflicts_are_found_through_related_results) {
  define_ops();
  CHECK_TEXT(bufferized(FUNCTION(UNARY("%s", "same", "%b") BINARY("%r", "add", "%a, %s"))), "d.add func.return");
  CHECK_TEXT(bufferized(FUNCTION(UNARY("%s", "same", "%b") BINARY("%r", "add", "%a, %s") USE("%b"))),
             "memref.alloc memref.copy d.add memref.load t.use func.return");
  CHECK_TEXT(bufferized(FUNCTION(UNARY("%s", "freeze", "%b") BINARY("%r", "add", "%a, %s"))),
             "memref.alloc memref.copy d.add func.return");
}

Test(define_bufferization, an_unrelated_result_has_its_own_buffer) {
  define_ops();
  CHECK_TEXT(bufferized(FUNCTION(UNARY("%s", "fresh", "%b") BINARY("%r", "add", "%a, %s") USE("%b"))),
             "memref.alloc d.add d.add memref.load t.use func.return");
}

#define HALF "tensor<2xf32>"
#define PUT(start)                                                                                                     \
  FUNCTION(start " %u = d.map %s, %s : (" HALF ", " HALF ") -> " HALF " %r = d.put %u, %b : (" HALF ", " T ") -> " T)
#define PUT_FILLED                                                                                                     \
  FUNCTION("%s = tensor.empty() : " HALF " %u = d.reverse %a, %s : (" T ", " HALF ") -> " HALF                         \
           " %r = d.put %u, %b : (" HALF ", " T ") -> " T)

Test(define_bufferization, a_subset_is_computed_in_its_place) {
  define_ops();
  CHECK_TEXT(body_names(after(BUFFERIZE, PUT("%s = d.front %b : (" T ") -> " HALF))),
             "d.front memref.cast d.map d.put func.return");
  CHECK_INT(occurrences(after(BUFFERIZE, PUT_FILLED), "memref.alloc"), 1);
  CHECK_TEXT(body_names(after("eliminate-empty-tensors,canonicalize," BUFFERIZE, PUT_FILLED)),
             "d.front memref.cast d.reverse d.put func.return");
  culprit = PART;
  check_wrong_values("eliminate-empty-tensors", PUT_FILLED);
}

#define D "tensor<?xf32>"
#define OVERWRITES_SIZED                                                                                               \
  "func.func @f(%a: " D ", %n: index) -> " D " { %s = d.sized %a, %n : (" D ", index) -> " D                           \
  " %r = d.reverse %s, %s : (" D ", " D ") -> " D " return %r : " D " }"

Test(define_bufferization, a_new_buffer_gets_the_reified_size) {
  define_ops();
  MlirOperation module = after(BUFFERIZE, OVERWRITES_SIZED);
  CHECK_SAME(operand(find(module, "memref.alloc"), 0), mlirBlockGetArgument(block_at(find(module, "func.func"), 0), 1));
  culprit = SIZE;
  check_wrong_values(BUFFERIZE, OVERWRITES_SIZED);
}

static void define_control_flow(void) {
  const char *passing = "($values^ `:` type($values))? attr-dict";
  mlircOpDefSetBufferizable(mlircDialectDefAddFunctionOp(dialect, str("func")));
  mlircOpDefSetBufferizable(add_op("exit", "(values: Any...)", passing, MlircTraitTerminator | MlircTraitReturnLike));
  mlircOpDefSetCall(add("call", "(values: Any...) -> (results: Any...) {callee: SymbolRef}"), str("callee"),
                    str("values"));
  MlircOpDef jump = add_op("jump", "(values: Any...) ^(to)", format("$to %s", passing), MlircTraitTerminator);
  mlircOpDefSetBranch(jump, LIST(MlirStringRef, str("values")));
  mlircOpDefSetBufferizable(jump);
  MlircOpDef choice = add_op("if", "(condition: i1) -> (results: Any...) [yes: Block, no: Block]",
                             "$condition `:` type($results) $yes `else` $no attr-dict", MlircTraitRecursiveEffects);
  const char *regions[] = {"yes", "no"};
  FOR_ROWS(region, regions) {
    mlircOpDefAddRegionEdge(choice, str(""), str(*region), str(""), 0);
    mlircOpDefAddRegionEdge(choice, str(*region), str(""), str(""), 0);
  }
  mlircOpDefSetBufferizable(choice);
  define_ops();
}

#define PROGRAM(X)                                                                                                     \
  "d.func @f(%a: " X ", %b: " X ", %c: i1) -> " X " { %r = d.if %c : " X " { d.exit %a : " X                           \
  " } else { d.exit %b : " X " } "                                                                                     \
  "d.jump ^next %r : " X " ^next(%n: " X "): %s = d.call %n {callee = @g} : (" X ") -> " X " d.exit %s : " X " } "     \
  "d.func @g(%a: " X ") -> " X " { d.exit %a : " X " }"

Test(define_bufferization, control_flow_passes_buffers_on) {
  define_control_flow();
  CHECK_IR(after(BUFFERIZE, PROGRAM(T)), PROGRAM(M));
}

#define CALLER(rest)                                                                                                   \
  "d.func @f(%a: " T ", %i: index) { %r = d.call %a {callee = @g} : (" T ") -> " T " " rest " d.exit } "               \
  "d.func @g(%a: " T ") -> " T " { " BINARY("%r", "map", "%a, %a") " d.exit %r : " T " }"

Test(define_bufferization, a_call_copies_what_its_callee_would_overwrite) {
  define_control_flow();
  CHECK_TEXT(bufferized(CALLER(USE("%r"))), "d.call memref.load t.use d.exit");
  CHECK_TEXT(bufferized(CALLER(USE("%a"))), "memref.alloc memref.copy d.call memref.load t.use d.exit");
}

Test(define_bufferization, a_write_through_a_choice_gets_a_copy) {
  define_control_flow();
  const char *source = FUNCTION("%c = \"t.flag\"() : () -> i1 %s = d.if %c : " T " { d.exit %a : " T
                                " } else { d.exit %b : " T " } " BINARY("%r", "map", "%s, %s") USE("%b"));
  CHECK_TEXT(bufferized(source), "t.flag d.if memref.alloc d.map memref.load t.use func.return");
}

Test(define_bufferization, calls_and_returns_must_fit_their_functions) {
  define_control_flow();
  CHECK_CONTAINS(failure(BUFFERIZE, FUNCTION("%r = d.call %a {callee = @g} : (" T ") -> " T)), "must name a function");
  CHECK_CONTAINS(failure(BUFFERIZE, FUNCTION("%r = d.call %a {callee = @f} : (" T ") -> " T)),
                 "just what its callee takes");
  CHECK_CONTAINS(failure(BUFFERIZE, "d.func @f(%a: " T ") -> " T " { d.exit }"), "does not return the types");
}

Test(define_bufferization, wrong_answers_fail_the_pass) {
  define_ops();
  const char *source = FUNCTION(UNARY("%n", "fresh", "%b") UNARY("%s", "same", "%n") BINARY("%r", "map", "%a, %s"));
  const char *reports[] = {[ACCESS] = "gave no MlircBufferAccess",
                           [RELATION] = "gave no MlircBufferRelation",
                           [TYPE] = "gave no memref type",
                           [REFUSAL] = "is refused by its dialect",
                           [REPEAT] = "the same op on tensors again",
                           [ERASE] = "mlirRewriterBaseReplaceOpWithValues"};
  for (culprit = ACCESS; culprit <= ERASE; culprit++)
    if (reports[culprit]) CHECK_CONTAINS(failure(BUFFERIZE, source), reports[culprit]);
  culprit = REWRITE;
  check_wrong_values(BUFFERIZE, source);
  culprit = TYPE;
  MlirType types[] = {type(T), type("memref<5xf32>"), type("memref<4xi32>"), type("memref<*xf32>"),
                      mlirTypeParseGet(other_context(), str(M))};
  FOR_ROWS(row, types) {
    wrong_type = *row;
    CHECK_CONTAINS(failure(BUFFERIZE, source), reports[TYPE]);
  }
}

Test(define_bufferization, faulty_definitions) {
  add("other", "(in: Tensor) -> (out: Tensor)");
  CHECK_CONTAINS(fault(), "needs a rewrite");
  mlircOpDefSetDestination(add("fixed", "(out: Tensor) -> (result: Tensor)"), str("out"));
  CHECK_CONTAINS(fault(), "needs a rewrite");
  mlircOpDefSetSubsetInsertion(add_op("put", "(values: Any...)", "operands attr-dict `:` type(operands)", 0), is_front,
                               build_front, NULL, NULL);
  finish();
  CHECK_CONTAINS(refusal("func.func @f(%a: " T ") { d.put %a : " T " return }"),
                 "needs a shaped source and destination");
  CHECK_CONTAINS(refusal("func.func @f(%a: " T ") { d.put %a, %a : " T ", " T " return }"),
                 "one result of the destination's type");
}

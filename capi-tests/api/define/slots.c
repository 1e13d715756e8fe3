// DefineSlots.h: mem2reg and sroa work on foreign memory.
#include "define.h"

#include <mlir-c/DefineSlots.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

DEFINING_SUITE(define_slots);

// A pointer is a tuple of what it points to. Each test can have one callback go wrong.
static enum { NONE, INITIAL, WRITTEN, RESULT, KEEPS_POINTER, USE, SLOT_TYPE, PART, OLD_PART, PART_TYPE } culprit;

static MlirType pointee(MlirOperation op, void *data) {
  if (culprit == SLOT_TYPE) return mlirIndexTypeGet(other_context());
  return mlirTupleTypeGetType(mlirValueGetType(result_of(op)), 0);
}

static MlirType scalar_pointee(MlirOperation op, void *data) {
  return mlirTypeIsATuple(pointee(op, data)) ? (MlirType){NULL} : pointee(op, data);
}

static MlirValue build_initial(MlirRewriterBase rewriter, MlirOperation op, MlirType held, void *data) {
  if (mlirOperationGetNumOperands(op)) return operand(op, 0);
  MlirValue seven = build_constant(rewriter, format("7 : %s", TEXT(held)));
  return culprit == INITIAL ? answer(rewriter, op, seven) : seven;
}

static MlirValue build_part(MlirRewriterBase rewriter, MlirOperation op, int64_t index, void *data) {
  if (culprit == OLD_PART) return mlirBlockGetArgument(mlirOperationGetBlock(op), 0);
  MlirType held = culprit == PART_TYPE ? type("i8") : mlirTupleTypeGetType(pointee(op, data), index);
  MlirValue part = build(rewriter, "d.var", 0, NULL, mlirTupleTypeGet(context, 1, &held));
  return culprit == PART ? answer(rewriter, op, part) : part;
}

static MlirType project(MlirOperation op, MlirType whole, int64_t *index, void *data) {
  *index = mlirIntegerAttrGetValueInt(mlirOperationGetAttributeByName(op, str("index")));
  return *index < mlirTupleTypeGetNumTypes(whole) ? mlirTupleTypeGetType(whole, *index) : (MlirType){NULL};
}

static unsigned classify(MlirOperation op, MlirValue pointer, MlirType held, void *use) {
  CHECK(held.ptr != NULL);
  return culprit == USE ? 8 : *(unsigned *)use;
}

static MlirValue doubled(MlirRewriterBase rewriter, MlirValue value) {
  return build(rewriter, "arith.addi", LIST(MlirValue, value, value), mlirValueGetType(value));
}

static MlirValue build_written(MlirRewriterBase rewriter, MlirOperation op, MlirValue before, void *use) {
  if (culprit == KEEPS_POINTER) return build(rewriter, "d.load", LIST(MlirValue, operand(op, 0)), type("i32"));
  return culprit == WRITTEN ? answer(rewriter, op, before) : doubled(rewriter, before);
}

static MlirValue build_result(MlirRewriterBase rewriter, MlirOperation op, MlirValue before, void *use) {
  if (culprit == RESULT) return answer(rewriter, op, before);
  return *(unsigned *)use & MlircSlotWrites ? before : doubled(rewriter, before);
}

static MlircOpDef add(const char *mnemonic, const char *signature) {
  return add_op(mnemonic, signature, "operands attr-dict `:` functional-type(operands, results)", 0);
}

// `d.twice` reads the double of the slot; `d.double` doubles the slot and gives what it held.
static void define_ops(void) {
  static unsigned reads = MlircSlotReads, updates = MlircSlotReads | MlircSlotWrites, marks = MlircSlotMarks;
  const char *reader = "(pointer: Tuple) -> (value: Any)";
  mlircOpDefSetSlotAllocation(add("var", "(initial: Any?) -> (pointer: Tuple)"), scalar_pointee, build_initial, NULL,
                              NULL);
  mlircOpDefSetSlotSplitting(add("record", "() -> (pointer: Tuple)"), pointee, build_part, NULL, NULL);
  mlircOpDefSetSlotProjection(add("field", "(pointer: Tuple) -> (part: Tuple) {index: I64}"), str("pointer"), project,
                              NULL, NULL);
  mlircOpDefSetSlotLoad(add("load", reader), str("pointer"));
  mlircOpDefSetSlotStore(add("store", "(pointer: Tuple, value: Any)"), str("pointer"), str("value"));
  mlircOpDefSetSlotUser(add("twice", reader), classify, build_written, build_result, &reads, NULL);
  mlircOpDefSetSlotUser(add("double", reader), classify, build_written, build_result, &updates, NULL);
  mlircOpDefSetSlotUser(add("mark", "(pointer: Tuple)"), classify, build_written, build_result, &marks, NULL);
  finish();
}

#define VAR "%p = d.var : () -> tuple<i32> "
#define READ(result, op, pointer) result " = d." op " " pointer " : (tuple<i32>) -> i32 "
#define STORE(pointer, value) "d.store " pointer ", " value " : (tuple<i32>, i32) -> () "
#define FUNCTION(body) "func.func @f(%x: i32, %c: i1) -> i32 { " body " return %r : i32 }"
#define RECORD "tuple<tuple<i32, i32, i32>>"
#define FIELD(result, index) result " = d.field %s {index = " #index "} : (" RECORD ") -> tuple<i32> "
#define WITH_RECORD(body) FUNCTION("%s = d.record : () -> " RECORD " " body)

Test(define_slots, promotes_across_blocks) {
  define_ops();
  CHECK_IR(
      after("mem2reg", FUNCTION(VAR "cf.cond_br %c, ^set, ^end ^set: " STORE("%p", "%x") "cf.br ^end ^end: " READ(
                           "%r", "load", "%p"))),
      FUNCTION(
          "%7 = arith.constant 7 : i32 cf.cond_br %c, ^set, ^end(%7 : i32) ^set: cf.br ^end(%x : i32) ^end(%r: i32):"));
}

Test(define_slots, the_initial_value_may_be_an_operand) {
  define_ops();
  CHECK_IR(after("mem2reg", FUNCTION("%y = arith.muli %x, %x : i32 %p = d.var %y : (i32) -> tuple<i32> " READ(
                                "%r", "load", "%p"))),
           FUNCTION("%r = arith.muli %x, %x : i32"));
  CHECK_TEXT(body_names(after("mem2reg", FUNCTION("%p = d.var %x : (i32) -> tuple<i32> " STORE("%p", "%x")
                                                      READ("%r", "load", "%p")))),
             "func.return");
}

Test(define_slots, other_users_compute_from_the_value) {
  define_ops();
  const char *source = FUNCTION(VAR READ("%a", "twice", "%p") STORE("%p", "%a") READ("%b", "double", "%p")
                                    READ("%d", "load", "%p") "%r = arith.addi %b, %d : i32");
  CHECK_IR(after("mem2reg,canonicalize", source), FUNCTION("%r = arith.constant 42 : i32"));
  source = FUNCTION(VAR READ("%a", "twice", "%p") STORE("%p", "%a") READ("%r", "load", "%p"));
  CHECK_IR(after("mem2reg,canonicalize", source), FUNCTION("%r = arith.constant 14 : i32"));
}

Test(define_slots, marks_go_with_the_slot) {
  define_ops();
  CHECK_IR(after("mem2reg", FUNCTION(VAR "d.mark %p : (tuple<i32>) -> () " READ("%r", "load", "%p"))),
           FUNCTION("%r = arith.constant 7 : i32"));
  MlirOperation split =
      after("sroa", WITH_RECORD("d.mark %s : (" RECORD ") -> () " FIELD("%p", 0) READ("%r", "load", "%p")));
  CHECK_TEXT(body_names(split), "d.var d.load func.return");
}

Test(define_slots, a_slot_that_escapes_stays) {
  define_ops();
  const char *sources[] = {
      FUNCTION(VAR "\"t.use\"(%p) : (tuple<i32>) -> () " READ("%r", "load", "%p")),
      FUNCTION(VAR "%n = d.load %p : (tuple<i32>) -> i8 " READ("%r", "load", "%p")),
      FUNCTION(VAR "d.store %p, %p : (tuple<i32>, tuple<i32>) -> () " READ("%r", "load", "%p")),
      WITH_RECORD(FIELD("%p", 3) READ("%r", "load", "%p")),
      WITH_RECORD(FIELD("%p", 0) "%r = \"t.use\"(%p) : (tuple<i32>) -> i32"),
  };
  FOR_ROWS(source, sources) CHECK_IR(after("sroa,mem2reg", *source), *source);
}

Test(define_slots, splits_into_the_parts_that_are_used) {
  define_ops();
  const char *source = WITH_RECORD(FIELD("%a", 0) FIELD("%b", 2) FIELD("%d", 0) STORE("%a", "%x") READ(
      "%u", "load", "%d") READ("%v", "load", "%b") "%r = arith.subi %u, %v : i32");
  CHECK_TEXT(body_names(after("sroa", source)), "d.var d.var d.store d.load d.load arith.subi func.return");
  CHECK_IR(after("sroa,mem2reg", source), FUNCTION("%7 = arith.constant 7 : i32 %r = arith.subi %x, %7 : i32"));
}

Test(define_slots, wrong_answers_fail_mem2reg) {
  define_ops();
  const char *source = FUNCTION(VAR READ("%a", "double", "%p") READ("%r", "load", "%p"));
  for (culprit = INITIAL; culprit <= RESULT; culprit++) check_wrong_values("mem2reg", source);
  culprit = KEEPS_POINTER;
  CHECK_CONTAINS(failure("mem2reg", source), "uses the pointer that is being removed");
  culprit = USE;
  CHECK_CONTAINS(failure("mem2reg", source), "gave no MlircSlotUse");
  culprit = SLOT_TYPE;
  CHECK_CONTAINS(failure("mem2reg", source), "a type of another context");
}

Test(define_slots, wrong_answers_fail_sroa) {
  define_ops();
  const char *source = WITH_RECORD(FIELD("%p", 1) READ("%r", "load", "%p"));
  culprit = PART;
  check_wrong_values("sroa", source);
  culprit = OLD_PART;
  CHECK_CONTAINS(failure("sroa", source), "no pointer to a part that it has allocated");
  culprit = PART_TYPE;
  CHECK_CONTAINS(failure("sroa", source), "not allocated with the type of its result");
}

Test(define_slots, faulty_definitions) {
  mlircOpDefSetSlotAllocation(add("var", "()"), pointee, build_initial, NULL, NULL);
  CHECK_CONTAINS(fault(), "needs exactly one result");
  mlircOpDefSetSlotProjection(add("field", "(pointer: Any)"), str("pointer"), project, NULL, NULL);
  CHECK_CONTAINS(fault(), "needs exactly one result");
  mlircOpDefSetSlotLoad(add("load", "(pointers: Any...) -> (value: Any)"), str("pointers"));
  CHECK_CONTAINS(fault(), "'pointers' cannot serve as a pointer");
  mlircOpDefSetSlotStore(add("store", "(pointer: Any)"), str("pointer"), str("value"));
  CHECK_CONTAINS(fault(), "'value' cannot serve as a stored value");
}

// The fixture of the tests that define a dialect.
#include "define.h"

#include "support/probe_pass.h"

#include <mlir-c/RegisterEverything.h>

MlircDialectDef dialect;
static MlirDialectHandle handle, other_handle;
static MlirContext other;

void start_defining(void) {
  fixture_start();
  mlirRegisterAllPasses();
  dialect = mlircDialectDefCreate(str("d"));
}

void end_defining(void) {
  fixture_end();
  if (other.ptr) mlirContextDestroy(other);
  mlircDialectDefDestroy(dialect);
  mlircDialectHandleDestroy(handle);
  mlircDialectHandleDestroy(other_handle);
}

static MlirDialectHandle finish_and_register(MlircDialectDef def) {
  if (def.ptr == dialect.ptr) dialect.ptr = NULL;
  MlirDialectHandle finished = mlircDialectDefFinish(def, collect, NULL);
  cr_assert(finished.ptr, "%s", take_text());
  mlirDialectHandleRegisterDialect(finished, context);
  return finished;
}

void finish(void) { handle = finish_and_register(dialect); }

MlirDialectHandle finish_other(MlircDialectDef def) {
  other_handle = finish_and_register(def);
  return other_handle;
}

const char *fault(void) {
  CHECK_NULL(mlircDialectDefFinish(dialect, collect, NULL));
  dialect = mlircDialectDefCreate(str("d"));
  return take_text();
}

const char *refusal(const char *source) {
  CHECK_NULL(mlirModuleCreateParse(context, str(source)));
  return take_diagnostics();
}

static bool runs(const char *passes, MlirOperation module) {
  return run_once(pipeline(format("builtin.module(%s)", passes)), module);
}

MlirOperation after(const char *pipeline, const char *source) {
  MlirOperation module = parse(source);
  CHECK(runs(pipeline, module));
  return module;
}

const char *failure(const char *pipeline, const char *source) {
  cr_expect(!runs(pipeline, parse(source)), "%s succeeds on %s", pipeline, source);
  return take_diagnostics();
}

int occurrences(MlirOperation op, const char *part) {
  int count = 0;
  for (const char *at = strstr(TEXT(op), part); at; at = strstr(at + 1, part)) count++;
  return count;
}

const char *body_names(MlirOperation module) {
  return op_names(block_at(mlirBlockGetFirstOperation(block_at(module, 0)), 0));
}

void check_round_trip(const char *ops) { CHECK_CONTAINS(parse(ops), format("module {\n  %s\n}\n", ops)); }

MlirValue build(MlirRewriterBase rewriter, const char *name, intptr_t count, const MlirValue *operands,
                MlirType result) {
  MlirOperation op = mlircOperationBuild(rewriter, nowhere, str(name), count, operands, 0, NULL, 0, NULL,
                                         result.ptr != NULL, &result, 0, NULL);
  return op.ptr && mlirOperationGetNumResults(op) ? result_of(op) : (MlirValue){NULL};
}

MlirValue build_constant(MlirRewriterBase rewriter, const char *value) {
  return result_of(mlircOperationBuild(rewriter, nowhere, str("arith.constant"), 0, NULL, 0, NULL,
                                       LIST(MlirNamedAttribute, named("value", value)), 0, NULL, 0, NULL));
}

MlirContext other_context(void) {
  if (other.ptr) return other;
  other = mlirContextCreate();
  mlirContextSetAllowUnregisteredDialects(other, true);
  return other;
}

static enum { RIGHT, NOTHING, WRONG_TYPE, OWN_RESULT, DETACHED, OTHER_CONTEXT, INVALID_IR, MISTAKE_COUNT } mistake;

static MlirOperation loose_op(const char *name, MlirType result) {
  MlirOperationState state = mlirOperationStateGet(str(name), mlirLocationUnknownGet(mlirTypeGetContext(result)));
  mlirOperationStateAddResults(&state, 1, &result);
  return mlirOperationCreate(&state);
}

MlirValue answer(MlirRewriterBase rewriter, MlirOperation op, MlirValue right) {
  switch (mistake) {
  case RIGHT: return right;
  case WRONG_TYPE: return build_constant(rewriter, "1 : i7");
  case OWN_RESULT: return mlirOperationGetNumResults(op) ? result_of(op) : operand(op, 0);
  case DETACHED: return result_of(keep(loose_op("t.loose", mlirValueGetType(right))));
  case OTHER_CONTEXT: return result_of(keep(loose_op("t.loose", mlirIndexTypeGet(other_context()))));
  case INVALID_IR: return result_of(mlirRewriterBaseInsert(rewriter, loose_op("arith.addi", mlirValueGetType(right))));
  default: return (MlirValue){NULL};
  }
}

void check_wrong_values(const char *pipeline, const char *source) {
  for (mistake = NOTHING; mistake < MISTAKE_COUNT; mistake++) {
    const char *report = failure(pipeline, source);
    cr_expect(strstr(report, "has a callback that") != NULL, "mistake %d is reported as: %s", mistake, report);
  }
  mistake = RIGHT;
}

// Passes and the verifier on several threads, and one context under several threads. CI also runs this under TSan.
#include "support/probe_pass.h"

#include <dirent.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/DefinePass.h>
#include <mlir-c/Diagnostics.h>
#include <mlir-c/RegisterEverything.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

SUITE(threads);

enum { FUNCTIONS = 600 };

// Enough for the verifier to use threads. Those whose number is a multiple of `faulty` return the wrong type.
static const char *many_functions(int faulty) {
  char *text;
  size_t size;
  FILE *file = open_memstream(&text, &size);
  for (int i = 1; i <= FUNCTIONS; i++) {
    (void)fprintf(file, "func.func @f%d(%%x: i32, %%n: index) -> i32 {\n  %%v0 = arith.constant %d : i32\n", i, i);
    for (int j = 1; j < 8; j++) (void)fprintf(file, "  %%v%d = arith.addi %%v%d, %%v0 : i32\n", j, j - 1);
    (void)fprintf(
        file,
        "  %%r = scf.for %%i = %%n to %%n step %%n iter_args(%%a = %%x) -> i32 {\n"
        "    %%b = arith.muli %%a, %%v7 : i32\n    scf.yield %%b : i32\n  }\n"
        "  %%t = tensor.splat %%r : tensor<%dxi32>\n  %%e = tensor.extract %%t[%%n] : tensor<%dxi32>\n"
        "  %%c = call @f1(%%e, %%n) : (i32, index) -> i32\n  %%s = arith.addi %%c, %%v7 : i32\n  return %s\n}\n",
        i, i, faulty && i % faulty == 0 ? "%n : index" : "%s : i32");
  }
  (void)fclose(file);
  const char *kept = format("%s", text);
  free(text);
  return kept;
}

static const char *after(const char *passes, bool threaded) {
  mlirContextEnableMultithreading(context, threaded);
  MlirOperation module = parse(many_functions(0));
  run_once(pipeline(passes), module);
  return format("%s%s", take_diagnostics(), TEXT(module));
}

Test(threads, passes_give_what_one_thread_gives) {
  const char *passes = "builtin.module(func.func(canonicalize,cse,sccp,convert-scf-to-cf,convert-arith-to-llvm))";
  CHECK_CONTAINS(after(passes, true), "llvm.mlir.constant(4800 : i32)");
  CHECK_TEXT(after(passes, true), after(passes, false));
}

static pthread_t main_thread;
static atomic_bool has_left_main_thread, waits_for_company;

static MlirLogicalResult complain(MlirOperation op, MlircPassRun run, void *unused) {
  (void)run;
  (void)unused;
  if (!pthread_equal(pthread_self(), main_thread)) has_left_main_thread = true;
  while (waits_for_company && !has_left_main_thread) sched_yield();
  mlirEmitError(mlirOperationGetLocation(op), "no");
  return mlirLogicalResultFailure();
}

static void register_complaint(bool is_thread_safe) {
  main_thread = pthread_self();
  MlircPassDef def = mlircPassDefCreate(str("complain"), str(""), str(""), complain, NULL, NULL);
  if (is_thread_safe) mlircPassDefSetThreadSafe(def);
  CHECK(mlirLogicalResultIsSuccess(mlircPassDefRegister(def, collect, NULL)));
}

Test(threads, diagnostics_keep_their_order) {
  register_complaint(true);
  const char *alone = after("builtin.module(func.func(complain))", false);
  CHECK(!has_left_main_thread);
  mlirContextEnableMultithreading(context, true);
  waits_for_company = mlirContextGetNumThreads(context) > 1;
  CHECK_TEXT(after("builtin.module(func.func(complain))", true), alone);
  CHECK(has_left_main_thread == waits_for_company);
}

Test(threads, a_pass_that_promises_nothing_stays_on_the_calling_thread) {
  register_complaint(false);
  CHECK_CONTAINS(after("builtin.module(func.func(cse,complain))", true), "error: no");
  CHECK(!has_left_main_thread);
}

static const char *first_fault(const char *source, bool threaded) {
  mlirContextEnableMultithreading(context, threaded);
  CHECK_NULL(mlirModuleCreateParse(context, str(source)));
  return take_diagnostics();
}

Test(threads, the_verifier_reports_the_first_fault) {
  const char *sources[] = {many_functions(97),
                           format("%s func.func @g() { call @none() : () -> ()  return }", many_functions(0))};
  FOR_ROWS(source, sources) {
    CHECK_CONTAINS(first_fault(*source, true), "error: 'func.");
    CHECK_TEXT(first_fault(*source, true), first_fault(*source, false));
  }
}

static int running_threads(void) {
  int count = 0;
  DIR *tasks = opendir("/proc/self/task");
  while (tasks && readdir(tasks)) count++;
  if (tasks) closedir(tasks);
  return count;
}

Test(threads, contexts_leave_no_thread_behind) {
  int before = running_threads();
  for (int i = 0; i < 2000; i++) mlirContextDestroy(mlirContextCreateWithThreading(true));
  CHECK_INT(running_threads(), before);
}

enum { INTERNED = 3000 };

static void *intern_many(void *slots) {
  MlirAttribute *attrs = slots;
  for (int64_t i = 0; i < INTERNED; i++) {
    MlirType element = mlirIntegerTypeGet(context, (unsigned)i % 200 + 1);
    MlirType tensor = mlirRankedTensorTypeGet(1, &i, element, mlirAttributeGetNull());
    MlirLocation point = mlirLocationFileLineColGet(context, str("file"), (unsigned)i / 5, (unsigned)i % 5);
    attrs[i] = mlirArrayAttrGet(context, LIST(MlirAttribute, mlirTypeAttrGet(tensor), mlirIntegerAttrGet(element, 0),
                                              mlirLocationGetAttribute(point)));
  }
  MlirModule module =
      mlirModuleCreateParse(context, str("func.func @f(%v: vector<2xf32>) { vector.print %v : vector<2xf32> return }"));
  mlirModuleDestroy(module);
  return NULL;
}

Test(threads, all_intern_the_same_terms) {
  static MlirAttribute attrs[4][INTERNED];
  pthread_t threads[COUNT(attrs)];
  mlirContextEnableMultithreading(context, true);
  for (intptr_t i = 0; i < COUNT(attrs); i++) pthread_create(&threads[i], NULL, intern_many, attrs[i]);
  FOR_ROWS(thread, threads) pthread_join(*thread, NULL);
  FOR_ROWS(row, attrs) CHECK(!memcmp(*row, attrs[0], sizeof *row));
  CHECK_TEXT(attrs[0][7], "[tensor<7xi8>, 0 : i8, loc(\"file\":1:2)]");
}

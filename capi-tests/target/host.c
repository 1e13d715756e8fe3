// The engine and its host: what LLVM fails on is an error, and the host's signals, buffers and handlers stay its own.
#include "target.h"

#include <dlfcn.h>
#include <mlir-c/Target/LLVMIR.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

TARGET_SUITE(host);

#define ANSWER "llvm.func @answer() -> i32 { %0 = llvm.mlir.constant(42 : i32) : i32\n llvm.return %0 : i32 }"
#define ASSEMBLY(text) "module attributes {llvm.module_asm = [\"" text "\"]} {}"

static int call(MlirExecutionEngine engine, const char *name) {
  int (*function)(void) = (int (*)(void))mlirExecutionEngineLookup(engine, str(name));
  cr_assert(function != NULL, "%s", take_text());
  return function();
}

static int run(const char *source, const char *name) {
  MlirExecutionEngine engine = create(source, 0);
  int result = call(engine, name);
  mlirExecutionEngineDestroy(engine);
  return result;
}

static const char *const faults[][2] = {
    {"llvm.func @f(%a: i32) -> i32 { %r = llvm.call_intrinsic \"llvm.amdgcn.readfirstlane\"(%a) : (i32) -> i32\n"
     "llvm.return %r : i32 }",
     "LLVM gave up: Cannot select"},
    {"llvm.func @f() attributes {garbageCollector = \"none such\"} { llvm.return }", "unsupported GC"},
    {"llvm.func internal @f(%a: !llvm.target<\"t\">) { llvm.return }\n"
     "llvm.func @g() -> !llvm.ptr { %f = llvm.mlir.addressof @f : !llvm.ptr\n llvm.return %f : !llvm.ptr }",
     "LLVM gave up"},
    {ASSEMBLY(".abort"), "abort"},
    {ASSEMBLY(".data\\0A.reloc ., R_X86_64_COPY, elsewhere\\0A.quad 0"), "cannot compile this module"},
};

static void check_faults(int level) {
  FOR_ROWS(fault, faults) {
    CHECK_NULL(try_create((*fault)[0], level));
    CHECK_CONTAINS(take_diagnostics(), (*fault)[1]);
  }
  CHECK_INT(run(ANSWER, "answer"), 42);
}

Test(host, goes_on_after_whatever_llvm_meets) {
  check_faults(0);
  check_faults(2);
}

// The optimizer of LLVM 22.1 crashes on this intrinsic.
Test(host, gets_unoptimized_code_if_optimizing_fails) {
  MlirExecutionEngine engine = create(
      "!pair = !llvm.struct<(vector<3xf32>, vector<3xf32>)>\n llvm.func @f(%x: f32) -> f32 {\n"
      "  %i = llvm.mlir.constant(0 : i32) : i32\n  %u = llvm.mlir.poison : vector<3xf32>\n"
      "  %w = llvm.insertelement %x, %u[%i : i32] : vector<3xf32>\n  %v = llvm.shufflevector %w, %u [0, 0, 0] : vector<3xf32>\n"
      "  %p = llvm.call_intrinsic \"llvm.sincos\"(%v) : (vector<3xf32>) -> !pair\n"
      "  %s = llvm.extractvalue %p[0] : !pair\n  %c = llvm.extractvalue %p[1] : !pair\n"
      "  %q = llvm.fadd %s, %c : vector<3xf32>\n  %r = llvm.extractelement %q[%i : i32] : vector<3xf32>\n"
      "  llvm.return %r : f32\n}",
      2);
  CHECK_CONTAINS(take_diagnostics(), "warning: this module is compiled without optimization: LLVM gave up");
  CHECK(((float (*)(float))mlirExecutionEngineLookup(engine, str("f")))(0) == 1);
  mlirExecutionEngineDestroy(engine);
}

static int witness;
static void tell_signal(int number) { (void)!write(witness, &number, 1); }
static void tell_exit(void) { tell_signal(0); }

Test(host, keeps_its_handlers_and_buffers_to_itself) {
  FILE *file = tmpfile();
  witness = fileno(file);
  fputs("still in the buffer", file);
  atexit(tell_exit);
  signal(SIGABRT, tell_signal);
  signal(SIGSEGV, tell_signal);
  check_faults(0);
  CHECK_INT(lseek(witness, 0, SEEK_END), 0);
  CHECK_INT(waitpid(-1, NULL, WNOHANG), -1);
}

static void reap_all(int number) {
  while (waitpid(-1, &number, WNOHANG) > 0) continue;
}

Test(host, may_ignore_or_reap_children) {
  signal(SIGCHLD, SIG_IGN);
  check_faults(0);
  signal(SIGCHLD, reap_all);
  check_faults(0);
}

static void *compile_some(void *module) {
  intptr_t sum = 0;
  for (int i = 0; i < 4; i++) {
    MlirExecutionEngine engine = mlirExecutionEngineCreate((MlirModule){module}, i, 0, NULL, false, false);
    sum += ((int (*)(void))mlirExecutionEngineLookup(engine, mlirStringRefCreateFromCString("answer")))();
    mlirExecutionEngineDestroy(engine);
  }
  return (void *)sum;
}

Test(host, compiles_on_several_threads) {
  pthread_t threads[3];
  mlirContextEnableMultithreading(context, true);
  void *modules[] = {parse(ANSWER).ptr, parse(ANSWER).ptr, parse(ANSWER).ptr};
  FOR_ROWS(thread, threads) cr_assert(!pthread_create(thread, NULL, compile_some, modules[thread - threads]));
  FOR_ROWS(thread, threads) {
    void *sum = NULL;
    CHECK(!pthread_join(*thread, &sum) && (intptr_t)sum == 168);
  }
}

// Linking

Test(host, has_its_symbols_reached_whatever_the_module_promises) {
  static const char *const promises[] = {"@stdout() {dso_local}", "hidden @stdout()"};
  FOR_ROWS(promise, promises) {
    MlirExecutionEngine engine =
        create(format("llvm.mlir.global external %s : !llvm.ptr\n"
                      "llvm.func @get() -> !llvm.ptr { %%0 = llvm.mlir.addressof @stdout : !llvm.ptr\n"
                      "%%1 = llvm.load %%0 : !llvm.ptr -> !llvm.ptr\n llvm.return %%1 : !llvm.ptr }",
                      *promise),
               1);
    CHECK(((FILE * (*)(void)) mlirExecutionEngineLookup(engine, str("get")))() == stdout);
    mlirExecutionEngineDestroy(engine);
  }
}

static char events[8];
static void record(const char *event) { events[strlen(events)] = *event; }

static const char handlers[] =
    "llvm.mlir.global internal constant @x(\"x\")\n llvm.mlir.global internal constant @a(\"a\")\n"
    "llvm.mlir.global internal constant @d(\"d\")\n"
    "llvm.func @record(!llvm.ptr)\n llvm.func @atexit(!llvm.ptr) -> i32\n"
    "llvm.func @__cxa_atexit(!llvm.ptr, !llvm.ptr, !llvm.ptr) -> i32\n"
    "llvm.func @handler() { %0 = llvm.mlir.addressof @a : !llvm.ptr\n llvm.call @record(%0) : (!llvm.ptr) -> ()\n llvm.return }\n"
    "llvm.func @dtor() { %0 = llvm.mlir.addressof @d : !llvm.ptr\n llvm.call @record(%0) : (!llvm.ptr) -> ()\n llvm.return }\n"
    "llvm.mlir.global_dtors dtors = [@dtor], priorities = [1 : i32], data = [#llvm.zero]\n"
    "llvm.func @main() -> i32 {\n"
    "  %h = llvm.mlir.addressof @handler : !llvm.ptr\n  %0 = llvm.call @atexit(%h) : (!llvm.ptr) -> i32\n"
    "  %r = llvm.mlir.addressof @record : !llvm.ptr\n  %x = llvm.mlir.addressof @x : !llvm.ptr\n"
    "  %null = llvm.mlir.zero : !llvm.ptr\n"
    "  %1 = llvm.call @__cxa_atexit(%r, %x, %null) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> i32\n"
    "  llvm.return %1 : i32\n}";

static MlirExecutionEngine register_handlers(void) {
  MlirExecutionEngine engine = create(handlers, 0);
  mlirExecutionEngineRegisterSymbol(engine, str("record"), (void *)record);
  CHECK_INT(call(engine, "main"), 0);
  return engine;
}

Test(host, sees_exit_handlers_and_then_destructors_run_with_their_own_engine) {
  MlirExecutionEngine first = register_handlers();
  MlirExecutionEngine second = register_handlers();
  CHECK_TEXT(events, "");
  mlirExecutionEngineDestroy(first);
  CHECK_TEXT(events, "xad");
  mlirExecutionEngineDestroy(second);
  CHECK_TEXT(events, "xadxad");
}

static void exit_with_verdict(void) { _exit(strcmp(events, "xa") != 0); }

Test(host, runs_exit_handlers_when_it_exits) {
  pid_t child = fork();
  if (!child) {
    atexit(exit_with_verdict);
    register_handlers();
    exit(EXIT_FAILURE);
  }
  int status = -1;
  CHECK(waitpid(child, &status, 0) == child && !status);
}

Test(host, shares_libraries_of_the_working_folder_and_calls_their_hooks) {
  cr_assert(!chdir(MLIRC_BINARY_DIR "/tests"));
  MlirExecutionEngine engine = mlirExecutionEngineCreate(mlirModuleFromOperation(parse("")), 0,
                                                         LIST(MlirStringRef, str("engine-library.so")), false, false);
  cr_assert(engine.ptr, "%s", take_diagnostics());
  const int *users = dlsym(RTLD_DEFAULT, "engine_library_users");
  cr_assert(users != NULL);
  CHECK_INT(*users, 1);
  CHECK_INT(call(engine, "engine_library_secret"), 42);
  mlirExecutionEngineDestroy(engine);
  CHECK_INT(*users, 0);
}

// Its run-time crashes unless its hook has been called.
Test(host, takes_the_async_library_of_mlir) {
  static const char path[] = "/usr/lib/llvm-22/lib/libmlir_async_runtime.so";
  if (access(path, R_OK)) cr_skip_test("MLIR 22 is not installed");
  MlirModule module = mlirModuleFromOperation(parse(""));
  MlirExecutionEngine engine = mlirExecutionEngineCreate(module, 0, LIST(MlirStringRef, str(path)), false, false);
  CHECK(call(engine, "mlirAsyncRuntimGetNumWorkerThreads") > 0);
  mlirExecutionEngineDestroy(engine);
}

Test(host, tells_gdb_and_perf_of_the_code) {
  setenv("PERF_BUILDID_DIR", "/tmp", true);
  MlirExecutionEngine engine = create(ANSWER "llvm.func internal @hidden() { llvm.return }"
                                             "llvm.func @f() { llvm.call @hidden() : () -> ()\n llvm.return }",
                                      0);
  void *address = mlirExecutionEngineLookup(engine, str("answer"));
  const char *path = format("/tmp/perf-%d.map", getpid());
  CHECK_CONTAINS(file_text(path), format("%lx ", (uintptr_t)address));
  CHECK_CONTAINS(file_text(path), " hidden\n");
  unlink(path);
  const struct {
    uint32_t version, action;
    void *relevant, *first;
  } *for_gdb = llvm_function("__jit_debug_descriptor");
  CHECK(for_gdb->first != NULL);
  mlirExecutionEngineDestroy(engine);
}

// The caller's LLVM

static void check_translation_with(void *library) {
  LLVMContextRef llvm = ((LLVMContextRef (*)(void))dlsym(library, "LLVMContextCreate"))();
  ((void (*)(LLVMContextRef, int))dlsym(library, "LLVMContextSetDiscardValueNames"))(llvm, true);
  LLVMModuleRef module = mlirTranslateModuleToLLVMIR(parse(ANSWER), llvm);
  cr_assert(module != NULL, "%s", take_diagnostics());
  char *text = ((char *(*)(LLVMModuleRef))dlsym(library, "LLVMPrintModuleToString"))(module);
  CHECK_CONTAINS(text, "ret i32 42");
  free(text);
  MlirTypeToLLVMIRTranslator to = mlirTypeToLLVMIRTranslatorCreate(llvm);
  MlirTypeFromLLVMIRTranslator from = mlirTypeFromLLVMIRTranslatorCreate(context);
  MlirType pair = type("!llvm.struct<(i7, f32)>");
  CHECK_SAME(mlirTypeFromLLVMIRTranslatorTranslateType(from, mlirTypeToLLVMIRTranslatorTranslateType(to, pair)), pair);
  mlirTypeToLLVMIRTranslatorDestroy(to);
  mlirTypeFromLLVMIRTranslatorDestroy(from);
  ((void (*)(LLVMContextRef))dlsym(library, "LLVMContextDispose"))(llvm);
}

Test(host, gets_modules_from_the_llvm_that_its_context_is_of) {
  void *older = dlopen("libLLVM.so.19.1", RTLD_LAZY | RTLD_LOCAL);
  check_translation_with(dlopen("libLLVM.so.22.1", RTLD_LAZY | RTLD_LOCAL));
  if (older) check_translation_with(older);
  void *no_context[4] = {0};
  CHECK(!mlirTranslateModuleToLLVMIR(parse(ANSWER), (LLVMContextRef)no_context));
  CHECK_CONTAINS(take_diagnostics(), "is from no loaded library");
}

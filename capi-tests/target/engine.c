// ExecutionEngine.h.
#include "target.h"

#include <mlir-c/Dialect/LLVM.h>
#include <mlir-c/ExecutionEngine.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

TARGET_SUITE(engine);

static const char scale[] = "llvm.func @_mlir_ciface_scale(%x: f64, %n: i8) -> f64 {\n"
                            "  %0 = llvm.sitofp %n : i8 to f64\n"
                            "  %1 = llvm.intr.pow(%x, %0) : (f64, f64) -> f64\n"
                            "  llvm.return %1 : f64\n"
                            "}";

Test(engine, calls_a_function_in_three_ways_at_each_level) {
  for (int level = 0; level <= 3; level++) {
    MlirExecutionEngine engine = create(scale, level);
    double x = 2, result = 0;
    void *arguments[] = {&x, &(int8_t){-3}, &result};
    CHECK(mlirLogicalResultIsSuccess(mlirExecutionEngineInvokePacked(engine, str("scale"), arguments)) &&
          result == 0.125);
    x = 4;
    ((void (*)(void **))mlirExecutionEngineLookupPacked(engine, str("_mlir_ciface_scale")))(arguments);
    CHECK(result == 0.015625);
    CHECK(((double (*)(double, int8_t))mlirExecutionEngineLookup(engine, str("_mlir_ciface_scale")))(3, 2) == 9);
    CHECK(mlirLogicalResultIsFailure(mlirExecutionEngineInvokePacked(engine, str("other"), arguments)));
    CHECK(!mlirExecutionEngineLookup(engine, str("scale")));
    CHECK_TEXT(take_text(), "");
    mlirExecutionEngineDestroy(engine);
  }
}

static char events[8];
static void record(char event) { events[strlen(events)] = event; }

#define EVENT(name, code)                                                                                              \
  "llvm.func internal @" name "() { %0 = llvm.mlir.constant(" code                                                     \
  " : i32) : i32\n llvm.call @record(%0) : (i32) -> ()\n llvm.return }\n"

Test(engine, constructs_once_in_order_and_destructs_in_reverse) {
  MlirExecutionEngine engine = create(
      "llvm.func @record(i32)\n" EVENT("a", "97") EVENT(
          "b",
          "98") "llvm.mlir.global_ctors ctors = [@b, @a], priorities = [2 : i32, 1 : i32], data = [#llvm.zero, #llvm.zero]\n"
                "llvm.mlir.global_dtors dtors = [@a, @b], priorities = [1 : i32, 1 : i32], data = [#llvm.zero, #llvm.zero]",
      0);
  mlirExecutionEngineRegisterSymbol(engine, str("record"), (void *)abort);
  mlirExecutionEngineRegisterSymbol(engine, str("record"), (void *)record);
  mlirExecutionEngineInitialize(engine);
  mlirExecutionEngineInitialize(engine);
  CHECK_TEXT(events, "ab");
  mlirExecutionEngineRegisterSymbol(engine, str("record"), (void *)abort);
  CHECK_CONTAINS(take_text(), "'record' is already in use at another address");
  mlirExecutionEngineDestroy(engine);
  CHECK_TEXT(events, "abba");
}

Test(engine, long_arrays_keep_their_bytes_and_alignment) {
  enum { SIZE = 1500 };
  for (int i = 0; i < SIZE; i++) collect(str(format(i ? ", %d" : "%d", i * 40 - 30000)), NULL);
  MlirExecutionEngine engine = create(
      format(
          "llvm.mlir.global external @odd(1 : i8) : i8\n"
          "llvm.mlir.global external @ramp(dense<[%s]> : tensor<1500xi16>) : !llvm.array<1500 x i16>\n"
          "llvm.mlir.global external @filled(dense<0.1> : tensor<3x500xf64>) {alignment = 128} : !llvm.array<3 x array<500 x f64>>",
          take_text()),
      0);
  const int16_t *ramp = mlirExecutionEngineLookup(engine, str("ramp"));
  const double *filled = mlirExecutionEngineLookup(engine, str("filled"));
  CHECK((uintptr_t)ramp % 16 == 0 && (uintptr_t)filled % 128 == 0);
  for (int i = 0; i < SIZE; i++) CHECK(ramp[i] == i * 40 - 30000 && filled[i] == 0.1);
  mlirExecutionEngineDestroy(engine);
}

static int (*count)(void);
static void *count_once(void *result) {
  *(int *)result = count();
  return NULL;
}

Test(engine, each_thread_has_its_own_thread_local_globals) {
  MlirExecutionEngine engine = create("llvm.mlir.global external thread_local @t(5 : i32) : i32\n"
                                      "llvm.func @count() -> i32 {\n  %0 = llvm.mlir.addressof @t : !llvm.ptr\n"
                                      "  %p = \"llvm.intr.threadlocal.address\"(%0) : (!llvm.ptr) -> !llvm.ptr\n"
                                      "  %1 = llvm.load %p : !llvm.ptr -> i32\n  %2 = llvm.add %1, %1 : i32\n"
                                      "  llvm.store %2, %0 : i32, !llvm.ptr\n  llvm.return %2 : i32\n}",
                                      2);
  count = (int (*)(void))mlirExecutionEngineLookup(engine, str("count"));
  CHECK_INT(count(), 10);
  int other = 0;
  pthread_t thread;
  CHECK(!pthread_create(&thread, NULL, count_once, &other) && !pthread_join(thread, NULL));
  CHECK_INT(other, 10);
  CHECK_INT(count(), 20);
  mlirExecutionEngineDestroy(engine);
}

Test(engine, outlives_its_context) {
  MlirContext own = mlirContextCreate();
  mlirDialectHandleRegisterDialect(mlirGetDialectHandle__llvm__(), own);
  MlirModule module = mlirModuleCreateParse(own, str("llvm.mlir.global external @answer(42 : i32) : i32"));
  MlirExecutionEngine engine = mlirExecutionEngineCreate(module, 1, 0, NULL, false, true);
  mlirModuleDestroy(module);
  mlirContextDestroy(own);
  CHECK_INT(*(int32_t *)mlirExecutionEngineLookup(engine, str("answer")), 42);
  mlirExecutionEngineDestroy(engine);
}

static const char calls_nothing[] = "llvm.func @nowhere_to_be_found()\n"
                                    "llvm.func @f() { llvm.call @nowhere_to_be_found() : () -> ()\n llvm.return }";

Test(engine, names_the_symbol_that_is_missing) {
  MlirExecutionEngine engine = create(calls_nothing, 0);
  CHECK(!mlirExecutionEngineLookup(engine, str("f")));
  CHECK_CONTAINS(take_text(), "nowhere_to_be_found");
  mlirExecutionEngineDestroy(engine);
}

Test(engine, looks_in_shared_libraries) {
  MlirModule module = mlirModuleFromOperation(parse("llvm.func @mlircPluginGetInfo()"));
  MlirStringRef path = str(MLIRC_BINARY_DIR "/lib/toy-plugin.so");
  MlirExecutionEngine without = create("", 0);
  CHECK(!mlirExecutionEngineLookup(without, str("mlircPluginGetInfo")));
  MlirExecutionEngine with = mlirExecutionEngineCreate(module, 0, 1, &path, false, false);
  CHECK(mlirExecutionEngineLookup(with, str("mlircPluginGetInfo")) != NULL);
  mlirExecutionEngineDestroy(with);
  mlirExecutionEngineDestroy(without);
  CHECK_NULL(mlirExecutionEngineCreate(module, 0, LIST(MlirStringRef, str("/no/such/library.so")), false, false));
  CHECK_CONTAINS(take_diagnostics(), "cannot load a shared library: /no/such/library.so");
}

Test(engine, writes_an_object_file_if_it_kept_one) {
  char path[] = "/tmp/mlirc-test-XXXXXX";
  close(mkstemp(path));
  MlirExecutionEngine engine = mlirExecutionEngineCreate(mlirModuleFromOperation(parse(scale)), 2, 0, NULL, true, true);
  mlirExecutionEngineDumpToObjectFile(engine, str(path));
  CHECK(!strncmp(file_text(path), "\177ELF", 4));
  mlirExecutionEngineDumpToObjectFile(engine, str("/no/such/folder/a.o"));
  CHECK_CONTAINS(take_text(), "cannot write '/no/such/folder/a.o'");
  mlirExecutionEngineDestroy(engine);
  mlirExecutionEngineDumpToObjectFile(engine = create("", 0), str(path));
  CHECK_CONTAINS(take_text(), "without 'enableObjectDump'");
  mlirExecutionEngineDestroy(engine);
  unlink(path);
}

Test(engine, reports_what_it_cannot_compile) {
  static const char *const faults[][2] = {
      {"func.func private @f()", "it is not of the llvm dialect"},
      {"llvm.func @f() { llvm.inline_asm has_side_effects \"no such thing\", \"\" : () -> ()\n llvm.return }",
       "cannot compile this module"},
      {"llvm.mlir.global external thread_local @t() : i8", "of another library cannot be linked"},
#ifdef __x86_64__
      {"llvm.func @f(vector<[4]xf32>)", "this processor has no scalable vectors"},
#endif
  };
  FOR_ROWS(fault, faults) {
    CHECK_NULL(try_create((*fault)[0], 0));
    CHECK_CONTAINS(take_diagnostics(), (*fault)[1]);
  }
  CHECK_NULL(try_create("", 4));
  CHECK_CONTAINS(take_diagnostics(), "optLevel");
}

Test(engine, says_what_is_wrong_with_the_library_that_is_named) {
  setenv("MLIRC_LIBLLVM", "/no/such/libLLVM.so", true);
  CHECK_NULL(try_create("", 0));
  CHECK_CONTAINS(take_diagnostics(), "cannot load the LLVM that MLIRC_LIBLLVM names: /no/such/libLLVM.so");
  setenv("MLIRC_LIBLLVM", "libm.so.6", true);
  CHECK_NULL(try_create("", 0));
  CHECK_CONTAINS(take_diagnostics(), "needs LLVM 19 or later, but the library at hand has no LLVMGetVersion");
}

// Both edges lead to one block, and the constant has another type than its attribute.
Test(engine, computes_as_c_does) {
  MlirExecutionEngine engine = create("llvm.func @f(%a: i64, %b: i64) -> i64 {\n"
                                      "  %c = llvm.icmp \"slt\" %a, %b : i64\n  %q = llvm.udiv %a, %b : i64\n"
                                      "  %k = llvm.mlir.constant(-7 : i8) : i64\n  %r = llvm.srem %a, %k : i64\n"
                                      "  llvm.cond_br %c, ^done(%q : i64), ^done(%r : i64)\n"
                                      "^done(%x: i64):\n  llvm.return %x : i64\n}",
                                      2);
  int64_t (*function)(int64_t, int64_t) = (int64_t (*)(int64_t, int64_t))mlirExecutionEngineLookup(engine, str("f"));
  unsigned short seed[3] = {1, 2, 3};
  for (int i = 0; i < 1000; i++) {
    int64_t a = jrand48(seed) * nrand48(seed), b = jrand48(seed) | 1;
    CHECK_INT(function(a, b), a < b ? (int64_t)((uint64_t)a / (uint64_t)b) : a % -7);
  }
  mlirExecutionEngineDestroy(engine);
}

Test(engine, supplies_the_copy_between_layouts) {
  MlirExecutionEngine engine = create("llvm.func @memrefCopy(i64, !llvm.ptr, !llvm.ptr)\n"
                                      "llvm.func @copy(%size: i64, %from: !llvm.ptr, %to: !llvm.ptr) {\n"
                                      "  llvm.call @memrefCopy(%size, %from, %to) : (i64, !llvm.ptr, !llvm.ptr) -> ()\n"
                                      "  llvm.return\n"
                                      "}",
                                      0);
  typedef struct {
    char *allocated, *aligned;
    int64_t offset, sizes[2], strides[2];
  } Matrix;
  typedef struct {
    int64_t rank;
    Matrix *ranked;
  } Unranked;
  void (*copy)(int64_t, Unranked *, Unranked *) = mlirExecutionEngineLookup(engine, str("copy"));
  const struct {
    int64_t rank, rows, offset, strides[2];
    const char *expected;
  } cases[] = {
      {2, 2, 0, {2, 1}, "AaBbCcDd...."}, {2, 2, 0, {1, 2}, "AaCcBbDd...."}, {2, 2, 1, {3, 1}, "..AaBb..CcDd"},
      {2, 0, 0, {2, 1}, "............"}, {0, 2, 2, {2, 1}, "....Aa......"},
  };
  FOR_ROWS(row, cases) {
    char from[] = "..AaBbCcDd", to[] = "............";
    Matrix source = {from, from, 1, {row->rows, 2}, {2, 1}};
    Matrix target = {to, to, row->offset, {row->rows, 2}, {row->strides[0], row->strides[1]}};
    copy(2, &(Unranked){row->rank, &source}, &(Unranked){row->rank, &target});
    CHECK_TEXT(&to[0], row->expected);
  }
  mlirExecutionEngineDestroy(engine);
}

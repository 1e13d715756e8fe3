// Runs kernels, and compares what they compute.
#include "running.h"

#include <mlir-c/ExecutionEngine.h>
#include <mlir-c/Pass.h>
#include <mlir-c/RegisterEverything.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t state;

int seed_count(void) {
  const char *count = getenv("MLIRC_TEST_SEEDS");
  return count ? (int)strtol(count, NULL, 10) : 1;
}

void seed_with(uint64_t seed) {
  state = seed;
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirContextAppendDialectRegistry(context, registry);
  mlirDialectRegistryDestroy(registry);
  mlirRegisterAllPasses();
}

static uint64_t mix(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

int below(int limit) {
  state += 0x9E3779B97F4A7C15;
  return (int)(mix(state) % (uint64_t)limit);
}

static FILE *out;
static char *written;
static size_t written_size;

void start_module(void) { out = open_memstream(&written, &written_size); }

void line(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  (void)vfprintf(out, pattern, arguments);
  va_end(arguments);
  (void)fputc('\n', out);
}

MlirOperation finish_module(void) {
  (void)fclose(out);
  MlirOperation module = parse(written);
  free(written);
  return module;
}

const char *fresh(void) {
  static int count;
  return format("%%v%d", count++);
}

const char *define(const char *op) {
  const char *name = fresh();
  line("%s = %s", name, op);
  return name;
}

void run_pipeline(MlirOperation module, const char *pipeline) {
  MlirPassManager passes = mlirPassManagerCreate(context);
  MlirLogicalResult parsed =
      mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(passes), str(pipeline), collect, NULL);
  cr_assert(mlirLogicalResultIsSuccess(parsed), "%s", take_text());
  cr_assert(mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(passes, module)), "%s failed:\n%.4000s", pipeline,
            take_diagnostics());
  take_diagnostics();
  mlirPassManagerDestroy(passes);
}

static uint64_t hash_of_run(void (*kernel)(void **), int64_t n, int64_t m) {
  Outcome outcome;
  int64_t *words = (int64_t *)&outcome, zero = 0, one = 1, side = SIDE, x = n * 7 - m, *buffers[BUFFERS];
  for (size_t i = 0; i < sizeof outcome / sizeof *words; i++) words[i] = (int64_t)(mix(i + 1) % 2001) - 1000;
  void *arguments[BUFFERS * 7 + 4], **next = arguments;
  for (int i = 0; i < BUFFERS; i++, next += 7) {
    buffers[i] = outcome.buffers[i][0];
    memcpy((void *)next, (void *[]){(void *)&buffers[i], (void *)&buffers[i], &zero, &side, &side, &side, &one},
           7 * sizeof *next);
  }
  memcpy((void *)next, (void *[]){&n, &m, &x, &outcome.result}, 4 * sizeof *next);
  kernel(arguments);
  uint64_t hash = 0;
  for (size_t i = 0; i < sizeof outcome / sizeof *words; i++) hash = mix(hash + (uint64_t)words[i]);
  return hash;
}

void run_kernels(MlirOperation module, int count, uint64_t *hashes) {
  static const int64_t arguments[][2] = {{0, 0}, {1, LIMIT}, {LIMIT, 1}, {2, 7}, {5, 5}, {7, 2}};
  MlirOperation lowered = mlirOperationClone(module);
  run_pipeline(lowered, "lower-to-llvm");
  MlirExecutionEngine jit = mlirExecutionEngineCreate(mlirModuleFromOperation(lowered), 0, 0, NULL, false, false);
  cr_assert(!mlirExecutionEngineIsNull(jit), "%.4000s", take_diagnostics());
  for (int i = 0; i < count; i++) {
    void (*kernel)(void **) = mlirExecutionEngineLookupPacked(jit, str(format("k%d", i)));
    cr_assert(kernel != NULL);
    hashes[i] = 0;
    FOR_ROWS(row, arguments) hashes[i] = mix(hashes[i] + hash_of_run(kernel, (*row)[0], (*row)[1]));
  }
  mlirExecutionEngineDestroy(jit);
  mlirOperationDestroy(lowered);
}

// With the function `@fN` that does the work of `@kN`, if there is one.
static const char *kernel_text(MlirOperation module, int kernel) {
  MlirSymbolTable symbols = mlirSymbolTableCreate(module);
  const char *text = TEXT(mlirSymbolTableLookup(symbols, str(format("k%d", kernel))));
  MlirOperation callee = mlirSymbolTableLookup(symbols, str(format("f%d", kernel)));
  if (!mlirOperationIsNull(callee)) text = format("%s\n%s", TEXT(callee), text);
  mlirSymbolTableDestroy(symbols);
  return text;
}

void check_same_hashes(MlirOperation before, const uint64_t *expected, MlirOperation after, int count,
                       const char *what) {
  uint64_t *actual = calloc((size_t)count, sizeof *actual);
  run_kernels(after, count, actual);
  for (int i = 0; i < count; i++) {
    if (actual[i] == expected[i]) continue;
    (void)fprintf(stderr, "%s:\n%s\nbecame\n%s\n", what, kernel_text(before, i), kernel_text(after, i));
    cr_expect_fail("%s changes what @k%d computes", what, i);
  }
  free(actual);
}

// Transformed and bufferized programs compute what their tensors say, and free each buffer exactly once.
#include "program.h"
#include "support/fixture.h"

#include <mlir-c/ExecutionEngine.h>
#include <mlir-c/Pass.h>
#include <mlir-c/RegisterEverything.h>
#include <stdlib.h>

SUITE(tensor_programs);

// The programs' heap. Freed memory is spoilt and not used again, so that a late access changes the result.
typedef struct Chunk {
  struct Chunk *previous;
  size_t size, free_count;
  char bytes[];
} Chunk;

static Chunk *newest;

static void *counted_malloc(size_t size) {
  Chunk *chunk = malloc(sizeof *chunk + size);
  *chunk = (Chunk){newest, size, 0};
  newest = chunk;
  return memset(chunk->bytes, 0x5A, size);
}

static void counted_free(void *bytes) {
  Chunk *chunk = (Chunk *)bytes - 1;
  chunk->free_count++;
  memset(bytes, 0xA5, chunk->size);
}

// Returns how many chunks were not freed exactly once.
static int clear_heap(void) {
  int faults = 0;
  for (Chunk *chunk; (chunk = newest); free(chunk)) {
    newest = chunk->previous;
    faults += chunk->free_count != 1;
  }
  return faults;
}

static uint32_t run_main(MlirModule module) {
  MlirExecutionEngine engine = mlirExecutionEngineCreate(module, 0, 0, NULL, false, false);
  cr_assert(engine.ptr, "%s", take_diagnostics());
  mlirExecutionEngineRegisterSymbol(engine, str("malloc"), (void *)counted_malloc);
  mlirExecutionEngineRegisterSymbol(engine, str("free"), (void *)counted_free);
  bool yes = true, no = false;
  int64_t two = 2;
  uint32_t checksum = 0;
  CHECK(mlirLogicalResultIsSuccess(
      mlirExecutionEngineInvokePacked(engine, str("main"), (void *[]){&yes, &no, &two, &checksum})));
  mlirExecutionEngineDestroy(engine);
  return checksum;
}

static void check_program(uint64_t seed, const char *passes) {
  cr_log_info("seed %lu", seed); // for a crash, with --verbose
  Program program = random_program(seed);
  MlirModule module = mlirModuleCreateParse(context, str(program.text));
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirLogicalResult parsed =
      mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager), str(passes), collect, NULL);
  cr_assert(module.ptr && mlirLogicalResultIsSuccess(parsed) &&
                mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module))),
            "seed %lu, %s: %s%s\n%s", seed, passes, take_text(), take_diagnostics(), program.text);
  cr_assert(run_main(module) == program.checksum, "seed %lu, %s: a wrong result from\n%s", seed, passes, program.text);
  cr_assert(!clear_heap(), "seed %lu, %s: a leak or a second free in\n%s", seed, passes, program.text);
  mlirPassManagerDestroy(manager);
  mlirModuleDestroy(module);
  free(program.text);
}

// MLIRC_TEST_ROUNDS asks for a longer run.
static void check_programs(uint64_t first_seed, const char *passes) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirContextAppendDialectRegistry(context, registry);
  mlirDialectRegistryDestroy(registry);
  mlirRegisterAllPasses();
  const char *rounds = getenv("MLIRC_TEST_ROUNDS");
  for (uint64_t i = 0; i < (rounds ? strtoull(rounds, NULL, 10) : 4); i++)
    check_program(first_seed + i, format("convert-elementwise-to-linalg,%slower-to-llvm", passes));
}

#define BUFFERIZE(options)                                                                                             \
  "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops " options "},"
#define DEALLOCATE "buffer-deallocation-pipeline{private-function-dynamic-ownership},"

Test(tensor_programs, lowered_directly) { check_programs(100000, ""); }
Test(tensor_programs, canonicalized) { check_programs(200000, "canonicalize,cse,eliminate-empty-tensors,"); }
Test(tensor_programs, fused) {
  check_programs(300000, "linalg-generalize-named-ops,linalg-fuse-elementwise-ops,linalg-specialize-generic-ops,");
}
Test(tensor_programs, tiled) { check_programs(400000, "linalg-tile{tile-sizes=3,2 fuse-producers},"); }
Test(tensor_programs, tiled_on_buffers) {
  check_programs(500000, BUFFERIZE("") "linalg-tile{tile-sizes=2,3 fuse-producers}," DEALLOCATE);
}
Test(tensor_programs, analyzed_in_any_order) {
  check_programs(600000, BUFFERIZE("analysis-heuristic=fuzzer") "drop-equivalent-buffer-results," DEALLOCATE);
}
Test(tensor_programs, with_copied_results) {
  check_programs(
      700000,
      BUFFERIZE(
          "analysis-heuristic=top-down function-boundary-type-conversion=identity-layout-map") "convert-scf-to-cf,buffer-deallocation-pipeline,");
}

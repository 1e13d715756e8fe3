// Transformed and bufferized programs compute what their tensors say, and free each buffer exactly once.
#include "program.h"
#include "running.h"
#include "support/fixture.h"

#include <stdlib.h>

SUITE(tensor_programs);

static uint32_t run_main(MlirExecutionEngine engine) {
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
  MlirExecutionEngine engine = compile_program(program.text, passes);
  cr_assert(run_main(engine) == program.checksum, "seed %lu, %s: a wrong result from\n%s", seed, passes, program.text);
  cr_assert(!clear_heap(), "seed %lu, %s: a leak or a second free in\n%s", seed, passes, program.text);
  free(program.text);
}

// MLIRC_TEST_ROUNDS asks for a longer run.
static void check_programs(uint64_t first_seed, const char *passes) {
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

// Each pass of the optimizer keeps what programs compute.
#include "programs.h"

#include <mlir-c/Loops.h>

SUITE(optimizer);

enum { KERNELS = 10 };

// Each pipeline also has to change the programs of some seed, or it would prove nothing.
static void check_pipelines(const char *const *pipelines, int count) {
  uint64_t changed = 0, expected[KERNELS];
  for (int seed = 1; seed <= seed_count(); seed++) {
    seed_with((uint64_t)seed);
    MlirOperation before = random_programs(KERNELS);
    run_kernels(before, KERNELS, expected);
    for (int i = 0; i < count; i++) {
      MlirOperation after = mlirOperationClone(before);
      run_pipeline(after, pipelines[i]);
      if (!mlirOperationIsStructurallyEquivalent(before, after, 1)) {
        changed |= 1ULL << i;
        check_same_hashes(before, expected, after, KERNELS, format("seed %d, %s", seed, pipelines[i]));
      }
      mlirOperationDestroy(after);
    }
  }
  for (int i = 0; i < count; i++) cr_expect(changed >> i & 1, "%s changed nothing", pipelines[i]);
}

#define CHECK_PIPELINES(...) check_pipelines((const char *[]){__VA_ARGS__}, COUNT(((const char *[]){__VA_ARGS__})))

Test(optimizer, general_passes) {
  CHECK_PIPELINES(
      "canonicalize", "cse", "inline,symbol-dce", "sccp", "loop-invariant-code-motion", "control-flow-sink",
      "sroa,mem2reg", "duplicate-function-elimination,topological-sort,strip-debuginfo,symbol-dce",
      "lower-affine,scf-forall-to-for,convert-linalg-to-loops,sroa,sccp,inline,cse,canonicalize{region-simplify=aggressive}");
}

Test(optimizer, affine_passes) {
  CHECK_PIPELINES("func.func(affine-loop-unroll{unroll-factor=3})",
                  "func.func(affine-loop-unroll{unroll-factor=-1},affine-scalrep)",
                  "func.func(affine-loop-unroll-jam{unroll-jam-factor=2})",
                  "func.func(affine-loop-tile{tile-sizes=2,3})",
                  "func.func(affine-loop-tile{tile-size=4 separate},affine-loop-unroll{unroll-factor=2},canonicalize)",
                  "func.func(affine-loop-normalize{promote-single-iter})",
                  "func.func(affine-loop-invariant-code-motion)", "func.func(affine-scalrep)");
}

Test(optimizer, scf_passes) {
  CHECK_PIPELINES("scf-for-loop-peeling{skip-partial=false}", "lower-affine,scf-for-loop-peeling{peel-front}",
                  "scf-for-loop-specialization,scf-parallel-loop-specialization", "scf-for-loop-range-folding",
                  "scf-for-to-while,scf-forall-to-for", "scf-forall-to-parallel,scf-parallel-loop-fusion",
                  "scf-parallel-loop-tiling{parallel-loop-tile-sizes=2,3}",
                  "scf-parallel-loop-tiling{parallel-loop-tile-sizes=3,2 no-min-max-bounds}");
}

Test(optimizer, linalg_passes) {
  CHECK_PIPELINES("linalg-generalize-named-ops", "linalg-generalize-named-ops,linalg-specialize-generic-ops",
                  "convert-elementwise-to-linalg,linalg-fuse-elementwise-ops", "linalg-inline-scalar-operands",
                  "convert-linalg-to-parallel-loops,scf-parallel-loop-fusion",
                  "convert-linalg-to-affine-loops,func.func(affine-loop-tile{tile-size=5},affine-scalrep)",
                  "linalg-tile{tile-sizes=2,3}", "linalg-tile{tile-sizes=3,0,2 fuse-producers}");
}

// Those that it refuses are as they were.
static MlirWalkResult unroll(MlirOperation op, void *count) {
  const char *name = TEXT(mlirOperationGetName(op));
  if (!strcmp(name, "scf.for") || !strcmp(name, "affine.for"))
    *(int *)count +=
        mlirLogicalResultIsSuccess(below(8) ? mlircLoopUnroll(op, 1 + below(3)) : mlircLoopUnrollFully(op));
  return MlirWalkResultAdvance;
}

Test(optimizer, unrolling_by_a_call) {
  for (int seed = 1; seed <= seed_count(); seed++) {
    seed_with((uint64_t)seed);
    MlirOperation before = random_programs(KERNELS), after = keep(mlirOperationClone(before));
    uint64_t expected[KERNELS];
    run_kernels(before, KERNELS, expected);
    int unrolled = 0;
    mlirOperationWalk(after, unroll, &unrolled, MlirWalkPostOrder);
    take_diagnostics();
    CHECK(unrolled > 0 && mlirOperationVerify(after));
    check_same_hashes(before, expected, after, KERNELS, format("seed %d, mlircLoopUnroll", seed));
  }
}

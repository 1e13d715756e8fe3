// Each pass of the optimizer keeps what programs compute.
#include "edges.h"
#include "programs.h"

#include <mlir-c/Loops.h>

SUITE(optimizer);

enum { KERNELS = 10, SMALL_KERNELS = 30 };

// A module of kernels, and the hashes of what they must compute.
typedef struct Sample {
  MlirOperation module;
  int count;
  uint64_t expected[SMALL_KERNELS];
} Sample;

typedef Sample (*Sampler)(int seed);

static Sample sample_of(MlirOperation module, int count) {
  Sample sample = {.module = module, .count = count};
  run_kernels(module, count, sample.expected);
  return sample;
}

static Sample ordinary(int seed) {
  seed_with((uint64_t)seed);
  return sample_of(random_programs(KERNELS), KERNELS);
}

static Sample overlapping(int seed) {
  seed_with((uint64_t)seed);
  return sample_of(random_overlaps(KERNELS), KERNELS);
}

static Sample never_running(int seed) {
  seed_with((uint64_t)seed);
  int count;
  MlirOperation module = dead_loops(&count);
  return sample_of(module, count);
}

static void check_against(const Sample *sample, MlirOperation after, int seed, const char *what) {
  check_same_hashes(sample->module, sample->expected, after, sample->count, format("seed %d, %s", seed, what));
}

// The lowering is under test too, so the hashes come from the reference.
static Sample extreme(int seed) {
  seed_with((uint64_t)seed);
  Sample sample = sample_of(random_extremes(SMALL_KERNELS, true), SMALL_KERNELS);
  seed_with((uint64_t)seed);
  sample.module = random_extremes(SMALL_KERNELS, false);
  check_against(&sample, sample.module, seed, "lower-to-llvm");
  return sample;
}

// Each pipeline also has to change the programs of some seed, or it would prove nothing.
static void check_pipelines(Sampler sampler, const char *const *pipelines, int count) {
  uint64_t changed = 0;
  for (int seed = 1; seed <= seed_count(); seed++) {
    Sample before = sampler(seed);
    for (int i = 0; i < count; i++) {
      MlirOperation after = mlirOperationClone(before.module);
      run_pipeline(after, pipelines[i]);
      if (!mlirOperationIsStructurallyEquivalent(before.module, after, 1)) {
        changed |= 1ULL << i;
        check_against(&before, after, seed, pipelines[i]);
      }
      mlirOperationDestroy(after);
    }
  }
  for (int i = 0; i < count; i++) cr_expect(changed >> i & 1, "%s changed nothing", pipelines[i]);
}

#define CHECK_PIPELINES_ON(sampler, ...)                                                                               \
  check_pipelines(sampler, (const char *[]){__VA_ARGS__}, COUNT(((const char *[]){__VA_ARGS__})))
#define CHECK_PIPELINES(...) CHECK_PIPELINES_ON(ordinary, __VA_ARGS__)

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

Test(optimizer, overlapping_views) {
  CHECK_PIPELINES_ON(
      overlapping, "func.func(affine-loop-tile{tile-size=2})",
      "func.func(affine-loop-unroll-jam{unroll-jam-factor=2},affine-loop-tile{tile-size=3 separate},affine-loop-unroll),canonicalize",
      "func.func(affine-loop-invariant-code-motion,affine-scalrep),scf-parallel-loop-fusion,cse",
      "linalg-tile{tile-sizes=2,3,2}", "linalg-tile{tile-sizes=1 fuse-producers}",
      "convert-linalg-to-affine-loops,func.func(affine-loop-tile{tile-size=4},affine-loop-invariant-code-motion)");
}

Test(optimizer, extreme_bounds) {
  CHECK_PIPELINES_ON(
      extreme, "canonicalize", "func.func(affine-loop-unroll{unroll-factor=3}),scf-for-loop-peeling",
      "func.func(affine-loop-unroll{unroll-factor=2}),scf-for-loop-peeling{peel-front},canonicalize",
      "func.func(affine-loop-tile{tile-size=3}),scf-forall-to-parallel,scf-parallel-loop-tiling{parallel-loop-tile-sizes=3}",
      "func.func(affine-loop-normalize),scf-parallel-loop-tiling{parallel-loop-tile-sizes=4 no-min-max-bounds}",
      "lower-affine,scf-forall-to-for,scf-for-loop-range-folding,scf-for-to-while");
}

Test(optimizer, loops_that_never_run) {
  CHECK_PIPELINES_ON(never_running, "loop-invariant-code-motion", "func.func(affine-loop-invariant-code-motion)");
}

// Those that it refuses are as they were.
static MlirWalkResult unroll(MlirOperation op, void *count) {
  const char *name = TEXT(mlirOperationGetName(op));
  if (!strcmp(name, "scf.for") || !strcmp(name, "affine.for"))
    *(int *)count +=
        mlirLogicalResultIsSuccess(below(8) ? mlircLoopUnroll(op, 1 + below(3)) : mlircLoopUnrollFully(op));
  return MlirWalkResultAdvance;
}

static void check_unrolling(Sampler sampler) {
  for (int seed = 1; seed <= seed_count(); seed++) {
    Sample before = sampler(seed);
    MlirOperation after = keep(mlirOperationClone(before.module));
    int unrolled = 0;
    mlirOperationWalk(after, unroll, &unrolled, MlirWalkPostOrder);
    take_diagnostics();
    CHECK(unrolled > 0 && mlirOperationVerify(after));
    check_against(&before, after, seed, "mlircLoopUnroll");
  }
}

Test(optimizer, unrolling_by_a_call) { check_unrolling(ordinary); }
Test(optimizer, unrolling_extreme_bounds) { check_unrolling(extreme); }

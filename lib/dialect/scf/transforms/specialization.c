// Gives loops whose upper bounds are an `affine.min` with a constant a copy for the case that the constant wins.
#include "dialect/affine/affine.h"
#include "dialect/scf/transforms/internal.h"
#include "interfaces/unique.h"
#include "rewrite/build.h"

static bool least_constant(Value *bound, int64_t *least) {
  Op *min = value_op_if(bound, &affine_min);
  *least = INT64_MAX;
  if (!min) return false;
  FOR_EACH(result, affine_map_results(affine_op_map(min)))
    if (affine_is_constant(result)) *least = MIN(*least, affine_value(result));
  return *least != INT64_MAX;
}

// loop(bound) -> if bound == c { loop(c) } else { loop(bound) }
static void specialize(Op *loop, Values bounds, Ints constants) {
  Rewriter rewriter = rewriter_before(loop);
  LOCAL_MAP(mapping);
  Value *all = NULL;
  FOR_VALUES(bound, bounds) {
    Value *constant = arith_build_index(&rewriter, constants.items[bound_index]);
    Value *equal = arith_build_cmpi(&rewriter, CMPI_EQ, bound, constant);
    all = all ? build_from(&rewriter, &arith_andi, all, equal) : equal;
    map_put(&mapping, bound, constant);
  }
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, op_results(loop));
  Op *choice = scf_build_if(&rewriter, all, types.span, true);
  rewriter_replace_all_uses(&rewriter, op_results(loop), op_results(choice));
  rewriter.at = point_at_end(op_body(choice, SCF_IF_THEN_REGION));
  Op *copy = rewriter_clone(&rewriter, loop, &mapping);
  build(&rewriter, &scf_yield, .operands = op_results(copy));
  op_move(loop, op_body(choice, SCF_IF_ELSE_REGION), NULL);
  scf_build_yield(&rewriter, loop->block, op_results(loop));
}

static PassResult specialize_all(Op *root, const OpDef *def) {
  LOCAL_VEC(OpVec, loops);
  collect_ops(root, def, &loops);
  uint64_t budget = UNROLL_LIMIT;
  PassResult result = PASS_UNCHANGED;
  FOR_EACH(loop, loops) {
    LOCAL_VEC(IntVec, constants);
    Values bounds = op_group(loop, LOOP_UPPER);
    int64_t least;
    FOR_VALUES(bound, bounds)
      if (least_constant(bound, &least)) vec_push(&constants, least);
    if (constants.size != bounds.size || !body_can_be_copied(loop)) continue;
    if (!loop_spend_copies(loop, 1, &budget)) return PASS_FAILED;
    specialize(loop, bounds, constants.span);
    result = PASS_CHANGED;
  }
  return result;
}

static PassResult run_on_for(UNUSED const Pass *pass, Op *root) { return specialize_all(root, &scf_for); }
static PassResult run_on_parallel(UNUSED const Pass *pass, Op *root) { return specialize_all(root, &scf_parallel); }

const PassDef scf_for_specialization_pass = {
    "scf-for-loop-specialization",
    "SCFForLoopSpecialization",
    "Give each `scf.for` that ends at an `affine.min` a copy that ends at its constant",
    .family = "SCF",
    .run = run_on_for,
};

const PassDef scf_parallel_specialization_pass = {
    "scf-parallel-loop-specialization",
    "SCFParallelLoopSpecialization",
    "Give each `scf.parallel` that ends at `affine.min` ops a copy that ends at their constants",
    .family = "SCF",
    .run = run_on_parallel,
};

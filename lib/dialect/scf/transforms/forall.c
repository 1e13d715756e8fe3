// Rewrites `scf.forall` as a nest of `scf.for`, or as `scf.parallel`.
#include "dialect/scf/transforms/internal.h"
#include "dialect/scf/transforms/transforms.h"
#include "ir/control_flow.h"
#include "rewrite/build.h"

static size_t rank_of(const Op *forall) { return attr_array_size(op_attr(forall, LOOP_LOWER)); }

// Appends all lower bounds, then all upper ones, then all steps.
static void build_bounds(Rewriter *rewriter, Op *forall, ValueVec *bounds) {
  LOCAL_VEC(ValueOrAttrVec, entries);
  for (size_t list = LOOP_LOWER; list <= LOOP_STEP; list++) mixed_read(forall, list, list, &entries);
  FOR_EACH(entry, entries) vec_push(bounds, mixed_to_value(rewriter, entry));
}

bool scf_forall_can_be_parallel(Op *forall) {
  if (forall->result_count) return op_error(forall, "has shared outputs: bufferize it first");
  return rank_of(forall) || op_error(forall, "has no induction variable, which 'scf.parallel' needs");
}

Op *scf_forall_to_parallel(Op *forall) {
  Rewriter rewriter = rewriter_before(forall);
  LOCAL_VEC(ValueVec, bounds);
  build_bounds(&rewriter, forall, &bounds);
  Op *loop = build_parallel(&rewriter, values_of(bounds));
  op_erase(op_body(forall, 0)->last);
  rewriter_inline_block(&rewriter, op_body(forall, 0), point_at_start(op_body(loop, 0)), block_args(op_body(loop, 0)));
  op_set_discardable(loop, attr_string(rewriter.context, str("mapping")), op_attr(forall, SCF_FORALL_MAPPING));
  op_erase(forall);
  return loop;
}

// Builds a loop that carries `carried` and passes its results out of the loop around it, and enters it.
static Op *open_loop(Rewriter *rewriter, Values bounds, ValueVec *carried) {
  Op *loop = scf_build_for(rewriter, values_at(bounds, LOOP_LOWER), values_at(bounds, LOOP_UPPER),
                           values_at(bounds, LOOP_STEP), values_of(*carried));
  if (!rewriter->at.before) build(rewriter, &scf_yield, .operands = op_results(loop));
  rewriter->at = point_at_end(op_body(loop, 0));
  carried->size = 0;
  values_append(carried, op_as_loop(loop)->carried(loop));
  return loop;
}

static bool can_serialize(Op *forall) {
  FOR_OPS(op, op_body(op_body(forall, 0)->last, 0)) {
    const CombiningInterface *combining = op_model(op, CombiningInterface);
    if (!combining || !combining->build_sequential) return op_error(op, "has no sequential form");
  }
  return true;
}

static bool forall_to_for(Op *forall) {
  if (!can_serialize(forall)) return false;
  Rewriter rewriter = rewriter_before(forall);
  size_t rank = rank_of(forall);
  LOCAL_VEC(ValueVec, bounds);
  LOCAL_VEC(ValueVec, outputs);
  LOCAL_VEC(ValueVec, args);
  build_bounds(&rewriter, forall, &bounds);
  values_append(&outputs, op_group(forall, LOOP_INITS));
  Op *outermost = NULL;
  for (size_t i = 0; i < rank; i++) {
    Op *loop =
        open_loop(&rewriter, VALUES(bounds.items[i], bounds.items[rank + i], bounds.items[2 * rank + i]), &outputs);
    vec_push(&args, for_induction(loop));
    if (!i) outermost = loop;
  }
  vec_append(&args, outputs);

  Block *body = op_body(forall, 0);
  Op *terminator = body->last;
  InsertionPoint inside = rewriter.at;
  rewriter.at = point_before(terminator);
  FOR_OPS(op, op_body(terminator, 0)) {
    const CombiningInterface *combining = op_model(op, CombiningInterface);
    Value **output = &outputs.items[value_index(op_operand(op, combining->destination)) - rank];
    *output = combining->build_sequential(WITH_LOC(&rewriter, op_loc(op)), op, *output);
  }
  op_erase(terminator);
  rewriter_inline_block(&rewriter, body, inside, values_of(args));
  rewriter.at = inside;
  if (outermost) build(&rewriter, &scf_yield, .operands = values_of(outputs));
  return rewriter_replace(&rewriter, forall, outermost ? op_results(outermost) : values_of(outputs));
}

static bool forall_to_parallel(Op *forall) {
  return scf_forall_can_be_parallel(forall) && scf_forall_to_parallel(forall);
}

static PassResult convert_all(Op *root, bool (*convert)(Op *forall)) {
  LOCAL_VEC(OpVec, loops);
  collect_ops(root, &scf_forall, &loops);
  FOR_EACH(loop, loops)
    if (!convert(loop)) return PASS_FAILED;
  return loops.size ? PASS_CHANGED : PASS_UNCHANGED;
}

static PassResult run_to_for(UNUSED const Pass *pass, Op *root) { return convert_all(root, forall_to_for); }
static PassResult run_to_parallel(UNUSED const Pass *pass, Op *root) { return convert_all(root, forall_to_parallel); }

const PassDef scf_forall_to_for_pass = {
    "scf-forall-to-for", "SCFForallToForLoop", "Rewrite `scf.forall` as a nest of `scf.for`",
    .family = "SCF",     .run = run_to_for,
};

const PassDef scf_forall_to_parallel_pass = {
    "scf-forall-to-parallel", "SCFForallToParallelLoop", "Rewrite `scf.forall` on buffers as `scf.parallel`",
    .family = "SCF",          .run = run_to_parallel,
};

// Rewrites `scf.for` as `scf.while`.
#include "dialect/memref/memref.h"
#include "dialect/scf/transforms/internal.h"
#include "ir/control_flow.h"
#include "rewrite/build.h"
#include "rewrite/driver.h"

// Builds the region that tests whether to go on. If the last step may wrap around, a flag after the others says that.
static void build_test(Rewriter *rewriter, Op *loop, Op *lowered) {
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, op_operands(lowered));
  Block *before = rewriter_create_block(rewriter, op_region(lowered, SCF_WHILE_BEFORE), NULL, types.span);
  size_t count = lowered->result_count;
  LOCAL_VEC(ValueVec, operands);
  vec_push(&operands,
           types.size > count ? block_arg(before, count) : scf_build_in_range(rewriter, loop, block_arg(before, 0)));
  values_append(&operands, values_slice(block_args(before), 0, count));
  build(rewriter, &scf_condition, .operands = values_of(operands));
}

static bool for_to_while(Rewriter *rewriter, Op *loop) {
  memref_scope_copies(rewriter, loop, UINT64_MAX);
  bool may_wrap = scf_step_may_wrap(loop);
  LOCAL_VEC(ValueVec, values);
  vec_push(&values, op_operand(loop, LOOP_LOWER));
  values_append(&values, op_as_loop(loop)->inits(loop));
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, values_of(values));
  if (may_wrap) vec_push(&values, scf_build_in_range(rewriter, loop, op_operand(loop, LOOP_LOWER)));
  Op *lowered = build(rewriter, &scf_while, .operands = values_of(values), .types = types.span,
                      .named = attr_entries(op_discardables(loop)));
  if (op_attr(loop, SCF_FOR_UNSIGNED_CMP))
    op_set_discardable(lowered, attr_string(rewriter->context, str("unsignedCmp")),
                       op_attr(loop, SCF_FOR_UNSIGNED_CMP));
  build_test(rewriter, loop, lowered);

  Block *after = rewriter_create_block(rewriter, op_region(lowered, SCF_WHILE_AFTER), NULL, types.span);
  Value *induction = block_arg(after, 0);
  Value *next = build_from(rewriter, &arith_addi, induction, op_operand(loop, LOOP_STEP));
  Value *has_next = may_wrap ? scf_build_has_next(rewriter, loop, induction) : NULL;
  rewriter_merge_blocks(rewriter, op_body(loop, 0), after, block_args(after));
  op_splice_operands(after->last, 0, 0, VALUES(next));
  if (has_next) op_splice_operands(after->last, after->last->operand_count, 0, VALUES(has_next));
  rewriter_modified(rewriter, after->last);
  return rewriter_replace(rewriter, loop, values_skip(op_results(lowered), 1));
}

static PassResult run(UNUSED const Pass *pass, Op *root) {
  CLEANUP(pattern_set_free) PatternSet patterns = {0};
  pattern_set_add_function(&patterns, op_context(root), &scf_for, for_to_while);
  apply_patterns_greedily(root, &patterns, GREEDY_DEFAULTS, NULL);
  return PASS_CHANGED;
}

const PassDef scf_for_to_while_pass = {
    "scf-for-to-while", "SCFForToWhileLoop", "Rewrite `scf.for` as `scf.while`", .family = "SCF", .run = run,
};

// Rewrites `scf.for` as `scf.while`.
#include "dialect/memref/memref.h"
#include "dialect/scf/transforms/internal.h"
#include "rewrite/driver.h"

static bool for_to_while(Rewriter *rewriter, Op *loop) {
  Loc loc = op_loc(loop);
  memref_scope_copies(rewriter, loop, UINT64_MAX);
  LOCAL_VEC(ValueVec, values);
  vec_push(&values, op_operand(loop, LOOP_LOWER));
  values_append(&values, op_def(loop)->loop->inits(loop));
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, values_of(values));
  Op *lowered = BUILD(rewriter, &scf_while, loc, .operands = values_of(values), .types = types.span,
                      .named = attr_entries(op_discardables(loop)));
  if (op_attr(loop, FOR_UNSIGNED))
    op_set_discardable(lowered, attr_string(rewriter->context, str("unsignedCmp")), op_attr(loop, FOR_UNSIGNED));

  Block *before = rewriter_create_block(rewriter, op_region(lowered, WHILE_BEFORE), NULL, types.span, loc);
  values.items[0] = arith_build_cmpi(rewriter, loc, op_attr(loop, FOR_UNSIGNED) ? CMPI_ULT : CMPI_SLT,
                                     block_arg(before, 0), op_operand(loop, LOOP_UPPER));
  values.size = 1;
  values_append(&values, block_args(before));
  BUILD(rewriter, &scf_condition, loc, .operands = values_of(values));

  Block *after = rewriter_create_block(rewriter, op_region(lowered, WHILE_AFTER), NULL, types.span, loc);
  Value *next =
      BUILD_VALUE(rewriter, &arith_addi, loc, .operands = VALUES(block_arg(after, 0), op_operand(loop, LOOP_STEP)));
  rewriter_merge_blocks(rewriter, op_body(loop, 0), after, block_args(after));
  op_splice_operands(after->last, 0, 0, VALUES(next));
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
    "scf-for-to-while",
    "SCFForToWhileLoop",
    "Rewrite `scf.for` as `scf.while`",
    .run = run,
};

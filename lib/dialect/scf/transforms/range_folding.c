// Folds arithmetic on an induction variable into the range of its loop.
#include "dialect/scf/transforms/internal.h"

// The only user of the induction variable, if it shifts that or scales it by a positive constant; else NULL.
static Op *foldable_user(Op *loop) {
  Value *induction = for_induction(loop);
  if (!value_has_one_use(induction)) return NULL;
  Op *user = use_owner(induction->first_use);
  if (!op_is(user, &arith_addi) && !op_is(user, &arith_muli)) return NULL;
  Value *other = op_operand(user, !use_index(induction->first_use));
  int64_t factor;
  if (op_is(user, &arith_muli) && !(match_int64(value_constant(other), &factor) && factor > 0)) return NULL;
  return region_contains(op_region(loop, 0), value_region(other)) ? NULL : user;
}

// for i in [a, b) { f(i + x) } -> for i in [a + x, b + x) { f(i) };  likewise for i * c, with the step
static bool fold_range(Op *loop) {
  enum { LEAST_WIDTH = 32 }; // narrower bounds would too easily wrap around
  Value *induction = for_induction(loop);
  if (op_attr(loop, FOR_UNSIGNED) || type_width(value_type(induction)) < LEAST_WIDTH) return false;
  Rewriter rewriter = rewriter_before(loop);
  bool changed = false;
  for (Op *user; (user = foldable_user(loop)); changed = true) {
    size_t position = use_index(induction->first_use), last = op_is(user, &arith_muli) ? LOOP_STEP : LOOP_UPPER;
    for (size_t bound = LOOP_LOWER; bound <= last; bound++) {
      Op *copy = rewriter_clone(&rewriter, user, NULL);
      op_set_operand(copy, position, op_operand(loop, bound));
      op_set_operand(loop, bound, op_result(copy, 0));
    }
    rewriter_replace_with_value(&rewriter, user, induction);
  }
  return changed;
}

static PassResult run(UNUSED const Pass *pass, Op *root) {
  LOCAL_VEC(OpVec, loops);
  collect_ops(root, &scf_for, &loops);
  bool changed = false;
  FOR_EACH(loop, loops) changed |= fold_range(loop);
  return changed ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef scf_range_folding_pass = {
    "scf-for-loop-range-folding",
    "SCFForLoopRangeFolding",
    "Fold additions to an induction variable, and multiplications of it, into the range of its loop",
    .run = run,
};

// Folds arithmetic on an induction variable into the range of its loop.
#include "dialect/scf/transforms/internal.h"

// The last operand of the loop that the user applies to.
static size_t last_bound(const Op *user) { return op_is(user, &arith_muli) ? LOOP_STEP : LOOP_UPPER; }

static bool keeps_bounds_exact(Op *loop, Op *user, Value *other) {
  for (size_t bound = LOOP_LOWER; bound <= last_bound(user); bound++) {
    IntRange range = (op_is(user, &arith_muli) ? range_mul : range_add)(for_range(loop, bound), range_of_value(other));
    if (!for_holds(loop, range)) return false;
  }
  return true;
}

// The only user of the induction variable, if it shifts that or scales it by a positive constant, and is known to make
// no bound wrap around; else NULL.
static Op *foldable_user(Op *loop) {
  Value *induction = for_induction(loop);
  if (!value_has_one_use(induction)) return NULL;
  Op *user = use_owner(induction->first_use);
  if (!op_is(user, &arith_addi) && !op_is(user, &arith_muli)) return NULL;
  Value *other = op_operand(user, !use_index(induction->first_use));
  int64_t factor;
  if (op_is(user, &arith_muli) && !(match_int64(value_constant(other), &factor) && factor > 0)) return NULL;
  if (region_contains(op_region(loop, 0), value_region(other))) return NULL;
  return keeps_bounds_exact(loop, user, other) ? user : NULL;
}

// Read as unsigned, a bound may still wrap around.
static void drop_unsigned_promise(Op *op) {
  uint32_t flags = attr_enum_value(op_attr_or_default(op, ARITH_FLAGS));
  if (flags & OVERFLOW_NUW)
    op_set_attr(op, ARITH_FLAGS, attr_enum(op_context(op), &arith_overflow_attr, flags & OVERFLOW_NSW));
}

// for i in [a, b) { f(i + x) } -> for i in [a + x, b + x) { f(i) };  likewise for i * c, with the step
static void fold_into_range(Op *loop, Op *user) {
  Rewriter rewriter = rewriter_before(loop);
  size_t position = use_index(for_induction(loop)->first_use);
  drop_unsigned_promise(user);
  for (size_t bound = LOOP_LOWER; bound <= last_bound(user); bound++) {
    Op *copy = rewriter_clone(&rewriter, user, NULL);
    op_set_operand(copy, position, op_operand(loop, bound));
    op_set_operand(loop, bound, op_result(copy, 0));
  }
  rewriter_replace_with_value(&rewriter, user, for_induction(loop));
}

static bool fold_range(Op *loop) {
  if (op_attr(loop, SCF_FOR_UNSIGNED_CMP) || type_width(value_type(for_induction(loop))) > INDEX_WIDTH) return false;
  bool changed = false;
  for (Op *user = foldable_user(loop); user; user = foldable_user(loop)) {
    fold_into_range(loop, user);
    changed = true;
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
    .family = "SCF",
    .run = run,
};

// Unrolls `scf.for`, by a factor or fully.
#include "dialect/common/unwrapping.h"
#include "dialect/memref/loop_bodies.h"
#include "dialect/scf/transforms/internal.h"
#include "dialect/scf/transforms/transforms.h"
#include "ir/control_flow.h"
#include "rewrite/build.h"

static Value *number(Rewriter *rewriter, Op *loop, uint64_t value) {
  return arith_build_int(rewriter, value_type(for_induction(loop)), (int64_t)value);
}

static Value *steps(Rewriter *rewriter, Op *loop, uint64_t count) {
  int64_t step;
  if (type_width(value_type(for_induction(loop))) <= 64 &&
      match_int64(value_constant(op_operand(loop, LOOP_STEP)), &step))
    return number(rewriter, loop, (uint64_t)step * count);
  return build_or_fold_from(rewriter, &arith_muli, op_operand(loop, LOOP_STEP), number(rewriter, loop, count));
}

static Value *advance(Rewriter *rewriter, Op *loop, uint64_t copy) {
  return build_or_fold_from(rewriter, &arith_addi, for_induction(loop), steps(rewriter, loop, copy));
}

static bool constant_trips(Op *loop, uint64_t *count) {
  LOCAL_VEC(LoopBoundsVec, bounds);
  op_as_loop(loop)->bounds(loop, &bounds);
  return scf_trip_count(bounds.items[0], !op_attr(loop, SCF_FOR_UNSIGNED_CMP), count);
}

// Where the last whole group of `factor` iterations ends.
static Value *build_split(Rewriter *rewriter, Op *loop, uint64_t factor) {
  Value *lower = op_operand(loop, LOOP_LOWER), *step = op_operand(loop, LOOP_STEP);
  Value *upper = build_or_fold_from(rewriter, op_attr(loop, SCF_FOR_UNSIGNED_CMP) ? &arith_maxui : &arith_maxsi,
                                    op_operand(loop, LOOP_UPPER), lower);
  Value *trips =
      build_or_fold_from(rewriter, &arith_ceildivui, build_or_fold_from(rewriter, &arith_subi, upper, lower), step);
  Value *left = build_or_fold_from(rewriter, &arith_remui, trips, number(rewriter, loop, factor));
  Value *whole = build_or_fold_from(rewriter, &arith_subi, trips, left);
  Value *split =
      build_or_fold_from(rewriter, &arith_addi, lower, build_or_fold_from(rewriter, &arith_muli, whole, step));
  if (!scf_step_may_wrap(loop)) return split;
  Value *is_all = arith_build_cmpi(rewriter, CMPI_EQ, left, number(rewriter, loop, 0));
  return build_or_fold_from(rewriter, &arith_select, is_all, upper, split);
}

// Builds whether the step times `factor` is in range. NULL if that is known.
static Value *build_step_test(Rewriter *rewriter, Op *loop, uint64_t factor) {
  __int128 highest = range_of_type(value_type(for_induction(loop))).greatest / factor;
  IntRange step = for_range(loop, LOOP_STEP);
  if (step.greatest <= highest && (step.least >= 0 || !op_attr(loop, SCF_FOR_UNSIGNED_CMP))) return NULL;
  return arith_build_cmpi(rewriter, CMPI_ULE, op_operand(loop, LOOP_STEP), number(rewriter, loop, (uint64_t)highest));
}

static bool can_scale_step(Op *loop, uint64_t factor) {
  unsigned width = MIN(type_width(value_type(for_induction(loop))), 64);
  int64_t step = 1;
  match_int64(value_constant(op_operand(loop, LOOP_STEP)), &step);
  return step > 0 && !__builtin_mul_overflow(step, factor, &step) && !((uint64_t)step >> (width - 1));
}

bool scf_unroll_fully(Op *loop) {
  uint64_t count;
  if (!constant_trips(loop, &count)) return op_error(loop, "is not unrolled: its trip count is not constant");
  if (!count) return rewriter_replace(&(Rewriter){.context = op_context(loop)}, loop, op_as_loop(loop)->inits(loop));
  if (unwrapping_defines_symbols(loop))
    return op_error(loop, "is not unrolled: it holds an op whose name would become a symbol");
  if (!loop_spend_copies(loop, count, &(uint64_t){UNROLL_LIMIT})) return false;
  loop_repeat_body(loop, count, advance);
  loop_inline_body(loop, op_operand(loop, LOOP_LOWER));
  return true;
}

bool scf_unroll(Op *loop, uint64_t factor) {
  uint64_t count;
  bool is_constant = constant_trips(loop, &count);
  if (is_constant && count <= factor) return scf_unroll_fully(loop);
  if (factor == 1) return true;
  if (!can_scale_step(loop, factor)) return op_error(loop, "is not unrolled: its step would be out of range");
  if (!loop_spend_copies(loop, factor, &(uint64_t){UNROLL_LIMIT})) return false;
  Rewriter rewriter = rewriter_before(loop);
  Value *step = steps(&rewriter, loop, factor);
  if (!is_constant || count % factor) {
    Value *split = !is_constant ? build_split(&rewriter, loop, factor)
                                : build_or_fold_from(&rewriter, &arith_addi, op_operand(loop, LOOP_LOWER),
                                                     steps(&rewriter, loop, count - count % factor));
    // With a step that is too great to scale, the loop for the remainder does all the work.
    Value *scales = build_step_test(&rewriter, loop, factor);
    if (scales) {
      split = build_or_fold_from(&rewriter, &arith_select, scales, split, op_operand(loop, LOOP_LOWER));
      step = build_or_fold_from(&rewriter, &arith_select, scales, step, op_operand(loop, LOOP_STEP));
    }
    op_set_operand(loop_append_copy(&rewriter, loop), LOOP_LOWER, split);
    op_set_operand(loop, LOOP_UPPER, split);
  }
  loop_repeat_body(loop, factor, advance);
  op_set_operand(loop, LOOP_STEP, step);
  return true;
}

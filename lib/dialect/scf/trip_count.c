// How often loops run.
#include "analysis/ranges.h"
#include "dialect/common/mixed.h"
#include "dialect/scf/internal.h"
#include "ir/control_flow.h"
#include "rewrite/build.h"

// The `c` of an upper bound that is `lower + c` and does not wrap around.
static bool match_offset(LoopBounds bounds, bool is_signed, Wide *offset) {
  Op *sum = bounds.upper.value ? value_op_if(bounds.upper.value, &arith_addi) : NULL;
  if (!sum || arith_lhs(sum) != bounds.lower.value) return false;
  uint32_t flags = attr_enum_value(op_attr_or_default(sum, ARITH_FLAGS));
  return flags & (is_signed ? OVERFLOW_NSW : OVERFLOW_NUW) && match_int(value_constant(arith_rhs(sum)), offset);
}

// How far the upper bound lies above the lower one, as an unsigned number; zero if it does not.
static bool match_distance(Arena *arena, LoopBounds bounds, bool is_signed, Wide *distance) {
  Wide lower, upper;
  bool is_reversed;
  if (match_int(mixed_constant(bounds.lower), &lower)) {
    if (!match_int(mixed_constant(bounds.upper), &upper)) return false;
    *distance = wide_sub(arena, upper, lower);
    is_reversed = wide_compare(upper, lower, is_signed) < 0;
  } else {
    if (!match_offset(bounds, is_signed, distance)) return false;
    is_reversed = is_signed && wide_is_negative(*distance);
  }
  if (is_reversed) *distance = wide_from_uint(arena, distance->width, 0);
  return true;
}

bool scf_trip_count(LoopBounds bounds, bool is_signed, uint64_t *count) {
  *count = 0;
  if (bounds.lower.value && bounds.lower.value == bounds.upper.value) return true;
  Wide step, distance;
  bool step_is_known = match_int(mixed_constant(bounds.step), &step);
  if (step_is_known && (wide_is_zero(step) || (is_signed && wide_is_negative(step)))) return true;
  LOCAL_ARENA(arena);
  if (!match_distance(&arena, bounds, is_signed, &distance)) return false;
  if (wide_is_zero(distance)) return true;
  if (!step_is_known) return false;
  Wide one = wide_from_uint(&arena, step.width, 1);
  Wide trips = wide_add(&arena, wide_div(&arena, wide_sub(&arena, distance, one), step, false), one);
  *count = wide_to_uint(trips);
  return wide_active_bits(trips) <= 64;
}

bool scf_step_may_wrap(Op *loop) {
  LOCAL_VEC(LoopBoundsVec, bounds);
  op_as_loop(loop)->bounds(loop, &bounds);
  return range_step_may_wrap(bounds.items[0], !op_attr(loop, SCF_FOR_UNSIGNED_CMP));
}

// The distance to the upper bound is exact as an unsigned number.
Value *scf_build_has_next(Rewriter *rewriter, Op *loop, Value *induction) {
  Value *left = build_from(rewriter, &arith_subi, op_operand(loop, LOOP_UPPER), induction);
  return arith_build_cmpi(rewriter, CMPI_UGT, left, op_operand(loop, LOOP_STEP));
}

Value *scf_build_in_range(Rewriter *rewriter, Op *loop, Value *induction) {
  return arith_build_cmpi(rewriter, op_attr(loop, SCF_FOR_UNSIGNED_CMP) ? CMPI_ULT : CMPI_SLT, induction,
                          op_operand(loop, LOOP_UPPER));
}

Dimensions scf_dimensions(Op *loop) {
  Dimensions dimensions = {0};
  LOCAL_VEC(LoopBoundsVec, all);
  op_as_loop(loop)->bounds(loop, &all);
  FOR_EACH(bounds, all) {
    uint64_t count;
    bool is_known = scf_trip_count(bounds, true, &count);
    dimensions.has_empty |= is_known && count == 0;
    vec_push(is_known && count == 1 ? &dimensions.once : &dimensions.others, bounds);
  }
  return dimensions;
}

void scf_dimensions_free(Dimensions *dimensions) {
  vec_free(&dimensions->once);
  vec_free(&dimensions->others);
}

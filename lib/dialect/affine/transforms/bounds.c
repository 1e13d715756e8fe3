// Computes with the bounds of affine loops.
#include "dialect/affine/transforms/bounds.h"
#include "dialect/affine/analysis/facts.h"

void applied_map_subtract(AppliedMap *applied, AffineMap *map, Values operands) {
  size_t count = applied->map->child_count;
  applied_map_append(applied, map, operands);
  AffineExprs all = affine_map_results(applied->map);
  LOCAL_VEC(AffineExprVec, differences);
  for (size_t i = 0; i < count; i++)
    vec_push(&differences, affine_sub(all.items[i], all.items[count + i % map->child_count]));
  applied->map = affine_map_with_results(applied->map, differences.span);
  applied_map_compose(applied);
  applied_map_canonicalize(applied);
  applied->map = affine_map_simplify(applied->map);
}

Value *applied_map_build(Rewriter *rewriter, Loc loc, const AppliedMap *applied) {
  return BUILD_VALUE(rewriter, &affine_apply, loc, .operands = values_of(applied->operands),
                     .attrs = ATTRS(attr_affine_map(applied->map)));
}

void affine_set_bound(Op *loop, size_t side, AffineMap *map, Values operands) {
  op_set_group(loop, side, operands);
  op_set_attr(loop, side, attr_affine_map(map));
}

void affine_bound_to_trips(AppliedMap *upper, Op *loop) {
  applied_map_subtract(upper, affine_loop_bound(loop, AFFINE_FOR_LOWER), op_group(loop, AFFINE_FOR_LOWER));
  LOCAL_VEC(AffineExprVec, trips);
  FOR_EACH(span, affine_map_results(upper->map))
    vec_push(&trips, affine_binary_int(AFFINE_CEIL_DIV, span, affine_loop_step(loop)));
  upper->map = affine_map_with_results(upper->map, trips.span);
}

TripCount affine_trip_count(Op *loop) {
  if (affine_loop_bound(loop, AFFINE_FOR_LOWER)->child_count > 1 || affine_loop_step(loop) < 1)
    return (TripCount){false, 1};
  LOCAL_BOUND(trips, loop, AFFINE_FOR_UPPER);
  affine_bound_to_trips(&trips, loop);
  bool is_constant = true;
  int64_t least = INT64_MAX, divisor = 0;
  FOR_EACH(count, affine_map_results(trips.map)) {
    is_constant &= affine_is_constant(count);
    if (is_constant) least = MIN(least, MAX(affine_value(count), 0));
    divisor = affine_gcd(divisor, affine_largest_divisor(count));
  }
  return (TripCount){is_constant, (uint64_t)(is_constant ? least : divisor)};
}

AffineMap *affine_offset_map(Context *context, int64_t offset) {
  return affine_map(context, 1, 0, EXPRS(affine_binary_int(AFFINE_ADD, affine_dim(context, 0), offset)));
}

bool affine_can_scale_step(const Op *loop, uint64_t factor) {
  int64_t step = affine_loop_step(loop);
  return step > 0 && !__builtin_mul_overflow(step, factor, &step);
}

Value *affine_advance(Rewriter *rewriter, Op *loop, uint64_t copy) {
  AffineMap *map = affine_offset_map(rewriter->context, (int64_t)copy * affine_loop_step(loop));
  LOCAL_APPLIED_MAP(advanced, map, VALUES(affine_induction(loop)));
  return applied_map_build(rewriter, op_loc(loop), &advanced);
}

// A constant goes to the start of the function.
static Value *build_lower_bound(Op *loop) {
  Rewriter rewriter = rewriter_before(loop);
  int64_t constant;
  if (affine_loop_constant(loop, AFFINE_FOR_LOWER, &constant)) {
    Op *function = op_enclosing_with(loop, ISOLATED);
    if (function && op_def(function)->callable) rewriter.at = point_at_start(op_body(function, 0));
    return arith_build_index(&rewriter, op_loc(loop), constant);
  }
  LOCAL_BOUND(lower, loop, AFFINE_FOR_LOWER);
  if (lower.map == affine_map_identity(rewriter.context, 1)) return lower.operands.items[0];
  return applied_map_build(&rewriter, op_loc(loop), &lower);
}

bool affine_promote_if_single(Op *loop) {
  TripCount trips = affine_trip_count(loop);
  if (!trips.is_constant || trips.divisor != 1) return false;
  loop_inline_body(loop, value_is_used(affine_induction(loop)) ? build_lower_bound(loop) : NULL);
  return true;
}

bool affine_loop_spans(Op *loop, int64_t gap, bool args_are_sizes) {
  LOCAL_FACTS(facts, .args_are_sizes = args_are_sizes);
  AffineMap *lower = affine_loop_bound(loop, AFFINE_FOR_LOWER), *upper = affine_loop_bound(loop, AFFINE_FOR_UPPER);
  for (size_t i = 0; i < lower->child_count; i++) {
    Linear start = facts_result(&facts, EARLIER, lower, i, op_group(loop, AFFINE_FOR_LOWER));
    for (size_t j = 0; j < upper->child_count; j++) {
      Linear end = facts_result(&facts, EARLIER, upper, j, op_group(loop, AFFINE_FOR_UPPER));
      if (!constraints_imply_below(&facts.system, start, gap, end)) return false;
    }
  }
  return true;
}

void affine_split_remainder(Op *loop, uint64_t factor, bool args_are_sizes) {
  LOCAL_BOUND(trips, loop, AFFINE_FOR_UPPER);
  affine_bound_to_trips(&trips, loop);
  AffineExpr *count = affine_map_results(trips.map).items[0];
  AffineExpr *whole = affine_sub(count, affine_binary_int(AFFINE_MOD, count, (int64_t)factor));
  trips.map = affine_map_with_results(trips.map, EXPRS(affine_binary_int(AFFINE_MUL, whole, affine_loop_step(loop))));
  applied_map_canonicalize(&trips);

  LOCAL_BOUND(split, loop, AFFINE_FOR_LOWER);
  applied_map_canonicalize(&split);
  applied_map_append(&split, trips.map, values_of(trips.operands));
  AffineExprs parts = affine_map_results(split.map);
  split.map = affine_map_with_results(split.map, EXPRS(affine_add(parts.items[0], parts.items[1])));
  applied_map_compose(&split);
  applied_map_canonicalize(&split);
  split.map = affine_map_simplify(split.map);

  bool needs_guard = !affine_loop_spans(loop, 0, args_are_sizes);
  Op *rest = loop_append_copy(&(Rewriter){.context = op_context(loop)}, loop);
  affine_set_bound(loop, AFFINE_FOR_UPPER, split.map, values_of(split.operands));
  if (needs_guard) {
    applied_map_append(&split, affine_loop_bound(loop, AFFINE_FOR_LOWER), op_group(loop, AFFINE_FOR_LOWER));
    applied_map_canonicalize(&split);
  }
  affine_set_bound(rest, AFFINE_FOR_LOWER, split.map, values_of(split.operands));
  affine_promote_if_single(rest);
}

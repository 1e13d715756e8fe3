// Computes with the bounds of affine loops.
#include "dialect/affine/transforms/bounds.h"
#include "analysis/facts.h"
#include "dialect/common/unwrapping.h"
#include "dialect/memref/loop_bodies.h"
#include "ir/control_flow.h"
#include "rewrite/build.h"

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

Value *applied_map_build(Rewriter *rewriter, const AppliedMap *applied) {
  return build_value(rewriter, &affine_apply, .operands = values_of(applied->operands),
                     .attrs = ATTRS(attr_affine_map(applied->map)));
}

void affine_set_bound(Op *loop, size_t side, AffineMap *map, Values operands) {
  op_set_group(loop, side, operands);
  op_set_attr(loop, side, attr_affine_map(map));
}

void affine_bound_to_trips(AppliedMap *upper, Op *loop) {
  applied_map_subtract(upper, affine_loop_bound(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS),
                       op_group(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS));
  LOCAL_VEC(AffineExprVec, trips);
  FOR_EACH(span, affine_map_results(upper->map))
    vec_push(&trips, affine_binary_int(AFFINE_CEIL_DIV, span, affine_loop_step(loop)));
  upper->map = affine_map_with_results(upper->map, trips.span);
}

TripCount affine_trip_count(Op *loop) {
  if (affine_loop_bound(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS)->child_count > 1 || affine_loop_step(loop) < 1)
    return (TripCount){.divisor = 1};
  LOCAL_BOUND(trips, loop, AFFINE_FOR_UPPER_BOUND_OPERANDS);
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
  return applied_map_build(WITH_LOC(rewriter, op_loc(loop)), &advanced);
}

// A constant goes to the start of the function.
static Value *build_lower_bound(Op *loop) {
  Rewriter rewriter = rewriter_before(loop);
  int64_t constant;
  if (affine_loop_constant(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS, &constant)) {
    Op *function = op_enclosing_with(loop, ISOLATED);
    if (function && op_as_callable(function)) rewriter.at = point_at_start(op_body(function, 0));
    return arith_build_index(&rewriter, constant);
  }
  LOCAL_BOUND(lower, loop, AFFINE_FOR_LOWER_BOUND_OPERANDS);
  if (lower.map == affine_map_identity(rewriter.context, 1)) return lower.operands.items[0];
  return applied_map_build(&rewriter, &lower);
}

bool affine_promote_if_single(Op *loop) {
  TripCount trips = affine_trip_count(loop);
  if (!trips.is_constant || trips.divisor != 1 || unwrapping_defines_symbols(loop)) return false;
  loop_inline_body(loop, value_is_used(affine_induction(loop)) ? build_lower_bound(loop) : NULL);
  return true;
}

bool affine_loop_spans(Op *loop, int64_t gap) {
  LOCAL_FACTS(facts);
  AffineMap *lower = affine_loop_bound(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS),
            *upper = affine_loop_bound(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS);
  for (size_t i = 0; i < lower->child_count; i++) {
    Linear start = facts_result(&facts, EARLIER, lower, i, op_group(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS));
    for (size_t j = 0; j < upper->child_count; j++) {
      Linear end = facts_result(&facts, EARLIER, upper, j, op_group(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS));
      if (!constraints_imply_below(&facts.system, start, gap, end)) return false;
    }
  }
  return true;
}

IntRange affine_result_range(AffineMap *map, size_t result, Values operands) {
  return range_of_expr(affine_map_results(map).items[result], affine_dim_count(map), operands);
}

IntRange affine_bound_range(Op *loop, size_t side) {
  AffineMap *map = affine_loop_bound(loop, side);
  IntRange all = affine_result_range(map, 0, op_group(loop, side));
  for (size_t i = 1; i < map->child_count; i++) {
    IntRange range = affine_result_range(map, i, op_group(loop, side));
    all = side == AFFINE_FOR_LOWER_BOUND_OPERANDS ? range_max(all, range) : range_min(all, range);
  }
  return all;
}

// Where the last whole group of iterations ends: lower + (trips - trips mod factor) * step
static void split_by_trips(AppliedMap *split, Op *loop, uint64_t factor) {
  LOCAL_BOUND(trips, loop, AFFINE_FOR_UPPER_BOUND_OPERANDS);
  affine_bound_to_trips(&trips, loop);
  AffineExpr *count = affine_map_results(trips.map).items[0];
  AffineExpr *whole = affine_sub(count, affine_binary_int(AFFINE_MOD, count, (int64_t)factor));
  trips.map = affine_map_with_results(trips.map, EXPRS(affine_binary_int(AFFINE_MUL, whole, affine_loop_step(loop))));
  applied_map_canonicalize(&trips);

  applied_map_canonicalize(split);
  applied_map_append(split, trips.map, values_of(trips.operands));
  AffineExprs parts = affine_map_results(split->map);
  split->map = affine_map_with_results(split->map, EXPRS(affine_add(parts.items[0], parts.items[1])));
  applied_map_compose(split);
  applied_map_canonicalize(split);
  split->map = affine_map_simplify(split->map);
}

static Value *build_bound(Rewriter *rewriter, Op *loop, size_t side) {
  return build_or_fold(rewriter, &affine_apply, .operands = op_group(loop, side), .attrs = ATTRS(op_attr(loop, side)));
}

// The same for any bounds that are symbols: end - (end - lower) mod group, where end = max(upper, lower). That distance
// is exact as an unsigned number, which no affine expression can say.
static void split_exactly(AppliedMap *split, Op *loop, int64_t group) {
  Rewriter rewriter = rewriter_before(loop);
  Value *lower = build_bound(&rewriter, loop, AFFINE_FOR_LOWER_BOUND_OPERANDS);
  Value *end =
      build_or_fold_from(&rewriter, &arith_maxsi, build_bound(&rewriter, loop, AFFINE_FOR_UPPER_BOUND_OPERANDS), lower);
  Value *distance = build_or_fold_from(&rewriter, &arith_subi, end, lower);
  Value *rest = build_or_fold_from(&rewriter, &arith_remui, distance, arith_build_index(&rewriter, group));
  split->operands.size = 0;
  vec_push(&split->operands, build_or_fold_from(&rewriter, &arith_subi, end, rest));
  split->map = affine_map(rewriter.context, 0, 1, EXPRS(affine_symbol(rewriter.context, 0)));
}

bool affine_bounds_are_symbols(Op *loop) {
  FOR_VALUES(operand, values_slice(op_operands(loop), 0, loop->operand_count - loop->result_count))
    if (!affine_is_symbol(operand, affine_scope(loop))) return false;
  return true;
}

// Whether rounding the upper bound down to a whole group stays within the range of an index.
static bool rounds_down_safely(IntRange lower, IntRange upper, int64_t group) {
  bool is_aligned = lower.least == lower.greatest && (lower.least - INT64_MIN) % group == 0;
  return is_aligned || upper.least - group >= INT64_MIN;
}

// Sets a bound to `split`, or to the tighter of that and the old one.
static void set_split(Op *loop, size_t side, const AppliedMap *split, bool keeps_old_bound) {
  LOCAL_APPLIED_MAP(bound, split->map, values_of(split->operands));
  if (keeps_old_bound) {
    applied_map_append(&bound, affine_loop_bound(loop, side), op_group(loop, side));
    applied_map_canonicalize(&bound);
  }
  affine_set_bound(loop, side, bound.map, values_of(bound.operands));
}

// Whether split_by_trips wraps around nowhere.
static bool trips_are_exact(Op *loop, int64_t group) {
  if (affine_trip_count(loop).is_constant) return true;
  IntRange lower = affine_bound_range(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS),
           upper = affine_bound_range(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS);
  if (!affine_can_negate(lower) || upper.greatest - MIN(lower.least, 0) + affine_loop_step(loop) - 1 > INT64_MAX)
    return false;
  return (upper.least - lower.greatest >= INT64_MIN && rounds_down_safely(lower, upper, group)) ||
         affine_loop_spans(loop, 0);
}

bool affine_can_split(Op *loop, uint64_t factor) {
  return affine_has_plain_bounds(loop) &&
         (affine_bound_range(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS).least >= 0 || affine_bounds_are_symbols(loop) ||
          trips_are_exact(loop, affine_loop_step(loop) * (int64_t)factor));
}

// By trips, the split of a loop that does not run lies below its lower bound. From a lower bound that is not negative,
// it can also wrap around, but then the old bounds leave all iterations, if there are any, to the second loop.
void affine_split_remainder(Op *loop, uint64_t factor) {
  int64_t group = affine_loop_step(loop) * (int64_t)factor;
  bool may_wrap = !trips_are_exact(loop, group), may_lie_below = may_wrap || !affine_loop_spans(loop, 0);
  LOCAL_BOUND(split, loop, AFFINE_FOR_LOWER_BOUND_OPERANDS);
  if (may_wrap && affine_bounds_are_symbols(loop)) {
    split_exactly(&split, loop, group);
    may_wrap = false;
    may_lie_below = false;
  } else {
    split_by_trips(&split, loop, factor);
  }
  Op *rest = loop_append_copy(&(Rewriter){.context = op_context(loop)}, loop);
  set_split(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS, &split, may_wrap);
  set_split(rest, AFFINE_FOR_LOWER_BOUND_OPERANDS, &split, may_lie_below);
  affine_promote_if_single(rest);
}

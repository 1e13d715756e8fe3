// The values of affine expressions: exactly, from constant operands, or as ranges, from the bounds of loops.
#include "dialect/affine/internal.h"

Evaluation affine_evaluate(AffineMap *map, AffineExpr *expr, Attr *const *constants, int64_t *value) {
  LOCAL_VEC(AffineExprVec, edge);
  AffineExpr *leaf = affine_left_edge(expr, &edge);
  if (affine_is_constant(leaf))
    *value = affine_value(leaf);
  else if (!match_int64(constants[affine_input_position(map, leaf)], value))
    return NOT_CONSTANT;
  while (edge.size) {
    AffineExpr *binary = vec_pop(&edge);
    int64_t rhs;
    Evaluation status = affine_evaluate(map, affine_rhs(binary), constants, &rhs);
    if (status != EVALUATED) return status;
    if (binary->kind == AFFINE_MOD ? rhs < 1 : binary->kind > AFFINE_MOD && !rhs) return UNDEFINED;
    if (!affine_compute(binary->kind, *value, rhs, value)) return NOT_CONSTANT;
  }
  return EVALUATED;
}

bool affine_evaluate_extreme(AffineMap *map, Attr *const *constants, bool greatest, int64_t *value) {
  *value = greatest ? INT64_MIN : INT64_MAX;
  FOR_EACH(result, affine_map_results(map)) {
    int64_t each;
    if (affine_evaluate(map, result, constants, &each) != EVALUATED) return false;
    *value = greatest ? MAX(*value, each) : MIN(*value, each);
  }
  return true;
}

// Both ends are included.
typedef struct Range {
  bool has_least, has_greatest;
  int64_t least, greatest;
} Range;

static bool is_finite(Range range) { return range.has_least && range.has_greatest; }
static bool is_single(Range range) { return is_finite(range) && range.least == range.greatest; }

static Op *loop_of_input(const AppliedMap *applied, AffineExpr *expr) {
  return expr->kind < AFFINE_DIM ? NULL
                                 : affine_loop_of(applied->operands.items[affine_input_position(applied->map, expr)]);
}

static Range leaf_range(const AppliedMap *applied, AffineExpr *leaf) {
  if (affine_is_constant(leaf))
    return (Range){
        .has_least = true, .has_greatest = true, .least = affine_value(leaf), .greatest = affine_value(leaf)};
  Range range = {0};
  Op *loop = loop_of_input(applied, leaf);
  if (!loop) return range;
  range.has_least = affine_loop_constant(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS, &range.least);
  range.has_greatest = affine_loop_constant(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS, &range.greatest) &&
                       affine_compute(AFFINE_ADD, range.greatest, -1, &range.greatest);
  if (is_finite(range) && range.least < range.greatest && affine_loop_step(loop) > 0)
    range.greatest -= (int64_t)(((uint64_t)range.greatest - (uint64_t)range.least) % (uint64_t)affine_loop_step(loop));
  return range;
}

// Applies an operation that does not decrease with either operand to both ends.
static Range combine(TermKind kind, Range a, Range b) {
  a.has_least = a.has_least && b.has_least && affine_compute(kind, a.least, b.least, &a.least);
  a.has_greatest = a.has_greatest && b.has_greatest && affine_compute(kind, a.greatest, b.greatest, &a.greatest);
  return a;
}

// Of a sum of scaled variables; unbounded for anything else.
static Range linear_range(const AppliedMap *applied, AffineExpr *expr) {
  Range sum = {.has_least = true, .has_greatest = true};
  for (; expr->kind == AFFINE_ADD; expr = affine_lhs(expr))
    sum = combine(AFFINE_ADD, sum, linear_range(applied, affine_rhs(expr)));
  if (!affine_is_binary(expr)) return combine(AFFINE_ADD, sum, leaf_range(applied, expr));
  if (expr->kind != AFFINE_MUL || !affine_is_constant(affine_rhs(expr))) return (Range){0};
  Range scaled = combine(AFFINE_MUL, linear_range(applied, affine_lhs(expr)), leaf_range(applied, affine_rhs(expr)));
  if (affine_value(affine_rhs(expr)) < 0)
    scaled = (Range){scaled.has_greatest, scaled.has_least, scaled.greatest, scaled.least};
  return combine(AFFINE_ADD, sum, scaled);
}

// Whether it divides, or takes a remainder, by a positive constant.
static bool is_division(AffineExpr *expr) {
  return affine_is_binary(expr) && expr->kind >= AFFINE_MOD && affine_is_constant(affine_rhs(expr)) &&
         affine_value(affine_rhs(expr)) > 0;
}

static Range divided_range(TermKind kind, Range dividend, int64_t divisor) {
  Range by = {.has_least = true, .has_greatest = true, .least = divisor, .greatest = divisor};
  if (kind == AFFINE_MOD && !is_single(combine(AFFINE_FLOOR_DIV, dividend, by)))
    return (Range){.has_least = true, .has_greatest = true, .greatest = divisor - 1};
  return combine(kind, dividend, by);
}

static Range range_of(const AppliedMap *applied, AffineExpr *expr) {
  LOCAL_VEC(AffineExprVec, divisions);
  for (; is_division(expr); expr = affine_lhs(expr)) vec_push(&divisions, expr);
  Range range =
      linear_range(applied, affine_simplify(expr, affine_dim_count(applied->map), affine_symbol_count(applied->map)));
  while (divisions.size) {
    AffineExpr *division = vec_pop(&divisions);
    range = divided_range(division->kind, range, affine_value(affine_rhs(division)));
  }
  return range;
}

static int64_t known_divisor(const AppliedMap *applied, AffineExpr *expr) {
  Op *loop = loop_of_input(applied, expr);
  if (!loop) return affine_largest_divisor(expr);
  int64_t divisor = affine_loop_step(loop);
  FOR_EACH(start, affine_map_results(affine_loop_bound(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS))) {
    divisor = affine_gcd(divisor, affine_largest_divisor(start));
  }
  return divisor;
}

// Whether it is a constant or an induction variable in [0, limit).
static bool is_below(const AppliedMap *applied, AffineExpr *expr, int64_t limit) {
  Range range = affine_is_binary(expr) ? (Range){0} : leaf_range(applied, expr);
  return limit > 0 && is_finite(range) && range.least >= 0 && range.greatest < limit;
}

// x div c -> its only value;  x mod c -> x, for x in [0, c);  x mod c -> 0, for a multiple of c
// For a multiple q of d and r in [0, d):  (q + r) floordiv (d * c) -> q floordiv (d * c);  (q + r) mod (d / c) -> r mod
// (d / c)
static AffineExpr *simplify_division(const AppliedMap *applied, AffineExpr *expr) {
  AffineExpr *lhs = affine_lhs(expr);
  int64_t divisor = affine_value(affine_rhs(expr));
  bool is_mod = expr->kind == AFFINE_MOD;
  Range range = range_of(applied, lhs),
        quotient = divided_range(is_mod ? AFFINE_FLOOR_DIV : expr->kind, range, divisor);
  if (is_single(quotient) && !is_mod) return affine_constant(expr->context, quotient.least);
  if (is_single(quotient) && !quotient.least) return lhs;
  for (size_t side = 0; lhs->kind == AFFINE_ADD && side < 2; side++) {
    AffineExpr *multiple = lhs->children[side], *rest = lhs->children[!side];
    int64_t unit = known_divisor(applied, multiple);
    if (!is_below(applied, rest, unit)) continue;
    if (expr->kind == AFFINE_FLOOR_DIV && divisor % unit == 0) return affine_binary_int(expr->kind, multiple, divisor);
    return is_mod && unit % divisor == 0 ? affine_binary_int(AFFINE_MOD, rest, divisor) : expr;
  }
  return is_mod && known_divisor(applied, lhs) % divisor == 0 ? affine_constant(expr->context, 0) : expr;
}

static AffineExpr *simplify_divisions(const AppliedMap *applied, AffineExpr *expr) {
  LOCAL_VEC(AffineExprVec, edge);
  AffineExpr *result = affine_left_edge(expr, &edge);
  while (edge.size) {
    AffineExpr *binary = vec_pop(&edge), *rhs = simplify_divisions(applied, affine_rhs(binary));
    result =
        result == affine_lhs(binary) && rhs == affine_rhs(binary) ? binary : affine_binary(binary->kind, result, rhs);
    if (is_division(result)) result = simplify_division(applied, result);
  }
  return result;
}

void applied_map_use_ranges(AppliedMap *applied) {
  LOCAL_VEC(AffineExprVec, results);
  FOR_EACH(result, affine_map_results(applied->map)) vec_push(&results, simplify_divisions(applied, result));
  if (!span_equal(results, affine_map_results(applied->map)))
    applied->map = affine_map_with_results(applied->map, results.span);
}

static bool never_exceeds(Range a, Range b) { return a.has_greatest && b.has_least && a.greatest <= b.least; }

void applied_map_prune(AppliedMap *applied, bool keeps_greatest) {
  if (!applied->operands.size) return;
  LOCAL_VEC(VEC(Range), ranges);
  FOR_EACH(result, affine_map_results(applied->map)) vec_push(&ranges, range_of(applied, result));
  LOCAL_VEC(AffineExprVec, kept);
  FOR_EACH(range, ranges) {
    bool loses = false;
    FOR_EACH(other, ranges) {
      bool below = never_exceeds(range, other), above = never_exceeds(other, range);
      if (other_index != range_index)
        loses |= below && above ? other_index < range_index : keeps_greatest ? below : above;
    }
    if (!loses)
      vec_push(&kept, is_single(range) ? affine_constant(applied->map->context, range.least)
                                       : affine_map_results(applied->map).items[range_index]);
  }
  if (kept.size) applied->map = affine_map_with_results(applied->map, kept.span);
}

// Peels the partial last iteration, or the first one, off `scf.for` loops.
#include "analysis/facts.h"
#include "dialect/affine/affine.h"
#include "dialect/scf/transforms/internal.h"
#include "interfaces/unique.h"
#include "ir/walk.h"
#include "rewrite/build.h"
#include "rewrite/driver.h"

// Marks for the time of the pass, which copies of a loop inherit.
#define PEELED "__peeled_loop__"
#define PARTIAL "__partial_iteration__"

typedef struct Peeler {
  bool peels_front, skips_partial;
} Peeler;

typedef struct Peeling {
  const Peeler *options;
  uint64_t budget;
  bool has_failed;
} Peeling;

static void mark(Op *loop, const char *name, bool is_set) {
  Context *context = op_context(loop);
  op_set_discardable(loop, attr_string(context, str(name)), is_set ? attr_unit(context) : NULL);
}

// Whether the upper bound is known to be at least `gap` above the lower one.
static bool spans(Op *loop, int64_t gap) {
  LOCAL_FACTS(facts);
  Linear lower = facts_value(&facts, EARLIER, op_operand(loop, LOOP_LOWER));
  return constraints_imply_below(&facts.system, lower, gap, facts_value(&facts, EARLIER, op_operand(loop, LOOP_UPPER)));
}

// Applies an expression over symbols. NULL if an operand cannot be one: it is no index, or varies with an affine loop.
static Value *build_bound(Rewriter *rewriter, Op *loop, AffineExpr *expr, Values operands) {
  Region *scope = affine_scope(loop);
  bool has_dim = false;
  FOR_VALUES(operand, operands) has_dim |= !affine_is_symbol(operand, scope) && affine_is_dim(operand, scope);
  if (has_dim || !type_is_index(values_type(operands, 0))) return NULL;
  return build_or_fold(rewriter, &affine_apply, .operands = operands,
                       .attrs = ATTRS(attr_affine_map(affine_map(rewriter->context, 0, operands.size, EXPRS(expr)))));
}

// Builds the upper bound, raised to the lower one if it may lie below that.
static Value *build_end(Rewriter *rewriter, Op *loop) {
  Value *upper = op_operand(loop, LOOP_UPPER);
  return spans(loop, 0) ? upper : build_or_fold_from(rewriter, &arith_maxsi, upper, op_operand(loop, LOOP_LOWER));
}

// lower + step, or the upper bound where that sum may wrap around and the upper bound comes first
static Value *build_second_start(Rewriter *rewriter, Op *loop) {
  Value *lower = op_operand(loop, LOOP_LOWER), *step = op_operand(loop, LOOP_STEP);
  IntRange steps = range_max(for_range(loop, LOOP_STEP), range_single(1));
  if (!for_holds(loop, range_add(for_range(loop, LOOP_LOWER), steps))) {
    Value *distance = build_or_fold_from(rewriter, &arith_subi, build_end(rewriter, loop), lower);
    return build_or_fold_from(rewriter, &arith_addi, lower, build_or_fold_from(rewriter, &arith_minui, step, distance));
  }
  AffineExpr *sum = affine_add(affine_symbol(rewriter->context, 0), affine_symbol(rewriter->context, 1));
  Value *start = build_bound(rewriter, loop, sum, VALUES(lower, step));
  return start ? start : build_or_fold_from(rewriter, &arith_addi, lower, step);
}

static Op *peel_front(Rewriter *rewriter, Op *loop) {
  Value *split = build_second_start(rewriter, loop);
  Value *end = spans(loop, 1) ? split : build_or_fold_from(rewriter, &arith_minsi, split, op_operand(loop, LOOP_UPPER));
  Op *first = rewriter_clone(rewriter, loop, NULL);
  op_set_operand(first, LOOP_UPPER, end);
  op_splice_operands(loop, LOOP_INITS, loop->result_count, op_results(first));
  op_set_operand(loop, LOOP_LOWER, split);
  return first;
}

// The result of an `affine.min` or `affine.max` that always wins, or NULL. In the main loop a whole step is left
// before `upper`; in the partial one, less.
static AffineExpr *winning_result(Op *op, Op *loop, Value *upper, bool is_partial) {
  LOCAL_FACTS(facts, .is_opaque = true);
  Constraints *system = &facts.system;
  Linear induction = facts_value(&facts, EARLIER, for_induction(loop)), end = facts_value(&facts, EARLIER, upper);
  Linear next = linear_add(system, induction, 1, facts_value(&facts, EARLIER, op_operand(loop, LOOP_STEP)));
  constrain_below(system, is_partial ? end : next, is_partial, is_partial ? next : end);
  AffineMap *map = affine_op_map(op);
  LOCAL_VEC(VEC(Linear), results);
  for (size_t i = 0; i < map->child_count; i++) {
    Linear result = facts_result(&facts, EARLIER, map, i, op_operands(op));
    vec_push(&results, linear_add(system, (Linear){0}, op_is(op, &affine_min) ? 1 : -1, result));
  }
  FOR_EACH(candidate, results) {
    size_t beaten = 0;
    while (beaten < results.size && constraints_imply_below(system, candidate, 0, results.items[beaten])) beaten++;
    if (beaten == results.size) return affine_map_results(map).items[candidate_index];
  }
  return NULL;
}

static void simplify_extremes(Rewriter *rewriter, Op *loop, Value *upper, bool is_partial) {
  LOCAL_VEC(OpVec, extremes);
  FOR_NESTED(op, loop)
    if (op_is(op, &affine_min) || op_is(op, &affine_max)) vec_push(&extremes, op);
  FOR_EACH(op, extremes) {
    AffineExpr *winner = winning_result(op, loop, upper, is_partial);
    if (!winner) continue;
    LOCAL_APPLIED_MAP(result, affine_map_with_results(affine_op_map(op), EXPRS(winner)), op_operands(op));
    applied_map_canonicalize(&result);
    rewriter->at = point_before(op);
    replace_with_new(WITH_LOC(rewriter, op_loc(op)), op, &affine_apply, .operands = values_of(result.operands),
                     .attrs = ATTRS(attr_affine_map(affine_map_simplify(result.map))));
  }
}

// (upper - lower) mod step, over the operands of a loop
static AffineExpr *leftover(Context *context) {
  AffineExpr *span = affine_sub(affine_symbol(context, LOOP_UPPER), affine_symbol(context, LOOP_LOWER));
  return affine_binary(AFFINE_MOD, span, affine_symbol(context, LOOP_STEP));
}

static Values bounds_of(Op *loop) { return values_slice(op_operands(loop), 0, LOOP_INITS); }

static bool has_partial_iteration(Op *loop) {
  int64_t lower, upper, step = 0;
  if (match_int64(value_constant(op_operand(loop, LOOP_STEP)), &step) && step <= 1) return false;
  if (step && match_int64(value_constant(op_operand(loop, LOOP_LOWER)), &lower) &&
      match_int64(value_constant(op_operand(loop, LOOP_UPPER)), &upper))
    return lower < upper && ((uint64_t)upper - (uint64_t)lower) % (uint64_t)step;
  bool composes = false;
  FOR_VALUES(bound, bounds_of(loop)) composes |= value_op_if(bound, &affine_apply) != NULL;
  if (!composes) return true;
  LOCAL_APPLIED_MAP(left, affine_map(op_context(loop), 0, LOOP_INITS, EXPRS(leftover(op_context(loop)))),
                    bounds_of(loop));
  applied_map_compose(&left);
  applied_map_canonicalize(&left);
  left.map = affine_map_simplify(left.map);
  return !affine_is_value(affine_map_results(left.map).items[0], 0);
}

// Whether `upper - (upper - lower) mod step` can be computed as it stands.
static bool split_cannot_wrap(Op *loop) {
  IntRange upper = for_range(loop, LOOP_UPPER), distance = range_sub(upper, for_range(loop, LOOP_LOWER));
  if (spans(loop, 0)) return for_holds(loop, range_single(distance.greatest));
  IntRange steps = range_max(for_range(loop, LOOP_STEP), range_single(1));
  return for_holds(loop, distance) && for_holds(loop, range_sub(upper, steps));
}

// The same for any bounds: the distance to an end that is no lower than the start is exact as an unsigned number.
static Value *build_exact_split(Rewriter *rewriter, Op *loop) {
  Value *end = build_end(rewriter, loop);
  Value *distance = build_or_fold_from(rewriter, &arith_subi, end, op_operand(loop, LOOP_LOWER));
  Value *rest = build_or_fold_from(rewriter, &arith_remui, distance, op_operand(loop, LOOP_STEP));
  return build_or_fold_from(rewriter, &arith_subi, end, rest);
}

static Op *peel_back(Rewriter *rewriter, Op *loop) {
  Value *lower = op_operand(loop, LOOP_LOWER), *upper = op_operand(loop, LOOP_UPPER);
  AffineExpr *end = affine_sub(affine_symbol(rewriter->context, LOOP_UPPER), leftover(rewriter->context));
  Value *split = split_cannot_wrap(loop) ? build_bound(rewriter, loop, end, bounds_of(loop)) : NULL;
  bool may_lie_below = split && !spans(loop, 0);
  if (!split) split = build_exact_split(rewriter, loop);
  Value *start = may_lie_below ? build_or_fold_from(rewriter, &arith_maxsi, split, lower) : split;
  Op *partial = loop_append_copy(rewriter, loop);
  op_set_operand(partial, LOOP_LOWER, start);
  rewriter_set_use(rewriter, op_use(loop, LOOP_UPPER), split);
  simplify_extremes(rewriter, loop, upper, false);
  simplify_extremes(rewriter, partial, upper, true);
  return partial;
}

static bool is_worth_peeling(const Peeler *options, Op *loop) {
  if (op_attr_named(loop, str(PEELED)) || type_width(value_type(for_induction(loop))) > INDEX_WIDTH ||
      op_attr(loop, SCF_FOR_UNSIGNED_CMP))
    return false;
  if (!body_can_be_copied(loop)) return false;
  if (options->peels_front) {
    LOCAL_DIMENSIONS(dimensions, loop);
    return !dimensions.has_empty && !dimensions.once.size;
  }
  for (Op *outer = op_enclosing(loop, &scf_for); options->skips_partial && outer; outer = op_enclosing(outer, &scf_for))
    if (op_attr_named(outer, str(PARTIAL))) return false;
  return has_partial_iteration(loop);
}

static bool peel(Rewriter *rewriter, Op *loop, void *user) {
  Peeling *peeling = user;
  if (peeling->has_failed || !is_worth_peeling(peeling->options, loop)) return false;
  peeling->has_failed = !loop_spend_copies(loop, 1, &peeling->budget);
  if (peeling->has_failed) return false;
  Op *peeled = peeling->options->peels_front ? peel_front(rewriter, loop) : peel_back(rewriter, loop);
  mark(peeled, PEELED, true);
  mark(peeled, PARTIAL, true);
  mark(loop, PEELED, true);
  rewriter_modified(rewriter, peeled);
  return rewriter_modified(rewriter, loop);
}

static PassResult run(const Pass *pass, Op *root) {
  Peeling peeling = {.options = pass->state, .budget = UNROLL_LIMIT};
  FOR_NESTED(op, root) peeling.budget += 16;
  CLEANUP(pattern_set_free) PatternSet patterns = {0};
  pattern_set_add(&patterns,
                  (Pattern){attr_string(op_context(root), str(scf_for.name)), 1, .closure = peel, .user = &peeling});
  apply_patterns_greedily(root, &patterns, GREEDY_DEFAULTS, NULL);
  FOR_NESTED(op, root) {
    if (!op_is(op, &scf_for) || !op_discardables(op)) continue;
    mark(op, PEELED, false);
    mark(op, PARTIAL, false);
  }
  return peeling.has_failed ? PASS_FAILED : PASS_CHANGED;
}

const PassDef scf_peeling_pass = {
    "scf-for-loop-peeling",
    "SCFForLoopPeeling",
    "Split the last iteration off loops whose step may not divide their range",
    .family = "SCF",
    .dialects = DIALECTS(&affine_dialect),
    .options = OPTIONS(
        OPTION("peel-front", OPTION_BOOL, Peeler, peels_front, "false", "Split off the first iteration instead"),
        OPTION("skip-partial", OPTION_BOOL, Peeler, skips_partial, "true",
               "Leave the loops inside an iteration that was split off")),
    .state_size = sizeof(Peeler),
    .run = run,
};

// Makes affine loops start at zero and step by one.
#include "dialect/affine/transforms/bounds.h"
#include "ir/walk.h"
#include "rewrite/build.h"

typedef struct Normalizer {
  bool promotes;
} Normalizer;

static void replace_induction(Rewriter *rewriter, Value *induction, const AppliedMap *original) {
  Value *value = applied_map_build(rewriter, original);
  rewriter_replace_uses_except(rewriter, induction, value, value_op(value));
}

// Whether the distance from a lower bound to each result of an upper one may be too great for an index.
static bool may_overflow(IntRange lower, AffineMap *upper, Values operands) {
  for (size_t i = 0; i < upper->child_count; i++)
    if (affine_result_range(upper, i, operands).greatest - lower.least > INT64_MAX) return true;
  return !affine_can_negate(lower);
}

// upper -> max(upper, lower), for bounds that are fixed in the affine scope
static bool clamp_upper_bound(Op *loop) {
  if (!affine_has_plain_bounds(loop) || !affine_bounds_are_symbols(loop)) return false;
  LOCAL_BOUND(both, loop, AFFINE_FOR_UPPER_BOUND_OPERANDS);
  applied_map_append(&both, affine_loop_bound(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS),
                     op_group(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS));
  Rewriter rewriter = rewriter_before(loop);
  Value *end = build_value(&rewriter, &affine_max, .operands = values_of(both.operands),
                           .attrs = ATTRS(attr_affine_map(both.map)));
  Context *context = rewriter.context;
  affine_set_bound(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS, affine_map(context, 0, 1, EXPRS(affine_symbol(context, 0))),
                   VALUES(end));
  return true;
}

// Makes sure that `upper - lower` does not wrap around. Fails, and changes nothing, if it cannot.
static bool secure_distance(Op *loop) {
  if (affine_trip_count(loop).is_constant) return true;
  IntRange lower = affine_bound_range(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS),
           upper = affine_bound_range(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS);
  if (may_overflow(lower, affine_loop_bound(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS),
                   op_group(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS)))
    return false;
  return upper.least - lower.greatest >= INT64_MIN || affine_loop_spans(loop, 0) || clamp_upper_bound(loop);
}

static void normalize_for(Op *loop) {
  Rewriter rewriter = rewriter_new(point_at_start(op_body(loop, 0)), op_loc(loop));
  Context *context = rewriter.context;
  int64_t start, step = affine_loop_step(loop);
  LOCAL_BOUND(original, loop, AFFINE_FOR_LOWER_BOUND_OPERANDS);
  if (original.map->child_count > 1 || step < 1) return;
  if (step == 1 && affine_loop_constant(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS, &start) && !start) return;
  if (!secure_distance(loop)) return;
  LOCAL_BOUND(trips, loop, AFFINE_FOR_UPPER_BOUND_OPERANDS);
  affine_bound_to_trips(&trips, loop);
  applied_map_canonicalize(&trips);
  affine_set_bound(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS, trips.map, values_of(trips.operands));
  affine_set_bound(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS, affine_map(context, 0, 0, EXPRS(affine_constant(context, 0))),
                   (Values){0});
  affine_set_step(loop, 1);
  AffineExpr *backward = affine_binary_int(AFFINE_MUL, affine_dim(context, 0), -step);
  applied_map_subtract(&original, affine_map(context, 1, 0, EXPRS(backward)), VALUES(affine_induction(loop)));
  applied_map_canonicalize(&original);
  replace_induction(&rewriter, affine_induction(loop), &original);
}

static bool needs_normalizing(Op *loop, AffineMap *lower, AffineMap *upper) {
  size_t rank = op_body(loop, 0)->arg_count;
  bool is_normal = true;
  if (lower->child_count != rank || upper->child_count != rank) return false;
  FOR_EACH(start, affine_map_results(lower)) {
    IntRange from =
        affine_result_range(lower, start_index, affine_parallel_operands(loop, AFFINE_PARALLEL_LOWER_BOUNDS_MAP));
    IntRange to =
        affine_result_range(upper, start_index, affine_parallel_operands(loop, AFFINE_PARALLEL_UPPER_BOUNDS_MAP));
    bool is_exact = affine_can_negate(from) && range_within(range_sub(to, from), range_of_width(INDEX_WIDTH, true));
    if (affine_parallel_step(loop, start_index) < 1 || !is_exact) return false;
    is_normal &= affine_is_value(start, 0) && affine_parallel_step(loop, start_index) == 1;
  }
  return !is_normal;
}

static void normalize_parallel(Op *loop) {
  Rewriter rewriter = rewriter_new(point_at_start(op_body(loop, 0)), op_loc(loop));
  Context *context = rewriter.context;
  AffineMap *lower = attr_map_value(op_attr(loop, AFFINE_PARALLEL_LOWER_BOUNDS_MAP));
  Values lower_operands = affine_parallel_operands(loop, AFFINE_PARALLEL_LOWER_BOUNDS_MAP);
  LOCAL_APPLIED_MAP(spans, attr_map_value(op_attr(loop, AFFINE_PARALLEL_UPPER_BOUNDS_MAP)),
                    affine_parallel_operands(loop, AFFINE_PARALLEL_UPPER_BOUNDS_MAP));
  if (!needs_normalizing(loop, lower, spans.map)) return;
  applied_map_subtract(&spans, lower, lower_operands);
  LOCAL_VEC(AffineExprVec, zeros);
  LOCAL_VEC(AffineExprVec, trips);
  LOCAL_VEC(AttrVec, ones);
  FOR_VALUES(induction, block_args(op_body(loop, 0))) {
    int64_t step = affine_parallel_step(loop, induction_index);
    unsigned dims = affine_dim_count(lower);
    AffineExpr *expr = affine_add(affine_map_results(lower).items[induction_index],
                                  affine_binary_int(AFFINE_MUL, affine_dim(context, dims), step));
    LOCAL_APPLIED_MAP(original, affine_map(context, dims + 1, affine_symbol_count(lower), EXPRS(expr)), lower_operands);
    vec_insert(&original.operands, dims, induction);
    replace_induction(&rewriter, induction, &original);
    vec_push(&trips, affine_binary_int(AFFINE_CEIL_DIV, affine_map_results(spans.map).items[induction_index], step));
    vec_push(&zeros, affine_constant(context, 0));
    vec_push(&ones, attr_i64(context, 1));
  }
  op_set_operands(loop, values_of(spans.operands));
  op_set_attr(loop, AFFINE_PARALLEL_LOWER_BOUNDS_MAP, attr_affine_map(affine_map(context, 0, 0, zeros.span)));
  op_set_attr(loop, AFFINE_PARALLEL_UPPER_BOUNDS_MAP, attr_affine_map(affine_map_with_results(spans.map, trips.span)));
  op_set_attr(loop, AFFINE_PARALLEL_STEPS, attr_array(context, ones.span));
}

static WalkResult visit(Op *op, void *user) {
  const Normalizer *self = user;
  if (op_is(op, &affine_parallel))
    normalize_parallel(op);
  else if (op_is(op, &affine_for) && !(self->promotes && affine_promote_if_single(op)))
    normalize_for(op);
  return WALK_ADVANCE;
}

static PassResult run(const Pass *pass, Op *function) {
  op_walk(function, POST_ORDER, visit, pass->state);
  return PASS_CHANGED;
}

const PassDef affine_normalize_pass = {
    "affine-loop-normalize",
    "AffineLoopNormalize",
    "Make affine loops start at zero and step by one",
    .family = "Affine",
    .anchor = "func.func",
    .dialects = DIALECTS(&affine_dialect),
    .options = OPTIONS(OPTION("promote-single-iter", OPTION_BOOL, Normalizer, promotes, "false",
                              "Replace a loop that runs once by its body")),
    .state_size = sizeof(Normalizer),
    .run = run,
};

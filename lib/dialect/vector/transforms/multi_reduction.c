// The pass that rewrites `vector.multi_reduction`: it is transposed and flattened to two dimensions, and then unrolled.
#include "dialect/vector/transforms/make.h"

typedef enum Strategy { INNER_PARALLEL, INNER_REDUCTION } Strategy;

typedef struct Options {
  Strategy strategy;
} Options;

static CombiningKind kind_of(const Op *op) { return attr_enum_value(op_attr(op, VECTOR_KIND)); }
static Value *acc_of(const Op *op) { return op_operand(op, VECTOR_REDUCTION_ACC); }
static Ints reduced_dims(const Op *op) { return attr_i64s(op_attr(op, VECTOR_MULTI_REDUCTION_REDUCTION_DIMS)); }
static bool is_reduced(const Op *op, size_t dim) { return ints_contain(reduced_dims(op), (int64_t)dim); }

// Builds the same reduction of `count` dimensions, from `first` on, of another source.
static Value *make_like(Rewriter *rewriter, Op *op, Values operands, Value *mask, size_t first, size_t count) {
  LOCAL_VEC(IntVec, dims);
  for (size_t i = 0; i < count; i++) vec_push(&dims, (int64_t)(first + i));
  return make_masked(
      rewriter,
      build_value(rewriter, &vector_multi_reduction, .operands = operands,
                  .attrs = ATTRS(op_attr(op, VECTOR_KIND), attr_i64_array(rewriter->context, dims.span))),
      mask);
}

// Brings all reduced dimensions to the front or, for INNER_REDUCTION, to the back.
static Value *gather_dims(Rewriter *rewriter, Op *op, Strategy strategy) {
  size_t rank = type_rank(source_type(op)), kept = rank_of(result_type(op));
  LOCAL_VEC(IntVec, order);
  bool is_gathered = true;
  for (size_t i = 0; i < 2 * rank; i++) {
    if (is_reduced(op, i % rank) != ((i < rank) == (strategy == INNER_PARALLEL))) continue;
    is_gathered &= order.size == i % rank;
    vec_push(&order, (int64_t)(i % rank));
  }
  if (is_gathered) return NULL;
  Value *mask = mask_around(op) ? make_transpose(rewriter, mask_around(op), order.span) : NULL;
  return make_like(rewriter, op, VALUES(make_transpose(rewriter, source_of(op), order.span), acc_of(op)), mask,
                   strategy == INNER_PARALLEL ? 0 : kept, rank - kept);
}

static Value *flatten(Rewriter *rewriter, Op *op, Strategy strategy) {
  Type *from = source_type(op), *element = type_element(from);
  int64_t sizes[2] = {1, 1}; // kept, reduced
  bool scalable[2] = {false, false}, keeps = type_is_vector(result_type(op));
  FOR_EACH(size, type_shape(from)) {
    if (dim_is_scalable(from, size_index) && (scalable[0] || scalable[1])) return NULL;
    sizes[is_reduced(op, size_index)] *= size;
    scalable[is_reduced(op, size_index)] |= dim_is_scalable(from, size_index);
  }
  LOCAL_DIMS(dims);
  if (keeps && strategy == INNER_REDUCTION) dims_add(dims, sizes[0], scalable[0]);
  size_t reduced = dims.sizes->size;
  dims_add(dims, sizes[1], scalable[1]);
  if (keeps && strategy == INNER_PARALLEL) dims_add(dims, sizes[0], scalable[0]);
  Type *flat = dims_vector(dims, element);
  Value *mask =
      mask_around(op) ? build_as(rewriter, &vector_shape_cast, vector_mask_type(flat), mask_around(op)) : NULL;
  Value *source = build_as(rewriter, &vector_shape_cast, flat, source_of(op));
  Value *acc = keeps ? build_as(rewriter, &vector_shape_cast, vector_of(sizes[0], scalable[0], element), acc_of(op))
                     : acc_of(op);
  Value *result = make_like(rewriter, op, VALUES(source, acc), mask, reduced, 1);
  return keeps ? build_as(rewriter, &vector_shape_cast, result_type(op), result) : result;
}

// One dimension -> one row of two
static Value *add_unit_dim(Rewriter *rewriter, Op *op) {
  Type *from = source_type(op);
  Type *wide = type_vector(INTS(1, type_dim(from, 0)), (bool[]){false, dim_is_scalable(from, 0)}, type_element(from));
  Value *source = build_as(rewriter, &vector_shape_cast, wide, source_of(op));
  Value *acc = build_as(rewriter, &vector_broadcast, vector_of(1, false, type_element(from)), acc_of(op));
  Value *mask = mask_around(op) ? build_as(rewriter, &vector_broadcast, vector_mask_type(wide), mask_around(op)) : NULL;
  return make_row(rewriter, make_like(rewriter, op, VALUES(source, acc), mask, 1, 1), 0);
}

static Value *combine_rows(Rewriter *rewriter, Op *op) {
  Value *result = acc_of(op);
  for (int64_t row = 0; row < type_dim(source_type(op), 0); row++) {
    Value *part = make_row(rewriter, source_of(op), row);
    result = make_combination(rewriter, kind_of(op), part, result, make_row(rewriter, mask_around(op), row));
  }
  return result;
}

static Value *reduce_rows(Rewriter *rewriter, Op *op) {
  Value *result = make_zero(rewriter, result_type(op));
  for (int64_t row = 0; row < type_dim(source_type(op), 0); row++) {
    Value *part = make_row(rewriter, source_of(op), row),
          *total = make_reduction(rewriter, kind_of(op), part, make_row(rewriter, acc_of(op), row));
    result = make_insert(rewriter, make_masked(rewriter, total, make_row(rewriter, mask_around(op), row)), result,
                         INTS(row));
  }
  return result;
}

// NULL if the op stays.
static Value *next_step(Rewriter *rewriter, Op *op, Strategy strategy) {
  Type *from = source_type(op);
  if (type_signedness(type_element(from)) != SIGNLESS) return NULL;
  if (!reduced_dims(op).size)
    return make_combination(rewriter, kind_of(op), source_of(op), acc_of(op), mask_around(op));
  if (type_rank(from) == 1) return add_unit_dim(rewriter, op);
  Value *gathered = gather_dims(rewriter, op, strategy);
  if (gathered) return gathered;
  if (type_rank(from) > 2 || !type_is_vector(result_type(op))) return flatten(rewriter, op, strategy);
  return !has_rows(from) ? NULL : strategy == INNER_PARALLEL ? combine_rows(rewriter, op) : reduce_rows(rewriter, op);
}

static bool lower(Rewriter *rewriter, Op *op, void *user) {
  move_before_mask(rewriter, op);
  Strategy strategy = ((const Options *)user)->strategy;
  FOR_EACH(dim, reduced_dims(op))
    if (dim_is_scalable(source_type(op), (size_t)dim)) strategy = INNER_REDUCTION;
  Value *result = next_step(rewriter, op, strategy);
  return result && replace_masked(rewriter, op, VALUES(result));
}

static PassResult run(const Pass *pass, Op *function) {
  if (!vector_check_sizes(function)) return PASS_FAILED;
  CLEANUP(pattern_set_free) PatternSet patterns = {0};
  pattern_set_add(&patterns, (Pattern){attr_string(op_context(function), str(vector_multi_reduction.name)), 1,
                                       .closure = lower, .user = pass->state});
  bool changed = false;
  apply_patterns_greedily(function, &patterns, GREEDY_DEFAULTS, &changed);
  return changed ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef vector_lower_multi_reduction_pass = {
    "lower-vector-multi-reduction",
    "LowerVectorMultiReduction",
    "Rewrite `vector.multi_reduction` as arithmetic on rows, or as reductions of rows",
    .family = "Vector",
    .anchor = "func.func",
    .dialects = DIALECTS(&vector_dialect),
    .options = OPTIONS(OPTION("lowering-strategy", OPTION_CHOICE, Options, strategy, "inner-parallel",
                              "Whether the dimensions that are kept, or those that are reduced, go innermost",
                              .choices = "inner-parallel|inner-reduction")),
    .state_size = sizeof(Options),
    .run = run,
};

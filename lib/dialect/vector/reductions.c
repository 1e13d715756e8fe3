// Reductions and scans, and the kinds of combination that they share with contractions.
#include "dialect/vector/internal.h"
#include "rewrite/build.h"

// The op that combines integers, and the one for floats; NULL where the kind does not apply.
static const struct {
  const OpDef *integers, *floats;
} combiners[] = {
    [COMBINE_ADD] = {&arith_addi, &arith_addf},   [COMBINE_MUL] = {&arith_muli, &arith_mulf},
    [COMBINE_MINUI] = {&arith_minui, NULL},       [COMBINE_MINSI] = {&arith_minsi, NULL},
    [COMBINE_MAXUI] = {&arith_maxui, NULL},       [COMBINE_MAXSI] = {&arith_maxsi, NULL},
    [COMBINE_AND] = {&arith_andi, NULL},          [COMBINE_OR] = {&arith_ori, NULL},
    [COMBINE_XOR] = {&arith_xori, NULL},          [COMBINE_MINNUMF] = {NULL, &arith_minnumf},
    [COMBINE_MAXNUMF] = {NULL, &arith_maxnumf},   [COMBINE_MINIMUMF] = {NULL, &arith_minimumf},
    [COMBINE_MAXIMUMF] = {NULL, &arith_maximumf},
};

static const OpDef *combiner(CombiningKind kind, Type *element) {
  if (type_is_float(element)) return combiners[kind].floats;
  return type_is_int_or_index(element) ? combiners[kind].integers : NULL;
}

static CombiningKind kind_of(const Op *op) { return attr_enum_value(op_attr(op, VECTOR_KIND)); }

bool vector_verify_kind(Op *op, size_t slot, Type *element) {
  CombiningKind kind = attr_enum_value(op_attr(op, slot));
  return combiner(kind, element) ||
         op_error(op, "cannot combine %T by '%s'", element, enum_name(vector_kind_attr.enumeration, kind));
}

Value *vector_build_combination(Rewriter *rewriter, CombiningKind kind, Value *a, Value *b, Attr *fastmath) {
  Type *element = type_element_or_self(value_type(a));
  return build_or_fold(rewriter, combiner(kind, element), .operands = VALUES(a, b),
                       .attrs = {&fastmath, type_is_float(element)});
}

// Whether an arith op can stand for the reduction's combination.
static bool has_combiner(const Op *op) {
  Type *element = type_element(source_type(op));
  return combiner(kind_of(op), element) && type_signedness(element) == SIGNLESS;
}

// The vector without its reduced dimensions, which all have size 1, in the shape of `like`.
static Value *drop_unit_dims(Rewriter *rewriter, Value *vector, Type *like) {
  Type *type = value_type(vector);
  if (type_is_vector(like))
    return build_as(rewriter, &vector_shape_cast, type_with_element(like, type_element(type)), vector);
  LOCAL_VEC(IntVec, origin);
  vec_resize(&origin, type_rank(type));
  return vector_build_extract(rewriter, vector, origin.span);
}

// Replaces a reduction over dimensions of size 1, with the mask around it if there is one.
static bool replace_unit_reduction(Rewriter *rewriter, Op *op, Value *acc, Attr *fastmath) {
  Op *masking = masking_op(op), *root = masking ? masking : op;
  rewriter->at = point_before(root);
  Value *mask = masking ? drop_unit_dims(rewriter, op_operand(masking, VECTOR_MASK_MASK), result_type(op)) : NULL;
  Value *result = drop_unit_dims(rewriter, source_of(op), result_type(op));
  if (acc) {
    bool acc_is_first = op_is(op, &vector_multi_reduction);
    result = vector_build_combination(rewriter, kind_of(op), acc_is_first ? acc : result, acc_is_first ? result : acc,
                                      fastmath);
  }
  if (mask) result = build_from(rewriter, &arith_select, mask, result, acc);
  return rewriter_replace_with_value(rewriter, root, result);
}

static Type *mask_like_source(Op *op) { return vector_mask_type(source_type(op)); }

static bool verify_reduction(Op *op) {
  if (type_rank(source_type(op)) > 1) return op_error(op, "reduces at most one dimension, not %T", source_type(op));
  return vector_verify_result(op, type_element(source_type(op))) &&
         vector_verify_kind(op, VECTOR_KIND, result_type(op));
}

// A sum of floats without an accumulator starts from +0, which takes the sign off a -0.
static bool adds_to_zero(const Op *op) {
  return kind_of(op) == COMBINE_ADD && type_is_float(result_type(op)) &&
         !(attr_enum_value(op_attr(op, VECTOR_REDUCTION_FASTMATH)) & FASTMATH_NSZ);
}

// reduction(x, acc) -> x[0] kind acc, where x has one element
static bool reduce_one_element(Rewriter *rewriter, Op *op) {
  Value *acc = op_group_value(op, VECTOR_REDUCTION_ACC);
  if (vector_fixed_count(source_type(op)) != 1 || (acc ? !has_combiner(op) : masking_op(op) != NULL)) return false;
  if (!acc && adds_to_zero(op)) acc = arith_build_int(rewriter, result_type(op), 0);
  return replace_unit_reduction(rewriter, op, acc, op_attr(op, VECTOR_REDUCTION_FASTMATH));
}

const OpDef vector_reduction = {
    .name = "vector.reduction",
    .signature = "(vector: Vector, acc: T?) -> (dest: T) {kind: CombiningKind, fastmath: FastMath = none} where T: Any",
    .format =
        "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)",
    .traits = PURE,
    .verify = verify_reduction,
    .patterns = PATTERNS(reduce_one_element),
    .models = MASKABLE(.mask_type = mask_like_source),
};

static Ints reduced_dims(const Op *op) { return attr_i64s(op_attr(op, VECTOR_MULTI_REDUCTION_REDUCTION_DIMS)); }

static bool verify_multi_reduction(Op *op) {
  Type *source = source_type(op);
  LOCAL_VEC(BoolVec, reduced);
  vec_resize(&reduced, type_rank(source));
  FOR_EACH(dim, reduced_dims(op)) {
    if ((uint64_t)dim >= reduced.size) return op_error(op, "reduces dimension %ld, which %T lacks", dim, source);
    reduced.items[dim] = true;
  }
  LOCAL_DIMS(kept);
  for (size_t i = 0; i < reduced.size; i++)
    if (!reduced.items[i]) dims_copy(kept, source, i);
  return vector_verify_result(op, dims_vector_or_scalar(kept, type_element(source))) &&
         vector_verify_kind(op, VECTOR_KIND, type_element(source));
}

// multi_reduction(x, acc) -> acc kind shape_cast(x), where each reduced dimension has size 1
static bool reduce_unit_dims(Rewriter *rewriter, Op *op) {
  FOR_EACH(dim, reduced_dims(op))
    if (!dim_is_unit(source_type(op), (size_t)dim)) return false;
  return has_combiner(op) && replace_unit_reduction(rewriter, op, op_operand(op, VECTOR_REDUCTION_ACC), NULL);
}

const OpDef vector_multi_reduction = {
    .name = "vector.multi_reduction",
    .signature = "(source: VectorND, acc: T) -> (dest: T) {kind: CombiningKind, reduction_dims: I64Array} where T: Any",
    .format = "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)",
    .traits = PURE,
    .verify = verify_multi_reduction,
    .patterns = PATTERNS(reduce_unit_dims),
    .models = MASKABLE(.mask_type = mask_like_source),
};

static bool verify_scan(Op *op) {
  Type *source = source_type(op), *initial = op_operand_type(op, VECTOR_REDUCTION_ACC);
  int64_t dim = attr_int_value(op_attr(op, VECTOR_SCAN_REDUCTION_DIM));
  if ((uint64_t)dim >= type_rank(source)) return op_error(op, "scans dimension %ld, which %T lacks", dim, source);
  LOCAL_DIMS(kept);
  for (size_t i = 0; i < type_rank(source); i++)
    if (i != (size_t)dim) dims_copy(kept, source, i);
  if (initial != dims_vector(kept, type_element(source)))
    return op_error(op, "needs initial values like %T without dimension %ld, not %T", source, dim, initial);
  return vector_verify_kind(op, VECTOR_KIND, type_element(source));
}

const OpDef vector_scan = {
    .name = "vector.scan",
    .signature = "(source: T, initial_value: U) -> (dest: T, accumulated_value: U)"
                 "{kind: CombiningKind, reduction_dim: I64, inclusive: Bool} where T: VectorND, U: Vector",
    .format = "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)",
    .traits = PURE,
    .verify = verify_scan,
    .name_results = name_results_by_signature,
};

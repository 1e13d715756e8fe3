// Concatenating tensors.
#include "dialect/tensor/internal.h"
#include "rewrite/build.h"

static size_t joined_dim(const Op *op) { return (size_t)attr_int_value(op_attr(op, TENSOR_CONCAT_DIM)); }

// What the inputs say about a size of the result: the sum along the joined dimension, else the first static one.
static int64_t inferred_size(const Op *op, size_t dim) {
  int64_t size = dim == joined_dim(op) ? 0 : DYNAMIC;
  FOR_VALUES(input, op_operands(op)) {
    int64_t own = type_dim(value_type(input), dim);
    size = dim == joined_dim(op) ? size_add(size, own) : size == DYNAMIC ? own : size;
  }
  return size;
}

static bool verify_sizes(Op *op, size_t dim) {
  int64_t size = inferred_size(op, dim);
  FOR_VALUES(input, op_operands(op))
    if (dim != joined_dim(op) && !sizes_may_agree(size, type_dim(value_type(input), dim)))
      return op_error(op, "has inputs that differ in dimension %zu, which it does not join", dim);
  return sizes_may_agree(size, type_dim(op_result_type(op, 0), dim)) ||
         op_error(op, "gives dimension %zu the size %ld, unlike %T", dim, size, op_result_type(op, 0));
}

static bool verify_concat(Op *op) {
  Type *type = op_result_type(op, 0);
  if (!op->operand_count) return op_error(op, "needs at least one input");
  FOR_VALUES(input, op_operands(op)) {
    if (type_rank(value_type(input)) != type_rank(type))
      return op_error(op, "needs the same rank in %T and %T", value_type(input), type);
    if (!check_same_element(op, value_type(input), type)) return false;
  }
  if (joined_dim(op) >= type_rank(type))
    return op_error(op, "joins dimension %ld, which %T lacks", attr_int_value(op_attr(op, TENSOR_CONCAT_DIM)), type);
  LOCAL_VEC(IntVec, joined);
  FOR_VALUES(input, op_operands(op)) vec_push(&joined, type_dim(value_type(input), joined_dim(op)));
  if (sum_overflows(joined.span)) return op_error(op, "joins sizes whose sum does not fit in 64 bits");
  for (size_t dim = 0; dim < type_rank(type); dim++)
    if (!verify_sizes(op, dim)) return false;
  return true;
}

// concat(x), of the type of x -> x
static FoldStatus fold_concat(Fold *fold) {
  return values_types_equal(op_operands(fold->op), op_results(fold->op)) ? fold_to_values(fold, op_operands(fold->op))
                                                                         : FOLD_FAILED;
}

// concat(x) -> cast(x)
static bool remove_single_input(Rewriter *rewriter, Op *op) {
  return op->operand_count == 1 && replace_with_cast(rewriter, op, op_operand(op, 0));
}

static void infer_shape(const Op *op, IntVec *shape) {
  for (size_t dim = 0; dim < type_rank(op_result_type(op, 0)); dim++) vec_push(shape, inferred_size(op, dim));
}

// concat(x, y) -> concat(x, cast(y)), where x knows a size that they share
static bool refine_inputs(Rewriter *rewriter, Op *op) {
  LOCAL_VEC(IntVec, shape);
  infer_shape(op, &shape);
  bool changed = false;
  FOR_VALUES(input, op_operands(op)) {
    shape.items[joined_dim(op)] = type_dim(value_type(input), joined_dim(op));
    if (span_equal(shape, type_shape(value_type(input)))) continue;
    Value *cast = shaped_build_cast(rewriter, input, type_with_shape(value_type(input), shape.span));
    changed = rewriter_set_use(rewriter, op_use(op, input_index), cast);
  }
  return changed;
}

// concat(x, y) -> cast(concat(x, y)), where the inputs know a size that the result does not
static bool refine_result(Rewriter *rewriter, Op *op) {
  LOCAL_VEC(IntVec, shape);
  infer_shape(op, &shape);
  Type *stated = op_result_type(op, 0);
  bool knows_more = false;
  FOR_EACH(size, shape) knows_more |= !size_refines(type_dim(stated, size_index), size);
  return knows_more &&
         replace_with_cast(rewriter, op,
                           build_value(rewriter, &tensor_concat, .operands = op_operands(op),
                                       .types = TYPES(type_with_shape(stated, shape.span)), .attrs = op_slots(op)));
}

static ValueOrAttr build_size(Rewriter *rewriter, Op *op, size_t dim) {
  int64_t size = type_dim(op_result_type(op, 0), dim);
  if (size != DYNAMIC) return mixed_index(rewriter->context, size);
  size = inferred_size(op, dim);
  if (size != DYNAMIC) return (ValueOrAttr){.value = arith_build_index(rewriter, size)};
  if (dim != joined_dim(op)) return shaped_size(rewriter, op_operand(op, 0), dim);
  LOCAL_VEC(ValueOrAttrVec, terms);
  FOR_VALUES(input, op_operands(op))
    vec_push(&terms, (ValueOrAttr){.value = shaped_build_or_fold_dim(rewriter, input, dim)});
  return tensor_build_sum(rewriter, terms.items, terms.size);
}

static void reify_joined(Rewriter *rewriter, Op *op, UNUSED size_t result, ValueOrAttrVec *sizes) {
  size_t joined = sizes->size + joined_dim(op);
  for (size_t dim = 0; dim < type_rank(op_result_type(op, 0)); dim++)
    vec_push(sizes, dim == joined_dim(op) ? (ValueOrAttr){0} : build_size(rewriter, op, dim));
  sizes->items[joined] = build_size(rewriter, op, joined_dim(op));
}

const OpDef tensor_concat = {
    .name = "tensor.concat",
    .signature = "(inputs: RankedTensor...) -> (result: RankedTensor) {dim: I64}",
    .format = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
    .traits = NO_EFFECTS,
    .is_speculatable = shapes_are_static,
    .verify = verify_concat,
    .result_name = "concat",
    .fold = fold_concat,
    .patterns = PATTERNS(remove_single_input, refine_inputs, refine_result),
    .models = MODELS(MODEL(ReifyInterface, reify_joined)),
};

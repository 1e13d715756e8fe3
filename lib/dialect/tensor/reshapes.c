// The ops that give the elements of a tensor another shape.
#include "dialect/tensor/internal.h"
#include "rewrite/build.h"

static bool counts_may_agree(Type *a, Type *b) {
  return !type_has_static_shape(a) || !type_has_static_shape(b) || type_element_count(a) == type_element_count(b);
}

static bool verify_reshape(Op *op) {
  Type *from = tensor_source_type(op), *to = op_result_type(op, 0);
  if (!counts_may_agree(from, to)) return op_error(op, "needs the same number of elements in %T and %T", from, to);
  return verify_reshape_by_operand(op);
}

// Whether `size` is a constant or a `dim` that gives this dimension of the tensor.
static bool is_size_of(Value *size, Value *tensor, size_t dim) {
  int64_t number = mixed_number((ValueOrAttr){.value = size});
  if (number != DYNAMIC) return number == type_dim(value_type(tensor), dim);
  Op *query = value_op_if(size, &tensor_dim);
  size_t position;
  return query && op_operand(query, DIM_SOURCE) == tensor && dim_position(query, &position) && position == dim;
}

static bool keeps_shape(const Op *op) {
  Type *type = op_result_type(op, 0);
  if (type != tensor_source_type(op) || !type_has_rank(type)) return false;
  if (type_rank(type) <= 1) return true;
  Op *shape = value_op_if(op_operand(op, TENSOR_RESHAPE_SHAPE), &tensor_from_elements);
  if (!shape) return false;
  FOR_VALUES(size, op_operands(shape))
    if (!is_size_of(size, op_operand(op, TENSOR_SOURCE), size_index)) return false;
  return true;
}

// reshape(splat) -> a splat;  reshape(reshape(x)) -> reshape(x);  reshape(x, the shape of x) -> x
static FoldStatus fold_reshape_by_operand(Fold *fold) {
  Op *op = fold->op, *inner = value_op_if(op_operand(op, TENSOR_SOURCE), &tensor_reshape);
  if (fold_to_attr(fold, tensor_resized_splat(fold->constants[TENSOR_SOURCE], op_result_type(op, 0))))
    return FOLD_REPLACED;
  if (inner && inner != op && counts_may_agree(tensor_source_type(inner), op_result_type(op, 0))) {
    op_set_operand(op, TENSOR_SOURCE, op_operand(inner, TENSOR_SOURCE));
    return FOLD_IN_PLACE;
  }
  return keeps_shape(op) ? fold_to_value(fold, op_operand(op, TENSOR_SOURCE)) : FOLD_FAILED;
}

const OpDef tensor_reshape = {
    .name = "tensor.reshape",
    .signature = "(source: Tensor, shape: RankedTensor<SignlessInteger | index>) -> (result: Tensor)",
    .format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
    .traits = NO_EFFECTS,
    .is_speculatable = shapes_are_static,
    .verify = verify_reshape,
    .result_name = "reshape",
    .fold = fold_reshape_by_operand,
};

// reshape(splat(x)) -> splat(x), and the same for `from_elements`, if the shapes are static
static bool reshape_elements(Rewriter *rewriter, Op *op) {
  Op *maker = value_op(op_operand(op, TENSOR_SOURCE));
  return (op_is(maker, &tensor_splat) || op_is(maker, &tensor_from_elements)) &&
         type_has_static_shape(tensor_source_type(op)) &&
         replace_with_new(rewriter, op, op_def(maker), .operands = op_operands(maker),
                          .types = TYPES(op_result_type(op, 0)));
}

// expand(cast(x), [c4]) -> cast(expand(cast(x), [4])), in the groups whose size the cast forgot
static bool sink_cast_below_expand(Rewriter *rewriter, Op *op) {
  Value *source = op_operand(op, TENSOR_SOURCE), *refined = cast_refined_source(source);
  if (!refined || !any_is_constant(op_group(op, RESHAPE_DYNAMIC_SHAPE))) return false;
  LOCAL_VEC(ValueOrAttrVec, sizes);
  LOCAL_VEC(IntVec, shape);
  expand_shape_sizes(op, &sizes);
  vec_append(&shape, type_shape(op_result_type(op, 0)));
  FOR_EACH(known, type_shape(value_type(refined))) {
    GroupRange group = reshape_group(op, known_index);
    for (size_t dim = group.start; known != DYNAMIC && dim < group.start + group.size; dim++) {
      if (shape.items[dim] != DYNAMIC || mixed_number(sizes.items[dim]) < 0) continue;
      shape.items[dim] = mixed_number(sizes.items[dim]);
      sizes.items[dim] = mixed_index(rewriter->context, shape.items[dim]);
    }
  }
  if (span_equal(shape, type_shape(op_result_type(op, 0)))) return false;
  Attr *reassociation = op_attr(op, RESHAPE_REASSOCIATION);
  LOCAL_VEC(IntVec, collapsed);
  collapsed_shape(shape.span, reassociation, &collapsed);
  Value *input = shaped_build_cast(rewriter, source, type_with_shape(value_type(source), collapsed.span));
  Type *type = type_with_shape(op_result_type(op, 0), shape.span);
  return replace_with_cast(rewriter, op, build_expand_shape(rewriter, input, type, reassociation, &sizes));
}

const OpDef tensor_expand_shape = {
    .name = "tensor.expand_shape",
    .signature = EXPAND_SIGNATURE("RankedTensor"),
    .format = EXPAND_FORMAT,
    .traits = NO_EFFECTS,
    .is_speculatable = shapes_are_static,
    .verify = verify_expand_shape,
    .result_name = "expanded",
    .fold = fold_reshape,
    .patterns = PATTERNS(compose_like_reshapes, compose_expand_of_collapse, sink_cast_below_expand, reshape_elements),
    .models = MODELS(SHARED_MODEL(ReifyInterface, &expand_shape_reify)),
};

const OpDef tensor_collapse_shape = {
    .name = "tensor.collapse_shape",
    .signature = COLLAPSE_SIGNATURE("RankedTensor"),
    .format = COLLAPSE_FORMAT,
    .traits = PURE,
    .verify = verify_collapse_shape,
    .result_name = "collapsed",
    .fold = fold_reshape,
    .patterns = PATTERNS(compose_like_reshapes, compose_collapse_of_expand, reshape_elements, sink_cast_below_collapse),
};

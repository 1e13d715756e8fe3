// Folds and patterns of casts and of `tensor.dim`.
#include "dialect/common/check.h"
#include "dialect/tensor/internal.h"
#include "rewrite/build.h"

static Value *source(const Op *op) { return op_operand(op, TENSOR_SOURCE); }

static bool states_size(Type *type, size_t dim) { return type_has_rank(type) && type_dim(type, dim) != DYNAMIC; }

// Whether a cast through `middle` asserts nothing that the types at both ends do not.
static bool adds_nothing(Type *from, Type *middle, Type *to) {
  if (!tensor_can_cast(from, to) || (type_has_rank(middle) && !type_has_rank(from) && !type_has_rank(to))) return false;
  FOR_EACH(size, type_shape(middle))
    if (size != DYNAMIC && !states_size(from, size_index) && !states_size(to, size_index)) return false;
  return true;
}

// cast(cast(x)) -> cast(x), and the same for bitcasts
bool tensor_merge_casts(Rewriter *rewriter, Op *op) {
  Op *inner = value_op_if(source(op), op_def(op));
  if (!inner || inner == op) return false;
  Type *from = tensor_source_type(inner), *to = op_result_type(op, 0);
  return (op_is(op, &tensor_cast) ? adds_nothing(from, tensor_source_type(op), to)
                                  : type_shapes_compatible(from, to)) &&
         replace_with_new(rewriter, op, op_def(op), .operands = VALUES(source(inner)), .types = TYPES(to));
}

// cast(empty(n)) : tensor<4> -> empty() : tensor<4>
static bool cast_into_empty(Rewriter *rewriter, Op *op) {
  Op *empty = value_op_if(source(op), &tensor_empty);
  Type *from = tensor_source_type(op), *to = op_result_type(op, 0);
  if (!empty || !type_refines(to, from)) return false;
  LOCAL_VEC(ValueVec, sizes);
  FOR_EACH(size, type_shape(to))
    if (size == DYNAMIC) vec_push(&sizes, dynamic_size_of(from, op_operands(empty), size_index));
  return replace_with_new(rewriter, op, &tensor_empty, .operands = values_of(sizes), .types = TYPES(to));
}

const PatternDef tensor_cast_patterns[] =
    PATTERN_ROWS(tensor_merge_casts, tensor_cast_into_extract_slice, cast_into_empty);

static bool any_cast_forgets(Values values) {
  FOR_VALUES(value, values)
    if (value_op_if(value, &tensor_cast) && cast_refined_source(value)) return true;
  return false;
}

// op(cast(x)) -> cast(op(x)), for an op in destination style, where the cast only forgets
bool tensor_sink_casts(Rewriter *rewriter, Op *op) {
  const DestinationInterface *destination = op_model(op, DestinationInterface);
  if (!destination || destination->keeps_casts || !any_cast_forgets(op_operands(op))) return false;
  Op *copy = op_clone(op, NULL);
  fold_tensor_casts(&(Fold){.op = copy});
  size_t next = 0;
  FOR_VALUES(init, destination->inits(copy))
    if (type_is_tensor(value_type(init)) && next < copy->result_count)
      value_set_type(op_result(copy, next++), value_type(init));
  if (!op_stays_valid(copy)) {
    op_erase(copy);
    return false;
  }
  rewriter_insert(rewriter, copy);
  LOCAL_VEC(ValueVec, results);
  FOR_VALUES(result, op_results(copy))
    vec_push(&results, shaped_build_cast(rewriter, result, op_result_type(op, result_index)));
  return rewriter_replace(rewriter, op, values_of(results));
}

// The operand that gives a dynamic dimension of a tensor its size, or NULL.
static Value *size_operand(Value *tensor, size_t dim) {
  Op *op = value_op(tensor);
  if (op_is(op, &tensor_generate)) return dynamic_size_of(value_type(tensor), op_operands(op), dim);
  if (op_is(op, &tensor_extract_slice) && type_rank(tensor_source_type(op)) == type_rank(value_type(tensor)))
    return slice_at(op, SLICE_SIZES, dim).value;
  return NULL;
}

// dim(x, i) -> the static size, or the operand that x was made with;  dim(cast(x), i) -> dim(x, i)
FoldStatus tensor_fold_dim(Fold *fold) {
  Value *tensor = source(fold->op);
  int64_t dim;
  if (!match_int64(fold->constants[DIM_INDEX], &dim) || (size_t)dim >= type_rank(value_type(tensor)))
    return FOLD_FAILED;
  int64_t size = type_dim(value_type(tensor), (size_t)dim);
  if (size != DYNAMIC) return fold_to_attr(fold, attr_index(op_context(fold->op), size));
  return fold_to_value(fold, size_operand(tensor, (size_t)dim)) ? FOLD_REPLACED : fold_tensor_casts(fold);
}

// dim(cast(x), i) -> dim(x, i), for any cast
static bool dim_of_cast(Rewriter *rewriter, Op *op) {
  Op *cast = value_op_if(source(op), &tensor_cast);
  return cast && (type_rank(tensor_source_type(cast)) || !type_has_rank(tensor_source_type(cast))) &&
         replace_with_new(rewriter, op, &tensor_dim, .operands = VALUES(source(cast), op_operand(op, DIM_INDEX)));
}

// dim(op(init), i) -> dim(init, i), for an op in destination style
static bool dim_of_destination(Rewriter *rewriter, Op *op) {
  Op *producer = value_op(source(op));
  const DestinationInterface *destination = producer ? op_model(producer, DestinationInterface) : NULL;
  return destination && rewriter_set_use(rewriter, op_use(op, DIM_SOURCE),
                                         values_at(destination->inits(producer), value_index(source(op))));
}

// dim(reshape(x, shape), i) -> shape[i]
static bool dim_of_reshape(Rewriter *rewriter, Op *op) {
  Op *reshape = value_op_if(source(op), &tensor_reshape);
  return reshape && replace_with_index(rewriter, op,
                                       tensor_build_extract(rewriter, op_operand(reshape, TENSOR_RESHAPE_SHAPE),
                                                            VALUES(op_operand(op, DIM_INDEX))));
}

// dim(empty(n), i) -> n
static bool dim_of_empty(Rewriter *rewriter, Op *op) {
  Op *empty = value_op_if(source(op), &tensor_empty);
  size_t dim;
  return empty && dim_position(op, &dim) && type_dim(tensor_source_type(op), dim) == DYNAMIC &&
         rewriter_replace_with_value(rewriter, op, dynamic_size_of(tensor_source_type(op), op_operands(empty), dim));
}

const PatternDef tensor_dim_patterns[] = PATTERN_ROWS(dim_of_cast, dim_of_destination, dim_of_reshape, dim_of_empty);

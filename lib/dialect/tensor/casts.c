// The ops that cast a tensor or ask for its shape.
#include "analysis/facts.h"
#include "dialect/tensor/internal.h"

#define CAST_FORMAT "$source attr-dict `:` type($source) `to` type($dest)"

static bool verify_cast(Op *op) {
  return tensor_can_cast(tensor_source_type(op), op_result_type(op, 0)) ||
         op_error(op, "cannot cast %T to %T", tensor_source_type(op), op_result_type(op, 0));
}

const OpDef tensor_cast = {
    .name = "tensor.cast",
    .signature = "(source: Tensor) -> (dest: Tensor)",
    .format = CAST_FORMAT,
    .traits = NO_EFFECTS | CAST,
    .is_speculatable = cast_only_forgets,
    .verify = verify_cast,
    .result_name = "cast",
    .patterns = tensor_cast_patterns,
    .models = MODELS(SHARED_MODEL(ValueBoundsInterface, &bounds_like_first_operand)),
};

static bool verify_bitcast(Op *op) {
  Type *from = tensor_source_type(op), *to = op_result_type(op, 0);
  return (type_width(type_element(from)) == type_width(type_element(to)) && type_shapes_compatible(from, to)) ||
         op_error(op, "needs the same shape and element width in %T and %T", from, to);
}

const OpDef tensor_bitcast = {
    .name = "tensor.bitcast",
    .signature = "(source: Tensor<Integer | Float>) -> (dest: Tensor<Integer | Float>)",
    .format = CAST_FORMAT,
    .traits = NO_EFFECTS | CAST,
    .is_speculatable = cast_only_forgets,
    .verify = verify_bitcast,
    .patterns = PATTERNS(tensor_merge_casts),
};

const OpDef tensor_dim = {
    .name = "tensor.dim",
    DIM_DEFINITION("Tensor"),
    .fold = tensor_fold_dim,
    .patterns = tensor_dim_patterns,
    .models = MODELS(SHARED_MODEL(IntRangeInterface, &range_not_negative),
                     SHARED_MODEL(ValueBoundsInterface, &bounds_of_dim_op)),
};

const OpDef tensor_rank = {
    .name = "tensor.rank",
    .signature = "(tensor: Tensor) -> (result: index)",
    .format = "$tensor attr-dict `:` type($tensor)",
    .traits = PURE,
    .result_name = "rank",
    .fold = fold_rank,
};

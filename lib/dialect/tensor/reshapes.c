// The ops that give the elements of a tensor another shape.
#include "dialect/tensor/internal.h"

static bool verify_reshape(Op *op) {
  Type *from = tensor_source_type(op), *to = op_result_type(op, 0);
  if (type_has_static_shape(from) && type_has_static_shape(to) && type_element_count(from) != type_element_count(to))
    return op_error(op, "needs the same number of elements in %T and %T", from, to);
  return verify_reshape_by_operand(op);
}

const OpDef tensor_reshape = {
    .name = "tensor.reshape",
    .signature = "(source: Tensor, shape: RankedTensor<SignlessInteger | index>) -> (result: Tensor)",
    .format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
    .traits = PURE,
    .verify = verify_reshape,
    .result_name = "reshape",
};

const OpDef tensor_expand_shape = {
    .name = "tensor.expand_shape",
    .signature = EXPAND_SIGNATURE("RankedTensor"),
    .format = EXPAND_FORMAT,
    .traits = PURE,
    .verify = verify_expand_shape,
    .result_name = "expanded",
    .extensions = EXTENSIONS({&shape_reification, &expand_shape_reify}),
};

const OpDef tensor_collapse_shape = {
    .name = "tensor.collapse_shape",
    .signature = COLLAPSE_SIGNATURE("RankedTensor"),
    .format = COLLAPSE_FORMAT,
    .traits = PURE,
    .verify = verify_collapse_shape,
    .result_name = "collapsed",
};

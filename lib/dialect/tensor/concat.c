// Concatenating tensors.
#include "dialect/tensor/internal.h"

static size_t joined_dim(const Op *op) { return (size_t)attr_int_value(op_attr(op, CONCAT_DIM)); }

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
    return op_error(op, "joins dimension %ld, which %T lacks", attr_int_value(op_attr(op, CONCAT_DIM)), type);
  for (size_t dim = 0; dim < type_rank(type); dim++)
    if (!verify_sizes(op, dim)) return false;
  return true;
}

const OpDef tensor_concat = {
    .name = "tensor.concat",
    .signature = "(inputs: RankedTensor...) -> (result: RankedTensor) {dim: I64}",
    .format = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
    .traits = PURE,
    .verify = verify_concat,
    .result_name = "concat",
};

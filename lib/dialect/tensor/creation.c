// The ops that make a tensor from sizes and elements.
#include "dialect/tensor/internal.h"

static bool verify_sizes(Op *op) { return check_dynamic_sizes(op, op_result_type(op, 0), op->operand_count); }

const OpDef tensor_empty = {
    .name = "tensor.empty",
    .signature = "(dynamicSizes: index...) -> (result: RankedTensor)",
    .format = "`(` $dynamicSizes `)` attr-dict `:` type($result)",
    .traits = PURE,
    .verify = verify_sizes,
    .extensions = EXTENSIONS({&shape_reification, &reify_from_last_operands}),
};

static bool verify_splat(Op *op) { return check_dynamic_sizes(op, op_result_type(op, 0), op->operand_count - 1); }

const OpDef tensor_splat = {
    .name = "tensor.splat",
    .signature = "(input: ElementOf<T>, dynamicSizes: index...) -> (aggregate: T) where T: RankedTensor",
    .format = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)",
    .traits = PURE,
    .verify = verify_splat,
    .result_name = "splat",
    .extensions = EXTENSIONS({&shape_reification, &reify_from_last_operands}),
};

static bool verify_from_elements(Op *op) {
  Type *type = op_result_type(op, 0);
  if (!type_has_static_shape(type)) return op_error(op, "needs a static shape, not %T", type);
  return type_element_count(type) == op->operand_count ||
         op_error(op, "needs an operand per element of %T, but has %zu", type, (size_t)op->operand_count);
}

const OpDef tensor_from_elements = {
    .name = "tensor.from_elements",
    .signature = "(elements: ElementOf<T>...) -> (result: T) where T: RankedTensor",
    .format = "$elements attr-dict `:` type($result)",
    .traits = PURE,
    .verify = verify_from_elements,
    .result_name = "from_elements",
};

bool tensor_verify_body(Op *op) {
  Type *type = op_result_type(op, 0);
  if (op_body(op, 0)->arg_count != type_rank(type))
    return op_error(op, "needs a body with an argument per dimension of %T", type);
  FOR_VALUES(argument, block_args(op_body(op, 0)))
    if (!type_is_index(value_type(argument)))
      return op_error(op, "needs an index as argument #%zu of its body, not %T", argument_index, value_type(argument));
  return value_type(tensor_yielded(op)) == type_element(type) ||
         op_error(op, "has a body that yields %T, which is no element of %T", value_type(tensor_yielded(op)), type);
}

const OpDef tensor_generate = {
    .name = "tensor.generate",
    .signature = "(dynamicExtents: index...) -> (result: RankedTensor) [body: Block]",
    .format = "$dynamicExtents $body attr-dict `:` type($result)",
    .traits = RECURSIVE_EFFECTS,
    .terminator = &tensor_yield,
    .verify = verify_sizes,
    .verify_regions = tensor_verify_body,
    .result_name = "generated",
    .extensions = EXTENSIONS({&shape_reification, &reify_from_last_operands}),
};

const OpDef tensor_yield = {
    .name = "tensor.yield",
    .signature = "(value: Any)",
    .format = "$value attr-dict `:` type($value)",
    .traits = PURE | TERMINATOR | RETURN_LIKE,
    .parents = OPS(&tensor_generate, &tensor_pad),
};

// The ops that make a tensor from sizes and elements.
#include "analysis/facts.h"
#include "dialect/complex/complex.h"
#include "dialect/tensor/internal.h"
#include "rewrite/build.h"

static bool verify_sizes(Op *op) { return check_dynamic_sizes(op, op_result_type(op, 0), op->operand_count); }

// empty(c4) : tensor<?> -> cast(empty() : tensor<4>), and the same for `generate`
static bool fold_constant_sizes(Rewriter *rewriter, Op *op) {
  LOCAL_VEC(ValueVec, sizes);
  Type *type = type_with_constant_sizes(op_result_type(op, 0), op_operands(op), &sizes);
  if (!type) return false;
  Op *refined = build(rewriter, op_def(op), .operands = values_of(sizes), .types = TYPES(type));
  if (op_region_count(op)) region_splice(op_region(refined, 0), NULL, op_region(op, 0));
  return replace_with_cast(rewriter, op, op_result(refined, 0));
}

static bool has_natural_sizes(Op *op) {
  FOR_VALUES(size, op_operands(op))
    if (range_of_value(size).least < 0) return false;
  return true;
}

const OpDef tensor_empty = {
    .name = "tensor.empty",
    .signature = "(dynamicSizes: index...) -> (result: RankedTensor)",
    .format = "`(` $dynamicSizes `)` attr-dict `:` type($result)",
    .traits = NO_EFFECTS,
    .is_speculatable = has_natural_sizes,
    .verify = verify_sizes,
    .patterns = PATTERNS(fold_constant_sizes),
    .models = MODELS(SHARED_MODEL(ReifyInterface, &reify_from_last_operands),
                     SHARED_MODEL(ValueBoundsInterface, &bounds_from_last_operands)),
};

static bool verify_splat(Op *op) { return check_dynamic_sizes(op, op_result_type(op, 0), op->operand_count - 1); }

static bool is_number_of(Attr *constant, Type *type) {
  return (attr_is(constant, ATTR_INTEGER) || attr_is(constant, ATTR_FLOAT)) && attr_type(constant) == type;
}

// splat(c) -> a constant, if the shape is static
static FoldStatus fold_splat(Fold *fold) {
  Type *type = op_result_type(fold->op, 0);
  Attr *element = fold->constants[TENSOR_SPLAT_INPUT];
  return is_number_of(element, type_element(type)) ? fold_to_attr(fold, constant_like(type, element)) : FOLD_FAILED;
}

const OpDef tensor_splat = {
    .name = "tensor.splat",
    .signature = "(input: ElementOf<T>, dynamicSizes: index...) -> (aggregate: T) where T: RankedTensor",
    .format = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)",
    .traits = NO_EFFECTS,
    .is_speculatable = shapes_are_static,
    .verify = verify_splat,
    .result_name = "splat",
    .fold = fold_splat,
    .models = MODELS(SHARED_MODEL(ReifyInterface, &reify_from_last_operands),
                     SHARED_MODEL(ValueBoundsInterface, &bounds_from_last_operands)),
};

static bool verify_from_elements(Op *op) {
  Type *type = op_result_type(op, 0);
  if (!type_has_static_shape(type)) return op_error(op, "needs a static shape, not %T", type);
  return type_element_count(type) == op->operand_count ||
         op_error(op, "needs an operand per element of %T, but has %zu", type, (size_t)op->operand_count);
}

// from_elements(c0, c1) -> a constant
static FoldStatus fold_from_elements(Fold *fold) {
  Type *type = op_result_type(fold->op, 0), *element = type_element(type);
  Attrs constants = {fold->constants, fold->op->operand_count};
  FOR_EACH(constant, constants)
    if (!is_number_of(constant, element) && !complex_is_constant(constant, element)) return FOLD_FAILED;
  return dense_is_raw(element) ? fold_to_attr(fold, dense_from_attrs(type, constants)) : FOLD_FAILED;
}

const OpDef tensor_from_elements = {
    .name = "tensor.from_elements",
    .signature = "(elements: ElementOf<T>...) -> (result: T) where T: RankedTensor",
    .format = "$elements attr-dict `:` type($result)",
    .traits = PURE,
    .verify = verify_from_elements,
    .result_name = "from_elements",
    .fold = fold_from_elements,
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
    .patterns = PATTERNS(fold_constant_sizes),
    .models = MODELS(SHARED_MODEL(ReifyInterface, &reify_from_last_operands),
                     SHARED_MODEL(ValueBoundsInterface, &bounds_from_last_operands)),
};

const OpDef tensor_yield = {
    .name = "tensor.yield",
    .signature = "(value: Any)",
    .format = "$value attr-dict `:` type($value)",
    .traits = PURE | TERMINATOR | RETURN_LIKE,
    .parents = OPS(&tensor_generate, &tensor_pad),
};

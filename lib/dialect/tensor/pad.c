// Padding a tensor.
#include "dialect/tensor/internal.h"

Value *tensor_pad_value(const Op *op) {
  Value *value = tensor_yielded(op);
  return value_constant(value) || value_block(value) != op_body(op, 0) ? value : NULL;
}

// The size of a dimension of `source` after the op's static padding.
static int64_t padded_size(const Op *op, Type *source, size_t dim) {
  return size_add(size_add(type_dim(source, dim), attr_i64s(op_attr(op, PAD_STATIC_LOW)).items[dim]),
                  attr_i64s(op_attr(op, PAD_STATIC_HIGH)).items[dim]);
}

static bool verify_pad(Op *op) {
  Type *source = tensor_source_type(op), *result = op_result_type(op, 0);
  if (!mixed_verify(op, PAD_STATIC_LOW, PAD_LOW, type_rank(source), "low padding") ||
      !mixed_verify(op, PAD_STATIC_HIGH, PAD_HIGH, type_rank(source), "high padding"))
    return false;
  if (type_rank(source) != type_rank(result)) return op_error(op, "needs the same rank in %T and %T", source, result);
  FOR_EACH(size, type_shape(result)) {
    int64_t padded = padded_size(op, source, size_index);
    if (padded != DYNAMIC && padded != size)
      return op_error(op, "pads dimension %zu to %ld, which %T does not say", size_index, padded, result);
  }
  return true;
}

const OpDef tensor_pad = {
    .name = "tensor.pad",
    .signature = "(source: RankedTensor, low: index..., high: index...) -> (result: RankedTensor)"
                 "{static_low: I64Array, static_high: I64Array, nofold: Unit?} [region: Block]",
    .format = "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low)"
              " `high` `` custom<DynamicIndexList>($high, $static_high) $region attr-dict"
              " `:` type($source) `to` type($result)",
    .traits = PURE,
    .terminator = &tensor_yield,
    .verify = verify_pad,
    .verify_regions = tensor_verify_body,
    .result_name = "padded",
};

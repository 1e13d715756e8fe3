// What tensor's ops tell the analyses of their sizes.
#include "analysis/facts.h"
#include "dialect/tensor/internal.h"

// The dimensions that a slice drops are static.
static Linear extracted_dim(Facts *facts, Moment moment, Op *op, Value *result, size_t dim) {
  return facts_dynamic_size(facts, moment, result, dim, slice_dynamics(op, SLICE_SIZES));
}

static Linear padded_dim(Facts *facts, Moment moment, Op *op, UNUSED Value *result, size_t dim) {
  Linear size = facts_dim(facts, moment, op_operand(op, TENSOR_PAD_SOURCE), dim);
  size = linear_add(&facts->system, size, 1,
                    facts_entry(facts, moment, mixed_at(op, TENSOR_PAD_STATIC_LOW, TENSOR_PAD_LOW, dim)));
  return linear_add(&facts->system, size, 1,
                    facts_entry(facts, moment, mixed_at(op, TENSOR_PAD_STATIC_HIGH, TENSOR_PAD_HIGH, dim)));
}

const ValueBoundsInterface tensor_slice_bounds = {.of_dim = extracted_dim};
const ValueBoundsInterface tensor_pad_bounds = {.of_dim = padded_dim};

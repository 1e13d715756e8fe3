// What memref's ops tell the analyses: where their memory comes from, and their sizes.
#include "analysis/facts.h"
#include "dialect/memref/internal.h"

static Linear allocated_dim(Facts *facts, Moment moment, Op *op, Value *result, size_t dim) {
  return facts_dynamic_size(facts, moment, result, dim, op_group(op, ALLOC_SIZES));
}

// The dimensions that a subview drops are static.
static Linear subview_dim(Facts *facts, Moment moment, Op *op, Value *result, size_t dim) {
  return facts_dynamic_size(facts, moment, result, dim, slice_dynamics(op, SLICE_SIZES));
}

static Attr *global_name(Op *op) { return op_attr(op, MEMREF_GLOBAL_SYM_NAME); }

#define INSIDE_SOURCE SHARED_MODEL(ViewInterface, &view_inside_first_operand)

const ValueBoundsInterface memref_allocation_bounds = {.of_dim = allocated_dim};
const Model memref_alloc_models[] = {
    MODEL(HeapAllocationInterface, 0), SHARED_MODEL(ValueBoundsInterface, &memref_allocation_bounds), {0}};
const Model memref_get_global_models[] = {MODEL(GlobalAddressInterface, global_name), {0}};
const Model memref_subview_models[] = {INSIDE_SOURCE, MODEL(ValueBoundsInterface, .of_dim = subview_dim), {0}};
const Model memref_view_models[] = {INSIDE_SOURCE, SHARED_MODEL(ValueBoundsInterface, &bounds_from_last_operands), {0}};
const Model memref_cast_models[] = {INSIDE_SOURCE, SHARED_MODEL(ValueBoundsInterface, &bounds_like_first_operand), {0}};
const Model memref_dim_models[] = {MODEL(ShapeQueryInterface, 0),
                                   SHARED_MODEL(IntRangeInterface, &range_not_negative),
                                   SHARED_MODEL(ValueBoundsInterface, &bounds_of_dim_op),
                                   {0}};

// What may be inlined into affine loops and conditionals, where a callee's symbols may start to vary.
#include "dialect/affine/affine.h"
#include "ir/control_flow.h"

static bool stays_valid(Value *value, bool is_dim, Op *call) {
  Op *op = value_op(value);
  if (op) return op_has(op, CONSTANT_LIKE) || (is_dim && op_is(op, &affine_apply));
  Value *passed = values_at(op_as_call(call)->arguments(call), value_index(value));
  return (is_dim ? affine_is_dim : affine_is_symbol)(passed, affine_scope(call));
}

static bool can_hold(Op *op, Op *call) {
  bool accesses = op_is(op, &affine_load) || op_is(op, &affine_store) || op_is(op, &affine_vector_load) ||
                  op_is(op, &affine_vector_store);
  if (!accesses && !op_is(op, &affine_apply)) return op_has(op, NO_EFFECTS) && !op_region_count(op);
  FOR_VALUES(input, affine_op_inputs(op))
    if (!stays_valid(input, input_index < affine_dim_count(affine_op_map(op)), call)) return false;
  return true;
}

static bool allows_body(Op *call, Region *body) {
  if (!region_has_one_block(body)) return false;
  FOR_OPS(op, body->first)
    if (!can_hold(op, call)) return false;
  return true;
}

const InliningInterface affine_inlining = {.allows_body = allows_body};

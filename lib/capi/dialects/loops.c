// mlir-c/Loops.h.
#include "mlir-c/Loops.h"

#include "capi/wrap.h"
#include "dialect/affine/affine.h"
#include "dialect/affine/transforms/transforms.h"
#include "dialect/scf/scf.h"
#include "dialect/scf/transforms/transforms.h"
#include "ir/verify/verifier.h"
#include "support/map.h"

// Unrolling reads the ops that the bounds of the loop come from.
static bool sources_are_valid(Op *loop) {
  LOCAL_MAP(seen);
  LOCAL_VEC(OpVec, pending);
  vec_push(&pending, loop);
  while (pending.size) {
    FOR_VALUES(operand, op_operands(vec_pop(&pending))) {
      Op *source = value_op(operand) ? value_op(operand) : block_parent_op(value_block(operand));
      if (!source || !type_is_int_or_index(value_type(operand)) || !map_add(&seen, source)) continue;
      if (!op_has(source, ISOLATED) && !op_verify_alone(source)) return false;
      vec_push(&pending, source);
    }
  }
  return true;
}

static bool is_counted_loop(const char *caller, MlirOperation loop) {
  Op *op = unwrap(loop);
  return VALID(loop) && ATTACHED(loop) &&
         ENSURE(op_is(op, &scf_for) || op_is(op, &affine_for), loop, "'loop' is '%O', not 'scf.for' or 'affine.for'",
                op) &&
         ENSURE(op_verify(op) && sources_are_valid(op), loop, "'loop', or an op that it depends on, is not valid");
}

MlirLogicalResult mlircLoopUnroll(MlirOperation loop, int64_t factor) {
  if (!is_counted_loop(__func__, loop) || !ENSURE(factor > 0, loop, "'factor' is %ld, but must be positive", factor))
    return wrap_result(false);
  return wrap_result((op_is(unwrap(loop), &scf_for) ? scf_unroll : affine_unroll)(unwrap(loop), (uint64_t)factor));
}

MlirLogicalResult mlircLoopUnrollFully(MlirOperation loop) {
  if (!is_counted_loop(__func__, loop)) return wrap_result(false);
  return wrap_result((op_is(unwrap(loop), &scf_for) ? scf_unroll_fully : affine_unroll_fully)(unwrap(loop)));
}

// Marks the buffers that a program manages by itself, before bufferization adds others.
#include "analysis/alias.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/bufferization/transforms/passes.h"
#include "ir/walk.h"

// What frees a buffer is marked only if that surely comes from one of the program's own allocations.
static bool is_the_programs(Op *op) {
  if (!op_is(op, &memref_dealloc) && !op_is(op, &memref_realloc))
    return op_is(op, &memref_alloc) || op_is(op, &bufferization_clone);
  Op *source = value_op(memref_root(op_operand(op, 0)));
  return source && bufferization_is_manual(source);
}

static PassResult run(UNUSED const Pass *pass, Op *root) {
  PassResult result = PASS_UNCHANGED;
  FOR_NESTED(op, root) {
    if (!is_the_programs(op)) continue;
    bufferization_mark_manual(op);
    result = PASS_CHANGED;
  }
  return result;
}

const PassDef keep_manual_buffers_pass = {
    "bufferization-keep-manual",
    "BufferizationKeepManualPass",
    "Mark the allocations that exist so far, and what frees them, so that deallocation leaves them alone",
    .family = "Bufferization",
    .is_own = true,
    .dialects = DIALECTS(&bufferization_dialect),
    .run = run,
};

// Repeating and inlining the body of a loop.
#include "dialect/memref/loop_bodies.h"

#include "dialect/memref/memref.h"
#include "ir/clone.h"

void loop_repeat_body(Op *loop, uint64_t factor, AdvanceFn advance) {
  const LoopInterface *methods = op_as_loop(loop);
  Block *body = op_body(loop, 0);
  Op *yield = body->last;
  Rewriter rewriter = rewriter_new(point_before(yield), op_loc(loop));
  memref_scope_copies(&rewriter, loop, factor);
  Op *last = yield->prev;
  LOCAL_VEC(ValueVec, carried);
  values_append(&carried, op_operands(yield));
  bool uses_induction = value_is_used(block_arg(body, 0));
  LOCAL_MAP(mapping);
  for (uint64_t copy = 1; copy < factor; copy++) {
    map_clear(&mapping);
    mapping_put_values(&mapping, methods->carried(loop), values_of(carried));
    if (uses_induction) map_put(&mapping, block_arg(body, 0), advance(&rewriter, loop, copy));
    for (Op *op = last ? body->first : NULL; op; op = op == last ? NULL : op->next)
      rewriter_clone(&rewriter, op, &mapping);
    FOR_VALUES(value, op_operands(yield)) carried.items[value_index] = mapping_value(&mapping, value);
  }
  op_set_operands(yield, values_of(carried));
}

void loop_inline_body(Op *loop, Value *induction) {
  const LoopInterface *methods = op_as_loop(loop);
  Block *body = op_body(loop, 0);
  Rewriter rewriter = {.context = op_context(loop)};
  memref_keep_scope(&rewriter, loop);
  if (induction) value_replace_uses(block_arg(body, 0), induction);
  rewriter_replace_all_uses(&rewriter, methods->carried(loop), methods->inits(loop));
  rewriter_replace_all_uses(&rewriter, op_results(loop), methods->yielded(loop));
  while (body->first != body->last) op_move(body->first, loop->block, loop);
  op_erase(loop);
}

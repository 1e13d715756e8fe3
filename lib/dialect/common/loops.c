// Finding, copying and flattening loops.
#include "dialect/common/loops.h"
#include "dialect/memref/memref.h"
#include "ir/context/diagnostic.h"
#include "ir/control_flow.h"
#include "ir/walk.h"

typedef struct Collector {
  const OpDef *def;
  OpVec *ops;
} Collector;

static WalkResult collect(Op *op, void *user) {
  Collector *collector = user;
  if (op_is(op, collector->def)) vec_push(collector->ops, op);
  return WALK_ADVANCE;
}

void collect_ops(Op *root, const OpDef *def, OpVec *ops) {
  FOR_REGIONS(region, root) region_walk(region, POST_ORDER, collect, &(Collector){def, ops});
}

void collect_innermost(Op *root, const OpDef *def, OpVec *ops) {
  LOCAL_VEC(OpVec, all);
  collect_ops(root, def, &all);
  FOR_EACH(op, all)
    if (!op_index || !op_contains(op, all.items[op_index - 1])) vec_push(ops, op);
}

bool loop_spend_copies(Op *loop, uint64_t copies, uint64_t *budget) {
  uint128_t ops = 0;
  FOR_NESTED(op, loop) ops += copies;
  if (ops > *budget) return op_error(loop, "is not unrolled: that would add more than %d operations", UNROLL_LIMIT);
  *budget -= (uint64_t)ops;
  return true;
}

Op *loop_append_copy(Rewriter *rewriter, Op *loop) {
  rewriter->at = point_after(loop);
  Op *copy = rewriter_clone(rewriter, loop, NULL);
  rewriter_replace_all_uses(rewriter, op_results(loop), op_results(copy));
  Values inits = op_as_loop(copy)->inits(copy);
  FOR_VALUES(result, op_results(loop)) use_set(values_use(inits, result_index), result);
  return copy;
}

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

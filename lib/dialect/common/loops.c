// Finding, copying and flattening loops.
#include "dialect/common/loops.h"
#include "interfaces/unique.h"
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
  if (!body_can_be_copied(loop)) return op_error(loop, "holds an op that must not be copied");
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

// The driver that offers each op to the patterns once.
#include "ir/context/pin.h"
#include "ir/walk.h"
#include "rewrite/driver.h"

static WalkResult list_op(Op *op, void *ops) {
  vec_push((OpVec *)ops, op);
  return WALK_ADVANCE;
}

// The journal keeps the memory of erased ops, so a pattern may erase any.
void apply_patterns_once(Op *root, const PatternSet *patterns, bool verifies) {
  PIN_OP(root);
  PIN(patterns);
  CLEANUP(supervisor_release) Supervisor supervisor = {.root = root};
  if (!supervisor_watch(&supervisor)) return;
  Rewriter rewriter = {op_context(root), .listener = patterns->listener};
  LOCAL_VEC(OpVec, ops);
  FOR_REGIONS(region, root) region_walk(region, POST_ORDER, list_op, &ops);
  FOR_EACH(op, ops)
    if (op->block && !supervisor.has_stopped) pattern_set_apply(patterns, &rewriter, op, &supervisor);
  if (verifies) supervisor_verdict(&supervisor);
}

// Finds the ops that a partial lowering leaves for later.
#include "dialect/common/waiting.h"

#include "dialect/affine/affine.h"
#include "dialect/linalg/linalg.h"
#include "ir/walk.h"

void find_waiting_ops(Op *root, Map *waiting) {
  FOR_NESTED(op, root) {
    if (op->info->dialect && op->info->dialect->def == &affine_dialect) affine_find_relied_on(op, waiting);
    if (!op_region_count(op) || !linalg_is_named_contraction(op)) continue;
    FOR_OPS(inner, op_body(op, 0))
      if (!op_def(inner)->verify_symbol_uses) map_add(waiting, inner); // such an op must follow its symbol
  }
}

void drop_waiting_ops(Op *root, OpVec *ops) {
  LOCAL_MAP(waiting);
  if (ops->size) find_waiting_ops(root, &waiting);
  size_t kept = 0;
  FOR_EACH(op, *ops)
    if (!map_has(&waiting, op)) ops->items[kept++] = op;
  ops->size = kept;
}

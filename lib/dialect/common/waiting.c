// Finds the ops that a partial lowering leaves for later.
#include "dialect/common/waiting.h"

#include "ir/context/context.h"
#include "ir/walk.h"

DEFINE_INTERFACE(RelianceInterface);

typedef struct Reliant {
  const Dialect *dialect;
  const RelianceInterface *methods;
} Reliant;

typedef VEC(Reliant) ReliantVec;

void find_waiting_ops(Op *root, Map *waiting) {
  LOCAL_VEC(ReliantVec, reliant);
  FOR_DIALECTS(dialect, op_context(root)) {
    const RelianceInterface *methods = model_find(dialect->def->models, INTERFACE(RelianceInterface));
    if (methods) vec_push(&reliant, (Reliant){dialect, methods});
  }
  if (!reliant.size) return;
  FOR_NESTED(op, root) {
    FOR_EACH(each, reliant)
      if (each.dialect == op->info->dialect) each.methods->find_relied_on(op, waiting);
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

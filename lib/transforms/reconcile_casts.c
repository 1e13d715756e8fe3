// The reconcile-unrealized-casts pass.
#include "ir/walk.h"
#include "rewrite/reconcile.h"
#include "transforms/passes.h"

static PassResult run(UNUSED const Pass *pass, Op *root) {
  LOCAL_VEC(OpVec, casts);
  FOR_NESTED(op, root)
    if (op_is(op, &builtin_unrealized_conversion_cast)) vec_push(&casts, op);
  if (!casts.size) return PASS_UNCHANGED;
  reconcile_casts(&casts);
  return PASS_CHANGED;
}

const PassDef reconcile_unrealized_casts_pass = {
    "reconcile-unrealized-casts",
    "ReconcileUnrealizedCastsPass",
    "Erase the casts that conversions left behind and that cancel out",
    .family = "Conversion",
    .run = run,
};

// Builds ops through a rewriter.
#include "rewrite/build.h"

#include "ir/context/context.h"

#include <assert.h>

static Op *create(const Rewriter *rewriter, const OpDef *def, OpState *state) {
  assert(rewriter->loc.attr && "the rewriter has no location");
  state->info = op_info_of(rewriter->context, def);
  state->loc = rewriter->loc;
  return op_create_complete(*state);
}

Op *build_state(Rewriter *rewriter, const OpDef *def, OpState *state) {
  return rewriter_insert(rewriter, create(rewriter, def, state));
}

Value *build_state_or_fold(Rewriter *rewriter, const OpDef *def, OpState *state) {
  LOCAL_VEC(ValueVec, results);
  rewriter_insert_or_fold(rewriter, create(rewriter, def, state), &results);
  return results.size ? results.items[0] : NULL;
}

bool replace_with_state(Rewriter *rewriter, Op *op, const OpDef *def, OpState *state) {
  return rewriter_replace_with_op(rewriter, op, build_state(rewriter, def, state));
}

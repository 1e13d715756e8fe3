// The driver that offers each op to the patterns once.
#include "ir/walk.h"
#include "rewrite/driver.h"

typedef struct Offer {
  const PatternSet *patterns;
  Rewriter rewriter;
} Offer;

static WalkResult offer_op(Op *op, void *user) {
  Offer *offer = user;
  pattern_set_apply(offer->patterns, &offer->rewriter, op);
  return WALK_ADVANCE;
}

void apply_patterns_once(Op *op, const PatternSet *patterns) {
  Offer offer = {patterns, {.context = op_context(op)}};
  FOR_REGIONS(region, op) region_walk(region, POST_ORDER, offer_op, &offer);
}

// Making values available earlier.
#include "rewrite/hoist.h"

#include "interfaces/effects.h"
#include "ir/verify/dominance.h"

// Whether an op that may trap would come before one that may keep it from running.
static bool overtakes_a_stop(const Map *needed, Op *op) {
  bool may_have_stopped = false;
  for (size_t left = needed->size; left; op = op->next) {
    if (!map_has(needed, op)) {
      may_have_stopped = may_have_stopped || !op_surely_returns(op);
      continue;
    }
    if (may_have_stopped && !op_is_speculatable(op)) return true;
    left--;
  }
  return false;
}

bool hoist_definitions(Rewriter *rewriter, Values values, Op *op) {
  LOCAL_DOMINANCE(dominance);
  LOCAL_MAP(needed);
  LOCAL_VEC(ValueVec, pending);
  values_append(&pending, values);
  while (pending.size) {
    Value *value = vec_pop(&pending);
    Op *definition = value_op(value);
    if (value_properly_dominates(&dominance, value, op)) continue;
    if (!definition || definition == op || definition->block != op->block || op_region_count(definition) ||
        !op_is_effect_free(definition))
      return false;
    if (map_add(&needed, definition)) values_append(&pending, op_operands(definition));
  }
  if (overtakes_a_stop(&needed, op)) return false;
  for (Op *later = op->next, *next; needed.size; later = next) {
    next = later->next;
    if (!map_has(&needed, later)) continue;
    map_remove(&needed, later);
    rewriter_move(rewriter, later, point_before(op));
  }
  return true;
}

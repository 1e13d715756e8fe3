// What ops do to memory, and what follows from that.
#pragma once

#include "ir/context/context.h"
#include "ir/op.h"

// Appends the op's own effects, without those of the ops inside it. Returns false if it does not state them.
bool op_effects(Op *op, EffectVec *effects);
// Appends its effects and, through RECURSIVE_EFFECTS, those of the ops inside it. Returns false if any are unknown.
bool op_effects_recursive(Op *op, EffectVec *effects);
// Whether it is known to have no effect, inside it neither.
bool op_is_effect_free(Op *op);
// Whether it may run where it otherwise would not.
bool op_is_speculatable(Op *op);
// Whether control is known to go on after it: nothing inside it can end the program, or loop without a bound.
bool op_surely_returns(Op *op);
// Whether it is unregistered, and the context's user vouches that such ops touch no memory but their operands.
static inline bool op_is_assumed_harmless(const Op *op) {
  return op_has(op, UNREGISTERED) && op_context(op)->assumes_like_mlir;
}
// Whether it could be erased if its results were unused: it is no terminator or symbol, and at most reads and
// allocates.
bool op_is_removable(Op *op);
static inline bool op_is_trivially_dead(Op *op) { return !op_is_used(op) && op_is_removable(op); }

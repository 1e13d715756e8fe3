// Dominance and post-dominance, with a tree per region that is built on first need.
#pragma once

#include "ir/op.h"
#include "support/map.h"

// Zero asks about dominance; set `post` to ask about post-dominance instead. It holds while no edge changes.
typedef struct Dominance {
  Map trees;
  bool post;
} Dominance;

#define LOCAL_DOMINANCE(name) CLEANUP(dominance_clear) Dominance name = {0}

// Forgets and frees the trees. It stays usable.
void dominance_clear(Dominance *dominance);

// "Properly" excludes the thing itself, except in a graph region. An op or block dominates what is nested in it, but
// an op's results do not. Everything dominates an unreachable block of its region.
bool properly_dominates_op(Dominance *dominance, Op *a, Op *b);
bool properly_dominates_block(Dominance *dominance, Block *a, Block *b);
bool value_properly_dominates(Dominance *dominance, Value *value, Op *op);
static inline bool dominates_op(Dominance *dominance, Op *a, Op *b) {
  return a == b || properly_dominates_op(dominance, a, b);
}
static inline bool dominates_block(Dominance *dominance, Block *a, Block *b) {
  return a == b || properly_dominates_block(dominance, a, b);
}
// From the entry of its region.
bool dominance_is_reachable(Dominance *dominance, Block *block);
// The nearest block that dominates both, looking outward to a common region; or NULL.
Block *dominance_common(Dominance *dominance, Block *a, Block *b);
// The nearest block that properly dominates it in its region; NULL for the entry and for unreachable blocks.
Block *dominance_parent(Dominance *dominance, Block *block);
// Its position in a pre-order walk of the tree, from 1; 0 if it is unreachable.
size_t dominance_order(Dominance *dominance, Block *block);
// The blocks that `block` immediately dominates, in the order of a depth-first search from the entry.
Blocks dominance_children(Dominance *dominance, Block *block);

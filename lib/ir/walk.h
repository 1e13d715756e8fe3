// Walks over nested ops, without recursion or allocation.
#pragma once

#include "ir/op.h"

// The first op in this region or a later one of the same op, or NULL.
Op *walk_first_from(const Region *region);
// The op that follows the end of `block` in the regions of its parent op, or NULL.
Op *walk_next_after(const Block *block);

// The first op directly inside `op`, or NULL.
static inline Op *op_first_child(const Op *op) {
  return op_region_count(op) ? walk_first_from(op_region(op, 0)) : NULL;
}
// The next op directly inside the same parent, or NULL.
static inline Op *op_next_sibling(const Op *op) {
  op_prefetch_following(op);
  return op->next ? op->next : walk_next_after(op->block);
}

// The same, backward.
Op *walk_last_until(const Region *region);
Op *walk_previous_before(const Block *block);
static inline Op *op_previous_sibling(const Op *op) { return op->prev ? op->prev : walk_previous_before(op->block); }
// The last op inside the last op inside... `op`; or `op` itself.
static inline Op *op_innermost_last(Op *op) {
  while (op_region_count(op)) {
    Op *child = walk_last_until(op_region(op, op_region_count(op) - 1));
    if (!child) break;
    op = child;
  }
  return op;
}

// The op after `op` in a pre-order walk of `root` that does not enter `op`, or NULL.
static inline Op *walk_skip(const Op *root, const Op *op) {
  for (; op != root; op = op_parent(op)) {
    Op *next = op_next_sibling(op);
    if (next) return next;
  }
  return NULL;
}
// The op after `op` in a pre-order walk of `root`, or NULL.
static inline Op *walk_next(const Op *root, const Op *op) {
  Op *child = op_first_child(op);
  return child ? child : walk_skip(root, op);
}
// Loops in pre-order over the ops inside `root`, which is not among them. The body does not erase or move ops.
#define FOR_NESTED(op, root) for (Op *op = op_first_child(root); op; op = walk_next(root, op))

// In the order of MlirWalkResult and MlirWalkOrder.
typedef enum WalkResult { WALK_ADVANCE, WALK_INTERRUPT, WALK_SKIP } WalkResult;
typedef enum WalkOrder { PRE_ORDER, POST_ORDER } WalkOrder;
typedef WalkResult (*WalkFn)(Op *op, void *user);

// Visit `op` and all ops inside it, or all ops inside `region`. The callback may erase the op that it is given: in
// post-order always, in pre-order if it then skips. They return false if interrupted.
bool op_walk(Op *op, WalkOrder order, WalkFn visit, void *user);
bool region_walk(Region *region, WalkOrder order, WalkFn visit, void *user);

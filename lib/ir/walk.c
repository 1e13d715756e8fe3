// Walks over nested ops.
#include "ir/walk.h"

static Op *first_from_block(const Block *block) {
  while (block && !block->first) block = block->next;
  return block ? block->first : NULL;
}

static Op *first_in_later_region(const Region *region) {
  if (!region || !region->op) return NULL;
  for (const Region *end = op_region(region->op, 0) + op_region_count(region->op); ++region != end;) {
    Op *op = first_from_block(region->first);
    if (op) return op;
  }
  return NULL;
}

Op *walk_first_from(const Region *region) {
  Op *op = first_from_block(region->first);
  return op ? op : first_in_later_region(region);
}

Op *walk_next_after(const Block *block) {
  Op *op = first_from_block(block->next);
  return op ? op : first_in_later_region(block->region);
}

static Op *last_until_block(const Block *block, const Region *region) {
  for (;; block = (--region)->last) {
    while (block && !block->last) block = block->prev;
    if (block) return block->last;
    if (!region || !region->op || !region_index(region)) return NULL;
  }
}

Op *walk_last_until(const Region *region) { return last_until_block(region->last, region); }
Op *walk_previous_before(const Block *block) { return last_until_block(block->prev, block->region); }

// Where a walk goes on after an op, which the visit may erase. As in MLIR, it looks ahead only within the block.
typedef struct Resumption {
  Op *next;
  Block *block;
} Resumption;

static Resumption resumption_after(const Op *op) {
  op_prefetch_following(op);
  return (Resumption){op->next, op->block};
}

static Op *resume(Resumption at) { return at.next ? at.next : walk_next_after(at.block); }

static bool walk_pre_order(Op *root, WalkFn visit, void *user) {
  WalkResult result = visit(root, user);
  if (result != WALK_ADVANCE) return result == WALK_SKIP;
  LOCAL_VEC(VEC(Resumption), entered);
  for (Op *op = op_first_child(root); op;) {
    Resumption after = resumption_after(op);
    result = visit(op, user);
    if (result == WALK_INTERRUPT) return false;
    Op *child = result == WALK_SKIP ? NULL : op_first_child(op);
    if (child) vec_push(&entered, after);
    op = child ? child : resume(after);
    while (!op && entered.size) op = resume(vec_pop(&entered));
  }
  return true;
}

static Op *innermost_first(Op *op) {
  for (Op *child = op_first_child(op); child; child = op_first_child(op)) op = child;
  return op;
}

static bool walk_post_order(Op *root, WalkFn visit, void *user) {
  for (Op *op = innermost_first(root); op != root;) {
    Resumption after = resumption_after(op);
    if (visit(op, user) == WALK_INTERRUPT) return false;
    Op *sibling = resume(after);
    op = sibling ? innermost_first(sibling) : block_parent_op(after.block);
  }
  return visit(root, user) != WALK_INTERRUPT;
}

bool op_walk(Op *op, WalkOrder order, WalkFn visit, void *user) {
  return order == PRE_ORDER ? walk_pre_order(op, visit, user) : walk_post_order(op, visit, user);
}

bool region_walk(Region *region, WalkOrder order, WalkFn visit, void *user) {
  FOR_BLOCKS_SAFE(block, region) {
    FOR_OPS_SAFE(op, block) {
      if (!(op_region_count(op) ? op_walk(op, order, visit, user) : visit(op, user) != WALK_INTERRUPT)) return false;
    }
  }
  return true;
}

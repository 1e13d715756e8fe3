// Walks over nested ops.
#include "ir/walk.h"

static Op *first_from_block(const Block *block) {
  while (block && !block->first) block = block->next;
  return block ? block->first : NULL;
}

static Op *first_in_later_region(const Region *region) {
  if (!region || !region->op) return NULL;
  for (const Region *end = op_region(region->op, op_region_count(region->op)); ++region != end;) {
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

// Each step finds its successor before the visit, which may erase the op.
static bool walk_pre_order(Op *root, WalkFn visit, void *user) {
  LOCAL_VEC(OpVec, resume); // for each op that was entered, where to go on after it
  for (Op *op = root; op;) {
    Op *next = op == root ? NULL : op_next_sibling(op);
    WalkResult result = visit(op, user);
    if (result == WALK_INTERRUPT) return false;
    Op *child = result == WALK_SKIP ? NULL : op_first_child(op);
    if (child && next) vec_push(&resume, next);
    op = child ? child : next ? next : resume.size ? vec_pop(&resume) : NULL;
  }
  return true;
}

static Op *innermost_first(Op *op) {
  for (Op *child; (child = op_first_child(op));) op = child;
  return op;
}

static bool walk_post_order(Op *root, WalkFn visit, void *user) {
  for (Op *op = innermost_first(root); op != root;) {
    Op *sibling = op_next_sibling(op), *parent = op_parent(op);
    if (visit(op, user) == WALK_INTERRUPT) return false;
    op = sibling ? innermost_first(sibling) : parent;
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

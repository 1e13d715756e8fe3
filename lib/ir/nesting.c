// Containment, and uses that reach into a block or region from outside.
#include "ir/nesting.h"

#include "ir/walk.h"

// Loops in pre-order over all ops in the blocks from `first_block` up to `end_block`.
#define FOR_OPS_UNDER(op, first_block, end_block)                                                                      \
  for (const Block *block_ = first_block; block_ != (end_block); block_ = block_->next)                                \
    FOR_OPS(root_, block_)                                                                                             \
      for (Op *op = root_; op; op = walk_next(root_, op))

// Each step outward from `inner` passes another op of `block`, so their number bounds the search.
bool block_contains_op(const Block *block, const Op *inner) {
  FOR_OPS_UNDER(bound, block, block->next) {
    if (!inner || inner->block == block) return inner != NULL;
    inner = op_parent(inner);
  }
  return false;
}

bool op_contains_block(const Op *op, const Block *block) {
  const Op *above = block_parent_op(block);
  for (const Op *bound = op; above && bound; above = op_parent(above), bound = walk_next(op, bound))
    if (above == op) return true;
  return false;
}

bool op_contains_value(const Op *op, const Value *value) {
  return value_op(value) == op || (value_block(value) && op_contains_block(op, value_block(value)));
}

static bool has_unmarked_user(const Use *use) {
  while (use && (use_owner(use)->flags & OP_MARKED)) use = use_next(use);
  return use != NULL;
}

static bool values_have_unmarked_user(Values values) {
  FOR_VALUES(value, values) {
    if (has_unmarked_user(value->first_use)) return true;
  }
  return false;
}

static bool blocks_have_unmarked_user(const Block *first, const Block *end) {
  for (const Block *block = first; block != end; block = block->next)
    if (has_unmarked_user(block->first_use) || values_have_unmarked_user(block_args(block))) return true;
  return false;
}

static bool op_has_unmarked_user(const Op *op) {
  FOR_REGIONS(region, op) {
    if (blocks_have_unmarked_user(region->first, NULL)) return true;
  }
  return values_have_unmarked_user(op_results(op));
}

static bool blocks_are_used_outside(Block *first, Block *end) {
  FOR_OPS_UNDER(op, first, end) op->flags |= OP_MARKED;
  bool is_used = blocks_have_unmarked_user(first, end);
  FOR_OPS_UNDER(op, first, end) is_used = is_used || op_has_unmarked_user(op);
  FOR_OPS_UNDER(op, first, end) op->flags &= ~OP_MARKED;
  return is_used;
}

bool block_is_used_outside(Block *block) { return blocks_are_used_outside(block, block->next); }
bool region_is_used_outside(Region *region) { return blocks_are_used_outside(region->first, NULL); }

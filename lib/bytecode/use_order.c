// Compares uses by the place of their ops in a pre-order walk.
#include "bytecode/use_order.h"

static size_t depth_of(const Op *op) {
  size_t depth = 0;
  for (op = op_parent(op); op; op = op_parent(op)) depth++;
  return depth;
}

static size_t position_of(Block *block, Map *positions) {
  if (!map_has(positions, block)) {
    size_t position = 0;
    FOR_BLOCKS(each, block->region) map_entry(positions, each)->number = position++;
  }
  return map_find(positions, block)->number;
}

// Two different ops under one root. One that holds the other comes first.
static bool comes_before(Op *a, Op *b, Map *positions) {
  if (a->block == b->block) return op_is_before(a, b);
  size_t a_depth = depth_of(a), b_depth = depth_of(b);
  for (size_t depth = a_depth; depth > b_depth; depth--) a = op_parent(a);
  for (size_t depth = b_depth; depth > a_depth; depth--) b = op_parent(b);
  if (a == b) return a_depth < b_depth;
  for (; op_parent(a) != op_parent(b); a = op_parent(a)) b = op_parent(b);
  if (!op_parent(a)) return a_depth < b_depth;
  if (a->block == b->block) return op_is_before(a, b);
  if (a->block->region != b->block->region) return a->block->region < b->block->region;
  return position_of(a->block, positions) < position_of(b->block, positions);
}

static bool is_later(Use *a, Use *b, Map *positions) {
  return use_owner(a) == use_owner(b) ? a > b : comes_before(use_owner(b), use_owner(a), positions);
}

static const Op *root_of(const Op *op) {
  while (op_parent(op)) op = op_parent(op);
  return op;
}

// Whether the user is under another root than the block, as a detached copy of an op is.
static inline bool is_stray(const Op *user, const Block *block) {
  for (; user->block; user = block_parent_op(user->block)) {
    if (user->block->region == block->region) return false;
    if (!block_parent_op(user->block)) break;
  }
  return user != root_of(block_parent_op(block));
}

static inline Use *skip_strays(Value *value, Use *use) {
  const Block *block = value_block(value);
  while (use && use_owner(use)->block != block && is_stray(use_owner(use), block)) use = use_next(use);
  return use;
}

bool uses_are_in_usual_order(Value *value, Map *positions) {
  if (!value->first_use || !use_next(value->first_use)) return true;
  for (Use *use = skip_strays(value, value->first_use); use;) {
    Use *next = skip_strays(value, use_next(use));
    if (next && !is_later(use, next, positions)) return false;
    use = next;
  }
  return true;
}

void uses_in_list_order(Value *value, UseVec *uses) {
  for (Use *use = skip_strays(value, value->first_use); use; use = skip_strays(value, use_next(use)))
    vec_push(uses, use);
}

static int later_first(const void *a, const void *b, void *positions) {
  return is_later(*(Use *const *)a, *(Use *const *)b, positions) ? -1 : 1;
}

void uses_in_usual_order(Value *value, Map *positions, UseVec *uses) {
  uses_in_list_order(value, uses);
  if (uses->size) qsort_r((void *)uses->items, uses->size, sizeof(Use *), later_first, positions);
}

// Compares uses by the place of their ops in a pre-order walk.
#include "bytecode/use_order.h"

static size_t depth_of(const Op *op) {
  size_t depth = 0;
  while ((op = op_parent(op))) depth++;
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

bool uses_are_in_usual_order(Value *value, Map *positions) {
  for (Use *use = value->first_use; use && use_next(use); use = use_next(use))
    if (!is_later(use, use_next(use), positions)) return false;
  return true;
}

static int later_first(const void *a, const void *b, void *positions) {
  return is_later(*(Use *const *)a, *(Use *const *)b, positions) ? -1 : 1;
}

void uses_in_usual_order(Value *value, Map *positions, UseVec *uses) {
  FOR_USES(use, value) vec_push(uses, use);
  if (uses->size) qsort_r((void *)uses->items, uses->size, sizeof(Use *), later_first, positions);
}

// Liveness, by path exploration.
#include "analysis/liveness.h"

// The op directly in `region` that is `op` or holds it; NULL if there is none.
static Op *ancestor_in(Region *region, Op *op) {
  while (op && op_parent_region(op) != region) op = op_parent(op);
  return op;
}

// Fills a set with the blocks of the value's region at whose start it is live.
static void find_live_blocks(Value *value, Map *blocks) {
  Block *home = value_block(value);
  LOCAL_VEC(BlockVec, pending);
  FOR_USES(use, value) {
    Op *user = ancestor_in(home->region, use_owner(use));
    if (user) vec_push(&pending, user->block);
  }
  while (pending.size) {
    Block *block = vec_pop(&pending);
    if (block == home || block_is_entry(block) || !map_add(blocks, block)) continue;
    FOR_USES(edge, block) vec_push(&pending, use_owner(edge)->block);
  }
}

Op *value_last_user(Value *value, Block *block) {
  Op *last = NULL;
  FOR_USES(use, value) {
    Op *user = ancestor_in(block->region, use_owner(use));
    if (user && user->block == block && (!last || op_is_before(last, user))) last = user;
  }
  return last;
}

static bool is_defined_before(Value *value, Op *op) {
  return value_block(value) != op->block || !value_op(value) || op_is_before(value_op(value), op);
}

// For a block of another region than the value's.
static bool is_live_throughout(Value *value, Block *block) {
  Op *holder = ancestor_in(value_region(value), block_parent_op(block));
  if (!holder || !is_defined_before(value, holder)) return false;
  return value_last_user(value, holder->block) == holder || value_is_live_after(value, holder);
}

bool value_is_live_in(Value *value, Block *block) {
  if (block->region != value_region(value)) return is_live_throughout(value, block);
  LOCAL_MAP(live);
  find_live_blocks(value, &live);
  return map_has(&live, block);
}

bool value_is_live_out(Value *value, Block *block) {
  if (block->region != value_region(value)) return is_live_throughout(value, block);
  LOCAL_MAP(live);
  find_live_blocks(value, &live);
  for (size_t i = 0; block->last && i < op_successor_count(block->last); i++)
    if (map_has(&live, op_successor(block->last, i))) return true;
  return false;
}

bool value_is_live_after(Value *value, Op *op) {
  if (op_parent_region(op) != value_region(value)) return is_live_throughout(value, op->block);
  if (value_op(value) != op && !is_defined_before(value, op)) return false;
  Op *last = value_last_user(value, op->block);
  return (last && op_is_before(op, last)) || value_is_live_out(value, op->block);
}

// The order of the blocks does not show, since each has a list of its own.
void live_ins_add(LiveIns *live, Value *value) {
  LOCAL_MAP(blocks);
  find_live_blocks(value, &blocks);
  MAP_FOR(block, &blocks) {
    MapEntry *entry = map_entry(&live->blocks, block->key);
    if (!entry->value) entry->value = NEW(ValueVec);
    ValueVec *values = entry->value;
    vec_push(values, value);
  }
}

Values live_ins_of(const LiveIns *live, Block *block) {
  const ValueVec *values = map_get(&live->blocks, block);
  return values ? values_of(*values) : (Values){0};
}

void live_ins_free(LiveIns *live) {
  MAP_FOR(entry, &live->blocks) {
    vec_free(entry->value);
    free(entry->value);
  }
  map_free(&live->blocks);
}

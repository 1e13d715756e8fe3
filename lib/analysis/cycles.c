// Finds the strongly connected components of a region by Kosaraju's algorithm: in reverse post-order, a block's
// component is what reaches it among the blocks that have none yet.
#include "analysis/cycles.h"

void cycles_free(Cycles *cycles) {
  map_free(&cycles->regions);
  map_free(&cycles->cyclic);
}

static void take_component(Cycles *cycles, Map *unassigned, Block *head) {
  LOCAL_VEC(BlockVec, pending);
  FOR_USES(edge, head) vec_push(&pending, use_owner(edge)->block);
  while (pending.size) {
    Block *block = vec_pop(&pending);
    if (!map_has(unassigned, block)) continue;
    map_remove(unassigned, block);
    map_add(&cycles->cyclic, block);
    FOR_USES(edge, block) vec_push(&pending, use_owner(edge)->block);
  }
  map_remove(unassigned, head);
}

static void analyze(Cycles *cycles, Region *region) {
  LOCAL_VEC(BlockVec, order);
  LOCAL_MAP(unassigned);
  region_post_order(region, &order);
  FOR_EACH(block, order) map_add(&unassigned, block);
  while (order.size) {
    Block *block = vec_pop(&order);
    if (map_has(&unassigned, block)) take_component(cycles, &unassigned, block);
  }
}

bool block_is_on_cycle(Cycles *cycles, Block *block) {
  if (!block->prev) return false;
  if (map_add(&cycles->regions, block->region)) analyze(cycles, block->region);
  return map_has(&cycles->cyclic, block);
}

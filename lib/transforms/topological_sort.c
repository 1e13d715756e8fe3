// The topological-sort pass: in graph regions, puts definitions before their uses as far as cycles allow.
//
// The order is that of repeated sweeps over the block, each of which takes every op whose operands are placed.
#include "ir/walk.h"
#include "support/map.h"
#include "transforms/passes.h"

typedef struct Entry {
  Op *op;
  size_t position, sweep;
  size_t awaited; // uses, by it or inside it, of other ops that are not placed
  bool is_placed;
} Entry;

typedef struct Sort {
  Block *block;
  VEC(Entry) entries;
  Map by_op;
  VEC(Entry *) ready;
  size_t last_sweep;
} Sort;

// The entry of the op that is or holds the user; NULL for the terminator and for the defining op itself.
static Entry *user_of(const Sort *sort, const Use *use) {
  Op *op = block_ancestor_of(sort->block, use_owner(use));
  return op && op != value_op(use->value) ? map_get(&sort->by_op, op) : NULL;
}

static void make_ready(Sort *sort, Entry *entry) {
  entry->is_placed = true;
  sort->last_sweep = MAX(sort->last_sweep, entry->sweep);
  vec_push(&sort->ready, entry);
}

static void release_users(Sort *sort, const Entry *entry, size_t earliest_sweep) {
  FOR_VALUES(result, op_results(entry->op)) {
    FOR_USES(use, result) {
      Entry *user = user_of(sort, use);
      if (!user || user->is_placed) continue;
      user->sweep = MAX(MAX(user->sweep, earliest_sweep), entry->sweep + (user->position < entry->position));
      if (!--user->awaited) make_ready(sort, user);
    }
  }
}

static void assign_sweeps(Sort *sort) {
  FOR_EACH(entry, sort->entries) {
    FOR_VALUES(result, op_results(entry.op)) {
      FOR_USES(use, result)
        if (user_of(sort, use)) user_of(sort, use)->awaited++;
    }
  }
  Entry *entries = sort->entries.items;
  for (size_t i = 0; i < sort->entries.size; i++)
    if (!entries[i].awaited) make_ready(sort, &entries[i]);
  for (size_t first = 0, earliest_sweep = 0;; first++) {
    while (sort->ready.size) release_users(sort, vec_pop(&sort->ready), earliest_sweep);
    while (first < sort->entries.size && entries[first].is_placed) first++;
    if (first >= sort->entries.size) return;
    // Only cycles are left. The first op breaks one.
    entries[first].sweep = earliest_sweep = sort->last_sweep + 1;
    make_ready(sort, &entries[first]);
  }
}

static int compare_entries(const void *first, const void *second) {
  const Entry *a = first, *b = second;
  return (a->sweep != b->sweep ? a->sweep < b->sweep : a->position < b->position) ? -1 : 1;
}

static void sort_block(Block *block) {
  Sort sort = {.block = block};
  Op *end = block_terminator(block);
  for (Op *op = block->first; op != end; op = op->next)
    vec_push(&sort.entries, (Entry){op, .position = sort.entries.size});
  FOR_EACH(entry, sort.entries) map_put(&sort.by_op, entry.op, &sort.entries.items[entry_index]);
  assign_sweeps(&sort);
  if (sort.entries.size) qsort(sort.entries.items, sort.entries.size, sizeof(Entry), compare_entries);
  FOR_EACH(entry, sort.entries) op_move(entry.op, block, end);
  vec_free(&sort.entries);
  map_free(&sort.by_op);
  vec_free(&sort.ready);
}

static WalkResult sort_regions(Op *op, UNUSED void *user) {
  if (!op_has(op, GRAPH_REGIONS)) return WALK_ADVANCE;
  FOR_REGIONS(region, op)
    FOR_BLOCKS(block, region) sort_block(block);
  return WALK_ADVANCE;
}

static PassResult run(UNUSED const Pass *pass, Op *root) {
  op_walk(root, POST_ORDER, sort_regions, NULL);
  return PASS_CHANGED;
}

const PassDef topological_sort_pass = {
    "topological-sort",     "TopologicalSort", "In graph regions, put definitions before their uses",
    .family = "Transforms", .run = run,
};

// Finds the uses that tie an op, with all that it holds, to the IR around it.
#include "ir/walk.h"

typedef struct Search {
  const Op *root;
  size_t uses_made, uses_received; // by the ops and definitions seen so far
} Search;

// Whether one of these uses, of something that `home` defines in the root, is outside the root.
static inline bool escapes(Search *search, const Use *use, const Block *home) {
  for (; use; use = use_next(use), search->uses_received++) {
    const Op *user = use_owner(use);
    if (LIKELY(user->block == home) && home) continue;
    while (user && user != search->root && !(home && op_parent_region(user) == home->region)) user = op_parent(user);
    if (!user) return true;
  }
  return false;
}

static bool blocks_escape(Search *search, const Op *op) {
  FOR_REGIONS(region, op) {
    FOR_BLOCKS(block, region) {
      if (escapes(search, block->first_use, block)) return true;
      FOR_VALUES(argument, block_args(block))
        if (escapes(search, argument->first_use, block)) return true;
    }
  }
  return false;
}

static inline bool definitions_escape(Search *search, const Op *op) {
  search->uses_made += op->operand_count + op_successor_count(op);
  for (size_t i = 0; i < op->result_count; i++)
    if (escapes(search, op_result(op, i)->first_use, op == search->root ? NULL : op->block)) return true;
  return op_region_count(op) && blocks_escape(search, op);
}

// Goes backward and from the inside out, so that the users that it looks at are still in the cache.
OpTies op_ties(Op *root) {
  Search search = {.root = root};
  for (Op *op = op_innermost_last(root); !definitions_escape(&search, op);) {
    if (op == root) return search.uses_made == search.uses_received ? TIES_NONE : TIES_USES_OTHERS;
    op_prefetch_preceding(op);
    Op *sibling = op_previous_sibling(op);
    op = sibling ? op_innermost_last(sibling) : op_parent(op);
  }
  return TIES_IS_USED;
}

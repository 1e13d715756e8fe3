// Dominator trees, by the semi-NCA algorithm, and the questions that they answer.
#include "ir/verify/dominance.h"

// Nodes are numbered in the order of a depth-first search. Node 0 is a root above the entry, or above all exits.
typedef struct Node {
  Block *block;
  uint32_t parent, semi, label, dominator;
  uint32_t enter, size; // its interval in a walk of the tree
  uint32_t first_child, child_count;
} Node;

typedef struct Tree {
  VEC(Node) nodes;
  Map numbers; // block -> node
  Block **children;
  bool post;
} Tree;

static uint32_t number_of(const Tree *tree, Block *block) {
  MapEntry *entry = block ? map_find(&tree->numbers, block) : NULL;
  return entry ? (uint32_t)entry->number : 0;
}

// Appends the blocks of the same region that `block` has edges to, or from.
static void neighbours(Block *block, bool successors, BlockVec *found) {
  for (size_t i = 0; successors && i < block_successor_count(block); i++) {
    Block *next = block_successor(block, i);
    if (next && next->region == block->region) vec_push(found, next);
  }
  for (Use *edge = successors ? NULL : block->first_use; edge; edge = use_next(edge)) {
    Block *from = use_owner(edge)->block;
    if (from && from->region == block->region && from->last == use_owner(edge)) vec_push(found, from);
  }
}

static void search_from(Tree *tree, Block *root) {
  LOCAL_VEC(BlockVec, pending);
  LOCAL_VEC(IntVec, parents);
  vec_push(&pending, root);
  vec_push(&parents, 0);
  while (pending.size) {
    Block *block = vec_pop(&pending);
    uint32_t parent = (uint32_t)vec_pop(&parents), number = (uint32_t)tree->nodes.size;
    if (number_of(tree, block)) continue;
    map_entry(&tree->numbers, block)->number = number;
    vec_push(&tree->nodes, (Node){block, parent, parent, number, parent, .size = 1});
    size_t first = pending.size;
    neighbours(block, !tree->post, &pending);
    for (size_t low = first, high = pending.size; low + 1 < high; low++, high--)
      SWAP(pending.items[low], pending.items[high - 1]);
    while (parents.size < pending.size) vec_push(&parents, number);
  }
}

// Exits are roots of a post-dominator tree, and so is a block of each loop that reaches no exit.
static void search(Tree *tree, Region *region) {
  vec_push(&tree->nodes, (Node){.size = 1});
  if (!tree->post) {
    search_from(tree, region->first);
    return;
  }
  FOR_BLOCKS(block, region) {
    if (!block_successor_count(block)) search_from(tree, block);
  }
  for (Block *block = region->last; block; block = block->prev) search_from(tree, block);
}

// The least semi-dominator on the path up from `node`, among nodes from `linked` on. Compresses that path.
static uint32_t least_semi(Node *nodes, uint32_t node, uint32_t linked) {
  LOCAL_VEC(IntVec, path);
  for (uint32_t at = node; nodes[at].parent >= linked; at = nodes[at].parent) vec_push(&path, at);
  while (path.size) {
    Node *at = &nodes[vec_pop(&path)], *above = &nodes[at->parent];
    if (nodes[above->label].semi < nodes[at->label].semi) at->label = above->label;
    at->parent = above->parent;
  }
  return node < linked ? node : nodes[nodes[node].label].semi;
}

static void find_dominators(Tree *tree) {
  Node *nodes = tree->nodes.items;
  LOCAL_VEC(BlockVec, sources);
  for (uint32_t i = (uint32_t)tree->nodes.size - 1; i; i--) {
    sources.size = 0;
    neighbours(nodes[i].block, tree->post, &sources);
    FOR_EACH(source, sources) {
      uint32_t number = number_of(tree, source), semi = number ? least_semi(nodes, number, i + 1) : i;
      nodes[i].semi = MIN(nodes[i].semi, semi);
    }
  }
  for (size_t i = 1; i < tree->nodes.size; i++)
    while (nodes[i].dominator > nodes[i].semi) nodes[i].dominator = nodes[nodes[i].dominator].dominator;
}

// A dominator's number is below those of the nodes that it dominates, so two sweeps do the work of a walk.
static void lay_out(Tree *tree) {
  Node *nodes = tree->nodes.items;
  size_t count = tree->nodes.size;
  for (size_t i = count - 1; i; i--) {
    Node *above = &nodes[nodes[i].dominator];
    nodes[i].enter = above->size; // for now, relative to that of its dominator
    above->size += nodes[i].size;
    above->child_count++;
  }
  tree->children = mem_alloc(count * sizeof(Block *));
  for (uint32_t i = 0, placed = 0; i < count; i++) {
    nodes[i].first_child = placed;
    placed += nodes[i].child_count;
    nodes[i].child_count = 0;
    if (!i) continue;
    Node *above = &nodes[nodes[i].dominator];
    nodes[i].enter += above->enter;
    tree->children[above->first_child + above->child_count++] = nodes[i].block;
  }
}

static const Tree *tree_of(Dominance *dominance, Region *region) {
  Tree *tree = map_get(&dominance->trees, region);
  if (tree) return tree;
  tree = NEW(Tree);
  map_put(&dominance->trees, region, tree);
  tree->post = dominance->post;
  search(tree, region);
  find_dominators(tree);
  lay_out(tree);
  return tree;
}

void dominance_clear(Dominance *dominance) {
  MAP_FOR(entry, &dominance->trees) {
    Tree *tree = entry->value;
    vec_free(&tree->nodes);
    map_free(&tree->numbers);
    free(tree->children);
    free(tree);
  }
  map_free(&dominance->trees);
}

static bool node_dominates(const Tree *tree, uint32_t a, uint32_t b) {
  return tree->nodes.items[b].enter - tree->nodes.items[a].enter < tree->nodes.items[a].size;
}

// For two different blocks of one region.
static bool dominates_in_region(Dominance *dominance, Block *a, Block *b) {
  if (!dominance->post && !a->prev) return true;
  const Tree *tree = tree_of(dominance, a->region);
  uint32_t above = number_of(tree, a), below = number_of(tree, b);
  return !below || (above && node_dominates(tree, above, below));
}

static bool has_order(Block *block) { return !block->region || region_has_dominance(block->region); }

// The op that is or holds `op`, and stands in the region of `home` or, if that has none, in `home`.
static Op *ancestor_beside(Block *home, Op *op) {
  while (op && op->block != home && !(home->region && op_parent_region(op) == home->region)) op = op_parent(op);
  return op;
}

static bool op_precedes(Dominance *dominance, Op *a, Op *b, bool enclosing_counts) {
  Op *beside = a->block ? ancestor_beside(a->block, b) : op_contains(a, b) ? a : NULL;
  if (!beside) return false;
  if (beside == a) return (enclosing_counts && a != b) || (a->block && !has_order(a->block));
  if (beside->block != a->block) return dominates_in_region(dominance, a->block, beside->block);
  return !has_order(a->block) || op_is_before(a, beside) != dominance->post;
}

bool properly_dominates_op(Dominance *dominance, Op *a, Op *b) { return op_precedes(dominance, a, b, true); }

bool properly_dominates_block(Dominance *dominance, Block *a, Block *b) {
  if (a == b) return !has_order(a);
  if (a->region && a->region == b->region) return dominates_in_region(dominance, a, b);
  Op *beside = ancestor_beside(a, block_parent_op(b));
  return beside && (beside->block == a || dominates_in_region(dominance, a, beside->block));
}

bool value_properly_dominates(Dominance *dominance, Value *value, Op *op) {
  if (value_is_argument(value)) return op->block && dominates_block(dominance, value_block(value), op->block);
  return op_precedes(dominance, value_op(value), op, false);
}

bool dominance_is_reachable(Dominance *dominance, Block *block) {
  return !block->prev || number_of(tree_of(dominance, block->region), block);
}

static Block *enclosing_block(Block *block) { return block_parent_op(block) ? block_parent_op(block)->block : NULL; }

static size_t depth_of(Block *block) {
  size_t depth = 0;
  for (block = enclosing_block(block); block; block = enclosing_block(block)) depth++;
  return depth;
}

Block *dominance_common(Dominance *dominance, Block *a, Block *b) {
  size_t a_depth = depth_of(a), b_depth = depth_of(b);
  for (; a_depth > b_depth; a_depth--) a = enclosing_block(a);
  for (; b_depth > a_depth; b_depth--) b = enclosing_block(b);
  for (; a && a->region != b->region; a = enclosing_block(a)) b = enclosing_block(b);
  if (a == b) return a;
  if (!a || !a->region) return NULL;
  const Tree *tree = tree_of(dominance, a->region);
  uint32_t above = number_of(tree, a), below = number_of(tree, b);
  if (!below) return NULL;
  while (!node_dominates(tree, above, below)) above = tree->nodes.items[above].dominator;
  return tree->nodes.items[above].block;
}

Blocks dominance_children(Dominance *dominance, Block *block) {
  if (!block->region || region_has_one_block(block->region)) return (Blocks){0};
  const Tree *tree = tree_of(dominance, block->region);
  const Node *node = &tree->nodes.items[number_of(tree, block)];
  return (Blocks){tree->children + node->first_child, node->block ? node->child_count : 0};
}

Block *dominance_parent(Dominance *dominance, Block *block) {
  const Tree *tree = tree_of(dominance, block->region);
  return tree->nodes.items[tree->nodes.items[number_of(tree, block)].dominator].block;
}

size_t dominance_order(Dominance *dominance, Block *block) {
  const Tree *tree = tree_of(dominance, block->region);
  return tree->nodes.items[number_of(tree, block)].enter;
}

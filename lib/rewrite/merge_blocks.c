// Merges blocks that do the same to different values.
#include "analysis/wide_branch.h"
#include "ir/control_flow.h"
#include "ir/equivalence.h"
#include "rewrite/simplify.h"

static bool is_used_elsewhere(Value *value, Block *block) {
  FOR_USES(use, value) {
    if (use_owner(use)->block != block) return true;
  }
  return false;
}

// Whether nothing outside depends on what the block defines, and it holds no other blocks.
static bool is_mergeable(Block *block) {
  bool is_closed = true;
  FOR_VALUES(argument, block_args(block)) is_closed &= !is_used_elsewhere(argument, block);
  FOR_OPS(op, block) {
    FOR_VALUES(result, op_results(op)) is_closed &= !is_used_elsewhere(result, block);
    FOR_REGIONS(region, op) is_closed &= region_is_empty(region);
  }
  return is_closed;
}

// Equal for blocks that can merge.
static uint64_t hash_block(Block *block) {
  uint64_t hash = block->arg_count;
  FOR_OPS(op, block) {
    hash = hash_pointer(hash_pointer(hash, op->info->name), op_discardables(op));
    FOR_EACH(attr, op_slots(op)) hash = hash_pointer(hash, attr);
    for (size_t i = 0; i < op_successor_count(op); i++) hash = hash_pointer(hash, op_successor(op, i));
  }
  return hash;
}

// Whether `b` can become an argument in the place of `a`, if they differ. What a branch defines, it cannot also pass.
static bool are_interchangeable(Value *a, Block *a_block, Value *b, Block *b_block) {
  if (value_block(a) == a_block || value_block(b) == b_block || value_type(a) != value_type(b)) return false;
  return a == b ||
         !((value_op(a) && op_successor_count(value_op(a))) || (value_op(b) && op_successor_count(value_op(b))));
}

static bool ops_match(Op *a, Op *b, const Mapping *pairs) {
  if (!op_shells_equal(a, b, IGNORE_LOCATIONS)) return false;
  for (size_t i = 0; i < op_successor_count(a); i++)
    if (op_successor(a, i) != op_successor(b, i)) return false;
  FOR_VALUES(operand, op_operands(a)) {
    Value *other = op_operand(b, operand_index);
    if (map_get(pairs, operand) != other && !are_interchangeable(operand, a->block, other, b->block)) return false;
  }
  return true;
}

static bool blocks_match(Block *a, Block *b) {
  if (!values_types_equal(block_args(a), block_args(b))) return false;
  LOCAL_MAP(pairs);
  mapping_put_values(&pairs, block_args(a), block_args(b));
  Op *left = a->first, *right = b->first;
  for (; left && right && ops_match(left, right, &pairs); left = left->next, right = right->next)
    mapping_put_values(&pairs, op_results(left), op_results(right));
  return !left && !right;
}

// The operands in which blocks differ: per new argument, a column with a value for each block.
typedef struct Differences {
  size_t block_count;
  ValueVec columns;
  UseVec uses; // of the first block
  IntVec use_columns;
} Differences;

// The column that was appended last, or an equal earlier one in its place.
static size_t unique_column(Differences *found) {
  size_t last = found->columns.size / found->block_count - 1, bytes = found->block_count * sizeof(Value *);
  for (size_t column = 0; column < last; column++) {
    if (!mem_equal(&found->columns.items[column * found->block_count], &found->columns.items[last * found->block_count],
                   bytes))
      continue;
    found->columns.size -= found->block_count;
    return column;
  }
  return last;
}

static void find_differences(Blocks blocks, Differences *found) {
  LOCAL_VEC(OpVec, ops);
  FOR_EACH(block, blocks) vec_push(&ops, block->first);
  while (ops.items[0]) {
    FOR_VALUES(operand, op_operands(ops.items[0])) {
      bool differs = false;
      FOR_EACH(op, ops) differs |= op_operand(op, operand_index) != operand;
      if (!differs || value_block(operand) == blocks.items[0]) continue;
      FOR_EACH(op, ops) vec_push(&found->columns, op_operand(op, operand_index));
      vec_push(&found->uses, op_use(ops.items[0], operand_index));
      vec_push(&found->use_columns, (int64_t)unique_column(found));
    }
    FOR_EACH(op, ops) ops.items[op_index] = op->next;
  }
}

static bool can_pass(Blocks blocks, const Differences *found) {
  FOR_EACH(value, found->columns)
    if (!branches_can_pass(blocks.items[value_index % blocks.size], value_type(value))) return false;
  return true;
}

static void pass_differences(BranchEdits *edits, Blocks blocks, const Differences *found) {
  Block *leader = blocks.items[0];
  size_t first = leader->arg_count;
  for (size_t i = 0; i < found->columns.size; i += blocks.size)
    block_add_arg(leader, value_type(found->columns.items[i]), value_loc(found->columns.items[i]));
  FOR_EACH(use, found->uses) use_set(use, block_arg(leader, first + (size_t)found->use_columns.items[use_index]));
  FOR_EACH(block, blocks) {
    FOR_USES(edge, block) {
      const BranchInterface *branch = op_as_branch(use_owner(edge));
      LOCAL_VEC(ValueVec, passed);
      values_append(&passed, branch->operands(use_owner(edge), use_successor_index(edge)));
      for (size_t i = block_index; i < found->columns.size; i += blocks.size)
        vec_push(&passed, found->columns.items[i]);
      branch_edits_set(edits, use_owner(edge), use_successor_index(edge), values_of(passed));
    }
  }
}

// To be called before these blocks are compared or erased.
static void update_branches_of(BranchEdits *edits, Blocks blocks) {
  FOR_EACH(block, blocks)
    if (branch_edits_wait_for(edits, block->last)) branch_edits_apply(edits);
}

// Merges blocks that match into the first.
static bool merge(Rewriter *rewriter, BranchEdits *edits, Blocks blocks) {
  Differences found = {.block_count = blocks.size};
  find_differences(blocks, &found);
  bool merges = can_pass(blocks, &found);
  if (merges && found.uses.size) pass_differences(edits, blocks, &found);
  update_branches_of(edits, blocks);
  for (size_t i = 1; merges && i < blocks.size; i++) {
    FOR_USES_SAFE(edge, blocks.items[i]) op_set_successor(use_owner(edge), use_successor_index(edge), blocks.items[0]);
    rewriter_erase_block(rewriter, blocks.items[i]);
  }
  vec_free(&found.columns);
  vec_free(&found.uses);
  vec_free(&found.use_columns);
  return merges;
}

// Blocks that match its first.
typedef struct Cluster {
  BlockVec blocks;
  size_t same_hash; // the position, plus one, of an earlier cluster
} Cluster;

typedef VEC(Cluster) ClusterVec;

static void add_to_cluster(ClusterVec *clusters, Map *by_hash, Block *block) {
  MapEntry *entry = map_entry(by_hash, (const void *)(uintptr_t)(hash_block(block) | 1));
  size_t at = entry->number;
  while (at && !blocks_match(clusters->items[at - 1].blocks.items[0], block)) at = clusters->items[at - 1].same_hash;
  if (!at) {
    vec_push(clusters, (Cluster){.same_hash = entry->number});
    at = entry->number = clusters->size;
  }
  vec_push(&clusters->items[at - 1].blocks, block);
}

// An earlier merge may have changed the branches of a cluster's blocks, so they are compared again.
static bool still_match(Blocks blocks) {
  for (size_t i = 1; i < blocks.size; i++)
    if (!blocks_match(blocks.items[0], blocks.items[i])) return false;
  return blocks.size > 1;
}

static bool merge_once(Rewriter *rewriter, Region *region) {
  LOCAL_VEC(ClusterVec, clusters);
  LOCAL_MAP(by_hash);
  for (Block *block = region->first->next; block; block = block->next)
    if (is_mergeable(block)) add_to_cluster(&clusters, &by_hash, block);
  bool changed = false;
  LOCAL_BRANCH_EDITS(edits);
  FOR_EACH(cluster, clusters) {
    if (cluster.blocks.size > 1) update_branches_of(&edits, cluster.blocks.span);
    changed |= still_match(cluster.blocks.span) && merge(rewriter, &edits, cluster.blocks.span);
    vec_free(&cluster.blocks);
  }
  return changed;
}

static bool merge_in(void *rewriter, Region *region) {
  bool changed = false;
  while (region->first != region->last && merge_once(rewriter, region)) changed = true;
  return changed;
}

bool merge_identical_blocks(Rewriter *rewriter, Region *region) {
  return change_each_region(region, merge_in, rewriter);
}

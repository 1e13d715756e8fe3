// Erases unreachable blocks, dead code and redundant arguments.
#include "rewrite/simplify.h"

#include "analysis/wide_branch.h"
#include "interfaces/effects.h"
#include "ir/control_flow.h"

bool change_each_region(Region *root, bool (*change)(void *user, Region *region), void *user) {
  LOCAL_VEC(RegionVec, pending);
  bool changed = false;
  for (vec_push(&pending, root); pending.size;) {
    Region *region = vec_pop(&pending);
    changed |= change(user, region);
    FOR_BLOCKS(block, region) {
      FOR_OPS(op, block)
        FOR_REGIONS(nested, op) vec_push(&pending, nested);
    }
  }
  return changed;
}

static bool erase_unreachable_in(void *rewriter, Region *region) {
  if (region->first == region->last) return false;
  LOCAL_VEC(BlockVec, reached);
  LOCAL_MAP(is_reached);
  region_post_order(region, &reached);
  FOR_EACH(block, reached) map_add(&is_reached, block);
  bool changed = false;
  FOR_BLOCKS_SAFE(block, region) {
    if (map_has(&is_reached, block)) continue;
    rewriter_erase_block(rewriter, block);
    changed = true;
  }
  return changed;
}

bool erase_unreachable_blocks(Rewriter *rewriter, Region *region) {
  return change_each_region(region, erase_unreachable_in, rewriter);
}

// Liveness spreads backward from the ops that must stay, as marks on ops and on the arguments of later blocks.
typedef struct Liveness {
  Region *root;
  bool is_isolated; // whether every value that is met is defined in the root
  ValueVec pending;
} Liveness;

static Values passed_along(const Use *edge) {
  return op_as_branch(use_owner(edge))->operands(use_owner(edge), use_successor_index(edge));
}

static void need(Liveness *live, Value *value) {
  if (value && !(value_op(value) && value_op(value)->flags & OP_MARKED)) vec_push(&live->pending, value);
}

// A branch needs what it passes only if the argument that receives it is live.
static void keep_branch(Liveness *live, Op *op) {
  LOCAL_VEC(BoolVec, is_passed);
  vec_resize(&is_passed, op->operand_count);
  for (size_t i = 0; i < op_successor_count(op); i++) {
    Values passed = op_as_branch(op) ? passed_along(&op_successor_uses(op)[i]) : (Values){0};
    for (size_t j = 0; j < passed.size; j++) is_passed.items[use_index(values_use(passed, j))] = true;
    if (!op_as_branch(op))
      FOR_VALUES(argument, block_args(op_successor(op, i))) need(live, argument);
  }
  FOR_VALUES(operand, op_operands(op)) {
    if (!is_passed.items[operand_index]) need(live, operand);
  }
}

static void keep_op(Liveness *live, Op *op) {
  op->flags |= OP_MARKED;
  if (op_successor_count(op))
    keep_branch(live, op);
  else
    FOR_VALUES(operand, op_operands(op)) need(live, operand);
}

static void keep_value(Liveness *live, Value *value) {
  Op *op = value_op(value);
  if (op ? op->flags & OP_MARKED : value_as_argument(value)->marked || !value_block(value)->prev) return;
  if (!live->is_isolated && !region_contains(live->root, value_region(value))) return;
  if (op) {
    keep_op(live, op);
    return;
  }
  value_as_argument(value)->marked = true;
  FOR_USES(edge, value_block(value)) {
    if (op_as_branch(use_owner(edge))) need(live, values_at(passed_along(edge), value_index(value)));
  }
}

static bool mark_live_in(void *liveness, Region *region) {
  Liveness *live = liveness;
  FOR_BLOCKS(block, region) {
    FOR_OPS_REVERSE_SAFE(op, block) {
      if (!(op->flags & OP_MARKED) && !op_is_removable(op)) keep_op(live, op);
      while (live->pending.size) keep_value(live, vec_pop(&live->pending));
    }
  }
  return false;
}

enum { FEW_SUCCESSORS = 16 };

// The operands that wide branches are to lose, all at once, when the work on a region is done.
typedef struct Drops {
  OpVec branches;
  Map flags; // branch -> a bool per operand
} Drops;

static void drops_apply(Drops *drops) {
  FOR_EACH(branch, drops->branches) {
    bool *flags = map_get(&drops->flags, branch);
    ((const WideBranch *)op_model(branch, WideBranch))->drop_operands(branch, flags);
    free(flags);
  }
  vec_free(&drops->branches);
  map_free(&drops->flags);
}

static void drop_later(Drops *drops, const Use *edge, const bool *erased) {
  MapEntry *entry = map_entry(&drops->flags, use_owner(edge));
  if (!entry->value) {
    entry->value = mem_zeroed(use_owner(edge)->operand_count, sizeof(bool));
    vec_push(&drops->branches, use_owner(edge));
  }
  Values passed = passed_along(edge);
  memcpy((bool *)entry->value + use_index(values_use(passed, 0)), erased, passed.size);
}

static void drop_now(const Use *edge, const bool *erased) {
  LOCAL_VEC(ValueVec, kept);
  FOR_VALUES(passed, passed_along(edge)) {
    if (!erased[passed_index]) vec_push(&kept, passed);
  }
  op_as_branch(use_owner(edge))->set_operands(use_owner(edge), use_successor_index(edge), values_of(kept));
}

// Erases the arguments whose flags are set, with the operands that the predecessors pass to them.
static void erase_arguments(Block *block, const bool *erased, Drops *drops) {
  FOR_USES(edge, block) {
    if (op_successor_count(use_owner(edge)) > FEW_SUCCESSORS && op_model(use_owner(edge), WideBranch))
      drop_later(drops, edge, erased);
    else
      drop_now(edge, erased);
  }
  block_erase_args_if(block, erased);
}

static void erase_dead_arguments(Block *block, Drops *drops) {
  LOCAL_VEC(BoolVec, is_dead);
  FOR_VALUES(argument, block_args(block)) {
    vec_push(&is_dead, !value_as_argument(argument)->marked);
    value_as_argument(argument)->marked = false;
  }
  if (memchr(is_dead.items, true, is_dead.size)) erase_arguments(block, is_dead.items, drops);
}

static bool sweep(void *rewriter, Region *region) {
  CLEANUP(drops_apply) Drops drops = {0};
  bool changed = false;
  for (Block *block = region->last; block; block = block->prev) {
    if (block->prev) erase_dead_arguments(block, &drops);
    FOR_OPS_REVERSE_SAFE(op, block) {
      if (op->flags & OP_MARKED)
        op->flags &= (uint8_t)~OP_MARKED;
      else
        changed = rewriter_erase(rewriter, op);
    }
  }
  return changed;
}

bool erase_dead_code(Rewriter *rewriter, Region *region) {
  Liveness live = {region, .is_isolated = op_has(region->op, ISOLATED)};
  change_each_region(region, mark_live_in, &live);
  vec_free(&live.pending);
  return change_each_region(region, sweep, rewriter);
}

// The value that every predecessor passes to the argument, or NULL.
static Value *common_source(Value *argument) {
  Value *common = NULL;
  FOR_USES(edge, value_block(argument)) {
    Value *passed = op_as_branch(use_owner(edge)) ? values_at(passed_along(edge), value_index(argument)) : NULL;
    if (!passed || (common && passed != common)) return NULL;
    common = passed;
  }
  return common == argument ? NULL : common;
}

static bool erase_redundant_in(void *rewriter, Region *region) {
  CLEANUP(drops_apply) Drops drops = {0};
  bool changed = false;
  FOR_BLOCKS(block, region) {
    LOCAL_VEC(BoolVec, is_redundant);
    FOR_VALUES(argument, block_args(block)) {
      Value *source = common_source(argument);
      vec_push(&is_redundant, source != NULL);
      if (source) rewriter_replace_uses(rewriter, argument, source);
    }
    if (!memchr(is_redundant.items, true, is_redundant.size)) continue;
    erase_arguments(block, is_redundant.items, &drops);
    changed = true;
  }
  return changed;
}

bool erase_redundant_arguments(Rewriter *rewriter, Region *region) {
  return change_each_region(region, erase_redundant_in, rewriter);
}

bool simplify_region(Rewriter *rewriter, Region *region, bool merge_blocks) {
  bool changed = erase_unreachable_blocks(rewriter, region);
  changed |= erase_dead_code(rewriter, region);
  if (merge_blocks) changed |= merge_identical_blocks(rewriter, region);
  if (merge_blocks) changed |= erase_redundant_arguments(rewriter, region);
  return changed;
}

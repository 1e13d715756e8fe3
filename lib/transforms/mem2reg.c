// The mem2reg pass: promotes memory slots that do not escape to SSA values.
//
// This is the construction of pruned SSA form by Cytron et al., with block arguments for phi nodes. For each slot it
// finds the blocks where the slot is live-in, and gives an argument to those of them that are in the iterated dominance
// frontier of its stores. It then visits the accesses in dominance order to find the reaching definition of each,
// passes those along the branches, and replaces the loads. Ops take part through the interfaces SlotAllocation and
// SlotUser.
//
// The work for a slot is proportional to its uses and to the blocks in which it is live.
#include "analysis/wide_branch.h"
#include "interfaces/effects.h"
#include "ir/control_flow.h"
#include "ir/verify/dominance.h"
#include "transforms/passes.h"
#include "transforms/slot_uses.h"

enum { STATISTIC_ARGUMENTS, STATISTIC_SLOTS };

// No edge changes, so this holds for the whole run.
typedef struct Flow {
  Dominance dominance;
  Map frontiers; // block -> the first link of its dominance frontier
  Map regions;   // whose frontiers are known
  Arena arena;
} Flow;

typedef struct Link {
  Block *block;
  struct Link *next;
} Link;

typedef struct Access {
  Op *op;
  unsigned use;       // SlotUse bits
  size_t block_order; // 0 if it is unreachable
  Value *before;
} Access;

typedef struct Promotion {
  Flow *flow;
  Op *allocation;
  const SlotAllocation *methods;
  Slot slot;
  Value *initial;
  VEC(Access) accesses; // each after those that dominate it
  UseVec marks;
  Map writing;     // the blocks with a write
  BlockVec merges; // the blocks that get an argument
  Map at_end;      // block -> what the slot holds at its end, as far as that is known
} Promotion;

static void find_frontiers(Flow *flow, Region *region) {
  FOR_BLOCKS(block, region) {
    Block *dominator = dominance_parent(&flow->dominance, block);
    for (Use *edge = dominator ? block->first_use : NULL; edge; edge = use_next(edge)) {
      for (Block *at = use_owner(edge)->block; at && at != dominator; at = dominance_parent(&flow->dominance, at)) {
        MapEntry *entry = map_entry(&flow->frontiers, at);
        if (entry->value && ((Link *)entry->value)->block == block) break;
        entry->value = arena_copy(&flow->arena, &(Link){block, entry->value}, sizeof(Link));
      }
    }
  }
}

// Analysis

static int compare_accesses(const void *first, const void *second) {
  const Access *a = first, *b = second;
  if (a->op->block == b->op->block) return op_is_before(a->op, b->op) ? -1 : 1;
  return a->block_order < b->block_order ? -1 : 1;
}

// Without any write, it does not matter where a read is.
static bool collect_accesses(Promotion *self) {
  Region *region = op_parent_region(self->allocation);
  LOCAL_VEC(OpVec, users);
  slot_append_users(self->slot.pointer, &users);
  bool has_nested = false;
  FOR_EACH(op, users) {
    const SlotUser *user = slot_user_of(op);
    unsigned use = user && user->classify ? user->classify(op, self->slot) : SLOT_ESCAPES;
    if (use == SLOT_ESCAPES) return false;
    if (use == SLOT_MARKS) {
      if (!slot_collect_marks(op, self->slot, &self->marks)) return false;
      continue;
    }
    if (use & SLOT_WRITES) map_add(&self->writing, op->block);
    has_nested |= op_parent_region(op) != region;
    vec_push(&self->accesses, (Access){op, use, .block_order = 1});
  }
  if (has_nested) return !self->writing.size;
  for (size_t i = 0; !region_has_one_block(region) && i < self->accesses.size; i++) {
    Access *access = &self->accesses.items[i];
    access->block_order = dominance_order(&self->flow->dominance, access->op->block);
  }
  // Accesses in unreachable blocks count as reads of the initial value, in any order.
  size_t dead = 0;
  for (size_t i = 0; i < self->accesses.size; i++) {
    if (self->accesses.items[i].block_order) continue;
    SWAP(self->accesses.items[i], self->accesses.items[dead]);
    dead++;
  }
  if (dead < self->accesses.size)
    qsort(self->accesses.items + dead, self->accesses.size - dead, sizeof(Access), compare_accesses);
  return true;
}

// The blocks where the slot is live-in.
static void find_live_blocks(const Promotion *self, Map *live) {
  LOCAL_VEC(BlockVec, pending);
  FOR_EACH(access, self->accesses) {
    bool is_first = !access_index || self->accesses.items[access_index - 1].op->block != access.op->block;
    if (is_first && access.block_order && access.use & SLOT_READS) vec_push(&pending, access.op->block);
  }
  while (pending.size) {
    Block *block = vec_pop(&pending);
    if (block == self->allocation->block || !map_add(live, block)) continue;
    FOR_USES(edge, block)
      if (!map_has(&self->writing, use_owner(edge)->block)) vec_push(&pending, use_owner(edge)->block);
  }
}

// The iterated dominance frontier of the writes, where the slot is live. Fails if a branch there cannot pass a value.
static bool find_merges(Promotion *self) {
  Region *region = op_parent_region(self->allocation);
  if (region_has_one_block(region) || !self->writing.size) return true;
  if (map_add(&self->flow->regions, region)) find_frontiers(self->flow, region);
  LOCAL_MAP(live);
  LOCAL_VEC(BlockVec, pending);
  find_live_blocks(self, &live);
  FOR_EACH(access, self->accesses)
    if (access.use & SLOT_WRITES && access.block_order) vec_push(&pending, access.op->block);
  while (pending.size) {
    for (const Link *link = map_get(&self->flow->frontiers, vec_pop(&pending)); link; link = link->next) {
      if (!map_has(&live, link->block)) continue;
      map_remove(&live, link->block);
      if (!branches_can_pass(link->block, self->slot.type)) return false;
      vec_push(&self->merges, link->block);
      vec_push(&pending, link->block);
    }
  }
  return true;
}

// Promotion

// The reaching definition: the slot's value at the end of the nearest dominator that defines one.
static Value *value_from(Promotion *self, Block *block) {
  LOCAL_VEC(BlockVec, path);
  for (; block && !map_has(&self->at_end, block); block = dominance_parent(&self->flow->dominance, block))
    vec_push(&path, block);
  Value *value = block ? map_get(&self->at_end, block) : self->initial;
  FOR_EACH(passed, path) map_put(&self->at_end, passed, value);
  return value;
}

static void add_arguments(Promotion *self, Rewriter *rewriter) {
  FOR_EACH(block, self->merges) {
    Value *argument = block_add_arg(block, self->slot.type, op_loc(self->allocation));
    map_put(&self->at_end, block, argument);
    rewriter->at = point_at_start(block);
    if (self->methods->note_argument) self->methods->note_argument(rewriter, self->allocation, argument);
  }
}

static void follow_writes(Promotion *self, Rewriter *rewriter) {
  for (size_t i = 0; i < self->accesses.size; i++) {
    Access *access = &self->accesses.items[i];
    Op *op = access->op;
    access->before = access->block_order && self->writing.size ? value_from(self, op->block) : self->initial;
    if (!(access->use & SLOT_WRITES) || !access->block_order) continue;
    rewriter->at = point_after(op);
    Value *written = slot_user_of(op)->build_written(WITH_LOC(rewriter, op_loc(op)), op, self->slot, access->before);
    map_put(&self->at_end, op->block, written);
    FOR_EACH(mark, self->marks)
      if (slot_user_of(use_owner(mark))->note_value)
        slot_user_of(use_owner(mark))
            ->note_value(WITH_LOC(rewriter, op_loc(use_owner(mark))), use_owner(mark), written);
  }
}

static void pass_arguments(Promotion *self) {
  LOCAL_VEC(ValueVec, operands);
  LOCAL_BRANCH_EDITS(edits);
  FOR_EACH(block, self->merges) {
    FOR_USES(edge, block) {
      const BranchInterface *branch = op_as_branch(use_owner(edge));
      bool can_run = dominance_is_reachable(&self->flow->dominance, use_owner(edge)->block);
      operands.size = 0;
      values_append(&operands, branch->operands(use_owner(edge), use_successor_index(edge)));
      vec_push(&operands, can_run ? value_from(self, use_owner(edge)->block) : self->initial);
      branch_edits_set(&edits, use_owner(edge), use_successor_index(edge), values_of(operands));
    }
  }
}

// A whole read of what another whole read gave takes that one's value, so that uses are not handed down a chain.
static void skip_copies(Promotion *self) {
  LOCAL_MAP(sources);
  for (size_t i = 0; i < self->accesses.size; i++) {
    Access *access = &self->accesses.items[i];
    Op *op = access->op;
    if (access->use != SLOT_READS || op->result_count != 1 || op_result_type(op, 0) != self->slot.type) continue;
    if (slot_user_of(op)->computes_result) continue;
    if (map_has(&sources, access->before)) access->before = map_get(&sources, access->before);
    map_put(&sources, op_result(op, 0), access->before);
  }
}

// Backward, so that a read whose result was written again is replaced after the reads that got it.
static void remove_accesses(Promotion *self, Rewriter *rewriter) {
  for (size_t i = self->accesses.size; i-- > 0;) {
    Access access = self->accesses.items[i];
    rewriter->at = point_after(access.op);
    if (access.use & SLOT_READS && slot_user_of(access.op)->replace_read)
      slot_user_of(access.op)->replace_read(WITH_LOC(rewriter, op_loc(access.op)), access.op, self->slot,
                                            access.before);
  }
  FOR_EACH(access, self->accesses) op_erase(access.op);
}

// It may be a value that was there before. Other allocations are still waiting for their turn.
static void erase_unused_initial(const Promotion *self) {
  Op *op = value_op(self->initial);
  if (op && op_is_trivially_dead(op) && !op_model(op, SlotAllocation) && !op_region_count(op)) op_erase(op);
}

static void promote(Promotion *self) {
  Rewriter rewriter = rewriter_new(point_at_start(self->allocation->block), op_loc(self->allocation));
  self->initial = self->methods->build_initial(&rewriter, self->allocation, self->slot.type);
  map_put(&self->at_end, self->allocation->block, self->initial);
  add_arguments(self, &rewriter);
  follow_writes(self, &rewriter);
  pass_arguments(self);
  skip_copies(self);
  remove_accesses(self, &rewriter);
  slot_remove_marks(&self->marks);
  erase_unused_initial(self);
  op_erase(self->allocation);
}

static bool try_promotion(const Pass *pass, Flow *flow, Op *allocation) {
  const SlotAllocation *methods = op_model(allocation, SlotAllocation);
  Promotion self = {flow, allocation, methods,
                    .slot = {op_result(allocation, 0), methods->promotable_type(allocation)}};
  bool can = self.slot.type && value_is_used(self.slot.pointer) && collect_accesses(&self) && find_merges(&self);
  if (can) {
    promote(&self);
    pass_count(pass, STATISTIC_SLOTS, 1);
    pass_count(pass, STATISTIC_ARGUMENTS, self.merges.size);
  }
  vec_free(&self.accesses);
  vec_free(&self.marks);
  map_free(&self.writing);
  vec_free(&self.merges);
  map_free(&self.at_end);
  return can;
}

// Promoting a slot that holds a pointer can free the slot that it points to, so the pass repeats until none is
// promoted.
static PassResult run(const Pass *pass, Op *root) {
  Flow flow = {0};
  LOCAL_VEC(OpVec, allocations);
  size_t rounds = 0;
  for (bool changed = true; changed; rounds++) {
    changed = false;
    allocations.size = 0;
    slot_find_allocations(root, &allocations);
    FOR_EACH(allocation, allocations) changed |= try_promotion(pass, &flow, allocation);
  }
  dominance_clear(&flow.dominance);
  map_free(&flow.frontiers);
  map_free(&flow.regions);
  arena_free(&flow.arena);
  return rounds > 1 ? PASS_CHANGED : PASS_UNCHANGED;
}

typedef struct Settings {
  bool simplifies_regions;
} Settings;

const PassDef mem2reg_pass = {
    "mem2reg",
    "Mem2Reg",
    "Replace stack memory that is only loaded and stored by values",
    .family = "Transforms",
    .options = OPTIONS(OPTION("region-simplify", OPTION_BOOL, Settings, simplifies_regions, "true",
                              "Has no effect, as in MLIR 22: only the block arguments that are needed are added")),
    .statistics = STATISTICS({"new block args", "Block arguments added"}, {"promoted slots", "Allocations replaced"}),
    .state_size = sizeof(Settings),
    .run = run,
};

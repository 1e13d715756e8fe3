// The cse pass: replaces each op by an equivalent one that dominates it, and erases the ops that are dead when reached.
#include "interfaces/effects.h"
#include "ir/verify/dominance.h"
#include "transforms/known_ops.h"
#include "transforms/passes.h"

enum { STATISTIC_REPLACED, STATISTIC_DEAD };

// A block that is being visited, or waits for its turn. The ops that are known in it are those of the scopes below it
// that have begun: its dominators, and the blocks around it.
typedef struct Scope {
  Block *block;
  size_t known_size;  // when it began
  size_t hidden;      // how many known ops are outside the nearest op that may be isolated, or alters its body
  Op *next;           // the op to visit
  Op *unscanned;      // the first op after the latest read; NULL until there is one
  size_t write_count; // of the ops before that which may write
  bool has_begun, has_entered_next, has_ended;
} Scope;

typedef struct Cse {
  KnownOps known;
  VEC(Scope) scopes;
  Dominance dominance;
  EffectVec effects; // scratch
  OpVec doomed;      // erased at the end, inner ones before the ops around them
  uint64_t replaced, dead;
} Cse;

// The kinds of effect that the op and those inside it have, as EffectKind bits; all if they are unknown.
static unsigned effect_kinds(Cse *cse, Op *op, bool (*list_effects)(Op *, EffectVec *)) {
  cse->effects.size = 0;
  if (!list_effects(op, &cse->effects)) return ~0U;
  unsigned kinds = 0;
  FOR_EACH(effect, cse->effects) kinds |= effect.kind;
  return kinds;
}

static bool only_reads(Cse *cse, Op *op) {
  return effect_kinds(cse, op, op_effects) == EFFECT_READ &&
         (!op_region_count(op) || effect_kinds(cse, op, op_effects_recursive) == EFFECT_READ);
}

// Counts the writes in the block before the read `op`. Each op is looked at once, and only between reads.
static size_t writes_before(Cse *cse, Scope *scope, Op *op) {
  for (Op *between = scope->unscanned; between && between != op; between = between->next)
    scope->write_count += (effect_kinds(cse, between, op_effects_recursive) & EFFECT_WRITE) != 0;
  scope->unscanned = op->next;
  return scope->write_count;
}

// In a graph region, a user may be known already. Its operands must stay as they were hashed.
static void replace_in_unknown_users(Cse *cse, const Scope *scope, Value *from, Value *to) {
  FOR_USES_SAFE(use, from) {
    if (!known_ops_find(&cse->known, scope->hidden, use_owner(use), known_ops_hash(use_owner(use)))) use_set(use, to);
  }
}

static bool has_unknown_location(const Op *op) { return op_loc(op).attr->kind == LOC_UNKNOWN; }

static void replace(Cse *cse, const Scope *scope, Op *op, Op *existing) {
  bool has_dominance = region_has_dominance(scope->block->region);
  FOR_VALUES(result, op_results(op)) {
    if (has_dominance)
      value_replace_uses(result, op_result(existing, result_index));
    else
      replace_in_unknown_users(cse, scope, result, op_result(existing, result_index));
  }
  if (!op_is_used(op)) vec_push(&cse->doomed, op);
  if (has_unknown_location(existing)) op_set_loc(existing, op_loc(op));
  cse->replaced++;
}

static bool has_branching_region(const Op *op) {
  FOR_REGIONS(region, op)
    if (region->first != region->last) return true;
  return false;
}

static void simplify_op(Cse *cse, Scope *scope, Op *op) {
  if (op_has(op, TERMINATOR)) return;
  if (op_is_trivially_dead(op)) {
    vec_push(&cse->doomed, op);
    cse->dead++;
    return;
  }
  if (has_branching_region(op)) return;
  bool reads = !op_is_effect_free(op);
  if (reads && !only_reads(cse, op)) return;

  size_t writes = reads ? writes_before(cse, scope, op) : 0;
  uint32_t hash = known_ops_hash(op);
  const KnownOp *known = known_ops_find(&cse->known, scope->hidden, op, hash);
  bool is_local = reads || op_has(op, BOUND_TO_PARENT);
  if (known && (!is_local || (known->op->block == op->block && known->stamp == writes)))
    replace(cse, scope, op, known->op);
  else
    known_ops_add(&cse->known, op, hash, writes);
}

static void push_block(Cse *cse, Block *block, size_t hidden) {
  vec_push(&cse->scopes, (Scope){.block = block, .hidden = hidden, .next = block->first});
}

static void push_regions(Cse *cse, Op *op, size_t hidden) {
  if (op_may_have(op, ISOLATED | ALTERS_BODY)) hidden = cse->known.entries.size;
  for (size_t i = op_region_count(op); i-- > 0;) {
    Region *region = op_region(op, i);
    if (region->first && (region->first == region->last || region_has_dominance(region)))
      push_block(cse, region->first, hidden);
  }
}

static void push_dominated_blocks(Cse *cse, Block *block, size_t hidden) {
  if (!block_successor_count(block)) return;
  Blocks children = dominance_children(&cse->dominance, block);
  for (size_t i = children.size; i-- > 0;) push_block(cse, children.items[i], hidden);
}

// Goes on with the top scope, until it needs others to be visited first: the regions of an op, which come before the op
// itself, or at its end the blocks that it dominates.
static void advance(Cse *cse, Scope *scope) {
  while (scope->next) {
    Op *op = scope->next;
    if (op_region_count(op) && !scope->has_entered_next) {
      scope->has_entered_next = true;
      push_regions(cse, op, scope->hidden);
      return;
    }
    scope->has_entered_next = false;
    simplify_op(cse, scope, op);
    scope->next = op->next;
  }
  scope->has_ended = true;
  push_dominated_blocks(cse, scope->block, scope->hidden);
}

static void visit_regions(Cse *cse, Op *root) {
  push_regions(cse, root, 0);
  while (cse->scopes.size) {
    Scope *scope = &vec_last(&cse->scopes);
    if (!scope->has_begun) scope->known_size = cse->known.entries.size;
    scope->has_begun = true;
    if (scope->has_ended)
      known_ops_truncate(&cse->known, vec_pop(&cse->scopes).known_size);
    else
      advance(cse, scope);
  }
}

static PassResult run(const Pass *pass, Op *root) {
  Cse cse = {0};
  visit_regions(&cse, root);
  FOR_EACH(op, cse.doomed) op_erase(op);
  pass_count(pass, STATISTIC_REPLACED, cse.replaced);
  pass_count(pass, STATISTIC_DEAD, cse.dead);
  known_ops_free(&cse.known);
  vec_free(&cse.scopes);
  dominance_clear(&cse.dominance);
  vec_free(&cse.effects);
  vec_free(&cse.doomed);
  return cse.replaced || cse.dead ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef cse_pass = {
    "cse",
    "CSE",
    "Replace operations by equal ones that come before them",
    .family = "Transforms",
    .statistics =
        STATISTICS({"num-cse'd", "Operations replaced by an equal one"}, {"num-dce'd", "Operations erased as dead"}),
    .run = run,
};

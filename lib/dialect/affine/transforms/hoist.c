// Moves what is invariant out of affine loops, including loads, stores and whole inner loops.
#include "analysis/alias.h"
#include "dialect/affine/analysis/dependence.h"
#include "dialect/affine/transforms/bounds.h"
#include "interfaces/effects.h"
#include "ir/walk.h"

typedef struct Touches {
  size_t reads, writes;
} Touches;

// What the ops in a loop do to memory.
typedef struct Summary {
  bool always_runs; // the op that is being looked at
  bool writes_anywhere;
  ValueVec roots;
  Map touches; // root -> Touches
  Arena arena;
} Summary;

static void summary_free(Summary *summary) {
  vec_free(&summary->roots);
  map_free(&summary->touches);
  arena_free(&summary->arena);
}

static void add_touch(Summary *summary, Value *memref, bool writes) {
  Value *root = memref_root(memref);
  MapEntry *entry = map_entry(&summary->touches, root);
  if (!entry->value) {
    entry->value = ARENA_NEW(&summary->arena, Touches, 1);
    vec_push(&summary->roots, root);
  }
  Touches *touches = entry->value;
  ++*(writes ? &touches->writes : &touches->reads);
}

static void add_effects(Summary *summary, Op *op) {
  LOCAL_VEC(EffectVec, effects);
  if (!op_effects(op, &effects) && !op_has(op, RECURSIVE_EFFECTS)) {
    summary->writes_anywhere |= !op_is_assumed_harmless(op);
    FOR_VALUES(operand, op_operands(op))
      if (type_is_memref(value_type(operand))) add_touch(summary, operand, true);
  }
  FOR_EACH(effect, effects) {
    if (effect.kind == EFFECT_ALLOCATE) continue;
    if (effect.value)
      add_touch(summary, effect.value, effect.kind != EFFECT_READ);
    else
      summary->writes_anywhere = true;
  }
}

// Whether nothing else in the loop writes what it touches, or reads what it writes.
static bool is_undisturbed(const Summary *summary, Op *access) {
  enum { ROOT_LIMIT = 1024 };
  if (summary->writes_anywhere || summary->roots.size > ROOT_LIMIT) return false;
  size_t conflicts = 0;
  FOR_EACH(root, summary->roots) {
    const Touches *touches = map_get(&summary->touches, root);
    if (memref_may_alias(root, affine_accessed(access)))
      conflicts += touches->writes + (affine_is_store(access) ? touches->reads : 0);
  }
  return conflicts == affine_is_store(access);
}

static bool is_harmless(Op *access) { return affine_is_load(access) && affine_is_in_bounds(access); }

// Whether `op`, which is `top` or lies inside it, lets `top` leave the loop.
static bool allows_hoisting(const Summary *summary, Op *top, Op *op) {
  FOR_VALUES(operand, op_operands(op)) {
    if (value_block(operand) == top->block) return false;
  }
  if (affine_is_control(op)) return summary->always_runs || affine_control_cannot_trap(op);
  if (affine_is_access(op)) return (summary->always_runs || is_harmless(op)) && is_undisturbed(summary, op);
  return op_is_effect_free(op) && (summary->always_runs || op_is_speculatable(op));
}

static bool is_invariant(const Summary *summary, Op *top) {
  for (Op *op = top; op; op = walk_next(top, op))
    if (!allows_hoisting(summary, top, op)) return false;
  return true;
}

static bool hoist_from(Op *loop) {
  CLEANUP(summary_free) Summary summary = {.always_runs = affine_loop_spans(loop, 1)};
  FOR_NESTED(op, loop)
    if (!op_is(op, &affine_prefetch)) add_effects(&summary, op);
  bool changed = false;
  FOR_OPS_SAFE(op, op_body(loop, 0)) {
    if (!op->next || !is_invariant(&summary, op)) {
      summary.always_runs = summary.always_runs && (op_is(op, &affine_prefetch) || op_surely_returns(op));
      continue;
    }
    op_move(op, loop->block, loop);
    changed = true;
  }
  return changed;
}

static PassResult run(UNUSED const Pass *pass, Op *function) {
  LOCAL_VEC(OpVec, loops);
  collect_ops(function, &affine_for, &loops);
  bool changed = false;
  FOR_EACH(loop, loops) changed |= hoist_from(loop);
  return changed ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef affine_hoist_pass = {
    "affine-loop-invariant-code-motion",
    "AffineLoopInvariantCodeMotion",
    "Move invariant operations, loads and stores among them, out of affine loops",
    .family = "Affine",
    .anchor = "func.func",
    .run = run,
};

// What ops do to memory.
#include "interfaces/effects.h"

#include "ir/control_flow.h"
#include "ir/walk.h"

static void append_stated(const ValueSpecs *specs, Op *op, Values (*group)(const Op *, size_t), EffectVec *effects) {
  for (size_t i = 0; i < specs->size; i++)
    for (unsigned kind = 1; kind <= specs->items[i].effects; kind <<= 1) {
      if (!(specs->items[i].effects & kind)) continue;
      FOR_VALUES(value, group(op, i)) vec_push(effects, (Effect){(EffectKind)kind, value});
    }
}

bool op_effects(Op *op, EffectVec *effects) {
  const OpInfo *info = op->info;
  if (info->has_stated_effects) {
    append_stated(&info->operands, op, op_group, effects);
    append_stated(&info->results, op, op_result_group, effects);
  }
  if (info->def->effects) info->def->effects(op, effects);
  return info->has_stated_effects || info->def->effects || op_has(op, NO_EFFECTS);
}

// The op after `op` among those whose effects count as those of `root`.
static Op *next_with_effects(Op *root, Op *op) {
  return op_has(op, RECURSIVE_EFFECTS) ? walk_next(root, op) : walk_skip(root, op);
}

static bool append_known(Op *op, EffectVec *effects) {
  return op_has(op, NO_EFFECTS) || op_effects(op, effects) || op_has(op, RECURSIVE_EFFECTS);
}

bool op_effects_recursive(Op *root, EffectVec *effects) {
  for (Op *op = root; op; op = next_with_effects(root, op))
    if (!append_known(op, effects)) return false;
  return true;
}

bool op_is_effect_free(Op *root) {
  LOCAL_VEC(EffectVec, effects);
  for (Op *op = root; op; op = next_with_effects(root, op))
    if (!append_known(op, &effects) || effects.size) return false;
  return true;
}

bool op_is_speculatable(Op *root) {
  for (Op *op = root; op; op = op_has(op, RECURSIVELY_SPECULATABLE) ? walk_next(root, op) : walk_skip(root, op)) {
    bool (*decide)(Op *) = op_def(op)->is_speculatable;
    if (decide ? !decide(op) : !op_has(op, SPECULATABLE | RECURSIVELY_SPECULATABLE)) return false;
  }
  return true;
}

static bool may_loop_forever(const Op *op) {
  const LoopInterface *loop = op_as_loop(op);
  return op_successor_count(op) || (loop && !loop->bounds && !op_has(op, RECURSIVELY_SPECULATABLE));
}

// An effect on no particular value is how an op such as `cf.assert` says that it may end the program.
bool op_surely_returns(Op *root) {
  LOCAL_VEC(EffectVec, effects);
  for (Op *op = root; op; op = walk_next(root, op))
    if (may_loop_forever(op) || !(append_known(op, &effects) || op_is_assumed_harmless(op))) return false;
  FOR_EACH(effect, effects)
    if (!effect.value) return false;
  return true;
}

// Whether the op only reads, and works on memory that it allocates itself.
static bool leaves_no_trace(Op *op) {
  LOCAL_VEC(EffectVec, effects);
  if (!append_known(op, &effects)) return false;
  FOR_EACH(effect, effects) {
    bool is_harmless = effect.kind == EFFECT_READ;
    for (size_t i = 0; !is_harmless && i < effects.size; i++)
      is_harmless = effects.items[i].kind == EFFECT_ALLOCATE && effects.items[i].value == effect.value &&
                    effect.value && value_op(effect.value) == op;
    if (!is_harmless) return false;
  }
  return true;
}

bool op_is_removable(Op *root) {
  if (op_may_have(root, TERMINATOR | SYMBOL)) return false;
  for (Op *op = root; op; op = next_with_effects(root, op))
    if (!op_has(op, NO_EFFECTS) && !leaves_no_trace(op)) return false;
  return true;
}

// Alias analysis by where memrefs come from.
#include "dialect/memref/alias.h"
#include "dialect/memref/memref.h"
#include "interfaces/effects.h"
#include "ir/control_flow.h"

enum { VIEW_LIMIT = 256 }; // in a graph region, a view can be its own source

Value *memref_root(Value *memref) {
  for (size_t i = 0; i < VIEW_LIMIT && memref_is_view(value_op(memref)); i++) memref = op_operand(value_op(memref), 0);
  return memref;
}

const void *memref_origin(Value *memref) {
  Value *root = memref_root(memref);
  Op *global = value_op_if(root, &memref_get_global);
  return global ? (const void *)op_attr(global, GLOBAL_NAME) : root;
}

bool memref_is_allocation(const Op *op) { return op_is(op, &memref_alloc) || op_is(op, &memref_alloca); }

static bool is_parameter(const Value *value) {
  Op *owner = value_is_argument(value) ? block_parent_op(value_block(value)) : NULL;
  return owner && op_as_callable(owner) && block_is_entry(value_block(value));
}

static bool has_known_origin(const Value *root) {
  return memref_is_allocation(value_op(root)) || value_op_if(root, &memref_get_global) || is_parameter(root);
}

static bool is_noalias(const Value *root) {
  Attr *all = is_parameter(root) ? op_attr_named(block_parent_op(value_block(root)), str("arg_attrs")) : NULL;
  if (!attr_is(all, ATTR_ARRAY) || value_index(root) >= attr_items(all).size) return false;
  Attr *own = attr_items(all).items[value_index(root)];
  return attr_is(own, ATTR_DICTIONARY) && attr_lookup(own, str("llvm.noalias"));
}

// The root of what `memref.distinct_objects` passes on as `root`, or NULL.
static Value *root_behind(Value *root) {
  Op *promise = value_op_if(root, &memref_distinct_objects);
  return promise ? memref_root(op_operand(promise, value_index(root))) : NULL;
}

// Appends the root of a memref, and those behind it.
static void find_roots(Value *memref, ValueVec *roots) {
  enum { PROMISE_LIMIT = 8 };
  for (Value *root = memref_root(memref); root && roots->size < PROMISE_LIMIT; root = root_behind(root))
    vec_push(roots, root);
}

typedef enum Aliasing {
  ALIAS_NEVER,
  ALIAS_BY_CALLER, // only if a caller passes one buffer twice, or passes a global
  ALIAS_POSSIBLE,
} Aliasing;

static Aliasing root_aliasing(Value *a, Value *b) {
  if (memref_origin(a) == memref_origin(b)) return ALIAS_POSSIBLE;
  Op *first = value_op(a), *second = value_op(b);
  if (first == second && op_is(first, &memref_distinct_objects)) return ALIAS_NEVER;
  if (!has_known_origin(a) || !has_known_origin(b)) return ALIAS_POSSIBLE;
  if (memref_is_allocation(first) || memref_is_allocation(second) || (first && second)) return ALIAS_NEVER;
  return is_noalias(a) || is_noalias(b) ? ALIAS_NEVER : ALIAS_BY_CALLER;
}

static Aliasing aliasing(Value *a, Value *b) {
  LOCAL_VEC(ValueVec, firsts);
  LOCAL_VEC(ValueVec, seconds);
  find_roots(a, &firsts);
  find_roots(b, &seconds);
  Aliasing least = ALIAS_POSSIBLE;
  FOR_EACH(first, firsts)
    FOR_EACH(second, seconds) least = MIN(least, root_aliasing(first, second));
  return least;
}

bool memref_never_alias(Value *a, Value *b) { return aliasing(a, b) == ALIAS_NEVER; }

bool memref_may_alias(Value *a, Value *b) {
  return aliasing(a, b) > (value_context(a)->assumes_like_mlir ? ALIAS_BY_CALLER : ALIAS_NEVER);
}

// Whether an op that is given a memref may make it reachable through another value, or through memory.
static bool may_hand_on(Use *use, const EffectVec *effects) {
  Op *user = use_owner(use);
  if (op_is(user, &memref_dim) || op_is(user, &memref_rank)) return false;
  FOR_EACH(effect, *effects)
    if (effect.value == use->value) return false;
  return true;
}

static BufferUse use_by(Use *use) {
  Op *user = use_owner(use), *parent = op_parent(user);
  if (op_has(user, RETURN_LIKE) && parent && op_as_callable(parent)) return BUFFER_RETURNED;
  LOCAL_VEC(EffectVec, effects);
  if (!op_effects(user, &effects) || may_hand_on(use, &effects)) return BUFFER_WRITTEN;
  FOR_EACH(effect, effects)
    if (effect.value == use->value && effect.kind != EFFECT_READ) return BUFFER_WRITTEN;
  return BUFFER_ONLY_READ;
}

BufferUse memref_use(Value *memref) {
  enum { USE_LIMIT = 256 }; // keeps a query for each use linear
  BufferUse worst = BUFFER_ONLY_READ;
  size_t count = 0;
  LOCAL_VEC(ValueVec, views);
  vec_push(&views, memref);
  while (views.size) {
    FOR_USES(use, vec_pop(&views)) {
      if (++count > USE_LIMIT || worst == BUFFER_WRITTEN) return BUFFER_WRITTEN;
      if (memref_is_view(use_owner(use)) && use_index(use) == VIEW_SOURCE)
        vec_push(&views, op_result(use_owner(use), 0));
      else
        worst = MAX(worst, use_by(use));
    }
  }
  return worst;
}

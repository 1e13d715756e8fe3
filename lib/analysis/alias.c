// Alias analysis by where memrefs come from.
#include "analysis/alias.h"
#include "analysis/definition.h"
#include "interfaces/effects.h"
#include "interfaces/view.h"

enum { VIEW_LIMIT = 256 }; // in a graph region, a view can be its own source

Value *memref_root(Value *memref) {
  for (size_t i = 0; i < VIEW_LIMIT; i++) {
    Value *source = view_source(memref);
    if (!source) break;
    memref = source;
  }
  return memref;
}

const void *memref_origin(Value *memref) {
  Value *root = memref_root(memref);
  Op *op = value_op(root);
  return op_is_global_address(op) ? (const void *)op_model(op, GlobalAddressInterface)->name(op) : root;
}

static bool has_known_origin(const Value *root) {
  return op_is_allocation(value_op(root)) || op_is_global_address(value_op(root)) || value_is_parameter(root);
}

static bool promises_distinct(const Op *op) { return op && op_model(op, DistinctObjectsInterface); }

static bool is_noalias(const Value *root) {
  Attr *all = value_is_parameter(root) ? op_attr_named(block_parent_op(value_block(root)), str("arg_attrs")) : NULL;
  if (!attr_is(all, ATTR_ARRAY) || value_index(root) >= attr_items(all).size) return false;
  Attr *own = attr_items(all).items[value_index(root)];
  return attr_is(own, ATTR_DICTIONARY) && attr_lookup(own, str("llvm.noalias"));
}

// The root of what a promise of distinct objects passes on as `root`, or NULL.
static Value *root_behind(Value *root) {
  Op *op = value_op(root);
  return promises_distinct(op) ? memref_root(op_operand(op, value_index(root))) : NULL;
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
  if (first == second && promises_distinct(first)) return ALIAS_NEVER;
  if (!has_known_origin(a) || !has_known_origin(b)) return ALIAS_POSSIBLE;
  if (op_is_allocation(first) || op_is_allocation(second) || (first && second)) return ALIAS_NEVER;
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
  if (op_model(user, ShapeQueryInterface)) return false;
  FOR_EACH(effect, *effects)
    if (effect.value == use->value) return false;
  return true;
}

// Appends the results of the user that view the value, and returns whether there are any.
static bool push_views(Use *use, ValueVec *views) {
  size_t before = views->size;
  FOR_VALUES(result, op_results(use_owner(use)))
    if (view_source(result) == use->value) vec_push(views, result);
  return views->size > before;
}

static BufferUse use_by(Use *use, bool is_viewed) {
  Op *user = use_owner(use), *parent = op_parent(user);
  if (op_has(user, RETURN_LIKE) && parent && op_as_callable(parent)) return BUFFER_RETURNED;
  LOCAL_VEC(EffectVec, effects);
  if (!op_effects(user, &effects) || (!is_viewed && may_hand_on(use, &effects))) return BUFFER_WRITTEN;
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
      BufferUse here = use_by(use, push_views(use, &views));
      worst = MAX(worst, here);
    }
  }
  return worst;
}

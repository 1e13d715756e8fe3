// Scalar replacement: forwards stores to loads, and erases overwritten stores, unread buffers and repeated loads.
#include "analysis/alias.h"
#include "dialect/affine/analysis/dependence.h"
#include "dialect/affine/transforms/bounds.h"
#include "interfaces/effects.h"
#include "ir/walk.h"

// How many ops the search for one access looks at, which keeps the pass linear.
enum { SEARCH_LIMIT = 1024 };

// The element that an access names, in a form that is the same for equal subscripts.
typedef struct Place {
  AffineMap *map;
  Values operands;
} Place;

typedef struct Replacer {
  Map places; // access -> Place
  Arena arena;
  size_t steps_left;
} Replacer;

static int by_address(const void *a, const void *b) {
  uintptr_t first = *(const uintptr_t *)a, second = *(const uintptr_t *)b;
  return (first > second) - (first < second);
}

// Makes each operand a dimension, in an order that only serves comparison.
static Place *make_place(Replacer *self, Op *access) {
  LOCAL_APPLIED_MAP(applied, affine_op_map(access), affine_op_inputs(access));
  applied_map_compose(&applied);
  applied_map_canonicalize(&applied);
  applied.map = affine_map_simplify(applied.map);
  applied_map_canonicalize(&applied);
  size_t count = applied.operands.size, dims = affine_dim_count(applied.map);
  Value **sorted = arena_copy(&self->arena, applied.operands.items, count * sizeof *sorted);
  qsort((void *)sorted, count, sizeof *sorted, by_address);
  Place place = {.operands = values_array(sorted, count)};
  LOCAL_VEC(AffineExprVec, inputs);
  FOR_EACH(operand, applied.operands)
    vec_push(&inputs, affine_dim(op_context(access), (unsigned)values_find(place.operands, operand)));
  place.map =
      affine_map_simplify(affine_map_substitute(applied.map, (AffineExprs){inputs.items, dims},
                                                (AffineExprs){inputs.items + dims, count - dims}, (unsigned)count, 0));
  return arena_copy(&self->arena, &place, sizeof place);
}

static const Place *place_of(Replacer *self, Op *access) {
  if (!map_has(&self->places, access)) map_put(&self->places, access, make_place(self, access));
  return map_get(&self->places, access);
}

static bool is_same_place(Replacer *self, Op *a, Op *b) {
  if (affine_accessed(a) != affine_accessed(b) || value_type(affine_moved(a)) != value_type(affine_moved(b)))
    return false;
  const Place *first = place_of(self, a), *second = place_of(self, b);
  return first->map == second->map && values_equal(first->operands, second->operands);
}

static bool take_step(Replacer *self) { return self->steps_left && self->steps_left--; }

// Whether `earlier` may touch the element of `later` before that runs, in one run of the block `home` around both.
static bool may_meet(Op *earlier, Op *later, const Block *home) {
  Op *inner = later;
  for (; inner->block != home && !block_ancestor_of(inner->block, earlier);) inner = op_parent(inner);
  Op *sibling = block_ancestor_of(inner->block, earlier);
  if (sibling != inner && op_is_before(sibling, inner)) {
    LOCAL_FACTS(facts);
    facts_add_meeting(&facts, earlier, later);
    if (constraints_may_hold(&facts.system)) return true;
  }
  for (Op *around = later; around->block != home;) {
    around = op_parent(around);
    if (op_is(around, &affine_if) || !op_contains(around, earlier)) continue;
    LOCAL_FACTS(facts, .boundary = around);
    facts_add_meeting(&facts, earlier, later);
    if (op_is(around, &affine_for)) facts_add_lead(&facts, around, LATER);
    if (constraints_may_hold(&facts.system)) return true;
  }
  return false;
}

static bool may_disturb(Op *op, EffectKind kind, Op *access, const Block *home) {
  LOCAL_VEC(EffectVec, effects);
  if (!op_effects(op, &effects)) return !op_has(op, RECURSIVE_EFFECTS);
  Value *memref = affine_accessed(access);
  FOR_EACH(effect, effects) {
    if (effect.kind != kind || (effect.value && memref_never_alias(effect.value, memref))) continue;
    return !affine_is_access(op) || affine_accessed(op) != memref || may_meet(op, access, home);
  }
  return false;
}

// Whether nothing between `start` and `access`, which follows it in its block or lies in an op that does, may have
// this effect on their element.
static bool is_clear_between(Replacer *self, Op *start, Op *access, EffectKind kind) {
  Op *last = block_ancestor_of(start->block, access);
  for (Op *top = start->next; top && top != access; top = top == last ? NULL : top->next)
    for (Op *op = top; op; op = walk_next(top, op))
      if (!take_step(self) || may_disturb(op, kind, access, start->block)) return false;
  return true;
}

// The nearest op of a kind that always runs before `load` and names its element, or NULL.
static Op *find_earlier(Replacer *self, Op *load, bool (*is_wanted)(const Op *op)) {
  self->steps_left = SEARCH_LIMIT;
  for (Op *op = load; take_step(self);) {
    if (!op->prev) {
      op = op_parent(op);
      if (!affine_is_control(op)) break;
      continue;
    }
    op = op->prev;
    if (is_wanted(op) && is_same_place(self, op, load)) {
      self->steps_left = SEARCH_LIMIT;
      return op;
    }
  }
  return NULL;
}

static void erase_access(Replacer *self, Op *access) {
  map_remove(&self->places, access);
  op_erase(access);
}

static bool may_run(Op *access) {
  LOCAL_FACTS(facts);
  facts_add_conditions(&facts, EARLIER, access);
  for (Op *loop = op_parent(access); affine_is_control(loop) && !facts.system.has_given_up; loop = op_parent(loop))
    if (op_is(loop, &affine_for)) facts_value(&facts, EARLIER, affine_induction(loop));
  return constraints_may_hold(&facts.system);
}

static bool reuse_earlier(Replacer *self, Op *load, bool (*is_wanted)(const Op *op)) {
  Op *source = find_earlier(self, load, is_wanted);
  if (!source || !is_clear_between(self, source, load, EFFECT_WRITE)) return false;
  if (affine_is_store(source) && !may_run(load)) return false;
  value_replace_uses(op_result(load, 0), affine_moved(source));
  erase_access(self, load);
  return true;
}

static bool is_overwritten(Replacer *self, Op *store) {
  self->steps_left = 2 * SEARCH_LIMIT;
  for (Op *op = store->next; op && take_step(self); op = op->next)
    if (affine_is_store(op) && is_same_place(self, store, op)) return is_clear_between(self, store, op, EFFECT_READ);
  return false;
}

static void erase_if_unread(Replacer *self, Value *memref) {
  if (!op_is_allocation(value_op(memref))) return;
  FOR_USES(use, memref)
    if (!op_is(use_owner(use), &memref_dealloc) && !(affine_is_store(use_owner(use)) && use_index(use) == STORE_MEMREF))
      return;
  while (memref->first_use) erase_access(self, use_owner(memref->first_use));
  op_erase(value_op(memref));
}

static void find_accesses(Op *function, bool (*is_wanted)(const Op *op), OpVec *accesses) {
  accesses->size = 0;
  FOR_NESTED(op, function)
    if (is_wanted(op) && region_has_dominance(op_parent_region(op))) vec_push(accesses, op);
}

// Appends the allocations that had a load replaced.
static void forward_stores(Replacer *self, const OpVec *loads, OpVec *allocations) {
  LOCAL_MAP(seen);
  FOR_EACH(load, *loads) {
    Op *source = value_op(affine_accessed(load));
    if (reuse_earlier(self, load, affine_is_store) && op_is_allocation(source) && map_add(&seen, source))
      vec_push(allocations, source);
  }
}

static PassResult run(UNUSED const Pass *pass, Op *function) {
  Replacer self = {0};
  LOCAL_VEC(OpVec, accesses);
  LOCAL_VEC(OpVec, allocations);
  find_accesses(function, affine_is_load, &accesses);
  forward_stores(&self, &accesses, &allocations);
  map_clear(&self.places);
  find_accesses(function, affine_is_store, &accesses);
  FOR_EACH(store, accesses)
    if (is_overwritten(&self, store)) erase_access(&self, store);
  FOR_EACH(allocation, allocations) erase_if_unread(&self, op_result(allocation, 0));
  find_accesses(function, affine_is_load, &accesses);
  FOR_EACH(load, accesses) reuse_earlier(&self, load, affine_is_load);
  map_free(&self.places);
  arena_free(&self.arena);
  return PASS_CHANGED;
}

const PassDef affine_scalrep_pass = {
    "affine-scalrep",
    "AffineScalarReplacement",
    "Forward affine stores to loads, and erase repeated loads, overwritten stores and unread buffers",
    .family = "Affine",
    .anchor = "func.func",
    .run = run,
};

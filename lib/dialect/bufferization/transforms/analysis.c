// The in-place analysis of one-shot bufferization: a greedy coalescing of tensors into alias sets, which share a
// buffer.
//
// Every operand starts out of place, and is tried in turn. Making it in place unites the alias sets of its value and of
// the results that alias it. That is refused if it creates a read-after-write conflict (conflicts.c), or a write to a
// buffer that is read-only.
//
// A set has no conflict within itself, so only pairs across the two sets are checked. Ops are numbered in pre-order; a
// read has the live range from the definitions that it sees to itself, and each set keeps its reads and writes in
// interval trees, so that only the writes inside a live range are looked at. A union moves the smaller set into the
// larger.
#include "dialect/bufferization/transforms/analysis.h"

#include "ir/control_flow.h"
#include "ir/walk.h"

typedef struct Analysis {
  Bufferizer *b;
  Op *root;
  OpVec ops;     // those that have tensors, in post-order
  Map positions; // op, or one of several blocks -> its Stretch
  ControlOrder order;
  uint64_t random;
} Analysis;

// The positions, in pre-order, of an op and of the last op inside it.
typedef struct Stretch {
  size_t first, last;
} Stretch;

static uint64_t next_random(Analysis *self) {
  self->random = hash_word(self->random, 0x9E3779B97F4A7C15);
  return self->random;
}

static Stretch stretch_of(const Analysis *self, const void *op_or_block) {
  return *(const Stretch *)map_get(&self->positions, op_or_block);
}

static WalkResult close_stretch(Op *op, void *user) {
  Analysis *self = user;
  Op *last = op_region_count(op) ? walk_last_until(op_region(op, op_region_count(op) - 1)) : NULL;
  if (last) ((Stretch *)map_get(&self->positions, op))->last = stretch_of(self, last).last;
  if (has_tensors(op)) vec_push(&self->ops, op);
  return WALK_ADVANCE;
}

// A back edge gives all blocks between its ends one common range of positions, so that control never returns to a range
// that it has left.
static void tie_blocks(Analysis *self, Region *region) {
  Stretch *tied = NULL;
  for (Block *block = region->last; block; block = block->prev) {
    if (!block->first) continue;
    Stretch own = {stretch_of(self, block->first).first, stretch_of(self, block->last).last};
    bool loops = tied && tied->first <= own.first;
    if (!loops) tied = arena_copy(&self->b->arena, &own, sizeof own);
    for (size_t i = 0; i < block_successor_count(block); i++) {
      size_t target = stretch_of(self, block_successor(block, i)->first).first;
      loops |= target <= own.first;
      tied->first = MIN(tied->first, target);
    }
    map_put(&self->positions, block, tied);
    if (loops) map_add(&self->order.looping, block);
  }
}

static void number_ops(Analysis *self) {
  for (Op *op = self->root; op; op = walk_next(self->root, op)) {
    Stretch stretch = {self->positions.size, self->positions.size};
    map_put(&self->positions, op, arena_copy(&self->b->arena, &stretch, sizeof stretch));
  }
  op_walk(self->root, POST_ORDER, close_stretch, self);
  for (Op *op = self->root; op; op = walk_next(self->root, op)) {
    FOR_REGIONS(region, op)
      if (region->first != region->last) tie_blocks(self, region);
  }
}

static Interval *new_interval(Analysis *self, Stretch stretch, Use *use) {
  Interval interval = {stretch.first, stretch.last, use, .priority = next_random(self)};
  return arena_copy(&self->b->arena, &interval, sizeof interval);
}

// Sets

// The live range of a definition for one read: up to the end of the read's ancestor in the defining block.
static Stretch stretch_between(const Analysis *self, Value *definition, Op *read) {
  Block *home = value_block(definition), *block = block_within(home->region, read->block);
  Op *start = value_op(definition) ? value_op(definition) : home->first;
  if (!block || !map_has(&self->positions, start)) return (Stretch){0, SIZE_MAX};
  Op *holder = block_ancestor_of(block, read);
  if (block == home && !op_is_before(holder, start))
    return (Stretch){stretch_of(self, start).first, stretch_of(self, holder).last};
  if (block == home) return (Stretch){0, SIZE_MAX};
  Stretch from = stretch_of(self, home), to = stretch_of(self, block);
  return (Stretch){MIN(from.first, to.first), MAX(from.last, to.last)};
}

static void add_read(Analysis *self, AliasSet *set, Use *read) {
  Stretch stretch = {SIZE_MAX, 0};
  FOR_VALUES(source, value_sources(self->b, read->value)) {
    if (!value_is_definition(self->b, source)) continue;
    Stretch between = stretch_between(self, source, use_owner(read));
    stretch = (Stretch){MIN(stretch.first, between.first), MAX(stretch.last, between.last)};
  }
  set->is_read = true;
  set->weight++;
  if (stretch.first != SIZE_MAX) set->reads = intervals_add(set->reads, new_interval(self, stretch, read));
}

// An op whose result aliases the tensor and is read later also counts as a reader.
static bool needs_contents(Bufferizer *b, Use *use) {
  unsigned access = operand_access(b, use);
  if (access & (READS | WRITES)) return access & READS;
  LOCAL_VEC(AliasVec, aliases);
  operand_aliases(b, use, &aliases);
  FOR_EACH(alias, aliases)
    if (value_is_read(b, alias.value)) return true;
  return false;
}

static AliasSet *set_of(Analysis *self, Value *value) {
  Facts *facts = facts_of(self->b, value);
  if (facts->set) return facts->set;
  facts->set = ARENA_NEW(&self->b->arena, AliasSet, 1);
  *facts->set = (AliasSet){facts, facts, 1, .is_read_only = !value_is_writable(self->b, value)};
  value_sources(self->b, value);
  FOR_USES(use, value)
    if (map_has(&self->positions, use_owner(use)) && needs_contents(self->b, use)) add_read(self, facts->set, use);
  return facts->set;
}

// Calls `visit` on the tensors that an op defines.
static void visit_tensors(Analysis *self, Op *op, void (*visit)(Analysis *self, Value *value)) {
  FOR_VALUES(result, op_results(op))
    if (is_tensor(result)) visit(self, result);
  FOR_REGIONS(region, op) {
    FOR_BLOCKS(block, region) {
      FOR_VALUES(argument, block_args(block))
        if (is_tensor(argument)) visit(self, argument);
    }
  }
}

static void make_set(Analysis *self, Value *value) { set_of(self, value); }

// The values of `front` come first in the joined set.
static void join_sets(AliasSet *front, AliasSet *back) {
  if (front == back) return;
  AliasSet *large = front->weight < back->weight ? back : front, *small = large == back ? front : back;
  for (Facts *facts = small->first; facts; facts = facts->next_alias) facts->set = large;
  front->last->next_alias = back->first;
  *large = (AliasSet){front->first,
                      back->last,
                      front->weight + back->weight,
                      intervals_merge(large->reads, small->reads),
                      intervals_merge(large->writes, small->writes),
                      front->is_read || back->is_read,
                      front->is_read_only || back->is_read_only,
                      front->has_shared_write || back->has_shared_write};
}

static void join_siblings(Analysis *self, Value *value) {
  const Bufferizable *methods = bufferizer_methods(self->b, value_op(value));
  Value *sibling = methods && methods->sibling ? methods->sibling(self->b, value) : NULL;
  if (sibling) join_sets(set_of(self, value), set_of(self, sibling));
}

// Conflicts

// An operand, and the operands of the opposite kind that it is checked against.
typedef struct Probe {
  Analysis *analysis;
  bool is_write;
  const Interval *others;
  Use *use;
} Probe;

static bool conflicts_with_probe(const Interval *other, void *user) {
  const Probe *probe = user;
  Use *read = probe->is_write ? other->use : probe->use, *write = probe->is_write ? probe->use : other->use;
  Bufferizer *b = probe->analysis->b;
  Value *missed = find_conflict(b, &probe->analysis->order, read, write);
  if (missed && b->options->notes_conflicts) note_conflict(b, read, write, missed);
  return missed;
}

static bool conflicts_with_any(const Interval *interval, void *user) {
  Probe *probe = user;
  probe->use = interval->use;
  return intervals_find(probe->others, interval->first, interval->last, conflicts_with_probe, probe);
}

static bool sets_conflict(Analysis *self, const AliasSet *small, const AliasSet *large) {
  if (small->weight > large->weight) SWAP(small, large);
  return (large->writes &&
          intervals_find(small->reads, 0, SIZE_MAX, conflicts_with_any, &(Probe){self, .others = large->writes})) ||
         intervals_find(small->writes, 0, SIZE_MAX, conflicts_with_any,
                        &(Probe){self, .is_write = true, .others = large->reads});
}

static bool is_shared_write(Analysis *self, Use *write) {
  if (!self->b->options->checks_parallel_regions) return false;
  Region *region = enclosing_parallel_region(op_parent_region(use_owner(write)));
  FOR_VALUES(source, value_sources(self->b, write->value))
    if (enclosing_parallel_region(value_region(source)) != region) return true;
  return false;
}

typedef VEC(AliasSet *) AliasSetVec;

// Why these sets cannot be joined, with one more write unless that is NULL; or NULL.
static const char *find_obstacle(Analysis *self, const AliasSetVec *sets, const Interval *write) {
  bool is_written = write, is_read = false, is_shared = write && is_shared_write(self, write->use);
  FOR_EACH(set, *sets) {
    is_written |= set->writes != NULL;
    is_read |= set->is_read;
    is_shared |= set->has_shared_write;
  }
  FOR_EACH(set, *sets) {
    if (!is_written || !set->is_read_only) continue;
    if (self->b->options->notes_conflicts) note_read_only(self->b, set);
    return "a buffer that is read-only would be written";
  }
  if (is_read && is_shared) return "parallel iterations would write one buffer";
  FOR_EACH(set, *sets) {
    bool conflicts = write && conflicts_with_any(write, &(Probe){self, .is_write = true, .others = set->reads});
    for (size_t other = 0; other < set_index; other++)
      conflicts = conflicts || sets_conflict(self, set, sets->items[other]);
    if (conflicts) return "a write would destroy contents that are still to be read";
  }
  return NULL;
}

// Makes the operand in place, or says why it cannot be.
static const char *try_in_place(Analysis *self, Use *operand) {
  LOCAL_VEC(AliasVec, aliases);
  LOCAL_VEC(AliasSetVec, sets);
  operand_aliases(self->b, operand, &aliases);
  vec_push(&sets, set_of(self, operand->value));
  FOR_EACH(alias, aliases) {
    bool is_new = true;
    FOR_EACH(set, sets) is_new &= set != set_of(self, alias.value);
    if (is_new) vec_push(&sets, set_of(self, alias.value));
  }
  Interval *write = operand_access(self->b, operand) & WRITES
                        ? new_interval(self, stretch_of(self, use_owner(operand)), operand)
                        : NULL;
  const char *obstacle = aliases.size || write ? find_obstacle(self, &sets, write) : NULL;
  if (obstacle) return obstacle;
  map_add(&self->b->in_place, operand);
  FOR_EACH(alias, aliases) join_sets(set_of(self, alias.value), set_of(self, operand->value));
  if (!write) return NULL;
  AliasSet *set = set_of(self, operand->value);
  set->writes = intervals_add(set->writes, write);
  set->has_shared_write |= is_shared_write(self, operand);
  set->weight++;
  return NULL;
}

static bool settle_fixed_operands(Analysis *self, Op *op) {
  if (!bufferizer_methods(self->b, op)) return true;
  if (op_is(op, &bufferization_to_tensor) && !op_attr(op, BUFFER_RESTRICT) && op_is_used(op))
    return op_error(op, "cannot be analyzed without 'restrict', since other tensors may share its buffer");
  FOR_TENSOR_USES(operand, op) {
    const char *obstacle = operand_access(self->b, operand) & ALWAYS_IN_PLACE ? try_in_place(self, operand) : NULL;
    if (obstacle)
      return op_error(op, "cannot work on a copy of operand #%zu, and without one %s", use_index(operand), obstacle);
  }
  return true;
}

// The order of decisions

// Appends the ops whose results reach a terminator along aliases, starting from there.
static void order_from_terminators(Analysis *self, OpVec *order) {
  LOCAL_MAP(seen);
  FOR_EACH(terminator, self->ops) {
    if (!op_has(terminator, RETURN_LIKE)) continue;
    vec_push(order, terminator);
    LOCAL_VEC(ValueVec, pending);
    FOR_TENSOR_USES(operand, terminator) vec_push(&pending, operand->value);
    while (pending.size) {
      Value *value = vec_pop(&pending);
      if (!value_op(value) || !map_has(&self->positions, value_op(value)) || !map_add(&seen, value_op(value))) continue;
      vec_push(order, value_op(value));
      LOCAL_VEC(AliasVec, origins);
      value_origins(self->b, value, &origins);
      FOR_EACH(origin, origins) vec_push(&pending, origin.use->value);
    }
  }
}

static void decide_operands(Analysis *self) {
  AnalysisOrder kind = self->b->options->order;
  LOCAL_VEC(OpVec, order);
  if (kind == FROM_TERMINATORS) order_from_terminators(self, &order);
  FOR_EACH(op, self->ops) vec_push(&order, kind == TOP_DOWN ? op : self->ops.items[self->ops.size - 1 - op_index]);
  self->random = (uint64_t)self->b->options->seed;
  for (size_t i = order.size; kind == SHUFFLED && i > 1; i--) {
    size_t other = next_random(self) % i;
    SWAP(order.items[i - 1], order.items[other]);
  }
  LOCAL_MAP(decided);
  FOR_EACH(op, order) {
    if (!map_add(&decided, op)) continue;
    FOR_TENSOR_USES(operand, op)
    if (!operand_is_in_place(self->b, operand) && try_in_place(self, operand)) self->b->out_of_place_count++;
  }
}

// What follows from the decisions

static Facts *representative(Bufferizer *b, Value *value) {
  Facts *facts = facts_of(b, value);
  for (; facts->equal; facts = facts->equal)
    if (facts->equal->equal) facts->equal = facts->equal->equal;
  return facts;
}

bool values_share_buffer(Bufferizer *b, Value *x, Value *y) {
  return !b->is_unanalyzed && representative(b, x) == representative(b, y);
}

const void *buffer_family(Bufferizer *b, Value *value) {
  return facts_of(b, value)->set ? (void *)facts_of(b, value)->set : value;
}
bool buffer_is_written(Bufferizer *b, Value *value) {
  return facts_of(b, value)->set && facts_of(b, value)->set->writes;
}

bool buffer_stays_inside(Bufferizer *b, Value *value, Region *region, Value *allowed) {
  const AliasSet *set = facts_of(b, value)->set;

  for (const Facts *facts = set ? set->first : NULL; facts; facts = facts->next_alias) {
    Region *home = value_region(facts->value);
    if (bufferizer_methods(b, value_op(facts->value)) && !value_is_writable(b, facts->value)) return false;
    if (facts->value != allowed &&
        (!region_contains(region, home) || (home == region && value_is_argument(facts->value))))
      return false;
  }
  return true;
}

// The operand whose buffer a result surely has, or NULL.
static Value *find_equal_origin(Bufferizer *b, Value *result) {
  LOCAL_VEC(AliasVec, origins);
  value_origins(b, result, &origins);
  bool all_agree = origins.size;
  FOR_EACH(origin, origins) {
    bool is_kept = origin.relation != MAY_OVERLAP && operand_is_in_place(b, origin.use);
    if (is_kept && origin.relation == EQUAL) return origin.use->value;
    all_agree = all_agree && is_kept && values_share_buffer(b, origin.use->value, origins.items[0].use->value);
  }
  return all_agree ? origins.items[0].use->value : NULL;
}

static void draw_conclusions(Analysis *self, Value *value) {
  Bufferizer *b = self->b;
  if (!bufferizer_methods(b, value_op(value))) return;
  Value *origin = find_equal_origin(b, value);
  if (origin && !values_share_buffer(b, origin, value)) representative(b, value)->equal = representative(b, origin);
  FOR_VALUES(source, value_sources(b, value))
    if (value_is_definition(b, source)) return;
  FOR_USES(use, value) map_add(&b->undefined, use);
}

static bool analyze(Analysis *self) {
  number_ops(self);
  FOR_EACH(op, self->ops) visit_tensors(self, op, make_set);
  FOR_EACH(op, self->ops) visit_tensors(self, op, join_siblings);
  FOR_EACH(op, self->ops)
    if (!settle_fixed_operands(self, op)) return false;
  decide_operands(self);
  FOR_EACH(op, self->ops) visit_tensors(self, op, draw_conclusions);
  bool ok = true;
  FOR_EACH(op, self->ops) {
    const Bufferizable *methods = bufferizer_methods(self->b, op);
    if (methods && methods->verify) ok &= methods->verify(self->b, op);
  }
  if (self->b->options->only_analyzes) note_decisions(self->b, self->root);
  return ok;
}

bool analyze_buffers(Bufferizer *b, Op *root) {
  Analysis self = {b, root, .random = 1};
  bool ok = analyze(&self);
  vec_free(&self.ops);
  map_free(&self.positions);
  dominance_clear(&self.order.dominance);
  map_free(&self.order.looping);
  return ok;
}

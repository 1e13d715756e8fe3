// Canonicalization of the values that flow through an op's regions.
#include "rewrite/flow_patterns.h"

#include "ir/control_flow.h"

// A region, or the op's way out, that receives values.
typedef struct Target {
  Region *region;
  Values receivers;
  size_t first; // the position of its receivers among those of all targets
} Target;

// Operands of the op or of a terminator that go to a target.
typedef struct Edge {
  Op *from;
  Values passed;
  size_t target;
} Edge;

// Edges from one op are adjacent. Those that pass nothing are left out.
typedef struct Flow {
  Op *op;
  VEC(Target) targets;
  VEC(Edge) edges;
  size_t receiver_count;
} Flow;

static void flow_free(Flow *flow) {
  vec_free(&flow->targets);
  vec_free(&flow->edges);
}

// The position of a target, or their count if it is none.
static size_t find_target(const Flow *flow, const Region *region) {
  size_t index = 0;
  while (index < flow->targets.size && flow->targets.items[index].region != region) index++;
  return index;
}

static void add_edges(Flow *flow, Op *terminator) {
  Op *op = flow->op;
  LOCAL_VEC(RegionVec, successors);
  op_as_flow(op)->successors(op, terminator, NULL, &successors);
  FOR_EACH(region, successors) {
    Edge edge = {terminator ? terminator : op, flow_passed(op, terminator, region), find_target(flow, region)};
    if (!edge.passed.size) continue;
    vec_push(&flow->edges, edge);
    if (edge.target < flow->targets.size) continue;
    vec_push(&flow->targets, (Target){region, flow_received(op, region), flow->receiver_count});
    flow->receiver_count += edge.passed.size;
  }
}

// The region whose argument `value` is if that region is the op's, else NULL.
static Region *region_of_argument(const Flow *flow, Value *value) {
  if (!value_is_argument(value) || !block_is_entry(value_block(value))) return NULL;
  return value_region(value)->op == flow->op ? value_region(value) : NULL;
}

// Whether `value` is a receiver, and if so which of which target.
static bool find_receiver(const Flow *flow, Value *value, size_t *target, size_t *position) {
  Region *region = region_of_argument(flow, value);
  if (!region && value_op(value) != flow->op) return false;
  *target = find_target(flow, region);
  if (*target == flow->targets.size) return false;
  Values receivers = flow->targets.items[*target].receivers;
  *position = value_index(value) - value_index(values_at(receivers, 0));
  return *position < receivers.size;
}

// The one value, other than a receiver, that can reach `receiver`. NULL if there are several.
static Value *only_source(const Flow *flow, Value *receiver) {
  LOCAL_VEC(ValueVec, pending);
  LOCAL_MAP(seen); // stays empty unless receivers are passed on
  Value *source = NULL;
  size_t target, position, other_target, other_position;
  for (Value *current = receiver; current && find_receiver(flow, current, &target, &position);) {
    FOR_EACH(edge, flow->edges) {
      if (edge.target != target) continue;
      Value *passed = values_at(edge.passed, position);
      if (find_receiver(flow, passed, &other_target, &other_position))
        vec_push(&pending, passed);
      else if (source && source != passed)
        return NULL;
      else
        source = passed;
    }
    while (pending.size && (vec_last(&pending) == receiver || !map_add(&seen, vec_last(&pending)))) pending.size--;
    current = pending.size ? vec_pop(&pending) : NULL;
  }
  return source;
}

// Whether a source is in scope wherever a receiver of `target` is.
static bool is_visible(const Flow *flow, Value *source, Target target) {
  if (block_parent_op(value_block(source)) != flow->op) return true;
  return target.region && region_of_argument(flow, source) == target.region;
}

// for iter_args(a = x) { yield a } -> a and the result become x
static bool forward_only_sources(Rewriter *rewriter, const Flow *flow) {
  bool changed = false;
  FOR_EACH(target, flow->targets) {
    FOR_VALUES(receiver, target.receivers) {
      Value *source = value_is_used(receiver) ? only_source(flow, receiver) : NULL;
      if (!source || !is_visible(flow, source, target)) continue;
      rewriter_replace_uses(rewriter, receiver, source);
      changed = true;
    }
  }
  return changed;
}

static bool are_passed_the_same(const Flow *flow, size_t target, size_t a, size_t b) {
  FOR_EACH(edge, flow->edges)
    if (edge.target == target && values_at(edge.passed, a) != values_at(edge.passed, b)) return false;
  return true;
}

// The first receiver of a target that is passed the same as the one at `position`, which may be that one.
static size_t first_twin(const Flow *flow, size_t target, size_t position) {
  FOR_EACH(edge, flow->edges)
    if (edge.target == target && value_has_one_use(values_at(edge.passed, position))) return position;
  size_t twin = 0;
  while (!are_passed_the_same(flow, target, twin, position)) twin++;
  return twin;
}

// r0, r1 = if c { yield x, x } else { yield y, y } -> r1 becomes r0
static bool merge_twins(Rewriter *rewriter, const Flow *flow) {
  bool changed = false;
  FOR_EACH(target, flow->targets) {
    FOR_VALUES(receiver, target.receivers) {
      if (!receiver_index || !value_is_used(receiver)) continue;
      size_t twin = first_twin(flow, target_index, receiver_index);
      if (twin == receiver_index) continue;
      rewriter_replace_uses(rewriter, receiver, values_at(target.receivers, twin));
      changed = true;
    }
  }
  return changed;
}

// The flags of an edge's receivers, among those of all.
static bool *flags_of(const Flow *flow, Edge edge, bool *flags) {
  return flags + flow->targets.items[edge.target].first;
}

// Where two edges share an operand and one of its receivers stays, the other stays too. Returns how many that adds.
static size_t keep_tied(const Flow *flow, Edge a, Edge b, bool *dead) {
  bool *dead_a = flags_of(flow, a, dead), *dead_b = flags_of(flow, b, dead);
  size_t kept = 0, shift = (size_t)(values_use(a.passed, 0) - values_use(b.passed, 0));
  for (size_t i = 0; i < a.passed.size; i++) {
    if (i + shift >= b.passed.size || dead_a[i] == dead_b[i + shift]) continue;
    dead_a[i] = dead_b[i + shift] = false;
    kept++;
  }
  return kept;
}

// Flags the receivers that can be erased. Returns whether there is one.
static bool find_dead(const Flow *flow, BoolVec *dead) {
  size_t count = 0;
  FOR_EACH(target, flow->targets) {
    FOR_VALUES(receiver, target.receivers) {
      vec_push(dead, !value_is_used(receiver));
      count += vec_last(dead);
    }
  }
  const Edge *edges = flow->edges.items;
  for (size_t before = 0; count && count != before;) {
    before = count;
    for (size_t a = 0; a < flow->edges.size; a++)
      for (size_t b = a + 1; b < flow->edges.size && edges[b].from == edges[a].from; b++)
        count -= keep_tied(flow, edges[a], edges[b], dead->items);
  }
  return count != 0;
}

static void erase_operands(Rewriter *rewriter, Op *op, const bool *erased) {
  size_t first = 0;
  while (first < op->operand_count && !erased[first]) first++;
  if (first == op->operand_count) return;
  LOCAL_VEC(ValueVec, kept);
  for (size_t i = first; i < op->operand_count; i++)
    if (!erased[i]) vec_push(&kept, op_operand(op, i));
  op_splice_operands(op, first, op->operand_count - first, values_of(kept));
  rewriter_modified(rewriter, op);
}

static void erase_dead_operands(Rewriter *rewriter, const Flow *flow, bool *dead) {
  LOCAL_VEC(BoolVec, erased);
  FOR_EACH(edge, flow->edges) {
    vec_resize(&erased, edge.from->operand_count);
    for (size_t i = 0; i < edge.passed.size; i++)
      erased.items[use_index(values_use(edge.passed, i))] = flags_of(flow, edge, dead)[i];
    if (edge_index + 1 < flow->edges.size && flow->edges.items[edge_index + 1].from == edge.from) continue;
    erase_operands(rewriter, edge.from, erased.items);
    erased.size = 0;
  }
}

// Spreads the flags of a target's receivers over all the `count` arguments or results that they are among. Returns
// whether one is set.
static bool spread_flags(Target target, const bool *dead, size_t count, BoolVec *flags) {
  bool any = false;
  flags->size = 0;
  vec_resize(flags, count);
  FOR_VALUES(receiver, target.receivers)
    any |= flags->items[value_index(receiver)] = dead[target.first + receiver_index];
  return any;
}

// r0, r1 = if c { yield a, b } else { yield x, y }, with r0 unused -> r1 = if c { yield b } else { yield y }
static bool erase_dead_receivers(Rewriter *rewriter, const Flow *flow) {
  LOCAL_VEC(BoolVec, dead);
  if (!find_dead(flow, &dead)) return false;
  erase_dead_operands(rewriter, flow, dead.items);
  LOCAL_VEC(BoolVec, flags);
  FOR_EACH(target, flow->targets) {
    if (!target.region || !spread_flags(target, dead.items, target.region->first->arg_count, &flags)) continue;
    block_erase_args_if(target.region->first, flags.items);
    rewriter_modified(rewriter, flow->op);
  }
  size_t exit = find_target(flow, NULL);
  if (exit < flow->targets.size && spread_flags(flow->targets.items[exit], dead.items, flow->op->result_count, &flags))
    rewriter_erase_results(rewriter, flow->op, flags.items);
  return true;
}

bool flow_simplify(Rewriter *rewriter, Op *op) {
  Target targets[4];
  Edge edges[8];
  CLEANUP(flow_free)
  Flow flow = {.op = op,
               .targets = {.items = targets, .capacity = COUNT(targets), .borrowed = true},
               .edges = {.items = edges, .capacity = COUNT(edges), .borrowed = true}};
  LOCAL_VEC(OpVec, exits);
  flow_exits(op, &exits);
  add_edges(&flow, NULL);
  FOR_EACH(terminator, exits) add_edges(&flow, terminator);
  return forward_only_sources(rewriter, &flow) || merge_twins(rewriter, &flow) || erase_dead_receivers(rewriter, &flow);
}

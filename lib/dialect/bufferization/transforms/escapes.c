// Finds the buffers that a program takes charge of, for deallocation in a program that also manages memory by itself.
//
// The values that may refer to a buffer form a graph, across functions, whose edges say that one may become the other.
// A buffer escapes if it, or its address, is stored or goes where control flow is not known. What may reach such a
// place is handed over: nothing here frees it. The search for those goes backward and stops at the result of a call, so
// other calls of the same function are not affected.
//
// Where the program frees a buffer that only we can have made, that op is erased, and the buffer is freed as any other.
// If it may also be a foreign one, the op stays, and what may reach it is handed over, which makes that foreign in
// turn.
#include "analysis/value_flow.h"
#include "dialect/arith/arith.h"
#include "dialect/bufferization/transforms/deallocation.h"
#include "dialect/bufferization/transforms/families.h"
#include "interfaces/effects.h"
#include "interfaces/select.h"
#include "interfaces/view.h"
#include "ir/control_flow.h"
#include "ir/walk.h"
#include "rewrite/stack.h"

typedef struct Node Node;

typedef struct Edge {
  Node *node;
  struct Edge *next;
} Edge;

typedef enum Mark { RETURNED = 1 << 0, FOREIGN = 1 << 1, HANDED_OVER = 1 << 2 } Mark;

// A value; an op, which stands between its operands and its results; or a function, for all that it returns.
struct Node {
  void *key;
  Edge *sources, *targets;
  unsigned marks;
  bool is_origin; // a result through which a block would come to own a buffer
  bool is_freed;  // by the program
};

typedef VEC(Node *) NodeVec;

typedef struct Graph {
  Deallocator *deallocator;
  Arena arena;
  Map nodes;
  Map is_seen; // the functions whose bodies are in the graph
  NodeVec foreign, escaping, returned;
  OpVec calls, frees;
  ValueVec new_addresses;
} Graph;

static Node *node_of(Graph *graph, void *key) {
  MapEntry *entry = map_entry(&graph->nodes, key);
  if (!entry->value) entry->value = arena_copy(&graph->arena, &(Node){.key = key}, sizeof(Node));
  return entry->value;
}

static void prepend(Graph *graph, Edge **list, Node *node) {
  *list = arena_copy(&graph->arena, &(Edge){node, *list}, sizeof(Edge));
}

// An edge from one function to another.
static void link_nodes(Graph *graph, void *from, void *to) {
  prepend(graph, &node_of(graph, from)->targets, node_of(graph, to));
  prepend(graph, &node_of(graph, to)->sources, node_of(graph, from));
}

// An edge inside a function.
static void connect(Graph *graph, void *from, void *to) {
  link_nodes(graph, from, to);
  family_join(&graph->deallocator->families, from, to);
}

static void note_escape(Graph *graph, Value *value) { vec_push(&graph->escaping, node_of(graph, value)); }
static void note_foreign(Graph *graph, void *key) { vec_push(&graph->foreign, node_of(graph, key)); }

// The entry block of the function that a call goes to, if that is in the graph.
static Block *seen_entry(Graph *graph, Op *op) {
  Attr *name = op_as_call(op) ? op_as_call(op)->callee(op).attr : NULL;
  Op *callee = name ? symbol_resolve(&graph->deallocator->tables, op, name) : NULL;
  return callee && map_has(&graph->is_seen, callee) ? op_as_callable(callee)->body(callee)->first : NULL;
}

static Value *parameter_for(Block *entry, Use *operand) {
  Op *call = use_owner(operand);
  Values arguments = op_as_call(call)->arguments(call);
  size_t position = (size_t)(operand - values_use(arguments, 0));
  return position < MIN(arguments.size, entry->arg_count) ? block_arg(entry, position) : NULL;
}

// Whether memory that is written through `target` can hold the value.
static bool can_hold(const Value *target, const Value *value) {
  return target != value && (!is_buffer(target) || type_element(value_type(target)) == value_type(value));
}

// Whether the op may put this operand in memory.
static bool may_store(Use *operand) {
  LOCAL_VEC(EffectVec, effects);
  op_effects(use_owner(operand), &effects);
  FOR_EACH(effect, effects)
    if (effect.kind == EFFECT_WRITE && effect.value && can_hold(effect.value, operand->value)) return true;
  return false;
}

// Addresses

static bool may_hold_address(Type *type) {
  return type_is_index(type) || (type_is_integer(type) ? type_width(type) >= 32 : type->kind == TYPE_DIALECT);
}

static void add_address(Graph *graph, Value *from, Value *address) {
  link_nodes(graph, from, address);
  if (map_add(&graph->deallocator->addresses, address)) vec_push(&graph->new_addresses, address);
}

static bool takes_address(const Op *op) {
  return op_is(op, &memref_extract_aligned_pointer_as_index) || op_is(op, &builtin_unrealized_conversion_cast);
}

// What is computed from an address may be one; what is loaded through it is not. It must stay inside its block.
static void follow_address(Graph *graph, Use *use) {
  Op *user = use_owner(use);
  Value *address = use->value;
  if (op_has(user, TERMINATOR) || op_as_flow(user) || may_store(use) || !block_ancestor_of(value_block(address), user))
    note_escape(graph, address);
  Block *entry = seen_entry(graph, user);
  if (entry && parameter_for(entry, use)) add_address(graph, address, parameter_for(entry, use));
  if (entry || !(op_as_call(user) || op_is_effect_free(user))) return;
  FOR_VALUES(result, op_results(user)) {
    bool is_call_status = op_as_call(user) && type_is_integer(value_type(result));
    if (is_buffer(result) || (may_hold_address(value_type(result)) && !is_call_status))
      add_address(graph, address, result);
  }
}

// Building the graph

bool is_managed_allocation(Value *result) {
  Op *op = value_op(result);
  return op && is_buffer(result) && !op_model(op, StackAllocationInterface) && !bufferization_is_manual(op) &&
         bufferization_has_effect(op, EFFECT_ALLOCATE, result);
}

static void add_exit(Graph *graph, Use *operand) {
  Op *parent = op_parent(use_owner(operand));
  if (!map_has(&graph->is_seen, parent)) {
    note_escape(graph, operand->value);
    return;
  }
  prepend(graph, &node_of(graph, operand->value)->targets, node_of(graph, parent));
  vec_push(&graph->returned, node_of(graph, operand->value));
}

static void add_free(Graph *graph, Use *operand) {
  if (!op_is(use_owner(operand), &memref_dealloc)) {
    note_escape(graph, operand->value);
    return;
  }
  node_of(graph, operand->value)->is_freed = true;
  vec_push(&graph->frees, use_owner(operand));
}

static void add_operand(Graph *graph, Use *operand, Block *callee_entry) {
  Op *op = use_owner(operand);
  Value *buffer = operand->value;
  LOCAL_VEC(ValueVec, receivers);
  if (!operand_receivers(operand, &receivers)) add_exit(graph, operand);
  FOR_EACH(receiver, receivers) connect(graph, buffer, receiver);
  if (op_is(op, &bufferization_dealloc) || bufferization_has_effect(op, EFFECT_FREE, buffer)) add_free(graph, operand);
  if (may_store(operand)) note_escape(graph, buffer);
  if (callee_entry && parameter_for(callee_entry, operand))
    link_nodes(graph, buffer, parameter_for(callee_entry, operand));
  FOR_VALUES(result, op_results(op))
    if (takes_address(op) && !is_buffer(result)) add_address(graph, buffer, result);
}

// An op that is no call, and whose results do not come from its regions.
static void add_plain_results(Graph *graph, Op *op) {
  bool has_alias = false, is_understood = true;
  FOR_VALUES(result, op_results(op)) {
    if (!is_buffer(result)) continue;
    if (bufferization_has_effect(op, EFFECT_ALLOCATE, result)) {
      node_of(graph, result)->is_origin = is_managed_allocation(result);
      if (bufferization_is_manual(op)) note_foreign(graph, result);
      continue;
    }
    connect(graph, op, result);
    has_alias = true;
    is_understood &= view_source(result) || op_is_selection(op) || op_is_global_address(op);
  }
  if (!has_alias) return;
  if (!is_understood) note_foreign(graph, op);
  FOR_VALUES(operand, op_operands(op))
    if (is_buffer(operand)) connect(graph, operand, op);
}

static void add_call_results(Graph *graph, Op *call, Op *callee) {
  vec_push(&graph->calls, call);
  prepend(graph, &node_of(graph, callee)->targets, node_of(graph, call));
  if (!flagged_callee(graph->deallocator, call)) note_foreign(graph, call);
  FOR_VALUES(result, op_results(call)) {
    if (!is_buffer(result)) continue;
    connect(graph, call, result);
    node_of(graph, result)->is_origin = true;
  }
}

static void add_op(Graph *graph, Op *op) {
  Block *entry = seen_entry(graph, op);
  for (size_t i = 0; i < op->operand_count; i++)
    if (is_buffer(op_operand(op, i))) add_operand(graph, op_use(op, i), entry);
  if (hands_buffers_over(op)) return;
  FOR_REGIONS(region, op) {
    FOR_VALUES(argument, region_args(region))
      if (is_buffer(argument)) note_foreign(graph, argument);
  }
  if (!count_buffers(op_results(op))) return;
  if (entry)
    add_call_results(graph, op, block_parent_op(entry));
  else
    add_plain_results(graph, op);
}

static void add_function(Graph *graph, Op *function) {
  FOR_VALUES(argument, region_args(op_as_callable(function)->body(function)))
    if (is_buffer(argument) && map_has(&graph->deallocator->exposed, function)) note_foreign(graph, argument);
  FOR_NESTED(op, function) add_op(graph, op);
}

// Searching it

static bool mark_anew(Node *node, Mark mark) {
  bool is_new = !(node->marks & mark);
  node->marks |= mark;
  return is_new;
}

static void push_all(NodeVec *pending, const Edge *edge) {
  for (; edge; edge = edge->next) vec_push(pending, edge->node);
}

// A call passes an argument on to its results only if the callee may return that. For this question, the calls inside
// the callee are taken to pass all on.
static void connect_through_calls(Graph *graph) {
  LOCAL_MAP(stops); // the parameters, as a set
  LOCAL_MAP(is_call);
  FOR_EACH(function, graph->deallocator->functions) {
    FOR_VALUES(parameter, region_args(op_as_callable(function)->body(function))) map_add(&stops, parameter);
  }
  FOR_EACH(call, graph->calls) map_add(&is_call, call);
  while (graph->returned.size) {
    Node *node = vec_pop(&graph->returned);
    if (!mark_anew(node, RETURNED) || map_has(&stops, node->key)) continue;
    push_all(&graph->returned, node->sources);
    FOR_VALUES(operand, map_has(&is_call, node->key) ? op_operands(node->key) : (Values){0})
      if (is_buffer(operand)) vec_push(&graph->returned, node_of(graph, operand));
  }
  FOR_EACH(call, graph->calls) {
    Block *entry = seen_entry(graph, call);
    for (Use *use = op_uses(call); use != op_uses(call) + call->operand_count; use++) {
      Value *parameter = is_buffer(use->value) ? parameter_for(entry, use) : NULL;
      if (parameter && node_of(graph, parameter)->marks & RETURNED) connect(graph, use->value, call);
    }
  }
}

static void hand_over(Graph *graph, Node *node) {
  if (!mark_anew(node, HANDED_OVER)) return;
  push_all(&graph->escaping, node->sources);
  if (!node->is_origin) return;
  map_add(&graph->deallocator->handed_over, node->key);
  vec_push(&graph->foreign, node);
}

static void make_foreign(Graph *graph, Node *node) {
  if (!mark_anew(node, FOREIGN)) return;
  push_all(&graph->foreign, node->targets);
  if (node->is_freed) vec_push(&graph->escaping, node);
}

static void graph_free(Graph *graph) {
  void *lists[] = {&graph->foreign, &graph->escaping, &graph->returned,
                   &graph->calls,   &graph->frees,    &graph->new_addresses};
  for (size_t i = 0; i < COUNT(lists); i++) vec_free(lists[i]);
  map_free(&graph->nodes);
  map_free(&graph->is_seen);
  arena_free(&graph->arena);
}

void analyze_escapes(Deallocator *self) {
  CLEANUP(graph_free) Graph graph = {.deallocator = self};
  FOR_EACH(function, self->functions) map_add(&graph.is_seen, function);
  FOR_EACH(function, self->functions) add_function(&graph, function);
  while (graph.new_addresses.size) {
    Value *address = vec_pop(&graph.new_addresses);
    FOR_USES(use, address) follow_address(&graph, use);
  }
  connect_through_calls(&graph);
  while (graph.escaping.size || graph.foreign.size) {
    if (graph.escaping.size)
      hand_over(&graph, vec_pop(&graph.escaping));
    else
      make_foreign(&graph, vec_pop(&graph.foreign));
  }
  FOR_EACH(op, graph.frees)
    if (!(node_of(&graph, op_operand(op, 0))->marks & FOREIGN)) op_erase(op);
}

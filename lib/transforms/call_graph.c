// Call graphs.
#include "transforms/call_graph.h"

#include "ir/control_flow.h"
#include "ir/walk.h"

static CallNode *node_named(CallGraph *graph, Op *from, Attr *reference) {
  Op *symbol = symbol_resolve(&graph->tables, from, reference);
  return symbol ? map_get(&graph->by_op, symbol) : NULL;
}

CallNode *call_graph_callee(CallGraph *graph, Op *op) {
  Attr *callee = op_as_call(op) ? op_as_call(op)->callee(op).attr : NULL;
  return attr_is(callee, ATTR_SYMBOL_REF) ? node_named(graph, op, callee) : NULL;
}

// An unregistered op in between may or may not be a table, so the reference counts.
void call_graph_count_references(CallGraph *graph, Op *op, int delta) {
  LOCAL_VEC(AttrVec, references);
  symbol_references(op, &references);
  FOR_EACH(reference, references) {
    Op *table = op_enclosing_with(op, SYMBOL_TABLE);
    CallNode *node = table ? node_named(graph, table, reference) : NULL;
    if (node) node->references += (size_t)delta;
  }
}

Op *call_graph_next(const Op *callable, const Op *op) {
  return op != callable && op_as_callable(op) ? walk_skip(callable, op) : walk_next(callable, op);
}

static void add_node(CallGraph *graph, Op *op, Op *root) {
  const CallableInterface *callable = op_as_callable(op);
  if (!callable || !callable->body(op)) return;
  CallNode *node = ARENA_NEW(&graph->arena, CallNode, 1);
  *node = (CallNode){op, .is_internal = symbol_is_internal(op, root), .index = graph->nodes.size};
  vec_push(&graph->nodes, node);
  map_put(&graph->by_op, op, node);
}

static void add_edges(CallGraph *graph, CallNode *node) {
  LOCAL_VEC(CallNodeVec, callees);
  for (Op *op = op_first_child(node->op); op; op = call_graph_next(node->op, op)) {
    CallNode *callee = op_as_callable(op) ? map_get(&graph->by_op, op) : call_graph_callee(graph, op);
    node->has_nested_callable |= op_as_callable(op) != NULL;
    if (callee) vec_push(&callees, callee);
  }
  node->callees = (CallNodes){arena_copy(&graph->arena, callees.items, callees.size * sizeof(void *)), callees.size};
}

// Tarjan's algorithm

typedef struct Visit {
  size_t number, low, next_callee; // `number` is 0 before the visit, and SIZE_MAX once the node is placed
} Visit;

typedef struct Search {
  Visit *visits;
  size_t count;
  CallNodeVec path, unplaced;
} Search;

static void enter(Search *search, CallNode *node) {
  search->count++;
  search->visits[node->index] = (Visit){search->count, search->count, 0};
  vec_push(&search->path, node);
  vec_push(&search->unplaced, node);
}

static void leave(Search *search, CallNodeVec *order) {
  CallNode *node = vec_pop(&search->path);
  Visit *visit = &search->visits[node->index];
  if (visit->low != visit->number) {
    Visit *caller = &search->visits[vec_last(&search->path)->index];
    caller->low = MIN(caller->low, visit->low);
    return;
  }
  do {
    vec_push(order, vec_pop(&search->unplaced));
    search->visits[vec_last(order)->index].number = SIZE_MAX;
  } while (vec_last(order) != node);
  node->ends_component = true;
}

static void step(Search *search, CallNodeVec *order) {
  CallNode *node = vec_last(&search->path);
  Visit *visit = &search->visits[node->index];
  CallNode *callee = visit->next_callee < node->callees.size ? node->callees.items[visit->next_callee++] : NULL;
  if (!callee)
    leave(search, order);
  else if (search->visits[callee->index].number)
    visit->low = MIN(visit->low, search->visits[callee->index].number);
  else
    enter(search, callee);
}

static void order_bottom_up(CallGraph *graph) {
  Search search = {.visits = ARENA_NEW(&graph->arena, Visit, graph->nodes.size)};
  FOR_EACH(node, graph->nodes) {
    if (!search.visits[node->index].number) enter(&search, node);
    while (search.path.size) step(&search, &graph->bottom_up);
  }
  vec_free(&search.path);
  vec_free(&search.unplaced);
}

void call_graph_build(CallGraph *graph, Op *root) {
  FOR_NESTED(op, root) add_node(graph, op, root);
  FOR_NESTED(op, root) call_graph_count_references(graph, op, 1);
  FOR_EACH(node, graph->nodes) add_edges(graph, node);
  order_bottom_up(graph);
}

void call_graph_free(CallGraph *graph) {
  symbol_tables_free(&graph->tables);
  map_free(&graph->by_op);
  vec_free(&graph->nodes);
  vec_free(&graph->bottom_up);
  arena_free(&graph->arena);
}

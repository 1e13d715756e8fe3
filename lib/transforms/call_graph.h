// The callables under an op, who refers to whom, and the order in which callees come before their callers.
#pragma once

#include "ir/symbol.h"
#include "support/arena.h"

typedef struct CallNode CallNode;
typedef SPAN(CallNode *) CallNodes;
typedef VEC_OF(CallNode *, CallNodes) CallNodeVec;

// A callable that has a body.
struct CallNode {
  Op *op;
  CallNodes callees; // when the graph was built
  size_t references; // to its symbol, calls or not
  bool is_internal;  // as symbol_is_internal
  bool has_nested_callable;
  bool ends_component; // in `bottom_up`
  size_t index;        // in `nodes`
};

typedef struct CallGraph {
  SymbolTables tables;
  Map by_op;
  CallNodeVec nodes;     // in the order of the IR
  CallNodeVec bottom_up; // by strongly connected component, each after those that it calls
  Arena arena;
} CallGraph;

// `root` is a symbol table, and `graph` all zero.
void call_graph_build(CallGraph *graph, Op *root);
void call_graph_free(CallGraph *graph);
// What `op` calls; NULL if it is no call, or of no node.
CallNode *call_graph_callee(CallGraph *graph, Op *op);
// Adds `delta` to the count of each node that the op's own attributes refer to.
void call_graph_count_references(CallGraph *graph, Op *op, int delta);
// The op after `op` in a walk of `callable` that does not enter other callables.
Op *call_graph_next(const Op *callable, const Op *op);

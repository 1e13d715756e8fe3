// What the two halves of the dataflow solver share: dataflow.c keeps the facts, and dataflow_control.c follows control.
#pragma once

#include "analysis/dataflow.h"
#include "ir/symbol.h"

// Holds the fact of a value, of a point, or of what a callable returns.
typedef struct Cell {
  Value *value; // or NULL
  Fact fact;
  bool has_fact;
  unsigned changes;
  struct Watcher *watchers; // the ops that read it without using or defining its value
  struct Link *links;       // to the cells that it is passed to
} Cell;

struct Solver {
  const Domain *domain;
  Op *root;
  Map cells;    // by place
  Map returned; // callable -> its Returned
  Map live;     // the blocks that can run
  Map followed; // the ops whose edges are all linked
  Map escaping; // the callables that are named by something other than a call
  Map carried;  // the operands that an edge passes on
  Map watching; // op -> the cell that it last began to watch
  Map queued;
  OpVec queue, wide_queue; // of ops with few operands, and with more
  VEC(Cell *) changed;     // whose links are still to be followed
  SymbolTables tables;
  Arena arena;
};

Cell *solver_value_cell(Solver *solver, Value *value);
Cell *solver_point_cell(Solver *solver, const void *point);
void solver_join(Solver *solver, Cell *cell, Fact fact);
// Control goes from one cell to another. Facts follow that edge in the domain's direction, now and later.
void solver_connect(Solver *solver, Cell *from, Cell *to);
// Has an op visited whenever a cell changes.
void solver_watch(Solver *solver, Cell *cell, Op *op);
// Has the ops of a block, which may be NULL, visited.
void solver_reach(Solver *solver, Block *block);

// dataflow_control.c
void solver_enter_root(Solver *solver);
void solver_visit(Solver *solver, Op *op);

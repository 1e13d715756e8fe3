// The dataflow solver.
//
// Once control takes an edge, each value that it passes is linked to the one that receives it. A fact that changes
// later follows those links, so an op with many operands can wait until nothing else is left to do.
#include "transforms/dataflow.h"

#include "ir/control_flow.h"
#include "ir/symbol.h"
#include "ir/walk.h"
#include "support/arena.h"

typedef struct Watcher {
  Op *op;
  struct Watcher *next;
} Watcher;

typedef struct Link {
  struct Cell *to;
  struct Link *next;
} Link;

typedef struct Cell {
  Value *value; // NULL for a result of a callable
  Fact fact;
  bool has_fact;
  Watcher *watchers; // the ops that read it without using its value
  Link *links;       // to the cells that it is passed to
} Cell;

enum { FEW_OPERANDS = 16 };

struct Solver {
  const Domain *domain;
  Op *root;
  Map cells;    // by value
  Map returned; // callable -> a cell for each result
  Map live;     // the blocks that can run
  Map watching; // op -> the cell that it last began to watch
  Map queued;
  OpVec queue, wide_queue; // of ops with few operands, and with more
  VEC(Cell *) changed;     // whose links are still to be followed
  SymbolTables tables;
  Arena arena;
};

static void enqueue(Solver *solver, Op *op) {
  if (map_has(&solver->live, op->block) && map_add(&solver->queued, op)) {
    OpVec *queue = op->operand_count > FEW_OPERANDS ? &solver->wide_queue : &solver->queue;
    vec_push(queue, op);
  }
}

static Cell *cell_of(Solver *solver, Value *value) {
  MapEntry *entry = map_entry(&solver->cells, value);
  if (!entry->value) entry->value = arena_copy(&solver->arena, &(Cell){.value = value}, sizeof(Cell));
  return entry->value;
}

static void watch(Solver *solver, Cell *cell, Op *op) {
  if (map_get(&solver->watching, op) == cell) return;
  map_put(&solver->watching, op, cell);
  cell->watchers = arena_copy(&solver->arena, &(Watcher){op, cell->watchers}, sizeof(Watcher));
}

static void wake_readers(Solver *solver, const Cell *cell) {
  if (cell->value)
    FOR_USES(use, cell->value) enqueue(solver, use_owner(use));
  for (const Watcher *watcher = cell->watchers; watcher; watcher = watcher->next) enqueue(solver, watcher->op);
}

static void join_into(Solver *solver, Cell *cell, Fact fact) {
  if (cell->has_fact && cell->fact != fact)
    fact = cell->fact && fact ? solver->domain->join(cell->fact, fact, solver->domain->user) : NULL;
  if (cell->has_fact && cell->fact == fact) return;
  cell->fact = fact;
  cell->has_fact = true;
  wake_readers(solver, cell);
  if (cell->links) vec_push(&solver->changed, cell);
}

// Joins the fact of one cell into another, now and later.
static void link_cells(Solver *solver, Cell *from, Cell *to) {
  bool is_final = from->has_fact && !from->fact;
  if (!is_final && !(from->links && from->links->to == to))
    from->links = arena_copy(&solver->arena, &(Link){to, from->links}, sizeof(Link));
  if (from->has_fact) join_into(solver, to, from->fact);
}

static void follow_links(Solver *solver) {
  while (solver->changed.size) {
    const Cell *cell = vec_pop(&solver->changed);
    for (const Link *link = cell->links; link; link = link->next) join_into(solver, link->to, cell->fact);
  }
}

void solver_learn(Solver *solver, Value *result, Fact fact) { join_into(solver, cell_of(solver, result), fact); }

void solver_learn_same(Solver *solver, Value *result, Value *other) {
  Cell *cell = cell_of(solver, other);
  watch(solver, cell, value_op(result));
  if (cell->has_fact) solver_learn(solver, result, cell->fact);
}

Fact solver_fact(const Solver *solver, const Value *value) {
  const Cell *cell = map_get(&solver->cells, value);
  return cell ? cell->fact : NULL;
}

static void give_up_on(Solver *solver, Values values) {
  FOR_VALUES(value, values) solver_learn(solver, value, NULL);
}

// `received` is a slice of `all`, of whose other values nothing is known.
static void pass_on(Solver *solver, Values passed, Values received, Values all) {
  if (passed.size != received.size) received.size = 0;
  FOR_VALUES(value, received) {
    Value *source = values_at(passed, value_index);
    if (value_type(source) == value_type(value))
      link_cells(solver, cell_of(solver, source), cell_of(solver, value));
    else
      solver_learn(solver, value, NULL);
  }
  size_t first = received.size ? value_index(values_at(received, 0)) : 0;
  give_up_on(solver, values_slice(all, 0, first));
  give_up_on(solver, values_skip(all, first + received.size));
}

// Control flow

static void reach(Solver *solver, Block *block) {
  if (block && map_add(&solver->live, block))
    FOR_OPS(op, block) enqueue(solver, op);
}

static void enter_blindly(Solver *solver, Op *op) {
  FOR_REGIONS(region, op) {
    give_up_on(solver, region_args(region));
    reach(solver, region->first);
  }
  give_up_on(solver, op_results(op));
}

// Fails while an operand has no fact.
static bool operand_constants(Solver *solver, Op *op, AttrVec *constants) {
  FOR_VALUES(operand, op_operands(op)) {
    const Cell *cell = cell_of(solver, operand);
    if (!cell->has_fact) return false;
    vec_push(constants, cell->fact ? solver->domain->constant(cell->fact) : NULL);
  }
  return true;
}

static void visit_branch(Solver *solver, Op *op, Attr *const *constants) {
  const BranchInterface *branch = op_as_branch(op);
  Block *taken = branch && branch->taken ? branch->taken(op, constants) : NULL;
  for (size_t i = 0; i < op_successor_count(op); i++) {
    Block *to = op_successor(op, i);
    if (taken && to != taken) continue;
    pass_on(solver, branch ? branch->operands(op, i) : (Values){0}, block_args(to), block_args(to));
    reach(solver, to);
  }
}

static void visit_flow(Solver *solver, Op *op, Op *from, Attr *const *constants) {
  LOCAL_VEC(RegionVec, targets);
  op_as_flow(op)->successors(op, from, constants, &targets);
  FOR_EACH(to, targets) {
    pass_on(solver, flow_passed(op, from, to), flow_received(op, to), to ? region_args(to) : op_results(op));
    if (to) reach(solver, to->first);
  }
}

// Calls

static Region *body_of(Op *op) { return op && op_as_callable(op) ? op_as_callable(op)->body(op) : NULL; }

static Op *resolve_inside(Solver *solver, Op *from, Attr *reference) {
  Op *table = op_enclosing_with(from, SYMBOL_TABLE);
  return op_contains(solver->root, table) ? symbol_resolve(&solver->tables, table, reference) : NULL;
}

static Attr *callee_of(Op *op) { return op_as_call(op) ? op_as_call(op)->callee(op).attr : NULL; }

typedef struct Returned {
  size_t count;
  Cell cells[];
} Returned;

// NULL if the callable is known to give another number of results.
static Returned *returned_by(Solver *solver, Op *callable, size_t count) {
  MapEntry *entry = map_entry(&solver->returned, callable);
  if (!entry->value) {
    entry->value = arena_zeroed(&solver->arena, sizeof(Returned) + count * sizeof(Cell));
    ((Returned *)entry->value)->count = count;
  }
  return ((Returned *)entry->value)->count == count ? entry->value : NULL;
}

static void visit_call(Solver *solver, Op *call) {
  Attr *name = callee_of(call);
  Op *callee = attr_is(name, ATTR_SYMBOL_REF) ? resolve_inside(solver, call, name) : NULL;
  Region *body = body_of(callee);
  Returned *returned = body ? returned_by(solver, callee, call->result_count) : NULL;
  if (body) {
    pass_on(solver, op_as_call(call)->arguments(call), region_args(body), region_args(body));
    reach(solver, body->first);
  }
  if (!returned || symbol_nearest_table(call) != op_enclosing_with(call, SYMBOL_TABLE)) {
    give_up_on(solver, op_results(call));
    return;
  }
  FOR_VALUES(result, op_results(call)) link_cells(solver, &returned->cells[result_index], cell_of(solver, result));
}

static void visit_return(Solver *solver, Op *op) {
  Returned *returned = map_get(&solver->returned, op_parent(op));
  if (!returned) returned = returned_by(solver, op_parent(op), op->operand_count);
  bool is_understood = op_has(op, RETURN_LIKE) && returned->count == op->operand_count;
  for (size_t i = 0; i < returned->count; i++) {
    if (is_understood)
      link_cells(solver, cell_of(solver, op_operand(op, i)), &returned->cells[i]);
    else
      join_into(solver, &returned->cells[i], NULL);
  }
}

// A callable that is named by anything but a call may be called with any arguments.
static void enter_escaping_callables(Solver *solver) {
  LOCAL_VEC(AttrVec, references);
  FOR_NESTED(op, solver->root) {
    references.size = 0;
    symbol_references(op, &references);
    if (references.size == 1 && references.items[0] == callee_of(op)) continue;
    FOR_EACH(reference, references) {
      Op *symbol = resolve_inside(solver, op, reference);
      if (body_of(symbol)) enter_blindly(solver, symbol);
    }
  }
}

static void visit_exit(Solver *solver, Op *op, Attr *const *constants) {
  Op *parent = op_parent(op);
  if (op_as_callable(parent))
    visit_return(solver, op);
  else if (op_as_flow(parent) && op_has(op, RETURN_LIKE) && parent != solver->root)
    visit_flow(solver, parent, op, constants);
  else if (parent != solver->root)
    enter_blindly(solver, parent);
}

static void visit(Solver *solver, Op *op) {
  LOCAL_VEC(AttrVec, constants);
  if (!operand_constants(solver, op, &constants)) return;
  if (op_as_call(op))
    visit_call(solver, op);
  else if (op_as_flow(op))
    visit_flow(solver, op, NULL, constants.items);
  else if (!op_region_count(op) && op->result_count)
    solver->domain->transfer(solver, op, solver->domain->user);
  if (op_region_count(op) && !op_as_flow(op) && !(op_as_callable(op) && symbol_is_internal(op, solver->root)))
    enter_blindly(solver, op);
  if (op_successor_count(op))
    visit_branch(solver, op, constants.items);
  else if (!op->next)
    visit_exit(solver, op, constants.items);
}

static void work_off(Solver *solver) {
  size_t next = 0, next_wide = 0;
  while (next < solver->queue.size || next_wide < solver->wide_queue.size) {
    Op *op = next < solver->queue.size ? solver->queue.items[next++] : solver->wide_queue.items[next_wide++];
    map_remove(&solver->queued, op);
    visit(solver, op);
    follow_links(solver);
  }
}

Solver *solver_run(const Domain *domain, Op *root) {
  Solver *solver = NEW(Solver);
  *solver = (Solver){domain, .root = root};
  enter_blindly(solver, root);
  enter_escaping_callables(solver);
  work_off(solver);
  return solver;
}

void solver_destroy(Solver *solver) {
  Map *maps[] = {&solver->cells, &solver->returned, &solver->live, &solver->watching, &solver->queued};
  for (size_t i = 0; i < COUNT(maps); i++) map_free(maps[i]);
  vec_free(&solver->queue);
  vec_free(&solver->wide_queue);
  vec_free(&solver->changed);
  symbol_tables_free(&solver->tables);
  arena_free(&solver->arena);
  free(solver);
}

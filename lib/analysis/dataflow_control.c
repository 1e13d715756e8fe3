// Where control goes, for the dataflow solver. Each edge is stated once, from its source to its target, for all four
// kinds of domain.
#include "analysis/dataflow_state.h"
#include "ir/control_flow.h"
#include "ir/walk.h"

static bool is_sparse_forward(const Solver *solver) {
  return !solver->domain->is_dense && !solver->domain->is_backward;
}
static bool is_sparse_backward(const Solver *solver) {
  return !solver->domain->is_dense && solver->domain->is_backward;
}

static Cell *cell_before(Solver *solver, Op *op) { return solver_point_cell(solver, place_before(op)); }
static Cell *cell_after(Solver *solver, Op *op) { return solver_point_cell(solver, place_after(op)); }
static const void *start_of(Block *block) { return block->first ? place_before(block->first) : block; }

// Boundaries

static Fact boundary_fact(Solver *solver, Value *value) {
  const Domain *domain = solver->domain;
  return domain->boundary ? domain->boundary(solver, value, domain->user) : NULL;
}

static void give_up_on(Solver *solver, Values values) {
  FOR_VALUES(value, values) solver_learn(solver, value, boundary_fact(solver, value));
}

// Control comes to a point from where the solver cannot follow, and brings values.
static void arrive_blindly(Solver *solver, const void *point, Values values, bool is_from_caller) {
  if (solver->domain->is_backward) return;
  if (solver->domain->is_dense)
    solver_join(solver, solver_point_cell(solver, point), is_from_caller ? boundary_fact(solver, NULL) : NULL);
  else
    give_up_on(solver, values);
}

// The same for control that leaves a point.
static void leave_blindly(Solver *solver, const void *point, Values values, bool is_to_caller) {
  if (!solver->domain->is_backward) return;
  if (solver->domain->is_dense)
    solver_join(solver, solver_point_cell(solver, point), is_to_caller ? boundary_fact(solver, NULL) : NULL);
  else
    give_up_on(solver, values);
}

static void enter_blindly(Solver *solver, Op *op) {
  bool is_called = op == solver->root || op_as_callable(op);
  FOR_REGIONS(region, op) {
    if (region->first) arrive_blindly(solver, start_of(region->first), region_args(region), is_called);
    solver_reach(solver, region->first);
  }
  if (is_called) return;
  leave_blindly(solver, place_before(op), op_operands(op), false);
  arrive_blindly(solver, place_after(op), op_results(op), false);
}

// Edges

typedef struct Edge {
  const void *from, *to; // points
  Values passed;         // operands
  Values received, all;  // the first is a slice of the second, whose other values nothing is passed to
} Edge;

static void pass_value(Solver *solver, Use *operand, Cell *to) {
  solver_connect(solver, solver_value_cell(solver, operand->value), to);
  if (solver->domain->is_backward) map_add(&solver->carried, operand);
}

static void pass_blindly(Solver *solver, Values passed, Values received) {
  give_up_on(solver, solver->domain->is_backward ? passed : received);
}

static void take_edge(Solver *solver, Edge edge) {
  if (solver->domain->is_dense) {
    solver_connect(solver, solver_point_cell(solver, edge.from), solver_point_cell(solver, edge.to));
    return;
  }
  if (edge.passed.size != edge.received.size) {
    pass_blindly(solver, edge.passed, edge.all);
    return;
  }
  FOR_VALUES(value, edge.received) {
    if (values_type(edge.passed, value_index) == value_type(value))
      pass_value(solver, values_use(edge.passed, value_index), solver_value_cell(solver, value));
    else
      pass_blindly(solver, values_slice(edge.passed, value_index, 1), VALUES(value));
  }
  size_t first = edge.received.size ? value_index(values_at(edge.received, 0)) : 0;
  arrive_blindly(solver, edge.to, values_slice(edge.all, 0, first), false);
  arrive_blindly(solver, edge.to, values_skip(edge.all, first + edge.received.size), false);
}

static void follow_branch(Solver *solver, Op *op, Attr *const *constants) {
  const BranchInterface *branch = op_as_branch(op);
  Block *taken = constants && branch && branch->taken ? branch->taken(op, constants) : NULL;
  for (size_t i = 0; i < op_successor_count(op); i++) {
    Block *to = op_successor(op, i);
    if (taken && to != taken) continue;
    Values passed = branch ? branch->operands(op, i) : (Values){0};
    take_edge(solver, (Edge){place_after(op), start_of(to), passed, block_args(to), block_args(to)});
    solver_reach(solver, to);
  }
}

static void follow_flow(Solver *solver, Op *op, Op *from, Attr *const *constants) {
  LOCAL_VEC(RegionVec, targets);
  op_as_flow(op)->successors(op, from, constants, &targets);
  FOR_EACH(to, targets) {
    Block *entry = to ? to->first : NULL;
    take_edge(solver, (Edge){.from = from ? place_after(from) : place_before(op),
                             .to = entry ? start_of(entry) : place_after(op),
                             .passed = flow_passed(op, from, to),
                             .received = flow_received(op, to),
                             .all = to ? region_args(to) : op_results(op)});
    solver_reach(solver, entry);
  }
}

// Calls

static Region *body_of(Op *op) { return op && op_as_callable(op) ? op_as_callable(op)->body(op) : NULL; }

static Op *resolve_inside(Solver *solver, Op *from, Attr *reference) {
  Op *table = op_enclosing_with(from, SYMBOL_TABLE);
  return op_contains(solver->root, table) ? symbol_resolve(&solver->tables, table, reference) : NULL;
}

static Attr *callee_of(Op *op) { return op_as_call(op) ? op_as_call(op)->callee(op).attr : NULL; }

// What a callable gives back: a point, and a cell for each result.
typedef struct Returned {
  Cell exit;
  size_t count;
  Cell cells[];
} Returned;

// The first to ask decides on the number of results.
static Returned *returned_by(Solver *solver, Op *callable, size_t count) {
  MapEntry *entry = map_entry(&solver->returned, callable);
  if (!entry->value) {
    entry->value = arena_zeroed(&solver->arena, sizeof(Returned) + count * sizeof(Cell));
    ((Returned *)entry->value)->count = count;
  }
  return entry->value;
}

static void take_results(Solver *solver, Op *call, Returned *returned) {
  if (solver->domain->is_dense) {
    solver_connect(solver, &returned->exit, cell_after(solver, call));
  } else if (returned->count == call->result_count &&
             symbol_nearest_table(call) == op_enclosing_with(call, SYMBOL_TABLE)) {
    FOR_VALUES(result, op_results(call))
      solver_connect(solver, &returned->cells[result_index], solver_value_cell(solver, result));
  } else if (solver->domain->is_backward) {
    for (size_t i = 0; i < returned->count; i++) solver_join(solver, &returned->cells[i], NULL);
  } else {
    give_up_on(solver, op_results(call));
  }
}

// Returns false if the callee's body is not known.
static bool follow_call(Solver *solver, Op *call) {
  Attr *name = callee_of(call);
  Op *callee = attr_is(name, ATTR_SYMBOL_REF) ? resolve_inside(solver, call, name) : NULL;
  Region *body = body_of(callee);
  if (!body || !body->first) return false;
  Values arguments = op_as_call(call)->arguments(call);
  take_edge(solver, (Edge){place_before(call), start_of(body->first), arguments, region_args(body), region_args(body)});
  solver_reach(solver, body->first);
  take_results(solver, call, returned_by(solver, callee, call->result_count));
  return true;
}

static bool has_unknown_callers(Solver *solver, Op *callable) {
  return callable == solver->root || map_has(&solver->escaping, callable) ||
         !symbol_is_internal(callable, solver->root);
}

static void follow_return(Solver *solver, Op *op) {
  Returned *returned = returned_by(solver, op_parent(op), op->operand_count);
  bool is_understood = op_has(op, RETURN_LIKE) && returned->count == op->operand_count;
  if (solver->domain->is_backward && (!is_understood || has_unknown_callers(solver, op_parent(op))))
    leave_blindly(solver, place_after(op), op_operands(op), true);
  if (solver->domain->is_dense) {
    solver_connect(solver, cell_after(solver, op), &returned->exit);
    return;
  }
  for (size_t i = 0; i < returned->count; i++) {
    if (is_understood)
      pass_value(solver, op_use(op, i), &returned->cells[i]);
    else if (!solver->domain->is_backward)
      solver_join(solver, &returned->cells[i], NULL);
  }
}

// A callable that is named by anything but a call may be called with any arguments.
void solver_enter_root(Solver *solver) {
  enter_blindly(solver, solver->root);
  LOCAL_VEC(AttrVec, references);
  FOR_NESTED(op, solver->root) {
    references.size = 0;
    symbol_references(op, &references);
    if (references.size == 1 && references.items[0] == callee_of(op)) continue;
    FOR_EACH(reference, references) {
      Op *symbol = resolve_inside(solver, op, reference);
      if (body_of(symbol) && map_add(&solver->escaping, symbol)) enter_blindly(solver, symbol);
    }
  }
}

// Ops

static void follow_exit(Solver *solver, Op *op, Attr *const *constants) {
  Op *parent = op_parent(op);
  if (op_as_callable(parent)) {
    follow_return(solver, op);
  } else if (op_as_flow(parent) && op_has(op, RETURN_LIKE) && parent != solver->root) {
    follow_flow(solver, parent, op, constants);
  } else {
    leave_blindly(solver, place_after(op), (Values){0}, parent == solver->root);
    if (parent != solver->root) enter_blindly(solver, parent);
  }
}

// Follows control into the op's callee or regions. Returns false if it just goes past the op.
static bool follow_inward(Solver *solver, Op *op, Attr *const *constants) {
  if (op_as_callable(op)) {
    if (!symbol_is_internal(op, solver->root)) enter_blindly(solver, op);
    return false;
  }
  if (op_as_flow(op)) {
    follow_flow(solver, op, NULL, constants);
    return true;
  }
  bool is_followed = op_as_call(op) && follow_call(solver, op);
  if (op_region_count(op)) enter_blindly(solver, op);
  return is_followed || op_region_count(op);
}

static void follow_onward(Solver *solver, Op *op, Attr *const *constants) {
  if (op_successor_count(op))
    follow_branch(solver, op, constants);
  else if (!op->next)
    follow_exit(solver, op, constants);
}

static bool is_plain(Op *op) { return !op_as_call(op) && !op_region_count(op); }

// Fails while an operand has no fact.
static bool operand_constants(Solver *solver, Op *op, AttrVec *constants) {
  const Domain *domain = solver->domain;
  FOR_VALUES(operand, op_operands(op)) {
    const Cell *cell = solver_value_cell(solver, operand);
    if (!cell->has_fact) return false;
    vec_push(constants, cell->fact && domain->constant ? domain->constant(cell->fact, domain->user) : NULL);
  }
  return true;
}

// New facts may open new edges, so these are followed on each visit.
static void visit_forward(Solver *solver, Op *op) {
  LOCAL_VEC(AttrVec, constants);
  if (!operand_constants(solver, op, &constants)) return;
  if (is_plain(op) && op->result_count) solver->domain->transfer(solver, op, solver->domain->user);
  if (!is_plain(op) && !follow_inward(solver, op, constants.items)) give_up_on(solver, op_results(op));
  follow_onward(solver, op, constants.items);
}

// An operand that steers control, or that goes to an unknown place, is at the boundary.
static void visit_backward(Solver *solver, Op *op) {
  bool is_control = !is_plain(op) || op_has(op, TERMINATOR) || op_successor_count(op);
  if (!is_control) solver->domain->transfer(solver, op, solver->domain->user);
  if (!map_add(&solver->followed, op)) return;
  follow_inward(solver, op, NULL);
  follow_onward(solver, op, NULL);
  FOR_VALUES(operand, op_operands(op))
    if (is_control && !map_has(&solver->carried, op_use(op, operand_index))) give_up_on(solver, VALUES(operand));
}

// An op that control goes past watches the point on its near side. No other is visited twice.
static void visit_dense(Solver *solver, Op *op) {
  const Domain *domain = solver->domain;
  Cell *near = domain->is_backward ? cell_after(solver, op) : cell_before(solver, op);
  Cell *far = domain->is_backward ? cell_before(solver, op) : cell_after(solver, op);
  if (map_add(&solver->followed, op)) {
    follow_onward(solver, op, NULL);
    if (follow_inward(solver, op, NULL)) return;
    solver_watch(solver, near, op);
  }
  if (near->has_fact) solver_join(solver, far, domain->step(solver, op, near->fact, domain->user));
}

void solver_visit(Solver *solver, Op *op) {
  if (is_sparse_forward(solver))
    visit_forward(solver, op);
  else if (is_sparse_backward(solver))
    visit_backward(solver, op);
  else
    visit_dense(solver, op);
}

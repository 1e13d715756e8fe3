// The dataflow solver: a worklist of ops, and a graph of cells that hold facts.
//
// Once control takes an edge, the cells at its two ends are linked. A fact that changes later follows those links, so
// an op with many operands can wait until nothing else is left to do.
#include "analysis/dataflow_state.h"

typedef struct Watcher {
  Op *op;
  struct Watcher *next;
} Watcher;

typedef struct Link {
  Cell *to;
  struct Link *next;
} Link;

enum { FEW_OPERANDS = 16, CHANGES_BEFORE_WIDENING = 8 };

static void enqueue(Solver *solver, Op *op) {
  if (map_has(&solver->live, op->block) && map_add(&solver->queued, op)) {
    OpVec *queue = op->operand_count > FEW_OPERANDS ? &solver->wide_queue : &solver->queue;
    vec_push(queue, op);
  }
}

// A backward domain meets the ops last first, so that most of them are visited once.
void solver_reach(Solver *solver, Block *block) {
  if (!block || !map_add(&solver->live, block)) return;
  bool is_backward = solver->domain->is_backward;
  for (Op *op = is_backward ? block->last : block->first; op; op = is_backward ? op->prev : op->next)
    enqueue(solver, op);
}

Cell *solver_point_cell(Solver *solver, const void *point) {
  MapEntry *entry = map_entry(&solver->cells, point);
  if (!entry->value) entry->value = arena_zeroed(&solver->arena, sizeof(Cell));
  return entry->value;
}

Cell *solver_value_cell(Solver *solver, Value *value) {
  Cell *cell = solver_point_cell(solver, value);
  cell->value = value;
  return cell;
}

void solver_watch(Solver *solver, Cell *cell, Op *op) {
  if (map_get(&solver->watching, op) == cell) return;
  map_put(&solver->watching, op, cell);
  cell->watchers = arena_copy(&solver->arena, &(Watcher){op, cell->watchers}, sizeof(Watcher));
}

static void wake_readers(Solver *solver, const Cell *cell) {
  for (const Watcher *watcher = cell->watchers; watcher; watcher = watcher->next) enqueue(solver, watcher->op);
  if (!cell->value) return;
  if (!solver->domain->is_backward) {
    FOR_USES(use, cell->value) enqueue(solver, use_owner(use));
  } else if (value_op(cell->value)) {
    enqueue(solver, value_op(cell->value));
  }
}

static Fact joined(Solver *solver, const Cell *cell, Fact fact, bool is_merge) {
  const Domain *domain = solver->domain;
  if (cell->fact == fact) return fact;
  fact = cell->fact && fact ? domain->join(solver, cell->fact, fact, domain->user) : NULL;
  if (!fact || fact == cell->fact) return fact;
  if (cell->changes >= FACT_CHANGE_LIMIT) return NULL;
  bool widens = is_merge && domain->widen && cell->changes >= CHANGES_BEFORE_WIDENING;
  return widens ? domain->widen(solver, cell->fact, fact, domain->user) : fact;
}

static void update(Solver *solver, Cell *cell, Fact fact, bool is_merge) {
  if (cell->has_fact) fact = joined(solver, cell, fact, is_merge);
  if (cell->has_fact && cell->fact == fact) return;
  cell->fact = fact;
  cell->has_fact = true;
  cell->changes++;
  wake_readers(solver, cell);
  if (cell->links) vec_push(&solver->changed, cell);
}

void solver_join(Solver *solver, Cell *cell, Fact fact) { update(solver, cell, fact, false); }

static void link_cells(Solver *solver, Cell *from, Cell *to) {
  bool is_final = from->has_fact && !from->fact;
  if (!is_final && !(from->links && from->links->to == to))
    from->links = arena_copy(&solver->arena, &(Link){to, from->links}, sizeof(Link));
  if (from->has_fact) update(solver, to, from->fact, true);
}

void solver_connect(Solver *solver, Cell *from, Cell *to) {
  bool is_backward = solver->domain->is_backward;
  link_cells(solver, is_backward ? to : from, is_backward ? from : to);
}

static void follow_links(Solver *solver) {
  while (solver->changed.size) {
    const Cell *cell = vec_pop(&solver->changed);
    for (const Link *link = cell->links; link; link = link->next) update(solver, link->to, cell->fact, true);
  }
}

void solver_learn(Solver *solver, Value *value, Fact fact) {
  solver_join(solver, solver_value_cell(solver, value), fact);
}

void solver_learn_same(Solver *solver, Value *result, Value *other) {
  Cell *cell = solver_value_cell(solver, other);
  solver_watch(solver, cell, value_op(result));
  if (cell->has_fact) solver_learn(solver, result, cell->fact);
}

bool solver_has_fact(const Solver *solver, const void *place) {
  const Cell *cell = map_get(&solver->cells, place);
  return cell && cell->has_fact;
}

Fact solver_fact(const Solver *solver, const void *place) {
  const Cell *cell = map_get(&solver->cells, place);
  return cell ? cell->fact : NULL;
}

Arena *solver_arena(Solver *solver) { return &solver->arena; }

static void work_off(Solver *solver) {
  size_t next = 0, next_wide = 0;
  while (next < solver->queue.size || next_wide < solver->wide_queue.size) {
    Op *op = next < solver->queue.size ? solver->queue.items[next++] : solver->wide_queue.items[next_wide++];
    map_remove(&solver->queued, op);
    solver_visit(solver, op);
    follow_links(solver);
  }
}

Solver *solver_run(const Domain *domain, Op *root) {
  Solver *solver = NEW(Solver);
  *solver = (Solver){domain, .root = root};
  solver_enter_root(solver);
  work_off(solver);
  return solver;
}

void solver_destroy(Solver *solver) {
  Map *maps[] = {&solver->cells,    &solver->returned, &solver->live,     &solver->followed,
                 &solver->escaping, &solver->carried,  &solver->watching, &solver->queued};
  for (size_t i = 0; i < COUNT(maps); i++) map_free(maps[i]);
  vec_free(&solver->queue);
  vec_free(&solver->wide_queue);
  vec_free(&solver->changed);
  symbol_tables_free(&solver->tables);
  arena_free(&solver->arena);
  free(solver);
}

// The greedy driver: applies folds and patterns until a fixed point.
//
// An iteration seeds a worklist with all ops of the region, and on the way merges equal constants and hoists them. It
// pops one op at a time, and erases it if it is dead, or else folds it, or else applies the first pattern that matches,
// by falling benefit. As the rewriter's listener, it queues the ops that are inserted or modified, and those that
// define the operands of an erased op. When the worklist is empty, it simplifies the regions. Iterations repeat until
// one changes nothing, or their limit is reached.
//
// The output depends on the order in which ops are visited, which is MLIR's.
#include "interfaces/effects.h"
#include "ir/context/pin.h"
#include "ir/walk.h"
#include "rewrite/constant_pool.h"
#include "rewrite/driver.h"
#include "rewrite/simplify.h"

typedef struct Driver {
  Listener listener;
  Rewriter rewriter;
  const PatternSet *patterns;
  GreedyConfig config;
  Region *scope;
  OpVec worklist;  // a stack
  unsigned queued; // the bit of OP_WORKLISTS that marks its ops
  Map allowed;     // under a strict mode, the ops that may be rewritten
  ConstantPool constants;
  Supervisor supervisor;
  bool has_erased_constant;
  size_t changes;    // how often an op was modified or erased
  size_t next_check; // the number of those at which the order of the work is reconsidered
} Driver;

// A pattern may run a driver of its own, which needs another bit.
static _Thread_local unsigned nested_drivers;

static inline void push(Driver *driver, Op *op) {
  if (op->flags & driver->queued || (driver->config.strictness && !map_has(&driver->allowed, op))) return;
  op->flags |= (uint8_t)driver->queued;
  vec_push(&driver->worklist, op);
}

// Queues the op and those around it, if it is in the scope.
static void queue(Driver *driver, Op *op) {
  Op *top = op;
  while (top && op_parent_region(top) != driver->scope) top = op_parent(top);
  if (!top) return;
  for (; op != top; op = op_parent(op)) push(driver, op);
  push(driver, top);
}

static void on_modified(Listener *self, Op *op) {
  Driver *driver = (Driver *)self;
  driver->changes++;
  queue(driver, op);
}

static void on_inserted(Listener *self, Op *op) {
  Driver *driver = (Driver *)self;
  if (driver->config.strictness == STRICT_EXISTING_AND_NEW_OPS) map_add(&driver->allowed, op);
  queue(driver, op);
}

// Whether at most one op other than `leaving` uses the value.
static bool has_few_other_users(Value *value, Op *leaving) {
  Op *other = NULL;
  FOR_USES(use, value) {
    if (use_owner(use) == leaving || use_owner(use) == other) continue;
    if (other) return false;
    other = use_owner(use);
  }
  return true;
}

// What the op used may now be dead, or match a pattern that wants a single user.
static void on_erasing(Listener *self, Op *op) {
  Driver *driver = (Driver *)self;
  enum { FEW_OPERANDS = 16 };
  Map seen = {0}; // a wide op may use one value many times
  FOR_VALUES(operand, op_operands(op)) {
    if (!operand || !value_op(operand) || (op->operand_count > FEW_OPERANDS && !map_add(&seen, operand))) continue;
    if (has_few_other_users(operand, op)) queue(driver, value_op(operand));
  }
  if (seen.size) map_free(&seen);
  map_remove(&driver->allowed, op);
  driver->changes++;
}

static bool try_fold(Driver *driver, Op *op) {
  LOCAL_VEC(ValueOrAttrVec, folded);
  LOCAL_VEC(ValueVec, values);
  vec_reserve(&folded, op->result_count);
  FoldStatus status = op_fold(op, NULL, folded.items);
  if (status != FOLD_REPLACED) return status == FOLD_IN_PLACE && rewriter_modified(&driver->rewriter, op);
  rewriter_visit(&driver->rewriter, op);
  return rewriter_materialize_fold(&driver->rewriter, op, folded.items, &values) &&
         rewriter_replace(&driver->rewriter, op, values_of(values));
}

static bool erase_or_fold(Driver *driver, Op *op) {
  if (!supervisor_is_content(&driver->supervisor)) return false;
  if (op_is_trivially_dead(op)) return rewriter_erase(&driver->rewriter, op);
  if (!driver->config.fold || op_has(op, CONSTANT_LIKE)) return false;
  if (!op_is_foreign(op)) return try_fold(driver, op);
  size_t misuse_count = diagnostic_misuse_count();
  bool has_folded = try_fold(driver, op);
  driver->supervisor.has_stopped |= diagnostic_misuse_count() != misuse_count;
  return has_folded;
}

static void drop_worklist(Driver *driver) {
  while (driver->worklist.size) op_release(vec_pop(&driver->worklist), driver->queued);
}

static bool erase_unreachable(Driver *driver) {
  return supervisor_is_content(&driver->supervisor) && erase_unreachable_blocks(&driver->rewriter, driver->scope);
}

// In a block that has become unreachable, or in a graph region, a value can depend on itself, and rewriting it need
// never end. So whenever the changes outnumber the ops, unreachable blocks are erased; and when they have done so many
// times over, the iteration ends.
typedef struct Budget {
  size_t round, left_in_round, rounds_left;
} Budget;

static bool spend(Driver *driver, Budget *budget) {
  if (--budget->left_in_round) return true;
  budget->left_in_round = budget->round;
  erase_unreachable(driver);
  return --budget->rounds_left;
}

static WalkResult seed(Op *op, void *user) {
  Driver *driver = user;
  if (op_has(op, CONSTANT_LIKE) && driver->config.unique_constants && supervisor_is_content(&driver->supervisor) &&
      !constant_pool_adopt(&driver->constants, &driver->rewriter, op)) {
    driver->has_erased_constant = true;
    return WALK_SKIP;
  }
  queue(driver, op);
  return WALK_ADVANCE;
}

static void fill_worklist(Driver *driver) {
  OpVec *worklist = &driver->worklist;
  region_walk(driver->scope, driver->config.top_down ? PRE_ORDER : POST_ORDER, seed, driver);
  constant_pool_clear(&driver->constants);
  for (size_t i = 0; driver->config.top_down && i < worklist->size / 2; i++)
    SWAP(worklist->items[i], worklist->items[worklist->size - 1 - i]);
}

static WalkResult add_size(Op *op, void *size) {
  *(size_t *)size += 1 + (size_t)op->operand_count;
  return WALK_ADVANCE;
}

// Bottom-up, each user of a chain of casts or views looks through the whole chain by itself; top-down, the chain is
// shortened first. So once the changes far outnumber the ops and operands, the work goes on top-down.
static void reconsider_order(Driver *driver) {
  enum { FEW_CHANGES = 1 << 14, CHANGES_PER_PART = 4 };
  if (driver->config.top_down || driver->changes < FEW_CHANGES + driver->next_check) return;
  size_t size = 0;
  region_walk(driver->scope, PRE_ORDER, add_size, &size);
  driver->next_check = driver->changes + size;
  if (driver->changes < CHANGES_PER_PART * size) return;
  driver->config.top_down = true;
  drop_worklist(driver);
  fill_worklist(driver);
}

static bool work_off(Driver *driver) {
  enum { LEAST_ROUND = 1024, ROUNDS = 128 };
  size_t round = 4 * driver->worklist.size + LEAST_ROUND;
  Budget budget = {round, round, ROUNDS};
  bool changed = false;
  for (int64_t rewrites = 0; driver->worklist.size && rewrites != driver->config.max_rewrites;) {
    if (driver->supervisor.has_stopped) break;
    supervisor_commit(&driver->supervisor);
    Op *op = vec_pop(&driver->worklist);
    if (!op_release(op, driver->queued) || !op->block) continue;
    if (!erase_or_fold(driver, op)) {
      if (!pattern_set_apply(driver->patterns, &driver->rewriter, op, &driver->supervisor)) continue;
      rewrites++;
    }
    changed = true;
    if (!spend(driver, &budget)) break;
    reconsider_order(driver);
  }
  return changed;
}

// Returns whether another iteration is called for.
static bool iterate(Driver *driver) {
  fill_worklist(driver);
  bool changed = erase_unreachable(driver);
  changed |= work_off(driver);
  if (driver->config.simplify && supervisor_is_content(&driver->supervisor))
    changed |= simplify_region(&driver->rewriter, driver->scope, driver->config.simplify == SIMPLIFY_AGGRESSIVE);
  drop_worklist(driver);
  return changed;
}

static WalkResult allow(Op *op, void *allowed) {
  map_add(allowed, op);
  return WALK_ADVANCE;
}

static bool converge(Driver *driver, bool *changed) {
  if (driver->config.strictness) region_walk(driver->scope, PRE_ORDER, allow, &driver->allowed);
  bool goes_on = false;
  for (int64_t done = 0; done != driver->config.max_iterations && (!done || goes_on); done++) {
    goes_on = iterate(driver);
    *changed |= goes_on || driver->has_erased_constant;
    if (driver->supervisor.has_stopped) break;
  }
  return !goes_on;
}

static bool converge_in_regions(Driver *driver, Op *op, bool *changed) {
  bool has_converged = true;
  nested_drivers++;
  for (size_t i = 0; i < op_region_count(op) && !driver->supervisor.has_stopped; i++) {
    driver->scope = op_region(op, i);
    driver->changes = 0;
    driver->next_check = 0;
    has_converged &= converge(driver, changed);
  }
  nested_drivers--;
  return has_converged;
}

GreedyOutcome apply_patterns_greedily(Op *op, const PatternSet *patterns, GreedyConfig config, bool *changed) {
  Driver driver = {.listener = {on_inserted, on_modified, on_erasing, on_inserted, .next = patterns->listener},
                   .rewriter = {op_context(op), .listener = &driver.listener},
                   .patterns = patterns,
                   .config = config,
                   .queued = (unsigned)OP_FIRST_WORKLIST << nested_drivers & OP_WORKLISTS,
                   .supervisor = {.root = op}};
  if (!driver.queued) {
    op_error(op, "cannot be rewritten: patterns have started too many drivers inside each other");
    return GREEDY_FAILED;
  }
  PIN_OP(op);
  PIN(patterns);
  if (patterns->listener) supervisor_watch(&driver.supervisor);
  bool has_changed = false;
  bool has_converged = converge_in_regions(&driver, op, &has_changed);
  bool is_sound = supervisor_verdict(&driver.supervisor);
  supervisor_release(&driver.supervisor);
  vec_free(&driver.worklist);
  map_free(&driver.allowed);
  if (changed) *changed = has_changed;
  return !is_sound ? GREEDY_FAILED : has_converged ? GREEDY_CONVERGED : GREEDY_UNFINISHED;
}

// The passes that move ops out of loops and into conditionals.
#include "interfaces/effects.h"
#include "ir/control_flow.h"
#include "ir/fold.h"
#include "ir/verify/verifier.h"
#include "ir/walk.h"
#include "transforms/passes.h"

// loop-invariant-code-motion

static bool is_invariant(Op *root, const Op *loop) {
  for (Op *op = root; op; op = walk_next(root, op)) {
    FOR_VALUES(operand, op_operands(op))
      if (block_parent_op(value_block(operand)) == loop) return false;
  }
  return true;
}

static bool is_movable(Op *op) { return !op_has(op, TERMINATOR | BOUND_TO_PARENT) && op_is_effect_free(op); }

static bool match_bound(ValueOrAttr bound, int64_t *number) {
  return match_int64(bound.value ? value_constant(bound.value) : bound.attr, number);
}

// Bounds that are not negative compare alike, whether the loop is signed or not.
static bool surely_runs(Op *loop) {
  LOCAL_VEC(LoopBoundsVec, dimensions);
  if (op_as_loop(loop)->bounds) op_as_loop(loop)->bounds(loop, &dimensions);
  FOR_EACH(bounds, dimensions) {
    int64_t lower, upper;
    if (!match_bound(bounds.lower, &lower) || !match_bound(bounds.upper, &upper) || lower < 0 || lower >= upper)
      return false;
  }
  return dimensions.size;
}

static bool has_tensor(Values values) {
  FOR_VALUES(value, values)
    if (type_is_tensor(value_type(value))) return true;
  return false;
}

// An op that may trap leaves the loop only if it would have run. As in MLIR, divisions and loops stay all the same.
static bool may_run_early(Op *op, bool is_reached) {
  bool is_on_tensors = has_tensor(op_operands(op)) || has_tensor(op_results(op));
  return (is_reached && is_on_tensors && !op_has(op, ELEMENTWISE) && !op_as_loop(op)) || op_is_speculatable(op);
}

static size_t hoist_from(Region *region) {
  Op *loop = region->op;
  size_t count = 0;
  LOCAL_VEC(OpVec, queue);
  FOR_BLOCKS(block, region)
    FOR_OPS(op, block) vec_push(&queue, op);
  bool is_reached = region_has_one_block(region) && surely_runs(loop);
  for (size_t i = 0; i < queue.size; i++) {
    Op *op = queue.items[i];
    if (op_parent_region(op) != region) continue;
    if (!is_invariant(op, loop) || !is_movable(op) || !may_run_early(op, is_reached)) {
      is_reached = is_reached && op_surely_returns(op);
      continue;
    }
    op_move(op, loop->block, loop);
    count++;
    // In one block, users come later in the queue anyway.
    for (size_t r = 0; !region_has_one_block(region) && r < op->result_count; r++)
      FOR_USES(use, op_result(op, r)) vec_push(&queue, use_owner(use));
  }
  return count;
}

typedef struct Motion {
  Op *root;
  size_t count;
} Motion;

static WalkResult hoist_invariants(Op *op, void *user) {
  Motion *motion = user;
  if (op == motion->root || !op_as_loop(op) || op_has(op, ISOLATED)) return WALK_ADVANCE;
  FOR_REGIONS(region, op) motion->count += hoist_from(region);
  return WALK_ADVANCE;
}

static PassResult run_hoist(UNUSED const Pass *pass, Op *root) {
  Motion motion = {root, 0};
  op_walk(root, POST_ORDER, hoist_invariants, &motion);
  return motion.count ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef loop_invariant_code_motion_pass = {
    "loop-invariant-code-motion",
    "LoopInvariantCodeMotion",
    "Move pure operations that do not depend on a loop before it",
    .family = "Transforms",
    .run = run_hoist,
};

// control-flow-sink

// Whether control has a choice of ways into the op, and goes through at most one region.
static bool is_conditional(Op *op) {
  const RegionFlowInterface *flow = op_as_flow(op);
  if (!flow || op_as_loop(op) || op_has(op, ISOLATED)) return false;
  LOCAL_VEC(RegionVec, targets);
  LOCAL_VEC(OpVec, exits);
  flow_exits(op, &exits);
  FOR_EACH(exit, exits) flow->successors(op, exit, NULL, &targets);
  FOR_EACH(target, targets)
    if (target) return false;
  targets.size = 0;
  flow->successors(op, NULL, NULL, &targets);
  return targets.size > 1;
}

static bool lies_in(const Op *op, const Region *region) { return region_contains(region, op_parent_region(op)); }

// `blockers` has, for the ops that were asked about, a user that was outside then.
static bool is_used_only_in(const Op *op, const Region *region, Map *blockers) {
  if (map_has(blockers, op) && !lies_in(map_get(blockers, op), region)) return false;
  FOR_VALUES(result, op_results(op)) {
    FOR_USES(use, result) {
      if (lies_in(use_owner(use), region)) continue;
      map_put(blockers, op, use_owner(use));
      return false;
    }
  }
  return true;
}

static void append_index_users(OpVec *users, const Op *op) {
  FOR_VALUES(result, op_results(op)) {
    if (!type_is_index(value_type(result))) continue;
    FOR_USES(use, result) vec_push(users, use_owner(use));
  }
}

// An index may be an affine symbol only for standing directly in an affine scope. Its users say whether they mind.
static bool users_stay_valid(const Op *op) {
  enum { MOST_USERS = 256 };
  SILENCE_DIAGNOSTICS();
  LOCAL_VEC(OpVec, users);
  append_index_users(&users, op);
  for (size_t i = 0; i < users.size; i++) {
    if (i == MOST_USERS || !op_verify_alone(users.items[i])) return false;
    append_index_users(&users, users.items[i]);
  }
  return true;
}

static bool try_to_sink(Op *op, Region *region) {
  Block *home = op->block;
  Op *next = op->next;
  bool may_be_symbol = op_has(op_parent(op), AFFINE_SCOPE) && !op_has(op, CONSTANT_LIKE);
  op_move(op, region->first, region->first->first);
  if (!may_be_symbol || users_stay_valid(op)) return true;
  op_move(op, home, next);
  return false;
}

static size_t sink_into(Region *region) {
  size_t count = 0;
  LOCAL_VEC(OpVec, users);
  LOCAL_MAP(blockers);
  FOR_BLOCKS(block, region)
    FOR_OPS(op, block) vec_push(&users, op);
  while (users.size) {
    Op *user = vec_pop(&users);
    FOR_VALUES(operand, op_operands(user)) {
      Op *op = value_op(operand);
      if (!op || op_parent_region(op) == region || op_contains(op, region->op) ||
          !is_used_only_in(op, region, &blockers) || !is_movable(op) || !try_to_sink(op, region))
        continue;
      vec_push(&users, op);
      count++;
    }
  }
  return count;
}

static WalkResult collect_conditional(Op *op, void *conditionals) {
  if (is_conditional(op)) vec_push((OpVec *)conditionals, op);
  return WALK_ADVANCE;
}

static PassResult run_sink(const Pass *pass, Op *root) {
  LOCAL_VEC(OpVec, conditionals);
  FOR_REGIONS(region, root) region_walk(region, POST_ORDER, collect_conditional, &conditionals);
  size_t count = 0;
  FOR_EACH(op, conditionals)
    FOR_REGIONS(region, op) count += sink_into(region);
  pass_count(pass, 0, count);
  return count ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef control_flow_sink_pass = {
    "control-flow-sink",
    "ControlFlowSink",
    "Move operations without effects into the one branch of a conditional that uses them",
    .family = "Transforms",
    .statistics = STATISTICS({"num-sunk", "Operations moved"}),
    .run = run_sink,
};

// The passes that move ops out of loops and into conditionals.
#include "ir/effects.h"
#include "ir/interfaces.h"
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

static bool can_hoist(Op *op, const Op *loop) {
  return !op_has(op, TERMINATOR) && is_invariant(op, loop) && op_is_effect_free(op) && op_is_speculatable(op);
}

static size_t hoist_from(Region *region) {
  Op *loop = region->op;
  size_t count = 0;
  LOCAL_VEC(OpVec, queue);
  FOR_BLOCKS(block, region)
    FOR_OPS(op, block) vec_push(&queue, op);
  for (size_t i = 0; i < queue.size; i++) {
    Op *op = queue.items[i];
    if (op_parent_region(op) != region || !can_hoist(op, loop)) continue;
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
  if (op == motion->root || !op_def(op)->loop || op_has(op, ISOLATED)) return WALK_ADVANCE;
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
    .run = run_hoist,
};

// control-flow-sink

// Whether control has a choice of ways into the op, and goes through at most one region.
static bool is_conditional(Op *op) {
  const RegionFlowInterface *flow = op_def(op)->flow;
  if (!flow || op_def(op)->loop || op_has(op, ISOLATED)) return false;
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
      if (!op || op_parent_region(op) == region || op_contains(op, region->op) || op_has(op, TERMINATOR) ||
          !is_used_only_in(op, region, &blockers) || !op_is_effect_free(op))
        continue;
      op_move(op, region->first, region->first->first);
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
    .statistics = STATISTICS({"num-sunk", "Operations moved"}),
    .run = run_sink,
};

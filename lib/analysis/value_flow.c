// Follows operands along the edges of control flow.
#include "analysis/value_flow.h"

#include "analysis/wide_branch.h"
#include "ir/control_flow.h"

static void append_if_passed(Use *operand, Values passed, Values received, ValueVec *receivers) {
  size_t position = passed.size ? (size_t)(operand - values_use(passed, 0)) : 0;
  if (position < MIN(passed.size, received.size)) vec_push(receivers, values_at(received, position));
}

// `from` is a terminator inside `op`, or NULL for its start.
static void follow_region_edges(Op *op, Op *from, Use *operand, ValueVec *receivers) {
  LOCAL_VEC(RegionVec, targets);
  op_as_flow(op)->successors(op, from, NULL, &targets);
  FOR_EACH(to, targets) append_if_passed(operand, flow_passed(op, from, to), flow_received(op, to), receivers);
}

// The only successor of a wide branch that may get the operand.
static size_t search_successor(Op *op, const Use *operand) {
  size_t low = 0, high = op_successor_count(op) - 1;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    Values passed = op_as_branch(op)->operands(op, middle);
    if (operand < values_use(passed, passed.size))
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

static void follow_branch(Op *op, Use *operand, ValueVec *receivers) {
  bool is_wide = op_model(op, WideBranch);
  size_t first = is_wide ? search_successor(op, operand) : 0;
  size_t end = is_wide ? first + 1 : op_successor_count(op);
  for (size_t i = first; i < end; i++)
    append_if_passed(operand, op_as_branch(op)->operands(op, i), block_args(op_successor(op, i)), receivers);
}

bool operand_receivers(Use *operand, ValueVec *receivers) {
  Op *op = use_owner(operand);
  Op *parent = op_parent(op);
  if (op_as_flow(op)) follow_region_edges(op, NULL, operand, receivers);
  if (op_as_branch(op)) {
    follow_branch(op, operand, receivers);
    return true;
  }
  if (op_has(op, RETURN_LIKE) && parent && op_as_flow(parent)) {
    follow_region_edges(parent, op, operand, receivers);
    return true;
  }
  return op->next || !op_may_have(op, TERMINATOR);
}

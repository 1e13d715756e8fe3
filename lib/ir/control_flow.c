// The defaults and the checks of the control flow interfaces.
#include "ir/control_flow.h"

DEFINE_INTERFACE(BranchInterface);
DEFINE_INTERFACE(RegionFlowInterface);
DEFINE_INTERFACE(CallInterface);
DEFINE_INTERFACE(CallableInterface);
DEFINE_INTERFACE(LoopInterface);
DEFINE_INTERFACE(InliningInterface);

Values flow_passed(Op *op, Op *from, Region *to) {
  const RegionFlowInterface *flow = op_as_flow(op);
  return flow->passed ? flow->passed(op, from, to) : from ? op_operands(from) : (Values){0};
}

Values flow_received(Op *op, Region *to) {
  const RegionFlowInterface *flow = op_as_flow(op);
  return flow->received ? flow->received(op, to) : to ? region_args(to) : op_results(op);
}

void flow_exits(Op *op, OpVec *exits) {
  FOR_REGIONS(region, op) {
    FOR_BLOCKS(block, region) {
      if (op_has(block->last, RETURN_LIKE)) vec_push(exits, block->last);
    }
  }
}

// Completes and emits an error that has said from where to where the values go.
static bool report_mismatch(Diagnostic *error, Values passed, Values received) {
  if (passed.size != received.size) {
    diagnostic_append(error, ", but %u values are passed and %u expected", passed.size, received.size);
    return diagnostic_emit(error);
  }
  size_t i = 0;
  while (values_type(passed, i) == values_type(received, i)) i++;
  diagnostic_append(error, ", but value #%zu has type '%T' where '%T' is expected", i, values_type(passed, i),
                    values_type(received, i));
  return diagnostic_emit(error);
}

bool branch_verify(Op *op) {
  for (size_t i = 0; i < op_successor_count(op); i++) {
    Values passed = op_as_branch(op)->operands(op, i), received = block_args(op_successor(op, i));
    if (!values_types_equal(passed, received))
      return report_mismatch(diagnostic_begin_op_error(op, "branches to successor #%zu", i), passed, received);
  }
  return true;
}

static void describe_place(Diagnostic *error, Region *region, const char *outside) {
  diagnostic_append(error, region ? "region #%zu" : outside, region ? region_index(region) : 0);
}

static bool verify_edges_from(Op *op, Op *from) {
  LOCAL_VEC(RegionVec, targets);
  op_as_flow(op)->successors(op, from, NULL, &targets);
  FOR_EACH(to, targets) {
    Values passed = flow_passed(op, from, to), received = flow_received(op, to);
    if (values_types_equal(passed, received)) continue;
    Diagnostic *error = diagnostic_begin_op_error(op, "sends control from ");
    describe_place(error, from ? op_parent_region(from) : NULL, "its start");
    diagnostic_append(error, " to ");
    describe_place(error, to, "its results");
    if (from) diagnostic_note(error, op_loc(from), "the values are passed here");
    return report_mismatch(error, passed, received);
  }
  return true;
}

bool flow_verify(Op *op) {
  LOCAL_VEC(OpVec, sources);
  vec_push(&sources, NULL);
  flow_exits(op, &sources);
  FOR_EACH(from, sources) {
    if (!verify_edges_from(op, from)) return false;
  }
  return true;
}

bool inline_freely(Op *op, UNUSED Region *into) { return !op_attr_named(op, str("no_inline")); }

bool branches_can_pass(Block *block, Type *type) {
  FOR_USES(edge, block) {
    const BranchInterface *branch = op_as_branch(use_owner(edge));
    if (!branch || (branch->passes_type && !branch->passes_type(type))) return false;
  }
  return true;
}

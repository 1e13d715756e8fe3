// The scf dialect: structured loops and conditionals.
#pragma once

#include "dialect/scf/ops.h"
#include "ir/control_flow.h"
#include "rewrite/rewriter.h"

extern const DialectDef scf_dialect;

// The operand groups of the loops. `scf.forall` keeps its static bounds in the slots of the same numbers.
COMMON_POSITION(LOOP_LOWER, SCF_FOR_LOWER_BOUND, SCF_PARALLEL_LOWER_BOUND, SCF_FORALL_DYNAMIC_LOWER_BOUND,
                SCF_FORALL_STATIC_LOWER_BOUND);
COMMON_POSITION(LOOP_UPPER, SCF_FOR_UPPER_BOUND, SCF_PARALLEL_UPPER_BOUND, SCF_FORALL_DYNAMIC_UPPER_BOUND,
                SCF_FORALL_STATIC_UPPER_BOUND);
COMMON_POSITION(LOOP_STEP, SCF_FOR_STEP, SCF_PARALLEL_STEP, SCF_FORALL_DYNAMIC_STEP, SCF_FORALL_STATIC_STEP);
COMMON_POSITION(LOOP_INITS, SCF_FOR_INIT_ARGS, SCF_PARALLEL_INIT_VALS, SCF_FORALL_OUTPUTS);
COMMON_POSITION(SCF_TESTED, SCF_IF_CONDITION, SCF_CONDITION_CONDITION, SCF_INDEX_SWITCH_ARG);

// What an `scf.if`, `scf.condition` or `scf.index_switch` tests.
static inline Value *scf_tested(const Op *op) { return op_operand(op, SCF_TESTED); }
// What an `scf.condition` passes on.
static inline Values scf_condition_args(const Op *op) { return values_skip(op_operands(op), SCF_CONDITION_ARGS); }
// The operands of the terminator of a region; none if the region is empty.
static inline Values scf_yielded(const Op *op, size_t region) {
  return op_body(op, region) ? op_operands(op_body(op, region)->last) : (Values){0};
}

// These build ops with blocks that are empty, but for the `scf.reduce` that ends a parallel loop.
Op *scf_build_for(Rewriter *rewriter, Value *lower, Value *upper, Value *step, Values inits);
Op *scf_build_parallel(Rewriter *rewriter, Values lower, Values upper, Values steps);
Op *scf_build_if(Rewriter *rewriter, Value *condition, Types results, bool has_else);
// Ends a block, and leaves the insertion point where it is.
Op *scf_build_yield(Rewriter *rewriter, Block *block, Values values);

// How often a loop with these bounds runs, if that is known and fits. A step must be positive: with any other, the
// count is zero.
bool scf_trip_count(LoopBounds bounds, bool is_signed, uint64_t *count);

// Whether the last step of an `scf.for` may pass the greatest number of its type. The loop ends there all the same.
bool scf_step_may_wrap(Op *loop);
// Builds whether another iteration of an `scf.for` follows the one at `induction`, without a sum that could wrap
// around.
Value *scf_build_has_next(Rewriter *rewriter, Op *loop, Value *induction);
// Builds whether `induction` lies below the upper bound of an `scf.for`.
Value *scf_build_in_range(Rewriter *rewriter, Op *loop, Value *induction);

// An op that may stand in `scf.forall.in_parallel`, where it adds one iteration's part to a shared output.
typedef struct CombiningInterface {
  size_t destination;               // the position of that output among its operands
  bool (*fits)(Op *op, Type *type); // whether it stays within an output of this more static type
  // Builds what does the same to `destination` outside a parallel loop, and returns the new value.
  Value *(*build_sequential)(Rewriter *rewriter, Op *op, Value *destination);
} CombiningInterface;

DECLARE_INTERFACE(CombiningInterface);

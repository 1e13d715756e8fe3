// mlir-c/Analysis.h: liveness, aliasing, ranges and bounds.
#include "analysis/alias.h"
#include "analysis/facts.h"
#include "analysis/liveness.h"
#include "analysis/ranges.h"
#include "capi/analysis/handle.h"
#include "foreign/analysis_models.h"
#include "ir/verify/verifier.h"

MlircAnalysis mlircAnalysisCreate(MlirOperation root) {
  if (!VALID(root) || !ENSURE(op_has(unwrap(root), ISOLATED), root, "'root' is not isolated from above") ||
      !op_verify(unwrap(root)))
    return (MlircAnalysis){NULL};
  Analysis *self = NEW(Analysis);
  self->root = unwrap(root);
  return (MlircAnalysis){self};
}

void mlircAnalysisDestroy(MlircAnalysis analysis) {
  Analysis *self = analysis_of(analysis);
  if (!self || !IS_IDLE(analysis, self)) return;
  if (self->ranges) solver_destroy(self->ranges);
  free(self);
}

static bool covers(MlircAnalysis analysis, Block *block) {
  return block && op_contains(analysis_of(analysis)->root, block_parent_op(block));
}

// Checks that the analysis and a handle are not null, and that this block of the handle lies under the root.
#define COVERED(handle, block)                                                                                         \
  (VALID(analysis, handle) && ENSURE(covers(analysis, block), handle, "'%s' is not inside the root", #handle))
#define COVERED_VALUE(value) COVERED(value, value_block(unwrap(value)))
#define COVERED_BLOCK(block) COVERED(block, unwrap(block))

bool mlircAnalysisIsLiveIn(MlircAnalysis analysis, MlirValue value, MlirBlock block) {
  return COVERED_VALUE(value) && COVERED_BLOCK(block) && value_is_live_in(unwrap(value), unwrap(block));
}

bool mlircAnalysisIsLiveOut(MlircAnalysis analysis, MlirValue value, MlirBlock block) {
  return COVERED_VALUE(value) && COVERED_BLOCK(block) && value_is_live_out(unwrap(value), unwrap(block));
}

bool mlircAnalysisIsLiveAfter(MlircAnalysis analysis, MlirValue value, MlirOperation op) {
  return COVERED_VALUE(value) && COVERED(op, unwrap(op)->block) && value_is_live_after(unwrap(value), unwrap(op));
}

MlirOperation mlircAnalysisGetLastUser(MlircAnalysis analysis, MlirValue value, MlirBlock block) {
  if (!COVERED_VALUE(value) || !COVERED_BLOCK(block)) return (MlirOperation){NULL};
  return wrap(value_last_user(unwrap(value), unwrap(block)));
}

static Op *function_of(Value *value) {
  Op *parent = block_parent_op(value_block(value));
  return op_has(parent, ISOLATED) ? parent : op_enclosing_with(parent, ISOLATED);
}

// What one function allocates, another may have as a parameter.
bool mlircAnalysisMayAlias(MlircAnalysis analysis, MlirValue a, MlirValue b) {
  if (!COVERED_VALUE(a) || !COVERED_VALUE(b)) return false;
  return function_of(unwrap(a)) != function_of(unwrap(b)) || !memref_never_alias(unwrap(a), unwrap(b));
}

MlirValue mlircAnalysisGetViewRoot(MlircAnalysis analysis, MlirValue value) {
  return COVERED_VALUE(value) ? wrap(memref_root(unwrap(value))) : (MlirValue){NULL};
}

bool mlircAnalysisGetIntRange(MlircAnalysis analysis, MlirValue value, MlircIntRange *range) {
  if (!COVERED_VALUE(value) || !NOT_NULL(value, range) || !has_public_range(unwrap(value))) return false;
  Analysis *self = analysis_of(analysis);
  if (!IS_IDLE(analysis, self)) return false;
  PIN(self);
  if (!self->ranges) self->ranges = ranges_solve(self->root);
  *range = wrap_range(ranges_solved(self->ranges, unwrap(value)));
  return true;
}

#define QUANTITY(value, dim)                                                                                           \
  (COVERED_VALUE(value) &&                                                                                             \
   ENSURE(is_quantity(unwrap(value), dim), value, "'%s' and '%s' name no integer or dimension", #value, #dim))

bool mlircAnalysisGetConstantBound(MlircAnalysis analysis, MlirValue value, intptr_t dim, MlircBoundKind kind,
                                   int64_t *bound) {
  if (!QUANTITY(value, dim) || !IN_RANGE(value, kind, MlircBoundAtMost + 1) || !NOT_NULL(value, bound)) return false;
  LOCAL_FACTS(facts);
  Constraints *system = &facts.system;
  Linear sum = facts_quantity(&facts, EARLIER, unwrap(value), dim);
  if (linear_is_constant(sum, bound)) return true;
  int64_t least = 0, negated_greatest = 0;
  if (kind != MlircBoundAtMost && !constraints_lower_bound(system, sum, &least)) return false;
  if (kind != MlircBoundAtLeast &&
      !constraints_lower_bound(system, linear_add(system, (Linear){0}, -1, sum), &negated_greatest))
    return false;
  if (kind == MlircBoundEqual && least != -negated_greatest) return false;
  *bound = kind == MlircBoundAtMost ? -negated_greatest : least;
  return true;
}

bool mlircAnalysisProveBound(MlircAnalysis analysis, MlirValue value, intptr_t dim, MlircBoundKind kind,
                             MlirValue other, intptr_t otherDim, int32_t offset) {
  if (!QUANTITY(value, dim) || !QUANTITY(other, otherDim) || !IN_RANGE(value, kind, MlircBoundAtMost + 1)) return false;
  LOCAL_FACTS(facts);
  Linear sum = facts_quantity(&facts, EARLIER, unwrap(value), dim);
  Linear bound = facts_quantity(&facts, EARLIER, unwrap(other), otherDim);
  return (kind == MlircBoundAtMost || constraints_imply_below(&facts.system, bound, offset, sum)) &&
         (kind == MlircBoundAtLeast || constraints_imply_below(&facts.system, sum, -(int64_t)offset, bound));
}

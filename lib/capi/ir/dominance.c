// mlir-c/Dominance.h.
#include "ir/verify/dominance.h"
#include "capi/wrap.h"

typedef struct Analysis {
  Context *context;
  Dominance dominance;
} Analysis;

#define DOMINANCE(info) (&((Analysis *)(info).ptr)->dominance)

static Analysis *create_analysis(const char *caller, MlirOperation op, bool post) {
  if (!VALID(op)) return NULL;
  Analysis *analysis = NEW(Analysis);
  *analysis = (Analysis){context_of(op), {.post = post}};
  return analysis;
}

static void destroy_analysis(Analysis *analysis) {
  if (analysis) dominance_clear(&analysis->dominance);
  free(analysis);
}

// Dominance

MlirDominanceInfo mlirDominanceInfoCreate(MlirOperation op) {
  return (MlirDominanceInfo){create_analysis(__func__, op, false)};
}

void mlirDominanceInfoDestroy(MlirDominanceInfo info) { destroy_analysis(info.ptr); }

void mlirDominanceInfoInvalidate(MlirDominanceInfo info) {
  if (VALID(info)) dominance_clear(DOMINANCE(info));
}

bool mlirDominanceInfoProperlyDominatesOperation(MlirDominanceInfo info, MlirOperation a, MlirOperation b) {
  return VALID(info, a, b) && properly_dominates_op(DOMINANCE(info), unwrap(a), unwrap(b));
}

bool mlirDominanceInfoDominatesOperation(MlirDominanceInfo info, MlirOperation a, MlirOperation b) {
  return VALID(info, a, b) && dominates_op(DOMINANCE(info), unwrap(a), unwrap(b));
}

bool mlirDominanceInfoValueProperlyDominates(MlirDominanceInfo info, MlirValue value, MlirOperation op) {
  return VALID(info, value, op) && value_properly_dominates(DOMINANCE(info), unwrap(value), unwrap(op));
}

bool mlirDominanceInfoValueDominates(MlirDominanceInfo info, MlirValue value, MlirOperation op) {
  return VALID(info, value, op) &&
         (value_op(unwrap(value)) == op.ptr || value_properly_dominates(DOMINANCE(info), unwrap(value), unwrap(op)));
}

bool mlirDominanceInfoProperlyDominatesBlock(MlirDominanceInfo info, MlirBlock a, MlirBlock b) {
  return VALID(info, a, b) && properly_dominates_block(DOMINANCE(info), unwrap(a), unwrap(b));
}

bool mlirDominanceInfoDominatesBlock(MlirDominanceInfo info, MlirBlock a, MlirBlock b) {
  return VALID(info, a, b) && dominates_block(DOMINANCE(info), unwrap(a), unwrap(b));
}

MlirBlock mlirDominanceInfoFindNearestCommonDominator(MlirDominanceInfo info, MlirBlock a, MlirBlock b) {
  return wrap(VALID(info, a, b) ? dominance_common(DOMINANCE(info), unwrap(a), unwrap(b)) : NULL);
}

bool mlirDominanceInfoIsReachableFromEntry(MlirDominanceInfo info, MlirBlock block) {
  return VALID(info, block) && ATTACHED(block) && dominance_is_reachable(DOMINANCE(info), unwrap(block));
}

// Post-dominance

MlirPostDominanceInfo mlirPostDominanceInfoCreate(MlirOperation op) {
  return (MlirPostDominanceInfo){create_analysis(__func__, op, true)};
}

void mlirPostDominanceInfoDestroy(MlirPostDominanceInfo info) { destroy_analysis(info.ptr); }

void mlirPostDominanceInfoInvalidate(MlirPostDominanceInfo info) {
  if (VALID(info)) dominance_clear(DOMINANCE(info));
}

bool mlirPostDominanceInfoProperlyPostDominatesOperation(MlirPostDominanceInfo info, MlirOperation a, MlirOperation b) {
  return VALID(info, a, b) && properly_dominates_op(DOMINANCE(info), unwrap(a), unwrap(b));
}

bool mlirPostDominanceInfoPostDominatesOperation(MlirPostDominanceInfo info, MlirOperation a, MlirOperation b) {
  return VALID(info, a, b) && dominates_op(DOMINANCE(info), unwrap(a), unwrap(b));
}

bool mlirPostDominanceInfoProperlyPostDominatesBlock(MlirPostDominanceInfo info, MlirBlock a, MlirBlock b) {
  return VALID(info, a, b) && properly_dominates_block(DOMINANCE(info), unwrap(a), unwrap(b));
}

bool mlirPostDominanceInfoPostDominatesBlock(MlirPostDominanceInfo info, MlirBlock a, MlirBlock b) {
  return VALID(info, a, b) && dominates_block(DOMINANCE(info), unwrap(a), unwrap(b));
}

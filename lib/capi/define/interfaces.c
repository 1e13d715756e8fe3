// mlir-c/DefineDialect.h: interfaces. Most are declared by naming parts of the signature.
#include "capi/define/define.h"

static PartName part_name(ForeignOp *op, MlirStringRef name) {
  return (PartName){.name = keep_text(op->dialect, name)};
}

OP_SETTER(mlircOpDefSetEffects, MlircEffectsCallback, effects)
OP_SETTER(mlircOpDefSetSpeculatable, MlircOpPredicate, is_speculatable)
OP_SETTER(mlircOpDefSetEdgePredicate, MlircEdgePredicate, can_take)

void mlircOpDefSetBranch(MlircOpDef def, intptr_t nSuccessors, MlirStringRef const *operands) {
  if (!OPEN_OP(def) || !VALID_ARRAY(def, nSuccessors, operands)) return;
  for (intptr_t i = 0; i < nSuccessors; i++)
    if (!VALID_TEXT(operands[i])) return;
  ForeignOp *op = op_def_of(def);
  op->branch_operands.size = 0;
  for (intptr_t i = 0; i < nSuccessors; i++) vec_push(&op->branch_operands, part_name(op, operands[i]));
  foreign_op_set_model(op, (Model)SHARED_MODEL(BranchInterface, &foreign_branch));
}

void mlircOpDefAddRegionEdge(MlircOpDef def, MlirStringRef from, MlirStringRef to, MlirStringRef passed,
                             intptr_t skippedArguments) {
  if (!OPEN_OP(def) || !VALID_TEXT(from) || !VALID_TEXT(to) || !VALID_TEXT(passed) ||
      !IN_RANGE(def, skippedArguments, COUNT_LIMIT))
    return;
  ForeignOp *op = op_def_of(def);
  vec_push(&op->edges, (RegionEdge){part_name(op, from), part_name(op, to), keep_text(op->dialect, passed),
                                    (size_t)skippedArguments});
  foreign_op_set_model(op, (Model)SHARED_MODEL(RegionFlowInterface, &foreign_region_flow));
}

void mlircOpDefSetCall(MlircOpDef def, MlirStringRef callee, MlirStringRef arguments) {
  if (!OPEN_OP(def) || !VALID_TEXT(callee) || !VALID_TEXT(arguments)) return;
  ForeignOp *op = op_def_of(def);
  op->callee = part_name(op, callee);
  op->arguments = part_name(op, arguments);
  foreign_op_set_model(op, (Model)SHARED_MODEL(CallInterface, &foreign_call));
}

void mlircOpDefSetCallable(MlircOpDef def, MlirStringRef body, MlirStringRef type) {
  if (!OPEN_OP(def) || !VALID_TEXT(body) || !VALID_TEXT(type)) return;
  ForeignOp *op = op_def_of(def);
  op->body = part_name(op, body);
  op->type = part_name(op, type);

  foreign_op_set_model(op, (Model)SHARED_MODEL(CallableInterface, &foreign_callable));
}

void mlircOpDefSetLoop(MlircOpDef def, MlirStringRef lower, MlirStringRef upper, MlirStringRef step,
                       MlirStringRef inits) {
  if (!OPEN_OP(def) || !VALID_TEXT(lower) || !VALID_TEXT(upper) || !VALID_TEXT(step) || !VALID_TEXT(inits)) return;
  ForeignOp *op = op_def_of(def);
  op->lower = part_name(op, lower);
  op->upper = part_name(op, upper);
  op->step = part_name(op, step);
  op->inits = part_name(op, inits);
  foreign_op_set_model(op, (Model)SHARED_MODEL(LoopInterface, &foreign_loop));
}

void mlircOpDefAddInterface(MlircOpDef def, MlirTypeID interfaceID, void *methods, MlircDestructor deleteMethods) {
  if (OPEN_OP(def) && VALID(interfaceID) && NOT_NULL(def, methods))
    vec_push(&op_def_of(def)->models,
             (Model){interfaceID.ptr, keep_user_data(op_def_of(def)->dialect, methods, deleteMethods)});
}

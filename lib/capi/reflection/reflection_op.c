// mlir-c/Reflection.h: what the interfaces of an operation say.
#include "capi/define/define.h"
#include "interfaces/effects.h"
#include "ir/control_flow.h"
#include "ir/fold.h"
#include "ir/verify/verifier.h"

// Interfaces trust their op.
#define SOUND(op)                                                                                                      \
  (VALID(op) && ENSURE(op_region_count(unwrap(op)) ? op_verify_unplaced(unwrap(op)) : op_verify_signature(unwrap(op)), \
                       op, "'%s' is not valid", #op))

static MlircRange range_of(Values values) {
  if (!values.size) return (MlircRange){0, 0};
  size_t start = values.source == VALUES_USES ? use_index(values_use(values, 0)) : value_index(values_at(values, 0));
  return (MlircRange){(intptr_t)start, values.size};
}

static MlirValueOrAttr wrap_mixed(ValueOrAttr mixed) { return (MlirValueOrAttr){wrap(mixed.value), wrap(mixed.attr)}; }

MlircRange mlircOperationGetGroup(MlirOperation op, MlirStringRef name) {
  MlircPartKind kind;
  size_t group;
  if (!VALID(op) || !VALID_STRING(op, name) ||
      !ENSURE(find_part(unwrap(op)->info, unwrap_str(name), &kind, &group) && kind <= MlircPartResult, op,
              "'%O' has no operand or result '%S'", unwrap(op), unwrap_str(name)))
    return (MlircRange){0, 0};
  const ValueSpecs *specs = kind == MlircPartOperand ? &unwrap(op)->info->operands : &unwrap(op)->info->results;
  size_t total = kind == MlircPartOperand ? unwrap(op)->operand_count : unwrap(op)->result_count;
  if (!ENSURE(groups_fit(specs, total, unwrap(op)->slots), op, "'op' does not match its signature"))
    return (MlircRange){0, 0};
  GroupRange range = group_range(specs, group, total, unwrap(op)->slots);
  return (MlircRange){(intptr_t)range.start, (intptr_t)range.size};
}

bool mlircOperationGetEffects(MlirOperation op, MlircEffectCallback callback, void *userData) {
  if (!SOUND(op) || !NOT_NULL(op, callback)) return false;
  LOCAL_VEC(EffectVec, effects);
  bool known = op_effects_recursive(unwrap(op), &effects);
  FOR_EACH(effect, effects) callback((MlircEffect)effect.kind, wrap(effect.value), userData);
  return known;
}

bool mlircOperationIsSpeculatable(MlirOperation op) { return SOUND(op) && op_is_speculatable(unwrap(op)); }

MlirAttribute mlircValueGetConstant(MlirValue value) {
  Op *source = VALID(value) ? value_op(unwrap(value)) : NULL;
  return wrap(op_has(source, CONSTANT_LIKE) && SOUND(wrap(source)) ? op_constant(source) : NULL);
}

MlircRange mlircOperationGetSuccessorOperands(MlirOperation op, intptr_t successor) {
  if (!VALID(op) || !ENSURE(op_verify_alone(unwrap(op)), op, "'op' is not valid") ||
      !IN_RANGE(op, successor, op_successor_count(unwrap(op))))
    return (MlircRange){0, 0};
  const BranchInterface *branch = op_as_branch(unwrap(op));
  return branch ? range_of(branch->operands(unwrap(op), (size_t)successor)) : (MlircRange){-1, 0};
}

bool mlircOperationGetRegionEdges(MlirOperation op, MlirOperation from, MlircRegionEdgeCallback callback,
                                  void *userData) {
  if (!SOUND(op) || !OPTIONAL(op, from) || !NOT_NULL(op, callback) ||
      !ENSURE(!from.ptr || (op_parent(unwrap(from)) == op.ptr && op_has(unwrap(from), RETURN_LIKE)), op,
              "'from' is no return-like terminator directly inside 'op'"))
    return false;
  const RegionFlowInterface *flow = op_as_flow(unwrap(op));
  if (!flow) return false;
  LOCAL_VEC(AttrVec, constants);
  LOCAL_VEC(RegionVec, targets);
  FOR_VALUES(operand, op_operands(from.ptr ? from.ptr : op.ptr))
    vec_push(&constants, unwrap(mlircValueGetConstant(wrap(operand))));
  flow->successors(unwrap(op), unwrap(from), constants.items, &targets);
  FOR_EACH(to, targets)
    callback(wrap(to), range_of(flow_passed(unwrap(op), unwrap(from), to)), range_of(flow_received(unwrap(op), to)),
             userData);
  return true;
}

bool mlircOperationGetCall(MlirOperation op, MlirValueOrAttr *callee, MlircRange *arguments) {
  if (!VALID(op) || !NOT_NULL(op, callee) || !NOT_NULL(op, arguments) || !op_as_call(unwrap(op)) || !SOUND(op))
    return false;
  *callee = wrap_mixed(op_as_call(unwrap(op))->callee(unwrap(op)));
  *arguments = range_of(op_as_call(unwrap(op))->arguments(unwrap(op)));
  return true;
}

bool mlircOperationGetCallable(MlirOperation op, MlirRegion *body, MlirType *type) {
  if (!VALID(op) || !NOT_NULL(op, body) || !NOT_NULL(op, type) || !op_as_callable(unwrap(op)) ||
      !ENSURE(op_verify_signature(unwrap(op)), op, "'op' is not valid"))
    return false;
  *body = wrap(op_as_callable(unwrap(op))->body(unwrap(op)));
  *type = wrap(op_as_callable(unwrap(op))->type(unwrap(op)));
  return true;
}

bool mlircOperationGetLoop(MlirOperation op, MlircRange *inits, MlircLoopBoundsCallback callback, void *userData) {
  if (!VALID(op) || !NOT_NULL(op, inits) || !NOT_NULL(op, callback) || !op_as_loop(unwrap(op)) || !SOUND(op))
    return false;
  const LoopInterface *loop = op_as_loop(unwrap(op));
  LOCAL_VEC(LoopBoundsVec, bounds);
  if (loop->bounds) loop->bounds(unwrap(op), &bounds);
  *inits = range_of(loop->inits ? loop->inits(unwrap(op)) : (Values){0});
  FOR_EACH(each, bounds)
    callback(wrap(each.induction), wrap_mixed(each.lower), wrap_mixed(each.upper), wrap_mixed(each.step), userData);
  return true;
}

bool mlircOperationCanBeInlined(MlirOperation op, MlirRegion into) {
  const Dialect *dialect = VALID(op, into) && !op_has(unwrap(op), UNREGISTERED) ? unwrap(op)->info->dialect : NULL;
  return dialect && dialect->def->can_inline && dialect->def->can_inline(unwrap(op), unwrap(into));
}

const void *mlircOperationGetInterface(MlirOperation op, MlirTypeID interfaceID) {
  return VALID(op, interfaceID) ? op_info_find_model(unwrap(op)->info, interfaceID.ptr) : NULL;
}

MlirLogicalResult mlircContextAttachInterface(MlirContext context, MlirStringRef opName, MlirTypeID interfaceID,
                                              const void *methods) {
  if (!VALID(context, interfaceID) || !VALID_STRING(context, opName) || !NOT_NULL(context, methods))
    return wrap_result(false);
  const OpInfo *info = op_info_load(unwrap(context), unwrap_str(opName));
  if (!ENSURE(info, context, "'%S' is no registered operation", unwrap_str(opName)) ||
      !ENSURE(interfaceID.ptr != mlirInferTypeOpInterfaceTypeID().ptr &&
                  interfaceID.ptr != mlirInferShapedTypeOpInterfaceTypeID().ptr,
              context, "'interfaceID' is that of a built-in interface"))
    return wrap_result(false);
  op_info_attach(info, (Model){interfaceID.ptr, methods});
  return wrap_result(true);
}

MlirLogicalResult mlircOperationEmitError(MlirOperation op, MlirStringRef message) {
  return wrap_result(VALID(op) && VALID_STRING(op, message) && op_error(unwrap(op), "%S", unwrap_str(message)));
}

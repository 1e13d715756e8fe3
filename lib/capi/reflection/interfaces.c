// mlir-c/Interfaces.h.
#include "mlir-c/Interfaces.h"
#include "capi/wrap.h"
#include "interfaces/shape_inference.h"

// Type inference is part of an op's definition, so this only gives it an identity.
static const Interface type_inference_interface = {0};

MlirTypeID mlirInferTypeOpInterfaceTypeID(void) { return (MlirTypeID){&type_inference_interface}; }
MlirTypeID mlirInferShapedTypeOpInterfaceTypeID(void) { return (MlirTypeID){INTERFACE(ShapeInference)}; }

static bool implements(const OpInfo *info, const Interface *interface) {
  return info && (interface == &type_inference_interface ? info->infers_types : !!op_info_find_model(info, interface));
}

bool mlirOperationImplementsInterface(MlirOperation op, MlirTypeID interfaceTypeID) {
  return VALID(op, interfaceTypeID) && implements(unwrap(op)->info, interfaceTypeID.ptr);
}

bool mlirOperationImplementsInterfaceStatic(MlirStringRef operationName, MlirContext context,
                                            MlirTypeID interfaceTypeID) {
  return VALID(context, interfaceTypeID) && VALID_STRING(context, operationName) &&
         implements(op_info_registered(unwrap(context), unwrap_str(operationName)), interfaceTypeID.ptr);
}

// Checks the arguments that both kinds of inference take, and describes the op in `state`.
static bool describe_op(const char *caller, MlirStringRef opName, MlirContext context, MlirLocation location,
                        intptr_t nOperands, MlirValue *operands, MlirAttribute attributes, void *properties,
                        intptr_t nRegions, MlirRegion *regions, OpState *state) {
  if (!VALID(context) || !VALID_STRING(context, opName) || !OPTIONAL(context, location) ||
      !VALID_HANDLES(context, nOperands, operands) || !VALID_HANDLES(context, nRegions, regions) ||
      !OPTIONAL(context, attributes) || (attributes.ptr && !IS_KIND(attributes, ATTR_DICTIONARY, "a dictionary")) ||
      !ENSURE(!properties, context, "'properties' must be null; pass inherent attributes in 'attributes'"))
    return false;
  *state = (OpState){
      .info = op_info_registered(unwrap(context), unwrap_str(opName)),
      .loc = location.ptr ? unwrap_loc(location) : loc_unknown(unwrap(context)),
      .operands = unwrap_values(nOperands, operands),
      .named = attr_entries(unwrap(attributes)),
      .regions = unwrap_span(Regions, nRegions, regions),
  };
  return true;
}

// Evaluates an inference. Without a location, its caller wants no diagnostics.
#define INFER_AT(location, inference)                                                                                  \
  ((location).ptr ? (inference) : ({                                                                                   \
    SILENCE_DIAGNOSTICS();                                                                                             \
    inference;                                                                                                         \
  }))

MlirLogicalResult mlirInferTypeOpInterfaceInferReturnTypes(MlirStringRef opName, MlirContext context,
                                                           MlirLocation location, intptr_t nOperands,
                                                           MlirValue *operands, MlirAttribute attributes,
                                                           void *properties, intptr_t nRegions, MlirRegion *regions,
                                                           MlirTypesCallback callback, void *userData) {
  OpState state;
  LOCAL_VEC(TypeVec, types);
  if (!describe_op(__func__, opName, context, location, nOperands, operands, attributes, properties, nRegions, regions,
                   &state) ||
      !NOT_NULL(context, callback) || !implements(state.info, &type_inference_interface) ||
      !INFER_AT(location, op_infer_types(&state, &types)))
    return mlirLogicalResultFailure();
  callback((intptr_t)types.size, (MlirType *)types.items, userData);
  return mlirLogicalResultSuccess();
}

MlirLogicalResult
mlirInferShapedTypeOpInterfaceInferReturnTypes(MlirStringRef opName, MlirContext context, MlirLocation location,
                                               intptr_t nOperands, MlirValue *operands, MlirAttribute attributes,
                                               void *properties, intptr_t nRegions, MlirRegion *regions,
                                               MlirShapedTypeComponentsCallback callback, void *userData) {
  OpState state;
  if (!describe_op(__func__, opName, context, location, nOperands, operands, attributes, properties, nRegions, regions,
                   &state) ||
      !NOT_NULL(context, callback) || !implements(state.info, INTERFACE(ShapeInference)))
    return mlirLogicalResultFailure();
  const ShapeInference *methods = op_info_find_model(state.info, INTERFACE(ShapeInference));
  LOCAL_ARENA(arena);
  LOCAL_VEC(InferredShapeVec, results);
  if (!INFER_AT(location, methods->infer(&state, &arena, &results))) return mlirLogicalResultFailure();
  FOR_EACH(result, results) {
    callback(result.has_rank, (intptr_t)result.shape.size, result.shape.items, wrap(result.element),
             wrap(result.encoding), userData);
  }
  return mlirLogicalResultSuccess();
}

// The pass toy-shape-inference, which gives every unranked result in a function its shape.
#include "toy.h"

MlirTypeID toy_shape_inference_id(void) {
  static const uint64_t identity;
  return mlirTypeIDCreate(&identity);
}

static bool is_unranked(MlirType type) { return mlirTypeIsAUnrankedTensor(type); }

static MlirLogicalResult infer(MlirOperation op) {
  if (mlirOperationGetNumResults(op) != 1 || !is_unranked(result_type(op))) return mlirLogicalResultSuccess();
  MlirAttribute constant = mlircValueGetConstant(mlirOperationGetResult(op, 0));
  const ShapeInference *inference = mlircOperationGetInterface(op, toy_shape_inference_id());
  if (!inference && mlirAttributeIsNull(constant)) return require(false, op, "cannot infer the shape of its result");
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++)
    if (is_unranked(operand_type(op, i))) return require(false, op, "has an operand whose shape is not known");
  mlirValueSetType(mlirOperationGetResult(op, 0),
                   inference ? inference->result_type(op) : mlirAttributeGetType(constant));
  return mlirLogicalResultSuccess();
}

// Definitions come before their uses, so one walk does it.
static MlirWalkResult visit(MlirOperation op, void *result) {
  *(MlirLogicalResult *)result = infer(op);
  return ok(*(MlirLogicalResult *)result) ? MlirWalkResultAdvance : MlirWalkResultInterrupt;
}

static MlirLogicalResult run(MlirOperation function, MlircPassRun pass, void *unused) {
  (void)pass;
  (void)unused;
  MlirLogicalResult result;
  mlirOperationWalk(function, visit, &result, MlirWalkPreOrder);
  return result;
}

MlircPassDef toy_shape_inference_pass(void) {
  return mlircPassDefCreate(ref("toy-shape-inference"), ref("Infer the shapes of Toy's tensors"), ref("toy.func"), run,
                            NULL, NULL);
}

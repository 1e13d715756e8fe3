// Toy's canonicalization patterns, and how its constants are built.
#include "toy.h"

static MlirOperation build(MlirRewriterBase rewriter, MlirLocation location, const char *name, MlirValue input,
                           MlirAttribute value, MlirType type) {
  MlirNamedAttribute named = mlirNamedAttributeGet(mlirIdentifierGet(mlirTypeGetContext(type), ref("value")), value);
  return mlircOperationBuild(rewriter, location, ref(name), !mlirValueIsNull(input), &input, 0, NULL,
                             !mlirAttributeIsNull(value), &named, 1, &type, 0, NULL);
}

MlirOperation toy_materialize(MlirRewriterBase rewriter, MlirAttribute value, MlirType type, MlirLocation location,
                              void *unused) {
  (void)unused;
  if (!toy_constant_fits(value, type)) return (MlirOperation){NULL};
  return build(rewriter, location, toy_is_struct(type) ? "toy.struct_constant" : "toy.constant", (MlirValue){NULL},
               value, type);
}

MlirValue toy_cast(MlirRewriterBase rewriter, MlirValue value, MlirType type, MlirLocation location, void *unused) {
  (void)unused;
  if (!mlirTypeIsATensor(type) || !toy_may_be_equal(mlirValueGetType(value), type)) return (MlirValue){NULL};
  return mlirOperationGetResult(build(rewriter, location, "toy.cast", value, mlirAttributeGetNull(), type), 0);
}

// The input of the op that defines the input of `op`, if that op is of the same kind; else null.
static MlirValue input_of_like_input(MlirOperation op) {
  MlirValue input = mlirOperationGetOperand(op, 0);
  if (!mlirValueIsAOpResult(input)) return (MlirValue){NULL};
  MlirOperation inner = mlirOpResultGetOwner(input);
  return mlirIdentifierEqual(mlirOperationGetName(inner), mlirOperationGetName(op)) ? mlirOperationGetOperand(inner, 0)
                                                                                    : (MlirValue){NULL};
}

static bool replace_with(MlirRewriterBase rewriter, MlirOperation op, const char *name, MlirValue input,
                         MlirAttribute value) {
  mlirRewriterBaseReplaceOpWithOperation(
      rewriter, op, build(rewriter, mlirOperationGetLocation(op), name, input, value, result_type(op)));
  return true;
}

// transpose(transpose(x)) -> x, by way of a cast, which folds away unless only one of the types has a rank
bool toy_cancel_transposes(MlirRewriterBase rewriter, MlirOperation op, void *unused) {
  (void)unused;
  MlirValue source = input_of_like_input(op);
  if (mlirValueIsNull(source)) return false;
  MlirType from = mlirValueGetType(source), to = result_type(op);
  bool contradicts = mlirShapedTypeHasRank(from) && mlirShapedTypeHasRank(to) && !mlirTypeEqual(from, to);
  return !contradicts && replace_with(rewriter, op, "toy.cast", source, mlirAttributeGetNull());
}

// reshape(reshape(x)) -> reshape(x)
bool toy_merge_reshapes(MlirRewriterBase rewriter, MlirOperation op, void *unused) {
  (void)unused;
  MlirValue source = input_of_like_input(op);
  return !mlirValueIsNull(source) && replace_with(rewriter, op, "toy.reshape", source, mlirAttributeGetNull());
}

static bool has_element_count(MlirType type, int64_t wanted) {
  int64_t count = 1;
  for (intptr_t i = 0; i < mlirShapedTypeGetRank(type); i++)
    if (__builtin_mul_overflow(count, mlirShapedTypeGetDimSize(type, i), &count)) return false;
  return count == wanted;
}

// reshape(constant) -> constant. A single value fills any shape.
bool toy_reshape_constant(MlirRewriterBase rewriter, MlirOperation op, void *unused) {
  (void)unused;
  MlirAttribute value = mlircValueGetConstant(mlirOperationGetOperand(op, 0));
  MlirType type = result_type(op);
  if (mlirAttributeIsNull(value) || !mlirAttributeIsADenseElements(value) || !mlirTypeIsATensor(type)) return false;
  int64_t count = mlirElementsAttrGetNumElements(value);
  if (count != 1 && !has_element_count(type, count)) return false;
  MlirAttribute reshaped = count == 1 ? mlirDenseElementsAttrSplatGet(type, mlirDenseElementsAttrGetSplatValue(value))
                                      : mlirDenseElementsAttrReshapeGet(value, type);
  return !mlirAttributeIsNull(reshaped) && replace_with(rewriter, op, "toy.constant", (MlirValue){NULL}, reshaped);
}

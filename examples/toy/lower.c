// The pass toy-lower, a dialect conversion: Toy's tensors, whose shapes are known by now, become vectors.
#include "toy.h"

#include <mlir-c/Dialect/Arith.h>
#include <mlir-c/Dialect/Func.h>
#include <mlir-c/Dialect/Vector.h>
#include <mlir-c/DialectConversion.h>
#include <stdlib.h>

static MlirType tensor_to_vector(MlirType type, void *unused) {
  (void)unused;
  if (!mlirTypeIsARankedTensor(type) || !mlirShapedTypeHasStaticShape(type)) return (MlirType){NULL};
  intptr_t rank = mlirShapedTypeGetRank(type);
  int64_t *shape = calloc((size_t)rank + 1, sizeof *shape);
  for (intptr_t i = 0; i < rank; i++) shape[i] = mlirShapedTypeGetDimSize(type, i);
  MlirLocation nowhere = mlirLocationUnknownGet(mlirTypeGetContext(type));
  MlirType vector = mlirVectorTypeGetChecked(nowhere, rank, shape, mlirShapedTypeGetElementType(type));
  free(shape);
  return vector;
}

// What a Toy op becomes: an op of another name, and perhaps with an attribute.
typedef struct Lowering {
  const char *from, *to, *attribute_name;
  MlirAttribute (*attribute)(MlirOperation op, MlirType result);
} Lowering;

static MlirAttribute same_elements(MlirOperation op, MlirType result) {
  return mlirDenseElementsAttrReshapeGet(attribute(op, "value"), result);
}

static MlirAttribute reversal(MlirOperation op, MlirType result) {
  intptr_t rank = mlirShapedTypeGetRank(result);
  int64_t *order = calloc((size_t)rank + 1, sizeof *order);
  for (intptr_t i = 0; i < rank; i++) order[i] = rank - 1 - i;
  MlirAttribute permutation = mlirDenseI64ArrayGet(mlirOperationGetContext(op), rank, order);
  free(order);
  return permutation;
}

static const Lowering lowerings[] = {
    {"toy.constant", "arith.constant", "value", same_elements},
    {"toy.transpose", "vector.transpose", "permutation", reversal},
    {"toy.reshape", "vector.shape_cast", NULL, NULL},
    {"toy.add", "arith.addf", NULL, NULL},
    {"toy.mul", "arith.mulf", NULL, NULL},
    {"toy.print", "vector.print", NULL, NULL},
    {"toy.return", "func.return", NULL, NULL},
};

static MlirNamedAttribute named(MlirOperation op, const char *name, MlirAttribute value) {
  return mlirNamedAttributeGet(mlirIdentifierGet(mlirOperationGetContext(op), ref(name)), value);
}

static bool lower_op(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                     void *row) {
  const Lowering *lowering = row;
  intptr_t results = mlirOperationGetNumResults(op);
  MlirType type = results ? mlircRewriterConvertType(rewriter, result_type(op)) : (MlirType){NULL};
  if (results && !mlirTypeIsAVector(type)) return false;
  MlirNamedAttribute extra = lowering->attribute ? named(op, lowering->attribute_name, lowering->attribute(op, type))
                                                 : (MlirNamedAttribute){0};
  MlirOperation lowered =
      mlircOperationBuild(rewriter, mlirOperationGetLocation(op), ref(lowering->to), count, operands, 0, NULL,
                          lowering->attribute != NULL, &extra, results, &type, 0, NULL);
  if (mlirOperationIsNull(lowered)) return false;
  mlirRewriterBaseReplaceOpWithOperation(rewriter, op, lowered);
  return true;
}

static bool lower_function(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, const MlirValue *operands,
                           void *unused) {
  (void)unused;
  MlirType type = mlircRewriterConvertType(rewriter, mlirTypeAttrGetValue(attribute(op, "function_type")));
  MlirNamedAttribute attributes[] = {named(op, "sym_name", attribute(op, "sym_name")),
                                     named(op, "function_type", mlirTypeAttrGet(type))};
  MlirOperation function = mlircOperationBuild(rewriter, mlirOperationGetLocation(op), ref("func.func"), count,
                                               operands, 0, NULL, 2, attributes, 0, NULL, 0, NULL);
  mlirRegionTakeBody(mlirOperationGetRegion(function, 0), mlirOperationGetRegion(op, 0));
  mlircRewriterConvertRegionTypes(rewriter, mlirOperationGetRegion(function, 0));
  mlirRewriterBaseEraseOp(rewriter, op);
  return true;
}

static MlirFrozenRewritePatternSet make_patterns(MlirContext context) {
  MlirRewritePatternSet set = mlirRewritePatternSetCreate(context);
  for (size_t i = 0; i < sizeof lowerings / sizeof *lowerings; i++)
    mlircRewritePatternSetAddConversion(set, ref(lowerings[i].from), 1, lower_op, (void *)&lowerings[i], NULL);
  mlircRewritePatternSetAddConversion(set, ref("toy.func"), 1, lower_function, NULL, NULL);
  MlirFrozenRewritePatternSet patterns = mlirFreezeRewritePattern(set);
  mlirRewritePatternSetDestroy(set);
  return patterns;
}

static MlirLogicalResult run(MlirOperation module, MlircPassRun pass, void *unused) {
  (void)pass;
  (void)unused;
  MlirContext context = mlirOperationGetContext(module);
  MlircConversionTarget target = mlircConversionTargetCreate(context);
  mlircConversionTargetSetLegality(target, ref(""), MlircLegalityLegal);
  mlircConversionTargetSetLegality(target, ref("toy"), MlircLegalityIllegal);
  MlircTypeConverter types = mlircTypeConverterCreate(context);
  mlircTypeConverterAddConversion(types, tensor_to_vector, NULL, NULL);
  MlirFrozenRewritePatternSet patterns = make_patterns(context);
  MlirLogicalResult result = mlircApplyConversion(module, MlircConversionFull, target, types, patterns);
  mlirFrozenRewritePatternSetDestroy(patterns);
  mlircTypeConverterDestroy(types);
  mlircConversionTargetDestroy(target);
  return result;
}

MlircPassDef toy_lower_pass(void) {
  MlircPassDef pass =
      mlircPassDefCreate(ref("toy-lower"), ref("Lower Toy, once inlined and shaped, to arith and vector"),
                         ref("builtin.module"), run, NULL, NULL);
  mlircPassDefAddDependency(pass, mlirGetDialectHandle__arith__());
  mlircPassDefAddDependency(pass, mlirGetDialectHandle__func__());
  mlircPassDefAddDependency(pass, mlirGetDialectHandle__vector__());
  return pass;
}

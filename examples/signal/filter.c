// The tensor op `signal.filter`: output[i] += input[i + k] * taps[k]. It can be tiled and bufferized.
#include "dialect.h"

#include <mlir-c/DefineTensorOps.h>

enum { INPUT, TAPS, OUTPUT };

static MlirType operand_type(MlirOperation op, intptr_t position) {
  return mlirValueGetType(mlirOperationGetOperand(op, position));
}

static MlirLogicalResult verify(MlirOperation op, void *unused) {
  (void)unused;
  for (intptr_t i = INPUT; i <= OUTPUT; i++)
    if (mlirShapedTypeGetRank(operand_type(op, i)) != 1 ||
        mlirTypeIsATensor(operand_type(op, i)) != mlirTypeIsATensor(operand_type(op, OUTPUT)))
      return mlircOperationEmitError(op, ref("needs three tensors or three memrefs, of rank 1"));
  return mlirLogicalResultSuccess();
}

static void effects(MlirOperation op, MlircEffectCallback add, void *list, void *unused) {
  (void)unused;
  if (mlirTypeIsATensor(operand_type(op, OUTPUT))) return;
  for (intptr_t i = INPUT; i <= OUTPUT; i++) add(MlircEffectRead, mlirOperationGetOperand(op, i), list);
  add(MlircEffectWrite, mlirOperationGetOperand(op, OUTPUT), list);
}

static MlirAffineMap indexing_map(MlirOperation op, intptr_t operand, void *unused) {
  (void)unused;
  MlirContext context = mlirOperationGetContext(op);
  MlirAffineExpr i = mlirAffineDimExprGet(context, 0);
  MlirAffineExpr k = mlirAffineDimExprGet(context, 1);
  MlirAffineExpr indices[] = {[INPUT] = mlirAffineAddExprGet(i, k), [TAPS] = k, [OUTPUT] = i};
  return mlirAffineMapGet(context, 2, 0, 1, &indices[operand]);
}

void signal_add_filter(MlircDialectDef dialect) {
  mlircDialectDefAddTypeAlias(dialect, ref("Samples"), ref("RankedTensor<f32> | RankedMemRef<f32>"));
  MlircOpDef filter = mlircDialectDefAddOp(
      dialect, ref("filter"), ref("(input: Samples, taps: Samples, output: Samples) -> (result: RankedTensor...)"),
      ref("$input `,` $taps `into` $output attr-dict `:` functional-type(operands, results)"), 0);
  mlircOpDefSetVerifier(filter, verify, NULL, NULL);
  mlircOpDefSetEffects(filter, effects, NULL, NULL);
  mlircOpDefSetDestination(filter, ref("output"));
  mlircOpDefSetTiling(filter, indexing_map, NULL, NULL);
  mlircOpDefSetBufferizable(filter);
}

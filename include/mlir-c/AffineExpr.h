/// \file
/// Affine expressions over dimensions and symbols.
///
/// The context owns every expression. The getters simplify, so the result may be of another kind than the one asked
/// for.

#ifndef MLIR_C_AFFINEEXPR_H
#define MLIR_C_AFFINEEXPR_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// An immutable, uniqued affine expression.
typedef struct MlirAffineExpr {
  const void *ptr; ///< Opaque.
} MlirAffineExpr;

struct MlirAffineMap;

/// Whether the handle is null.
static inline bool mlirAffineExprIsNull(MlirAffineExpr expr) { return !expr.ptr; }

/// Whether two expressions are the same, or both null.
MLIR_CAPI_EXPORTED bool mlirAffineExprEqual(MlirAffineExpr expr, MlirAffineExpr other);

/// The context that owns the expression.
MLIR_CAPI_EXPORTED MlirContext mlirAffineExprGetContext(MlirAffineExpr expr);

/// Prints the expression, or a placeholder for null.
MLIR_CAPI_EXPORTED void mlirAffineExprPrint(MlirAffineExpr expr, MlirStringCallback callback, void *userData);

/// Prints the expression to standard error.
MLIR_CAPI_EXPORTED void mlirAffineExprDump(MlirAffineExpr expr);

//===-- Properties and transformations ----------------------------------------------------------------------------===//

/// Whether no dimension occurs in the expression.
MLIR_CAPI_EXPORTED bool mlirAffineExprIsSymbolicOrConstant(MlirAffineExpr expr);

/// Whether it multiplies, divides and takes remainders only by constants.
MLIR_CAPI_EXPORTED bool mlirAffineExprIsPureAffine(MlirAffineExpr expr);

/// The greatest number that is known to divide every value of the expression.
MLIR_CAPI_EXPORTED int64_t mlirAffineExprGetLargestKnownDivisor(MlirAffineExpr expr);

/// Whether `factor` is known to divide every value of the expression.
MLIR_CAPI_EXPORTED bool mlirAffineExprIsMultipleOf(MlirAffineExpr expr, int64_t factor);

/// Whether that dimension occurs in the expression.
MLIR_CAPI_EXPORTED bool mlirAffineExprIsFunctionOfDim(MlirAffineExpr expr, intptr_t position);

/// The expression with each dimension replaced by the map's result at its position.
MLIR_CAPI_EXPORTED MlirAffineExpr mlirAffineExprCompose(MlirAffineExpr expr, struct MlirAffineMap map);

/// The expression with the dimensions from `offset` up to `numDims` moved up by `shift`.
MLIR_CAPI_EXPORTED MlirAffineExpr mlirAffineExprShiftDims(MlirAffineExpr expr, uint32_t numDims, uint32_t shift,
                                                          uint32_t offset);

/// The expression with the symbols from `offset` up to `numSymbols` moved up by `shift`.
MLIR_CAPI_EXPORTED MlirAffineExpr mlirAffineExprShiftSymbols(MlirAffineExpr expr, uint32_t numSymbols, uint32_t shift,
                                                             uint32_t offset);

/// The expression flattened to a sum, with like terms combined. The counts must cover all that occurs in it.
MLIR_CAPI_EXPORTED MlirAffineExpr mlirSimplifyAffineExpr(MlirAffineExpr expr, uint32_t numDims, uint32_t numSymbols);

//===-- Leaves ----------------------------------------------------------------------------------------------------===//

/// Whether the expression is a dimension.
MLIR_CAPI_EXPORTED bool mlirAffineExprIsADim(MlirAffineExpr expr);

/// The dimension at that position, such as `d0`.
MLIR_CAPI_EXPORTED MlirAffineExpr mlirAffineDimExprGet(MlirContext context, intptr_t position);

/// The dimension's position.
MLIR_CAPI_EXPORTED intptr_t mlirAffineDimExprGetPosition(MlirAffineExpr expr);

/// Whether the expression is a symbol.
MLIR_CAPI_EXPORTED bool mlirAffineExprIsASymbol(MlirAffineExpr expr);

/// The symbol at that position, such as `s0`.
MLIR_CAPI_EXPORTED MlirAffineExpr mlirAffineSymbolExprGet(MlirContext context, intptr_t position);

/// The symbol's position.
MLIR_CAPI_EXPORTED intptr_t mlirAffineSymbolExprGetPosition(MlirAffineExpr expr);

/// Whether the expression is a constant.
MLIR_CAPI_EXPORTED bool mlirAffineExprIsAConstant(MlirAffineExpr expr);

/// The constant of that value.
MLIR_CAPI_EXPORTED MlirAffineExpr mlirAffineConstantExprGet(MlirContext context, int64_t constant);

/// The constant's value.
MLIR_CAPI_EXPORTED int64_t mlirAffineConstantExprGetValue(MlirAffineExpr expr);

//===-- Binary expressions ----------------------------------------------------------------------------------------===//

/// Whether the expression has two operands.
MLIR_CAPI_EXPORTED bool mlirAffineExprIsABinary(MlirAffineExpr expr);

/// The left operand.
MLIR_CAPI_EXPORTED MlirAffineExpr mlirAffineBinaryOpExprGetLHS(MlirAffineExpr expr);

/// The right operand.
MLIR_CAPI_EXPORTED MlirAffineExpr mlirAffineBinaryOpExprGetRHS(MlirAffineExpr expr);

/// Whether the expression is a sum.
MLIR_CAPI_EXPORTED bool mlirAffineExprIsAAdd(MlirAffineExpr expr);

/// The expression `lhs + rhs`.
MLIR_CAPI_EXPORTED MlirAffineExpr mlirAffineAddExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs);

/// Whether the expression is a product.
MLIR_CAPI_EXPORTED bool mlirAffineExprIsAMul(MlirAffineExpr expr);

/// The expression `lhs * rhs`.
MLIR_CAPI_EXPORTED MlirAffineExpr mlirAffineMulExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs);

/// Whether the expression is a remainder.
MLIR_CAPI_EXPORTED bool mlirAffineExprIsAMod(MlirAffineExpr expr);

/// The expression `lhs mod rhs`.
MLIR_CAPI_EXPORTED MlirAffineExpr mlirAffineModExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs);

/// Whether the expression is a quotient rounded down.
MLIR_CAPI_EXPORTED bool mlirAffineExprIsAFloorDiv(MlirAffineExpr expr);

/// The expression `lhs floordiv rhs`.
MLIR_CAPI_EXPORTED MlirAffineExpr mlirAffineFloorDivExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs);

/// Whether the expression is a quotient rounded up.
MLIR_CAPI_EXPORTED bool mlirAffineExprIsACeilDiv(MlirAffineExpr expr);

/// The expression `lhs ceildiv rhs`.
MLIR_CAPI_EXPORTED MlirAffineExpr mlirAffineCeilDivExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs);

#ifdef __cplusplus
}
#endif

#endif

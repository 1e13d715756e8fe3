/// \file
/// Integer sets: the points at which some affine expressions are zero and others are not negative.
///
/// The context owns every set. Input arrays are copied.

#ifndef MLIR_C_INTEGERSET_H
#define MLIR_C_INTEGERSET_H

#include "mlir-c/AffineExpr.h"

#ifdef __cplusplus
extern "C" {
#endif

/// An immutable, uniqued integer set.
typedef struct MlirIntegerSet {
  const void *ptr; ///< Opaque.
} MlirIntegerSet;

/// Whether the handle is null.
static inline bool mlirIntegerSetIsNull(MlirIntegerSet set) { return !set.ptr; }

/// Whether two sets are written the same, or are both null.
MLIR_CAPI_EXPORTED bool mlirIntegerSetEqual(MlirIntegerSet set, MlirIntegerSet other);

/// The context that owns the set.
MLIR_CAPI_EXPORTED MlirContext mlirIntegerSetGetContext(MlirIntegerSet set);

/// Prints the set.
MLIR_CAPI_EXPORTED void mlirIntegerSetPrint(MlirIntegerSet set, MlirStringCallback callback, void *userData);

/// Prints the set to standard error.
MLIR_CAPI_EXPORTED void mlirIntegerSetDump(MlirIntegerSet set);

/// The set with these constraints, at least one: `== 0` where the flag is true, else `>= 0`.
MLIR_CAPI_EXPORTED MlirIntegerSet mlirIntegerSetGet(MlirContext context, intptr_t numDims, intptr_t numSymbols,
                                                    intptr_t numConstraints, const MlirAffineExpr *constraints,
                                                    const bool *eqFlags);

/// The set whose only constraint is `1 == 0`.
MLIR_CAPI_EXPORTED MlirIntegerSet mlirIntegerSetEmptyGet(MlirContext context, intptr_t numDims, intptr_t numSymbols);

/// The set with each dimension and symbol replaced by an expression, and with new counts of inputs.
MLIR_CAPI_EXPORTED MlirIntegerSet mlirIntegerSetReplaceGet(MlirIntegerSet set, const MlirAffineExpr *dimReplacements,
                                                           const MlirAffineExpr *symbolReplacements,
                                                           intptr_t numResultDims, intptr_t numResultSymbols);

/// Whether the set is one that mlirIntegerSetEmptyGet() returns.
MLIR_CAPI_EXPORTED bool mlirIntegerSetIsCanonicalEmpty(MlirIntegerSet set);

/// The number of dimensions.
MLIR_CAPI_EXPORTED intptr_t mlirIntegerSetGetNumDims(MlirIntegerSet set);

/// The number of symbols.
MLIR_CAPI_EXPORTED intptr_t mlirIntegerSetGetNumSymbols(MlirIntegerSet set);

/// The number of dimensions and symbols together.
MLIR_CAPI_EXPORTED intptr_t mlirIntegerSetGetNumInputs(MlirIntegerSet set);

/// The number of constraints.
MLIR_CAPI_EXPORTED intptr_t mlirIntegerSetGetNumConstraints(MlirIntegerSet set);

/// The number of `== 0` constraints.
MLIR_CAPI_EXPORTED intptr_t mlirIntegerSetGetNumEqualities(MlirIntegerSet set);

/// The number of `>= 0` constraints.
MLIR_CAPI_EXPORTED intptr_t mlirIntegerSetGetNumInequalities(MlirIntegerSet set);

/// The expression of the constraint at `pos`.
MLIR_CAPI_EXPORTED MlirAffineExpr mlirIntegerSetGetConstraint(MlirIntegerSet set, intptr_t pos);

/// Whether the constraint at `pos` is an equality.
MLIR_CAPI_EXPORTED bool mlirIntegerSetIsConstraintEq(MlirIntegerSet set, intptr_t pos);

#ifdef __cplusplus
}
#endif

#endif

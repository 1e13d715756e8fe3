/// \file
/// Folding single operations, materializing constants, and the canonicalization patterns.

#ifndef MLIR_C_FOLD_H
#define MLIR_C_FOLD_H

#include "mlir-c/IR.h"
#include "mlir-c/Rewrite.h"

#ifdef __cplusplus
extern "C" {
#endif

/// An existing value or a constant: exactly one field is not null. Also the type of mixed static and dynamic offsets,
/// sizes and strides.
typedef struct MlirValueOrAttr {
  MlirValue value;         ///< The value, or null.
  MlirAttribute attribute; ///< The constant, or null.
} MlirValueOrAttr;

/// What came of a fold.
typedef enum MlirFoldStatus {
  MlirFoldFailed,  ///< Nothing changed.
  MlirFoldInPlace, ///< The operation's operands or attributes changed, and it is still needed.
  MlirFoldReplaced ///< Each result equals a value or a constant.
} MlirFoldStatus;

/// Tries the operation's own fold, then its traits (commutative, idempotent, involution, cast), then its dialect's
/// fold. Creates and erases nothing. `operands` has a constant or a null attribute per operand; with 0 and NULL, the
/// constants come from the defining operations. The caller's `results` has room for one per result, and is filled only
/// on #MlirFoldReplaced.
MLIR_CAPI_EXPORTED MlirFoldStatus mlirOperationFold(MlirOperation op, intptr_t nOperands, MlirAttribute const *operands,
                                                    intptr_t nResults, MlirValueOrAttr *results);

/// Creates an operation at the insertion point, which must be set, unless it folds; the constants of a fold are
/// materialized there instead. Writes the values that stand for its `nResults` results to the caller's array. Uses up
/// the state as mlirOperationCreate() does, and fails, after a diagnostic, where that does or if the operation is not
/// valid.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircRewriterBaseCreateOrFold(MlirRewriterBase rewriter, MlirOperationState *state,
                                                                   intptr_t nResults, MlirValue *results);

/// Creates, at the insertion point, the operation by which `dialect` expresses a constant of that type; null if it has
/// none. With no insertion point, the caller owns the result.
MLIR_CAPI_EXPORTED MlirOperation mlircRewriterBaseMaterializeConstant(MlirRewriterBase rewriter, MlirDialect dialect,
                                                                      MlirAttribute value, MlirType type,
                                                                      MlirLocation location);

/// Reads a list that mixes static and dynamic numbers, such as the offsets of a slice. The operation keeps it in the
/// i64 array `staticName`, which has the dynamic size wherever the next of the operands `dynamicName` stands. Writes up
/// to `capacity` entries, with an index attribute for each static one, and returns the length of the list.
MLIR_CAPI_EXPORTED intptr_t mlircOperationGetMixedList(MlirOperation op, MlirStringRef staticName,
                                                       MlirStringRef dynamicName, intptr_t capacity,
                                                       MlirValueOrAttr *entries);

/// Replaces such a list, and updates the segment sizes. Each entry is a value or an integer attribute.
MLIR_CAPI_EXPORTED void mlircOperationSetMixedList(MlirOperation op, MlirStringRef staticName,
                                                   MlirStringRef dynamicName, intptr_t nEntries,
                                                   MlirValueOrAttr const *entries);

/// Splits such a list, for building an operation. Returns the static array, and writes the values to `dynamic`, which
/// has room for one per entry, and their number to `nDynamic`.
MLIR_CAPI_EXPORTED MlirAttribute mlircMixedListSplit(MlirContext context, intptr_t nEntries,
                                                     MlirValueOrAttr const *entries, intptr_t *nDynamic,
                                                     MlirValue *dynamic);

/// Adds the canonicalization patterns of every dialect that is loaded in the set's context.
MLIR_CAPI_EXPORTED void mlircRewritePatternSetAddCanonicalizations(MlirRewritePatternSet set);

#ifdef __cplusplus
}
#endif

#endif

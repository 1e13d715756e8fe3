/// \file
/// Affine maps: lists of affine expressions over counted dimensions and symbols.
///
/// The context owns every map. Input arrays are copied.

#ifndef MLIR_C_AFFINEMAP_H
#define MLIR_C_AFFINEMAP_H

#include "mlir-c/AffineExpr.h"
#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// An immutable, uniqued affine map.
typedef struct MlirAffineMap {
  const void *ptr; ///< Opaque.
} MlirAffineMap;

/// Whether the handle is null.
static inline bool mlirAffineMapIsNull(MlirAffineMap map) { return !map.ptr; }

/// Whether two maps are the same, or both null.
MLIR_CAPI_EXPORTED bool mlirAffineMapEqual(MlirAffineMap map, MlirAffineMap other);

/// The context that owns the map.
MLIR_CAPI_EXPORTED MlirContext mlirAffineMapGetContext(MlirAffineMap map);

/// Prints the map, or a placeholder for null.
MLIR_CAPI_EXPORTED void mlirAffineMapPrint(MlirAffineMap map, MlirStringCallback callback, void *userData);

/// Prints the map to standard error.
MLIR_CAPI_EXPORTED void mlirAffineMapDump(MlirAffineMap map);

//===-- Getting a map ---------------------------------------------------------------------------------------------===//

/// The map with these results, which may use only the counted dimensions and symbols.
MLIR_CAPI_EXPORTED MlirAffineMap mlirAffineMapGet(MlirContext context, intptr_t dimCount, intptr_t symbolCount,
                                                  intptr_t nResults, MlirAffineExpr *results);

/// The map `() -> ()`.
MLIR_CAPI_EXPORTED MlirAffineMap mlirAffineMapEmptyGet(MlirContext context);

/// The map with these inputs and no result.
MLIR_CAPI_EXPORTED MlirAffineMap mlirAffineMapZeroResultGet(MlirContext context, intptr_t dimCount,
                                                            intptr_t symbolCount);

/// The map `() -> (value)`.
MLIR_CAPI_EXPORTED MlirAffineMap mlirAffineMapConstantGet(MlirContext context, int64_t value);

/// The map that returns its dimensions in order.
MLIR_CAPI_EXPORTED MlirAffineMap mlirAffineMapMultiDimIdentityGet(MlirContext context, intptr_t numDims);

/// The map that returns the last `results` of its `dims` dimensions.
MLIR_CAPI_EXPORTED MlirAffineMap mlirAffineMapMinorIdentityGet(MlirContext context, intptr_t dims, intptr_t results);

/// The map that returns its dimensions in this order, which names each once.
MLIR_CAPI_EXPORTED MlirAffineMap mlirAffineMapPermutationGet(MlirContext context, intptr_t size, unsigned *permutation);

//===-- Properties ------------------------------------------------------------------------------------------------===//

/// Whether the map returns all its dimensions in order.
MLIR_CAPI_EXPORTED bool mlirAffineMapIsIdentity(MlirAffineMap map);

/// Whether the map returns its last dimensions in order.
MLIR_CAPI_EXPORTED bool mlirAffineMapIsMinorIdentity(MlirAffineMap map);

/// Whether the map is `() -> ()`.
MLIR_CAPI_EXPORTED bool mlirAffineMapIsEmpty(MlirAffineMap map);

/// Whether the map returns each dimension once, and has no symbols.
MLIR_CAPI_EXPORTED bool mlirAffineMapIsPermutation(MlirAffineMap map);

/// Whether the map returns only dimensions, none twice, and has no symbols.
MLIR_CAPI_EXPORTED bool mlirAffineMapIsProjectedPermutation(MlirAffineMap map);

/// Whether the map's only result is a constant.
MLIR_CAPI_EXPORTED bool mlirAffineMapIsSingleConstant(MlirAffineMap map);

/// The value of the only result, which must be a constant.
MLIR_CAPI_EXPORTED int64_t mlirAffineMapGetSingleConstantResult(MlirAffineMap map);

/// The number of dimensions.
MLIR_CAPI_EXPORTED intptr_t mlirAffineMapGetNumDims(MlirAffineMap map);

/// The number of symbols.
MLIR_CAPI_EXPORTED intptr_t mlirAffineMapGetNumSymbols(MlirAffineMap map);

/// The number of dimensions and symbols together.
MLIR_CAPI_EXPORTED intptr_t mlirAffineMapGetNumInputs(MlirAffineMap map);

/// The number of results.
MLIR_CAPI_EXPORTED intptr_t mlirAffineMapGetNumResults(MlirAffineMap map);

/// The result at `pos`.
MLIR_CAPI_EXPORTED MlirAffineExpr mlirAffineMapGetResult(MlirAffineMap map, intptr_t pos);

//===-- Derived maps ----------------------------------------------------------------------------------------------===//

/// The map with just the results at these positions.
MLIR_CAPI_EXPORTED MlirAffineMap mlirAffineMapGetSubMap(MlirAffineMap map, intptr_t size, intptr_t *positions);

/// The map with at most the first `numResults` results; null for 0.
MLIR_CAPI_EXPORTED MlirAffineMap mlirAffineMapGetMajorSubMap(MlirAffineMap map, intptr_t numResults);

/// The map with at most the last `numResults` results; null for 0.
MLIR_CAPI_EXPORTED MlirAffineMap mlirAffineMapGetMinorSubMap(MlirAffineMap map, intptr_t numResults);

/// The map with `replacement` wherever `expression` occurs, and with new counts of inputs.
MLIR_CAPI_EXPORTED MlirAffineMap mlirAffineMapReplace(MlirAffineMap map, MlirAffineExpr expression,
                                                      MlirAffineExpr replacement, intptr_t numResultDims,
                                                      intptr_t numResultSyms);

/// Drops the symbols that none of the maps uses, and passes each new map to `populateResult`. The maps must have the
/// same counts of inputs.
MLIR_CAPI_EXPORTED void mlirAffineMapCompressUnusedSymbols(MlirAffineMap *maps, intptr_t size, void *result,
                                                           void (*populateResult)(void *result, intptr_t index,
                                                                                  MlirAffineMap map));

#ifdef __cplusplus
}
#endif

#endif

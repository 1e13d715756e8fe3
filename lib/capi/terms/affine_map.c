// mlir-c/AffineMap.h.
#include "capi/terms/affine_checks.h"

#define NO_MAP ((MlirAffineMap){NULL})

static AffineExprs results_of(MlirAffineMap map) { return affine_map_results(unwrap(map)); }

bool mlirAffineMapEqual(MlirAffineMap map, MlirAffineMap other) { return map.ptr == other.ptr; }
MlirContext mlirAffineMapGetContext(MlirAffineMap map) { return wrap(VALID(map) ? context_of(map) : NULL); }

// Getting a map

static MlirAffineMap get_map(const char *caller, MlirContext context, intptr_t dimCount, intptr_t symbolCount,
                             intptr_t nResults, const MlirAffineExpr *results) {
  if (!VALID(context) || !VALID_INPUT_COUNTS(context, dimCount, symbolCount) ||
      !VALID_HANDLES(context, nResults, results))
    return NO_MAP;
  AffineMap *map = affine_map(unwrap(context), dimCount, symbolCount, unwrap_span(AffineExprs, nResults, results));
  return (MlirAffineMap){checked_inputs(caller, map)};
}

MlirAffineMap mlirAffineMapGet(MlirContext context, intptr_t dimCount, intptr_t symbolCount, intptr_t nResults,
                               MlirAffineExpr *results) {
  return get_map(__func__, context, dimCount, symbolCount, nResults, results);
}

MlirAffineMap mlirAffineMapEmptyGet(MlirContext context) { return get_map(__func__, context, 0, 0, 0, NULL); }

MlirAffineMap mlirAffineMapZeroResultGet(MlirContext context, intptr_t dimCount, intptr_t symbolCount) {
  return get_map(__func__, context, dimCount, symbolCount, 0, NULL);
}

MlirAffineMap mlirAffineMapConstantGet(MlirContext context, int64_t value) {
  if (!VALID(context)) return NO_MAP;
  return wrap(affine_map(unwrap(context), 0, 0, EXPRS(affine_constant(unwrap(context), value))));
}

MlirAffineMap mlirAffineMapMultiDimIdentityGet(MlirContext context, intptr_t numDims) {
  if (!VALID(context) || !VALID_INPUT_COUNTS(context, numDims, 0)) return NO_MAP;
  return wrap(affine_map_identity(unwrap(context), numDims));
}

MlirAffineMap mlirAffineMapMinorIdentityGet(MlirContext context, intptr_t dims, intptr_t results) {
  if (!VALID(context) || !VALID_INPUT_COUNTS(context, dims, 0) || !IN_RANGE(context, results, dims + 1)) return NO_MAP;
  return wrap(affine_map_minor_identity(unwrap(context), dims, results));
}

MlirAffineMap mlirAffineMapPermutationGet(MlirContext context, intptr_t size, unsigned *permutation) {
  if (!VALID(context) || !VALID_INPUT_COUNTS(context, size, 0) || !VALID_ARRAY(context, size, permutation))
    return NO_MAP;
  LOCAL_VEC(IntVec, positions);
  for (intptr_t i = 0; i < size; i++) {
    if (!IN_RANGE(context, permutation[i], size)) return NO_MAP;
    vec_push(&positions, permutation[i]);
  }
  AffineMap *map = affine_map_of_dims(unwrap(context), size, positions.span);
  return wrap(ENSURE(affine_map_is_permutation(map), context, "'permutation' has a position twice") ? map : NULL);
}

// Properties

static bool is_single_constant(MlirAffineMap map) {
  return results_of(map).size == 1 && affine_is_constant(results_of(map).items[0]);
}

bool mlirAffineMapIsIdentity(MlirAffineMap map) { return VALID(map) && affine_map_is_identity(unwrap(map)); }
bool mlirAffineMapIsMinorIdentity(MlirAffineMap map) { return VALID(map) && affine_map_is_minor_identity(unwrap(map)); }
bool mlirAffineMapIsPermutation(MlirAffineMap map) { return VALID(map) && affine_map_is_permutation(unwrap(map)); }
bool mlirAffineMapIsSingleConstant(MlirAffineMap map) { return VALID(map) && is_single_constant(map); }

bool mlirAffineMapIsEmpty(MlirAffineMap map) {
  return VALID(map) && !affine_input_count(unwrap(map)) && !results_of(map).size;
}

bool mlirAffineMapIsProjectedPermutation(MlirAffineMap map) {
  return VALID(map) && affine_map_is_projected_permutation(unwrap(map), false);
}

int64_t mlirAffineMapGetSingleConstantResult(MlirAffineMap map) {
  return IS(map, is_single_constant(map), "a map to one constant") ? affine_value(results_of(map).items[0]) : 0;
}

intptr_t mlirAffineMapGetNumDims(MlirAffineMap map) { return VALID(map) ? affine_dim_count(unwrap(map)) : 0; }
intptr_t mlirAffineMapGetNumSymbols(MlirAffineMap map) { return VALID(map) ? affine_symbol_count(unwrap(map)) : 0; }
intptr_t mlirAffineMapGetNumResults(MlirAffineMap map) { return VALID(map) ? (intptr_t)results_of(map).size : 0; }

intptr_t mlirAffineMapGetNumInputs(MlirAffineMap map) {
  return VALID(map) ? (intptr_t)affine_input_count(unwrap(map)) : 0;
}

MlirAffineExpr mlirAffineMapGetResult(MlirAffineMap map, intptr_t pos) {
  return wrap(VALID(map) ? ITEM_AT(map, results_of(map), pos) : NULL);
}

// Derived maps

MlirAffineMap mlirAffineMapGetSubMap(MlirAffineMap map, intptr_t size, intptr_t *positions) {
  if (!VALID(map) || !VALID_ARRAY(map, size, positions)) return NO_MAP;
  LOCAL_VEC(AffineExprVec, results);
  for (intptr_t i = 0; i < size; i++) {
    if (!IN_RANGE(map, positions[i], results_of(map).size)) return NO_MAP;
    vec_push(&results, results_of(map).items[positions[i]]);
  }
  return wrap(affine_map_with_results(unwrap(map), results.span));
}

static MlirAffineMap end_of_map(const char *caller, MlirAffineMap map, intptr_t numResults, bool is_minor) {
  if (!VALID(map) || !IN_RANGE(map, numResults, INTPTR_MAX) || !numResults) return NO_MAP;
  AffineExprs all = results_of(map);
  size_t count = MIN((size_t)numResults, all.size);
  return wrap(
      affine_map_with_results(unwrap(map), (AffineExprs){all.items + (is_minor ? all.size - count : 0), count}));
}

MlirAffineMap mlirAffineMapGetMajorSubMap(MlirAffineMap map, intptr_t numResults) {
  return end_of_map(__func__, map, numResults, false);
}

MlirAffineMap mlirAffineMapGetMinorSubMap(MlirAffineMap map, intptr_t numResults) {
  return end_of_map(__func__, map, numResults, true);
}

MlirAffineMap mlirAffineMapReplace(MlirAffineMap map, MlirAffineExpr expression, MlirAffineExpr replacement,
                                   intptr_t numResultDims, intptr_t numResultSyms) {
  if (!VALID(map, expression, replacement) || !VALID_INPUT_COUNTS(map, numResultDims, numResultSyms)) return NO_MAP;
  AffineMap *replaced =
      affine_map_replace(unwrap(map), unwrap(expression), unwrap(replacement), numResultDims, numResultSyms);
  return (MlirAffineMap){checked_inputs(__func__, replaced)};
}

void mlirAffineMapCompressUnusedSymbols(MlirAffineMap *maps, intptr_t size, void *result,
                                        void (*populateResult)(void *, intptr_t, MlirAffineMap)) {
  if (!VALID_HANDLES(NOTHING, size, maps) || !size || !NOT_NULL(maps[0], populateResult)) return;
  typedef VEC(AffineMap *) AffineMapVec;
  LOCAL_VEC(AffineMapVec, compressed);
  for (int64_t i = 0; i < size; i++) {
    AffineMap *map = unwrap(maps[i]), *first = unwrap(maps[0]);
    if (!ENSURE(affine_dim_count(map) == affine_dim_count(first) &&
                    affine_symbol_count(map) == affine_symbol_count(first),
                maps[0], "'maps[%ld]' has other inputs than 'maps[0]'", i))
      return;
    vec_push(&compressed, map);
  }
  affine_maps_compress(compressed.items, compressed.size, AFFINE_SYMBOL);
  FOR_EACH(map, compressed) populateResult(result, (intptr_t)map_index, wrap(map));
}

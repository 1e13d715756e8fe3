// mlir-c/IR.h: mappings, and cloning with them. Also mlir-c/Clone.h.
#include "capi/ir/mapping.h"

#include "capi/ir/placement.h"
#include "mlir-c/Clone.h"

static Mapping *entries_of(MlirIRMapping mapping) { return &((PublicMapping *)mapping.ptr)->entries; }

static void forget_context_if_empty(MlirIRMapping mapping) {
  if (!entries_of(mapping)->size) ((PublicMapping *)mapping.ptr)->context = NULL;
}

MlirIRMapping mlirIRMappingCreate(void) { return (MlirIRMapping){NEW(PublicMapping)}; }

void mlirIRMappingDestroy(MlirIRMapping mapping) {
  if (mapping.ptr) map_free(entries_of(mapping));
  free(mapping.ptr);
}

void mlirIRMappingClear(MlirIRMapping mapping) {
  if (!VALID(mapping)) return;
  map_clear(entries_of(mapping));
  forget_context_if_empty(mapping);
}

MlirValue mlirIRMappingLookup(MlirIRMapping mapping, MlirValue from) {
  if (!VALID(mapping, from)) return (MlirValue){NULL};
  Value *to = map_get(entries_of(mapping), from.ptr);
  return wrap(ENSURE(to, from, "'from' has no entry in 'mapping'") ? to : NULL);
}

// Defines the five functions for entries of the type MlirX.
#define DEFINE_ENTRY_FUNCTIONS(X)                                                                                      \
  void mlirIRMappingMap##X(MlirIRMapping mapping, Mlir##X from, Mlir##X to) {                                          \
    if (VALID(mapping, from, to)) map_put(mapping_to_fill(mapping, context_of(from)), from.ptr, unwrap(to));           \
  }                                                                                                                    \
  Mlir##X mlirIRMappingLookupOrDefault##X(MlirIRMapping mapping, Mlir##X from) {                                       \
    if (!VALID(mapping, from)) return (Mlir##X){NULL};                                                                 \
    void *to = map_get(entries_of(mapping), from.ptr);                                                                 \
    return to ? (Mlir##X){to} : from;                                                                                  \
  }                                                                                                                    \
  Mlir##X mlirIRMappingLookupOrNull##X(MlirIRMapping mapping, Mlir##X from) {                                          \
    return (Mlir##X){VALID(mapping, from) ? map_get(entries_of(mapping), from.ptr) : NULL};                            \
  }                                                                                                                    \
  bool mlirIRMappingContains##X(MlirIRMapping mapping, Mlir##X from) {                                                 \
    return VALID(mapping, from) && map_has(entries_of(mapping), from.ptr);                                             \
  }                                                                                                                    \
  void mlirIRMappingErase##X(MlirIRMapping mapping, Mlir##X from) {                                                    \
    if (!VALID(mapping, from)) return;                                                                                 \
    map_remove(entries_of(mapping), from.ptr);                                                                         \
    forget_context_if_empty(mapping);                                                                                  \
  }

DEFINE_ENTRY_FUNCTIONS(Value)
DEFINE_ENTRY_FUNCTIONS(Block)
DEFINE_ENTRY_FUNCTIONS(Operation)

MlirOperation mlirOperationCloneWithMapping(MlirOperation op, MlirIRMapping mapping) {
  return wrap(VALID(op, mapping) ? op_clone(unwrap(op), mapping_to_fill(mapping, context_of(op))) : NULL);
}

void mlircRegionCloneInto(MlirRegion source, MlirRegion target, MlirBlock before, MlirIRMapping mapping) {
  if (!VALID(source, target, mapping) || !NULL_OR_IN(before, target) || !REGION_FITS_IN(source, unwrap(target))) return;
  region_clone(unwrap(source), unwrap(target), unwrap(before), mapping_to_fill(mapping, context_of(source)));
  forget_context_if_empty(mapping);
}

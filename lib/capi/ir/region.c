// mlir-c/IR.h: regions.
#include "capi/ir/placement.h"

MlirRegion mlirRegionCreate(void) { return wrap(region_create()); }

void mlirRegionDestroy(MlirRegion region) {
  if (region.ptr && ENSURE(!unwrap(region)->op, region, "'region' belongs to an operation") && REGION_IS_UNUSED(region))
    region_destroy(unwrap(region));
}

bool mlirRegionEqual(MlirRegion region, MlirRegion other) { return region.ptr == other.ptr; }
MlirBlock mlirRegionGetFirstBlock(MlirRegion region) { return wrap(VALID(region) ? unwrap(region)->first : NULL); }

MlirRegion mlirRegionGetNextInOperation(MlirRegion region) {
  if (!VALID(region) || !unwrap(region)->op) return (MlirRegion){NULL};
  Op *op = unwrap(region)->op;
  size_t next = region_index(unwrap(region)) + 1;
  return wrap(next < op_region_count(op) ? op_region(op, next) : NULL);
}

static bool can_insert(const char *caller, MlirRegion region, MlirBlock block) {
  return VALID(region, block) && DETACHED(block) && BLOCK_FITS_IN(block, unwrap(region));
}

void mlirRegionAppendOwnedBlock(MlirRegion region, MlirBlock block) {
  if (can_insert(__func__, region, block)) region_insert(unwrap(region), NULL, unwrap(block));
}

void mlirRegionInsertOwnedBlock(MlirRegion region, intptr_t pos, MlirBlock block) {
  if (!can_insert(__func__, region, block)) return;
  Block *before = unwrap(region)->first;
  intptr_t passed = 0;
  for (; before && passed != pos; passed++) before = before->next;
  if (IN_RANGE(region, pos, passed + 1)) region_insert(unwrap(region), before, unwrap(block));
}

void mlirRegionInsertOwnedBlockAfter(MlirRegion region, MlirBlock reference, MlirBlock block) {
  if (can_insert(__func__, region, block) && NULL_OR_IN(reference, region))
    region_insert(unwrap(region), reference.ptr ? unwrap(reference)->next : unwrap(region)->first, unwrap(block));
}

void mlirRegionInsertOwnedBlockBefore(MlirRegion region, MlirBlock reference, MlirBlock block) {
  if (can_insert(__func__, region, block) && NULL_OR_IN(reference, region))
    region_insert(unwrap(region), unwrap(reference), unwrap(block));
}

void mlirRegionTakeBody(MlirRegion target, MlirRegion source) {
  if (!VALID(target, source) || !REGION_FITS_IN(source, unwrap(target)) ||
      !ENSURE(!region_contains(unwrap(target), unwrap(source)), target, "'source' lies inside 'target'") ||
      !REGION_IS_UNUSED(target))
    return;
  region_clear(unwrap(target));
  region_splice(unwrap(target), NULL, unwrap(source));
}

// The models of foreign ops for destinations, shapes, subsets and tiling.
#pragma once

#include "foreign/models.h"
#include "interfaces/reify.h"
#include "interfaces/shape_inference.h"
#include "interfaces/subset.h"
#include "interfaces/tiling.h"
#include "mlir-c/DefineTensorOps.h"

typedef struct ForeignShapeInference {
  ShapeInference methods;
  CLOSURE(MlircInferShapesCallback) infer;
} ForeignShapeInference;

typedef struct ForeignReify {
  ReifyInterface methods;
  CLOSURE(MlircReifySizeCallback) size;
} ForeignReify;

typedef struct ForeignSubset {
  SubsetInsertionInterface methods;
  CLOSURE(MlircIsPartCallback) is_part;
  CLOSURE(MlircBuildPartCallback) build_part;
} ForeignSubset;

typedef struct ForeignTiling {
  TilingInterface methods;
  CLOSURE(MlircIndexingMapCallback) map;
  CLOSURE(MlircPositionPredicate) can_tile;
  CLOSURE(MlircAdaptTileCallback) adapt;
} ForeignTiling;

void foreign_set_destination(ForeignOp *op, Str inits);
ForeignShapeInference *foreign_shape_inference(ForeignOp *op);
ForeignReify *foreign_reify(ForeignOp *op);
ForeignSubset *foreign_subset(ForeignOp *op);
ForeignTiling *foreign_tiling(ForeignOp *op);

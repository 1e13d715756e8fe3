// mlir-c/DefineTensorOps.h: destinations, shapes, subsets and tiling.
#include "foreign/shapes.h"
#include "capi/define/define.h"

void mlircOpDefSetDestination(MlircOpDef def, MlirStringRef inits) {
  if (OPEN_OP(def) && VALID_TEXT(inits)) foreign_set_destination(op_def_of(def), unwrap_str(inits));
}

MODEL_SETTER(mlircOpDefSetShapeInference, MlircInferShapesCallback, foreign_shape_inference, infer)
MODEL_SETTER(mlircOpDefSetShapeReification, MlircReifySizeCallback, foreign_reify, size)
MODEL_SETTER(mlircOpDefSetTiling, MlircIndexingMapCallback, foreign_tiling, map)
MODEL_SETTER(mlircOpDefSetTileableLoops, MlircPositionPredicate, foreign_tiling, can_tile)
MODEL_SETTER(mlircOpDefSetTileAdapter, MlircAdaptTileCallback, foreign_tiling, adapt)

void mlircOpDefSetSubsetInsertion(MlircOpDef def, MlircIsPartCallback isPart, MlircBuildPartCallback buildPart,
                                  void *userData, MlircDestructor deleteUserData) {
  if (!OPEN_OP(def) || !NOT_NULL(def, isPart) || !NOT_NULL(def, buildPart)) return;
  ForeignSubset *model = foreign_subset(op_def_of(def));
  SET_CLOSURE(op_def_of(def)->dialect, model->is_part, isPart);
  SHARE_CLOSURE(model->build_part, buildPart);
}

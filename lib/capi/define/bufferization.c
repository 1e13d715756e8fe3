// mlir-c/DefineTensorOps.h: bufferization.
#include "foreign/lowering/bufferization.h"
#include "capi/define/define.h"

void mlircOpDefSetBufferizable(MlircOpDef def) {
  if (OPEN_OP(def)) foreign_bufferizable(op_def_of(def));
}

MODEL_SETTER(mlircOpDefSetBufferAccess, MlircBufferAccessCallback, foreign_bufferizable, access)
MODEL_SETTER(mlircOpDefSetBufferRelation, MlircBufferRelationCallback, foreign_bufferizable, relate)
MODEL_SETTER(mlircOpDefSetWritableResults, MlircPositionPredicate, foreign_bufferizable, is_writable)
MODEL_SETTER(mlircOpDefSetBufferType, MlircBufferTypeCallback, foreign_bufferizable, type)
MODEL_SETTER(mlircOpDefSetBufferRewrite, MlircBufferRewriteCallback, foreign_bufferizable, rewrite)

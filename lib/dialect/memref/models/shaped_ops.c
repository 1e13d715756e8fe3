// The ops with which shared code measures, casts and reshapes memrefs.
#include "dialect/common/type_ops.h"
#include "dialect/memref/memref.h"

static Type *collapsed_type(Type *source, Attr *reassociation, UNUSED Type *result) {
  return memref_collapsed_type(source, reassociation);
}

static const ShapedOps ops = {
    .dim = &memref_dim,
    .cast = &memref_cast,
    .expand_shape = &memref_expand_shape,
    .collapse_shape = &memref_collapse_shape,
    .collapsed_type = collapsed_type,
};

const ExternalModel memref_shaped_ops_models[] = {
    {BUILTIN_CLASS(TYPE_MEMREF), SHARED_MODEL(ShapedOps, &ops)},
    {BUILTIN_CLASS(TYPE_UNRANKED_MEMREF), SHARED_MODEL(ShapedOps, &ops)},
    {0},
};

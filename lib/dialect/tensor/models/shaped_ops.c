// The ops with which shared code measures, casts and reshapes tensors.
#include "dialect/common/type_ops.h"
#include "dialect/tensor/tensor.h"

static Type *collapsed_type(Type *source, Attr *reassociation, Type *result) {
  LOCAL_VEC(IntVec, shape);
  collapsed_shape(type_shape(source), reassociation, &shape);
  return type_with_shape(result, shape.span);
}

static const ShapedOps ops = {
    .dim = &tensor_dim,
    .cast = &tensor_cast,
    .expand_shape = &tensor_expand_shape,
    .collapse_shape = &tensor_collapse_shape,
    .collapsed_type = collapsed_type,
};

const ExternalModel tensor_shaped_ops_models[] = {
    {BUILTIN_CLASS(TYPE_TENSOR), SHARED_MODEL(ShapedOps, &ops)},
    {BUILTIN_CLASS(TYPE_UNRANKED_TENSOR), SHARED_MODEL(ShapedOps, &ops)},
    {0},
};

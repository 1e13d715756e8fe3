// The ops with which shared code computes indices.
#include "dialect/arith/arith.h"
#include "dialect/common/type_ops.h"

const ExternalModel arith_index_ops_models[] = {
    {BUILTIN_CLASS(TYPE_INDEX),
     MODEL(IndexOps, .build_constant = arith_build_index, .multiply = &arith_muli, .cast = &arith_index_cast)},
    {0},
};

// The ops that compute with indices, tensors and memrefs.
#include "dialect/common/type_ops.h"

DEFINE_INTERFACE(IndexOps);
DEFINE_INTERFACE(ShapedOps);

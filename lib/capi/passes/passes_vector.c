// The passes of mlir-c/Dialect/Vector.h.
#include "capi/passes/pass_family.h"
#include "dialect/vector/transforms/lowering.h"
#include "mlir-c/Dialect/Vector.h"

#define PASSES(X, F)                                                                                                   \
  X(F, LowerVectorMaskPass, vector_lower_mask_pass)                                                                    \
  X(F, LowerVectorMultiReduction, vector_lower_multi_reduction_pass)
DEFINE_PASS_FAMILY(Vector, PASSES)

// The passes of mlir-c/Dialect/Affine.h.
#include "capi/passes/pass_family.h"
#include "dialect/affine/transforms/passes.h"
#include "mlir-c/Dialect/Affine.h"

#define PASSES(X, F)                                                                                                   \
  X(F, AffineLoopInvariantCodeMotion, affine_hoist_pass)                                                               \
  X(F, AffineLoopNormalize, affine_normalize_pass)                                                                     \
  X(F, AffineLoopTiling, affine_tile_pass)                                                                             \
  X(F, AffineLoopUnroll, affine_unroll_pass)                                                                           \
  X(F, AffineLoopUnrollAndJam, affine_unroll_jam_pass)                                                                 \
  X(F, AffineScalarReplacement, affine_scalrep_pass)
DEFINE_PASS_FAMILY(Affine, PASSES)

// mlir-c/Transforms.h.
#include "mlir-c/Transforms.h"
#include "capi/pass_family.h"
#include "transforms/passes.h"

#define PASSES(X, F)                                                                                                   \
  X(F, Canonicalizer, canonicalize_pass)                                                                               \
  X(F, CSE, cse_pass)
DEFINE_PASS_FAMILY(Transforms, PASSES)

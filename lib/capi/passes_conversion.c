// The passes of mlir-c/Conversion.h.
#include "capi/pass_family.h"
#include "conversion/passes.h"
#include "mlir-c/Conversion.h"

#define PASSES(X, F)                                                                                                   \
  X(F, LowerAffinePass, lower_affine_pass)                                                                             \
  X(F, SCFToControlFlowPass, scf_to_cf_pass)
DEFINE_PASS_FAMILY(Conversion, PASSES)

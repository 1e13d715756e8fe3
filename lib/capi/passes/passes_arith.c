// The passes of mlir-c/Dialect/Arith.h.
#include "capi/passes/pass_family.h"
#include "dialect/arith/passes.h"
#include "mlir-c/Dialect/Arith.h"

#define PASSES(X, F) X(F, ArithExpandOpsPass, arith_expand_pass)
DEFINE_PASS_FAMILY(Arith, PASSES)

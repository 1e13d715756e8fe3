// The passes of mlir-c/Dialect/Func.h.
#include "capi/passes/pass_family.h"
#include "dialect/func/func.h"
#include "mlir-c/Dialect/Func.h"

#define PASSES(X, F) X(F, DuplicateFunctionEliminationPass, duplicate_function_elimination_pass)
DEFINE_PASS_FAMILY(Func, PASSES)

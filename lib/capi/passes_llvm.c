// The passes of mlir-c/Dialect/LLVM.h.
#include "capi/pass_family.h"
#include "conversion/passes.h"
#include "mlir-c/Dialect/LLVM.h"

#define PASSES(X, F) X(F, LLVMRequestCWrappersPass, request_c_wrappers_pass)
DEFINE_PASS_FAMILY(LLVM, PASSES)

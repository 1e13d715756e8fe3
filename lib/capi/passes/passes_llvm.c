// The passes of mlir-c/Dialect/LLVM.h.
#include "capi/passes/pass_family.h"
#include "conversion/passes.h"
#include "dialect/llvm/passes.h"
#include "mlir-c/Dialect/LLVM.h"

#define PASSES(X, F)                                                                                                   \
  X(F, DIScopeForLLVMFuncOpPass, debug_scopes_pass)                                                                    \
  X(F, LLVMAddComdats, add_comdats_pass)                                                                               \
  X(F, LLVMLegalizeForExportPass, legalize_for_export_pass)                                                            \
  X(F, LLVMUseDefaultVisibilityPass, use_default_visibility_pass)                                                      \
  X(F, LLVMRequestCWrappersPass, request_c_wrappers_pass)
DEFINE_PASS_FAMILY(LLVM, PASSES)

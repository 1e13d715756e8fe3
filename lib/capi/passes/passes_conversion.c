// The passes of mlir-c/Conversion.h.
#include "capi/passes/pass_family.h"
#include "conversion/passes.h"
#include "mlir-c/Conversion.h"
#include "transforms/passes.h"

#define PASSES(X, F)                                                                                                   \
  X(F, ArithToLLVMConversionPass, arith_to_llvm_pass)                                                                  \
  X(F, ConvertBufferizationToMemRefPass, bufferization_to_memref_pass)                                                 \
  X(F, ConvertComplexToLLVMPass, complex_to_llvm_pass)                                                                 \
  X(F, ConvertComplexToStandardPass, complex_to_standard_pass)                                                         \
  X(F, ConvertControlFlowToLLVMPass, cf_to_llvm_pass)                                                                  \
  X(F, ConvertFuncToLLVMPass, func_to_llvm_pass)                                                                       \
  X(F, ConvertIndexToLLVMPass, index_to_llvm_pass)                                                                     \
  X(F, ConvertMathToLibmPass, math_to_libm_pass)                                                                       \
  X(F, ConvertMathToLLVMPass, math_to_llvm_pass)                                                                       \
  X(F, ConvertToLLVMPass, all_to_llvm_pass)                                                                            \
  X(F, FinalizeMemRefToLLVMConversionPass, memref_to_llvm_pass)                                                        \
  X(F, ReconcileUnrealizedCastsPass, reconcile_unrealized_casts_pass)                                                  \
  X(F, UBToLLVMConversionPass, ub_to_llvm_pass)                                                                        \
  X(F, ConvertVectorToLLVMPass, vector_to_llvm_pass)                                                                   \
  X(F, ConvertVectorToSCF, vector_to_scf_pass)                                                                         \
  X(F, LowerAffinePass, lower_affine_pass)                                                                             \
  X(F, SCFToControlFlowPass, scf_to_cf_pass)
DEFINE_PASS_FAMILY(Conversion, PASSES)

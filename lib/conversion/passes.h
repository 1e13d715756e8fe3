// The passes that lower one dialect to others.
#pragma once

#include "pass/pass.h"

extern const PassDef lower_affine_pass, scf_to_cf_pass;
extern const PassDef arith_to_llvm_pass, complex_to_llvm_pass, cf_to_llvm_pass, func_to_llvm_pass, index_to_llvm_pass,
    math_to_llvm_pass, all_to_llvm_pass, memref_to_llvm_pass, ub_to_llvm_pass, request_c_wrappers_pass;
extern const PassDef bufferization_to_memref_pass, math_to_libm_pass;
extern const PassDef complex_to_standard_pass, emulate_arithmetic_pass, lower_alloca_scopes_pass;
extern const PassDef lower_to_llvm_pipeline;
extern const PassDef vector_to_scf_pass, vector_to_llvm_pass;

// The lower-to-llvm pipeline, which goes all the way from tensors.
#include "conversion/passes.h"
#include "dialect/bufferization/transforms/passes.h"
#include "dialect/linalg/transforms/transforms.h"
#include "dialect/memref/transforms/passes.h"
#include "dialect/vector/transforms/lowering.h"
#include "pass/pipeline.h"
#include "transforms/passes.h"

static const struct {
  const PassDef *pass;
  const char *options;
} steps[] = {
    {&lower_dialects_pass, "keep-tensor-ops"},
    {&vector_lower_mask_pass, ""},
    {&vector_lower_multi_reduction_pass, ""},
    {&expand_realloc_pass, ""},
    {&keep_manual_buffers_pass, ""},
    {&linalg_decompose_pass, ""},
    {&elementwise_to_linalg_pass, ""},
    {&one_shot_bufferize_pass,
     "bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map allow-return-allocs-from-loops"},
    {&lower_dialects_pass, ""},
    {&linalg_expand_copies_pass, ""},
    {&ownership_deallocation_pass, "cautious"},
    {&simplify_deallocations_pass, ""},
    {&bufferization_to_memref_pass, ""},
    {&linalg_expand_copies_pass, ""},
    {&linalg_to_loops_pass, ""},
    {&vector_to_scf_pass, "full-unroll"},
    {&complex_to_standard_pass, ""},
    {&emulate_arithmetic_pass, ""},
    {&expand_strided_metadata_pass, ""},
    {&lower_affine_pass, ""},
    {&vector_expand_pass, ""},
    {&lower_alloca_scopes_pass, ""},
    {&scf_to_cf_pass, ""},
    {&vector_to_llvm_pass, ""},
    {&math_to_llvm_pass, "approximate-expm1=false approximate-log1p=false"},
    {&math_to_libm_pass, ""},
    {&all_to_llvm_pass, "store-tf32"},
    {&reconcile_unrealized_casts_pass, ""},
};

static void expand(UNUSED const Pass *pass, Step *pipeline) {
  for (size_t i = 0; i < COUNT(steps); i++) {
    const char *anchor = steps[i].pass->anchor;
    bool is_nested = anchor && strcmp(anchor, lower_to_llvm_pipeline.anchor) != 0;
    pipeline_add_new(is_nested ? pipeline_nest(pipeline, str(anchor)) : pipeline, steps[i].pass, steps[i].options);
  }
}

const PassDef lower_to_llvm_pipeline = {
    "lower-to-llvm",
    "LowerToLLVM",
    "A pipeline that lowers tensors, linalg, vectors, loops and all below them to the llvm dialect",
    .is_own = true,
    .anchor = "builtin.module",
    .expand = expand,
};

// The lower-to-llvm pipeline, which goes all the way from tensors.
#include "conversion/passes.h"
#include "pass/pipeline.h"
#include "transforms/passes.h"

static const struct {
  const PassDef *pass;
  const char *options;
} steps[] = {
    {&lower_affine_pass, ""},
    {&scf_to_cf_pass, ""},
    {&all_to_llvm_pass, ""},
    {&reconcile_unrealized_casts_pass, ""},
};

static void expand(UNUSED const Pass *pass, Step *pipeline) {
  for (size_t i = 0; i < COUNT(steps); i++) pipeline_add_new(pipeline, steps[i].pass, steps[i].options);
}

const PassDef lower_to_llvm_pipeline = {
    "lower-to-llvm",
    "LowerToLLVM",
    "A pipeline that lowers tensors, linalg, vectors, loops and all below them to the llvm dialect",
    .anchor = "builtin.module",
    .expand = expand,
};

// The pipeline that frees every buffer of a program that frees none.
#include "dialect/bufferization/transforms/deallocation.h"
#include "dialect/bufferization/transforms/passes.h"
#include "dialect/memref/transforms/passes.h"
#include "pass/pipeline.h"
#include "transforms/passes.h"

static void expand(const Pass *pass, Step *pipeline) {
  const OwnershipOptions *options = pass->state;
  pipeline_add_new(pipeline, &expand_realloc_pass, "emit-deallocs=false");
  pipeline_add_new(pipeline, &canonicalize_pass, "");
  pipeline_add_new(pipeline, &ownership_deallocation_pass,
                   options->is_dynamic ? "private-function-dynamic-ownership" : "");
  pipeline_add_new(pipeline, &canonicalize_pass, "");
  pipeline_add_new(pipeline, &simplify_deallocations_pass, "");
  pipeline_add_new(pipeline, &lower_deallocations_pass, "");
  pipeline_add_new(pipeline, &cse_pass, "");
  pipeline_add_new(pipeline, &canonicalize_pass, "");
}

const PassDef deallocation_pipeline = {
    "buffer-deallocation-pipeline",
    "BufferDeallocationPipeline",
    "A pipeline that frees every buffer of a program that frees none",
    .family = "Bufferization",
    .options = OPTIONS(DYNAMIC_OWNERSHIP_OPTION),
    .state_size = sizeof(OwnershipOptions),
    .expand = expand,
};

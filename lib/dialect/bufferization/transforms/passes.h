// The passes of the bufferization dialect.
#pragma once

#include "pass/pass.h"
#include "rewrite/rewriter.h"

extern const PassDef one_shot_bufferize_pass, empty_to_alloc_tensor_pass, eliminate_empty_tensors_pass;
extern const PassDef drop_equivalent_results_pass;
extern const PassDef ownership_deallocation_pass, simplify_deallocations_pass, lower_deallocations_pass;
extern const PassDef keep_manual_buffers_pass, deallocation_pipeline;

// Replaces each `bufferization.dealloc` in `root` by conditional `memref.dealloc` ops. Reports why it cannot.
bool lower_deallocations(Op *root);

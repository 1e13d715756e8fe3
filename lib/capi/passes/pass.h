// What the files for Pass.h and Timing.h share.
#pragma once

#include "capi/wrap.h"
#include "pass/manager.h"

static inline PassManager *unwrap_manager(MlirPassManager manager) { return manager.ptr; }
static inline Step *unwrap_pipeline(MlirOpPassManager pipeline) { return pipeline.ptr; }

// A pass manager, or a pipeline's, is not null and may be changed.
#define IDLE_MANAGER(handle) (VALID(handle) && IDLE(handle, unwrap_manager(handle)))
#define IDLE_PIPELINE(handle) (VALID(handle) && IDLE(handle, unwrap_pipeline(handle)->manager))
#define IDLE(handle, manager) ENSURE(!(manager)->is_busy, handle, "the pass manager is running")

#define VALID_MODE(about, mode) IN_RANGE(about, mode, MLIR_PASS_DISPLAY_MODE_PIPELINE + 1)

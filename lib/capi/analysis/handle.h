// What lies behind MlircAnalysis.
#pragma once

#include "analysis/dataflow.h"
#include "capi/wrap.h"
#include "mlir-c/Analysis.h"

typedef struct Analysis {
  Op *root;       // verified
  Solver *ranges; // NULL until they are asked for
} Analysis;

static inline Analysis *analysis_of(MlircAnalysis analysis) { return analysis.ptr; }

// Making values available earlier.
#pragma once

#include "rewrite/rewriter.h"

// Moves the ops that compute `values` before `op`. Changes nothing and fails unless those that come later are pure,
// have no regions, stand in its block and do not depend on it.
bool hoist_definitions(Rewriter *rewriter, Values values, Op *op);

// The drivers that apply patterns to IR.
#pragma once

#include "rewrite/pattern.h"

// In the order of the C API's enums.
typedef enum Strictness { STRICT_ANY_OP, STRICT_EXISTING_AND_NEW_OPS, STRICT_EXISTING_OPS } Strictness;
typedef enum SimplifyLevel { SIMPLIFY_NONE, SIMPLIFY_NORMAL, SIMPLIFY_AGGRESSIVE } SimplifyLevel;

enum { NO_LIMIT = -1 };

typedef struct GreedyConfig {
  int64_t max_iterations, max_rewrites;
  bool top_down, fold, unique_constants;
  Strictness strictness;
  SimplifyLevel simplify;
} GreedyConfig;

// The bare driver's defaults. The canonicalize pass goes top-down, with SIMPLIFY_NORMAL.
#define GREEDY_DEFAULTS ((GreedyConfig){10, NO_LIMIT, false, true, true, STRICT_ANY_OP, SIMPLIFY_AGGRESSIVE})

// Folds, rewrites and erases the ops inside `op`, which is valid, until nothing changes. Returns whether that point was
// reached within the limits. Sets `*changed`, if given, when anything changed.
bool apply_patterns_greedily(Op *op, const PatternSet *patterns, GreedyConfig config, bool *changed);
// Offers each op inside `op` to the patterns once, inner ops first. A pattern may erase only its op and what is in it.
void apply_patterns_once(Op *op, const PatternSet *patterns);

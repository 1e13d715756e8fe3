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
#define GREEDY_DEFAULTS                                                                                                \
  ((GreedyConfig){.max_iterations = 10,                                                                                \
                  .max_rewrites = NO_LIMIT,                                                                            \
                  .fold = true,                                                                                        \
                  .unique_constants = true,                                                                            \
                  .simplify = SIMPLIFY_AGGRESSIVE})

typedef enum GreedyOutcome {
  GREEDY_FAILED,     // after a report, since a callback has made a mistake
  GREEDY_UNFINISHED, // at a limit
  GREEDY_CONVERGED,
} GreedyOutcome;

// Folds, rewrites and erases the ops inside `op`, which is valid, until nothing changes. Sets `*changed`, if given,
// when anything changed.
GreedyOutcome apply_patterns_greedily(Op *op, const PatternSet *patterns, GreedyConfig config, bool *changed);
// Offers each op inside `op` to the patterns once, inner ops first. With `verifies`, they must leave it valid.
void apply_patterns_once(Op *op, const PatternSet *patterns, bool verifies);

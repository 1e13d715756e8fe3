// Passes that do nothing but apply a list of patterns.
#pragma once

#include "pass/pass.h"
#include "rewrite/driver.h"

#define PATTERN_LIST(...) ((const PatternDef[]){__VA_ARGS__, {0}})

// Both lists may be NULL. The second names ops whose canonicalization patterns are added.
void pattern_set_add_lists(PatternSet *set, Context *context, const PatternDef *patterns,
                           const OpDef *const *canonicalized);
// Runs the greedy driver, with its defaults, on those lists.
PassResult run_patterns(Op *op, const PatternDef *patterns, const OpDef *const *canonicalized);
// The same, but top-down if the ops that `is_link` accepts, which have one result, form a long chain. Bottom-up, as in
// MLIR, each link works through all those before it; top-down, they share that work.
PassResult run_patterns_on_chains(Op *op, bool (*is_link)(const Op *), const PatternDef *patterns,
                                  const OpDef *const *canonicalized);

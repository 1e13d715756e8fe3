// Passes that do nothing but apply a list of patterns.
#include "dialect/common/pattern_pass.h"

void pattern_set_add_lists(PatternSet *set, Context *context, const PatternDef *patterns,
                           const OpDef *const *canonicalized) {
  pattern_set_add_table(set, context, patterns);
  for (const OpDef *const *def = canonicalized; def && *def; def++) pattern_set_add_patterns_of(set, context, *def);
}

PassResult run_patterns(Op *op, const PatternDef *patterns, const OpDef *const *canonicalized) {
  CLEANUP(pattern_set_free) PatternSet set = {0};
  pattern_set_add_lists(&set, op_context(op), patterns, canonicalized);
  bool changed = false;
  apply_patterns_greedily(op, &set, GREEDY_DEFAULTS, &changed);
  return changed ? PASS_CHANGED : PASS_UNCHANGED;
}

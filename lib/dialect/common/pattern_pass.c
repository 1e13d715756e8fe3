// Passes that do nothing but apply a list of patterns.
#include "dialect/common/pattern_pass.h"

void pattern_set_add_lists(PatternSet *set, Context *context, const DialectPattern *patterns,
                           const OpDef *const *canonicalized) {
  for (; patterns && patterns->rewrite; patterns++)
    pattern_set_add_function(set, context, patterns->root, patterns->rewrite);
  for (const OpDef *const *def = canonicalized; def && *def; def++)
    for (const PatternFn *pattern = (*def)->patterns; pattern && *pattern; pattern++)
      pattern_set_add_function(set, context, *def, *pattern);
}

PassResult run_patterns(Op *op, const DialectPattern *patterns, const OpDef *const *canonicalized) {
  CLEANUP(pattern_set_free) PatternSet set = {0};
  pattern_set_add_lists(&set, op_context(op), patterns, canonicalized);
  bool changed = false;
  apply_patterns_greedily(op, &set, GREEDY_DEFAULTS, &changed);
  return changed ? PASS_CHANGED : PASS_UNCHANGED;
}

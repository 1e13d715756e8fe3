// Passes that do nothing but apply a list of patterns.
#include "dialect/common/pattern_pass.h"

#include "ir/walk.h"

void pattern_set_add_lists(PatternSet *set, Context *context, const PatternDef *patterns,
                           const OpDef *const *canonicalized) {
  pattern_set_add_table(set, context, patterns);
  for (const OpDef *const *def = canonicalized; def && *def; def++) pattern_set_add_patterns_of(set, context, *def);
}

static bool has_long_chain(Op *root, bool (*is_link)(const Op *)) {
  enum { LONG_CHAIN = 16 };
  LOCAL_MAP(lengths); // the result of a link -> the number of links up to it
  FOR_NESTED(op, root) {
    if (!is_link(op)) continue;
    size_t before = 0;
    FOR_VALUES(operand, op_operands(op)) {
      const MapEntry *source = map_find(&lengths, operand);
      if (source) before = MAX(before, source->number);
    }
    if (before == LONG_CHAIN) return true;
    map_entry(&lengths, op_result(op, 0))->number = before + 1;
  }
  return false;
}

PassResult run_patterns(Op *op, const PatternDef *patterns, const OpDef *const *canonicalized) {
  return run_patterns_on_chains(op, NULL, patterns, canonicalized);
}

PassResult run_patterns_on_chains(Op *op, bool (*is_link)(const Op *), const PatternDef *patterns,
                                  const OpDef *const *canonicalized) {
  CLEANUP(pattern_set_free) PatternSet set = {0};
  pattern_set_add_lists(&set, op_context(op), patterns, canonicalized);
  GreedyConfig config = GREEDY_DEFAULTS;
  config.top_down = is_link && has_long_chain(op, is_link);
  bool changed = false;
  apply_patterns_greedily(op, &set, config, &changed);
  return changed ? PASS_CHANGED : PASS_UNCHANGED;
}

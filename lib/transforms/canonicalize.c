// The canonicalize pass: the greedy driver with the canonicalization patterns of all ops.
#include "rewrite/driver.h"
#include "transforms/passes.h"

typedef struct Canonicalizer {
  GreedyConfig config;
  bool must_converge;
  Strings disabled, enabled;
  PatternSet patterns;
} Canonicalizer;

// A pattern's labels are the name of its dialect and that of the op that it applies to.
static bool names_pattern(Strings labels, const Dialect *dialect, const OpDef *root) {
  FOR_EACH(label, labels)
    if (str_equal(label, dialect->name) || (root && str_is(label, root->name))) return true;
  return false;
}

static void add_if_chosen(Canonicalizer *self, Dialect *dialect, const OpDef *root, PatternFn pattern) {
  if (names_pattern(self->disabled, dialect, root)) return;
  if (self->enabled.size && !names_pattern(self->enabled, dialect, root)) return;
  pattern_set_add_function(&self->patterns, dialect->context, root, pattern);
}

static void add_chosen_patterns(Canonicalizer *self, Context *context) {
  FOR_DIALECTS(dialect, context) {
    for (const DialectPattern *pattern = dialect->def->patterns; pattern && pattern->rewrite; pattern++)
      add_if_chosen(self, dialect, pattern->root, pattern->rewrite);
  }
  FOR_DIALECTS(dialect, context) {
    for (const OpDef *const *op = dialect->def->ops; op && *op; op++)
      for (const PatternFn *pattern = (*op)->patterns; pattern && *pattern; pattern++)
        add_if_chosen(self, dialect, *op, *pattern);
  }
}

static bool is_label(Str label, Context *context) {
  Str prefix = str_before(label, '.');
  if (context_find_dialect(context, prefix)) return prefix.size == label.size || op_info_registered(context, label);
  context_lock(context);
  bool may_be_loaded = registry_find(&context->registry, prefix);
  context_unlock(context);
  return may_be_loaded;
}

// Upstream's labels are the names of its C++ classes, which must not seem to work here.
static void warn_of_unknown_labels(Strings labels, Context *context) {
  FOR_EACH(label, labels) {
    if (is_label(label, context)) continue;
    diagnostic_emit(diagnostic_begin(loc_unknown(context), SEVERITY_WARNING,
                                     "no pattern has the label '%S': labels are names of operations and dialects",
                                     label));
  }
}

static void release(Pass *pass) {
  Canonicalizer *self = pass->state;
  pattern_set_free(&self->patterns);
  self->patterns = (PatternSet){0};
}

static bool prepare(Pass *pass, Context *context) {
  Canonicalizer *self = pass->state;
  self->config.fold = self->config.unique_constants = true;
  release(pass);
  warn_of_unknown_labels(self->disabled, context);
  warn_of_unknown_labels(self->enabled, context);
  if (self->disabled.size || self->enabled.size)
    add_chosen_patterns(self, context);
  else
    pattern_set_add_canonicalization(&self->patterns, context);
  return true;
}

static PassResult run(const Pass *pass, Op *op) {
  const Canonicalizer *self = pass->state;
  bool changed = false;
  if (!apply_patterns_greedily(op, &self->patterns, self->config, &changed) && self->must_converge) {
    error_at(op_loc(op), "canonicalization did not come to rest within its limits");
    return PASS_FAILED;
  }
  return changed ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef canonicalize_pass = {
    "canonicalize",
    "Canonicalizer",
    "Fold operations, apply their canonicalization patterns and erase dead code",
    .options = OPTIONS(
        OPTION("disable-patterns", OPTION_STRINGS, Canonicalizer, disabled, "",
               "Leave out the patterns of these operations or dialects"),
        OPTION("enable-patterns", OPTION_STRINGS, Canonicalizer, enabled, "",
               "Use only the patterns of these operations or dialects"),
        OPTION("max-iterations", OPTION_INTEGER, Canonicalizer, config.max_iterations, "10",
               "The most rounds over the IR, or -1 for no limit"),
        OPTION("max-num-rewrites", OPTION_INTEGER, Canonicalizer, config.max_rewrites, "-1",
               "The most rewrites in a round, or -1 for no limit"),
        OPTION("region-simplify", OPTION_CHOICE, Canonicalizer, config.simplify, "normal",
               "Erase dead blocks and arguments; if aggressive, also merge equal blocks",
               .choices = "disabled|normal|aggressive"),
        OPTION("test-convergence", OPTION_BOOL, Canonicalizer, must_converge, "false",
               "Fail if the IR still changes at the limit"),
        OPTION("top-down", OPTION_BOOL, Canonicalizer, config.top_down, "true", "Visit operations from first to last")),
    .state_size = sizeof(Canonicalizer),
    .prepare = prepare,
    .run = run,
    .release = release,
};

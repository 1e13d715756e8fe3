// The canonicalize pass: the greedy driver with the canonicalization patterns of all ops.
#include "rewrite/driver.h"
#include "transforms/passes.h"

typedef struct Canonicalizer {
  GreedyConfig config;
  bool must_converge;
  Strings disabled, enabled;
  PatternSet patterns;
} Canonicalizer;

static bool list_has_label(Context *context, const PatternDef *list, const OpDef *root, Str label) {
  for (; list && list->name; list++) {
    Pattern pattern = pattern_of_def(context, list, root ? attr_string(context, str(root->name)) : NULL);
    if (pattern_has_label(&pattern, label)) return true;
  }
  return false;
}

static bool dialect_has_label(Context *context, const DialectDef *dialect, Str label) {
  if (str_is(label, dialect->name) || list_has_label(context, dialect->patterns, NULL, label)) return true;
  for (const OpDef *const *op = dialect->ops; op && *op; op++)
    if (str_is(label, (*op)->name) || list_has_label(context, (*op)->patterns, *op, label)) return true;
  return false;
}

static bool is_label(Str label, Context *context) {
  LOCAL_VEC(Registry, known);
  FOR_DIALECTS(dialect, context) vec_push(&known, dialect->def);
  context_lock(context);
  vec_append(&known, context->registry);
  context_unlock(context);
  FOR_EACH(dialect, known)
    if (dialect_has_label(context, dialect, label)) return true;
  return false;
}

// Upstream's labels are the names of its C++ classes, which must not seem to work here.
static void warn_of_unknown_labels(Strings labels, Context *context) {
  FOR_EACH(label, labels) {
    if (is_label(label, context)) continue;
    diagnostic_emit(diagnostic_begin(
        loc_unknown(context), SEVERITY_WARNING,
        "no pattern has the label '%S': labels are names of patterns, operations and dialects", label));
  }
}

static void release(Pass *pass) { pattern_set_free(&((Canonicalizer *)pass->state)->patterns); }

static bool prepare(Pass *pass, Context *context) {
  Canonicalizer *self = pass->state;
  self->config.fold = true;
  self->config.unique_constants = true;
  release(pass);
  warn_of_unknown_labels(self->disabled, context);
  warn_of_unknown_labels(self->enabled, context);
  pattern_set_add_canonicalization(&self->patterns, context);
  FOR_EACH(label, self->disabled) pattern_set_disable(&self->patterns, label);
  FOR_EACH(label, self->enabled) pattern_set_enable(&self->patterns, label);
  return true;
}

static PassResult run(const Pass *pass, Op *op) {
  const Canonicalizer *self = pass->state;
  bool changed = false;
  GreedyOutcome outcome = apply_patterns_greedily(op, &self->patterns, self->config, &changed);
  if (outcome == GREEDY_FAILED) return PASS_FAILED;
  if (outcome == GREEDY_UNFINISHED && self->must_converge) {
    error_at(op_loc(op), "canonicalization did not come to rest within its limits");
    return PASS_FAILED;
  }
  return changed ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef canonicalize_pass = {
    "canonicalize",
    "Canonicalizer",
    "Fold operations, apply their canonicalization patterns and erase dead code",
    .family = "Transforms",
    .options = OPTIONS(
        OPTION("disable-patterns", OPTION_STRINGS, Canonicalizer, disabled, "",
               "Leave out these patterns, or those of these operations or dialects"),
        OPTION("enable-patterns", OPTION_STRINGS, Canonicalizer, enabled, "",
               "Use only these patterns, or those of these operations or dialects"),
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

// Sets of rewrite patterns.
#include "rewrite/pattern.h"

#include "ir/context/context.h"
#include "ir/context/error_scope.h"
#include "support/debug.h"

#include <stdio.h>

// The patterns for one root, or for any, by falling benefit.
typedef struct PatternLink {
  Pattern pattern;
  struct PatternLink *next;
} Link;

// Adding

void pattern_set_add(PatternSet *set, Pattern pattern) {
  Link **place = (Link **)(pattern.root ? &map_entry(&set->by_root, pattern.root)->value : &set->any_op);
  while (*place && (*place)->pattern.benefit >= pattern.benefit) place = &(*place)->next;
  *place = arena_copy(&set->arena, &(Link){pattern, *place}, sizeof(Link));
  vec_push(&set->patterns, &(*place)->pattern);
}

static bool call_back(Rewriter *rewriter, Op *op, void *user) {
  const PatternCallback *callback = user;
  return callback->call(callback, rewriter, op);
}

Pattern pattern_of_def(Context *context, const PatternDef *def, Attr *root) {
  return (Pattern){.root = def->root ? attr_string(context, str(def->root->name)) : root,
                   .benefit = 1,
                   .function = def->rewrite,
                   .closure = call_back,
                   .user = (void *)def->callback,
                   .name = def->name,
                   .is_foreign = def->callback != NULL};
}

void pattern_set_add_def(PatternSet *set, Context *context, PatternDef def) {
  pattern_set_add(set, pattern_of_def(context, &def, NULL));
}

void pattern_set_add_table(PatternSet *set, Context *context, const PatternDef *table) {
  for (; table && table->name; table++) pattern_set_add_def(set, context, *table);
}

void pattern_set_add_patterns_of(PatternSet *set, Context *context, const OpDef *op) {
  for (const PatternDef *def = op->patterns; def && def->name; def++)
    pattern_set_add(set, pattern_of_def(context, def, attr_string(context, str(op->name))));
}

void pattern_set_add_canonicalization(PatternSet *set, Context *context) {
  if (set->canonicalizes) return;
  set->canonicalizes = true;
  // By name, so that the result does not depend on the order in which dialects were loaded.
  LOCAL_VEC(VEC(Dialect *), sorted);
  FOR_DIALECTS(dialect, context) {
    size_t place = 0;
    while (place < sorted.size && str_compare(sorted.items[place]->name, dialect->name) < 0) place++;
    vec_insert(&sorted, place, dialect);
  }
  FOR_EACH(dialect, sorted) {
    for (const PatternDef *def = dialect->def->patterns; def && def->name; def++) {
      Pattern pattern = pattern_of_def(context, def, NULL);
      pattern.dialect = dialect->def->name;
      pattern_set_add(set, pattern);
    }
  }
}

void pattern_set_free(PatternSet *set) {
  FOR_EACH(pattern, set->patterns) {
    if (pattern->release) pattern->release(pattern->user);
  }
  vec_free(&set->patterns);
  vec_free(&set->disabled);
  vec_free(&set->enabled);
  map_free(&set->by_root);
  arena_free(&set->arena);
  *set = (PatternSet){0};
}

// Labels

void pattern_set_disable(PatternSet *set, Str label) { vec_push(&set->disabled, arena_str(&set->arena, label)); }
void pattern_set_enable(PatternSet *set, Str label) { vec_push(&set->enabled, arena_str(&set->arena, label)); }

bool pattern_has_label(const Pattern *pattern, Str label) {
  Str root = pattern->root ? attr_str(pattern->root) : str("");
  Str head = str_before(label, '/');
  if (head.size < label.size)
    return str_equal(head, root) && pattern->name && str_is(str_skip(label, head.size + 1), pattern->name);
  Str dialect = pattern->dialect ? str(pattern->dialect) : op_name_dialect(root);
  return str_equal(label, root) || str_equal(label, dialect) || (pattern->name && str_is(label, pattern->name));
}

static bool has_any_label(const Pattern *pattern, const Labels *labels) {
  FOR_EACH(label, *labels)
    if (pattern_has_label(pattern, label)) return true;
  return false;
}

static bool is_chosen(const PatternSet *set, const Pattern *pattern) {
  return !has_any_label(pattern, &set->disabled) && (!set->enabled.size || has_any_label(pattern, &set->enabled));
}

// Applying

void candidates_start(Candidates *candidates, const PatternSet *set, const Op *op) {
  candidates->set = set;
  candidates->rooted = map_get(&set->by_root, op->info->name);
  candidates->any = set->any_op;
  candidates->own = set->canonicalizes ? op_def(op)->patterns : NULL;
  candidates->op_name = op->info->name;
}

// The two chains are merged by benefit, and on a tie the rooted pattern goes first.
static inline const Link **better_chain(Candidates *self) {
  bool is_rooted = !self->any || (self->rooted && self->rooted->pattern.benefit >= self->any->pattern.benefit);
  return is_rooted ? &self->rooted : &self->any;
}

// The op's own patterns come before the others of benefit 1.
static bool take_next(Candidates *self) {
  const Link **chain = better_chain(self);
  if (self->own && self->own->name && (!*chain || (*chain)->pattern.benefit <= 1)) {
    self->current = pattern_of_def(NULL, self->own++, self->op_name);
    return true;
  }
  if (!*chain) return false;
  self->current = (*chain)->pattern;
  *chain = (*chain)->next;
  return true;
}

bool candidates_next(Candidates *candidates) {
  while (take_next(candidates))
    if (is_chosen(candidates->set, &candidates->current)) return true;
  return false;
}

static inline bool run_pattern(const Pattern *pattern, Rewriter *rewriter, Op *op) {
  rewriter_visit(rewriter, op);
  return pattern->function ? pattern->function(rewriter, op) : pattern->closure(rewriter, op, pattern->user);
}

static inline bool run_supervised(const Pattern *pattern, Rewriter *rewriter, Op *op, Supervisor *supervisor) {
  if (!pattern->is_foreign) return supervisor_is_content(supervisor) && run_pattern(pattern, rewriter, op);
  Supervision call;
  return supervisor_before(supervisor, &call) &&
         supervisor_after(supervisor, call, op, run_pattern(pattern, rewriter, op));
}

void pattern_trace(const char *outcome, const PatternEvent *event) {
  if (!debug_wants("patterns")) return;
  LOCAL_SINK(out, sink_to_file, stderr);
  error_scope_write_place(&out, loc_to_attr(event->loc));
  buffer_format(&out, "%s %S/%s\n", outcome, attr_str(event->op_name), event->pattern ? event->pattern : "");
}

static bool announce(Rewriter *rewriter, const PatternEvent *event) {
  pattern_trace("applied", event);
  NOTIFY(rewriter->listener, pattern_applied, event);
  return true;
}

bool pattern_apply(const Pattern *pattern, Rewriter *rewriter, Op *op, Supervisor *supervisor) {
  PatternEvent event = {pattern->name, op->info->name, op_loc(op), supervisor->root};
  return run_supervised(pattern, rewriter, op, supervisor) && announce(rewriter, &event);
}

// Mostly all patterns are chosen, and those of a built-in op's definition come first. Then they can be called straight
// from their lists.
static bool is_plain(Candidates *self, const Op *op) {
  if (self->set->disabled.size || self->set->enabled.size) return false;
  const Link *first = *better_chain(self);
  return !self->own || (!op_is_foreign(op) && (!first || first->pattern.benefit <= 1));
}

static bool apply_plainly(Candidates *self, Rewriter *rewriter, Op *op, Supervisor *supervisor) {
  PatternEvent event = {NULL, op->info->name, op_loc(op), supervisor->root};
  for (const PatternDef *def = self->own; def && def->name && supervisor_is_content(supervisor); def++) {
    rewriter_visit(rewriter, op);
    event.pattern = def->name;
    if (def->rewrite(rewriter, op)) return announce(rewriter, &event);
  }
  for (const Link **chain = better_chain(self); *chain; chain = better_chain(self)) {
    const Pattern *pattern = &(*chain)->pattern;
    *chain = (*chain)->next;
    event.pattern = pattern->name;
    if (run_supervised(pattern, rewriter, op, supervisor)) return announce(rewriter, &event);
  }
  return false;
}

bool pattern_set_apply(const PatternSet *set, Rewriter *rewriter, Op *op, Supervisor *supervisor) {
  Candidates candidates;
  candidates_start(&candidates, set, op);
  if (is_plain(&candidates, op)) return apply_plainly(&candidates, rewriter, op, supervisor);
  while (candidates_next(&candidates))
    if (pattern_apply(&candidates.current, rewriter, op, supervisor)) return true;
  return false;
}

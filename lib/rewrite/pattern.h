// Sets of rewrite patterns.
#pragma once

#include "rewrite/supervisor.h"

typedef struct Pattern {
  Attr *root; // the name of the ops that it applies to; NULL for any
  unsigned benefit;
  // Either a plain function, or a closure over `user`.
  PatternFn function;
  bool (*closure)(Rewriter *rewriter, Op *op, void *user);
  void *user;
  void (*release)(void *user); // optional: called when the set is freed
  const char *name;            // optional
  const char *dialect;         // that it comes from, if not that of its root
  bool is_foreign;             // whether it calls the user's code
} Pattern;

typedef VEC(Str) Labels;

// All zero is an empty set. While it does not change, several threads may apply it.
typedef struct PatternSet {
  VEC(Pattern *) patterns;
  Map by_root;  // name -> the chain of its patterns
  void *any_op; // the chain of those without a root
  Arena arena;
  bool canonicalizes; // whether the `patterns` of each op's definition apply, with benefit 1
  Labels disabled, enabled;
  Listener *listener; // hears of what any driver does with the set; may be NULL
} PatternSet;

// Patterns are tried by falling benefit, then in the order of adding.
void pattern_set_add(PatternSet *set, Pattern pattern);
void pattern_set_add_def(PatternSet *set, Context *context, PatternDef def);
#define pattern_set_add_function(set, context, root, function)                                                         \
  pattern_set_add_def(set, context, (PatternDef)PATTERN(root, function))
// Adds a list of patterns, which may be NULL; and the canonicalization patterns of one op.
void pattern_set_add_table(PatternSet *set, Context *context, const PatternDef *table);
void pattern_set_add_patterns_of(PatternSet *set, Context *context, const OpDef *op);
// Adds the canonicalization patterns of every op, and those of the dialects that are loaded now.
void pattern_set_add_canonicalization(PatternSet *set, Context *context);
void pattern_set_free(PatternSet *set);

// A label is the name of a pattern, of its root or of its dialect, or `root/pattern`. A pattern applies unless it has a
// disabled label, or there are enabled ones and it has none of those. These copy the label.
void pattern_set_disable(PatternSet *set, Str label);
void pattern_set_enable(PatternSet *set, Str label);
bool pattern_has_label(const Pattern *pattern, Str label);
// The pattern that an entry of a list stands for. `root` names the op that has the list, or is NULL.
Pattern pattern_of_def(Context *context, const PatternDef *def, Attr *root);

// The patterns that may match an op, in the order in which they are tried.
typedef struct Candidates {
  const PatternSet *set;
  const struct PatternLink *rooted, *any;
  const PatternDef *own;
  Attr *op_name;
  Pattern current;
} Candidates;

void candidates_start(Candidates *candidates, const PatternSet *set, const Op *op);
// Sets `current`, or returns false at the end.
bool candidates_next(Candidates *candidates);

// Tries one pattern. The library's own do not match while the supervisor is not content.
bool pattern_apply(const Pattern *pattern, Rewriter *rewriter, Op *op, Supervisor *supervisor);
// Applies the first pattern that matches `op`. Returns whether one did.
bool pattern_set_apply(const PatternSet *set, Rewriter *rewriter, Op *op, Supervisor *supervisor);
// Writes a line to standard error if the debug category `patterns` is on.
void pattern_trace(const char *outcome, const PatternEvent *event);

// Sets of rewrite patterns.
#pragma once

#include "rewrite/rewriter.h"

typedef struct Pattern {
  Attr *root; // the name of the ops that it applies to; NULL for any
  unsigned benefit;
  // Either a plain function, or a closure over `user`.
  PatternFn function;
  bool (*closure)(Rewriter *rewriter, Op *op, void *user);
  void *user;
  void (*release)(void *user); // optional: called when the set is freed
} Pattern;

// All zero is an empty set. While it does not change, several threads may apply it.
typedef struct PatternSet {
  VEC(Pattern) patterns;
  Map by_root;  // name -> the chain of its patterns
  void *any_op; // the chain of those without a root
  Arena links;
  bool canonicalizes; // whether the `patterns` of each op's definition apply, with benefit 1
} PatternSet;

// Patterns are tried by falling benefit, then in the order of adding.
void pattern_set_add(PatternSet *set, Pattern pattern);
void pattern_set_add_function(PatternSet *set, Context *context, const OpDef *root, PatternFn function);
// Adds the canonicalization patterns of every op, and those of the dialects that are loaded now.
void pattern_set_add_canonicalization(PatternSet *set, Context *context);
void pattern_set_free(PatternSet *set);
// Applies the first pattern that matches `op`. Returns whether one did.
bool pattern_set_apply(const PatternSet *set, Rewriter *rewriter, Op *op);

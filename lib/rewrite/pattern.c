// Sets of rewrite patterns.
#include "rewrite/pattern.h"

#include "ir/context.h"

// The patterns for one root, or for any, by falling benefit.
typedef struct Link {
  Pattern pattern;
  struct Link *next;
} Link;

void pattern_set_add(PatternSet *set, Pattern pattern) {
  vec_push(&set->patterns, pattern);
  Link **place = (Link **)(pattern.root ? &map_entry(&set->by_root, pattern.root)->value : &set->any_op);
  while (*place && (*place)->pattern.benefit >= pattern.benefit) place = &(*place)->next;
  *place = arena_copy(&set->links, &(Link){pattern, *place}, sizeof(Link));
}

void pattern_set_add_function(PatternSet *set, Context *context, const OpDef *root, PatternFn function) {
  pattern_set_add(set, (Pattern){root ? attr_string(context, str(root->name)) : NULL, 1, .function = function});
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
    for (const DialectPattern *each = dialect->def->patterns; each && each->rewrite; each++)
      pattern_set_add_function(set, context, each->root, each->rewrite);
  }
}

void pattern_set_free(PatternSet *set) {
  FOR_EACH(pattern, set->patterns) {
    if (pattern.release) pattern.release(pattern.user);
  }
  vec_free(&set->patterns);
  map_free(&set->by_root);
  arena_free(&set->links);
  *set = (PatternSet){0};
}

// Tries the two chains, merged by benefit, down to `least`. On a tie, the rooted pattern goes first.
static bool apply_chains(const Link **rooted, const Link **any, unsigned least, Rewriter *rewriter, Op *op) {
  while (*rooted || *any) {
    const Link **chain = !*any || (*rooted && (*rooted)->pattern.benefit >= (*any)->pattern.benefit) ? rooted : any;
    const Pattern *pattern = &(*chain)->pattern;
    if (pattern->benefit < least) break;
    *chain = (*chain)->next;
    rewriter->at = point_before(op);
    if (pattern->function ? pattern->function(rewriter, op) : pattern->closure(rewriter, op, pattern->user))
      return true;
  }
  return false;
}

bool pattern_set_apply(const PatternSet *set, Rewriter *rewriter, Op *op) {
  const Link *rooted = map_get(&set->by_root, op->info->name), *any = set->any_op;
  if (apply_chains(&rooted, &any, 2, rewriter, op)) return true;
  for (const PatternFn *each = set->canonicalizes ? op_def(op)->patterns : NULL; each && *each; each++) {
    rewriter->at = point_before(op);
    if ((*each)(rewriter, op)) return true;
  }
  return apply_chains(&rooted, &any, 0, rewriter, op);
}

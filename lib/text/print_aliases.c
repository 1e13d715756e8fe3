// Finds, names and prints aliases. Those that hold others come after them; otherwise they keep the order of the text.
#include "text/print_state.h"

// The children in the order of the text; NULL for one that is not printed.
static const Term *printed_child(const Term *term, size_t index) {
  if (term->kind == LOC_FUSED) return term->children[index ? index - 1 : term->child_count - 1];
  const Term *child = term->children[index];
  return term->kind == LOC_NAME && child->kind == LOC_UNKNOWN ? NULL : child;
}

static void undefer(Aliases *aliases, const Term *root) {
  LOCAL_VEC(VEC(const Term *), pending);
  vec_push(&pending, root);
  while (pending.size) {
    const Term *term = vec_pop(&pending);
    Alias *alias = term ? map_get(&aliases->by_term, term) : NULL;
    if (!alias || !alias->is_deferred) continue;
    alias->is_deferred = false;
    for (size_t i = 0; i < term->child_count; i++) vec_push(&pending, printed_child(term, i));
  }
}

// Returns how many levels of terms lie between this one and the deepest alias in it, both included.
static uint32_t visit(Aliases *aliases, const Term *term, bool may_defer, size_t depth) {
  if (!term || !(term->holds & HOLDS_ALIAS)) return 0;
  Alias *alias = map_get(&aliases->by_term, term);
  if (alias) {
    if (!may_defer) undefer(aliases, term);
    return alias->depth;
  }
  if (depth > 8 && !stack_has_room()) return 0; // printing it will report that
  alias = ARENA_NEW(&aliases->arena, Alias, 1);
  map_put(&aliases->by_term, term, alias);
  *alias = (Alias){term, term_alias_stem(term), 1, (uint32_t)aliases->list.size, .is_deferred = may_defer};
  if (alias->stem) vec_push(&aliases->list, alias);
  for (size_t i = 0; i < term->child_count; i++) {
    uint32_t below = visit(aliases, printed_child(term, i), may_defer, depth + 1);
    alias->depth = MAX(alias->depth, below + 1);
  }
  return alias->depth;
}

void aliases_visit(Printer *p, const void *term, bool may_defer) { visit(&p->state->aliases, term, may_defer, 0); }

static int compare_aliases(const void *a, const void *b) {
  const Alias *left = *(Alias *const *)a, *right = *(Alias *const *)b;
  if (left->depth != right->depth) return left->depth < right->depth ? -1 : 1;
  if (term_is_type(left->term) != term_is_type(right->term)) return term_is_type(left->term) ? -1 : 1;
  int order = left->stem == right->stem ? 0 : strcmp(left->stem, right->stem);
  return order ? order : (left->position > right->position) - (left->position < right->position);
}

void aliases_finish(Aliases *aliases) {
  if (aliases->list.size) qsort((void *)aliases->list.items, aliases->list.size, sizeof(Alias *), compare_aliases);
  LOCAL_STR_MAP(counts);
  FOR_EACH(alias, aliases->list) alias->suffix = (uint32_t)str_map_entry(&counts, str(alias->stem))->number++;
}

void aliases_free(Aliases *aliases) {
  map_free(&aliases->by_term);
  vec_free(&aliases->list);
  arena_free(&aliases->arena);
}

bool print_alias(Printer *p, const void *term) {
  const Alias *alias = map_get(&p->state->aliases.by_term, term);
  if (!alias || !alias->stem) return false;
  buffer_char(p->out, term_is_type(alias->term) ? '!' : '#');
  print_text(p, alias->stem);
  if (alias->suffix)
    buffer_format(p->out, is_digit(alias->stem[strlen(alias->stem) - 1]) ? "_%u" : "%u", alias->suffix);
  return true;
}

void print_alias_definitions(Printer *p, bool deferred) {
  FOR_EACH(alias, p->state->aliases.list) {
    if (alias->is_deferred != deferred) continue;
    print_alias(p, alias->term);
    print_text(p, " = ");
    print_term_itself(p, alias->term, KEEP_TYPE);
    print_text(p, "\n");
  }
}

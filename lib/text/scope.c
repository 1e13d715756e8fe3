// Scoped name tables.
#include "text/scope.h"

static uint32_t *bucket_of(Scope *scope, const ScopeEntry *entry) {
  return &scope->buckets.items[entry->hash & (scope->buckets.size - 1)];
}

static void link_entry(Scope *scope, size_t position) {
  ScopeEntry *entry = &scope->entries.items[position];
  entry->shadowed = *bucket_of(scope, entry);
  *bucket_of(scope, entry) = (uint32_t)position + 1;
}

void scope_add(Scope *scope, ScopeEntry entry) {
  if (UNLIKELY(2 * scope->entries.size >= scope->buckets.size)) {
    size_t size = MAX(2 * scope->buckets.size, 64);
    scope->buckets.size = 0;
    vec_resize(&scope->buckets, size);
    for (size_t i = 0; i < scope->entries.size; i++) link_entry(scope, i);
  }
  vec_push(&scope->entries, entry);
  link_entry(scope, scope->entries.size - 1);
}

void scope_truncate(Scope *scope, size_t size) {
  while (scope->entries.size > size) {
    const ScopeEntry *entry = &vec_pop(&scope->entries);
    *bucket_of(scope, entry) = entry->shadowed;
  }
}

void scope_free(Scope *scope) {
  vec_free(&scope->entries);
  vec_free(&scope->buckets);
}

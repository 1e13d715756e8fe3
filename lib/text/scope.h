// A table of names that are forgotten in the reverse order of adding, as nested scopes end.
#pragma once

#include "support/hash.h"
#include "support/vec.h"

typedef struct ScopeEntry {
  Str name; // borrowed
  void *value;
  uint32_t count;
  uint32_t hash, shadowed; // the position, plus one, of the entry before it in its bucket
} ScopeEntry;

// All zero is an empty table. The size of `entries` marks a scope.
typedef struct Scope {
  VEC(ScopeEntry) entries;
  VEC(uint32_t) buckets;
} Scope;

static inline uint32_t scope_hash(Str name) { return (uint32_t)hash_str(name); }

// The newest entry of this name, among those from position `first` on; or NULL.
static inline ScopeEntry *scope_find(const Scope *scope, Str name, uint32_t hash, size_t first) {
  if (!scope->buckets.size) return NULL;
  for (uint32_t at = scope->buckets.items[hash & (scope->buckets.size - 1)]; at > first;) {
    ScopeEntry *entry = &scope->entries.items[at - 1];
    if (entry->hash == hash && str_equal(entry->name, name)) return entry;
    at = entry->shadowed;
  }
  return NULL;
}

// Sets the entry's `shadowed`.
void scope_add(Scope *scope, ScopeEntry entry);
// Forgets the entries from position `size` on.
void scope_truncate(Scope *scope, size_t size);
void scope_free(Scope *scope);

// A hash set that only grows. Any number of threads may search it without a lock while one adds to it.
#pragma once

#include "support/base.h"

#include <stdatomic.h>

typedef struct SharedSlots {
  struct SharedSlots *outgrown; // kept for the searches that may still be in it
  size_t mask;
  _Atomic(uint32_t) *hashes; // apart from the items, so that a search reads little memory; zero where there is none
  void *items[];
} SharedSlots;

// Set in every hash that is stored, so that none is zero.
#define SHARED_HASH_BIT 0x80000000U

// All zero is an empty table.
typedef struct SharedTable {
  _Atomic(SharedSlots *) slots;
  size_t size;
} SharedTable;

// The item with this hash that `matches(item, key)` accepts, or NULL.
static ALWAYS_INLINE void *shared_table_find(SharedTable *table, uint32_t hash,
                                             bool (*matches)(const void *, const void *), const void *key) {
  SharedSlots *slots = atomic_load_explicit(&table->slots, memory_order_acquire);
  if (!slots) return NULL;
  hash |= SHARED_HASH_BIT;
  for (size_t i = hash & slots->mask;; i = (i + 1) & slots->mask) {
    uint32_t found = atomic_load_explicit(&slots->hashes[i], memory_order_acquire);
    if (!found) return NULL;
    if (found == hash && matches(slots->items[i], key)) return slots->items[i];
  }
}

// Adds an item that is absent. Callers exclude each other; `concurrent` says whether others may be searching.
void shared_table_add(SharedTable *table, uint32_t hash, void *item, bool concurrent);
void shared_table_free(SharedTable *table);

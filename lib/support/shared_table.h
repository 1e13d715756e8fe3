// A hash set that only grows. Any number of threads may search it without a lock while one adds to it.
#pragma once

#include "support/base.h"

#include <stdatomic.h>

typedef struct SharedSlots {
  struct SharedSlots *outgrown; // kept for the searches that may still be in it
  size_t mask;
  uint32_t *hashes;
  _Atomic(void *) items[];
} SharedSlots;

// All zero is an empty table.
typedef struct SharedTable {
  _Atomic(SharedSlots *) slots;
  size_t size;
} SharedTable;

// The item with this hash that `matches(item, key)` accepts, or NULL.
static inline __attribute__((always_inline)) void *
shared_table_find(SharedTable *table, uint32_t hash, bool (*matches)(const void *, const void *), const void *key) {
  SharedSlots *slots = atomic_load_explicit(&table->slots, memory_order_acquire);
  if (!slots) return NULL;
  for (size_t i = hash & slots->mask;; i = (i + 1) & slots->mask) {
    void *item = atomic_load_explicit(&slots->items[i], memory_order_acquire);
    if (!item || (slots->hashes[i] == hash && matches(item, key))) return item;
  }
}

// Adds an item that is absent. Callers exclude each other; `concurrent` says whether others may be searching.
void shared_table_add(SharedTable *table, uint32_t hash, void *item, bool concurrent);
void shared_table_free(SharedTable *table);

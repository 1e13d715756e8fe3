// Adding to a shared table. An item is published by a release store of its hash.
#include "support/shared_table.h"

enum { FIRST_CAPACITY = 64 };

static void place(SharedSlots *slots, uint32_t hash, void *item) {
  size_t i = hash & slots->mask;
  while (atomic_load_explicit(&slots->hashes[i], memory_order_relaxed)) i = (i + 1) & slots->mask;
  slots->items[i] = item;
  atomic_store_explicit(&slots->hashes[i], hash | SHARED_HASH_BIT, memory_order_release);
}

static void free_slots(SharedSlots *slots) {
  for (SharedSlots *older; slots; slots = older) {
    older = slots->outgrown;
    free(slots);
  }
}

static SharedSlots *grown(SharedSlots *old) {
  size_t capacity = old ? 2 * (old->mask + 1) : FIRST_CAPACITY;
  size_t size = sizeof *old + capacity * (sizeof *old->items + sizeof *old->hashes);
  SharedSlots *slots = mem_zeroed(1, size);
  mem_populate(slots, size);
  slots->outgrown = old;
  slots->mask = capacity - 1;
  slots->hashes = (_Atomic(uint32_t) *)(slots->items + capacity);
  for (size_t i = 0; old && i <= old->mask; i++) {
    uint32_t hash = atomic_load_explicit(&old->hashes[i], memory_order_relaxed);
    if (hash) place(slots, hash, old->items[i]);
  }
  return slots;
}

void shared_table_add(SharedTable *table, uint32_t hash, void *item, bool concurrent) {
  SharedSlots *slots = atomic_load_explicit(&table->slots, memory_order_relaxed);
  if (!slots || table->size * 8 > slots->mask * 5) {
    slots = grown(slots);
    if (!concurrent) {
      free_slots(slots->outgrown);
      slots->outgrown = NULL;
    }
    atomic_store_explicit(&table->slots, slots, memory_order_release);
  }
  place(slots, hash, item);
  table->size++;
}

void shared_table_free(SharedTable *table) { free_slots(atomic_load(&table->slots)); }

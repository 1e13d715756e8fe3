// Cells that outlive an op, block or argument, and say that it is gone.
#pragma once

#include "ir/context/context.h"

typedef struct WeakCell {
  atomic_bool is_alive;
  atomic_size_t holders; // the object is one of them while it lives
} WeakCell;

// Add a holder to the object's cell, which they make if need be. A block keeps its own; the context keeps the others.
WeakCell *weak_acquire_block(Block *block);
WeakCell *weak_acquire(Context *context, const void *object);
void weak_release(WeakCell *cell);

// Whoever frees an object says so with one of these. The cell may be NULL.
void weak_expire_cell(WeakCell *cell);
void weak_expire_tracked(Context *context, const void *object);
static inline void weak_expire(Context *context, const void *object) {
  if (UNLIKELY(atomic_load_explicit(&context->has_weak_cells, memory_order_relaxed)))
    weak_expire_tracked(context, object);
}

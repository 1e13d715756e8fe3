// The process-wide switch for debug output, and the categories that are selected.
#pragma once

#include "support/vec.h"

#include <stdatomic.h>

extern atomic_bool debug_is_on;

// With none, all are selected.
void debug_select(const char *const *categories, size_t count);
bool debug_is_selected(const char *category);
static inline bool debug_wants(const char *category) {
  return UNLIKELY(atomic_load_explicit(&debug_is_on, memory_order_relaxed)) && debug_is_selected(category);
}

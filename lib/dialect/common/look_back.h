// The bound on searches back along a chain of insertions or writes.
#pragma once

#include "support/base.h"

// Each op of a chain may search, so the bound keeps their work linear. It also ends a search in a cycle, which there
// can be where values may be used before their definition.
enum { LOOK_BACK_LIMIT = 256 };

// Start with zero, and ask at each op.
typedef struct LookBack {
  size_t steps;
} LookBack;

static inline bool look_back_ends(LookBack *search) { return ++search->steps > LOOK_BACK_LIMIT; }

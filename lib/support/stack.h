// The guard of every recursion whose depth the input decides.
#pragma once

#include "support/base.h"

// The promised depth of nesting. A few more levels are let through, for the module and function around it.
enum { NESTING_LIMIT = 4096, NESTING_SLACK = 8 };

// Whether the thread's stack has room for a few more calls.
bool stack_has_room(void);

// Whether a recursion that is `depth` levels deep may go on.
static inline bool stack_allows(size_t depth) {
  return LIKELY(depth < 12) || (depth <= NESTING_LIMIT + NESTING_SLACK && stack_has_room());
}

// Why stack_allows refused this depth.
const char *stack_refusal(size_t depth);

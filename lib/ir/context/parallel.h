// Work on isolated ops side by side, with the outcome that one thread would have.
#pragma once

#include "ir/context/context.h"
#include "support/thread_pool.h"

// The pool in use; NULL while threading is off.
const void *context_pool(const Context *context);

// Whether threads may and should work inside `op`, where that pays from `least_ops` ops on. Never inside such work.
bool parallel_pays(const Op *op, size_t least_ops);

// Calls `work` for each index, on the context's threads and this one. Returns whether all calls succeeded. Their
// diagnostics are then emitted here, in the order of the indices, unless a call failed and `drops_failures` is set.
bool parallel_run(Context *context, size_t count, bool (*work)(size_t index, void *user), void *user,
                  bool drops_failures);

// Thread pools. Threads are started for a piece of parallel work, and end with it, so a pool holds nothing. It is a
// mere address, and never read: programs also pass pools that they made with LLVM's C++ classes.
#pragma once

#include <stdbool.h>

void *thread_pool_create(void);
// Returns false, and does nothing, if the pool is not from thread_pool_create.
bool thread_pool_destroy(void *pool);

// How many threads any pool allows: one per processor that the process may use.
unsigned thread_pool_size(void);

// Thread pools. A pool is a budget: threads are started for a piece of parallel work, and end with it.
#pragma once

typedef struct ThreadPool {
  unsigned thread_count; // 0 for one per processor that the process may use
} ThreadPool;

unsigned thread_pool_size(const ThreadPool *pool);

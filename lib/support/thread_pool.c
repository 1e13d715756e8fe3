// The size of thread pools.
#include "support/thread_pool.h"

#include <sched.h>

unsigned thread_pool_size(const ThreadPool *pool) {
  if (pool->thread_count) return pool->thread_count;
  cpu_set_t processors;
  return sched_getaffinity(0, sizeof processors, &processors) == 0 ? (unsigned)CPU_COUNT(&processors) : 1;
}

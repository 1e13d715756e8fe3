// The pools that we made, and their size.
#include "support/thread_pool.h"

#include "support/map.h"

#include <pthread.h>
#include <sched.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Map own_pools;

void *thread_pool_create(void) {
  void *pool = NEW(char);
  pthread_mutex_lock(&lock);
  map_add(&own_pools, pool);
  pthread_mutex_unlock(&lock);
  return pool;
}

bool thread_pool_destroy(void *pool) {
  pthread_mutex_lock(&lock);
  bool is_own = map_has(&own_pools, pool);
  if (is_own) map_remove(&own_pools, pool);
  pthread_mutex_unlock(&lock);
  if (is_own) free(pool);
  return is_own;
}

unsigned thread_pool_size(void) {
  cpu_set_t processors;
  return sched_getaffinity(0, sizeof processors, &processors) == 0 ? (unsigned)CPU_COUNT(&processors) : 1;
}

// The categories of debug output.
#include "support/debug.h"

#include "support/buffer.h"

#include <pthread.h>

atomic_bool debug_is_on;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Buffer selected; // each name with its NUL

void debug_select(const char *const *categories, size_t count) {
  pthread_mutex_lock(&lock);
  selected.size = 0;
  for (size_t i = 0; i < count; i++) buffer_format(&selected, "%s%c", categories[i], 0);
  pthread_mutex_unlock(&lock);
}

bool debug_is_selected(const char *category) {
  pthread_mutex_lock(&lock);
  bool is_selected = !selected.size;
  for (size_t at = 0; at < selected.size; at += strlen(selected.data + at) + 1)
    is_selected |= strcmp(selected.data + at, category) == 0;
  pthread_mutex_unlock(&lock);
  return is_selected;
}

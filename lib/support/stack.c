// Finds out how much of the thread's stack is left.
#include "support/stack.h"

#include <pthread.h>

// Room for the calls between two checks, and for reporting the error.
enum { RESERVE = 48 * 1024 };

static uintptr_t find_stack_end(void) {
  pthread_attr_t attributes;
  void *lowest = NULL;
  size_t size;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
  }
  return MAX((uintptr_t)lowest, 1);
}

bool stack_has_room(void) {
  static _Thread_local uintptr_t end;
  if (!end) end = find_stack_end();
  // On a stack that the thread does not know of, such as a coroutine's, the difference is huge or wraps around.
  return (uintptr_t)__builtin_frame_address(0) - end > RESERVE;
}

const char *stack_refusal(size_t depth) {
  return depth > NESTING_LIMIT ? "nesting is deeper than the limit of 4096 levels"
                               : "nesting is too deep for this thread's stack";
}

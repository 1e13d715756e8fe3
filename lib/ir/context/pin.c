// The list of what this thread has pinned.
#include "ir/context/pin.h"

static _Thread_local const Pin *innermost;

const Pin *pins_get(void) { return innermost; }
void pins_set(const Pin *pins) { innermost = pins; }

bool is_pinned(const void *object) {
  for (const Pin *pin = innermost; pin; pin = pin->outer)
    if (pin->object == object) return true;
  return false;
}

bool op_is_pinned(const Op *op) {
  for (const Pin *pin = innermost; pin; pin = pin->outer)
    if (pin->op && op_contains(op, pin->op)) return true;
  return false;
}

bool block_is_pinned(const Block *block) {
  for (const Pin *pin = innermost; pin; pin = pin->outer)
    if (pin->op && block_ancestor_of(block, (Op *)pin->op)) return true;
  return false;
}

// What must not be destroyed now, because a call further up this thread's stack is using it.
#pragma once

#include "ir/op.h"

typedef struct Pin {
  const void *object;
  const Op *op;
  const struct Pin *outer;
} Pin;

// These last to the end of the enclosing block. The second pins an op, all around it, and its context.
#define PIN(object) PIN_AS(PIN_NAME(__COUNTER__), object, NULL)
#define PIN_OP(op) PIN_AS(PIN_NAME(__COUNTER__), op_context(op), op)

bool is_pinned(const void *object);
// Whether the op is, or holds, a pinned one; whether the block holds one.
bool op_is_pinned(const Op *op);
bool block_is_pinned(const Block *block);

// For threads that work for this one, and so share its pins.
const Pin *pins_get(void);
void pins_set(const Pin *pins);

static inline void pin_release(const Pin *pin) { pins_set(pin->outer); }
#define PIN_NAME(number) PIN_PASTE(pin_, number)
#define PIN_PASTE(a, b) a##b
#define PIN_AS(name, object, op)                                                                                       \
  CLEANUP(pin_release) const Pin name = {object, op, pins_get()};                                                      \
  pins_set(&name)

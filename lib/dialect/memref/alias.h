// Which memrefs may share memory.
#pragma once

#include "ir/op.h"

// What is left of a memref once all views and casts are taken off.
Value *memref_root(Value *memref);
// Whether the op, which may be NULL, gives new memory.
bool memref_is_allocation(const Op *op);

typedef enum Aliasing {
  ALIAS_NEVER,
  ALIAS_BY_CALLER, // only if a caller passes one buffer twice, or passes a global
  ALIAS_POSSIBLE,
} Aliasing;

Aliasing memref_aliasing(Value *a, Value *b);

// The allocation of ops, for creating and cloning them.
#pragma once

#include "ir/op.h"

typedef struct OpShape {
  size_t operands, results, regions, successors;
} OpShape;

// A detached op whose operands and successors are unset and whose regions are empty. The caller sets the result types
// and the slots.
Op *op_allocate(const OpInfo *info, Loc loc, OpShape shape);
// Sets the type of a result of a fresh op.
static inline void op_init_result(Op *op, size_t index, Type *type) {
  Value *result = op_result(op, index);
  *result = (Value){NULL, (uintptr_t)type | MIN(index, PLACE_FAR_RESULT)};
  if (index >= NEAR_RESULTS) ((FarResult *)result)->index = index;
}

// The ops that a partial lowering leaves for later.
#pragma once

#include "ir/op.h"
#include "support/map.h"

// Adds the ops inside `root` that the verifier of another op insists on: those that compute its affine dimensions and
// symbols, and the body of a named contraction. They can be lowered once that op has been.
void find_waiting_ops(Op *root, Map *waiting);
// Takes those out of a list.
void drop_waiting_ops(Op *root, OpVec *ops);

// Of a dialect whose verifiers look at more than their own op.
typedef struct RelianceInterface {
  void (*find_relied_on)(Op *op, Map *ops); // adds those that one of its ops insists on
} RelianceInterface;

DECLARE_INTERFACE(RelianceInterface);

// Ops that a function may hold only once, such as a label, so that no pass may copy them.
#pragma once

#include "ir/op.h"

typedef struct UniqueInterface {
  char unused; // having it says all
} UniqueInterface;

DECLARE_INTERFACE(UniqueInterface);

// Whether no op inside `root` is such an op.
bool body_can_be_copied(Op *root);

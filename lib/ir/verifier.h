// The verifier.
#pragma once

#include "ir/op.h"

// Checks `op` and all inside it, and reports the first fault.
bool op_verify(Op *op);
// The same without isolation and dominance, which an op cannot meet until it is put where its operands are defined.
bool op_verify_unplaced(Op *op);
// The same, where the ops inside it are known to be valid by themselves. Their uses of its symbols are still checked.
bool op_verify_around_children(Op *op);
// Checks one op against its signature, traits and `verify` hook, without the ops inside it.
bool op_verify_alone(Op *op);
// The part of that which makes groups and slots safe to read.
bool op_verify_signature(Op *op);

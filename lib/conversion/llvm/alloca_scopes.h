// Giving stack memory back where the op that did so is about to become blocks and branches.
#pragma once

#include "ir/op.h"

// Replaces a `memref.alloca_scope` by its body, between ops that save and restore the stack.
void lower_alloca_scope(Op *scope);
// Makes each round of a loop independent of the loop being an allocation scope: small allocations move to the scope
// around it, and the body gives the others back itself.
void lower_loop_scope(Op *loop);

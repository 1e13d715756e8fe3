// Stack memory. It lasts until control leaves the nearest region whose op is an ALLOCATION_SCOPE, so whoever moves an
// allocation out of that region must see to it that a loop does not take more of the stack with each round.
#pragma once

#include "interfaces/allocation.h"
#include "rewrite/rewriter.h"

enum { SMALL_STACK_BYTES = 4096 };

// Appends the allocations whose memory lasts until control leaves this region.
void stack_allocations_in(Region *region, OpVec *allocations);
// Whether the op may run several times before the nearest allocation scope around it ends.
bool op_repeats_in_scope(const Op *op);
// The region in which that scope holds it; the outermost one if there is none.
Region *op_stack_region(const Op *op);

// Whether an allocation is small and runs at most once in its scope, so that one piece of memory serves all its runs.
bool stack_can_hoist(Op *allocation);
// Moves such an allocation, and copies of its constants, to the start of a region.
void stack_hoist(Rewriter *rewriter, Op *allocation, Region *into);

// Stack memory. It lasts until control leaves the nearest region whose op is an ALLOCATION_SCOPE, so whoever moves an
// allocation out of that region must see to it that a loop does not take more of the stack with each round.
#pragma once

#include "rewrite/rewriter.h"

// An op whose result is stack memory.
typedef struct StackAllocationInterface {
  uint64_t (*bytes)(Op *op); // about how many it takes; UNKNOWN_BYTES unless its operands are constants
} StackAllocationInterface;

DECLARE_INTERFACE(StackAllocationInterface);

#define UNKNOWN_BYTES UINT64_MAX
enum { SMALL_STACK_BYTES = 4096 };

static inline uint64_t stack_bytes(Op *allocation) {
  return ((const StackAllocationInterface *)op_model(allocation, StackAllocationInterface))->bytes(allocation);
}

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

// Where memory comes from: the heap, the stack, or a global.
#pragma once

#include "ir/op.h"

// An op that does nothing but give, as its one result, heap memory that no other value refers to yet.
typedef struct HeapAllocationInterface {
  char unused;
} HeapAllocationInterface;

DECLARE_INTERFACE(HeapAllocationInterface);

// The same for stack memory, which lasts until control leaves the nearest region whose op is an ALLOCATION_SCOPE.
typedef struct StackAllocationInterface {
  uint64_t (*bytes)(Op *op); // about how many it takes; UNKNOWN_BYTES unless its operands are constants
} StackAllocationInterface;

DECLARE_INTERFACE(StackAllocationInterface);

#define UNKNOWN_BYTES UINT64_MAX

// An op whose result is the memory of a global. Globals of different names share none.
typedef struct GlobalAddressInterface {
  Attr *(*name)(Op *op);
} GlobalAddressInterface;

DECLARE_INTERFACE(GlobalAddressInterface);

// An op that gives each operand as the result at its position, with the promise that no two of them share memory.
typedef struct DistinctObjectsInterface {
  char unused;
} DistinctObjectsInterface;

DECLARE_INTERFACE(DistinctObjectsInterface);

// These take NULL, which is no op.
static inline bool op_is_stack_allocation(const Op *op) { return op && op_model(op, StackAllocationInterface); }
static inline bool op_is_global_address(const Op *op) { return op && op_model(op, GlobalAddressInterface); }
static inline bool op_is_allocation(const Op *op) {
  return op && op->result_count == 1 && (op_model(op, HeapAllocationInterface) || op_is_stack_allocation(op));
}

static inline uint64_t stack_bytes(Op *allocation) {
  return op_model(allocation, StackAllocationInterface)->bytes(allocation);
}

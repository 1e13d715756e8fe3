// The allocation of ops, for creating and cloning them.
#pragma once

#include "ir/op.h"
#include "support/slab.h"

typedef struct OpShape {
  uint32_t operands, results, regions, successors;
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

// Between these two calls, a thread takes the memory of ops from its own lists, and goes to the context's in batches.
typedef struct OpCache {
  Context *context;
  struct OpCache *outer;
  void *first[SLAB_SIZES];
  uint8_t counts[SLAB_SIZES];
} OpCache;

void op_cache_begin(OpCache *cache, Context *context);
void op_cache_end(OpCache *cache);
#define LOCAL_OP_CACHE(context)                                                                                        \
  CLEANUP(op_cache_end) OpCache op_cache_;                                                                             \
  op_cache_begin(&op_cache_, context)

// What the files of ownership-based-buffer-deallocation share. deallocate.c describes the algorithm.
#pragma once

#include "dialect/bufferization/bufferization.h"
#include "ir/symbol.h"
#include "pass/pass.h"

typedef struct OwnershipOptions {
  bool is_cautious, is_dynamic;
} OwnershipOptions;

#define DYNAMIC_OWNERSHIP_OPTION                                                                                       \
  OPTION("private-function-dynamic-ownership", OPTION_BOOL, OwnershipOptions, is_dynamic, "false",                     \
         "Let private functions say which of their results the caller owns, instead of copying the others")

typedef struct Deallocator {
  const OwnershipOptions *options;
  Context *context;
  SymbolTables tables;
  OpVec functions; // those that are worked on
  Map flagged;     // the functions that return a flag for each buffer
  Map exposed;     // those that are also called in ways that cannot be seen
  // The rest is filled in only if it is cautious.
  Map handed_over; // the results that are the program's to free
  Map addresses;   // the values that may hold the address of a buffer, without being one
  Map families;    // as dialect/bufferization/transforms/families.h has them
} Deallocator;

static inline bool is_buffer(const Value *value) { return type_is_memref(value_type(value)); }
size_t append_buffers(ValueVec *buffers, Values values);
size_t count_buffers(Values values);

// ownership_flags.c

// Whether buffers pass through the op's regions, each with a flag.
bool hands_buffers_over(const Op *op);
// The function that the op calls, if that returns flags; else NULL.
Op *flagged_callee(Deallocator *self, Op *op);
static inline bool returns_flags(Deallocator *self, Op *op) {
  return hands_buffers_over(op) || flagged_callee(self, op);
}
// Gives a flag for each buffer to the results of functions, where it can, and of calls and ops with regions. Their
// terminators do not pass the flags yet.
void add_ownership_flags(Deallocator *self, Op *root);

// escapes.c

// Whether a result is a new buffer that this pass would free.
bool is_managed_allocation(Value *result);
// Fills in the last three maps, and erases the ops with which the program frees what this pass will.
void analyze_escapes(Deallocator *self);

// last_use.c

// The buffers that a block may own, with the flags that say whether it does.
typedef struct Owned {
  ValueVec buffers, flags;
} Owned;

// Builds a `bufferization.dealloc`, and appends a flag for each of `kept`.
void build_release(Rewriter *rewriter, const Owned *owned, Values kept, ValueVec *flags);
// Frees each buffer that dies before the end of the block after its last use, and takes it from the list. `live_out`
// are those that other blocks use.
void release_at_last_use(Deallocator *self, Block *block, Values live_out, Owned *owned);

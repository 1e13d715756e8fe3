// Shape reification: the sizes of an op's results, as IR that does not need the op.
#pragma once

#include "ir/op.h"

// An op that can compute the shapes of its ranked results from its operands.
typedef struct ReifyInterface {
  // Appends a size per dimension of a result, static where its type is, and builds what those need.
  void (*sizes)(Rewriter *rewriter, Op *op, size_t result, ValueOrAttrVec *sizes);
} ReifyInterface;

DECLARE_INTERFACE(ReifyInterface);

// Calls that method for the op that defines `value`. Returns false if there is none.
bool reify_sizes(Rewriter *rewriter, Value *value, ValueOrAttrVec *sizes);

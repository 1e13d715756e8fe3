// Keeps one op per constant, at the start of the nearest region that constants cannot leave.
#pragma once

#include "rewrite/rewriter.h"

// All zero is an empty pool. It holds while none of its ops is erased.
typedef struct ConstantPool {
  Map chains; // by hash
  Arena entries;
} ConstantPool;

// Takes a CONSTANT_LIKE op into the pool, hoisting it, or replaces it by its equal there. Returns whether it stays.
bool constant_pool_adopt(ConstantPool *pool, Rewriter *rewriter, Op *op);
// The pool's op for this constant, as seen from `block`; built by the dialect if it is new. NULL if it cannot be.
Op *constant_pool_get(ConstantPool *pool, Block *block, Dialect *dialect, Attr *value, Type *type);
// Leaves it empty.
void constant_pool_clear(ConstantPool *pool);

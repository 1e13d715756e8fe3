// Replacing an op by the ops inside it.
#pragma once

#include "ir/symbol.h"

// Whether that would put an op with a `sym_name` into a symbol table, where the name may be taken. Only a symbol table
// keeps names apart, and any op, such as an unregistered one, may bear one elsewhere.
static inline bool unwrapping_defines_symbols(const Op *op) {
  if (!op_has(op_parent(op), SYMBOL_TABLE)) return false;
  FOR_REGIONS(region, op)
    FOR_BLOCKS(block, region)
      FOR_OPS(inner, block)
        if (symbol_name(inner)) return true;
  return false;
}

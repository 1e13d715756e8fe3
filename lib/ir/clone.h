// Mappings between values, blocks and ops, and cloning under them.
#pragma once

#include "ir/op.h"
#include "support/map.h"

// One map holds all three, since their addresses differ. Use the functions of support/map.h on it.
typedef Map Mapping;

// What `value` maps to, or itself.
static inline Value *mapping_value(const Mapping *mapping, Value *value) {
  Value *mapped = map_get(mapping, value);
  return mapped ? mapped : value;
}
static inline Block *mapping_block(const Mapping *mapping, Block *block) {
  Block *mapped = map_get(mapping, block);
  return mapped ? mapped : block;
}
// Maps each of `from` to the value at its position in `to`.
void mapping_put_values(Mapping *mapping, Values from, Values to);

// A detached deep copy. Operands and successors go through `mapping`, which learns every cloned value, block and op.
// A block argument that is already mapped is left out of its cloned block. `mapping` may be NULL.
Op *op_clone(Op *op, Mapping *mapping);
// The same, with empty regions.
Op *op_clone_without_regions(Op *op, Mapping *mapping);
// Clones the blocks of `from` into another region, before `before` or at its end.
void region_clone(Region *from, Region *into, Block *before, Mapping *mapping);

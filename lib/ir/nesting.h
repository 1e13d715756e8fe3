// Questions to ask before a change that could put IR inside itself, or destroy what is still used.
#pragma once

#include "ir/op.h"

// Whether `inner`, which may be NULL, lies inside `block`. Takes no more steps than `block` holds ops, nor than `inner`
// is deep, so that building deep IR stays linear from either end.
bool block_contains_op(const Block *block, const Op *inner);
// Whether `block` lies inside `op`, as cheaply.
bool op_contains_block(const Op *op, const Block *block);
// Whether `value` is a result of `op` or defined inside it.
bool op_contains_value(const Op *op, const Value *value);

// Whether an op that is not inside it uses a value or block that it is or holds.
bool block_is_used_outside(Block *block);
bool region_is_used_outside(Region *region);

// Who can be asked about a value.
#pragma once

#include "ir/control_flow.h"

// The op that gives it as a result, or has it as an argument of an entry block; else NULL.
static inline Op *value_definer(const Value *value) {
  if (!value_is_argument(value)) return value_op(value);
  return block_is_entry(value_block(value)) ? block_parent_op(value_block(value)) : NULL;
}

// Whether it is an argument of a function.
static inline bool value_is_parameter(const Value *value) {
  return value_is_argument(value) && value_definer(value) && op_as_callable(value_definer(value));
}

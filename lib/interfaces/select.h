// Selections: ops whose one result is one of their operands or, for a shaped condition, is made of their elements.
#pragma once

#include "ir/op.h"

typedef struct SelectInterface {
  Values (*choices)(Op *op); // a slice of the op's operands, which have the type of the result
} SelectInterface;

DECLARE_INTERFACE(SelectInterface);

// For ops that take a condition and then the choices.
extern const SelectInterface select_after_condition;

// Empty if the op, which may be NULL, is no selection.
Values select_choices(Op *op);
static inline bool op_is_selection(Op *op) { return select_choices(op).size != 0; }

// Views: values that show the memory of another in a different way.
#pragma once

#include "ir/op.h"

typedef struct ViewInterface {
  Value *(*source)(Op *op, size_t result); // the operand that a result views, or NULL
  bool stays_inside;                       // whether a view has no element that its source lacks
} ViewInterface;

DECLARE_INTERFACE(ViewInterface);

// For ops whose first result views their first operand.
extern const ViewInterface view_inside_first_operand, view_of_first_operand;

// What a value is a view of, or NULL.
Value *view_source(Value *value);

// An op that reads only the rank or the sizes of its operands, and so gives no access to their memory.
typedef struct ShapeQueryInterface {
  char unused;
} ShapeQueryInterface;

DECLARE_INTERFACE(ShapeQueryInterface);

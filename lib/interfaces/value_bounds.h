// Value bounds: an op states linear constraints on the integers that it defines, and on the sizes of its shaped values.
// A model speaks through analysis/facts.h. All numbers are read as signed, and its sums are exact.
#pragma once

#include "ir/op.h"

// Facts may speak of two moments of a run. A model passes on the one that it is given.
typedef enum Moment { EARLIER, LATER } Moment;
typedef struct Facts Facts;

// A constant, then a coefficient per variable. Those past the end are zero.
typedef Ints Linear;

// Each method is optional. `value` is a result of the op, or an argument of one of its entry blocks. What a method
// adds must hold whenever that value exists, so it speaks of no value that may not have been computed by then.
typedef struct ValueBoundsInterface {
  // The sum that an integer equals: one over other values, or a new variable that it has constrained.
  Linear (*of_value)(Facts *facts, Moment moment, Op *op, Value *value);
  // The same for a dynamic dimension.
  Linear (*of_dim)(Facts *facts, Moment moment, Op *op, Value *value, size_t dim);
  // Adds what holds while one of its regions runs.
  void (*add_conditions)(Facts *facts, Moment moment, Op *op, Region *region);
} ValueBoundsInterface;

DECLARE_INTERFACE(ValueBoundsInterface);

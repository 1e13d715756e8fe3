// The order of a value's uses. A reader that makes ops in pre-order gets the usual one, last op first; bytecode records
// only how a value's differs from that.
#pragma once

#include "ir/op.h"
#include "support/map.h"

// `positions` is a cache, for one unchanging piece of IR, of where blocks stand in their regions.
bool uses_are_in_usual_order(Value *value, Map *positions);
// Appends the uses in the usual order.
void uses_in_usual_order(Value *value, Map *positions, UseVec *uses);
// Appends the uses as they are listed. Like the functions above, it leaves out those under another root than the value.
void uses_in_list_order(Value *value, UseVec *uses);

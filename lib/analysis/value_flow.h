// Where control flow takes values: from the operands of branches, terminators and ops with regions, to block arguments
// and results.
#pragma once

#include "ir/op.h"

// Appends the block arguments and results that an operand is passed to. Returns false if its op is a terminator that
// may pass it on in a way that no interface describes, as a function's return does.
bool operand_receivers(Use *operand, ValueVec *receivers);

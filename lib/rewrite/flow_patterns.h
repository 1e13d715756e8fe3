// Canonicalization of the values that flow through an op's regions, for any op with a RegionFlowInterface.
#pragma once

#include "rewrite/rewriter.h"

// A receiver is a result or region argument to which the op or its terminators pass operands. This pattern applies the
// first of these that changes something:
// - a receiver that only ever holds one value is replaced by that value;
// - a receiver that is always passed the same as an earlier one is replaced by that one;
// - unused receivers are erased, with the operands that are passed to them.
// The op is not isolated, and neither it nor its terminators keep operand segment sizes.
bool flow_simplify(Rewriter *rewriter, Op *op);

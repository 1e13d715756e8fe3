// The math dialect: elementary functions on scalars, vectors and tensors.
#pragma once

#include "dialect/arith/arith.h"
#include "dialect/math/ops.h"

extern const DialectDef math_dialect;

// The helpers of arith serve these ops too.
SHARED_NAMES(operand, lhs, rhs, fastmath);
SAME_POSITION(ARITH_LHS, MATH_LHS);
SAME_POSITION(ARITH_RHS, MATH_RHS);
SAME_POSITION(ARITH_FLAGS, MATH_FASTMATH);

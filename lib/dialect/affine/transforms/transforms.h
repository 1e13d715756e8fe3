// The transformations of affine loops that can be called directly.
#pragma once

#include "ir/op.h"

// Unroll an `affine.for`. If they cannot, they report why, change nothing and return false.
bool affine_unroll(Op *loop, uint64_t factor);
bool affine_unroll_fully(Op *loop);

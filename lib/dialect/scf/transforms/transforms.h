// The transformations of scf loops that can be called directly.
#pragma once

#include "ir/op.h"

// Unroll an `scf.for`. If they cannot, they report why, change nothing and return false.
bool scf_unroll(Op *loop, uint64_t factor);
bool scf_unroll_fully(Op *loop);

// Whether an `scf.forall` can become an `scf.parallel`; if not, reports why. The second does that, and returns the
// loop.
bool scf_forall_can_be_parallel(Op *forall);
Op *scf_forall_to_parallel(Op *forall);

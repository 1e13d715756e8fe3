// Loop versioning: a nest is transformed under a run-time test of what that needs, and kept as it was for the other
// case.
//
// A guard is an `affine.if`, so that affine passes see through it. Its condition is computed directly in the function,
// which makes it a symbol.
#pragma once

#include "dialect/memref/overlap.h"

// The first op in the branch of a guard that holds the transformed nest; NULL if `op`, which may be NULL, is no guard.
Op *affine_guarded(const Op *op);
// The op before which the test for a loop is computed: the outermost guard around it, or else the loop.
Op *affine_guard_place(Op *loop);
// Whether the test, and these values, can be computed at that place.
bool affine_can_guard(const OverlapTest *test, Values operands);
// loop -> if the test passes and `condition` holds { loop } else { a copy of it }
// `condition` is an `i1` from before the test's place, or NULL. With nothing to test, nothing changes.
void affine_guard(Op *loop, const OverlapTest *test, Value *condition);

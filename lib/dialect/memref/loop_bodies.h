// Repeating and inlining the body of a counted loop (dialect/common/loops.h), inside a `memref.alloca_scope` where
// its stack memory would otherwise pile up.
#pragma once

#include "dialect/common/loops.h"

// Builds the induction variable of the `copy`th following iteration.
typedef Value *(*AdvanceFn)(Rewriter *rewriter, Op *loop, uint64_t copy);
// Makes the body do the work of `factor` iterations. The bounds and the step stay.
void loop_repeat_body(Op *loop, uint64_t factor, AdvanceFn advance);
// Replaces a counted loop by its body. `induction` may be NULL if that is unused.
void loop_inline_body(Op *loop, Value *induction);

// What transformations of loops share. A counted loop has one block, whose first argument is its induction variable,
// and carries values through the LoopInterface.
#pragma once

#include "ir/control_flow.h"
#include "rewrite/rewriter.h"

// Appends the ops of this kind inside `root`, inner ones first. The second takes only those with no other inside.
void collect_ops(Op *root, const OpDef *def, OpVec *ops);
void collect_innermost(Op *root, const OpDef *def, OpVec *ops);

// The most ops that unrolling may add, in one call or in one pass over a function.
enum { UNROLL_LIMIT = 1 << 20 };
// Takes `copies` times the ops inside the loop from a budget. If it does not last, reports that and returns false.
bool loop_spend_copies(Op *loop, uint64_t copies, uint64_t *budget);

// Inserts a copy of a counted loop after it, which goes on from its results and takes over their uses.
Op *loop_append_copy(Rewriter *rewriter, Op *loop);

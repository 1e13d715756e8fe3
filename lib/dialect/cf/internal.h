// What the files of the cf dialect share.
#pragma once

#include "dialect/cf/cf.h"

// Whether a jump to `block` can go straight to where `block` jumps: it does nothing else, and leads into no endless
// loop.
bool cf_can_bypass(Block *block);
// The jump that bypasses its block and all such blocks after it, or the same if it cannot. New operands live in
// `arena`.
Jump cf_bypass(Jump jump, Arena *arena);
// Replaces a terminator by `cf.br`.
bool cf_replace_with_br(Rewriter *rewriter, Op *op, Jump to);
// The only edge into the block of `op`, if that comes from an op of the same kind that tests the same value.
Use *cf_edge_from_same_test(Op *op);

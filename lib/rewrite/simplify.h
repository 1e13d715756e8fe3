// Simplification of regions. Each function also covers the nested regions, and returns whether it changed anything.
#pragma once

#include "rewrite/rewriter.h"

bool erase_unreachable_blocks(Rewriter *rewriter, Region *region);
// Erases the ops and block arguments that no effect or terminator depends on, cycles of them too.
bool erase_dead_code(Rewriter *rewriter, Region *region);
// Merges blocks that differ only in the values that they use, which become arguments.
bool merge_identical_blocks(Rewriter *rewriter, Region *region);
// Erases the block arguments for which every predecessor passes the same value.
bool erase_redundant_arguments(Rewriter *rewriter, Region *region);
// The first two and, with `merge_blocks`, the others.
bool simplify_region(Rewriter *rewriter, Region *region, bool merge_blocks);

// Calls `change` on a region, and then on each one nested in what is left of it. Returns whether a call returned true.
bool change_each_region(Region *root, bool (*change)(void *user, Region *region), void *user);

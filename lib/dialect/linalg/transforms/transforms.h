// The transformations and passes of the linalg dialect.
#pragma once

#include "dialect/common/pattern_pass.h"
#include "dialect/linalg/build.h"
#include "dialect/linalg/transforms/passes.h"
#include "interfaces/tiling.h"

// Replaces a structured op by the `linalg.generic` that does the same, and returns that.
Op *linalg_generalize(Rewriter *rewriter, Op *op);

// Why a structured op cannot be tiled by these sizes, or NULL. There is one for each of its first loops; a static zero
// leaves that loop whole.
const char *linalg_tiling_problem(const IterationSpace *space, const ValueOrAttrVec *sizes);
// Replaces the op by loops around a copy that works on one tile, and returns the copy. With `fuse`, the ops that
// compute its operands move into the loops where that is safe. If no loop is tiled, it returns the op.
Op *linalg_tile(Rewriter *rewriter, const IterationSpace *space, const ValueOrAttrVec *sizes, bool fuse);

// Whether this is one of the three steps of a Winograd convolution, on floats. The second builds its result.
bool linalg_is_float_winograd(const Op *op);
Value *linalg_decompose_winograd(Rewriter *rewriter, Op *op);

// The patterns of elementwise fusion.

// Fusion never computes anything twice: it takes in only ops whose results have one use between them.
bool is_sole_use(Value *result);
bool remove_spare_operands(Rewriter *rewriter, Op *op);
bool remove_unused_cycles(Rewriter *rewriter, Op *op);
bool fold_constant_transpose(Rewriter *rewriter, Op *op);
extern const PatternDef linalg_expansion_patterns[];

// What the passes of the scf dialect share.
#pragma once

#include "analysis/ranges.h"
#include "dialect/common/loops.h"
#include "dialect/common/mixed.h"
#include "dialect/scf/internal.h"
#include "dialect/scf/transforms/passes.h"
#include "rewrite/build.h"

static inline Value *for_induction(const Op *loop) { return block_arg(op_body(loop, 0), 0); }

// The range of the lower bound, the upper bound or the step of an `scf.for`.
static inline IntRange for_range(const Op *loop, size_t operand) { return range_of_value(op_operand(loop, operand)); }
// Whether the type of its induction variable holds all of a range.
static inline bool for_holds(const Op *loop, IntRange range) {
  return range_within(range, range_of_type(value_type(for_induction(loop))));
}

// Builds an `scf.parallel` from all lower bounds, then all upper ones, then all steps.
static inline Op *build_parallel(Rewriter *rewriter, Values range) {
  size_t rank = range.size / LOOP_INITS;
  return scf_build_parallel(rewriter, values_slice(range, 0, rank), values_slice(range, rank, rank),
                            values_skip(range, 2 * rank));
}

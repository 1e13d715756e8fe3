// Trip counts of `affine.for`, and the changes to its bounds that several passes make.
#pragma once

#include "analysis/ranges.h"
#include "dialect/affine/internal.h"
#include "dialect/affine/transforms/passes.h"
#include "dialect/common/loops.h"

// Takes another map, of one result or as many, from each result of `applied`, and simplifies.
void applied_map_subtract(AppliedMap *applied, AffineMap *map, Values operands);
Value *applied_map_build(Rewriter *rewriter, const AppliedMap *applied);

// Declares a copy of a bound.
#define LOCAL_BOUND(name, loop, side) LOCAL_APPLIED_MAP(name, affine_loop_bound(loop, side), op_group(loop, side))
void affine_set_bound(Op *loop, size_t side, AffineMap *map, Values operands);
static inline void affine_set_step(Op *loop, int64_t step) {
  op_set_attr(loop, AFFINE_FOR_STEP, attr_index(op_context(loop), step));
}
static inline bool affine_has_plain_bounds(const Op *loop) {
  return affine_loop_bound(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS)->child_count == 1 &&
         affine_loop_bound(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS)->child_count == 1;
}
// Turns the upper bound of a loop with one lower bound into trip counts, of which the least holds.
void affine_bound_to_trips(AppliedMap *upper, Op *loop);

typedef struct TripCount {
  bool is_constant;
  uint64_t divisor; // the count itself, if it is constant
} TripCount;
TripCount affine_trip_count(Op *loop);

// Whether the upper bound is known to lie at least `gap` above the lower one.
bool affine_loop_spans(Op *loop, int64_t gap);
// The range of the bound on a side, or of one of its results.
IntRange affine_bound_range(Op *loop, size_t side);
IntRange affine_result_range(AffineMap *map, size_t result, Values operands);
// Whether a bound can be subtracted in an affine expression, however simplification regroups the constants in that.
static inline bool affine_can_negate(IntRange range) { return range.least > INT64_MIN / 2; }
// Whether both bounds are fixed in the affine scope.
bool affine_bounds_are_symbols(Op *loop);

// d0 + offset
AffineMap *affine_offset_map(Context *context, int64_t offset);
// Whether the step times `factor` is in range.
bool affine_can_scale_step(const Op *loop, uint64_t factor);
// An AdvanceFn.
Value *affine_advance(Rewriter *rewriter, Op *loop, uint64_t copy);
// Replaces a loop that runs once by its body. Returns whether it did.
bool affine_promote_if_single(Op *loop);
// The second leaves a loop a multiple of `factor` iterations, and puts the others into a loop after it. The first says
// whether that can be done, given that the step can be scaled.
bool affine_can_split(Op *loop, uint64_t factor);
void affine_split_remainder(Op *loop, uint64_t factor);

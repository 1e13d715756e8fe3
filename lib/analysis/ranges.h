// Integer ranges: the least and the greatest value that an integer or index can have, by how it is computed.
#pragma once

#include "analysis/dataflow.h"
#include "interfaces/int_range.h"
#include "ir/control_flow.h"
#include "ir/terms/affine.h"

// Local queries, of a scalar read as signed. Each looks at a bounded number of definitions. Overflow flags count for
// nothing, so a range is a ground to run an op early.
//
// Under `--assume-like-mlir`, an index that is no constant fits 32 bits, and an index argument is not negative.
IntRange range_of_value(Value *value);
IntRange range_of_entry(ValueOrAttr entry);
// Of an affine expression over `operands`, of which the first `dim_count` are its dimensions.
IntRange range_of_expr(AffineExpr *expr, unsigned dim_count, Values operands);
// The same for a model.
IntRange range_query_expr(RangeQuery *query, AffineExpr *expr, unsigned dim_count, Values operands);
// Asks the op that defines an integer or holds it as an argument.
ValueRange range_query_definition(RangeQuery *query, Value *value);

// Whether a stride of a memref, which may be DYNAMIC, may be below zero.
bool range_stride_may_be_negative(Type *memref, int64_t stride);
// Whether `extent` elements from `index` on are known to lie within a dimension of this size, which may be DYNAMIC.
bool range_is_in_bounds(IntRange index, int64_t extent, int64_t size);
// Whether adding the step to the induction variable may pass the greatest number of its type.
bool range_step_may_wrap(LoopBounds bounds, bool is_signed);

// The ranges of all integers under a root, through branches, regions and calls. They hold of each value that is not
// poison. Destroy the solver afterwards.
Solver *ranges_solve(Op *root);
ValueRange ranges_solved(const Solver *solver, Value *integer);

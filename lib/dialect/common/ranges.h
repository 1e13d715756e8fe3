// Integer ranges: the least and the greatest value that an integer or index can have, by how it is computed.
//
// Under `--assume-like-mlir`, an index that is no constant fits 32 bits, and an index argument is not negative.
#pragma once

#include "ir/control_flow.h"
#include "ir/terms/affine.h"

// Both ends are included. They have room for the sum or the product of two 64-bit numbers.
typedef struct IntRange {
  __int128 least, greatest;
} IntRange;

static inline IntRange range_single(__int128 number) { return (IntRange){number, number}; }
static inline bool range_within(IntRange inner, IntRange outer) {
  return inner.least >= outer.least && inner.greatest <= outer.greatest;
}
// All numbers of a width, or of a type. Past 64 bits, the ends of that range stand for those of the type.
IntRange range_of_width(unsigned width, bool is_signed);
static inline IntRange range_of_type(Type *type) { return range_of_width(type_width(type), true); }

// Exact arithmetic, which does not wrap around. The ends of the operands fit 64 bits.
IntRange range_add(IntRange a, IntRange b);
IntRange range_sub(IntRange a, IntRange b);
IntRange range_mul(IntRange a, IntRange b);
IntRange range_min(IntRange a, IntRange b);
IntRange range_max(IntRange a, IntRange b);

// Of a scalar, read as signed. Each query looks at a bounded number of definitions.
IntRange range_of_value(Value *value);
IntRange range_of_entry(ValueOrAttr entry);
// Of an affine expression over `operands`, of which the first `dim_count` are its dimensions.
IntRange range_of_expr(AffineExpr *expr, unsigned dim_count, Values operands);

// Whether a stride of a memref, which may be DYNAMIC, may be below zero.
bool range_stride_may_be_negative(Type *memref, int64_t stride);
// Whether `extent` elements from `index` on are known to lie within a dimension of this size, which may be DYNAMIC.
bool range_is_in_bounds(IntRange index, int64_t extent, int64_t size);
// Whether adding the step to the induction variable may pass the greatest number of its type.
bool range_step_may_wrap(LoopBounds bounds, bool is_signed);

// Integer range inference: an op says between which numbers its integers lie, given the same of its operands.
#pragma once

#include "ir/op.h"

enum { WIDEST_RANGE = 64 };

// Both ends are included. They have room for the sum or the product of two signed 64-bit numbers.
typedef struct IntRange {
  __int128 least, greatest;
} IntRange;

static inline IntRange range_single(__int128 number) { return (IntRange){number, number}; }
static inline bool range_is_single(IntRange range) { return range.least == range.greatest; }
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
IntRange range_union(IntRange a, IntRange b);
// What they share; `a` if that is nothing.
IntRange range_intersection(IntRange a, IntRange b);
// Over the divisors other than zero.
typedef enum QuotientRounding { QUOTIENT_TRUNCATED, QUOTIENT_FLOOR, QUOTIENT_CEILING } QuotientRounding;
IntRange range_div(IntRange a, IntRange b, QuotientRounding rounding);

// What is known of the bits of an integer, read in both ways.
typedef struct ValueRange {
  IntRange as_signed, as_unsigned;
  unsigned width;
} ValueRange;

ValueRange ranges_any(unsigned width);
// Of the low bits of these numbers.
ValueRange ranges_wrapping(IntRange exact, unsigned width);
// What holds of a value that is in either, and in both.
ValueRange ranges_join(ValueRange a, ValueRange b);
ValueRange ranges_meet(ValueRange a, ValueRange b);
static inline bool ranges_within(ValueRange inner, ValueRange outer) {
  return range_within(inner.as_signed, outer.as_signed) && range_within(inner.as_unsigned, outer.as_unsigned);
}

// Who asks an op. It answers for the op's operands in turn.
typedef struct RangeQuery {
  ValueRange (*of)(struct RangeQuery *query, Value *integer);
  bool ignores_poison; // whether a range need not hold where an op breaks the promise of its flags
  size_t steps;        // values and expressions that it has looked at
} RangeQuery;

// Counts a step. False once the query has taken too many.
static inline bool range_query_step(RangeQuery *query) {
  enum { STEP_LIMIT = 96 };
  return ++query->steps <= STEP_LIMIT;
}

typedef struct IntRangeInterface {
  // `value` is a result, or an argument of an entry block. It is an index or an integer of at most 64 bits.
  ValueRange (*infer)(RangeQuery *query, Op *op, Value *value);
} IntRangeInterface;

DECLARE_INTERFACE(IntRangeInterface);

static inline bool type_has_range(Type *type) { return type->kind == TYPE_INTEGER || type_is_index(type); }
static inline ValueRange ranges_of_type(Type *type) { return ranges_any(type_width(type)); }
static inline ValueRange range_query_operand(RangeQuery *query, Op *op, size_t index) {
  return query->of(query, op_operand(op, index));
}
static inline ValueRange range_query_entry(RangeQuery *query, ValueOrAttr entry, unsigned width) {
  return entry.value ? query->of(query, entry.value) : ranges_wrapping(range_single(attr_int_value(entry.attr)), width);
}

// For an op that gives a size or a count.
extern const IntRangeInterface range_not_negative;
// Of a variable that counts from `lower` to below `upper`.
ValueRange ranges_counting(IntRange lower, IntRange upper, unsigned width);

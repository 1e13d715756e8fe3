// The integer ranges of arithmetic, for arith and the dialects built on it.
#pragma once

#include "dialect/arith/arith.h"
#include "interfaces/int_range.h"

// The range of the result of a binary op, whose operands have one width of at most 64 bits.
typedef ValueRange RangeRule(ValueRange a, ValueRange b, Overflow flags);

RangeRule ranges_addi, ranges_subi, ranges_muli, ranges_andi, ranges_ori, ranges_xori;
RangeRule ranges_shli, ranges_shrsi, ranges_shrui, ranges_maxsi, ranges_maxui, ranges_minsi, ranges_minui;
RangeRule ranges_divsi, ranges_divui, ranges_ceildivsi, ranges_ceildivui, ranges_floordivsi, ranges_remsi, ranges_remui;

// These take any width.
ValueRange ranges_compare(IntPredicate predicate, ValueRange a, ValueRange b);
ValueRange ranges_resize(ValueRange range, unsigned width, bool is_signed);
// `exact` in a type that wraps around, but for what the flags rule out. It has the result of each reading.
ValueRange ranges_of_exact(ValueRange exact, Overflow flags);

// A model whose method applies a rule.
typedef struct RangeByRule {
  IntRangeInterface methods;
  RangeRule *rule;
} RangeByRule;

#define RANGE_BY_RULE(infer, rule)                                                                                     \
  {                                                                                                                    \
    INTERFACE(IntRangeInterface), &(const RangeByRule) { {infer}, rule }                                               \
  }
static inline RangeRule *range_rule_of(Op *op) { return ((const RangeByRule *)op_model(op, IntRangeInterface))->rule; }

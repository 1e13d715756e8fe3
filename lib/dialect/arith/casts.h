// What the casts between integers and those with floats share.
#pragma once

#include "dialect/arith/helpers.h"

#define CAST_TRAITS (PURE | ELEMENTWISE | SAME_SHAPE | CAST)
#define CAST_SYNTAX "attr-dict `:` type($in) `to` type($out)"
// The signature, format and traits of a cast without attributes.
#define PLAIN_CAST(from, to)                                                                                           \
  .signature = "(in: " from ") -> (out: " to ")", .format = "$in " CAST_SYNTAX, .traits = CAST_TRAITS

static inline Value *cast_in(const Op *op) { return op_operand(op, ARITH_IN); }
static inline Type *cast_from(const Op *op) { return type_element_or_self(op_operand_type(op, ARITH_IN)); }
static inline Type *cast_to(const Op *op) { return type_element_or_self(op_result_type(op, 0)); }

// Checks that only the element type changes. The others also check that it gets wider, or narrower.
bool verify_cast(Op *op);
bool verify_widening(Op *op);
bool verify_narrowing(Op *op);

// Makes `op` cast the input of `inner`, the cast that gives its operand.
static inline FoldStatus fold_past(Op *op, Op *inner) {
  op_set_operand(op, ARITH_IN, cast_in(inner));
  return FOLD_IN_PLACE;
}

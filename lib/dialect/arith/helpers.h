// What arith and the dialects built on it share: the shapes of ops, and helpers for folds and patterns.
#pragma once

#include "dialect/arith/arith.h"
#include "dialect/arith/constant_fold.h"
#include "rewrite/build.h"

// The signature and format of a binary op on integers, without flags and with each kind of them.
#define INT_BINARY_WITH(attrs, flags)                                                                                  \
  .signature = "(lhs: T, rhs: T) -> (result: T) " attrs " where T: IntegerLike",                                       \
  .format = "$lhs `,` $rhs " flags " attr-dict `:` type($result)"
#define INT_BINARY INT_BINARY_WITH("", "")
#define INT_BINARY_OVERFLOW INT_BINARY_WITH("{overflowFlags: Overflow = none}", "(`overflow` `` $overflowFlags^)?")
#define INT_BINARY_EXACT INT_BINARY_WITH("{isExact: Unit?}", "(`exact` $isExact^)?")

// The same for ops on floats.
#define FASTMATH_ATTR "{fastmath: FastMath = none}"
#define FASTMATH_SYNTAX "(`fastmath` `` $fastmath^)?"
#define FLOAT_OP(operands, syntax)                                                                                     \
  .signature = "(" operands ") -> (result: T) " FASTMATH_ATTR " where T: FloatLike",                                   \
  .format = syntax " " FASTMATH_SYNTAX " attr-dict `:` type($result)"
#define FLOAT_UNARY FLOAT_OP("operand: T", "$operand")
#define FLOAT_BINARY FLOAT_OP("lhs: T, rhs: T", "$lhs `,` $rhs")

static inline Overflow overflow_flags(const Op *op) { return attr_enum_value(op_attr(op, ARITH_FLAGS)); }

// Whether the slot holds fast-math flags that include all of these.
static inline bool has_fastmath(const Op *op, size_t slot, FastMath flags) {
  return op_attr(op, slot) && (attr_enum_value(op_attr(op, slot)) & flags) == flags;
}

static inline bool has_equal_operands(const Op *op) { return arith_lhs(op) == arith_rhs(op); }

// Of a binary op, which may be NULL: the operand beside `operand`, or NULL if that is not one of its operands.
static inline Value *other_operand(const Op *op, const Value *operand) {
  if (!op) return NULL;
  if (arith_rhs(op) == operand) return arith_lhs(op);
  return arith_lhs(op) == operand ? arith_rhs(op) : NULL;
}

// The integer, not a splat, that defines `value`; or NULL.
static inline Attr *scalar_int_constant(Value *value) {
  Attr *constant = value_constant(value);
  return attr_is(constant, ATTR_INTEGER) && attr_type(constant) == value_type(value) ? constant : NULL;
}

// The bits of a number type, or of the elements of a shaped one.
static inline unsigned element_width(Type *type) { return type_width(type_element_or_self(type)); }

// Whether `op` takes two `extsi` or two `extui` of one type. Those are then `*lhs` and `*rhs`.
bool match_extended_operands(Op *op, Op **lhs, Op **rhs);

// The fused locations of ops that a pattern matched. Each pattern lists those that MLIR fuses, in its order.
Loc loc_of_match(Op *const *ops, size_t count);
#define MATCHED(...) loc_of_match((Op *const[]){__VA_ARGS__}, sizeof((Op *const[]){__VA_ARGS__}) / sizeof(Op *))

// Replaces `op` by a cast of `in` to its type.
static inline bool replace_with_cast(Rewriter *rewriter, Op *op, const OpDef *cast, Value *in) {
  return replace_with_new(rewriter, op, cast, .operands = VALUES(in), .types = TYPES(op_result_type(op, 0)));
}

// Comparisons of integers and of floats.
#include "dialect/arith/casts.h"
#include "dialect/arith/inference.h"
#include "rewrite/build.h"

// A predicate is the set of outcomes for which it holds.
enum {
  LESS = 1 << FLOAT_LESS,
  EQUAL = 1 << FLOAT_EQUAL,
  GREATER = 1 << FLOAT_GREATER,
  UNORDERED = 1 << FLOAT_UNORDERED,
  ORDERED = LESS | EQUAL | GREATER,
};

static const uint8_t int_outcomes[] = {
    [CMPI_EQ] = EQUAL,    [CMPI_NE] = LESS | GREATER,   [CMPI_SLT] = LESS, [CMPI_SLE] = LESS | EQUAL,
    [CMPI_SGT] = GREATER, [CMPI_SGE] = GREATER | EQUAL, [CMPI_ULT] = LESS, [CMPI_ULE] = LESS | EQUAL,
    [CMPI_UGT] = GREATER, [CMPI_UGE] = GREATER | EQUAL,
};

static const uint8_t float_outcomes[] = {
    [CMPF_FALSE] = 0,
    [CMPF_OEQ] = EQUAL,
    [CMPF_OGT] = GREATER,
    [CMPF_OGE] = GREATER | EQUAL,
    [CMPF_OLT] = LESS,
    [CMPF_OLE] = LESS | EQUAL,
    [CMPF_ONE] = LESS | GREATER,
    [CMPF_ORD] = ORDERED,
    [CMPF_UEQ] = UNORDERED | EQUAL,
    [CMPF_UGT] = UNORDERED | GREATER,
    [CMPF_UGE] = UNORDERED | GREATER | EQUAL,
    [CMPF_ULT] = UNORDERED | LESS,
    [CMPF_ULE] = UNORDERED | LESS | EQUAL,
    [CMPF_UNE] = UNORDERED | LESS | GREATER,
    [CMPF_UNO] = UNORDERED,
    [CMPF_TRUE] = UNORDERED | ORDERED,
};

// `outcomes` holds one or two of LESS, EQUAL and GREATER.
static IntPredicate predicate_for(unsigned outcomes, bool is_signed) {
  IntPredicate predicate = CMPI_EQ;
  while (int_outcomes[predicate] != outcomes) predicate++;
  return is_signed || int_predicate_is_equality(predicate) ? predicate : predicate + (CMPI_ULT - CMPI_SLT);
}

IntPredicate int_predicate_inverse(IntPredicate predicate) {
  return predicate_for(int_outcomes[predicate] ^ ORDERED, int_predicate_is_signed(predicate));
}

IntPredicate int_predicate_swapped(IntPredicate predicate) {
  if (int_predicate_is_equality(predicate)) return predicate;
  return predicate_for(int_outcomes[predicate] ^ (LESS | GREATER), int_predicate_is_signed(predicate));
}

bool int_predicate_holds(IntPredicate predicate, Wide a, Wide b) {
  int order = wide_compare(a, b, int_predicate_is_signed(predicate));
  return int_outcomes[predicate] & (order < 0 ? LESS : order > 0 ? GREATER : EQUAL);
}

Value *arith_build_cmpi(Rewriter *rewriter, IntPredicate predicate, Value *lhs, Value *rhs) {
  return build_value(rewriter, &arith_cmpi, .operands = VALUES(lhs, rhs),
                     .attrs = ATTRS(attr_i64(rewriter->context, predicate)));
}

Value *arith_build_cmpf(Rewriter *rewriter, FloatPredicate predicate, Value *lhs, Value *rhs) {
  return build_value(rewriter, &arith_cmpf, .operands = VALUES(lhs, rhs),
                     .attrs = ATTRS(attr_i64(rewriter->context, predicate)));
}

// The booleans that `value` is or extends, or NULL.
static Value *underlying_booleans(Value *value) {
  Op *ext = value_op(value);
  if (op_is(ext, &arith_extsi) || op_is(ext, &arith_extui)) value = cast_in(ext);
  return type_is_bool(type_element_or_self(value_type(value))) ? value : NULL;
}

// c < x -> x > c
static FoldStatus swap_operands(Op *op) {
  Value *lhs = arith_lhs(op), *rhs = arith_rhs(op);
  op_set_attr(op, CMP_PREDICATE, attr_i64(op_context(op), int_predicate_swapped(arith_cmpi_predicate(op))));
  op_set_operand(op, ARITH_LHS, rhs);
  op_set_operand(op, ARITH_RHS, lhs);
  return FOLD_IN_PLACE;
}

static bool compare_ints(Calculator *c) {
  return calculated_bool(c, int_predicate_holds(arith_cmpi_predicate(c->op), c->a.integer, c->b.integer));
}

// x <= x -> true;  for booleans, b != 0 -> b, ext(b) != 0 -> b and b == 1 -> b;  a constant moves to the right
static FoldStatus fold_cmpi(Fold *fold) {
  Op *op = fold->op;
  Attr *lhs = fold->constants[ARITH_LHS], *rhs = fold->constants[ARITH_RHS];
  IntPredicate predicate = arith_cmpi_predicate(op);
  if (has_equal_operands(op)) return fold_to_number(fold, (int_outcomes[predicate] & EQUAL) != 0);
  if (!rhs) return lhs ? swap_operands(op) : FOLD_FAILED;
  Value *booleans = underlying_booleans(arith_lhs(op));
  if (booleans && predicate == CMPI_NE && match_zero(rhs)) return fold_to_value(fold, booleans);
  if (booleans == arith_lhs(op) && predicate == CMPI_EQ && match_one(rhs)) return fold_to_value(fold, booleans);
  return has_poison_operand(fold) ? FOLD_FAILED : fold_elements(fold, compare_ints);
}

// ext(a) == ext(b) -> a == b, and likewise for !=
static bool compare_before_extending(Rewriter *rewriter, Op *op) {
  Op *lhs, *rhs;
  if (!match_extended_operands(op, &lhs, &rhs) || !int_predicate_is_equality(arith_cmpi_predicate(op))) return false;
  return replace_with_new(WITH_LOC(rewriter, MATCHED(op, lhs, rhs)), op, &arith_cmpi,
                          .operands = VALUES(cast_in(lhs), cast_in(rhs)), .attrs = op_slots(op));
}

const OpDef arith_cmpi = {
    .name = "arith.cmpi",
    .signature = "(lhs: T, rhs: T) -> (result: BoolsOf<T>) {predicate: IntPredicate} where T: IntegerLike",
    .format = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)",
    .traits = PURE | ELEMENTWISE,
    .fold = fold_cmpi,
    .patterns = PATTERNS(compare_before_extending),
    .models = arith_cmpi_models,
};

static bool is_nan_constant(Attr *constant) {
  return attr_is(constant, ATTR_FLOAT) && float_is_nan(attr_float_value(constant));
}

// Scalars fold if both are known, or one is a NaN.
static FoldStatus fold_cmpf(Fold *fold) {
  Attr *lhs = fold->constants[ARITH_LHS], *rhs = fold->constants[ARITH_RHS];
  FloatOrder order = FLOAT_UNORDERED;
  if (attr_is(lhs, ATTR_FLOAT) && attr_is(rhs, ATTR_FLOAT))
    order = float_compare(attr_float_value(lhs), attr_float_value(rhs));
  else if (!is_nan_constant(lhs) && !is_nan_constant(rhs))
    return FOLD_FAILED;
  return fold_to_number(fold, float_outcomes[arith_cmpf_predicate(fold->op)] >> order & 1);
}

// Whether every integer of this width compares with `bound` as it does once it is rounded to the bound's format.
static bool rounding_keeps_order(Arena *arena, Float bound, unsigned width, bool is_signed) {
  const FloatFormat *format = &float_formats[bound.kind];
  unsigned magnitude_bits = width - is_signed;
  if (format->only_positive) return false;
  if (width <= format->precision && (int)width - 1 <= float_max_exponent(bound.kind)) return true;
  bool may_overflow = (int)magnitude_bits > float_max_exponent(bound.kind);
  if (may_overflow && (float_is_infinite(bound) || format->specials != SPECIALS_IEEE)) return false;
  Wide magnitude;
  return !float_to_wide(arena, float_with_sign(bound, false), magnitude_bits + 1, false, &magnitude) ||
         wide_active_bits(magnitude) <= format->precision;
}

// Which outcomes a comparison of an integer of this width with `bound` can have.
static unsigned possible_outcomes(Arena *arena, Float bound, unsigned width, bool is_signed) {
  Float least = float_from_wide(bound.kind, wide_min(arena, width, is_signed), is_signed);
  Float greatest = float_from_wide(bound.kind, wide_max(arena, width, is_signed), is_signed);
  if (float_compare(greatest, bound) == FLOAT_LESS) return LESS;
  if (float_compare(least, bound) == FLOAT_GREATER) return GREATER;
  bool is_whole = float_compare(float_round_to_integer(bound, ROUND_TO_ZERO), bound) == FLOAT_EQUAL;
  return is_whole ? ORDERED : LESS | GREATER;
}

// sitofp(x) < 4.5 -> x <= 4, and likewise for uitofp and each predicate; or -> true or false
static bool compare_as_integers(Rewriter *rewriter, Op *op) {
  Op *cast = value_op(arith_lhs(op));
  bool is_signed = op_is(cast, &arith_sitofp);
  if (!is_signed && !op_is(cast, &arith_uitofp)) return false;
  Attr *constant = value_constant(arith_rhs(op));
  if (!attr_is(constant, ATTR_FLOAT) || is_nan_constant(constant)) return false;

  LOCAL_ARENA(arena);
  Float bound = attr_float_value(constant);
  unsigned width = type_width(cast_from(cast));
  if (!width || !rounding_keeps_order(&arena, bound, width, is_signed)) return false;
  unsigned possible = possible_outcomes(&arena, bound, width, is_signed);
  unsigned wanted = float_outcomes[arith_cmpf_predicate(op)] & possible;
  if (!wanted || wanted == possible)
    return rewriter_replace_with_value(rewriter, op, arith_build_bool(rewriter, wanted != 0));

  Wide whole;
  if (!float_to_wide(&arena, bound, width, is_signed, &whole)) return false;
  // A fraction's whole part lies on the side of it that is nearer to zero.
  if (!(possible & EQUAL) && wanted == (float_is_negative(bound) ? GREATER : LESS)) wanted |= EQUAL;
  Value *rhs = arith_build_constant(rewriter, attr_wide(cast_from(cast), whole));
  return rewriter_replace_with_value(rewriter, op,
                                     arith_build_cmpi(rewriter, predicate_for(wanted, is_signed), cast_in(cast), rhs));
}

const OpDef arith_cmpf = {
    .name = "arith.cmpf",
    .signature = "(lhs: T, rhs: T) -> (result: BoolsOf<T>) {predicate: FloatPredicate, fastmath: FastMath = none}"
                 " where T: FloatLike",
    .format = "$predicate `,` $lhs `,` $rhs " FASTMATH_SYNTAX " attr-dict `:` type($lhs)",
    .traits = PURE | ELEMENTWISE,
    .fold = fold_cmpf,
    .patterns = PATTERNS(compare_as_integers),
};

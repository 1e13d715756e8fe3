// The math ops whose results are exact: those on integers, signs, rounding to integers and classification.
#include "dialect/math/math.h"

#include "dialect/arith/helpers.h"

// The `data` of each op here is its calculation.
static FoldStatus fold_exactly(Fold *fold) { return fold_elements(fold, *(const Calculation *)op_def(fold->op)->data); }

#define EXACT(mnemonic, shape, fold_hook, calculation)                                                                 \
  const OpDef math_##mnemonic = {                                                                                      \
      .name = "math." #mnemonic,                                                                                       \
      shape,                                                                                                           \
      .traits = PURE | ELEMENTWISE,                                                                                    \
      .fold = fold_hook,                                                                                               \
      .data = &(const Calculation){calculation},                                                                       \
  }

static bool magnitude(Calculator *c) {
  return calculated_int(c, wide_is_negative(c->a.integer) ? wide_neg(c->arena, c->a.integer) : c->a.integer);
}

static bool calculated_count(Calculator *c, unsigned count) {
  return calculated_int(c, wide_from_uint(c->arena, c->a.integer.width, count));
}
static bool leading_zeros(Calculator *c) { return calculated_count(c, wide_leading_zeros(c->a.integer)); }
static bool trailing_zeros(Calculator *c) { return calculated_count(c, wide_trailing_zeros(c->a.integer)); }
static bool population(Calculator *c) { return calculated_count(c, wide_popcount(c->a.integer)); }

// A power is left unfolded if the width times the bits of its exponent is more.
enum { POWER_WORK_LIMIT = 1 << 24 };

// The power is signed. With a negative one, 0 has no result, and all but 1 and -1 give 0.
static bool integer_power(Calculator *c) {
  Wide base = c->a.integer, power = c->b.integer, result = wide_from_uint(c->arena, base.width, 1);
  if (wide_is_negative(power)) {
    if (wide_is_zero(base)) return false;
    if (!wide_is_one(base) && !wide_is_all_ones(base)) return calculated_count(c, 0);
  }
  if ((uint64_t)base.width * wide_active_bits(power) > POWER_WORK_LIMIT) return false;
  for (unsigned bit = 0, end = wide_active_bits(power); bit < end; bit++) {
    if (wide_bit(power, bit)) result = wide_mul(c->arena, result, base);
    if (wide_is_one(base) || wide_is_zero(result)) break;
    base = wide_mul(c->arena, base, base);
  }
  return calculated_int(c, result);
}

#define INT_UNARY                                                                                                      \
  .signature = "(operand: T) -> (result: T) where T: IntegerLike", .format = "$operand attr-dict `:` type($result)"

EXACT(absi, INT_UNARY, fold_exactly, magnitude);
EXACT(ctlz, INT_UNARY, fold_exactly, leading_zeros);
EXACT(cttz, INT_UNARY, fold_exactly, trailing_zeros);
EXACT(ctpop, INT_UNARY, fold_exactly, population);
EXACT(ipowi, INT_BINARY, fold_exactly, integer_power);

static bool clear_sign(Calculator *c) { return calculated_float(c, float_with_sign(c->a.real, false)); }
static bool copy_sign(Calculator *c) {
  return calculated_float(c, float_with_sign(c->a.real, float_is_negative(c->b.real)));
}

EXACT(absf, FLOAT_UNARY, fold_exactly, clear_sign);
EXACT(copysign, FLOAT_BINARY, fold_exactly, copy_sign);

static bool calculated_whole(Calculator *c, Rounding rounding) {
  return calculated_float(c, float_round_to_integer(c->a.real, rounding));
}
static bool round_up(Calculator *c) { return calculated_whole(c, ROUND_UP); }
static bool round_down(Calculator *c) { return calculated_whole(c, ROUND_DOWN); }
static bool round_to_even(Calculator *c) { return calculated_whole(c, ROUND_NEAREST_EVEN); }

EXACT(ceil, FLOAT_UNARY, fold_exactly, round_up);
EXACT(floor, FLOAT_UNARY, fold_exactly, round_down);
EXACT(roundeven, FLOAT_UNARY, fold_exactly, round_to_even);

static bool is_finite(Calculator *c) {
  return calculated_bool(c, !float_is_nan(c->a.real) && !float_is_infinite(c->a.real));
}
static bool is_infinite(Calculator *c) { return calculated_bool(c, float_is_infinite(c->a.real)); }
static bool is_nan(Calculator *c) { return calculated_bool(c, float_is_nan(c->a.real)); }
static bool is_normal(Calculator *c) {
  return calculated_bool(c, float_class(c->a.real) == FLOAT_FINITE && !float_is_subnormal(c->a.real));
}

// Only scalars and splats fold.
static FoldStatus fold_class(Fold *fold) {
  Float value;
  return match_float(fold->constants[ARITH_IN], &value) ? fold_exactly(fold) : FOLD_FAILED;
}

#define CLASSIFICATION                                                                                                 \
  .signature = "(operand: T) -> (result: BoolsOf<T>) " FASTMATH_ATTR " where T: FloatLike",                            \
  .format = "$operand attr-dict `:` type($operand)"

EXACT(isfinite, CLASSIFICATION, fold_class, is_finite);
EXACT(isinf, CLASSIFICATION, fold_class, is_infinite);
EXACT(isnan, CLASSIFICATION, fold_class, is_nan);
EXACT(isnormal, CLASSIFICATION, fold_class, is_normal);

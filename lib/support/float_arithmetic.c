// Float arithmetic. Formats up to f64 compute in the host's double, whose precision is either theirs or more than twice
// theirs, so that rounding again is harmless. The wider ones compute exactly, and round once.
#include "support/float_parts.h"

#include <math.h>

static bool fits_double(Float value) { return value.kind <= FLOAT_F64; }
static bool is_finite_or_zero(Float value) { return float_class(value) <= FLOAT_FINITE; }

// The result when no operand is a NaN. An invalid operation gives a positive NaN, whatever the host's.
static Float rounded(FloatKind kind, double result) { return float_from_double(kind, isnan(result) ? NAN : result); }

// A double of the same class and sign, for the cases that the size of an operand does not decide.
static double stand_in(Float value) {
  if (fits_double(value)) return float_to_double(value);
  FloatClass class = float_class(value);
  return copysign(class == FLOAT_ZERO ? 0 : class == FLOAT_FINITE ? 1 : INFINITY, float_is_negative(value) ? -1 : 1);
}

// Loads significand * 2^(exponent - base), with its sign.
static void load(mp_int *number, FloatParts parts, int base) {
  bignum_from_uint128(number, parts.significand);
  mp_must(mp_mul_2d(number, parts.exponent - base, number));
  if (parts.negative) mp_must(mp_neg(number, number));
}

static Float exact_fma(FloatKind kind, FloatParts a, FloatParts b, FloatParts c) {
  LOCAL_BIGNUM(sum);
  LOCAL_BIGNUM(term);
  int base = MIN(a.exponent + b.exponent, c.exponent);
  load(&sum, a, base - b.exponent);
  load(&term, b, b.exponent);
  mp_must(mp_mul(&sum, &term, &sum));
  load(&term, c, base);
  mp_must(mp_add(&sum, &term, &sum));
  bool negative = mp_iszero(&sum) ? a.negative != b.negative && c.negative : mp_isneg(&sum);
  return float_from_bignum(kind, negative, &sum, base, false);
}

static Float exact_division(Float dividend, Float divisor, bool wants_remainder) {
  FloatParts a = float_decode(dividend), b = float_decode(divisor);
  enum { EXTRA_BITS = 256 }; // more than the bits of the divisor and the result together
  LOCAL_BIGNUM(left);
  LOCAL_BIGNUM(right);
  LOCAL_BIGNUM(remainder);
  int base = MIN(a.exponent, b.exponent);
  load(&left, a, wants_remainder ? base : a.exponent - EXTRA_BITS);
  load(&right, b, wants_remainder ? base : b.exponent);
  mp_must(mp_div(&left, &right, &left, &remainder));
  if (wants_remainder) return float_from_bignum(dividend.kind, a.negative, &remainder, base, false);
  int exponent = a.exponent - EXTRA_BITS - b.exponent;
  return float_from_bignum(dividend.kind, a.negative != b.negative, &left, exponent, !mp_iszero(&remainder));
}

static bool either_nan(Float a, Float b) { return float_is_nan(a) || float_is_nan(b); }
static Float first_nan(Float a, Float b) { return float_quiet(float_is_nan(a) ? a : b); }

static bool needs_exact(Float a, Float b) { return !fits_double(a) && is_finite_or_zero(a) && is_finite_or_zero(b); }

static Float add(Float a, Float b, bool subtract) {
  if (either_nan(a, b)) return first_nan(a, b);
  if (!needs_exact(a, b)) return rounded(a.kind, subtract ? stand_in(a) - stand_in(b) : stand_in(a) + stand_in(b));
  return exact_fma(a.kind, float_decode(b), (FloatParts){1, 0, FLOAT_FINITE, subtract}, float_decode(a));
}

Float float_add(Float a, Float b) { return add(a, b, false); }
Float float_sub(Float a, Float b) { return add(a, b, true); }

Float float_mul(Float a, Float b) {
  if (either_nan(a, b)) return first_nan(a, b);
  if (!needs_exact(a, b)) return rounded(a.kind, stand_in(a) * stand_in(b));
  return exact_fma(a.kind, float_decode(a), float_decode(b), (FloatParts){.class = FLOAT_ZERO, .negative = true});
}

Float float_div(Float a, Float b) {
  if (either_nan(a, b)) return first_nan(a, b);
  if (!needs_exact(a, b) || float_is_zero(b)) return rounded(a.kind, stand_in(a) / stand_in(b));
  return exact_division(a, b, false);
}

Float float_mod(Float a, Float b) {
  if (either_nan(a, b)) return first_nan(a, b);
  if (is_finite_or_zero(a) && float_is_infinite(b)) return a;
  if (!needs_exact(a, b) || float_is_zero(b)) return rounded(a.kind, fmod(stand_in(a), stand_in(b)));
  return exact_division(a, b, true);
}

Float float_round_to_integer(Float value, Rounding rounding) {
  FloatParts parts = float_decode(value);
  if (parts.class != FLOAT_FINITE || parts.exponent >= 0) return float_quiet(value);
  bool exact;
  parts.significand = float_shift_and_round(parts, -parts.exponent, false, rounding, &exact);
  parts.exponent = 0;
  return float_encode(value.kind, parts, false, rounding, NULL);
}

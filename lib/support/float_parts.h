// Floats taken apart and put together, for the float module's own use.
#pragma once

#include "support/bignum.h"
#include "support/float.h"

// A finite value is significand * 2^exponent. A NaN has its payload at the top of the significand.
typedef struct FloatParts {
  uint128_t significand;
  int exponent;
  FloatClass class;
  bool negative;
} FloatParts;

FloatParts float_decode(Float value);
// Rounds the parts to a format. `sticky` says that nonzero bits below the significand were dropped.
Float float_encode(FloatKind kind, FloatParts parts, bool sticky, Rounding rounding, bool *exact);
// Rounds magnitude * 2^exponent to nearest, consuming `magnitude`.
Float float_from_bignum(FloatKind kind, bool negative, mp_int *magnitude, int exponent, bool sticky);
// significand / 2^shift, rounded to an integer. Clears `*exact` if that changed it.
uint128_t float_shift_and_round(FloatParts parts, int shift, bool sticky, Rounding rounding, bool *exact);

static inline int bit_length(uint128_t value) {
  uint64_t high = (uint64_t)(value >> 64), low = (uint64_t)value;
  return high ? 128 - __builtin_clzll(high) : low ? 64 - __builtin_clzll(low) : 0;
}

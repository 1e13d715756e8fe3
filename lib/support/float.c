// The float formats: their encodings, and conversions to and from them.
#include "support/float_parts.h"

#include <math.h>

const FloatFormat float_formats[FLOAT_KIND_COUNT] = {
    // name, width, exponent bits, precision, bias
    [FLOAT_F4E2M1FN] = {"f4E2M1FN", 4, 2, 2, 1, .specials = SPECIALS_NONE},
    [FLOAT_F6E2M3FN] = {"f6E2M3FN", 6, 2, 4, 1, .specials = SPECIALS_NONE},
    [FLOAT_F6E3M2FN] = {"f6E3M2FN", 6, 3, 3, 3, .specials = SPECIALS_NONE},
    [FLOAT_F8E5M2] = {"f8E5M2", 8, 5, 3, 15, .specials = SPECIALS_IEEE},
    [FLOAT_F8E4M3] = {"f8E4M3", 8, 4, 4, 7, .specials = SPECIALS_IEEE},
    [FLOAT_F8E4M3FN] = {"f8E4M3FN", 8, 4, 4, 7, .specials = SPECIALS_NAN_ALL_ONES},
    [FLOAT_F8E5M2FNUZ] = {"f8E5M2FNUZ", 8, 5, 3, 16, .specials = SPECIALS_NAN_NEGATIVE_ZERO},
    [FLOAT_F8E4M3FNUZ] = {"f8E4M3FNUZ", 8, 4, 4, 8, .specials = SPECIALS_NAN_NEGATIVE_ZERO},
    [FLOAT_F8E4M3B11FNUZ] = {"f8E4M3B11FNUZ", 8, 4, 4, 11, .specials = SPECIALS_NAN_NEGATIVE_ZERO},
    [FLOAT_F8E3M4] = {"f8E3M4", 8, 3, 5, 3, .specials = SPECIALS_IEEE},
    [FLOAT_F8E8M0FNU] = {"f8E8M0FNU", 8, 8, 1, 127, .specials = SPECIALS_NAN_ALL_ONES, .only_positive = true},
    [FLOAT_BF16] = {"bf16", 16, 8, 8, 127, .specials = SPECIALS_IEEE},
    [FLOAT_F16] = {"f16", 16, 5, 11, 15, .specials = SPECIALS_IEEE},
    [FLOAT_TF32] = {"tf32", 19, 8, 11, 127, .specials = SPECIALS_IEEE},
    [FLOAT_F32] = {"f32", 32, 8, 24, 127, .specials = SPECIALS_IEEE},
    [FLOAT_F64] = {"f64", 64, 11, 53, 1023, .specials = SPECIALS_IEEE},
    [FLOAT_F80] = {"f80", 80, 15, 64, 16383, .specials = SPECIALS_IEEE, .stores_leading_one = true},
    [FLOAT_F128] = {"f128", 128, 15, 113, 16383, .specials = SPECIALS_IEEE},
};

static uint128_t bit(int index) { return (uint128_t)1 << index; }
static int stored_bits(const FloatFormat *format) { return format->precision - !format->stores_leading_one; }
static int top_field(const FloatFormat *format) { return (1 << format->exponent_bits) - 1; }
static uint128_t sign_bit(const FloatFormat *format) { return format->only_positive ? 0 : bit(format->width - 1); }
static uint128_t magnitude_mask(const FloatFormat *format) {
  return bit(stored_bits(format) + format->exponent_bits) - 1;
}

static uint128_t infinity_bits(const FloatFormat *format) {
  uint128_t leading = format->stores_leading_one ? bit(format->precision - 1) : 0;
  return (uint128_t)top_field(format) << stored_bits(format) | leading;
}

static uint128_t largest_bits(const FloatFormat *format) {
  if (format->specials == SPECIALS_IEEE) return ((uint128_t)top_field(format) << stored_bits(format)) - 1;
  return magnitude_mask(format) - (format->specials == SPECIALS_NAN_ALL_ONES);
}

static FloatParts special(FloatClass class, bool negative, uint128_t payload) {
  return (FloatParts){payload, 0, class, negative};
}

FloatParts float_decode(Float value) {
  const FloatFormat *format = &float_formats[value.kind];
  bool negative = value.bits & sign_bit(format);
  uint128_t magnitude = value.bits & magnitude_mask(format), leading = bit(format->precision - 1);
  uint128_t significand = magnitude & (bit(stored_bits(format)) - 1);
  int field = (int)(magnitude >> stored_bits(format));
  if (format->specials == SPECIALS_NAN_NEGATIVE_ZERO && negative && !magnitude) return special(FLOAT_NAN, true, 0);
  if (format->specials == SPECIALS_NAN_ALL_ONES && magnitude > largest_bits(format))
    return special(FLOAT_NAN, negative, format->only_positive ? 0 : significand << (129 - format->precision));
  bool is_unnormal = format->stores_leading_one && field && !(significand & leading);
  if (format->specials == SPECIALS_IEEE && (field == top_field(format) || is_unnormal)) {
    FloatClass class = magnitude == infinity_bits(format) ? FLOAT_INFINITE : FLOAT_NAN;
    return special(class, negative, (significand & (leading - 1)) << (129 - format->precision));
  }
  if (field || format->only_positive)
    significand |= leading;
  else
    field = 1;
  int exponent = field - format->bias - (format->precision - 1);
  return (FloatParts){significand, exponent, significand ? FLOAT_FINITE : FLOAT_ZERO, negative};
}

uint128_t float_shift_and_round(FloatParts parts, int shift, bool sticky, Rounding rounding, bool *exact) {
  uint128_t all = parts.significand, kept = shift <= 0 ? all << -shift : shift < 128 ? all >> shift : 0;
  bool half = shift > 0 && shift <= 128 && (all >> (shift - 1) & 1);
  bool below_half = sticky || (shift > 1 && (shift > 128 ? all : all & (bit(shift - 1) - 1)));
  if (!half && !below_half) return kept;
  *exact = false;
  switch (rounding) {
  case ROUND_NEAREST_EVEN: return kept + (half && (below_half || (kept & 1)));
  case ROUND_NEAREST_AWAY: return kept + half;
  case ROUND_DOWN: return kept + parts.negative;
  case ROUND_UP: return kept + !parts.negative;
  default: return kept;
  }
}

// A quiet NaN, with as much of the payload as fits.
static uint128_t nan_bits(const FloatFormat *format, FloatParts parts, bool *exact) {
  uint128_t sign = parts.negative ? sign_bit(format) : 0;
  if (format->specials != SPECIALS_IEEE) {
    *exact = false;
    if (format->specials == SPECIALS_NAN_NEGATIVE_ZERO) return sign_bit(format);
    return sign | magnitude_mask(format);
  }
  int dropped = 129 - format->precision;
  uint128_t payload = parts.significand >> dropped | bit(format->precision - 2);
  if (parts.significand && payload << dropped != parts.significand) *exact = false;
  return sign | infinity_bits(format) | payload;
}

static uint128_t overflow_bits(const FloatFormat *format, bool negative, bool to_infinity, bool *exact) {
  uint128_t sign = negative ? sign_bit(format) : 0;
  if (to_infinity && format->specials == SPECIALS_IEEE) return sign | infinity_bits(format);
  *exact = false;
  if (!to_infinity || format->specials == SPECIALS_NONE) return sign | largest_bits(format);
  return nan_bits(format, special(FLOAT_NAN, negative, 0), exact);
}

static uint128_t zero_bits(const FloatFormat *format, bool negative, bool *exact) {
  bool has_negative_zero = !format->only_positive && format->specials != SPECIALS_NAN_NEGATIVE_ZERO;
  if (format->only_positive || (negative && !has_negative_zero)) *exact = false;
  return negative && has_negative_zero ? sign_bit(format) : 0;
}

static uint128_t finite_bits(const FloatFormat *format, FloatParts parts, bool sticky, Rounding rounding, bool *exact) {
  int precision = format->precision, least = !format->only_positive - format->bias;
  int exponent = MAX(parts.exponent + bit_length(parts.significand) - 1, least);
  uint128_t significand =
      float_shift_and_round(parts, exponent - (precision - 1) - parts.exponent, sticky, rounding, exact);
  if (!significand) return zero_bits(format, parts.negative, exact);
  if (significand >> precision) {
    significand >>= 1;
    exponent++;
  }
  int field = significand >> (precision - 1) ? exponent + format->bias : 0;
  uint128_t magnitude = (uint128_t)field << stored_bits(format) | (significand & (bit(stored_bits(format)) - 1));
  if (field <= top_field(format) && magnitude <= largest_bits(format))
    return (parts.negative ? sign_bit(format) : 0) | magnitude;
  *exact = false;
  bool stays_finite = rounding == ROUND_TO_ZERO || rounding == (parts.negative ? ROUND_UP : ROUND_DOWN);
  return overflow_bits(format, parts.negative, !stays_finite, exact);
}

Float float_encode(FloatKind kind, FloatParts parts, bool sticky, Rounding rounding, bool *exact) {
  const FloatFormat *format = &float_formats[kind];
  bool ignored;
  if (!exact) exact = &ignored;
  *exact = true;
  if (parts.class == FLOAT_FINITE && !parts.significand) parts.class = FLOAT_ZERO;
  if (format->only_positive && parts.negative && parts.class != FLOAT_ZERO) parts.class = FLOAT_NAN;
  switch (parts.class) {
  case FLOAT_NAN: return (Float){nan_bits(format, parts, exact), kind};
  case FLOAT_INFINITE: return (Float){overflow_bits(format, parts.negative, true, exact), kind};
  case FLOAT_ZERO: return (Float){zero_bits(format, parts.negative, exact), kind};
  default: return (Float){finite_bits(format, parts, sticky, rounding, exact), kind};
  }
}

Float float_from_bignum(FloatKind kind, bool negative, mp_int *magnitude, int exponent, bool sticky) {
  int excess = mp_count_bits(magnitude) - 128;
  if (excess > 0) {
    sticky |= mp_cnt_lsb(magnitude) < excess;
    mp_must(mp_div_2d(magnitude, excess, magnitude, NULL));
    exponent += excess;
  }
  FloatParts parts = {bignum_to_uint128(magnitude), exponent, FLOAT_FINITE, negative};
  return float_encode(kind, parts, sticky, ROUND_NEAREST_EVEN, NULL);
}

FloatClass float_class(Float value) { return float_decode(value).class; }
bool float_is_negative(Float value) { return value.bits & sign_bit(&float_formats[value.kind]); }

bool float_is_subnormal(Float value) {
  FloatParts parts = float_decode(value);
  return parts.class == FLOAT_FINITE && bit_length(parts.significand) < float_formats[value.kind].precision;
}

Float float_with_sign(Float value, bool negative) {
  const FloatFormat *format = &float_formats[value.kind];
  uint128_t magnitude = value.bits & magnitude_mask(format);
  if (format->specials == SPECIALS_NAN_NEGATIVE_ZERO && !magnitude) return value;
  return (Float){magnitude | (negative ? sign_bit(format) : 0), value.kind};
}

Float float_quiet(Float value) {
  const FloatFormat *format = &float_formats[value.kind];
  if (format->specials == SPECIALS_IEEE && float_is_nan(value)) value.bits |= bit(format->precision - 2);
  return value;
}

FloatOrder float_compare(Float a, Float b) {
  if (float_is_nan(a) || float_is_nan(b)) return FLOAT_UNORDERED;
  uint128_t mask = magnitude_mask(&float_formats[a.kind]);
  __int128 left = (__int128)(a.bits & mask), right = (__int128)(b.bits & mask);
  if (float_is_negative(a)) left = -left;
  if (float_is_negative(b)) right = -right;
  return left < right ? FLOAT_LESS : left == right ? FLOAT_EQUAL : FLOAT_GREATER;
}

Float float_convert(Float value, FloatKind kind, Rounding rounding, bool *exact) {
  return float_encode(kind, float_decode(value), false, rounding, exact);
}

static Float of_double(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return (Float){bits, FLOAT_F64};
}

bool float_is(Float value, double number) {
  bool exact;
  return float_convert(of_double(number), value.kind, ROUND_NEAREST_EVEN, &exact).bits == value.bits && exact;
}

Float float_from_double(FloatKind kind, double value) {
  if (kind == FLOAT_F64) return of_double(value);
  if (kind != FLOAT_F32 || isnan(value)) return float_convert(of_double(value), kind, ROUND_NEAREST_EVEN, NULL);
  float single = (float)value;
  uint32_t bits;
  memcpy(&bits, &single, sizeof bits);
  return (Float){bits, kind};
}

double float_to_double(Float value) {
  uint64_t bits = (uint64_t)value.bits;
  float single;
  memcpy(&single, &bits, sizeof single);
  if (value.kind == FLOAT_F32 && !isnan(single)) return single;
  if (value.kind != FLOAT_F64) bits = (uint64_t)float_convert(value, FLOAT_F64, ROUND_NEAREST_EVEN, NULL).bits;
  double result;
  memcpy(&result, &bits, sizeof result);
  return result;
}

Wide float_bits(Arena *arena, Float value) {
  return wide_from_bytes(arena, float_formats[value.kind].width, &value.bits, sizeof value.bits);
}

Float float_from_bits(FloatKind kind, Wide bits) {
  uint128_t high = bits.width > 64 ? bits.words[1] : 0;
  return (Float){high << 64 | wide_to_uint(bits), kind};
}

Float float_from_wide(FloatKind kind, Wide value, bool is_signed) {
  LOCAL_ARENA(arena);
  bool negative = is_signed && wide_is_negative(value);
  if (negative) value = wide_neg(&arena, value);
  if (value.width <= 64)
    return float_encode(kind, (FloatParts){value.word, 0, FLOAT_FINITE, negative}, false, ROUND_NEAREST_EVEN, NULL);
  LOCAL_BIGNUM(magnitude);
  bignum_from_words(&magnitude, value.words, wide_word_count(value.width));
  return float_from_bignum(kind, negative, &magnitude, 0, false);
}

bool float_to_wide(Arena *arena, Float value, unsigned width, bool is_signed, Wide *result) {
  FloatParts parts = float_decode(value);
  if (parts.class == FLOAT_NAN || parts.class == FLOAT_INFINITE) return false;
  bool exact;
  uint128_t whole = float_shift_and_round(parts, MAX(-parts.exponent, 0), false, ROUND_TO_ZERO, &exact);
  unsigned shift = whole ? (unsigned)MAX(parts.exponent, 0) : 0, bits = (unsigned)bit_length(whole) + shift;
  if (bits > width) return false;
  *result = wide_shift_left(arena, wide_from_bytes(arena, width, &whole, sizeof whole), shift);
  if (parts.negative) *result = wide_neg(arena, *result);
  return !whole || (is_signed ? wide_is_negative(*result) == parts.negative : !parts.negative);
}

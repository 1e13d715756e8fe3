// Binary floating point in all of MLIR's formats, with IEEE 754 results whatever the host.
#pragma once

#include "support/wide.h"

typedef enum FloatKind {
  FLOAT_F4E2M1FN,
  FLOAT_F6E2M3FN,
  FLOAT_F6E3M2FN,
  FLOAT_F8E5M2,
  FLOAT_F8E4M3,
  FLOAT_F8E4M3FN,
  FLOAT_F8E5M2FNUZ,
  FLOAT_F8E4M3FNUZ,
  FLOAT_F8E4M3B11FNUZ,
  FLOAT_F8E3M4,
  FLOAT_F8E8M0FNU,
  FLOAT_BF16,
  FLOAT_F16,
  FLOAT_TF32,
  FLOAT_F32,
  FLOAT_F64,
  FLOAT_F80,
  FLOAT_F128,
  FLOAT_KIND_COUNT
} FloatKind;

// What a format has besides finite numbers.
typedef enum FloatSpecials {
  SPECIALS_IEEE,              // infinities and NaNs, in the highest exponent
  SPECIALS_NAN_ALL_ONES,      // one NaN per sign
  SPECIALS_NAN_NEGATIVE_ZERO, // one NaN, in the place of -0
  SPECIALS_NONE,
} FloatSpecials;

typedef struct FloatFormat {
  char name[14];
  uint8_t width, exponent_bits;
  uint8_t precision; // bits of the significand, with the leading one
  int16_t bias;
  FloatSpecials specials;
  bool stores_leading_one; // f80
  bool only_positive;      // f8E8M0FNU: no sign, zero or subnormals
} FloatFormat;

extern const FloatFormat float_formats[FLOAT_KIND_COUNT];

typedef struct Float {
  uint128_t bits;
  FloatKind kind;
} Float;

// In the order of arith's rounding modes.
typedef enum Rounding { ROUND_NEAREST_EVEN, ROUND_DOWN, ROUND_UP, ROUND_TO_ZERO, ROUND_NEAREST_AWAY } Rounding;
typedef enum FloatClass { FLOAT_ZERO, FLOAT_FINITE, FLOAT_INFINITE, FLOAT_NAN } FloatClass;
typedef enum FloatOrder { FLOAT_LESS, FLOAT_EQUAL, FLOAT_GREATER, FLOAT_UNORDERED } FloatOrder;

FloatClass float_class(Float value);
// The sign, also of a zero or NaN.
bool float_is_negative(Float value);
bool float_is_subnormal(Float value);
static inline bool float_is_nan(Float value) { return float_class(value) == FLOAT_NAN; }
static inline bool float_is_zero(Float value) { return float_class(value) == FLOAT_ZERO; }
static inline bool float_is_infinite(Float value) { return float_class(value) == FLOAT_INFINITE; }
FloatOrder float_compare(Float a, Float b);
// Whether the value is exactly `number`, with its sign.
bool float_is(Float value, double number);

// Conversions set `*exact`, if given, to whether the value is unchanged. What is too large for a format becomes its
// infinity, else its NaN, else its largest number.
Float float_convert(Float value, FloatKind kind, Rounding rounding, bool *exact);
Float float_from_double(FloatKind kind, double value);
double float_to_double(Float value);
Float float_from_wide(FloatKind kind, Wide value, bool is_signed);
// Rounds toward zero. Fails for a NaN or a value out of range.
bool float_to_wide(Arena *arena, Float value, unsigned width, bool is_signed, Wide *result);
// The same bits as an integer of the format's width, and back.
Wide float_bits(Arena *arena, Float value);
Float float_from_bits(FloatKind kind, Wide bits);

// Arithmetic on operands of one format rounds to nearest, ties to even.
Float float_add(Float a, Float b);
Float float_sub(Float a, Float b);
Float float_mul(Float a, Float b);
Float float_div(Float a, Float b);
// As C's fmod.
Float float_mod(Float a, Float b);
Float float_with_sign(Float value, bool negative);
static inline Float float_neg(Float value) { return float_with_sign(value, !float_is_negative(value)); }
// A signalling NaN made quiet; any other value as it is.
Float float_quiet(Float value);
Float float_round_to_integer(Float value, Rounding rounding);

// Reads a valid unsigned decimal number: digits, then an optional fraction and exponent.
Float float_parse(FloatKind kind, Str text);
// Prints a form that reads back as the same bits: decimal if there is one, else the bits in hexadecimal.
// Returns whether it was decimal.
bool float_print(Buffer *out, Float value);

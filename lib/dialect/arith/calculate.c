// What the arithmetic ops compute.
#include "dialect/arith/calculate.h"

Wide int_div_signed(Arena *arena, Wide a, Wide b) { return wide_is_zero(b) ? NO_WIDE : wide_div(arena, a, b, true); }
Wide int_div_unsigned(Arena *arena, Wide a, Wide b) { return wide_is_zero(b) ? NO_WIDE : wide_div(arena, a, b, false); }
Wide int_rem_signed(Arena *arena, Wide a, Wide b) { return wide_is_zero(b) ? NO_WIDE : wide_rem(arena, a, b, true); }
Wide int_rem_unsigned(Arena *arena, Wide a, Wide b) { return wide_is_zero(b) ? NO_WIDE : wide_rem(arena, a, b, false); }

// The quotient rounded toward zero, plus `adjustment` if that left a remainder.
static Wide rounded_quotient(Arena *arena, Wide a, Wide b, bool is_signed, int adjustment) {
  if (wide_is_zero(b)) return NO_WIDE;
  Wide quotient = wide_div(arena, a, b, is_signed);
  if (!adjustment || wide_is_zero(wide_rem(arena, a, b, is_signed))) return quotient;
  return wide_add(arena, quotient, wide_from_int(arena, a.width, adjustment));
}

Wide int_ceil_div_signed(Arena *arena, Wide a, Wide b) {
  return rounded_quotient(arena, a, b, true, wide_is_negative(a) == wide_is_negative(b) ? 1 : 0);
}
Wide int_ceil_div_unsigned(Arena *arena, Wide a, Wide b) { return rounded_quotient(arena, a, b, false, 1); }
Wide int_floor_div_signed(Arena *arena, Wide a, Wide b) {
  return rounded_quotient(arena, a, b, true, wide_is_negative(a) == wide_is_negative(b) ? 0 : -1);
}

static bool is_shift_count(Wide count) { return wide_active_bits(count) <= 32 && wide_to_uint(count) < count.width; }

Wide int_shift_left(Arena *arena, Wide a, Wide count) {
  return is_shift_count(count) ? wide_shift_left(arena, a, wide_to_uint(count)) : NO_WIDE;
}
Wide int_shift_right_signed(Arena *arena, Wide a, Wide count) {
  return is_shift_count(count) ? wide_shift_right(arena, a, wide_to_uint(count), true) : NO_WIDE;
}
Wide int_shift_right_unsigned(Arena *arena, Wide a, Wide count) {
  return is_shift_count(count) ? wide_shift_right(arena, a, wide_to_uint(count), false) : NO_WIDE;
}

Wide int_max_signed(UNUSED Arena *arena, Wide a, Wide b) { return wide_compare(a, b, true) < 0 ? b : a; }
Wide int_max_unsigned(UNUSED Arena *arena, Wide a, Wide b) { return wide_compare(a, b, false) < 0 ? b : a; }
Wide int_min_signed(UNUSED Arena *arena, Wide a, Wide b) { return wide_compare(a, b, true) < 0 ? a : b; }
Wide int_min_unsigned(UNUSED Arena *arena, Wide a, Wide b) { return wide_compare(a, b, false) < 0 ? a : b; }

bool int_overflows(Arena *arena, IntFunction function, Wide a, Wide b, bool is_signed) {
  unsigned ample = 2 * a.width;
  Wide exact = function(arena, wide_resize(arena, a, ample, is_signed), wide_resize(arena, b, ample, is_signed));
  return !wide_fits(exact, a.width, is_signed);
}

// Neither is a NaN.
static bool is_less(Float a, Float b) {
  FloatOrder order = float_compare(a, b);
  return order == FLOAT_LESS || (order == FLOAT_EQUAL && float_is_negative(a) && !float_is_negative(b));
}

static Float extremum(Float a, Float b, bool greatest) {
  if (float_is_nan(a)) return float_quiet(a);
  if (float_is_nan(b)) return float_quiet(b);
  return is_less(a, b) == greatest ? b : a;
}

static Float extreme_number(Float a, Float b, bool greatest) {
  if (float_is_nan(a)) return b;
  return float_is_nan(b) ? a : extremum(a, b, greatest);
}

Float float_maximum(Float a, Float b) { return extremum(a, b, true); }
Float float_minimum(Float a, Float b) { return extremum(a, b, false); }
Float float_max_number(Float a, Float b) { return extreme_number(a, b, true); }
Float float_min_number(Float a, Float b) { return extreme_number(a, b, false); }

int float_min_exponent(FloatKind kind) { return !float_formats[kind].only_positive - float_formats[kind].bias; }

int float_max_exponent(FloatKind kind) {
  const FloatFormat *format = &float_formats[kind];
  bool highest_is_special = format->specials == SPECIALS_IEEE || format->only_positive;
  return (1 << format->exponent_bits) - 1 - highest_is_special - format->bias;
}

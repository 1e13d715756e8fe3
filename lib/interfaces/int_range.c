// Intervals, and what is left of them in a type that wraps around.
#include "interfaces/int_range.h"

DEFINE_INTERFACE(IntRangeInterface);

IntRange range_of_width(unsigned width, bool is_signed) {
  __int128 count = (__int128)1 << MIN(width, WIDEST_RANGE);
  __int128 least = is_signed ? -count / 2 : 0;
  return (IntRange){least, least + count - 1};
}

IntRange range_add(IntRange a, IntRange b) { return (IntRange){a.least + b.least, a.greatest + b.greatest}; }
IntRange range_sub(IntRange a, IntRange b) { return (IntRange){a.least - b.greatest, a.greatest - b.least}; }
IntRange range_min(IntRange a, IntRange b) { return (IntRange){MIN(a.least, b.least), MIN(a.greatest, b.greatest)}; }
IntRange range_max(IntRange a, IntRange b) { return (IntRange){MAX(a.least, b.least), MAX(a.greatest, b.greatest)}; }
IntRange range_union(IntRange a, IntRange b) { return (IntRange){MIN(a.least, b.least), MAX(a.greatest, b.greatest)}; }

IntRange range_intersection(IntRange a, IntRange b) {
  IntRange both = {MAX(a.least, b.least), MIN(a.greatest, b.greatest)};
  return both.least <= both.greatest ? both : a;
}

static IntRange scaled(IntRange range, __int128 factor) {
  return range_union(range_single(range.least * factor), range_single(range.greatest * factor));
}

IntRange range_mul(IntRange a, IntRange b) { return range_union(scaled(a, b.least), scaled(a, b.greatest)); }

static IntRange quotient(__int128 a, __int128 b, QuotientRounding rounding) {
  bool is_negative = (a < 0) != (b < 0);
  bool rounds_away = rounding == (is_negative ? QUOTIENT_FLOOR : QUOTIENT_CEILING) && a % b != 0;
  __int128 away = is_negative ? -1 : 1;
  return range_single(a / b + (rounds_away ? away : 0));
}

static IntRange divided(IntRange range, __int128 divisor, QuotientRounding rounding) {
  return range_union(quotient(range.least, divisor, rounding), quotient(range.greatest, divisor, rounding));
}

// The extremes lie at the ends of the divisors, and on each side of zero.
IntRange range_div(IntRange a, IntRange b, QuotientRounding rounding) {
  IntRange all =
      range_union(divided(a, b.least ? b.least : 1, rounding), divided(a, b.greatest ? b.greatest : -1, rounding));
  if (b.least < 0 && b.greatest > 0) all = range_union(all, range_union(a, scaled(a, -1)));
  return all;
}

ValueRange ranges_any(unsigned width) {
  return (ValueRange){range_of_width(width, true), range_of_width(width, false), width};
}

// Shifts a range by a multiple of the size of `all` until it lies within that. Gives `all` if it cannot.
static IntRange wrapped(IntRange exact, IntRange all) {
  __int128 mask = all.greatest - all.least;
  if (exact.greatest - mask > exact.least) return all;
  __int128 least = all.least + ((exact.least - all.least) & mask);
  IntRange shifted = {least, least + (exact.greatest - exact.least)};
  return range_within(shifted, all) ? shifted : all;
}

ValueRange ranges_wrapping(IntRange exact, unsigned width) {
  ValueRange any = ranges_any(width);
  return (ValueRange){wrapped(exact, any.as_signed), wrapped(exact, any.as_unsigned), width};
}

ValueRange ranges_join(ValueRange a, ValueRange b) {
  return (ValueRange){range_union(a.as_signed, b.as_signed), range_union(a.as_unsigned, b.as_unsigned), a.width};
}

ValueRange ranges_meet(ValueRange a, ValueRange b) {
  ValueRange any = ranges_any(a.width);
  IntRange as_signed = range_intersection(a.as_signed, b.as_signed);
  IntRange as_unsigned = range_intersection(a.as_unsigned, b.as_unsigned);
  return (ValueRange){range_intersection(as_signed, wrapped(as_unsigned, any.as_signed)),
                      range_intersection(as_unsigned, wrapped(as_signed, any.as_unsigned)), a.width};
}

ValueRange ranges_counting(IntRange lower, IntRange upper, unsigned width) {
  return ranges_wrapping((IntRange){lower.least, MAX(lower.least, upper.greatest - 1)}, width);
}

static ValueRange not_negative(UNUSED RangeQuery *query, UNUSED Op *op, Value *value) {
  Type *type = value_type(value);
  return ranges_wrapping((IntRange){0, range_of_type(type).greatest}, type_width(type));
}

const IntRangeInterface range_not_negative = {not_negative};

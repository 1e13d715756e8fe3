// The integer ranges of arithmetic. A rule computes exactly in one reading of the bits or in both, and wraps that.
#include "dialect/arith/range_rules.h"

ValueRange ranges_of_exact(ValueRange exact, Overflow flags) {
  ValueRange any = ranges_any(exact.width);
  if (flags & OVERFLOW_NSW) exact.as_signed = range_intersection(exact.as_signed, any.as_signed);
  if (flags & OVERFLOW_NUW) exact.as_unsigned = range_intersection(exact.as_unsigned, any.as_unsigned);
  return ranges_meet(ranges_wrapping(exact.as_signed, exact.width), ranges_wrapping(exact.as_unsigned, exact.width));
}

ValueRange ranges_addi(ValueRange a, ValueRange b, Overflow flags) {
  ValueRange exact = {range_add(a.as_signed, b.as_signed), range_add(a.as_unsigned, b.as_unsigned), a.width};
  return ranges_of_exact(exact, flags);
}

ValueRange ranges_subi(ValueRange a, ValueRange b, Overflow flags) {
  ValueRange exact = {range_sub(a.as_signed, b.as_signed), range_sub(a.as_unsigned, b.as_unsigned), a.width};
  return ranges_of_exact(exact, flags);
}

// The product of two unsigned 64-bit numbers may not fit an end.
static IntRange unsigned_product(IntRange a, IntRange b) {
  const __int128 limit = (__int128)1 << 126;
  return b.greatest && a.greatest > limit / b.greatest ? (IntRange){0, limit} : range_mul(a, b);
}

ValueRange ranges_muli(ValueRange a, ValueRange b, Overflow flags) {
  ValueRange exact = {range_mul(a.as_signed, b.as_signed), unsigned_product(a.as_unsigned, b.as_unsigned), a.width};
  return ranges_of_exact(exact, flags);
}

// Division

#define DIVISION_RULE(name, reading, rounding)                                                                         \
  ValueRange name(ValueRange a, ValueRange b, UNUSED Overflow flags) {                                                 \
    return ranges_wrapping(range_div(a.reading, b.reading, rounding), a.width);                                        \
  }

DIVISION_RULE(ranges_divsi, as_signed, QUOTIENT_TRUNCATED)
DIVISION_RULE(ranges_divui, as_unsigned, QUOTIENT_TRUNCATED)
DIVISION_RULE(ranges_ceildivsi, as_signed, QUOTIENT_CEILING)
DIVISION_RULE(ranges_ceildivui, as_unsigned, QUOTIENT_CEILING)
DIVISION_RULE(ranges_floordivsi, as_signed, QUOTIENT_FLOOR)

static IntRange remainder_of(IntRange a, IntRange b) {
  IntRange quotient = range_div(a, b, QUOTIENT_TRUNCATED);
  if (range_is_single(b) && range_is_single(quotient)) return range_sub(a, range_mul(quotient, b));
  __int128 largest = MAX(MAX(-b.least, b.greatest) - 1, 0);
  return (IntRange){MAX(MIN(a.least, 0), -largest), MIN(MAX(a.greatest, 0), largest)};
}

ValueRange ranges_remsi(ValueRange a, ValueRange b, UNUSED Overflow flags) {
  return ranges_wrapping(remainder_of(a.as_signed, b.as_signed), a.width);
}

ValueRange ranges_remui(ValueRange a, ValueRange b, UNUSED Overflow flags) {
  return ranges_wrapping(remainder_of(a.as_unsigned, b.as_unsigned), a.width);
}

// Extrema. The result is also one of the operands.

#define EXTREMUM_RULE(name, reading, choose)                                                                           \
  ValueRange name(ValueRange a, ValueRange b, UNUSED Overflow flags) {                                                 \
    return ranges_meet(ranges_wrapping(choose(a.reading, b.reading), a.width), ranges_join(a, b));                     \
  }

EXTREMUM_RULE(ranges_maxsi, as_signed, range_max)
EXTREMUM_RULE(ranges_maxui, as_unsigned, range_max)
EXTREMUM_RULE(ranges_minsi, as_signed, range_min)
EXTREMUM_RULE(ranges_minui, as_unsigned, range_min)

// Bits

// The bits that are set in all numbers of a range, and those that are set in any.
typedef struct KnownBits {
  uint64_t surely, possibly;
} KnownBits;

static KnownBits known_bits(ValueRange range) {
  uint64_t least = (uint64_t)range.as_unsigned.least, differing = least ^ (uint64_t)range.as_unsigned.greatest;
  uint64_t unknown = differing ? UINT64_MAX >> __builtin_clzll(differing) : 0;
  return (KnownBits){least & ~unknown, least | unknown};
}

ValueRange ranges_andi(ValueRange a, ValueRange b, UNUSED Overflow flags) {
  KnownBits x = known_bits(a), y = known_bits(b);
  __int128 smaller = MIN(a.as_unsigned.greatest, b.as_unsigned.greatest);
  return ranges_wrapping((IntRange){x.surely & y.surely, MIN(smaller, (__int128)(x.possibly & y.possibly))}, a.width);
}

ValueRange ranges_ori(ValueRange a, ValueRange b, UNUSED Overflow flags) {
  KnownBits x = known_bits(a), y = known_bits(b);
  __int128 larger = MAX(a.as_unsigned.least, b.as_unsigned.least);
  return ranges_wrapping((IntRange){MAX(larger, (__int128)(x.surely | y.surely)), x.possibly | y.possibly}, a.width);
}

ValueRange ranges_xori(ValueRange a, ValueRange b, UNUSED Overflow flags) {
  KnownBits x = known_bits(a), y = known_bits(b);
  uint64_t unknown = (x.surely ^ x.possibly) | (y.surely ^ y.possibly), known = (x.surely ^ y.surely) & ~unknown;
  return ranges_wrapping((IntRange){known, known | unknown}, a.width);
}

// Shifts multiply or divide by a power of two. One by the width or more may give anything.

static bool shifts_too_far(ValueRange amount) { return amount.as_unsigned.greatest >= amount.width; }

static IntRange powers_of_two(ValueRange amount) {
  return (IntRange){(__int128)1 << amount.as_unsigned.least, (__int128)1 << amount.as_unsigned.greatest};
}

ValueRange ranges_shli(ValueRange a, ValueRange b, Overflow flags) {
  if (shifts_too_far(b)) return ranges_any(a.width);
  return ranges_muli(a, (ValueRange){powers_of_two(b), powers_of_two(b), a.width}, flags);
}

static ValueRange shifted_right(IntRange range, ValueRange amount) {
  if (shifts_too_far(amount)) return ranges_any(amount.width);
  return ranges_wrapping(range_div(range, powers_of_two(amount), QUOTIENT_FLOOR), amount.width);
}

ValueRange ranges_shrsi(ValueRange a, ValueRange b, UNUSED Overflow flags) { return shifted_right(a.as_signed, b); }
ValueRange ranges_shrui(ValueRange a, ValueRange b, UNUSED Overflow flags) { return shifted_right(a.as_unsigned, b); }

// Comparisons and casts

static bool are_apart(IntRange a, IntRange b) { return a.greatest < b.least || b.greatest < a.least; }

static bool surely_holds(IntPredicate predicate, ValueRange a, ValueRange b) {
  IntRange x = int_predicate_is_signed(predicate) ? a.as_signed : a.as_unsigned;
  IntRange y = int_predicate_is_signed(predicate) ? b.as_signed : b.as_unsigned;
  switch (predicate) {
  case CMPI_EQ: return x.greatest <= y.least && y.greatest <= x.least;
  case CMPI_NE: return are_apart(x, y) || are_apart(a.as_signed, b.as_signed);
  case CMPI_SLT:
  case CMPI_ULT: return x.greatest < y.least;
  case CMPI_SLE:
  case CMPI_ULE: return x.greatest <= y.least;
  case CMPI_SGT:
  case CMPI_UGT: return x.least > y.greatest;
  default: return x.least >= y.greatest;
  }
}

ValueRange ranges_compare(IntPredicate predicate, ValueRange a, ValueRange b) {
  if (a.width > WIDEST_RANGE) return ranges_any(1);
  if (surely_holds(predicate, a, b)) return ranges_wrapping(range_single(1), 1);
  return surely_holds(int_predicate_inverse(predicate), a, b) ? ranges_wrapping(range_single(0), 1) : ranges_any(1);
}

ValueRange ranges_resize(ValueRange range, unsigned width, bool is_signed) {
  if (range.width > WIDEST_RANGE) return ranges_any(width);
  if (width > range.width) return ranges_wrapping(is_signed ? range.as_signed : range.as_unsigned, width);
  range.width = width;
  return ranges_of_exact(range, OVERFLOW_NONE);
}

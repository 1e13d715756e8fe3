// Floats to and from decimal text, with the digits that MLIR prints.
#include "support/float_parts.h"

#include <locale.h>

// digits * 10^exponent
typedef struct Decimal {
  uint128_t digits;
  int exponent;
} Decimal;

// Whether one operation on two exact doubles gives the number, which is then rounded correctly.
static bool decimal_to_double(Decimal decimal, double *result) {
  static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                  1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  if (decimal.digits >> 53 || abs(decimal.exponent) >= (int)COUNT(powers)) return false;
  double digits = (double)(int64_t)decimal.digits;
  *result = decimal.exponent < 0 ? digits / powers[-decimal.exponent] : digits * powers[decimal.exponent];
  return true;
}

// Splits off the exponent, which saturates far outside every format's range.
static int64_t take_exponent(Str *text) {
  size_t at = 0;
  while (at < text->size && (text->data[at] | 0x20) != 'e') at++;
  int64_t exponent = 0, sign = 1;
  for (size_t i = at + 1; i < text->size; i++) {
    if (text->data[i] == '-') sign = -1;
    if (is_digit(text->data[i])) exponent = MIN(exponent * 10 + (text->data[i] - '0'), INT64_MAX / 100);
  }
  text->size = at;
  return sign * exponent;
}

static size_t fraction_digits(Str mantissa) {
  size_t whole = str_before(mantissa, '.').size;
  return whole < mantissa.size ? mantissa.size - whole - 1 : 0;
}

// Reads a number that has few digits.
static bool parse_short(Str text, Decimal *decimal) {
  enum { MOST_DIGITS = 19 };
  const char *at = text.data, *end = at + text.size, *point = NULL;
  uint64_t digits = 0;
  for (; at < end && (is_digit(*at) || *at == '.'); at++) {
    if (*at == '.')
      point = at + 1;
    else
      digits = digits * 10 + (uint64_t)(*at - '0');
  }
  Str rest = str_between(at, end);
  int64_t exponent = take_exponent(&rest) - (point ? at - point : 0);
  *decimal = (Decimal){digits, (int)exponent};
  return at - text.data <= MOST_DIGITS && llabs(exponent) < 100;
}

static double parse_double(Str text) {
  Decimal decimal;
  double result;
  if (parse_short(text, &decimal) && decimal_to_double(decimal, &result)) return result;
  LOCAL_BUFFER(terminated);
  buffer_format(&terminated, "%S%c", text, '\0');
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  result = strtod_l(terminated.data, NULL, plain);
  freelocale(plain);
  return result;
}

static Float parse_exactly(FloatKind kind, Str text) {
  // No f128 has more significant digits than this, nor a decimal exponent beyond that.
  enum { DIGIT_LIMIT = 12000, EXPONENT_LIMIT = 5000 };
  int64_t exponent = take_exponent(&text) - (int64_t)fraction_digits(text), count = 0;
  bool sticky = false;
  LOCAL_BIGNUM(number);
  for (size_t i = 0; i < text.size; i++) {
    if (text.data[i] == '.' || (!count && text.data[i] == '0')) continue;
    if (count == DIGIT_LIMIT) {
      sticky |= text.data[i] != '0';
      exponent++;
      continue;
    }
    mp_must(mp_mul_d(&number, 10, &number));
    mp_must(mp_add_d(&number, (mp_digit)(text.data[i] - '0'), &number));
    count++;
  }
  exponent = MAX(MIN(exponent, EXPONENT_LIMIT), -EXPONENT_LIMIT - count);
  int headroom = 128 + (exponent < 0 ? 3 * (int)-exponent : 0);
  mp_must(mp_mul_2d(&number, headroom, &number));
  sticky |= bignum_scale(&number, 5, (int)exponent);
  return float_from_bignum(kind, false, &number, (int)exponent - headroom, sticky);
}

// Formats up to f64 go through a double, as in MLIR.
Float float_parse(FloatKind kind, Str text) {
  return kind <= FLOAT_F64 ? float_from_double(kind, parse_double(text)) : parse_exactly(kind, text);
}

// Up to the 54th.
static uint128_t power_of_five(int exponent) {
  static const uint64_t small[] = {1, 5, 25, 125, 625, 3125, 15625, 78125, 390625};
  const uint64_t ninth = 1953125, large[] = {1, ninth, ninth * ninth, ninth * ninth * ninth};
  enum { LARGEST_IN_A_WORD = 27 };
  int first = MIN(exponent, LARGEST_IN_A_WORD), second = exponent - first;
  return (uint128_t)(large[first / 9] * small[first % 9]) * (large[second / 9] * small[second % 9]);
}

static uint128_t power_of_ten(int exponent) { return power_of_five(exponent) << exponent; }

// How many low digits of a number of so many bits are cut off, before rounding to `precision` digits. 196/59 is just
// over log2(10).
static int digits_to_cut(int bits, int precision) { return MAX(bits - (precision * 196 + 58) / 59, 0) * 59 / 196; }

static Decimal expand_large(uint128_t significand, int twos, int fives, int precision) {
  LOCAL_BIGNUM(number);
  bignum_from_uint128(&number, significand);
  mp_must(mp_mul_2d(&number, twos, &number));
  bignum_scale(&number, 5, fives);
  int cut = digits_to_cut(mp_count_bits(&number), precision);
  bignum_scale(&number, 10, -cut);
  return (Decimal){bignum_to_uint128(&number), cut - fives};
}

// The exact decimal value of a finite number, cut to little more than `precision` digits.
static Decimal expand(FloatParts parts, int precision) {
  for (; parts.exponent < 0 && !(parts.significand & 1); parts.exponent++) parts.significand >>= 1;
  int fives = MAX(-parts.exponent, 0), twos = MAX(parts.exponent, 0);
  if (bit_length(parts.significand) + twos + fives * 7 / 3 >= 128)
    return expand_large(parts.significand, twos, fives, precision);
  uint128_t digits = (parts.significand << twos) * power_of_five(fives);
  int cut = digits_to_cut(bit_length(digits), precision);
  return (Decimal){cut <= fives ? parts.significand * power_of_five(fives - cut) << twos >> cut
                                : digits / power_of_ten(cut),
                   cut - fives};
}

// Takes off the last digit. Dividing one word is much the faster.
static inline unsigned pop_digit(uint128_t *number) {
  uint128_t rest = *number >> 64 ? *number / 10 : (uint64_t)*number / 10;
  unsigned digit = (unsigned)*number - (unsigned)rest * 10;
  *number = rest;
  return digit;
}

// Rounds to `precision` significant digits, and drops trailing zeros.
static Decimal to_decimal(FloatParts parts, int precision) {
  if (parts.class == FLOAT_ZERO) return (Decimal){0, 0};
  Decimal decimal = expand(parts, precision);
  bool rounds_up = false;
  for (uint128_t limit = power_of_ten(precision); decimal.digits >= limit; decimal.exponent++)
    rounds_up = pop_digit(&decimal.digits) >= 5;
  decimal.digits += rounds_up;
  for (uint128_t rest = decimal.digits; !pop_digit(&rest); decimal.exponent++) decimal.digits = rest;
  return decimal;
}

enum { MOST_PRINTED_DIGITS = 40 };

static Str spell(uint128_t digits, char room[MOST_PRINTED_DIGITS]) {
  char *end = room + MOST_PRINTED_DIGITS, *start = end;
  do *--start = (char)('0' + pop_digit(&digits));
  while (digits);
  return str_between(start, end);
}

// `d.ddde+dd`, padded with zeros to `places` digits after the point. The exponent after an `e` has two digits or more.
static void write_scientific(Buffer *out, Decimal decimal, size_t places, char letter) {
  char room[MOST_PRINTED_DIGITS];
  Str digits = spell(decimal.digits, room);
  int exponent = decimal.exponent + (int)digits.size - 1;
  buffer_char(out, digits.data[0]);
  buffer_char(out, '.');
  buffer_str(out, str_skip(digits, 1));
  if (digits.size <= places) buffer_repeat(out, '0', places + 1 - digits.size);
  buffer_char(out, letter);
  buffer_char(out, exponent < 0 ? '-' : '+');
  if (letter == 'e' && abs(exponent) < 10) buffer_char(out, '0');
  buffer_uint(out, (uint64_t)abs(exponent));
}

enum { SHORT_DIGITS = 6, PADDING_LIMIT = 3 };

static bool reads_back_as(Decimal decimal, Float value) {
  double number;
  if (value.kind <= FLOAT_F64 && decimal_to_double(decimal, &number))
    return float_from_double(value.kind, number).bits == value.bits;
  LOCAL_BUFFER(text);
  write_scientific(&text, decimal, SHORT_DIGITS, 'e');
  return float_parse(value.kind, buffer_view(&text)).bits == value.bits;
}

// Writes all the digits that the format needs. Fails for a whole number, which would lack a point.
static bool write_in_full(Buffer *out, FloatParts parts, const FloatFormat *format) {
  int precision = 2 + format->precision * 59 / 196;
  Decimal decimal = to_decimal(parts, precision);
  char room[MOST_PRINTED_DIGITS];
  Str digits = spell(decimal.digits, room);
  int whole = (int)digits.size + decimal.exponent;
  bool is_scientific = decimal.exponent > PADDING_LIMIT || whole > precision || 1 - whole > PADDING_LIMIT;
  if (!is_scientific && decimal.exponent >= 0) return false;
  if (parts.negative) buffer_char(out, '-');
  if (is_scientific) {
    write_scientific(out, decimal, 1, 'E');
    return true;
  }
  buffer_str(out, whole > 0 ? (Str){digits.data, (size_t)whole} : str("0"));
  buffer_char(out, '.');
  for (int zeros = -whole; zeros > 0; zeros--) buffer_char(out, '0');
  buffer_str(out, str_skip(digits, (size_t)MAX(whole, 0)));
  return true;
}

static bool write_decimal(Buffer *out, Float value, FloatParts parts) {
  Decimal decimal = to_decimal(parts, SHORT_DIGITS);
  if (!reads_back_as(decimal, float_with_sign(value, false)))
    return write_in_full(out, parts, &float_formats[value.kind]);
  if (parts.negative) buffer_char(out, '-');
  write_scientific(out, decimal, SHORT_DIGITS, 'e');
  return true;
}

bool float_print(Buffer *out, Float value) {
  FloatParts parts = float_decode(value);
  if (parts.class <= FLOAT_FINITE && write_decimal(out, value, parts)) return true;
  buffer_text(out, "0x");
  for (int digit = MAX(bit_length(value.bits) + 3, 4) / 4; digit--;)
    buffer_char(out, "0123456789ABCDEF"[value.bits >> 4 * digit & 15]);
  return false;
}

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

static double parse_double(Str text) {
  Str mantissa = text;
  int64_t exponent = take_exponent(&mantissa) - (int64_t)fraction_digits(mantissa);
  double result;
  if (mantissa.size < 20 && llabs(exponent) < 100) {
    uint64_t digits = 0;
    for (size_t i = 0; i < mantissa.size; i++)
      if (mantissa.data[i] != '.') digits = digits * 10 + (uint64_t)(mantissa.data[i] - '0');
    if (decimal_to_double((Decimal){digits, (int)exponent}, &result)) return result;
  }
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

static uint128_t power_of(unsigned base, int exponent) {
  uint128_t power = 1;
  for (uint128_t square = base; exponent; exponent >>= 1, square *= square)
    if (exponent & 1) power *= square;
  return power;
}

// How many low digits of a number of so many bits are cut off, before rounding to `precision` digits. 196/59 is just
// over log2(10).
static int digits_to_cut(int bits, int precision) { return MAX(bits - (precision * 196 + 58) / 59, 0) * 59 / 196; }

// The exact decimal value of a finite number, cut to little more than `precision` digits.
static Decimal expand(FloatParts parts, int precision) {
  for (; parts.exponent < 0 && !(parts.significand & 1); parts.exponent++) parts.significand >>= 1;
  int fives = MAX(-parts.exponent, 0), twos = MAX(parts.exponent, 0);
  if (bit_length(parts.significand) + twos + fives * 7 / 3 < 128) {
    uint128_t digits = (parts.significand << twos) * power_of(5, fives);
    int cut = digits_to_cut(bit_length(digits), precision);
    return (Decimal){digits / power_of(10, cut), cut - fives};
  }
  LOCAL_BIGNUM(number);
  bignum_from_uint128(&number, parts.significand);
  mp_must(mp_mul_2d(&number, twos, &number));
  bignum_scale(&number, 5, fives);
  int cut = digits_to_cut(mp_count_bits(&number), precision);
  bignum_scale(&number, 10, -cut);
  return (Decimal){bignum_to_uint128(&number), cut - fives};
}

// Up to `precision` significant digits, without trailing zeros, and the power of ten of the last.
typedef struct Digits {
  char text[40];
  int count, exponent;
} Digits;

static Digits to_digits(FloatParts parts, int precision) {
  if (parts.class == FLOAT_ZERO) return (Digits){"0", 1, 0};
  Decimal decimal = expand(parts, precision);
  bool rounds_up = false;
  for (uint128_t limit = power_of(10, precision); decimal.digits >= limit; decimal.digits /= 10, decimal.exponent++)
    rounds_up = decimal.digits % 10 >= 5;
  for (decimal.digits += rounds_up; decimal.digits % 10 == 0; decimal.exponent++) decimal.digits /= 10;
  Digits digits = {.exponent = decimal.exponent};
  for (uint128_t rest = decimal.digits; rest; rest /= 10) digits.text[digits.count++] = (char)('0' + rest % 10);
  for (int i = 0; i < digits.count / 2; i++) SWAP(digits.text[i], digits.text[digits.count - 1 - i]);
  return digits;
}

// `d.ddde+dd`, padded with zeros to `places` digits after the point.
static void write_scientific(Buffer *out, const Digits *digits, int places, char letter, int exponent_digits) {
  int exponent = digits->exponent + digits->count - 1;
  buffer_format(out, "%c.%S", digits->text[0], (Str){digits->text + 1, (size_t)digits->count - 1});
  buffer_repeat(out, '0', (size_t)MAX(places - (digits->count - 1), 0));
  buffer_format(out, "%c%c%s%d", letter, exponent < 0 ? '-' : '+', exponent_digits > 1 && abs(exponent) < 10 ? "0" : "",
                abs(exponent));
}

// Writes all the digits that the format needs. Fails for a whole number, which would lack a point.
static bool write_in_full(Buffer *out, FloatParts parts, const FloatFormat *format) {
  enum { PADDING_LIMIT = 3 };
  int precision = 2 + format->precision * 59 / 196;
  Digits digits = to_digits(parts, precision);
  int whole = digits.count + digits.exponent;
  Str text = {digits.text, (size_t)digits.count};
  if (digits.exponent > PADDING_LIMIT || whole > precision || 1 - whole > PADDING_LIMIT) {
    write_scientific(out, &digits, 1, 'E', 1);
  } else if (digits.exponent >= 0) {
    return false;
  } else if (whole > 0) {
    buffer_format(out, "%S.%S", (Str){text.data, (size_t)whole}, str_skip(text, (size_t)whole));
  } else {
    buffer_format(out, "0.%S%S", (Str){"000", (size_t)-whole}, text);
  }
  return true;
}

static bool write_decimal(Buffer *out, Float value, FloatParts parts) {
  enum { SHORT_DIGITS = 6 };
  Digits digits = to_digits(parts, SHORT_DIGITS);
  write_scientific(out, &digits, SHORT_DIGITS, 'e', 2);
  if (float_parse(value.kind, buffer_view(out)).bits == float_with_sign(value, false).bits) return true;
  out->size = 0;
  return write_in_full(out, parts, &float_formats[value.kind]);
}

bool float_print(Buffer *out, Float value) {
  FloatParts parts = float_decode(value);
  LOCAL_BUFFER(text);
  if (parts.class <= FLOAT_FINITE && write_decimal(&text, value, parts)) {
    if (parts.negative) buffer_char(out, '-');
    buffer_str(out, buffer_view(&text));
    return true;
  }
  buffer_text(out, "0x");
  for (int digit = MAX(bit_length(value.bits) + 3, 4) / 4; digit--;)
    buffer_char(out, "0123456789ABCDEF"[value.bits >> 4 * digit & 15]);
  return false;
}

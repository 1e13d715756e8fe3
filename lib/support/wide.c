// Integers of any width. Each operation has a one-word path; libtommath multiplies and divides the others.
#include "support/wide.h"

#include "support/bignum.h"

static bool is_small(Wide value) { return value.width <= 64; }
static uint64_t *new_words(Arena *arena, unsigned width) { return ARENA_NEW(arena, uint64_t, wide_word_count(width)); }

// The value that fresh words hold, once the bits above the width are cleared.
static Wide finish(unsigned width, uint64_t *words) {
  if (width <= 64) return wide_small(width, words[0]);
  if (width % 64) words[width / 64] &= (1ULL << width % 64) - 1;
  return (Wide){width, .words = words};
}

// A word of the value as if it were extended without end.
static uint64_t extended_word(Wide value, size_t index, bool with_ones) {
  size_t full = value.width / 64;
  if (index < full) return wide_words(&value)[index];
  uint64_t fill = with_ones ? ~0ULL : 0;
  return index == full && value.width % 64 ? wide_words(&value)[index] | fill << value.width % 64 : fill;
}

Wide wide_resize(Arena *arena, Wide value, unsigned width, bool is_signed) {
  bool with_ones = is_signed && wide_is_negative(value);
  if (width <= 64) return wide_small(width, extended_word(value, 0, with_ones));
  uint64_t *words = new_words(arena, width);
  for (size_t i = 0; i < wide_word_count(width); i++) words[i] = extended_word(value, i, with_ones);
  return finish(width, words);
}

Wide wide_from_int(Arena *arena, unsigned width, int64_t value) {
  return wide_resize(arena, wide_small(64, (uint64_t)value), width, true);
}

Wide wide_from_uint(Arena *arena, unsigned width, uint64_t value) {
  return wide_resize(arena, wide_small(64, value), width, false);
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words and raw element data share one byte order");

Wide wide_from_bytes(Arena *arena, unsigned width, const void *little_endian, size_t size) {
  uint64_t word = 0, *words = width <= 64 ? &word : new_words(arena, width);
  mem_copy(words, little_endian, MIN(size, 8 * wide_word_count(width)));
  return width <= 64 ? wide_small(width, word) : finish(width, words);
}

Wide wide_min(Arena *arena, unsigned width, bool is_signed) {
  return wide_shift_left(arena, wide_from_uint(arena, width, is_signed), width - 1);
}

Wide wide_max(Arena *arena, unsigned width, bool is_signed) {
  return wide_not(arena, wide_min(arena, width, is_signed));
}

// The number of leading bits that equal `bit`.
static unsigned leading_run(Wide value, bool bit) {
  for (size_t i = wide_word_count(value.width); i--;) {
    uint64_t different = extended_word(value, i, bit) ^ (bit ? ~0ULL : 0);
    if (different) return value.width - (unsigned)(64 * i + 64 - (size_t)__builtin_clzll(different));
  }
  return value.width;
}

unsigned wide_leading_zeros(Wide value) { return leading_run(value, false); }

bool wide_fits(Wide value, unsigned width, bool is_signed) {
  if (width >= value.width || wide_is_zero(value)) return true;
  return value.width - leading_run(value, is_signed && wide_is_negative(value)) + is_signed <= width;
}

unsigned wide_trailing_zeros(Wide value) {
  const uint64_t *words = wide_words(&value);
  for (size_t i = 0; i < wide_word_count(value.width); i++)
    if (words[i]) return (unsigned)(64 * i) + (unsigned)__builtin_ctzll(words[i]);
  return value.width;
}

unsigned wide_popcount(Wide value) {
  unsigned count = 0;
  for (size_t i = 0; i < wide_word_count(value.width); i++)
    count += (unsigned)__builtin_popcountll(wide_words(&value)[i]);
  return count;
}

bool wide_is_min(Wide value, bool is_signed) {
  return is_signed && value.width ? wide_trailing_zeros(value) == value.width - 1 : wide_is_zero(value);
}

bool wide_is_max(Wide value, bool is_signed) {
  if (!is_signed || !value.width) return wide_is_all_ones(value);
  return !wide_is_negative(value) && wide_popcount(value) == value.width - 1;
}

int wide_compare(Wide a, Wide b, bool is_signed) {
  if (is_signed && wide_is_negative(a) != wide_is_negative(b)) return wide_is_negative(a) ? -1 : 1;
  const uint64_t *left = wide_words(&a), *right = wide_words(&b);
  for (size_t i = wide_word_count(a.width); i--;)
    if (left[i] != right[i]) return left[i] < right[i] ? -1 : 1;
  return 0;
}

// a + b, or a + ~b + 1.
static Wide add_words(Arena *arena, Wide a, Wide b, bool subtract) {
  uint64_t *words = new_words(arena, a.width);
  uint128_t sum = subtract;
  for (size_t i = 0; i < wide_word_count(a.width); i++, sum >>= 64) {
    sum += (uint128_t)a.words[i] + (subtract ? ~b.words[i] : b.words[i]);
    words[i] = (uint64_t)sum;
  }
  return finish(a.width, words);
}

Wide wide_add(Arena *arena, Wide a, Wide b) {
  return is_small(a) ? wide_small(a.width, a.word + b.word) : add_words(arena, a, b, false);
}

Wide wide_sub(Arena *arena, Wide a, Wide b) {
  return is_small(a) ? wide_small(a.width, a.word - b.word) : add_words(arena, a, b, true);
}

Wide wide_neg(Arena *arena, Wide a) { return wide_sub(arena, wide_from_uint(arena, a.width, 0), a); }
Wide wide_not(Arena *arena, Wide a) { return wide_xor(arena, a, wide_from_int(arena, a.width, -1)); }

#define BITWISE(name, operator)                                                                                        \
  Wide name(Arena *arena, Wide a, Wide b) {                                                                            \
    if (is_small(a)) return wide_small(a.width, a.word operator b.word);                                               \
    uint64_t *words = new_words(arena, a.width);                                                                       \
    for (size_t i = 0; i < wide_word_count(a.width); i++) words[i] = a.words[i] operator b.words[i];                   \
    return finish(a.width, words);                                                                                     \
  }
BITWISE(wide_and, &)
BITWISE(wide_or, |)
BITWISE(wide_xor, ^)

typedef enum Product { PRODUCT, QUOTIENT, REMAINDER } Product;

static Wide compute_unsigned(Arena *arena, Product kind, Wide a, Wide b) {
  if (is_small(a))
    return wide_small(a.width, kind == PRODUCT    ? a.word * b.word
                               : kind == QUOTIENT ? a.word / b.word
                                                  : a.word % b.word);
  size_t count = wide_word_count(a.width);
  LOCAL_BIGNUM(left);
  LOCAL_BIGNUM(right);
  bignum_from_words(&left, a.words, count);
  bignum_from_words(&right, b.words, count);
  if (kind == PRODUCT)
    mp_must(mp_mul(&left, &right, &left));
  else
    mp_must(mp_div(&left, &right, kind == QUOTIENT ? &left : NULL, kind == REMAINDER ? &left : NULL));
  uint64_t *words = new_words(arena, a.width);
  bignum_to_words(&left, words, count);
  return finish(a.width, words);
}

static Wide negated_if(Arena *arena, Wide value, bool negate) { return negate ? wide_neg(arena, value) : value; }

// Computes on the magnitudes, and gives the result its sign.
static Wide compute(Arena *arena, Product kind, Wide a, Wide b, bool is_signed) {
  bool left = is_signed && wide_is_negative(a), right = is_signed && wide_is_negative(b);
  Wide result = compute_unsigned(arena, kind, negated_if(arena, a, left), negated_if(arena, b, right));
  return negated_if(arena, result, kind == REMAINDER ? left : left != right);
}

Wide wide_mul(Arena *arena, Wide a, Wide b) { return compute(arena, PRODUCT, a, b, !is_small(a)); }
Wide wide_div(Arena *arena, Wide a, Wide b, bool is_signed) { return compute(arena, QUOTIENT, a, b, is_signed); }
Wide wide_rem(Arena *arena, Wide a, Wide b, bool is_signed) { return compute(arena, REMAINDER, a, b, is_signed); }

Wide wide_shift_left(Arena *arena, Wide a, uint64_t count) {
  if (count >= a.width) return wide_from_uint(arena, a.width, 0);
  if (is_small(a)) return wide_small(a.width, a.word << count);
  uint64_t *words = new_words(arena, a.width);
  for (size_t from = 0, to = count / 64; to < wide_word_count(a.width); from++, to++) {
    uint128_t window = (uint128_t)a.words[from] << 64 | (from ? a.words[from - 1] : 0);
    words[to] = (uint64_t)(window << count % 64 >> 64);
  }
  return finish(a.width, words);
}

Wide wide_shift_right(Arena *arena, Wide a, uint64_t count, bool is_signed) {
  bool with_ones = is_signed && wide_is_negative(a);
  count = MIN(count, a.width);
  uint64_t word, *words = is_small(a) ? &word : new_words(arena, a.width);
  for (size_t to = 0, from = count / 64; to < wide_word_count(a.width); to++, from++) {
    uint128_t window = (uint128_t)extended_word(a, from + 1, with_ones) << 64 | extended_word(a, from, with_ones);
    words[to] = (uint64_t)(window >> count % 64);
  }
  return is_small(a) ? wide_small(a.width, word) : finish(a.width, words);
}

// The most decimal digits that always fit in a word, and ten to that power.
enum { WORD_DIGITS = 19 };
static const uint64_t word_of_digits = 10000000000000000000ULL;

static bool read_hexadecimal(Str digits, uint64_t *words, size_t count) {
  for (size_t i = 0; i < digits.size; i++) {
    uint64_t digit = hex_digit_value(digits.data[digits.size - 1 - i]);
    if (!digit) continue;
    if (i / 16 >= count) return false;
    words[i / 16] |= digit << i % 16 * 4;
  }
  return true;
}

static bool read_decimal(Str digits, uint64_t *words, size_t count) {
  if (digits.size > WIDE_DECIMAL_DIGITS) return false;
  for (size_t used = 0, at = 0; at < digits.size;) {
    uint64_t piece = 0, scale = 1;
    for (; at < digits.size && scale < word_of_digits; at++, scale *= 10)
      piece = piece * 10 + (uint64_t)(digits.data[at] - '0');
    uint128_t carry = piece;
    for (size_t i = 0; i < used; i++, carry >>= 64) {
      carry += (uint128_t)words[i] * scale;
      words[i] = (uint64_t)carry;
    }
    if (carry && used == count) return false;
    if (carry) words[used++] = (uint64_t)carry;
  }
  return true;
}

bool wide_parse(Arena *arena, Str digits, unsigned width, Wide *result) {
  size_t count = wide_word_count(width);
  uint64_t word = 0, *words = width <= 64 ? &word : new_words(arena, width);
  bool is_hexadecimal = digits.size > 2 && digits.data[1] == 'x';
  if (!(is_hexadecimal ? read_hexadecimal(str_skip(digits, 2), words, count) : read_decimal(digits, words, count)))
    return false;
  if (width < 64 * count && words[count - 1] >> width % 64) return false;
  *result = width <= 64 ? wide_small(width, word) : finish(width, words);
  return true;
}

// Divides the words in place by word_of_digits, and returns the remainder.
static uint64_t take_digits(uint64_t *words, size_t count) {
  uint128_t rest = 0;
  for (size_t i = count; i--; rest %= word_of_digits) {
    rest = rest << 64 | words[i];
    words[i] = (uint64_t)(rest / word_of_digits);
  }
  return (uint64_t)rest;
}

void wide_print(Buffer *out, Wide value, bool is_signed) {
  LOCAL_ARENA(arena);
  bool negative = is_signed && wide_is_negative(value);
  if (negative) buffer_char(out, '-');
  value = negated_if(&arena, value, negative);
  size_t count = wide_word_count(wide_active_bits(value)), pieces = 0;
  if (count == 1) {
    buffer_uint(out, wide_to_uint(value));
    return;
  }
  if (wide_active_bits(value) > WIDE_ARITHMETIC_LIMIT) {
    buffer_text(out, "0x");
    for (size_t i = (wide_active_bits(value) + 7) / 8; i--;) buffer_hex(out, (const char *)value.words + i, 1);
    return;
  }
  uint64_t *words = arena_copy(&arena, value.words, count * sizeof *words);
  uint64_t *piece = ARENA_NEW(&arena, uint64_t, 2 * count);
  for (; count; count -= !words[count - 1]) piece[pieces++] = take_digits(words, count);
  buffer_uint(out, piece[--pieces]);
  while (pieces--) {
    char *digits = buffer_extend(out, WORD_DIGITS);
    for (size_t i = WORD_DIGITS; i--; piece[pieces] /= 10) digits[i] = (char)('0' + piece[pieces] % 10);
  }
}

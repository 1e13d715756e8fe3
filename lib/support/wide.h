// Two's complement integers of any width.
//
// A Wide is an immutable value. Up to 64 bits it holds its word; past that it points to words that an arena or an
// attribute owns, which is why the functions that make one take an arena. Both operands of an operation have one width.
#pragma once

#include "support/arena.h"
#include "support/buffer.h"

typedef struct Wide {
  unsigned width;
  union { // bits above the width are zero
    uint64_t word;
    const uint64_t *words; // least significant first
  };
} Wide;

static inline size_t wide_word_count(unsigned width) { return width <= 64 ? 1 : ((size_t)width + 63) / 64; }
static inline const uint64_t *wide_words(const Wide *value) { return value->width <= 64 ? &value->word : value->words; }

// The low bits of `word`, for a width of at most 64.
// Multiplying, dividing and converting to or from decimal take quadratic time, so they stop at this many bits.
enum { WIDE_ARITHMETIC_LIMIT = 1 << 17, WIDE_DECIMAL_DIGITS = WIDE_ARITHMETIC_LIMIT * 30103LL / 100000 + 1 };

// A few bytes of a source can stand for megabytes of a wide integer. Adds one to those that it has asked for so far.
static inline bool wide_storage_allows(size_t *bytes, unsigned width, size_t source_size) {
  if (width <= 64) return true;
  *bytes += width / 8;
  return *bytes / 32 <= (8 << 20) + source_size;
}
#define TOO_MUCH_WIDE_STORAGE "the wide integers of this source take over 256 MiB, and 32 times its size"

static inline Wide wide_small(unsigned width, uint64_t word) {
  return (Wide){width, .word = width < 64 ? word & ((1ULL << width) - 1) : word};
}
// These truncate or extend their input to `width`.
Wide wide_from_int(Arena *arena, unsigned width, int64_t value);
Wide wide_from_uint(Arena *arena, unsigned width, uint64_t value);
Wide wide_from_bytes(Arena *arena, unsigned width, const void *little_endian, size_t size);
Wide wide_resize(Arena *arena, Wide value, unsigned width, bool is_signed);
// The least and the greatest value of a width.
Wide wide_min(Arena *arena, unsigned width, bool is_signed);
Wide wide_max(Arena *arena, unsigned width, bool is_signed);

// The low 64 bits, zero-extended or sign-extended.
static inline uint64_t wide_to_uint(Wide value) { return *wide_words(&value); }
static inline int64_t wide_to_int(Wide value) {
  unsigned spare = value.width && value.width < 64 ? 64 - value.width : 0;
  return (int64_t)(wide_to_uint(value) << spare) >> spare;
}
// Whether the value is unchanged by truncation to `width` and extension back.
bool wide_fits(Wide value, unsigned width, bool is_signed);

static inline bool wide_bit(Wide value, unsigned index) { return wide_words(&value)[index / 64] >> (index % 64) & 1; }
static inline bool wide_is_negative(Wide value) { return value.width && wide_bit(value, value.width - 1); }
unsigned wide_leading_zeros(Wide value);
unsigned wide_trailing_zeros(Wide value);
unsigned wide_popcount(Wide value);
// The number of bits up to the highest one that is set.
static inline unsigned wide_active_bits(Wide value) { return value.width - wide_leading_zeros(value); }
static inline bool wide_is_zero(Wide value) { return value.width <= 64 ? !value.word : !wide_active_bits(value); }
static inline bool wide_is_one(Wide value) {
  return value.width <= 64 ? value.word == 1 : wide_active_bits(value) == 1;
}
static inline bool wide_is_all_ones(Wide value) { return wide_popcount(value) == value.width; }
bool wide_is_min(Wide value, bool is_signed);
bool wide_is_max(Wide value, bool is_signed);
// Negative, zero or positive.
int wide_compare(Wide a, Wide b, bool is_signed);
static inline bool wide_equal(Wide a, Wide b) { return wide_compare(a, b, false) == 0; }

// Arithmetic wraps around.
Wide wide_add(Arena *arena, Wide a, Wide b);
Wide wide_sub(Arena *arena, Wide a, Wide b);
Wide wide_mul(Arena *arena, Wide a, Wide b);
Wide wide_neg(Arena *arena, Wide a);
Wide wide_not(Arena *arena, Wide a);
Wide wide_and(Arena *arena, Wide a, Wide b);
Wide wide_or(Arena *arena, Wide a, Wide b);
Wide wide_xor(Arena *arena, Wide a, Wide b);
// Division rounds toward zero, and the remainder has the sign of `a`. `b` is not zero.
Wide wide_div(Arena *arena, Wide a, Wide b, bool is_signed);
Wide wide_rem(Arena *arena, Wide a, Wide b, bool is_signed);
// A shift by the width or more moves every bit out.
Wide wide_shift_left(Arena *arena, Wide a, uint64_t count);
Wide wide_shift_right(Arena *arena, Wide a, uint64_t count, bool is_signed);

// Reads valid decimal digits, or `0x` and hexadecimal ones. Fails if the number needs more than `width` bits.
bool wide_parse(Arena *arena, Str digits, unsigned width, Wide *result);
void wide_print(Buffer *out, Wide value, bool is_signed);

// Each loop is written once, on the compiler's generic vectors. On x86-64 it is also compiled for AVX2.
#include "support/bulk.h"

enum { LANES = 32 };

typedef uint8_t Lanes __attribute__((vector_size(LANES)));
typedef uint16_t Pairs __attribute__((vector_size(LANES)));
typedef uint64_t Words __attribute__((vector_size(LANES)));
typedef uint8_t HalfBytes __attribute__((vector_size(LANES / 2)));

#define KERNEL static ALWAYS_INLINE
#define ANY(lanes) (((Words)(lanes))[0] | ((Words)(lanes))[1] | ((Words)(lanes))[2] | ((Words)(lanes))[3])

// Defines bulk_NAME, which runs the kernel NAME.
#ifdef __x86_64__
#define DISPATCH(Result, name, parameters, ...)                                                                        \
  __attribute__((target("avx2"))) static Result name##_avx2 parameters { return name(__VA_ARGS__); }                   \
  Result bulk_##name parameters {                                                                                      \
    return __builtin_cpu_supports("avx2") ? name##_avx2(__VA_ARGS__) : name(__VA_ARGS__);                              \
  }
#else
#define DISPATCH(Result, name, parameters, ...)                                                                        \
  Result bulk_##name parameters { return name(__VA_ARGS__); }
#endif

// Up to a quote, a control character up to CR, or one of three more.
KERNEL size_t size_before(Str text, uint8_t x, uint8_t y, uint8_t z) {
  size_t size = 0;
  for (Lanes c; size + LANES <= text.size; size += LANES) {
    memcpy(&c, text.data + size, LANES);
    Lanes stops = (Lanes)((c == '"') | (c <= '\r') | (c == x) | (c == y) | (c == z));
    if (ANY(stops)) break;
  }
  for (; size < text.size; size++) {
    uint8_t c = (uint8_t)text.data[size];
    if (c == '"' || c <= '\r' || c == x || c == y || c == z) break;
  }
  return size;
}

KERNEL size_t plain_size(Str text) { return size_before(text, '\\', '\\', '\\'); }
DISPATCH(size_t, plain_size, (Str text), text)

KERNEL size_t numbers_size(Str text) { return size_before(text, '/', ':', '>'); }
DISPATCH(size_t, numbers_size, (Str text), text)

// The first digit of a pair is its low byte.
KERNEL bool hex_decode(const char *digits, size_t count, char *bytes) {
  Lanes c, invalid = {0};
  for (; count >= LANES / 2; count -= LANES / 2, digits += LANES, bytes += LANES / 2) {
    memcpy(&c, digits, LANES);
    Lanes is_letter = (Lanes)((Lanes)((c | 0x20) - 'a') <= 5);
    invalid |= (Lanes)((Lanes)(c - '0') > 9) & ~is_letter;
    Pairs values = (Pairs)((c & 15) + (is_letter & 9));
    HalfBytes decoded = __builtin_convertvector(values << 4 | values >> 8, HalfBytes);
    memcpy(bytes, &decoded, sizeof decoded);
  }
  for (; count; count--, digits += 2) {
    if (!is_hex_digit(digits[0]) || !is_hex_digit(digits[1])) return false;
    *bytes++ = (char)(hex_digit_value(digits[0]) << 4 | hex_digit_value(digits[1]));
  }
  return !ANY(invalid);
}
DISPATCH(bool, hex_decode, (const char *digits, size_t count, char *bytes), digits, count, bytes)

KERNEL void hex_encode(const char *bytes, size_t count, char *digits) {
  for (HalfBytes half; count >= LANES / 2; count -= LANES / 2, digits += LANES, bytes += LANES / 2) {
    memcpy(&half, bytes, sizeof half);
    Pairs wide = __builtin_convertvector(half, Pairs);
    Lanes values = (Lanes)(wide >> 4 | (wide & 15) << 8);
    Lanes c = values + '0' + ((Lanes)(values > 9) & ('A' - '9' - 1));
    memcpy(digits, &c, LANES);
  }
  for (size_t i = 0; i < 2 * count; i++) digits[i] = "0123456789ABCDEF"[(uint8_t)bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
}
DISPATCH(void, hex_encode, (const char *bytes, size_t count, char *digits), bytes, count, digits)

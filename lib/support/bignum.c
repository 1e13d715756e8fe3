// Conversions between 64-bit words and libtommath's narrower digits.
#include "support/bignum.h"

void bignum_from_words(mp_int *number, const uint64_t *words, size_t count) {
  size_t digits = (count * 64 + MP_DIGIT_BIT - 1) / MP_DIGIT_BIT;
  mp_zero(number);
  mp_must(mp_grow(number, (int)digits));
  for (size_t i = 0; i < digits; i++) {
    size_t bit = i * MP_DIGIT_BIT, word = bit / 64;
    uint128_t window = (uint128_t)(word + 1 < count ? words[word + 1] : 0) << 64 | words[word];
    number->dp[i] = (mp_digit)(window >> bit % 64) & MP_MASK;
  }
  number->used = (int)digits;
  mp_clamp(number);
}

void bignum_to_words(const mp_int *number, uint64_t *words, size_t count) {
  memset(words, 0, count * sizeof *words);
  for (size_t i = 0; i < (size_t)number->used; i++) {
    size_t bit = i * MP_DIGIT_BIT, word = bit / 64;
    uint128_t window = (uint128_t)number->dp[i] << bit % 64;
    if (word < count) words[word] |= (uint64_t)window;
    if (word + 1 < count) words[word + 1] |= (uint64_t)(window >> 64);
  }
}

bool bignum_scale(mp_int *number, uint32_t base, int exponent) {
  LOCAL_BIGNUM(power);
  mp_set_u32(&power, 1);
  for (int bit = 30; bit >= 0; bit--) {
    if (abs(exponent) >> bit > 1) mp_must(mp_sqr(&power, &power));
    if (abs(exponent) >> bit & 1) mp_must(mp_mul_d(&power, base, &power));
  }
  if (exponent >= 0) {
    mp_must(mp_mul(number, &power, number));
    return false;
  }
  LOCAL_BIGNUM(remainder);
  mp_must(mp_div(number, &power, number, &remainder));
  return !mp_iszero(&remainder);
}

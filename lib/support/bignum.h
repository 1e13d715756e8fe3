// The bridge to libtommath, for the wide integers and floats.
#pragma once

#include "support/wide.h"

#include <tommath.h>

// Wraps each call: with valid arguments, the library fails only for lack of memory.
static inline void mp_must(mp_err error) {
  if (error != MP_OKAY) mem_exhausted(0);
}

static inline mp_int mp_new(void) {
  mp_int number;
  mp_must(mp_init(&number));
  return number;
}
#define LOCAL_BIGNUM(name) CLEANUP(mp_clear) mp_int name = mp_new()

// These copy the magnitude, in linear time. Words come least significant first, and those past `count` are dropped.
void bignum_from_words(mp_int *number, const uint64_t *words, size_t count);
void bignum_to_words(const mp_int *number, uint64_t *words, size_t count);

static inline void bignum_from_uint128(mp_int *number, uint128_t value) {
  bignum_from_words(number, (uint64_t[]){(uint64_t)value, (uint64_t)(value >> 64)}, 2);
}
static inline uint128_t bignum_to_uint128(const mp_int *number) {
  uint64_t words[2];
  bignum_to_words(number, words, 2);
  return (uint128_t)words[1] << 64 | words[0];
}
// Multiplies by base^exponent or, if the exponent is negative, divides. Returns whether that left a remainder.
bool bignum_scale(mp_int *number, uint32_t base, int exponent);

// Hashing. No hash value may decide the order of any output.
#pragma once

#include "support/base.h"

// Folds one more word into a hash.
static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
  uint128_t product = (uint128_t)(hash ^ word ^ 0xA0761D6478BD642FULL) * 0x9E3779B97F4A7C15ULL;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}
static inline uint64_t hash_pointer(uint64_t hash, const void *pointer) { return hash_word(hash, (uintptr_t)pointer); }

uint64_t hash_long_bytes(const void *data, size_t size);
// Most keys are names or numbers that fit in two words.
static inline uint64_t hash_bytes(const void *data, size_t size) {
  const unsigned char *at = data;
  if (size > 16) return hash_long_bytes(data, size);
  if (size >= 8) return hash_word(hash_word(size, load_64(at)), load_64(at + size - 8));
  if (size >= 4) return hash_word(size, (uint64_t)load_32(at) << 32 | load_32(at + size - 4));
  return size ? hash_word(size, (uint64_t)at[0] << 24 | at[size / 2] << 16 | at[size - 1] << 8) : 0;
}
static inline uint64_t hash_str(Str text) { return hash_bytes(text.data, text.size); }

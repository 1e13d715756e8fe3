// Hashing. No hash value may decide the order of any output.
#pragma once

#include "support/base.h"

uint64_t hash_bytes(const void *data, size_t size);
static inline uint64_t hash_str(Str text) { return hash_bytes(text.data, text.size); }

// Folds one more word into a hash.
static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
  uint128_t product = (uint128_t)(hash ^ word ^ 0xA0761D6478BD642FULL) * 0x9E3779B97F4A7C15ULL;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}
static inline uint64_t hash_pointer(uint64_t hash, const void *pointer) { return hash_word(hash, (uintptr_t)pointer); }

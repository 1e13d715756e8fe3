// Scanning and hexadecimal coding of long text, with the widest vector instructions that the processor has.
#pragma once

#include "support/base.h"

// The length of the text before its first quote, backslash or control character up to CR.
size_t bulk_plain_size(Str text);
// The same before its first quote, slash, colon, `>` or control character up to CR: none is in a list of numbers.
size_t bulk_numbers_size(Str text);
// Reads `count` bytes from two digits each. Returns false if a character is no hexadecimal digit.
bool bulk_hex_decode(const char *digits, size_t count, char *bytes);
// Writes two upper-case digits for each of `count` bytes.
void bulk_hex_encode(const char *bytes, size_t count, char *digits);

// For short text, the vectors that every processor has. A comparison of them gives all ones where it holds.
enum { BYTES_AT_ONCE = 16 };
typedef unsigned char Bytes __attribute__((vector_size(BYTES_AT_ONCE)));

static inline Bytes bytes_at(const char *text) {
  Bytes bytes;
  memcpy(&bytes, text, sizeof bytes);
  return bytes;
}

// For how many bytes from the first a comparison holds.
static inline size_t bytes_leading(Bytes holds) {
#ifdef __SSE2__
  typedef char Chars __attribute__((vector_size(BYTES_AT_ONCE)));
  return (size_t)__builtin_ctz(~(unsigned)__builtin_ia32_pmovmskb128((Chars)holds));
#else
  uint64_t low = ~load_64(&holds), high = ~load_64((const char *)&holds + 8);
  return low ? (size_t)__builtin_ctzll(low) / 8 : high ? 8 + (size_t)__builtin_ctzll(high) / 8 : BYTES_AT_ONCE;
#endif
}

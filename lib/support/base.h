// What every file needs: small macros, allocation, and string views.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COLD __attribute__((cold, noinline))
#define NOINLINE __attribute__((noinline))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define UNUSED __attribute__((unused))
// On a local variable: calls `function(&variable)` when it goes out of scope.
#define CLEANUP(function) __attribute__((cleanup(function)))

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define SWAP(a, b)                                                                                                     \
  do {                                                                                                                 \
    __typeof__(a) swapped_ = (a);                                                                                      \
    (a) = (b);                                                                                                         \
    (b) = swapped_;                                                                                                    \
  } while (0)

typedef unsigned __int128 uint128_t;

// Rounds up to a multiple of `alignment`, a power of two.
static inline size_t align_up(size_t size, size_t alignment) { return (size + alignment - 1) & ~(alignment - 1); }

// Allocation never returns NULL: when memory runs out, the hook is called and the process aborts. Release with free().
void *mem_alloc(size_t size) __attribute__((malloc, returns_nonnull));
void *mem_zeroed(size_t count, size_t size) __attribute__((malloc, returns_nonnull));
void *mem_resize(void *memory, size_t size) __attribute__((returns_nonnull));
// Says that all of this memory is about to be written. If it is large, one system call then replaces many page faults.
void mem_populate(void *memory, size_t size);
#define NEW(T) ((T *)mem_zeroed(1, sizeof(T)))
_Noreturn void mem_exhausted(size_t wanted);
void mem_set_exhausted_hook(void (*hook)(size_t wanted));

// From any address, in the host's byte order.
static inline uint64_t load_64(const void *at) {
  uint64_t word;
  memcpy(&word, at, sizeof word);
  return word;
}
static inline uint32_t load_32(const void *at) {
  uint32_t word;
  memcpy(&word, at, sizeof word);
  return word;
}

// memcpy and memcmp that accept NULL with a size of zero.
static inline void mem_copy(void *to, const void *from, size_t size) {
  if (size) memcpy(to, from, size);
}
// Most comparisons are of short names, for which two loads that may overlap beat a call.
static ALWAYS_INLINE bool mem_equal(const void *a, const void *b, size_t size) {
  const char *x = a, *y = b;
  if (size > 16 || __builtin_constant_p(size)) return !size || !memcmp(a, b, size);
  if (size >= 8) return !((load_64(x) ^ load_64(y)) | (load_64(x + size - 8) ^ load_64(y + size - 8)));
  if (size >= 4) return !((load_32(x) ^ load_32(y)) | (load_32(x + size - 4) ^ load_32(y + size - 4)));
  return !size || !((x[0] ^ y[0]) | (x[size / 2] ^ y[size / 2]) | (x[size - 1] ^ y[size - 1]));
}

// Borrowed bytes, not NUL-terminated.
typedef struct Str {
  const char *data;
  size_t size;
} Str;

static ALWAYS_INLINE Str str(const char *text) { return (Str){text, strlen(text)}; }
static inline Str str_between(const char *begin, const char *end) { return (Str){begin, (size_t)(end - begin)}; }
static inline Str str_skip(Str text, size_t count) { return (Str){text.data + count, text.size - count}; }
static ALWAYS_INLINE bool str_equal(Str a, Str b) { return a.size == b.size && mem_equal(a.data, b.data, b.size); }
static ALWAYS_INLINE bool str_is(Str a, const char *b) { return str_equal(a, str(b)); }
static inline bool str_starts_with(Str text, Str prefix) {
  return text.size >= prefix.size && mem_equal(text.data, prefix.data, prefix.size);
}
// Bytewise order: negative, zero or positive.
int str_compare(Str a, Str b);
// The part before the first `separator`; all of the text if it has none.
Str str_before(Str text, char separator);
#define WHITE_SPACE " \t\r\n"
// Without the white space at either end.
Str str_trim(Str text);

// Finds the name that a mistyped one was meant to be: start with {.wanted = name} and offer each candidate.
typedef struct Nearest {
  Str wanted;
  Str best; // empty while no candidate is close
  size_t distance;
} Nearest;
void nearest_offer(Nearest *nearest, Str candidate);

// Character classes of ASCII, whatever the locale.
static inline bool is_digit(int c) { return (unsigned)(c - '0') < 10; }
static inline bool is_letter(int c) { return (unsigned)((c | 0x20) - 'a') < 26; }
static inline bool is_hex_digit(int c) { return is_digit(c) || (unsigned)((c | 0x20) - 'a') < 6; }
static inline unsigned hex_digit_value(int c) { return (unsigned)(c & 0xF) + (c > '9' ? 9 : 0); }

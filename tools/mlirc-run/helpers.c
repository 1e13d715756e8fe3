// Helpers for running programs: printing numbers, time, memory, chance and sorting.
#include "helpers.h"

#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

// Floats of 16 bits

static float float_of_bits(uint32_t bits) { return *(float *)memcpy(&(float){0}, &bits, sizeof bits); }

float from_bf16(uint16_t bits) { return float_of_bits((uint32_t)bits << 16); }

float from_f16(uint16_t bits) {
  int exponent = bits >> 10 & 0x1F, fraction = bits & 0x3FF;
  float size = exponent == 0x1F ? fraction ? NAN : INFINITY
               : exponent       ? ldexpf((float)(fraction | 0x400), exponent - 25)
                                : ldexpf((float)fraction, -24);
  return bits >> 15 ? -size : size;
}

// Printing

HELPER void printI64(int64_t value) { printf("%" PRId64, value); }
HELPER void printU64(uint64_t value) { printf("%" PRIu64, value); }
HELPER void printF64(double value) { printf("%g", value); }
HELPER void printF32(float value) { printF64(value); }
HELPER void printF16(uint16_t bits) { printF32(from_f16(bits)); }
HELPER void printBF16(uint16_t bits) { printF32(from_bf16(bits)); }
// `format` is the number that LLVM's APFloat has for a format without a printer of its own, from 7 on.
HELPER void printApFloat(int32_t format, uint64_t bits) {
  enum { IEEE, ONES_ARE_NAN, MINUS_ZERO_IS_NAN, FINITE, ONLY_EXPONENT };
  static const struct {
    int exponent_bits, fraction_bits, bias, kind;
  } formats[] = {{5, 2, 15, IEEE},
                 {5, 2, 16, MINUS_ZERO_IS_NAN},
                 {4, 3, 7, IEEE},
                 {4, 3, 7, ONES_ARE_NAN},
                 {4, 3, 8, MINUS_ZERO_IS_NAN},
                 {4, 3, 11, MINUS_ZERO_IS_NAN},
                 {3, 4, 3, IEEE},
                 {8, 10, 127, IEEE},
                 {8, 0, 127, ONLY_EXPONENT},
                 {3, 2, 3, FINITE},
                 {2, 3, 1, FINITE},
                 {2, 1, 1, FINITE}};
  size_t row = (size_t)format - 7;
  if (row >= sizeof formats / sizeof *formats) return printF64(NAN);
  int kind = formats[row].kind, places = formats[row].fraction_bits, top = (1 << formats[row].exponent_bits) - 1;
  int one = 1 << places, fraction = (int)bits & (one - 1), exponent = (int)(bits >> places) & top;
  bool is_negative = bits >> places >> formats[row].exponent_bits & 1, is_normal = exponent || kind == ONLY_EXPONENT;
  double size = ldexp(is_normal ? one + fraction : 2 * fraction, exponent - formats[row].bias - places);
  if (exponent == top && kind == IEEE) size = fraction ? NAN : INFINITY;
  if (exponent == top && fraction == one - 1 && (kind == ONES_ARE_NAN || kind == ONLY_EXPONENT)) size = NAN;
  printF64(kind == MINUS_ZERO_IS_NAN && is_negative && size == 0 ? NAN : is_negative ? -size : size);
}

HELPER void printString(const char *text) { fputs(text, stdout); }
HELPER void printOpen(void) { printString("( "); }
HELPER void printClose(void) { printString(" )"); }
HELPER void printComma(void) { printString(", "); }
HELPER void printNewline(void) { printString("\n"); }
HELPER void printFlops(double flops) { fprintf(stderr, "%f GFLOPS\n", flops / 1e9); }

// Time

HELPER int64_t _mlir_ciface_nanoTime(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

HELPER double rtclock(void) { return (double)_mlir_ciface_nanoTime() * 1e-9; }

// Memory

HELPER void *mlirAlloc(uint64_t size) { return malloc(size); }
HELPER void *mlirAlignedAlloc(uint64_t alignment, uint64_t size) { return aligned_alloc(alignment, size); }
HELPER void mlirFree(void *memory) { free(memory); }
HELPER void mlirAlignedFree(void *memory) { free(memory); }

// Chance. A generator is the state of erand48.

HELPER void *rtsrand(uint64_t seed) { return memcpy(calloc(1, sizeof seed), &seed, sizeof seed); }
// A number below `bound`.
HELPER uint64_t rtrand(void *generator, uint64_t bound) { return (uint64_t)(erand48(generator) * (double)bound); }
HELPER void rtdrand(void *generator) { free(generator); }

// Fills a list with its own positions, in any order.
HELPER void _mlir_ciface_shuffle(Descriptor *list, void *generator) {
  uint64_t *items = (uint64_t *)list->data + list->offset;
  for (uint64_t i = 0; i < (uint64_t)*list->sizes; i++) {
    uint64_t other = rtrand(generator, i + 1);
    items[i] = other == i ? i : items[other];
    items[other] = i;
  }
}

// Sorts the first `count` items of a list.
#define SORT(name, Type)                                                                                               \
  static int compare_##name(const void *a, const void *b) {                                                            \
    return (*(const Type *)a > *(const Type *)b) - (*(const Type *)a < *(const Type *)b);                              \
  }                                                                                                                    \
  HELPER void _mlir_ciface_stdSort##name(uint64_t count, Descriptor *list) {                                           \
    qsort((Type *)list->data + list->offset, count, sizeof(Type), compare_##name);                                     \
  }

SORT(I64, int64_t)
SORT(F64, double)
SORT(F32, float)

// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

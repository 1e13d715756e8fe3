// Helpers for running programs: printing and comparing memrefs.
#include "helpers.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum Element { I8, I16, I32, I64, Ind, F16, BF16, F32, F64, C32, C64, VECTOR_4X4 } Element;

static const uint8_t element_sizes[] = {1, 2, 4, 8, 8, 2, 2, 4, 8, 8, 16, 64};

static const void *element_at(Unranked memref, Element element, int64_t offset) {
  return memref.descriptor->data + offset * element_sizes[element];
}

static void print_rows(FILE *out, const float *values) {
  for (int i = 0; i < 16; i++) fprintf(out, "%s%g", !i ? "((" : i % 4 ? ", " : i == 12 ? "),  (" : "),   (", values[i]);
  fputs("))", out);
}

// An i8 is printed as a character.
static void print_element(FILE *out, Element element, const void *at) {
  const float *floats = at;
  const double *doubles = at;
  switch (element) {
  case I8: fputc(*(const char *)at, out); break;
  case I16: fprintf(out, "%d", *(const int16_t *)at); break;
  case I32: fprintf(out, "%" PRId32, *(const int32_t *)at); break;
  case I64: fprintf(out, "%" PRId64, *(const int64_t *)at); break;
  case Ind: fprintf(out, "%" PRIu64, *(const uint64_t *)at); break;
  case F16:
  case BF16: fprintf(out, "%g", (element == F16 ? from_f16 : from_bf16)(*(const uint16_t *)at)); break;
  case F32: fprintf(out, "%g", *floats); break;
  case F64: fprintf(out, "%g", *doubles); break;
  case C32: fprintf(out, "(%g,%g)", floats[0], floats[1]); break;
  case C64: fprintf(out, "(%g,%g)", doubles[0], doubles[1]); break;
  case VECTOR_4X4: print_rows(out, floats); break;
  }
}

static void print_numbers(FILE *out, const char *name, const int64_t *numbers, int64_t count) {
  fprintf(out, " %s = [", name);
  for (int64_t i = 0; i < count; i++) fprintf(out, "%s%" PRId64, i ? ", " : "", numbers[i]);
  fputc(']', out);
}

static void print_shape(FILE *out, const char *title, Unranked memref) {
  fprintf(out, "%sbase@ = %#" PRIxPTR " rank = %" PRId64 " offset = %" PRId64, title,
          (uintptr_t)memref.descriptor->data, memref.rank, memref.descriptor->offset);
  print_numbers(out, "sizes", memref.descriptor->sizes, memref.rank);
  print_numbers(out, "strides", strides_of(memref), memref.rank);
}

static void print_from(Unranked memref, Element element, int dimension, int64_t offset) {
  if (dimension == memref.rank) {
    print_element(stdout, element, element_at(memref, element, offset));
    return;
  }
  putchar('[');
  for (int64_t i = 0; i < memref.descriptor->sizes[dimension]; i++) {
    if (i) printf(", %s%*s", dimension + 1 < memref.rank ? "\n" : "", dimension + 1, "");
    print_from(memref, element, dimension + 1, offset + i * strides_of(memref)[dimension]);
  }
  putchar(']');
}

static void print_memref(const char *title, Unranked memref, Element element) {
  print_shape(stdout, title, memref);
  fputs(memref.rank ? " data = \n" : " data = \n[", stdout);
  print_from(memref, element, 0, memref.descriptor->offset);
  puts(memref.rank ? "" : "]");
  fflush(stdout);
}

// Comparing

static bool is_near(double actual, double expected, double tolerance) {
  return isfinite(actual) && isfinite(expected) && fabs(actual - expected) <= tolerance * fabs(expected);
}

static bool elements_agree(Element element, const void *actual, const void *expected) {
  if (element == F32) return is_near(*(const float *)actual, *(const float *)expected, 1e-6);
  if (element == F64) return is_near(*(const double *)actual, *(const double *)expected, 1e-12);
  return !memcmp(actual, expected, element_sizes[element]);
}

typedef struct Comparison {
  Unranked actual, expected;
  Element element;
  int64_t differences;
} Comparison;

static void compare_from(Comparison *c, int64_t dimension, int64_t offset) {
  enum { SHOWN_DIFFERENCES = 10 };
  if (dimension < c->actual.rank) {
    for (int64_t i = 0; i < c->actual.descriptor->sizes[dimension]; i++)
      compare_from(c, dimension + 1, offset + i * strides_of(c->actual)[dimension]);
    return;
  }
  const void *actual = element_at(c->actual, c->element, offset),
             *expected = element_at(c->expected, c->element, offset);
  if (elements_agree(c->element, actual, expected) || c->differences++ >= SHOWN_DIFFERENCES) return;
  print_element(stderr, c->element, actual);
  fputs(" != ", stderr);
  print_element(stderr, c->element, expected);
  fprintf(stderr, " offset = %" PRId64 "\n", offset);
}

// The number of elements that differ; or -1 if the layouts do.
static int64_t compare(Unranked actual, Unranked expected, Element element) {
  if (actual.rank != expected.rank ||
      memcmp(&actual.descriptor->offset, &expected.descriptor->offset, (1 + 2 * actual.rank) * sizeof(int64_t)) != 0) {
    print_shape(stderr, "", actual);
    print_shape(stderr, " differs from ", expected);
    fputc('\n', stderr);
    return -1;
  }
  Comparison c = {actual, expected, element, 0};
  compare_from(&c, 0, actual.descriptor->offset);
  return c.differences;
}

// A function that was declared with `llvm.emit_c_interface` gets a pointer, and any other the parts of its argument.

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#define UNRANKED_TITLE "Unranked Memref "
#define RANKED(name, rank, element)                                                                                    \
  HELPER void _mlir_ciface_printMemref##name(Descriptor *memref) {                                                     \
    print_memref("Memref ", (Unranked){rank, memref}, element);                                                        \
  }

#define HELPERS_FOR(element)                                                                                           \
  HELPER void _mlir_ciface_printMemref##element(const Unranked *memref) {                                              \
    print_memref(UNRANKED_TITLE, *memref, element);                                                                    \
  }                                                                                                                    \
  HELPER void printMemref##element(int64_t rank, Descriptor *memref) {                                                 \
    print_memref(UNRANKED_TITLE, (Unranked){rank, memref}, element);                                                   \
  }                                                                                                                    \
  HELPER void _mlir_ciface_printMemrefShape##element(const Unranked *memref) {                                         \
    print_shape(stdout, UNRANKED_TITLE, *memref);                                                                      \
    putchar('\n');                                                                                                     \
  }                                                                                                                    \
  HELPER int64_t _mlir_ciface_verifyMemRef##element(const Unranked *actual, const Unranked *expected) {                \
    return compare(*actual, *expected, element);                                                                       \
  }                                                                                                                    \
  HELPER int64_t verifyMemRef##element(int64_t rank, Descriptor *actual, Descriptor *expected) {                       \
    return compare((Unranked){rank, actual}, (Unranked){rank, expected}, element);                                     \
  }                                                                                                                    \
  RANKED(1d##element, 1, element)

HELPERS_FOR(I8)
HELPERS_FOR(I16)
HELPERS_FOR(I32)
HELPERS_FOR(I64)
HELPERS_FOR(Ind)
HELPERS_FOR(F16)
HELPERS_FOR(BF16)
HELPERS_FOR(F32)
HELPERS_FOR(F64)
HELPERS_FOR(C32)
HELPERS_FOR(C64)
RANKED(0dF32, 0, F32)
RANKED(2dF32, 2, F32)
RANKED(3dF32, 3, F32)
RANKED(4dF32, 4, F32)
RANKED(Vector4x4xf32, 2, VECTOR_4X4)
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

// The copy between strided memrefs, and what compiler-rt has but older releases of libgcc do not.
#include "target/runtime.h"

#include "support/base.h"

#include <dlfcn.h>
#include <math.h>

// Memrefs

typedef struct RankedMemRef {
  char *allocated, *data;
  int64_t offset;
  int64_t sizes[]; // the strides follow
} RankedMemRef;

typedef struct UnrankedMemRef {
  int64_t rank;
  const RankedMemRef *ranked;
} UnrankedMemRef;

typedef struct Copy {
  const int64_t *sizes, *from_strides, *to_strides;
  int64_t rank, element_size;
} Copy;

static void copy_from(const Copy *copy, int64_t dim, const char *from, char *to) {
  bool is_last = dim + 1 == copy->rank;
  if (dim == copy->rank || (is_last && copy->from_strides[dim] == 1 && copy->to_strides[dim] == 1)) {
    int64_t count = is_last ? copy->sizes[dim] : 1;
    if (count > 0) memmove(to, from, (size_t)(count * copy->element_size));
    return;
  }
  for (int64_t i = 0; i < copy->sizes[dim]; i++)
    copy_from(copy, dim + 1, from + i * copy->from_strides[dim] * copy->element_size,
              to + i * copy->to_strides[dim] * copy->element_size);
}

static void copy_memref(int64_t element_size, const UnrankedMemRef *source, const UnrankedMemRef *target) {
  const RankedMemRef *from = source->ranked, *to = target->ranked;
  Copy copy = {from->sizes, from->sizes + source->rank, to->sizes + source->rank, source->rank, element_size};
  copy_from(&copy, 0, from->data + from->offset * element_size, to->data + to->offset * element_size);
}

// bf16, which is passed in the low bits of the register that a float is

#ifdef __x86_64__
typedef __float128 Quad;
// LLVM takes the result of a constrained truncation from the integer register instead. This struct fills both.
typedef struct Bf16 {
  uint64_t bits;
  float value;
} Bf16;
#else
typedef long double Quad;
typedef struct Bf16 {
  float value;
} Bf16;
#endif

static uint32_t bits_of(float value) { return load_32(&value); }

static float float_of(uint32_t bits) {
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static Bf16 bf16_of(uint32_t bits) {
  Bf16 result = {.value = float_of(bits)};
#ifdef __x86_64__
  result.bits = bits;
#endif
  return result;
}

static float bf16_to_f32(float value) { return float_of(bits_of(value) << 16); }

static Bf16 f32_to_bf16(float value) {
  enum { QUIET = 0x40, BELOW_HALF = 0x7FFF };
  uint32_t bits = bits_of(value);
  return bf16_of(isnan(value) ? bits >> 16 | QUIET : (bits + BELOW_HALF + (bits >> 16 & 1)) >> 16);
}

// Of the two floats around the value it takes the odd one, so that rounding again is harmless.
static Bf16 f128_to_bf16(Quad value) {
  float nearest = (float)value;
  if (nearest == value || isnan(nearest)) return f32_to_bf16(nearest);
  bool is_beyond = value > 0 ? nearest > value : nearest < value;
  return f32_to_bf16(float_of((bits_of(nearest) - is_beyond) | 1));
}

static Bf16 f64_to_bf16(double value) { return f128_to_bf16(value); }
static Bf16 f80_to_bf16(long double value) { return f128_to_bf16(value); }

// Atomic operations that the processor lacks

static void *find_atomic(const char *name) {
  void *library = dlopen("libatomic.so.1", RTLD_LAZY | RTLD_NODELETE);
  void *address = library ? dlsym(library, name) : NULL;
  if (library) dlclose(library);
  return address;
}

void *runtime_find(const char *name) {
  static const struct {
    char name[16];
    void *address;
  } functions[] = {
      {"memrefCopy", (void *)copy_memref},   {"__extendbfsf2", (void *)bf16_to_f32},
      {"__truncsfbf2", (void *)f32_to_bf16}, {"__truncdfbf2", (void *)f64_to_bf16},
      {"__truncxfbf2", (void *)f80_to_bf16}, {"__trunctfbf2", (void *)f128_to_bf16},
  };
  for (size_t i = 0; i < COUNT(functions); i++)
    if (!strcmp(name, functions[i].name)) return functions[i].address;
  return str_starts_with(str(name), str("__atomic_")) ? find_atomic(name) : NULL;
}

// The function that lowered code calls to copy memrefs that are not contiguous. The engine offers it to every module.
#pragma once

#include <stdint.h>

typedef struct RankedMemRef {
  char *allocated, *data;
  int64_t offset;
  int64_t sizes[]; // the strides follow
} RankedMemRef;

typedef struct UnrankedMemRef {
  int64_t rank;
  const RankedMemRef *ranked;
} UnrankedMemRef;

#define MEMREF_COPY_SYMBOL "memrefCopy"
void runtime_copy_memref(int64_t element_size, const UnrankedMemRef *source, const UnrankedMemRef *target);

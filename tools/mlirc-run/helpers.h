// What the helpers for running programs share. They have the names, and the output, of those in upstream's
// runner_utils and c_runner_utils libraries.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define HELPER __attribute__((visibility("default")))

// How a memref is passed. Its sizes are followed by as many strides.
typedef struct Descriptor {
  void *allocated;
  char *data;
  int64_t offset;
  int64_t sizes[];
} Descriptor;

typedef struct Unranked {
  int64_t rank;
  Descriptor *descriptor;
} Unranked;

static inline const int64_t *strides_of(Unranked memref) { return memref.descriptor->sizes + memref.rank; }

float from_f16(uint16_t bits);
float from_bf16(uint16_t bits);

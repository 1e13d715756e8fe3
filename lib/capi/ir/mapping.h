// What stands behind an MlirIRMapping.
#pragma once

#include "capi/wrap.h"
#include "ir/clone.h"

typedef struct PublicMapping {
  Context *context; // of its entries; NULL while it has none
  Mapping entries;
} PublicMapping;

// The entries, for adding to them objects of `context`, which may be NULL.
static inline Mapping *mapping_to_fill(MlirIRMapping handle, Context *context) {
  PublicMapping *mapping = handle.ptr;
  if (context) mapping->context = context;
  return &mapping->entries;
}

// The order in which bytecode holds an op's inherent attributes, which follows from its definition.
#pragma once

#include "bytecode/encoding.h"
#include "ir/definitions/op_info.h"

typedef enum PropertyKind {
  PROPERTY_REQUIRED, // an attribute's index
  PROPERTY_OPTIONAL, // zero, or a flagged index
  PROPERTY_FLAG,     // a byte
  PROPERTY_NUMBER,   // that of an enum
  PROPERTY_SEGMENTS, // an array of sizes
} PropertyKind;

static inline PropertyKind property_kind(const OpInfo *info, size_t slot, int64_t version) {
  const AttrSpec *spec = &info->attrs.items[slot];
  bool is_segments = (int)slot == info->operands.segment_slot || (int)slot == info->results.segment_slot;
  if (is_segments) return version >= SINCE_NATIVE_SEGMENTS ? PROPERTY_SEGMENTS : PROPERTY_REQUIRED;
  if (spec->rule->is_native) return spec->rule->enumeration ? PROPERTY_NUMBER : PROPERTY_FLAG;
  return spec->is_optional || spec->default_value ? PROPERTY_OPTIONAL : PROPERTY_REQUIRED;
}

// Attributes go by name. Then come flags, then segment sizes, each in the order of the signature.
static inline void property_order(const OpInfo *info, int64_t version, uint8_t *slots) {
  for (size_t i = 0; i < info->attrs.size; i++)
    if (property_kind(info, info->slots_by_name[i], version) < PROPERTY_FLAG) *slots++ = info->slots_by_name[i];
  for (size_t slot = 0; slot < info->attrs.size; slot++)
    if (property_kind(info, slot, version) >= PROPERTY_FLAG) *slots++ = (uint8_t)slot;
}

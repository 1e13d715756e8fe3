// The named parts of a signature.
#include "foreign/parts.h"

size_t part_count(const OpInfo *info, MlircPartKind kind) {
  size_t segments = (size_t)(info->operands.segment_slot != NO_SLOT) + (info->results.segment_slot != NO_SLOT);
  size_t counts[] = {info->operands.size, info->results.size, info->attrs.size - segments, info->regions.size,
                     info->successors.size};
  return counts[kind];
}

static Part value_part(const ValueSpec *spec) { return (Part){spec->name, spec->text, spec->arity, spec->effects}; }

static Part attr_part(const AttrSpec *spec) {
  return (Part){attr_str(spec->name), spec->text, spec->is_optional || spec->default_value ? ARITY_OPTIONAL : ARITY_ONE,
                0};
}

Part part_at(const OpInfo *info, MlircPartKind kind, size_t index) {
  switch (kind) {
  case MlircPartOperand: return value_part(&info->operands.items[index]);
  case MlircPartResult: return value_part(&info->results.items[index]);
  case MlircPartAttribute: return attr_part(&info->attrs.items[index]);
  case MlircPartRegion: return (Part){info->regions.items[index].name, NO_STR, info->regions.items[index].arity, 0};
  default: return (Part){info->successors.items[index].name, NO_STR, info->successors.items[index].arity, 0};
  }
}

bool find_part(const OpInfo *info, Str name, MlircPartKind *kind, size_t *index) {
  for (*kind = MlircPartOperand; *kind <= MlircPartSuccessor; ++*kind)
    for (*index = 0; *index < part_count(info, *kind); ++*index)
      if (str_equal(part_at(info, *kind, *index).name, name)) return true;
  return false;
}

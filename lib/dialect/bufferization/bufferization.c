// The bufferization dialect, and the attribute that it lets other ops carry.
#include "dialect/bufferization/bufferization.h"

#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "ir/effects.h"

bool bufferization_has_effect(Op *op, unsigned kinds, Value *value) {
  LOCAL_VEC(EffectVec, effects);
  op_effects(op, &effects);
  FOR_EACH(effect, effects) {
    if (effect.kind & kinds && (!value || effect.value == value)) return true;
  }
  return false;
}

static bool verify_attr(Op *op, NamedAttr attr) {
  if (!str_is(attr_str(attr.name), "bufferization.manual_deallocation"))
    return op_error(op, "has the attribute %T, which the bufferization dialect does not define for ops", attr.name);
  return bufferization_has_effect(op, EFFECT_ALLOCATE | EFFECT_FREE, NULL) ||
         op_error(op, "has the attribute %T, but neither allocates nor frees", attr.name);
}

const DialectDef bufferization_dialect = {
    .name = "bufferization",
    .ops = OPS(&bufferization_alloc_tensor, &bufferization_clone, &bufferization_dealloc, &bufferization_dealloc_tensor,
               &bufferization_materialize_in_destination, &bufferization_to_buffer, &bufferization_to_tensor),
    .dependencies = DIALECTS(&affine_dialect, &arith_dialect, &memref_dialect, &tensor_dialect),
    .patterns = bufferization_patterns,
    .verify_attr = verify_attr,
    .can_inline = inline_freely,
};

// The bufferization dialect, and the attributes that it lets other ops carry.
#include "dialect/bufferization/bufferization.h"

#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/common/function.h"
#include "interfaces/effects.h"

#define MANUAL_ATTR "bufferization.manual_deallocation"

bool bufferization_is_manual(const Op *op) { return attr_lookup(op_discardables(op), str(MANUAL_ATTR)); }

void bufferization_mark_manual(Op *op) {
  op_set_discardable(op, attr_string(op_context(op), str(MANUAL_ATTR)), attr_unit(op_context(op)));
}

bool bufferization_has_effect(Op *op, unsigned kinds, Value *value) {
  LOCAL_VEC(EffectVec, effects);
  op_effects(op, &effects);
  FOR_EACH(effect, effects) {
    if (effect.kind & kinds && (!value || effect.value == value)) return true;
  }
  return false;
}

static bool verify_attr(Op *op, NamedAttr attr) {
  if (!str_is(attr_str(attr.name), MANUAL_ATTR))
    return op_error(op, "has the attribute %T, which the bufferization dialect does not define for ops", attr.name);
  return bufferization_has_effect(op, EFFECT_ALLOCATE | EFFECT_FREE, NULL) ||
         op_error(op, "has the attribute %T, but neither allocates nor frees", attr.name);
}

static bool is_access(Attr *attr) {
  Str text = attr_is(attr, ATTR_STRING) ? attr_str(attr) : str("");
  return str_is(text, "none") || str_is(text, "read") || str_is(text, "write") || str_is(text, "read-write");
}

static bool is_layout(Attr *attr) {
  return attr->kind == ATTR_AFFINE_MAP || attr->kind == ATTR_STRIDED || (attr->def && attr->def->layout);
}

static bool verify_argument_attr(Op *function, NamedAttr attr, UNUSED Type *type, bool is_result) {
  if (is_result) return true;
  Str name = attr_str(attr.name);
  if (str_is(name, "bufferization.access"))
    return is_access(attr.value) ||
           op_error(function, "needs 'none', 'read', 'write' or 'read-write' for %T", attr.name);
  if (str_is(name, "bufferization.buffer_layout"))
    return is_layout(attr.value) || op_error(function, "needs a memref layout for %T", attr.name);
  if (!str_is(name, "bufferization.writable"))
    return op_error(function, "has the attribute %T, which the bufferization dialect does not define for arguments",
                    attr.name);
  if (!attr_is_bool(attr.value)) return op_error(function, "needs true or false for %T", attr.name);
  return op_body(function, 0) || op_error(function, "has no body, and so no use for %T", attr.name);
}

const DialectDef bufferization_dialect = {
    .name = "bufferization",
    .ops = BUFFERIZATION_OPS,
    .dependencies = DIALECTS(&affine_dialect, &arith_dialect, &memref_dialect, &tensor_dialect),
    .patterns = bufferization_patterns,
    .verify_attr = verify_attr,
    .models = MODELS(MODEL(ArgumentAttrInterface, verify_argument_attr)),
    .can_inline = inline_freely,
};

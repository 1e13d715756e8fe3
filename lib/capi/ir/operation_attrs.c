// mlir-c/IR.h: the attributes of operations.
#include "capi/wrap.h"
#include "ir/definitions/inherent.h"

#define VALID_QUERY(op, name) (VALID(op) && VALID_STRING(op, name))
#define VALID_KEY(op, name) (VALID_STRING(op, name) && ENSURE((name).length, op, "'name' is empty"))

static Attr *key_of(MlirOperation op, MlirStringRef name) { return attr_string(context_of(op), unwrap_str(name)); }

static bool is_inherent(MlirOperation op, MlirStringRef name) { return op_has_inherent(unwrap(op), unwrap_str(name)); }

// Inherent attributes

bool mlirOperationHasInherentAttributeByName(MlirOperation op, MlirStringRef name) {
  return VALID_QUERY(op, name) && is_inherent(op, name);
}

MlirAttribute mlirOperationGetInherentAttributeByName(MlirOperation op, MlirStringRef name) {
  return wrap(VALID_QUERY(op, name) ? op_inherent(unwrap(op), unwrap_str(name)) : NULL);
}

void mlirOperationSetInherentAttributeByName(MlirOperation op, MlirStringRef name, MlirAttribute attr) {
  if (!VALID(op) || !VALID_KEY(op, name) || !OPTIONAL(op, attr)) return;
  (void)ENSURE(op_set_inherent(unwrap(op), key_of(op, name), unwrap(attr)), op, "'%O' has no inherent attribute '%S'",
               unwrap(op), unwrap_str(name));
}

// Discardable attributes

static NamedAttrs discardable(MlirOperation op) { return attr_entries(op_discardables(unwrap(op))); }

intptr_t mlirOperationGetNumDiscardableAttributes(MlirOperation op) {
  return VALID(op) ? (intptr_t)discardable(op).size : 0;
}

MlirNamedAttribute mlirOperationGetDiscardableAttribute(MlirOperation op, intptr_t pos) {
  return wrap_named(VALID(op) && IN_RANGE(op, pos, discardable(op).size) ? discardable(op).items[pos] : (NamedAttr){0});
}

MlirAttribute mlirOperationGetDiscardableAttributeByName(MlirOperation op, MlirStringRef name) {
  return wrap(VALID_QUERY(op, name) ? attr_lookup(op_discardables(unwrap(op)), unwrap_str(name)) : NULL);
}

void mlirOperationSetDiscardableAttributeByName(MlirOperation op, MlirStringRef name, MlirAttribute attr) {
  if (VALID(op, attr) && VALID_KEY(op, name)) op_set_discardable(unwrap(op), key_of(op, name), unwrap(attr));
}

bool mlirOperationRemoveDiscardableAttributeByName(MlirOperation op, MlirStringRef name) {
  if (!VALID_QUERY(op, name) || !attr_lookup(op_discardables(unwrap(op)), unwrap_str(name))) return false;
  op_set_discardable(unwrap(op), key_of(op, name), NULL);
  return true;
}

// Both kinds

intptr_t mlirOperationGetNumAttributes(MlirOperation op) {
  LOCAL_VEC(NamedAttrVec, attrs);
  if (VALID(op)) op_all_attrs(unwrap(op), &attrs);
  return (intptr_t)attrs.size;
}

MlirNamedAttribute mlirOperationGetAttribute(MlirOperation op, intptr_t pos) {
  if (!VALID(op)) return wrap_named((NamedAttr){0});
  LOCAL_VEC(NamedAttrVec, attrs);
  op_all_attrs(unwrap(op), &attrs);
  return wrap_named(IN_RANGE(op, pos, attrs.size) ? attrs.items[pos] : (NamedAttr){0});
}

MlirAttribute mlirOperationGetAttributeByName(MlirOperation op, MlirStringRef name) {
  return wrap(VALID_QUERY(op, name) ? op_attr_named(unwrap(op), unwrap_str(name)) : NULL);
}

void mlirOperationSetAttributeByName(MlirOperation op, MlirStringRef name, MlirAttribute attr) {
  if (VALID(op) && VALID_KEY(op, name) && (is_inherent(op, name) ? OPTIONAL(op, attr) : VALID(op, attr)))
    op_set_attr_named(unwrap(op), key_of(op, name), unwrap(attr));
}

bool mlirOperationRemoveAttributeByName(MlirOperation op, MlirStringRef name) {
  if (!VALID_QUERY(op, name) || !op_attr_named(unwrap(op), unwrap_str(name))) return false;
  op_set_attr_named(unwrap(op), key_of(op, name), NULL);
  return true;
}

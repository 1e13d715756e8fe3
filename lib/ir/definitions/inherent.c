// Inherent attributes by name.
#include "ir/definitions/inherent.h"

enum { PROPERTIES_SLOT };

Attr *op_inherent(const Op *op, Str name) {
  if (op_has(op, UNREGISTERED)) {
    Attr *properties = op_attr(op, PROPERTIES_SLOT);
    return attr_is(properties, ATTR_DICTIONARY) ? attr_lookup(properties, name) : NULL;
  }
  int slot = op_info_slot(op->info, name);
  return slot == NO_SLOT ? NULL : op_attr(op, slot);
}

bool op_has_inherent(const Op *op, Str name) {
  return op_has(op, UNREGISTERED) ? op_inherent(op, name) != NULL : op_info_slot(op->info, name) != NO_SLOT;
}

bool op_set_inherent(Op *op, Attr *name, Attr *value) {
  if (op_has(op, UNREGISTERED)) {
    Attr *properties = op_attr(op, PROPERTIES_SLOT);
    if (properties && !attr_is(properties, ATTR_DICTIONARY)) return false;
    if (properties || value) op_set_attr(op, PROPERTIES_SLOT, attr_with_entry(properties, name, value));
    return true;
  }
  int slot = op_info_slot(op->info, attr_str(name));
  if (slot != NO_SLOT) op_set_attr(op, slot, value);
  return slot != NO_SLOT;
}

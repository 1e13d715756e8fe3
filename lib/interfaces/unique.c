// Finds the ops that must not be copied.
#include "interfaces/unique.h"

#include "ir/walk.h"

DEFINE_INTERFACE(UniqueInterface);

bool body_can_be_copied(Op *root) {
  FOR_NESTED(op, root)
    if (op_model(op, UniqueInterface)) return false;
  return true;
}

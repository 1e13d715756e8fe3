// Inherent attributes by name. Those of an unregistered op are the entries of its properties, if these are a
// dictionary.
#pragma once

#include "ir/op.h"

// Whether the op's definition has such an attribute, present or not; for an unregistered op, whether it is present.
bool op_has_inherent(const Op *op, Str name);
// NULL if it is absent.
Attr *op_inherent(const Op *op, Str name);
// Setting NULL removes. Fails if the op cannot have such an attribute.
bool op_set_inherent(Op *op, Attr *name, Attr *value);

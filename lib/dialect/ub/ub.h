// The ub dialect: undefined behaviour as values and ops.
#pragma once

#include "dialect/ub/ops.h"
#include "ir/definitions/definition.h"

extern const DialectDef ub_dialect;
extern const TermDef ub_poison_attr;

// `#ub.poison`
Attr *attr_poison(Context *context);
// Takes NULL.
static inline bool attr_is_poison(Attr *attr) { return attr_is_def(attr, &ub_poison_attr); }
// Builds `ub.poison` if `value` is poison, else returns NULL. Other dialects' materializers start with it.
Op *ub_materialize(Rewriter *rewriter, Attr *value, Type *type);

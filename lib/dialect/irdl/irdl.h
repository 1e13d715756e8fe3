// The IRDL dialect, in which IR defines other dialects.
#pragma once

#include "dialect/irdl/ops.h"
#include "ir/symbol.h"

extern const DialectDef irdl_dialect;
// The cases of a variadicity are those of Arity. The children of an array are variadicities.
extern const TermDef irdl_variadicity_attr, irdl_variadicity_array_attr;

SHARED_NAMES(variadicity);
COMMON_POSITION(IRDL_REFERENCE, IRDL_BASE_BASE_REF, IRDL_PARAMETRIC_BASE_TYPE);
COMMON_POSITION(IRDL_NAMES, IRDL_PARAMETERS_NAMES, IRDL_OPERANDS_NAMES, IRDL_RESULTS_NAMES, IRDL_REGIONS_NAMES,
                IRDL_ATTRIBUTES_ATTRIBUTE_VALUE_NAMES);

// The name that a definition gives, without the `!` or `#` that a type or attribute may have before it.
Str irdl_defined_name(const Op *definition);
// The op of this kind directly in a definition, or NULL.
Op *irdl_child(Op *definition, const OpDef *kind);
// The irdl.type or irdl.attribute that a reference in `user` names, or NULL. `tables` may be NULL.
Op *irdl_resolve(SymbolTables *tables, Op *user, Attr *ref);

// Loads the dialects that are defined in `root` into its context. On failure, reports why and loads none.
bool irdl_load(Op *root);

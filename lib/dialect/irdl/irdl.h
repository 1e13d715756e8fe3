// The IRDL dialect, in which IR defines other dialects.
#pragma once

#include "ir/symbol.h"

extern const DialectDef irdl_dialect;
extern const OpDef irdl_dialect_op, irdl_type, irdl_attribute, irdl_operation, irdl_parameters, irdl_operands,
    irdl_results, irdl_attributes, irdl_region, irdl_regions, irdl_is, irdl_base, irdl_parametric, irdl_any,
    irdl_any_of, irdl_all_of, irdl_c_pred;
// The cases of a variadicity are those of Arity. The children of an array are variadicities.
extern const TermDef irdl_variadicity_attr, irdl_variadicity_array_attr;

// The slots of the ops that list named values, of irdl.region and of irdl.base.
enum { IRDL_NAMES, IRDL_VARIADICITY };
enum { IRDL_REGION_SIZE, IRDL_REGION_HAS_ARGUMENTS };
enum { IRDL_BASE_REF, IRDL_BASE_NAME };

// The name that a definition gives, without the `!` or `#` that a type or attribute may have before it.
Str irdl_defined_name(const Op *definition);
// The op of this kind directly in a definition, or NULL.
Op *irdl_child(Op *definition, const OpDef *kind);
// The irdl.type or irdl.attribute that a reference in `user` names, or NULL. `tables` may be NULL.
Op *irdl_resolve(SymbolTables *tables, Op *user, Attr *ref);

// Loads the dialects that are defined in `root` into its context. On failure, reports why and loads none.
bool irdl_load(Op *root);

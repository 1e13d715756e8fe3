// The index dialect: arithmetic on `index`, whose width the target decides.
#pragma once

#include "ir/definition.h"

extern const DialectDef index_dialect;

extern const OpDef index_constant, index_bool_constant, index_sizeof, index_cmp, index_casts, index_castu;
extern const OpDef index_add, index_sub, index_mul, index_maxs, index_maxu, index_mins, index_minu;
extern const OpDef index_divs, index_divu, index_ceildivs, index_ceildivu, index_floordivs, index_rems, index_remu;
extern const OpDef index_and, index_or, index_xor, index_shl, index_shrs, index_shru;

// `#index<cmp_predicate eq>`, whose cases are arith's IntPredicate.
extern const TermDef index_predicate_attr;

// The index dialect: arithmetic on `index`, whose width the target decides.
//
// Constants have 64 bits. An op folds only if a target with 32 would get the low half of the same result.
#pragma once

#include "dialect/arith/arith.h"

extern const DialectDef index_dialect;

extern const OpDef index_constant, index_bool_constant, index_sizeof, index_cmp, index_casts, index_castu;
extern const OpDef index_add, index_sub, index_mul, index_maxs, index_maxu, index_mins, index_minu;
extern const OpDef index_divs, index_divu, index_ceildivs, index_ceildivu, index_floordivs, index_rems, index_remu;
extern const OpDef index_and, index_or, index_xor, index_shl, index_shrs, index_shru;

// `#index<cmp_predicate eq>`, whose cases are arith's IntPredicate.
extern const TermDef index_predicate_attr;

// Builds `index.constant` or `index.bool.constant`, or returns NULL.
Op *index_materialize(Rewriter *rewriter, Attr *value, Type *type);

enum { INDEX_NARROW_WIDTH = 32 };
// A constant as the narrowest target has it.
static inline Wide index_narrowed(Wide value) { return wide_small(INDEX_NARROW_WIDTH, value.word); }

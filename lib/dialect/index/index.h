// The index dialect: arithmetic on `index`, whose width the target decides.
//
// Constants have 64 bits. An op folds only if a target with 32 would get the low half of the same result.
#pragma once

#include "dialect/arith/arith.h"
#include "dialect/index/ops.h"

extern const DialectDef index_dialect;

// The helpers of arith serve these ops too.
SHARED_NAMES(lhs, rhs, value);
SAME_POSITION(ARITH_LHS, INDEX_LHS);
SAME_POSITION(ARITH_RHS, INDEX_RHS);
SAME_POSITION(CMP_PREDICATE, INDEX_CMP_PRED);

// `#index<cmp_predicate eq>`, whose cases are arith's IntPredicate.
extern const TermDef index_predicate_attr;

// Builds `index.constant` or `index.bool.constant`, or returns NULL.
Op *index_materialize(Rewriter *rewriter, Attr *value, Type *type);

enum { INDEX_NARROW_WIDTH = 32 };
// A constant as the narrowest target has it.
static inline Wide index_narrowed(Wide value) { return wide_small(INDEX_NARROW_WIDTH, value.word); }

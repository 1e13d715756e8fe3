// Seeded random types, attributes and modules, built through the API so that the parser has no part in them.
#pragma once

#include "support/fixture.h"

void seed_with(uint64_t seed);
uint64_t random_bits(void);
static inline int below(int limit) { return (int)(random_bits() % (uint64_t)limit); }

// `depth` bounds the nesting.
MlirType random_type(int depth);
MlirAttribute random_attr(int depth);
MlirLocation random_location(int depth);
MlirAffineExpr random_expr(int depth);
// A valid module of unregistered ops, with blocks, forward references, locations and attributes. The caller owns it.
MlirOperation random_module(void);

// The arithmetic and the functions of complex numbers, as formulas on their parts.
#pragma once

#include "conversion/formula.h"

typedef struct ComplexParts {
  Value *real, *imaginary; // without the second, a real number or a boolean
} ComplexParts;

// The formula of an op, or NULL if it has none. With `limits_range`, or the flag `afn`, a division may overflow on the
// way.
const char *complex_formula(const Op *op, bool limits_range);
// Builds such a formula. This sets `f->real`. A unary op has no `rhs`, and that of `complex.powi` is one integer.
ComplexParts complex_build_formula(Formula *f, const char *text, ComplexParts lhs, ComplexParts rhs);

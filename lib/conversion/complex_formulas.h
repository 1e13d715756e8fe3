// Lowers an op on complex numbers by its formula in formulas/complex.def.
#pragma once

#include "conversion/formulas/formula.h"

typedef struct ComplexParts {
  Value *real, *imaginary; // without the second, a real number or a boolean
} ComplexParts;

// The formula of an op, or NULL if it has none. With `limits_range`, or the flag `afn`, a division may overflow on the
// way.
const Formula *complex_formula(const Op *op, bool limits_range);
// Builds such a formula; `builder` needs no types. A unary op has no `rhs`, and that of `complex.powi` is one integer.
ComplexParts complex_build_formula(FormulaBuilder builder, const Formula *formula, ComplexParts lhs, ComplexParts rhs);

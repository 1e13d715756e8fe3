// The complex dialect: arithmetic on complex numbers.
#pragma once

#include "dialect/arith/arith.h"
#include "dialect/complex/ops.h"

extern const DialectDef complex_dialect;

// Also the items of a `complex.constant`'s value.
COMMON_POSITION(COMPLEX_REAL, COMPLEX_CREATE_REAL);
COMMON_POSITION(COMPLEX_IMAGINARY, COMPLEX_CREATE_IMAGINARY);

// The helpers of arith serve these ops too.
SHARED_NAMES(lhs, rhs, fastmath);
SAME_POSITION(ARITH_LHS, COMPLEX_LHS);
SAME_POSITION(ARITH_RHS, COMPLEX_RHS);
SAME_POSITION(ARITH_FLAGS, COMPLEX_FASTMATH);

// `#complex.number<:f32 1.0, 0.0>`
extern const TermDef complex_number_attr;
// `type` is a complex type of floats, and the parts have its element's format.
Attr *attr_complex_number(Type *type, Float real, Float imaginary);
// `part` is COMPLEX_REAL or COMPLEX_IMAGINARY.
static inline Float attr_complex_part(Attr *number, size_t part) {
  return attr_float_value(number->children[1 + part]);
}

// Whether `complex.constant` can give this value, which may be NULL, of this type.
bool complex_is_constant(Attr *value, Type *type);

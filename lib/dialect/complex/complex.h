// The complex dialect: arithmetic on complex numbers.
#pragma once

#include "dialect/arith/arith.h"

extern const DialectDef complex_dialect;

extern const OpDef complex_constant, complex_create, complex_re, complex_im, complex_bitcast, complex_eq, complex_neq;
extern const OpDef complex_add, complex_sub, complex_mul, complex_div, complex_pow, complex_powi, complex_atan2;
extern const OpDef complex_abs, complex_angle, complex_neg, complex_conj, complex_sign, complex_sqrt, complex_rsqrt;
extern const OpDef complex_exp, complex_expm1, complex_log, complex_log1p;
extern const OpDef complex_sin, complex_cos, complex_tan, complex_tanh;

// The operands of `complex.create`, and the items of a `complex.constant`'s value.
enum { COMPLEX_REAL, COMPLEX_IMAGINARY };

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

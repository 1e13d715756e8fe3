// The math dialect: elementary functions on scalars, vectors and tensors.
#pragma once

#include "dialect/arith/arith.h"

extern const DialectDef math_dialect;

extern const OpDef math_absi, math_ctlz, math_cttz, math_ctpop, math_ipowi;
extern const OpDef math_absf, math_copysign, math_clampf, math_fma;
extern const OpDef math_ceil, math_floor, math_round, math_roundeven, math_trunc;
extern const OpDef math_isfinite, math_isinf, math_isnan, math_isnormal;
extern const OpDef math_sqrt, math_rsqrt, math_cbrt, math_powf, math_fpowi, math_erf, math_erfc;
extern const OpDef math_exp, math_exp2, math_expm1, math_log, math_log2, math_log10, math_log1p;
extern const OpDef math_sin, math_cos, math_sincos, math_tan, math_asin, math_acos, math_atan, math_atan2;
extern const OpDef math_sinh, math_cosh, math_tanh, math_asinh, math_acosh, math_atanh;

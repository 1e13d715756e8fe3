// The math dialect's list of ops.
#include "dialect/math/math.h"

const DialectDef math_dialect = {
    .name = "math",
    .can_inline = inline_freely,
    .ops = OPS(&math_absf, &math_absi, &math_acos, &math_acosh, &math_asin, &math_asinh, &math_atan, &math_atan2,
               &math_atanh, &math_cbrt, &math_ceil, &math_clampf, &math_copysign, &math_cos, &math_cosh, &math_ctlz,
               &math_ctpop, &math_cttz, &math_erf, &math_erfc, &math_exp, &math_exp2, &math_expm1, &math_floor,
               &math_fma, &math_fpowi, &math_ipowi, &math_isfinite, &math_isinf, &math_isnan, &math_isnormal, &math_log,
               &math_log10, &math_log1p, &math_log2, &math_powf, &math_round, &math_roundeven, &math_rsqrt, &math_sin,
               &math_sincos, &math_sinh, &math_sqrt, &math_tan, &math_tanh, &math_trunc),
    .dependencies = DIALECTS(&arith_dialect),
    .materialize = arith_materialize,
};

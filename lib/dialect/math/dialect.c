// The math dialect's list of ops.
#include "dialect/math/math.h"

const DialectDef math_dialect = {
    .name = "math",
    .can_inline = inline_freely,
    .ops = MATH_OPS,
    .dependencies = DIALECTS(&arith_dialect),
    .materialize = arith_materialize,
};

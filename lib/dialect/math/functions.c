// The math ops that fold through the C library, for f32 and f64, and those that do not fold.
#include "dialect/math/math.h"

#include "dialect/arith/helpers.h"

#include <math.h>

// These keep the bits, also those of a signalling NaN.
typedef union Host {
  uint32_t bits32;
  uint64_t bits64;
  float f32;
  double f64;
} Host;

static float to_f32(Float value) { return (Host){.bits32 = (uint32_t)value.bits}.f32; }
static double to_f64(Float value) { return (Host){.bits64 = (uint64_t)value.bits}.f64; }
static Float from_f32(float value) { return (Float){(Host){.f32 = value}.bits32, FLOAT_F32}; }
static Float from_f64(double value) { return (Float){(Host){.f64 = value}.bits64, FLOAT_F64}; }

typedef struct Function {
  float (*f32)(float);
  double (*f64)(double);
  bool (*excludes)(Float x); // optional: where it is left unfolded
} Function;

static bool apply_function(Calculator *c) {
  const Function *function = op_def(c->op)->data;
  Float x = c->a.real;
  if (function->excludes && function->excludes(x)) return false;
  if (x.kind == FLOAT_F32) return calculated_float(c, from_f32(function->f32(to_f32(x))));
  return x.kind == FLOAT_F64 && calculated_float(c, from_f64(function->f64(to_f64(x))));
}

static FoldStatus fold_function(Fold *fold) { return fold_elements(fold, apply_function); }

static bool is_below_minus_one(Float x) { return float_is_negative(float_add(float_from_double(x.kind, 1), x)); }

#define MATH_OP(mnemonic, ...) const OpDef math_##mnemonic = {.name = "math." #mnemonic, __VA_ARGS__}
#define FUNCTION(mnemonic, excluded)                                                                                   \
  const OpDef math_##mnemonic = {                                                                                      \
      .name = "math." #mnemonic,                                                                                       \
      FLOAT_UNARY,                                                                                                     \
      .traits = PURE | ELEMENTWISE,                                                                                    \
      .fold = fold_function,                                                                                           \
      .data = &(const Function){mnemonic##f, mnemonic, excluded},                                                      \
  }

FUNCTION(sin, NULL);
FUNCTION(cos, NULL);
FUNCTION(tan, NULL);
FUNCTION(asin, NULL);
FUNCTION(acos, NULL);
FUNCTION(atan, NULL);
FUNCTION(sinh, NULL);
FUNCTION(cosh, NULL);
FUNCTION(tanh, NULL);
FUNCTION(asinh, NULL);
FUNCTION(acosh, NULL);
FUNCTION(atanh, NULL);
FUNCTION(erf, NULL);
FUNCTION(erfc, NULL);
FUNCTION(exp, NULL);
FUNCTION(exp2, NULL);
FUNCTION(expm1, NULL);
FUNCTION(log, float_is_negative);
FUNCTION(log2, float_is_negative);
FUNCTION(log10, float_is_negative);
FUNCTION(log1p, is_below_minus_one);
FUNCTION(sqrt, float_is_negative);
FUNCTION(round, NULL);
FUNCTION(trunc, NULL);

static Float apply_binary(float (*f32)(float, float), double (*f64)(double, double), Float a, Float b) {
  if (a.kind == FLOAT_F32) return from_f32(f32(to_f32(a), to_f32(b)));
  return a.kind == FLOAT_F64 ? from_f64(f64(to_f64(a), to_f64(b))) : NO_FLOAT;
}

static Float power(Float a, Float b) { return apply_binary(powf, pow, a, b); }

static Float angle(Float y, Float x) { return apply_binary(atan2f, atan2, y, x); }

static FoldStatus fold_powf(Fold *fold) { return fold_floats(fold, power); }
static FoldStatus fold_atan2(Fold *fold) { return fold_floats(fold, angle); }

MATH_OP(powf, FLOAT_BINARY, .traits = PURE | ELEMENTWISE, .fold = fold_powf);
MATH_OP(atan2, FLOAT_BINARY, .traits = PURE | ELEMENTWISE, .fold = fold_atan2);
MATH_OP(cbrt, FLOAT_UNARY, .traits = PURE | ELEMENTWISE);
MATH_OP(rsqrt, FLOAT_UNARY, .traits = PURE | ELEMENTWISE);
MATH_OP(fma, FLOAT_OP("a: T, b: T, c: T", "$a `,` $b `,` $c"), .traits = PURE | ELEMENTWISE);
MATH_OP(clampf, FLOAT_OP("value: T, min: T, max: T", "$value `to` ` ` `[` $min `,` $max `]`"),
        .traits = PURE | ELEMENTWISE);

const OpDef math_sincos = {
    .name = "math.sincos",
    .signature = "(operand: T) -> (sin: T, cos: T) " FASTMATH_ATTR " where T: FloatLike",
    .format = "$operand " FASTMATH_SYNTAX " attr-dict `:` type($operand)",
    .traits = PURE | ELEMENTWISE,
    .name_results = name_results_by_signature,
};

const OpDef math_fpowi = {
    .name = "math.fpowi",
    .signature = "(lhs: T, rhs: IntegerLike) -> (result: T) " FASTMATH_ATTR " where T: FloatLike",
    .format = "$lhs `,` $rhs " FASTMATH_SYNTAX " attr-dict `:` type($lhs) `,` type($rhs)",
    .traits = PURE | ELEMENTWISE | SAME_SHAPE,
};

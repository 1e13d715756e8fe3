// The arithmetic and the functions of complex numbers, as formulas on their parts.
//
// The operands are a + bi and c + di. No step may overflow or underflow where the result does not. So a number that is
// above l, or below 1 / l, is first scaled by a power of two, which is exact; l is 2 to 3/8 of the greatest exponent.
#include "conversion/complex_formulas.h"

#include "dialect/arith/ops.h"
#include "dialect/complex/complex.h"

#define IS_INFINITE(x, y) "(absf(" x ") == inf | absf(" y ") == inf)"
#define IS_FINITE(x, y) "(absf(" x ") < inf & absf(" y ") < inf)"
// Of a part of an infinite number: 1 if it is infinite, else 0, with its sign.
#define DIRECTION(x) "copysign(absf(" x ") == inf ? 1. : 0., " x ")"
// The factor for x + yi: `down` if it is large, l if it is small, else 1.
#define SCALE(x, y, down)                                                                                              \
  "absf(" x ") > l | absf(" y ") > l ? " down " : (absf(" x ") + absf(" y ")) * l < 1. ? l : 1.;"
// v + wi = (x + yi) * h * h, and r is its modulus.
#define SCALED(x, y)                                                                                                   \
  "h = " SCALE(x, y, "1. / l") "v = " x " * h * h; w = " y " * h * h;"                                                 \
                               "r = " IS_INFINITE(x, y) " ? inf : sqrt(v * v + w * w);"
// z = log |x + yi|. Near the unit circle, 1 is taken off the larger part before it is squared.
#define LOG_MODULUS(x, y)                                                                                              \
  SCALED(x, y)                                                                                                         \
  "n = absf(v) < absf(w); i = n ? w : v; j = n ? v : w; e = 2. * log(l);"                                              \
  "z = r > 0.75 & r < 1.5 & h == 1. ? 0.5 * log1p((i - 1.) * (i + 1.) + j * j) : log(r) + (h < 1. ? e : h > 1. ? -e : 0.);"
// p + qi = sqrt(a + bi). Of the parts, the larger is computed first, so that nothing cancels.
#define ROOT                                                                                                            \
  SCALED("a", "b")                                                                                                      \
  "t = absf(b) == inf ? inf : sqrt(0.5 * r + 0.5 * absf(v)) / h; u = t == 0. | absf(b) == inf ? t : absf(b) / (t + t);" \
  "p = a < 0. ? u : t; q = copysign(a < 0. ? t : u, b);"
// p + qi = exp(a + bi). Where exp(a) overflows, it comes in as two factors.
#define EXPONENTIAL                                                                                                    \
  "e = exp(a); h = e == inf ? exp(0.5 * a) : 1.; e = e == inf ? h : e; y = e != 0. | absf(b) < inf ? b : 0.;"          \
  "p = e * cos(y) * h; q = b == 0. ? b : e * sin(y) * h;"
// k * h = cosh(b) and s * h = sinh(b), in the same way; x = sin(a) and y = cos(a).
#define WAVES                                                                                                          \
  "k = cosh(b); n = k == inf; h = n ? exp(0.5 * absf(b)) : 1.; k = n ? 0.5 * h : k; s = n ? copysign(k, b) : sinh(b);" \
  "x = sin(a); y = cos(a);"
// p + qi = tanh(x + yi)
#define TANH(x, y)                                                                                                     \
  "t = tanh(" x "); u = tan(absf(" x ") != inf | absf(" y ") < inf ? " y " : 0.); h = cosh(" x                         \
  "); k = 1. + t * u * t * u;"                                                                                         \
  "p = t * (1. + u * u) / k; q = u / h / h / k;"
// The modulus k is a product of powers, which is the more precise, unless one of them leaves the range.
#define POWER                                                                                                          \
  LOG_MODULUS("a", "b")                                                                                                \
  "g = atan2(b, a); k = powf(r / h, c) * powf(1. / h, c) * exp(-d * g);"                                               \
  "k = d == 0. | k > 0. & k < inf ? k : exp(c * z - d * g);"                                                           \
  "q = r == 0. & k == 0. ? k : c * g + (d == 0. ? d : d * z);"                                                         \
  "k * cos(q), q == 0. ? q : k * sin(q)"

// Smith's method on scaled operands; a real divisor (w) divides each part alone. Where that gives NaN, C's rules for
// an infinite dividend (x) or divisor (y) apply.
static const char careful_division[] = "u = " SCALE("a", "b", "0.5") "v = " SCALE(
    "c", "d",
    "0.5") "e = a * u; f = b * u; g = c * v; h = d * v;"
           "t = absf(c) < absf(d); r = (t ? g : h) / (t ? h : g);"
           "w = d == 0.; s = w ? c : t ? h + r * g : g + r * h; k = w ? 1. : v / u;"
           "p = (w ? a : t ? e * r + f : e + f * r) / s * k; q = (w ? b : t ? f * r - e : f - e * r) / s * k;"
           "n = p != p & q != q;"
           "x = n & " IS_INFINITE("a", "b") " & " IS_FINITE(
               "c", "d") ";"
                         "y = n & " IS_INFINITE("c", "d") " & " IS_FINITE(
                             "a",
                             "b") ";"
                                  "e = x ? " DIRECTION("a") " : e; f = x ? " DIRECTION(
                                      "b") " : f;"
                                           "g = y ? " DIRECTION("c") " : g; h = y ? " DIRECTION(
                                               "d") " : h;"
                                                    "k = x ? inf : 0.;"
                                                    "x | y ? k * (e * g + f * h) : p, x | y ? k * (f * g - e * h) : q";

// -i log((s + ti) / sqrt(x + yi)), where x + yi is the sum of the squares of the operands, both scaled alike.
static const char angle_of_two[] = "i = absf(a) + absf(b); j = absf(c) + absf(d); k = " SCALE(
    "i", "j",
    "1. / l") "a = a * k * k; b = b * k * k; c = c * k * k; d = d * k * k;"
              "s = c - b; t = d + a; x = a * a - b * b + c * c - d * d; y = 2. * (a * b + c * d); g = 0.5 * atan2(y, x);" SCALED(
                  "x",
                  "y") "atan2(t * cos(g) - s * sin(g), s * cos(g) + t * sin(g)), 0.5 * log(r / h / h / (s * s + t * t))";

static const struct {
  const OpDef *def;
  const char *formula;
} formulas[] = {
    {&complex_eq, "a == c & b == d"},
    {&complex_neq, "a != c | b != d"},
    {&complex_neg, "-a, -b"},
    {&complex_conj, "a, -b"},
    {&complex_add, "a + c, b + d"},
    {&complex_sub, "a - c, b - d"},
    {&complex_mul, "a * c - b * d, b * c + a * d"},
    {&complex_div, "n = c * c + d * d; (a * c + b * d) / n, (b * c - a * d) / n"},
    {&complex_angle, "atan2(b, a)"},
    {&complex_abs, SCALED("a", "b") "r / h / h"},
    {&complex_sign, "n = " IS_INFINITE("a", "b") "; a = n ? " DIRECTION("a") " : a; b = n ? " DIRECTION(
                        "b") " : b;" SCALED("a", "b") "r == 0. ? a : v / r, r == 0. ? b : w / r"},
    {&complex_sqrt, ROOT "p, q"},
    {&complex_rsqrt,
     ROOT "r == 0. ? inf : r == inf ? 0. : p / r * h * h, r == inf ? copysign(0., -b) : -q / r * h * h"},
    {&complex_exp, EXPONENTIAL "p, q"},
    {&complex_expm1, EXPONENTIAL "s = sin(0.5 * y); a > 1. ? p - 1. : expm1(a) * cos(y) - 2. * s * s, q"},
    {&complex_log, LOG_MODULUS("a", "b") "z, atan2(b, a)"},
    {&complex_log1p,
     "x = a + 1.;" LOG_MODULUS(
         "x", "b") "absf(a) < 0.5 & absf(b) < 0.5 ? 0.5 * log1p(a * (a + 2.) + b * b) : z, atan2(b, x)"},
    {&complex_sin, WAVES "x == 0. ? x : x * k * h, y * s * h"},
    {&complex_cos, WAVES "y * k * h, x == 0. ? -x * copysign(1., b) : -x * s * h"},
    {&complex_tan, TANH("b", "a") "q, p"},
    {&complex_tanh, TANH("a", "b") "p, q"},
    {&complex_pow, POWER},
    {&complex_powi, "d = 0.;" POWER},
    {&complex_atan2, angle_of_two},
};

const char *complex_formula(const Op *op, bool limits_range) {
  if (op_is(op, &complex_div) && !limits_range && !has_fastmath(op, ARITH_FLAGS, FASTMATH_AFN)) return careful_division;
  for (size_t i = 0; i < COUNT(formulas); i++)
    if (op_is(op, formulas[i].def)) return formulas[i].formula;
  return NULL;
}

static Float scaling_limit(FloatKind kind) {
  Float limit = float_from_double(kind, 8);
  for (int exponent = 8; exponent <= float_max_exponent(kind); exponent *= 2) limit = float_mul(limit, limit);
  return limit;
}

static void bind_parts(Formula *f, char letter, ComplexParts z) {
  if (z.real)
    formula_bind(f, letter,
                 formula_cast(f, type_is_integer(value_type(z.real)) ? &arith_sitofp : &arith_extf, z.real, f->real));
  if (z.imaginary) formula_bind(f, (char)(letter + 1), formula_cast(f, &arith_extf, z.imaginary, f->real));
}

static Value *narrowed(Formula *f, Value *value, Type *part) {
  return value && value_type(value) == f->real ? formula_cast(f, &arith_truncf, value, part) : value;
}

// A formula of several steps needs more range than the narrow formats have.
ComplexParts complex_build_formula(Formula *f, const char *text, ComplexParts lhs, ComplexParts rhs) {
  Type *part = value_type(lhs.real);
  bool has_steps = strchr(text, ';');
  f->real = has_steps && type_width(part) < 32 ? type_float(part->context, FLOAT_F32) : part;
  bind_parts(f, 'a', lhs);
  bind_parts(f, 'c', rhs);
  if (strstr(text, "> l")) formula_bind(f, 'l', formula_real(f, scaling_limit(type_float_kind(f->real))));
  Value *real = narrowed(f, formula_build(f, text), part);
  return (ComplexParts){real, narrowed(f, formula_next_result(f), part)};
}

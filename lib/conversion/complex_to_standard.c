// Lowers the arithmetic of complex numbers to that of their parts.
#include "conversion/formula.h"
#include "conversion/passes.h"
#include "dialect/complex/complex.h"
#include "dialect/math/math.h"
#include "ir/walk.h"

// The operands are a + bi and c + di.

// r = |x + yi|, without squaring the larger part.
#define MODULUS(x, y)                                                                                                  \
  "m = maximumf(absf(" x "), absf(" y ")); n = minimumf(absf(" x "), absf(" y ")); k = n / m;"                         \
  "r = m * sqrt(1. + k * k); r = r != r ? n : r;"
// p + qi = sqrt(a + bi). Of the parts, the larger is computed first, so that nothing cancels.
#define ROOT                                                                                                           \
  MODULUS("a", "b")                                                                                                    \
  "t = absf(b) == inf ? inf : sqrt(0.5 * r + 0.5 * absf(a)); u = t == 0. | absf(b) == inf ? t : 0.5 * absf(b) / t;"    \
  "p = a < 0. ? u : t; q = copysign(a < 0. ? t : u, b);"
// p + qi = tanh(x + yi)
#define TANH(x, y)                                                                                                     \
  "t = tanh(" x "); u = tan(" y "); h = cosh(" x "); k = 1. + t * u * t * u;"                                          \
  "p = t * (1. + u * u) / k; q = u / h / h / k;"
#define POWER                                                                                                          \
  MODULUS("a", "b")                                                                                                    \
  "g = atan2(b, a); k = powf(r, c) * exp(-d * g); q = c * g + (d == 0. ? d : d * log(r));"                             \
  "k * cos(q), q == 0. ? q : k * sin(q)"

// Smith's method. Where it gives NaN, C's rules for a zero divisor (z) and for infinite operands (x, y) apply.
static const char careful_division[] =
    "t = absf(c) < absf(d); r = t ? c / d : d / c; s = t ? d + r * c : c + r * d;"
    "p = (t ? a * r + b : a + b * r) / s; q = (t ? b * r - a : b - a * r) / s;"
    "n = p != p & q != q; z = n & c == 0. & d == 0.;"
    "x = n & (absf(a) == inf | absf(b) == inf) & absf(c) < inf & absf(d) < inf;"
    "y = n & (absf(c) == inf | absf(d) == inf) & absf(a) < inf & absf(b) < inf;"
    "e = x ? copysign(absf(a) == inf ? 1. : 0., a) : a; f = x ? copysign(absf(b) == inf ? 1. : 0., b) : b;"
    "g = y ? copysign(absf(c) == inf ? 1. : 0., c) : c; h = y ? copysign(absf(d) == inf ? 1. : 0., d) : d;"
    "k = x ? inf : 0.;"
    "z ? copysign(inf, c) * a : x | y ? k * (e * g + f * h) : p,"
    "z ? copysign(inf, c) * b : x | y ? k * (f * g - e * h) : q";

static const struct {
  const OpDef *def;
  const char *formula;
} lowerings[] = {
    {&complex_eq, "a == c & b == d"},
    {&complex_neq, "a != c | b != d"},
    {&complex_neg, "-a, -b"},
    {&complex_conj, "a, -b"},
    {&complex_add, "a + c, b + d"},
    {&complex_sub, "a - c, b - d"},
    {&complex_mul, "a * c - b * d, b * c + a * d"},
    {&complex_div, "n = c * c + d * d; (a * c + b * d) / n, (b * c - a * d) / n"},
    {&complex_angle, "atan2(b, a)"},
    {&complex_abs, MODULUS("a", "b") "r"},
    {&complex_sign, MODULUS("a", "b") "r == 0. ? a : a / r, r == 0. ? b : b / r"},
    {&complex_sqrt, ROOT "p, q"},
    {&complex_rsqrt, ROOT "r == 0. ? inf : r == inf ? 0. : p / r, r == inf ? copysign(0., -b) : -q / r"},
    {&complex_exp, "e = exp(a); h = e == inf ? exp(0.5 * a) : 1.; e = e == inf ? h : e;"
                   "e * cos(b) * h, b == 0. ? b : e * sin(b) * h"},
    {&complex_expm1, "s = sin(0.5 * b); expm1(a) * cos(b) - 2. * s * s, b == 0. ? b : exp(a) * sin(b)"},
    {&complex_log, MODULUS("a", "b") "log(r), atan2(b, a)"},
    {&complex_log1p, "x = a + 1.;" MODULUS("x", "b") "absf(a) < 0.5 & absf(b) < 0.5 ?"
                                                     "0.5 * log1p(a * (a + 2.) + b * b) : log(r), atan2(b, x)"},
    {&complex_sin, "sin(a) * cosh(b), cos(a) * sinh(b)"},
    {&complex_cos, "cos(a) * cosh(b), -sin(a) * sinh(b)"},
    {&complex_tan, TANH("b", "a") "q, p"},
    {&complex_tanh, TANH("a", "b") "p, q"},
    {&complex_pow, POWER},
    {&complex_powi, "d = 0.;" POWER},
    // -i log((u + vi) / sqrt(x + yi)), where x + yi is the sum of the squares of the operands
    {&complex_atan2,
     "u = c - b; v = d + a; x = a * a - b * b + c * c - d * d; y = 2. * (a * b + c * d);"
     "g = 0.5 * atan2(y, x);" MODULUS(
         "x", "y") "atan2(v * cos(g) - u * sin(g), u * cos(g) + v * sin(g)), 0.5 * log(r / (u * u + v * v))"},
};

typedef struct Settings {
  int range;
} Settings;

enum { RANGE_IMPROVED };

static const char *formula_of(const Settings *settings, const Op *op) {
  if (op_is(op, &complex_div) && settings->range == RANGE_IMPROVED) return careful_division;
  for (size_t i = 0; i < COUNT(lowerings); i++)
    if (op_is(op, lowerings[i].def)) return lowerings[i].formula;
  return NULL;
}

// An integer is only a real part.
static void bind_parts(Formula *f, char letter, Value *number) {
  bool is_integer = type_is_integer(value_type(number));
  formula_bind(f, letter,
               BUILD_VALUE(f->rewriter, is_integer ? &arith_sitofp : &complex_re, f->loc, .operands = VALUES(number),
                           .types = TYPES(f->real)));
  if (!is_integer)
    formula_bind(f, (char)(letter + 1),
                 BUILD_VALUE(f->rewriter, &complex_im, f->loc, .operands = VALUES(number), .types = TYPES(f->real)));
}

static void lower(Op *op, const char *text) {
  Rewriter rewriter = rewriter_before(op);
  Formula f = {&rewriter, op_loc(op), type_element(op_operand_type(op, 0)),
               .fastmath = op_attr_named(op, str("fastmath"))};
  for (size_t i = 0; i < op->operand_count; i++) bind_parts(&f, "ac"[i], op_operand(op, i));
  Value *result = formula_build(&f, text), *imaginary = formula_next_result(&f);
  if (imaginary)
    result = BUILD_VALUE(&rewriter, &complex_create, f.loc, .operands = VALUES(result, imaginary),
                         .types = TYPES(op_result_type(op, 0)));
  rewriter_replace_with_value(&rewriter, op, result);
}

static Value *build_cast(Formula *f, const OpDef *def, Value *value, Type *type) {
  return BUILD_OR_FOLD(f->rewriter, def, f->loc, .operands = VALUES(value), .types = TYPES(type));
}

// The real part is the low half of the bits.
static void lower_bitcast(Op *op) {
  Rewriter rewriter = rewriter_before(op);
  Value *source = op_operand(op, 0), *parts[2];
  Type *from = value_type(source), *to = op_result_type(op, 0),
       *part = type_element(from->kind == TYPE_COMPLEX ? from : to);
  Type *half = type_int(rewriter.context, type_width(part));
  Formula f = {&rewriter, op_loc(op), part, .integer = type_int(rewriter.context, 2 * type_width(part))};
  formula_bind(&f, 'h', arith_build_int(&rewriter, f.loc, f.integer, type_width(part)));
  if (from->kind == TYPE_COMPLEX) {
    for (size_t i = 0; i < COUNT(parts); i++) {
      Value *bits = build_cast(&f, &arith_bitcast, build_cast(&f, i ? &complex_im : &complex_re, source, part), half);
      formula_bind(&f, "ab"[i], build_cast(&f, &arith_extui, bits, f.integer));
    }
    rewriter_replace_with_value(&rewriter, op, build_cast(&f, &arith_bitcast, formula_build(&f, "a | b << h"), to));
    return;
  }
  formula_bind(&f, 'w', build_cast(&f, &arith_bitcast, source, f.integer));
  for (size_t i = 0; i < COUNT(parts); i++)
    parts[i] = build_cast(&f, &arith_bitcast,
                          build_cast(&f, &arith_trunci, formula_build(&f, i ? "w >> h" : "w"), half), part);
  REPLACE_WITH_NEW(&rewriter, op, &complex_create, .operands = VALUES(parts[0], parts[1]), .types = TYPES(to));
}

// arith knows no signs, and complex.create takes only floats.
static bool is_plain(Type *type) {
  return type->kind == TYPE_COMPLEX ? type_is_float(type_element(type))
                                    : type_is_float(type) || type_signedness(type) == SIGNLESS;
}

static bool is_lowered(const Settings *settings, const Op *op) {
  if (!op_is(op, &complex_bitcast))
    return op->info->dialect && op->info->dialect->def == &complex_dialect && formula_of(settings, op);
  Type *from = op_operand_type(op, 0), *to = op_result_type(op, 0);
  return from != to && is_plain(from) && is_plain(to);
}

static PassResult run(const Pass *pass, Op *root) {
  LOCAL_VEC(OpVec, ops);
  FOR_NESTED(op, root)
    if (is_lowered(pass->state, op)) vec_push(&ops, op);
  FOR_EACH(op, ops) {
    if (op_is(op, &complex_bitcast))
      lower_bitcast(op);
    else
      lower(op, formula_of(pass->state, op));
  }
  return ops.size ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef complex_to_standard_pass = {
    "convert-complex-to-standard",
    "ConvertComplexToStandardPass",
    "Lower the arithmetic and the functions of complex numbers to arith and math on their parts",
    .dialects = DIALECTS(&math_dialect),
    .options = OPTIONS(OPTION("complex-range", OPTION_CHOICE, Settings, range, "improved",
                              "If improved, division avoids overflow and follows C for zeros and infinities",
                              .choices = "improved|basic|none")),
    .state_size = sizeof(Settings),
    .run = run,
};

// Rewrites the arithmetic that LLVM lacks: powers with integer exponents, and floats of up to 8 bits.
#include "conversion/formula.h"
#include "conversion/passes.h"
#include "dialect/arith/calculate.h"
#include "dialect/common/waiting.h"
#include "dialect/math/math.h"
#include "dialect/scf/scf.h"
#include "dialect/vector/vector.h"
#include "ir/fold.h"
#include "ir/walk.h"
#include "rewrite/build.h"

#include <math.h>

static Type *element_of(const Value *value) { return type_element_or_self(value_type(value)); }

// Powers

// `base` to the power of |n|, by squaring once for each bit of n. It and `one` are formulas.
static Value *build_power(Formula *f, Op *op, const char *base, const char *one) {
  Rewriter *rewriter = f->rewriter;
  Type *exponent = element_of(arith_rhs(op));
  Value *zero = arith_build_index(rewriter, 0), *step = arith_build_index(rewriter, 1);
  Value *width = arith_build_index(rewriter, type_is_index(exponent) ? 64 : type_width(exponent));
  Value *start = formula_build(f, one), *magnitude = formula_build(f, "n < 0 ? 0 - n : n");
  Op *loop = scf_build_for(rewriter, zero, width, step, VALUES(start, formula_build(f, base), magnitude));
  Block *body = op_body(loop, 0);
  rewriter->at = point_at_end(body);
  for (size_t i = 0; i < loop->result_count; i++) formula_bind(f, "psm"[i], block_arg(body, 1 + i));
  Value *product = formula_build(f, "(m & 1) == 0 ? p : p * s, s * s, m >> 1"), *square = formula_next_result(f);
  scf_build_yield(rewriter, body, VALUES(product, square, formula_next_result(f)));
  rewriter->at = point_before(op);
  return op_result(loop, 0);
}

// Of the integers, only 1 and -1 have a negative power that is not rounded to 0. A float's can be a subnormal number
// although the positive power overflows.
static Value *emulate_power(Rewriter *rewriter, Op *op) {
  Formula f = {rewriter, op_result_type(op, 0), .integer = value_type(arith_rhs(op))};
  bool is_float = op_is(op, &math_fpowi);
  formula_bind(&f, 'x', arith_lhs(op));
  formula_bind(&f, 'n', arith_rhs(op));
  if (is_float) formula_bind(&f, 'q', build_power(&f, op, "1. / x", "1."));
  formula_bind(&f, 'p', build_power(&f, op, "x", is_float ? "1." : "1"));
  return formula_build(&f,
                       is_float ? "n < 0 ? (absf(p) == inf ? q : 1. / p) : p" : "n < 0 & x != 1 & x != 0 - 1 ? 0 : p");
}

// LLVM's own takes one i32 for all elements, and for a negative one only inverts the positive power.
static bool is_missing_power(const Op *op) {
  if (!op_is(op, &math_fpowi)) return op_is(op, &math_ipowi);
  int64_t exponent;
  return value_type(arith_rhs(op)) != type_int(op_context(op), 32) ||
         !match_int64(value_constant(arith_rhs(op)), &exponent) || exponent < 0;
}

// Small floats, which are computed in f64 and rounded once. The formulas call a number x, and its code w.

static bool is_small(Type *element) { return type_is_float(element) && type_width(element) <= 8; }

// The letters for a format: the bits of its fraction (f), its sign bit (s), its greatest finite code (g), and what
// its exponents are less than those of an f64 (b).
static const FloatFormat *bind_format(Formula *f, Type *element) {
  const FloatFormat *format = &float_formats[type_float_kind(element)];
  int64_t fraction = format->precision - 1, sign = 1 << (format->width - 1);
  int64_t specials = format->specials == SPECIALS_IEEE ? 1 << fraction : format->specials == SPECIALS_NAN_ALL_ONES;
  int64_t numbers[] = {fraction, sign, sign - 1 - specials, 1023 - format->bias};
  for (size_t i = 0; i < COUNT(numbers); i++)
    formula_bind(f, "fsgb"[i], arith_build_int(f->rewriter, f->integer, numbers[i]));
  return format;
}

#define DECODE                                                                                                         \
  "m = w & s - 1; x = float(m << 52 - f) * float(b + 1023 << 52); x = w == m ? x : -x; n = copysign(float(4095 << 51), x);"
// Adding a power of two whose last place is the format's rounds the magnitude a to the nearest number r, and leaves its
// significand in the low bits. That gives the code m, and n is the sign bit.
#define ROUND                                                                                                          \
  "a = minimumf(absf(x), 1000000.); e = maxsi(bits(a) >> 52, b + 1); p = e + 52 - f << 52; t = a + float(p);"          \
  "r = t - float(p); n = bits(x) < 0 ? s : 0; bits(t) - p + (e - b - 1 << f)"
#define GROWN "(r < a ? m + 1 : m)"
#define SHRUNK "(m > g & absf(x) != inf ? g : r > a ? m - 1 : m)"

// What the other modes make of that code.
static const char *const roundings[] = {
    [ROUND_NEAREST_EVEN] = "m",
    [ROUND_DOWN] = "n != 0 ? " GROWN " : " SHRUNK,
    [ROUND_UP] = "n == 0 ? " GROWN " : " SHRUNK,
    [ROUND_TO_ZERO] = SHRUNK,
    [ROUND_NEAREST_AWAY] = "a - r == float(p - (53 << 52)) ? m + 1 : m",
};

// A number that is too large becomes what the format has: infinity, NaN or its greatest.
static const struct {
  const char *decode, *encode;
} codecs[] = {
    [SPECIALS_IEEE] = {DECODE "m > g + 1 ? n : m > g ? x * inf : x", "n | (x != x ? s - 1 : m > g ? g + 1 : m)"},
    [SPECIALS_NAN_ALL_ONES] = {DECODE "m > g ? n : x", "n | (x != x | m > g ? s - 1 : m)"},
    [SPECIALS_NAN_NEGATIVE_ZERO] = {DECODE "w == s ? n : x", "x != x | m > g ? s : m == 0 ? m : n | m"},
    [SPECIALS_NONE] = {DECODE "x", "x != x ? g : n | (m > g ? g : m)"},
};

// f8E8M0FNU is nothing but an exponent. What is added to the fraction carries into that; `top` stands for too large.
#define DECODE_EXPONENT "float(w == 255 ? 4095 << 51 : w + b << 52)"
#define ENCODE_EXPONENT(carry, top)                                                                                    \
  "e = (bits(absf(x)) + " carry " >> 52) - b; x != x | x < 0. | x == inf ? 255 : e > 254 ? " top " : maxsi(e, 0)"

static const char *const exponent_encodings[] = {
    [ROUND_NEAREST_EVEN] = ENCODE_EXPONENT("(1 << 51)", "255"), [ROUND_DOWN] = ENCODE_EXPONENT("0", "254"),
    [ROUND_UP] = ENCODE_EXPONENT("(1 << 52) - 1", "255"),       [ROUND_TO_ZERO] = ENCODE_EXPONENT("0", "254"),
    [ROUND_NEAREST_AWAY] = ENCODE_EXPONENT("(1 << 51)", "255"),
};
// A `truncf` without a mode makes a scale: as in arith-expand, it takes the exponent, whatever the sign and the
// fraction.
#define TAKE_EXPONENT "e = (bits(absf(x)) >> 52) - b; e > 255 ? 255 : maxsi(e, 0)"

// Of the two f64 around a wider number, the one whose last bit is set. Rounding that again is as rounding once.
static Value *round_to_odd(Formula *f, Value *value) {
  Value *nearest = formula_cast(f, &arith_truncf, value, type_element_or_self(f->real));
  formula_bind(f, 'x', value);
  formula_bind(f, 'y', formula_cast(f, &arith_extf, nearest, element_of(value)));
  formula_bind(f, 'r', nearest);
  return formula_build(f, "y < x | y > x ? float((absf(y) > absf(x) ? bits(r) - 1 : bits(r)) | 1) : r");
}

// Gives any float as an f64, and other values as they are.
static Value *widen(Formula *f, Value *value) {
  Type *element = element_of(value);
  if (!type_is_float(element)) return value;
  if (type_width(element) > 64) return round_to_odd(f, value);
  if (!is_small(element)) return formula_cast(f, &arith_extf, value, type_element_or_self(f->real));
  value = formula_cast(f, &arith_bitcast, value, type_int(element->context, type_width(element)));
  formula_bind(f, 'w', formula_cast(f, &arith_extui, value, type_i64(element->context)));
  const FloatFormat *format = bind_format(f, element);
  return formula_build(f, format->only_positive ? DECODE_EXPONENT : codecs[format->specials].decode);
}

static Value *encode(Formula *f, const Op *op, const FloatFormat *format) {
  Attr *mode = op_is(op, &arith_truncf) ? op_attr(op, TRUNCF_ROUNDING) : NULL;
  Rounding rounding = mode ? attr_enum_value(mode) : ROUND_NEAREST_EVEN;
  if (format->only_positive)
    return formula_build(f, op_is(op, &arith_truncf) && !mode ? TAKE_EXPONENT : exponent_encodings[rounding]);
  formula_bind(f, 'm', formula_build(f, ROUND));
  formula_bind(f, 'm', formula_build(f, roundings[rounding]));
  return formula_build(f, codecs[format->specials].encode);
}

// Gives what `op` has computed in f64 the type of its result.
static Value *narrow(Formula *f, const Op *op, Value *value) {
  Type *element = element_of(op_result(op, 0));
  if (!is_small(element))
    return formula_cast(f, type_width(element) < 64 ? &arith_truncf : &arith_extf, value, element);
  formula_bind(f, 'x', value);
  value = encode(f, op, bind_format(f, element));
  value = formula_cast(f, &arith_trunci, value, type_int(element->context, type_width(element)));
  return formula_cast(f, &arith_bitcast, value, element);
}

// The subnormal numbers of a small format are normal in f64.
static Value *build_is_normal(Formula *f, Value *wide, Type *element) {
  formula_bind(f, 'x', wide);
  formula_bind(f, 'y',
               formula_real(f, float_from_double(FLOAT_F64, ldexp(1, float_min_exponent(type_float_kind(element))))));
  return formula_build(f, "(absf(x) > y | absf(x) == y) & absf(x) < inf");
}

// An integer that f64 cannot hold is in the range of f8E8M0FNU alone, whose rounding takes its two highest bits.
// Clearing a lower one keeps the first rounding from carrying into those.
static Value *without_carry(const Formula *f, Value *integer) {
  Formula on_integers = {f->rewriter, .integer = value_type(integer)};
  formula_bind(&on_integers, 'n', integer);
  return formula_build(&on_integers, "n - (n & n >> 26)");
}

static Value *build_wide_result(Formula *f, Op *op, Values operands) {
  if (op_is(op, &arith_extf) || op_is(op, &arith_truncf)) return values_at(operands, ARITH_IN);
  if (op_is(op, &math_isnormal))
    return build_is_normal(f, values_at(operands, ARITH_IN), element_of(op_operand(op, ARITH_IN)));
  Type *from = element_of(op_operand(op, ARITH_IN));
  bool makes_exponent = element_of(op_result(op, 0)) == type_float(from->context, FLOAT_F8E8M0FNU);
  if (makes_exponent && type_is_integer(from) && type_width(from) > float_formats[FLOAT_F64].precision)
    return formula_cast(f, op_def(op), without_carry(f, values_at(operands, ARITH_IN)), type_element_or_self(f->real));
  Type *type = type_is_float(element_of(op_result(op, 0))) ? f->real : op_result_type(op, 0);
  return build_value(f->rewriter, op_def(op), .operands = operands, .types = TYPES(type), .attrs = op_slots(op));
}

static Formula formula_in_f64(Rewriter *rewriter, const Op *op) {
  Type *type = op_result_type(op, 0);
  return (Formula){rewriter, type_with_element(type, type_float(type->context, FLOAT_F64)),
                   .integer = type_with_element(type, type_i64(type->context))};
}

static Value *emulate_small_floats(Rewriter *rewriter, Op *op) {
  Formula f = formula_in_f64(rewriter, op);
  LOCAL_VEC(ValueVec, operands);
  FOR_VALUES(operand, op_operands(op)) vec_push(&operands, widen(&f, operand));
  return narrow(&f, op, build_wide_result(&f, op, values_of(operands)));
}

// Selecting and reinterpreting need only the bits.
static bool computes_small_floats(const Op *op) {
  return !op_is(op, &arith_select) && !op_is(op, &arith_bitcast) &&
         (is_small(element_of(op_operand(op, 0))) || is_small(element_of(op_result(op, 0))));
}

// Scaled casts

static bool is_scaling(const Op *op) { return op_is(op, &arith_scaling_extf) || op_is(op, &arith_scaling_truncf); }

// One scale may serve all elements, and one number all scales.
static Value *spread(Formula *f, Value *value) {
  Type *type = type_with_element(f->real, element_of(value));
  return value_type(value) == type ? value : build_as(f->rewriter, &vector_broadcast, type, value);
}

// Only the exponent of a scale counts. It is applied in f64, or in the wider of the op's formats if that is wider
// still.
static Value *emulate_scaling(Rewriter *rewriter, Op *op) {
  Formula f = formula_in_f64(rewriter, op);
  bool extends = op_is(op, &arith_scaling_extf);
  Type *to = element_of(op_result(op, 0)), *wide = extends ? to : element_of(arith_lhs(op));
  if (type_width(wide) < 64) wide = type_element_or_self(f.real);
  formula_bind(&f, 'y', widen(&f, spread(&f, arith_rhs(op))));
  formula_bind(&f, 'y',
               formula_cast(&f, &arith_extf, formula_build(&f, "y != y ? y : float(bits(y) & 2047 << 52)"), wide));
  formula_bind(&f, 'x', formula_cast(&f, &arith_extf, spread(&f, arith_lhs(op)), wide));
  Value *scaled = formula_cast(&f, &arith_truncf, formula_build(&f, extends ? "x * y" : "x / y"), to);
  if (!extends) op_set_attr(value_op(scaled), TRUNCF_ROUNDING, op_attr(op, TRUNCF_ROUNDING));
  return scaled;
}

// The pass

static bool is_arithmetic(const Op *op) {
  const DialectDef *dialect = op->info->dialect ? op->info->dialect->def : NULL;
  return (dialect == &arith_dialect || dialect == &math_dialect) && op->operand_count && op->result_count == 1 &&
         !type_is_tensor(op_result_type(op, 0));
}

static bool emulate_all(Op *root, bool (*applies)(const Op *op), Value *(*emulate)(Rewriter *rewriter, Op *op)) {
  LOCAL_VEC(OpVec, ops);
  FOR_NESTED(op, root)
    if (is_arithmetic(op) && applies(op)) vec_push(&ops, op);
  drop_waiting_ops(root, &ops);
  FOR_EACH(op, ops) {
    Rewriter rewriter = rewriter_before(op);
    rewriter_replace_with_value(&rewriter, op, emulate(&rewriter, op));
  }
  return ops.size;
}

static PassResult run(UNUSED const Pass *pass, Op *root) {
  bool changed = emulate_all(root, is_scaling, emulate_scaling);
  changed |= emulate_all(root, computes_small_floats, emulate_small_floats);
  changed |= emulate_all(root, is_missing_power, emulate_power);
  return changed ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef emulate_arithmetic_pass = {
    "emulate-arithmetic",
    "EmulateArithmeticPass",
    "Rewrite integer powers, scaled casts and the arithmetic of floats of up to 8 bits as operations that LLVM has",
    .is_own = true,
    .dialects = DIALECTS(&math_dialect, &scf_dialect, &vector_dialect),
    .run = run,
};

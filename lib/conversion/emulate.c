// Rewrites the arithmetic that LLVM lacks: powers with integer exponents, and floats of up to 8 bits.
#include "conversion/formula.h"
#include "conversion/passes.h"
#include "dialect/math/math.h"
#include "dialect/scf/scf.h"
#include "ir/walk.h"

static Type *element_of(const Value *value) { return type_element_or_self(value_type(value)); }

static Value *build_cast(Formula *f, const OpDef *def, Value *value, Type *element) {
  return element_of(value) == element ? value
                                      : BUILD_VALUE(f->rewriter, def, f->loc, .operands = VALUES(value),
                                                    .types = TYPES(type_with_element(value_type(value), element)));
}

// Powers

// x to the power of |n|, by squaring once for each bit of n. `one` is the formula of that number.
static Value *build_power(Formula *f, Op *op, const char *one) {
  Rewriter *rewriter = f->rewriter;
  Type *exponent = element_of(arith_rhs(op));
  Value *zero = arith_build_index(rewriter, f->loc, 0), *step = arith_build_index(rewriter, f->loc, 1);
  Value *width = arith_build_index(rewriter, f->loc, type_is_index(exponent) ? 64 : type_width(exponent));
  Value *start = formula_build(f, one), *magnitude = formula_build(f, "n < 0 ? 0 - n : n");
  Op *loop = scf_build_for(rewriter, f->loc, zero, width, step, VALUES(start, arith_lhs(op), magnitude));
  Block *body = op_body(loop, 0);
  rewriter->at = point_at_end(body);
  for (size_t i = 0; i < loop->result_count; i++) formula_bind(f, "psm"[i], block_arg(body, 1 + i));
  Value *product = formula_build(f, "(m & 1) == 0 ? p : p * s, s * s, m >> 1"), *square = formula_next_result(f);
  scf_build_yield(rewriter, f->loc, body, VALUES(product, square, formula_next_result(f)));
  rewriter->at = point_before(op);
  return op_result(loop, 0);
}

// Of the integers, only 1 and -1 have a negative power that is not rounded to 0.
static Value *emulate_power(Rewriter *rewriter, Op *op) {
  Formula f = {rewriter, op_loc(op), op_result_type(op, 0), .integer = value_type(arith_rhs(op))};
  bool is_float = op_is(op, &math_fpowi);
  formula_bind(&f, 'x', arith_lhs(op));
  formula_bind(&f, 'n', arith_rhs(op));
  formula_bind(&f, 'p', build_power(&f, op, is_float ? "1." : "1"));
  return formula_build(&f, is_float ? "n < 0 ? 1. / p : p" : "n < 0 & x != 1 & x != 0 - 1 ? 0 : p");
}

// LLVM's own takes one i32 for all elements.
static bool is_missing_power(const Op *op) {
  return op_is(op, &math_ipowi) ||
         (op_is(op, &math_fpowi) && value_type(arith_rhs(op)) != type_int(op_context(op), 32));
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
    formula_bind(f, "fsgb"[i], arith_build_int(f->rewriter, f->loc, f->integer, numbers[i]));
  return format;
}

#define DECODE                                                                                                         \
  "m = w & s - 1; x = float(m << 52 - f) * float(b + 1023 << 52); x = w == m ? x : -x; n = float(4095 << 51);"
// Adding a power of two whose last place is the format's rounds the number, and leaves its significand in the low bits.
#define ENCODE                                                                                                         \
  "a = minimumf(absf(x), 1000000.); e = maxsi(bits(a) >> 52, b + 1); p = e + 52 - f << 52;"                            \
  "m = bits(a + float(p)) - p + (e - b - 1 << f); n = bits(x) < 0 ? s : 0;"

// A number that is too large becomes what the format has: infinity, NaN or its greatest.
static const struct Codec {
  const char *decode, *encode;
} codecs[] = {
    [SPECIALS_IEEE] = {DECODE "m > g + 1 ? n : m > g ? x * inf : x", ENCODE "n | (x != x ? s - 1 : m > g ? g + 1 : m)"},
    [SPECIALS_NAN_ALL_ONES] = {DECODE "m > g ? n : x", ENCODE "n | (x != x | m > g ? s - 1 : m)"},
    [SPECIALS_NAN_NEGATIVE_ZERO] = {DECODE "w == s ? n : x", ENCODE "x != x | m > g ? s : m == 0 ? m : n | m"},
    [SPECIALS_NONE] = {DECODE "x", ENCODE "n | (x != x | m > g ? g : m)"},
};
// Like arith-expand, this drops the sign and the fraction.
static const struct Codec exponent_codec = {"float(w == 255 ? 4095 << 51 : w + b << 52)",
                                            "e = (bits(absf(x)) >> 52) - b; e > 255 ? 255 : maxsi(e, 0)"};

static const struct Codec *bind_codec(Formula *f, Type *element) {
  const FloatFormat *format = bind_format(f, element);
  return format->only_positive ? &exponent_codec : &codecs[format->specials];
}

// Gives any float as an f64, and other values as they are.
static Value *widen(Formula *f, Value *value) {
  Type *element = element_of(value), *wide = type_element_or_self(f->real);
  if (!type_is_float(element)) return value;
  if (!is_small(element)) return build_cast(f, type_width(element) < 64 ? &arith_extf : &arith_truncf, value, wide);
  value = build_cast(f, &arith_bitcast, value, type_int(element->context, type_width(element)));
  formula_bind(f, 'w', build_cast(f, &arith_extui, value, type_i64(element->context)));
  return formula_build(f, bind_codec(f, element)->decode);
}

static Value *narrow(Formula *f, Value *value, Type *element) {
  if (!is_small(element)) return build_cast(f, type_width(element) < 64 ? &arith_truncf : &arith_extf, value, element);
  formula_bind(f, 'x', value);
  value = formula_build(f, bind_codec(f, element)->encode);
  value = build_cast(f, &arith_trunci, value, type_int(element->context, type_width(element)));
  return build_cast(f, &arith_bitcast, value, element);
}

static bool is_scaling(const Op *op) { return op_is(op, &arith_scaling_extf) || op_is(op, &arith_scaling_truncf); }

// Only the exponent of a scale counts.
static Value *build_wide_result(Formula *f, Op *op, Values operands) {
  if (op_is(op, &arith_extf) || op_is(op, &arith_truncf)) return values_at(operands, 0);
  if (is_scaling(op)) {
    formula_bind(f, 'x', values_at(operands, 0));
    formula_bind(f, 'y', values_at(operands, 1));
    formula_bind(f, 'y', formula_build(f, "y != y ? y : float(bits(y) & 2047 << 52)"));
    return formula_build(f, op_is(op, &arith_scaling_extf) ? "x * y" : "x / y");
  }
  Type *type = type_is_float(element_of(op_result(op, 0))) ? f->real : op_result_type(op, 0);
  return BUILD_VALUE(f->rewriter, op_def(op), f->loc, .operands = operands, .types = TYPES(type),
                     .attrs = op_slots(op));
}

static Value *emulate_small_floats(Rewriter *rewriter, Op *op) {
  Type *type = op_result_type(op, 0);
  Formula f = {rewriter, op_loc(op), type_with_element(type, type_float(type->context, FLOAT_F64)),
               .integer = type_with_element(type, type_i64(type->context))};
  LOCAL_VEC(ValueVec, operands);
  FOR_VALUES(operand, op_operands(op)) vec_push(&operands, widen(&f, operand));
  return narrow(&f, build_wide_result(&f, op, values_of(operands)), type_element_or_self(type));
}

// Selecting and reinterpreting need only the bits, and the classes of a small float are not those of an f64.
static bool computes_small_floats(const Op *op) {
  if (op_is(op, &arith_select) || op_is(op, &arith_bitcast) || op_is(op, &math_isnormal)) return false;
  Attr *rounding = op_attr_named(op, str("roundingmode"));
  return (is_scaling(op) || is_small(element_of(op_operand(op, 0))) || is_small(element_of(op_result(op, 0)))) &&
         (!rounding || attr_enum_value(rounding) == ROUND_NEAREST_EVEN);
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
  FOR_EACH(op, ops) {
    Rewriter rewriter = rewriter_before(op);
    rewriter_replace_with_value(&rewriter, op, emulate(&rewriter, op));
  }
  return ops.size;
}

static PassResult run(UNUSED const Pass *pass, Op *root) {
  bool changed = emulate_all(root, computes_small_floats, emulate_small_floats);
  return emulate_all(root, is_missing_power, emulate_power) || changed ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef emulate_arithmetic_pass = {
    "emulate-arithmetic",
    "EmulateArithmeticPass",
    "Rewrite integer powers, scaled casts and the arithmetic of floats of up to 8 bits as operations that LLVM has",
    .dialects = DIALECTS(&math_dialect, &scf_dialect),
    .run = run,
};

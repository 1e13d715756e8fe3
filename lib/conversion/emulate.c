// Rewrites the arithmetic that LLVM lacks: powers with integer exponents, and floats of up to 8 bits.
#include "conversion/formulas/formula.h"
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

// The base of `op`, or its reciprocal, to the magnitude of the exponent, by squaring once for each bit of that.
static Value *build_power(const FormulaBuilder *builder, Op *op, bool of_reciprocal) {
  Rewriter *rewriter = builder->rewriter;
  Type *exponent = element_of(arith_rhs(op));
  Value *zero = arith_build_index(rewriter, 0), *step = arith_build_index(rewriter, 1);
  Value *width = arith_build_index(rewriter, type_is_index(exponent) ? 64 : type_width(exponent));
  Value *one = arith_build_int(rewriter, op_result_type(op, 0), 1);
  Value *magnitude = formula_build(builder, &formula_integer_magnitude, VALUES(arith_rhs(op)));
  Value *base = of_reciprocal ? formula_build(builder, &formula_reciprocal, VALUES(arith_lhs(op))) : arith_lhs(op);
  Op *loop = scf_build_for(rewriter, zero, width, step, VALUES(one, base, magnitude));
  Block *body = op_body(loop, 0);
  rewriter->at = point_at_end(body);
  LOCAL_VEC(ValueVec, next);
  formula_build_all(builder, &formula_square_and_multiply, values_skip(block_args(body), 1), &next);
  scf_build_yield(rewriter, body, values_of(next));
  rewriter->at = point_before(op);
  return op_result(loop, 0);
}

static Value *emulate_power(Rewriter *rewriter, Op *op) {
  Value *base = arith_lhs(op), *exponent = arith_rhs(op);
  FormulaBuilder builder = {rewriter, .real = op_result_type(op, 0), .integer = value_type(exponent)};
  if (op_is(op, &math_ipowi))
    return formula_build(&builder, &formula_signed_integer_power,
                         VALUES(base, exponent, build_power(&builder, op, false)));
  Value *of_reciprocal = build_power(&builder, op, true), *power = build_power(&builder, op, false);
  return formula_build(&builder, &formula_signed_float_power, VALUES(exponent, power, of_reciprocal));
}

// LLVM's own takes one i32 for all elements, and for a negative one only inverts the positive power.
static bool is_missing_power(const Op *op) {
  if (!op_is(op, &math_fpowi)) return op_is(op, &math_ipowi);
  int64_t exponent;
  return value_type(arith_rhs(op)) != type_int(op_context(op), 32) ||
         !match_int64(value_constant(arith_rhs(op)), &exponent) || exponent < 0;
}

// Small floats, which are computed in f64 and rounded once

static bool is_small(Type *element) { return type_is_float(element) && type_width(element) <= 8; }

// A format, with the constants that describe it to formulas/small_floats.def.
typedef struct SmallFormat {
  const FloatFormat *facts;
  Value *fraction_bits, *sign_bit, *greatest, *rebias;
} SmallFormat;

static SmallFormat build_format(const FormulaBuilder *builder, Type *element) {
  const FloatFormat *facts = &float_formats[type_float_kind(element)];
  int64_t fraction_bits = facts->precision - 1, sign_bit = 1 << (facts->width - 1);
  int64_t special_codes =
      facts->specials == SPECIALS_IEEE ? 1 << fraction_bits : facts->specials == SPECIALS_NAN_ALL_ONES;
  SmallFormat format = {.facts = facts};
  format.fraction_bits = formula_integer(builder, fraction_bits);
  format.sign_bit = formula_integer(builder, sign_bit);
  format.greatest = formula_integer(builder, sign_bit - 1 - special_codes);
  format.rebias = formula_integer(builder, float_formats[FLOAT_F64].bias - facts->bias);
  return format;
}

static const struct {
  const Formula *decode, *encode;
} codecs[] = {
    [SPECIALS_IEEE] = {&formula_decode_ieee, &formula_encode_ieee},
    [SPECIALS_NAN_ALL_ONES] = {&formula_decode_nan_all_ones, &formula_encode_nan_all_ones},
    [SPECIALS_NAN_NEGATIVE_ZERO] = {&formula_decode_nan_negative_zero, &formula_encode_nan_negative_zero},
    [SPECIALS_NONE] = {&formula_decode_without_specials, &formula_encode_without_specials},
};

static const struct {
  const Formula *round, *encode_exponent;
} roundings[] = {
    [ROUND_NEAREST_EVEN] = {&formula_round_nearest_even, &formula_encode_exponent_nearest},
    [ROUND_DOWN] = {&formula_round_down, &formula_encode_exponent_down},
    [ROUND_UP] = {&formula_round_up, &formula_encode_exponent_up},
    [ROUND_TO_ZERO] = {&formula_round_to_zero, &formula_encode_exponent_down},
    [ROUND_NEAREST_AWAY] = {&formula_round_nearest_away, &formula_encode_exponent_nearest},
};

static Value *round_to_odd(const FormulaBuilder *builder, Value *value) {
  Value *nearest = formula_cast(builder, &arith_truncf, value, type_element_or_self(builder->real));
  Value *widened = formula_cast(builder, &arith_extf, nearest, element_of(value));
  return formula_build(builder, &formula_round_to_odd, VALUES(value, nearest, widened));
}

// Gives any float as an f64, and other values as they are.
static Value *widen(const FormulaBuilder *builder, Value *value) {
  Type *element = element_of(value);
  if (!type_is_float(element)) return value;
  if (type_width(element) > 64) return round_to_odd(builder, value);
  if (!is_small(element)) return formula_cast(builder, &arith_extf, value, type_element_or_self(builder->real));
  Value *bits = formula_cast(builder, &arith_bitcast, value, type_int(element->context, type_width(element)));
  Value *code = formula_cast(builder, &arith_extui, bits, type_i64(element->context));
  SmallFormat format = build_format(builder, element);
  if (format.facts->only_positive) return formula_build(builder, &formula_decode_exponent, VALUES(code, format.rebias));
  return formula_build(builder, codecs[format.facts->specials].decode,
                       VALUES(code, format.fraction_bits, format.sign_bit, format.greatest, format.rebias));
}

static Value *encode(const FormulaBuilder *builder, const Op *op, Value *value, SmallFormat format) {
  Attr *mode = op_is(op, &arith_truncf) ? op_attr(op, TRUNCF_ROUNDING) : NULL;
  Rounding rounding = mode ? attr_enum_value(mode) : ROUND_NEAREST_EVEN;
  if (format.facts->only_positive) {
    bool makes_scale = op_is(op, &arith_truncf) && !mode;
    return formula_build(builder, makes_scale ? &formula_take_exponent : roundings[rounding].encode_exponent,
                         VALUES(value, format.rebias));
  }
  LOCAL_VEC(ValueVec, rounded);
  formula_build_all(builder, roundings[rounding].round,
                    VALUES(value, format.fraction_bits, format.sign_bit, format.greatest, format.rebias), &rounded);
  Value *sign = rounded.items[0], *code = rounded.items[1];
  return formula_build(builder, codecs[format.facts->specials].encode,
                       VALUES(value, sign, code, format.sign_bit, format.greatest));
}

// Gives what `op` has computed in f64 the type of its result.
static Value *narrow(const FormulaBuilder *builder, const Op *op, Value *value) {
  Type *element = element_of(op_result(op, 0));
  if (!is_small(element))
    return formula_cast(builder, type_width(element) < 64 ? &arith_truncf : &arith_extf, value, element);
  Value *code = encode(builder, op, value, build_format(builder, element));
  Value *bits = formula_cast(builder, &arith_trunci, code, type_int(element->context, type_width(element)));
  return formula_cast(builder, &arith_bitcast, bits, element);
}

// The subnormal numbers of a small format are normal in f64.
static Value *build_is_normal(const FormulaBuilder *builder, Value *wide, Type *element) {
  Float least_normal = float_from_double(FLOAT_F64, ldexp(1, float_min_exponent(type_float_kind(element))));
  return formula_build(builder, &formula_is_normal, VALUES(wide, formula_real(builder, least_normal)));
}

static Value *without_carry(const FormulaBuilder *builder, Value *integer) {
  FormulaBuilder on_integers = {builder->rewriter, .integer = value_type(integer)};
  return formula_build(&on_integers, &formula_without_carry, VALUES(integer));
}

static Value *build_wide_result(const FormulaBuilder *builder, Op *op, Values operands) {
  if (op_is(op, &arith_extf) || op_is(op, &arith_truncf)) return values_at(operands, ARITH_IN);
  if (op_is(op, &math_isnormal))
    return build_is_normal(builder, values_at(operands, ARITH_IN), element_of(op_operand(op, ARITH_IN)));
  Type *from = element_of(op_operand(op, ARITH_IN));
  bool makes_exponent = element_of(op_result(op, 0)) == type_float(from->context, FLOAT_F8E8M0FNU);
  if (makes_exponent && type_is_integer(from) && type_width(from) > float_formats[FLOAT_F64].precision)
    return formula_cast(builder, op_def(op), without_carry(builder, values_at(operands, ARITH_IN)),
                        type_element_or_self(builder->real));
  Type *type = type_is_float(element_of(op_result(op, 0))) ? builder->real : op_result_type(op, 0);
  return build_value(builder->rewriter, op_def(op), .operands = operands, .types = TYPES(type), .attrs = op_slots(op));
}

static FormulaBuilder builder_in_f64(Rewriter *rewriter, const Op *op) {
  Type *type = op_result_type(op, 0);
  return (FormulaBuilder){rewriter, .real = type_with_element(type, type_float(type->context, FLOAT_F64)),
                          .integer = type_with_element(type, type_i64(type->context))};
}

static Value *emulate_small_floats(Rewriter *rewriter, Op *op) {
  FormulaBuilder builder = builder_in_f64(rewriter, op);
  LOCAL_VEC(ValueVec, operands);
  FOR_VALUES(operand, op_operands(op)) vec_push(&operands, widen(&builder, operand));
  return narrow(&builder, op, build_wide_result(&builder, op, values_of(operands)));
}

// Selecting and reinterpreting need only the bits.
static bool computes_small_floats(const Op *op) {
  return !op_is(op, &arith_select) && !op_is(op, &arith_bitcast) &&
         (is_small(element_of(op_operand(op, 0))) || is_small(element_of(op_result(op, 0))));
}

// Scaled casts

static bool is_scaling(const Op *op) { return op_is(op, &arith_scaling_extf) || op_is(op, &arith_scaling_truncf); }

// One scale may serve all elements, and one number all scales.
static Value *spread(const FormulaBuilder *builder, Value *value) {
  Type *type = type_with_element(builder->real, element_of(value));
  return value_type(value) == type ? value : build_as(builder->rewriter, &vector_broadcast, type, value);
}

// Only the exponent of a scale counts. It is applied in f64, or in the wider of the op's formats if that is wider
// still.
static Value *emulate_scaling(Rewriter *rewriter, Op *op) {
  FormulaBuilder builder = builder_in_f64(rewriter, op);
  bool extends = op_is(op, &arith_scaling_extf);
  Type *to = element_of(op_result(op, 0)), *wide = extends ? to : element_of(arith_lhs(op));
  if (type_width(wide) < 64) wide = type_element_or_self(builder.real);
  Value *scale = widen(&builder, spread(&builder, arith_rhs(op)));
  scale = formula_cast(&builder, &arith_extf, formula_build(&builder, &formula_without_fraction, VALUES(scale)), wide);
  Value *number = formula_cast(&builder, &arith_extf, spread(&builder, arith_lhs(op)), wide);
  Value *exact = build_from(rewriter, extends ? &arith_mulf : &arith_divf, number, scale);
  Value *scaled = formula_cast(&builder, &arith_truncf, exact, to);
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

// Lowers an op on complex numbers by its formula in formulas/complex.def.
#include "conversion/complex_formulas.h"

#include "dialect/arith/helpers.h"
#include "dialect/complex/complex.h"

static const struct {
  const OpDef *def;
  const Formula *formula;
  bool keeps_type; // the others need more range on the way than the formats below f32 have
} rows[] = {
    {&complex_eq, .formula = &formula_complex_eq, .keeps_type = true},
    {&complex_neq, .formula = &formula_complex_neq, .keeps_type = true},
    {&complex_neg, .formula = &formula_complex_neg, .keeps_type = true},
    {&complex_conj, .formula = &formula_complex_conj, .keeps_type = true},
    {&complex_add, .formula = &formula_complex_add, .keeps_type = true},
    {&complex_sub, .formula = &formula_complex_sub, .keeps_type = true},
    {&complex_mul, .formula = &formula_complex_mul, .keeps_type = true},
    {&complex_div, .formula = &formula_textbook_division},
    {&complex_angle, .formula = &formula_complex_angle, .keeps_type = true},
    {&complex_abs, .formula = &formula_complex_abs},
    {&complex_sign, .formula = &formula_complex_sign},
    {&complex_sqrt, .formula = &formula_complex_sqrt},
    {&complex_rsqrt, .formula = &formula_complex_rsqrt},
    {&complex_exp, .formula = &formula_complex_exp},
    {&complex_expm1, .formula = &formula_complex_expm1},
    {&complex_log, .formula = &formula_complex_log},
    {&complex_log1p, .formula = &formula_complex_log1p},
    {&complex_sin, .formula = &formula_complex_sin},
    {&complex_cos, .formula = &formula_complex_cos},
    {&complex_tan, .formula = &formula_complex_tan},
    {&complex_tanh, .formula = &formula_complex_tanh},
    {&complex_pow, .formula = &formula_complex_pow},
    {&complex_powi, .formula = &formula_complex_powi},
    {&complex_atan2, .formula = &formula_complex_atan2},
};

const Formula *complex_formula(const Op *op, bool limits_range) {
  if (op_is(op, &complex_div) && !limits_range && !has_fastmath(op, ARITH_FLAGS, FASTMATH_AFN))
    return &formula_careful_division;
  for (size_t i = 0; i < COUNT(rows); i++)
    if (op_is(op, rows[i].def)) return rows[i].formula;
  return NULL;
}

static Type *working_type(const Formula *formula, Type *part) {
  for (size_t i = 0; i < COUNT(rows); i++)
    if (rows[i].formula == formula && rows[i].keeps_type) return part;
  return type_width(part) < 32 ? type_float(part->context, FLOAT_F32) : part;
}

static Float scaling_limit(FloatKind kind) {
  Float limit = float_from_double(kind, 8);
  for (int exponent = 8; exponent <= float_max_exponent(kind); exponent *= 2) limit = float_mul(limit, limit);
  return limit;
}

static void append_widened(const FormulaBuilder *builder, Value *part, ValueVec *arguments) {
  if (!part) return;
  const OpDef *cast = type_is_integer(value_type(part)) ? &arith_sitofp : &arith_extf;
  vec_push(arguments, formula_cast(builder, cast, part, builder->real));
}

// A formula takes the parts of the operands and, if it has one more parameter, the limit for scaling.
ComplexParts complex_build_formula(FormulaBuilder builder, const Formula *formula, ComplexParts lhs, ComplexParts rhs) {
  Type *type = value_type(lhs.real);
  builder.real = working_type(formula, type);
  LOCAL_VEC(ValueVec, arguments);
  FOR_VALUES(part, VALUES(lhs.real, lhs.imaginary, rhs.real, rhs.imaginary)) append_widened(&builder, part, &arguments);
  if (arguments.size < formula_parameter_count(formula))
    vec_push(&arguments, formula_real(&builder, scaling_limit(type_float_kind(builder.real))));
  LOCAL_VEC(ValueVec, results);
  formula_build_all(&builder, formula, values_of(arguments), &results);
  FOR_EACH(result, results)
    if (value_type(result) == builder.real)
      results.items[result_index] = formula_cast(&builder, &arith_truncf, result, type);
  return (ComplexParts){results.items[0], results.size > 1 ? results.items[1] : NULL};
}

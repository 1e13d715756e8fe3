// Lowers `arith.truncf` with a rounding mode.
//
// LLVM's constrained intrinsic only takes the processor to be in the mode that it names. So it serves for rounding to
// the nearest even, and for the other modes that result moves by one step where it is on the wrong side.
#include "conversion/formulas/formula.h"
#include "conversion/llvm/lowering.h"
#include "dialect/arith/arith.h"

static const Formula *const steps[] = {
    [ROUND_DOWN] = &formula_step_down,
    [ROUND_UP] = &formula_step_up,
    [ROUND_TO_ZERO] = &formula_step_to_zero,
};

// The number that is `step` units in the last place away from the one with the bits `word`.
static Value *build_stepped(const FormulaBuilder *builder, Value *word, Value *step, Type *narrow) {
  bool is_f80 = float_formats[type_float_kind(narrow)].stores_leading_one;
  Value *bits = formula_build(builder, is_f80 ? &formula_add_step_to_f80 : &formula_add_step, VALUES(word, step));
  return formula_cast(builder, &arith_bitcast, bits, narrow);
}

static Value *build_nearest(Rewriter *rewriter, Type *type, Values operands) {
  enum { TO_NEAREST_EVEN = 1, IGNORES_EXCEPTIONS = 0 };
  return build_value(
      rewriter, &llvm_intr_experimental_constrained_fptrunc, .operands = operands, .types = TYPES(type),
      .named = NAMED_ATTRS(NAMED(rewriter, "roundingmode", attr_i64(rewriter->context, TO_NEAREST_EVEN)),
                           NAMED(rewriter, "fpExceptionBehavior", attr_i64(rewriter->context, IGNORES_EXCEPTIONS))));
}

Value *emit_rounded_truncation(Rewriter *rewriter, Op *op, Type *type, Values operands, UNUSED const void *data) {
  Rounding rounding = attr_enum_value(op_attr(op, TRUNCF_ROUNDING));
  if (rounding == ROUND_NEAREST_EVEN) return build_nearest(rewriter, type, operands);
  Value *exact = values_at(operands, ARITH_IN);
  Type *wide = type_element_or_self(value_type(exact)), *narrow = type_element_or_self(type);
  Type *integer = type_int(rewriter->context, type_width(narrow));
  FormulaBuilder builder = {rewriter, .real = value_type(exact), .integer = type_with_element(type, integer),
                            .builds_llvm = true};
  Value *nearest = formula_cast(&builder, &arith_truncf, exact, narrow);
  Value *widened = formula_cast(&builder, &arith_extf, nearest, wide);
  Value *word = formula_cast(&builder, &arith_bitcast, nearest, integer), *step;
  if (rounding == ROUND_NEAREST_AWAY) {
    Value *next = build_stepped(&builder, word, formula_integer(&builder, 1), narrow);
    step = formula_build(&builder, &formula_step_away_on_tie,
                         VALUES(exact, widened, formula_cast(&builder, &arith_extf, next, wide)));
  } else {
    step = formula_build(&builder, steps[rounding], VALUES(exact, widened, word));
  }
  return build_stepped(&builder, word, step, narrow);
}

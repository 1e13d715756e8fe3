// Lowers `arith.truncf` with a rounding mode.
//
// LLVM's constrained intrinsic only takes the processor to be in the mode that it names. So it serves for rounding to
// the nearest even, and for the other modes that result moves by one step where it is on the wrong side.
#include "conversion/formula.h"
#include "conversion/llvm/lowering.h"
#include "dialect/arith/arith.h"

// The step s in magnitude. The operand is x, the nearest number y with the bits w, and the one after that z.
static const char *const steps[] = {
    [ROUND_DOWN] = "y > x ? (w < 0 ? 1 : 0 - 1) : 0",
    [ROUND_UP] = "y < x ? (w < 0 ? 0 - 1 : 1) : 0",
    [ROUND_TO_ZERO] = "absf(y) > absf(x) ? 0 - 1 : 0",
    [ROUND_NEAREST_AWAY] = "x - y == z - x ? 1 : 0",
};

// The leading one p of an f80 is taken out for the sum, and is there again unless the exponent is zero.
#define STEP_OF_F80                                                                                                    \
  "p = 1 << 63; c = (w >> 64 << 63 | w & p - 1) + s; e = c >> 63; e << 64 | c & p - 1 | ((e & 32767) == 0 ? 0 : p)"

static Value *build_stepped(Formula *f, const char *step, Type *narrow) {
  formula_bind(f, 's', formula_build(f, step));
  Value *bits = formula_build(f, float_formats[type_float_kind(narrow)].stores_leading_one ? STEP_OF_F80 : "w + s");
  return formula_cast(f, &arith_bitcast, bits, narrow);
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
  Value *x = values_at(operands, ARITH_IN);
  Type *wide = type_element_or_self(value_type(x)), *narrow = type_element_or_self(type);
  Type *word = type_int(rewriter->context, type_width(narrow));
  Formula f = {rewriter, value_type(x), type_with_element(type, word), .builds_llvm = true};
  Value *nearest = formula_cast(&f, &arith_truncf, x, narrow);
  formula_bind(&f, 'x', x);
  formula_bind(&f, 'y', formula_cast(&f, &arith_extf, nearest, wide));
  formula_bind(&f, 'w', formula_cast(&f, &arith_bitcast, nearest, word));
  if (rounding == ROUND_NEAREST_AWAY)
    formula_bind(&f, 'z', formula_cast(&f, &arith_extf, build_stepped(&f, "1", narrow), wide));
  return build_stepped(&f, steps[rounding], narrow);
}

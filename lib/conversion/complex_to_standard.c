// Lowers the arithmetic of complex numbers to that of their parts.
#include "conversion/complex_formulas.h"
#include "conversion/passes.h"
#include "dialect/common/waiting.h"
#include "dialect/complex/complex.h"
#include "dialect/math/math.h"
#include "ir/walk.h"
#include "rewrite/build.h"

typedef struct Settings {
  int range;
} Settings;

enum { RANGE_IMPROVED };

static const Formula *formula_of(const Settings *settings, const Op *op) {
  return complex_formula(op, settings->range != RANGE_IMPROVED);
}

static ComplexParts build_parts(Rewriter *rewriter, Value *number) {
  if (type_is_integer(value_type(number))) return (ComplexParts){.real = number};
  Types part = TYPES(type_element(value_type(number)));
  Value *real = build_value(rewriter, &complex_re, .operands = VALUES(number), .types = part);
  return (ComplexParts){real, build_value(rewriter, &complex_im, .operands = VALUES(number), .types = part)};
}

static void lower(Op *op, const Formula *formula) {
  Rewriter rewriter = rewriter_before(op);
  FormulaBuilder builder = {&rewriter, .fastmath = op_attr_named(op, str("fastmath"))};
  ComplexParts lhs = build_parts(&rewriter, arith_lhs(op));
  ComplexParts rhs = op->operand_count > 1 ? build_parts(&rewriter, arith_rhs(op)) : (ComplexParts){0};
  ComplexParts z = complex_build_formula(builder, formula, lhs, rhs);
  if (z.imaginary)
    replace_with_new(&rewriter, op, &complex_create, .operands = VALUES(z.real, z.imaginary),
                     .types = TYPES(op_result_type(op, 0)));
  else
    rewriter_replace_with_value(&rewriter, op, z.real);
}

static Value *build_cast(Rewriter *rewriter, const OpDef *def, Value *value, Type *type) {
  return build_or_fold(rewriter, def, .operands = VALUES(value), .types = TYPES(type));
}

// The bits of a part, at the low end of a `word`; and back.

static Value *build_bits_of_part(Rewriter *rewriter, const OpDef *accessor, Value *number, Type *word) {
  Type *part = type_element(value_type(number));
  Value *bits = build_cast(rewriter, &arith_bitcast, build_cast(rewriter, accessor, number, part),
                           type_int(rewriter->context, type_width(part)));
  return build_cast(rewriter, &arith_extui, bits, word);
}

static Value *build_part_from_bits(Rewriter *rewriter, Value *word, Type *part) {
  Value *bits = build_cast(rewriter, &arith_trunci, word, type_int(rewriter->context, type_width(part)));
  return build_cast(rewriter, &arith_bitcast, bits, part);
}

// The real part is the low half of the bits.
static void lower_bitcast(Op *op) {
  Rewriter rewriter = rewriter_before(op);
  Value *source = op_operand(op, 0);
  Type *from = value_type(source), *to = op_result_type(op, 0);
  Type *part = type_element(from->kind == TYPE_COMPLEX ? from : to);
  Type *word = type_int(rewriter.context, 2 * type_width(part));
  Value *half_width = arith_build_int(&rewriter, word, type_width(part));
  if (from->kind == TYPE_COMPLEX) {
    Value *low = build_bits_of_part(&rewriter, &complex_re, source, word);
    Value *high = build_bits_of_part(&rewriter, &complex_im, source, word);
    Value *bits = build_from(&rewriter, &arith_ori, low, build_from(&rewriter, &arith_shli, high, half_width));
    rewriter_replace_with_value(&rewriter, op, build_cast(&rewriter, &arith_bitcast, bits, to));
    return;
  }
  Value *bits = build_cast(&rewriter, &arith_bitcast, source, word);
  Value *real = build_part_from_bits(&rewriter, bits, part);
  Value *imaginary = build_part_from_bits(&rewriter, build_from(&rewriter, &arith_shrui, bits, half_width), part);
  replace_with_new(&rewriter, op, &complex_create, .operands = VALUES(real, imaginary), .types = TYPES(to));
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
  drop_waiting_ops(root, &ops);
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
    .family = "Conversion",
    .dialects = DIALECTS(&math_dialect),
    .options = OPTIONS(OPTION("complex-range", OPTION_CHOICE, Settings, range, "improved",
                              "If improved, division avoids overflow and follows C for zeros and infinities",
                              .choices = "improved|basic|none")),
    .state_size = sizeof(Settings),
    .run = run,
};

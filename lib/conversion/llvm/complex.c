// From complex to llvm, where a complex number is a struct of its two parts.
#include "dialect/complex/complex.h"
#include "conversion/complex_formulas.h"
#include "conversion/llvm/pass.h"
#include "dialect/arith/helpers.h"

typedef struct Arithmetic {
  Rewriter *rewriter;
  Attr *flags;
  Type *part;
} Arithmetic;

static Arithmetic arithmetic_for(Rewriter *rewriter, Op *op) {
  Attr *flags = op->slot_count ? op_attr(op, ARITH_FLAGS) : NULL;
  return (Arithmetic){rewriter, lowered_fastmath(rewriter->context, flags), type_element(op_operand_type(op, 0))};
}

static Value *calculate(const Arithmetic *a, const OpDef *def, Value *x, Value *y) {
  return build_value(a->rewriter, def, .operands = VALUES(x, y), .attrs = ATTRS(a->flags));
}
static Value *times(const Arithmetic *a, Value *x, Value *y) { return calculate(a, &llvm_fmul, x, y); }
static Value *over(const Arithmetic *a, Value *x, Value *y) { return calculate(a, &llvm_fdiv, x, y); }

// `w * x + y * z`, or the same with `def` in place of the sum.
static Value *combine_products(const Arithmetic *a, const OpDef *def, Value *w, Value *x, Value *y, Value *z) {
  Value *first = times(a, w, x);
  return calculate(a, def, first, times(a, y, z));
}

static ComplexParts parts_of(Rewriter *rewriter, Value *number) {
  Value *re = emit_extract(rewriter, number, COMPLEX_REAL);
  return (ComplexParts){re, emit_extract(rewriter, number, COMPLEX_IMAGINARY)};
}

static bool replace_with_parts(Rewriter *rewriter, Op *op, Value *blank, ComplexParts z) {
  return rewriter_replace_with_value(
      rewriter, op,
      emit_insert(rewriter, emit_insert(rewriter, blank, z.real, COMPLEX_REAL), z.imaginary, COMPLEX_IMAGINARY));
}

static ComplexParts divide_plainly(const Arithmetic *a, ComplexParts x, ComplexParts y) {
  Value *norm = combine_products(a, &llvm_fadd, y.real, y.real, y.imaginary, y.imaginary);
  Value *re = combine_products(a, &llvm_fadd, x.real, y.real, x.imaginary, y.imaginary);
  Value *im = combine_products(a, &llvm_fsub, x.imaginary, y.real, x.real, y.imaginary);
  re = over(a, re, norm);
  return (ComplexParts){re, over(a, im, norm)};
}

static ComplexParts combine(const Arithmetic *a, const Op *op, ComplexParts x, ComplexParts y) {
  if (op_is(op, &complex_div)) return divide_plainly(a, x, y);
  if (op_is(op, &complex_mul)) {
    Value *re = combine_products(a, &llvm_fsub, y.real, x.real, y.imaginary, x.imaginary);
    return (ComplexParts){re, combine_products(a, &llvm_fadd, x.imaginary, y.real, x.real, y.imaginary)};
  }
  const OpDef *def = op_is(op, &complex_add) ? &llvm_fadd : &llvm_fsub;
  Value *re = calculate(a, def, x.real, y.real);
  return (ComplexParts){re, calculate(a, def, x.imaginary, y.imaginary)};
}

static ComplexParts follow_formula(const Arithmetic *a, const Op *op, ComplexParts x, ComplexParts y) {
  FormulaBuilder builder = {a->rewriter, .fastmath = a->flags, .builds_llvm = true};
  return complex_build_formula(builder, complex_formula(op, false), x, y);
}

static bool is_approximate(const Op *op) { return has_fastmath(op, ARITH_FLAGS, FASTMATH_AFN); }

static bool lower_binary(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Arithmetic a = arithmetic_for(rewriter, op);
  if (!llvm_is_float(a.part)) return false;
  ComplexParts x = parts_of(rewriter, values_at(operands, COMPLEX_LHS)),
               y = parts_of(rewriter, values_at(operands, COMPLEX_RHS));
  Value *blank = llvm_build_poison(rewriter, values_type(operands, COMPLEX_LHS));
  bool is_careful = op_is(op, &complex_div) && lowering_options(rewriter)->complex_range == COMPLEX_RANGE_IMPROVED &&
                    !is_approximate(op);
  return replace_with_parts(rewriter, op, blank, (is_careful ? follow_formula : combine)(&a, op, x, y));
}

static bool lower_abs(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Arithmetic a = arithmetic_for(rewriter, op);
  if (!llvm_is_float(a.part)) return false;
  ComplexParts z = parts_of(rewriter, values_at(operands, 0));
  if (!is_approximate(op))
    return rewriter_replace_with_value(rewriter, op, follow_formula(&a, op, z, (ComplexParts){0}).real);
  return rewriter_replace_with_value(
      rewriter, op,
      build_from(rewriter, &llvm_intr_sqrt,
                 combine_products(&a, &llvm_fadd, z.real, z.real, z.imaginary, z.imaginary)));
}

static bool lower_create(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Value *blank = llvm_build_poison(rewriter, converted_type(rewriter, op_result_type(op, 0)));
  return replace_with_parts(rewriter, op, blank,
                            (ComplexParts){values_at(operands, COMPLEX_REAL), values_at(operands, COMPLEX_IMAGINARY)});
}

static bool lower_part(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  return rewriter_replace_with_value(rewriter, op,
                                     emit_extract(rewriter, values_at(operands, 0), op_is(op, &complex_im)));
}

// A float whose format LLVM lacks is held in an integer.
static Attr *lowered_part(Attr *part, Type *type) {
  LOCAL_ARENA(arena);
  return attr_type(part) == type ? part : attr_wide(type, float_bits(&arena, attr_float_value(part)));
}

static bool lower_constant(Rewriter *rewriter, Op *op, UNUSED Values operands, UNUSED const void *data) {
  Type *type = converted_type(rewriter, op_result_type(op, 0));
  if (!type) return false;
  LOCAL_VEC(AttrVec, parts);
  FOR_EACH(part, attr_items(op_constant(op))) {
    Type *member = llvm_member_type(type, (int64_t)part_index);
    vec_push(&parts, part->kind == ATTR_FLOAT ? lowered_part(part, member) : attr_wide(member, attr_wide_value(part)));
  }
  Attr *value = attr_array(rewriter->context, parts.span);
  return rewriter_replace_with_value(rewriter, op, llvm_build_constant(rewriter, type, value));
}

static const Lowering complex_lowerings[] = {
    {&complex_constant, lower_constant, NULL}, {&complex_create, lower_create, NULL},
    {&complex_re, lower_part, NULL},           {&complex_im, lower_part, NULL},
    {&complex_abs, lower_abs, NULL},           {&complex_add, lower_binary, NULL},
    {&complex_sub, lower_binary, NULL},        {&complex_mul, lower_binary, NULL},
    {&complex_div, lower_binary, NULL},        {0},
};

static const LlvmLowering lowering = {.tables = {complex_lowerings}, .target = {.illegal = &complex_dialect}};
const ExternalModel complex_llvm_models[] = {{&complex_dialect, SHARED_MODEL(LlvmLowering, &lowering)}, {0}};

static bool prepare(Pass *pass, Context *context) { return llvm_pass_prepare(pass, context, &lowering); }

const PassDef complex_to_llvm_pass = {
    "convert-complex-to-llvm",
    "ConvertComplexToLLVMPass",
    "Lower complex numbers and their basic arithmetic to llvm",
    .family = "Conversion",
    .options = OPTIONS(OPTION("complex-range", OPTION_CHOICE, LlvmPass, options.complex_range, "improved",
                              "If improved, division avoids overflow and follows C for zeros and infinities",
                              .choices = "improved|basic|none")),
    .prepare = prepare,
    LOWERS_TO_LLVM,
};

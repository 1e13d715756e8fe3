// From math to llvm. The functions that LLVM has no intrinsic for are left to convert-math-to-libm.
#include "dialect/math/math.h"
#include "conversion/formulas/formula.h"
#include "conversion/llvm/pass.h"
#include "dialect/arith/helpers.h"

static Value *emit_float(Rewriter *rewriter, const Op *op, const OpDef *def, Type *type, Values operands) {
  return build_value(rewriter, def, .operands = operands, .types = TYPES(type),
                     .attrs = ATTRS(lowered_fastmath(rewriter->context, op_attr(op, ARITH_FLAGS))));
}

// expm1(x) -> exp(x) - 1;  log1p(x) -> log(1 + x);  rsqrt(x) -> 1 / sqrt(x)
static Value *build_with_one(Rewriter *rewriter, Op *op, Type *type, Values x, UNUSED const void *data) {
  Value *one = llvm_build_int(rewriter, type, 1);
  if (op_is(op, &math_expm1))
    return emit_float(rewriter, op, &llvm_fsub, type, VALUES(emit_float(rewriter, op, &llvm_intr_exp, type, x), one));
  if (op_is(op, &math_rsqrt))
    return emit_float(rewriter, op, &llvm_fdiv, type, VALUES(one, emit_float(rewriter, op, &llvm_intr_sqrt, type, x)));
  return emit_float(rewriter, op, &llvm_intr_log, type,
                    VALUES(emit_float(rewriter, op, &llvm_fadd, type, VALUES(one, values_at(x, 0)))));
}

// The same with a correction, which keeps the digits of a small x.
static Value *build_corrected(Rewriter *rewriter, UNUSED Op *op, Type *type, Values x, const void *formula) {
  FormulaBuilder builder = {rewriter, .real = type, .builds_llvm = true};
  return formula_build(&builder, formula, x);
}

// `formula` is NULL if nothing cancels.
static bool lower_with_one(Rewriter *rewriter, Op *op, Values operands, const void *formula) {
  const LlvmOptions *options = lowering_options(rewriter);
  if ((op_is(op, &math_log1p) && options->exact_log1p) || (op_is(op, &math_expm1) && options->exact_expm1))
    return false;
  bool is_plain = !formula || has_fastmath(op, ARITH_FLAGS, FASTMATH_AFN);
  return !uses_stored_float(op) &&
         lower_elementwise(rewriter, op, operands, is_plain ? build_with_one : build_corrected, formula);
}

// An intrinsic with one attribute: a mask of float classes or, if that is 0, a flag that is false.
typedef struct Flagged {
  const OpDef *def;
  const char *name;
  int64_t classes;
} Flagged;

static Value *build_flagged(Rewriter *rewriter, UNUSED Op *op, Type *type, Values operands, const void *data) {
  const Flagged *call = data;
  Attr *value =
      call->classes ? attr_int(type_int(rewriter->context, 32), call->classes) : attr_bool(rewriter->context, false);
  return build_value(rewriter, call->def, .operands = operands, .types = TYPES(type),
                     .named = NAMED_ATTRS(NAMED(rewriter, call->name, value)));
}

static bool lower_flagged(Rewriter *rewriter, Op *op, Values operands, const void *data) {
  return !uses_stored_float(op) && lower_elementwise(rewriter, op, operands, build_flagged, data);
}

static bool lower_sincos(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Type *type = values_type(operands, 0);
  if (uses_stored_float(op) || llvm_is_array(type)) return false;
  Value *both = emit_float(rewriter, op, &llvm_intr_sincos,
                           llvm_struct_type(rewriter->context, TYPES(type, type), false), operands);
  Value *sine = emit_extract(rewriter, both, 0);
  return rewriter_replace(rewriter, op, VALUES(sine, emit_extract(rewriter, both, 1)));
}

// clampf(x, low, high) -> minimum(maximum(x, low), high)
static Value *build_clamp(Rewriter *rewriter, Op *op, Type *type, Values operands, UNUSED const void *data) {
  Value *raised = emit_float(rewriter, op, &llvm_intr_maximum, type,
                             VALUES(values_at(operands, MATH_CLAMPF_VALUE), values_at(operands, MATH_CLAMPF_MIN)));
  return emit_float(rewriter, op, &llvm_intr_minimum, type, VALUES(raised, values_at(operands, MATH_CLAMPF_MAX)));
}

static bool lower_clamp(Rewriter *rewriter, Op *op, Values operands, const void *data) {
  return !uses_stored_float(op) && lower_elementwise(rewriter, op, operands, build_clamp, data);
}

// LLVM's takes one exponent for all elements.
static bool lower_fpowi(Rewriter *rewriter, Op *op, Values operands, const void *def) {
  return type_is_integer(values_type(operands, ARITH_RHS)) && lower_one_to_one(rewriter, op, operands, def);
}

// The classes of `llvm.is.fpclass`.
enum { CLASS_NAN = 0x3, CLASS_INFINITE = 0x204, CLASS_NORMAL = 0x108, CLASS_FINITE = 0x1F8 };

static const Lowering math_lowerings[] = {
    {&math_expm1, lower_with_one, &formula_corrected_expm1},
    {&math_log1p, lower_with_one, &formula_corrected_log1p},
    {&math_rsqrt, lower_with_one, NULL},
    {&math_sincos, lower_sincos, NULL},
    {&math_clampf, lower_clamp, NULL},
    {&math_ctlz, lower_flagged, &(const Flagged){&llvm_intr_ctlz, "is_zero_poison", 0}},
    {&math_cttz, lower_flagged, &(const Flagged){&llvm_intr_cttz, "is_zero_poison", 0}},
    {&math_absi, lower_flagged, &(const Flagged){&llvm_intr_abs, "is_int_min_poison", 0}},
    {&math_isnan, lower_flagged, &(const Flagged){&llvm_intr_is_fpclass, "bit", CLASS_NAN}},
    {&math_isinf, lower_flagged, &(const Flagged){&llvm_intr_is_fpclass, "bit", CLASS_INFINITE}},
    {&math_isnormal, lower_flagged, &(const Flagged){&llvm_intr_is_fpclass, "bit", CLASS_NORMAL}},
    {&math_isfinite, lower_flagged, &(const Flagged){&llvm_intr_is_fpclass, "bit", CLASS_FINITE}},
    {&math_absf, lower_one_to_one, &llvm_intr_fabs},
    {&math_powf, lower_one_to_one, &llvm_intr_pow},
    {&math_fpowi, lower_fpowi, &llvm_intr_powi},
    {&math_copysign, lower_one_to_one, &llvm_intr_copysign},
    {&math_ctpop, lower_one_to_one, &llvm_intr_ctpop},
    {&math_fma, lower_one_to_one, &llvm_intr_fma},
    {&math_ceil, lower_one_to_one, &llvm_intr_ceil},
    {&math_floor, lower_one_to_one, &llvm_intr_floor},
    {&math_round, lower_one_to_one, &llvm_intr_round},
    {&math_roundeven, lower_one_to_one, &llvm_intr_roundeven},
    {&math_trunc, lower_one_to_one, &llvm_intr_trunc},
    {&math_sqrt, lower_one_to_one, &llvm_intr_sqrt},
    {&math_exp, lower_one_to_one, &llvm_intr_exp},
    {&math_exp2, lower_one_to_one, &llvm_intr_exp2},
    {&math_log, lower_one_to_one, &llvm_intr_log},
    {&math_log2, lower_one_to_one, &llvm_intr_log2},
    {&math_log10, lower_one_to_one, &llvm_intr_log10},
    {&math_sin, lower_one_to_one, &llvm_intr_sin},
    {&math_cos, lower_one_to_one, &llvm_intr_cos},
    {&math_tan, lower_one_to_one, &llvm_intr_tan},
    {&math_asin, lower_one_to_one, &llvm_intr_asin},
    {&math_acos, lower_one_to_one, &llvm_intr_acos},
    {&math_atan, lower_one_to_one, &llvm_intr_atan},
    {&math_atan2, lower_one_to_one, &llvm_intr_atan2},
    {&math_sinh, lower_one_to_one, &llvm_intr_sinh},
    {&math_cosh, lower_one_to_one, &llvm_intr_cosh},
    {&math_tanh, lower_one_to_one, &llvm_intr_tanh},
    {0},
};

static const LlvmLowering lowering = {.tables = {math_lowerings}};
const ExternalModel math_llvm_models[] = {{&math_dialect, SHARED_MODEL(LlvmLowering, &lowering)}, {0}};

static bool prepare(Pass *pass, Context *context) { return llvm_pass_prepare(pass, context, &lowering); }

const PassDef math_to_llvm_pass = {
    "convert-math-to-llvm",
    "ConvertMathToLLVMPass",
    "Lower the math functions that LLVM has intrinsics for",
    .family = "Conversion",
    .options = OPTIONS(OPTION("approximate-expm1", OPTION_BOOL, LlvmPass, approximates_expm1, "true",
                              "Lower expm1 by way of exp and log, to within a few units in the last place"),
                       OPTION("approximate-log1p", OPTION_BOOL, LlvmPass, approximates_log1p, "true",
                              "Lower log1p by way of log, to within a few units in the last place")),
    .prepare = prepare,
    LOWERS_TO_LLVM,
};

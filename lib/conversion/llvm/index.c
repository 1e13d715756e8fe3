// From index to llvm.
#include "dialect/index/index.h"
#include "conversion/formulas/formula.h"
#include "conversion/llvm/pass.h"

static bool lower_constant(Rewriter *rewriter, Op *op, UNUSED Values operands, UNUSED const void *data) {
  int64_t value = op_is(op, &index_sizeof) ? type_width(lowered_index_type(rewriter)) : attr_int_value(op_constant(op));
  return rewriter_replace_with_value(rewriter, op,
                                     llvm_build_int(rewriter, converted_type(rewriter, op_result_type(op, 0)), value));
}

static bool lower_comparison(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  return rewriter_replace_with_value(rewriter, op,
                                     emit_icmp(rewriter, attr_enum_value(op_attr(op, CMP_PREDICATE)),
                                               values_at(operands, INDEX_LHS), values_at(operands, INDEX_RHS)));
}

static bool lower_cast(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Type *type = converted_type(rewriter, op_result_type(op, 0));
  return rewriter_replace_with_value(rewriter, op,
                                     emit_resize(rewriter, values_at(operands, 0), type, op_is(op, &index_casts)));
}

// ceildivu(n, m) -> n == 0 ? 0 : (n - 1) / m + 1
static bool lower_ceildivu(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Value *n = values_at(operands, INDEX_LHS), *m = values_at(operands, INDEX_RHS);
  Value *zero = llvm_build_int(rewriter, lowered_index_type(rewriter), 0),
        *one = llvm_build_int(rewriter, lowered_index_type(rewriter), 1);
  Value *rounded = build_from(rewriter, &llvm_add,
                              build_from(rewriter, &llvm_udiv, build_from(rewriter, &llvm_sub, n, one), m), one);
  return rewriter_replace_with_value(
      rewriter, op, build_from(rewriter, &llvm_select, emit_icmp(rewriter, CMPI_EQ, n, zero), zero, rounded));
}

static bool lower_rounded_division(Rewriter *rewriter, Op *op, Values operands, const void *formula) {
  FormulaBuilder builder = {rewriter, .integer = values_type(operands, INDEX_LHS), .builds_llvm = true};
  return rewriter_replace_with_value(rewriter, op, formula_build(&builder, formula, operands));
}

static const Lowering index_lowerings[] = {
    {&index_constant, lower_constant, NULL},
    {&index_bool_constant, lower_constant, NULL},
    {&index_sizeof, lower_constant, NULL},
    {&index_cmp, lower_comparison, NULL},
    {&index_casts, lower_cast, NULL},
    {&index_castu, lower_cast, NULL},
    {&index_ceildivu, lower_ceildivu, NULL},
    {&index_ceildivs, lower_rounded_division, &formula_ceiling_division},
    {&index_floordivs, lower_rounded_division, &formula_floor_division},
    {&index_add, lower_one_to_one, &llvm_add},
    {&index_sub, lower_one_to_one, &llvm_sub},
    {&index_mul, lower_one_to_one, &llvm_mul},
    {&index_divs, lower_one_to_one, &llvm_sdiv},
    {&index_divu, lower_one_to_one, &llvm_udiv},
    {&index_rems, lower_one_to_one, &llvm_srem},
    {&index_remu, lower_one_to_one, &llvm_urem},
    {&index_maxs, lower_one_to_one, &llvm_intr_smax},
    {&index_maxu, lower_one_to_one, &llvm_intr_umax},
    {&index_mins, lower_one_to_one, &llvm_intr_smin},
    {&index_minu, lower_one_to_one, &llvm_intr_umin},
    {&index_shl, lower_one_to_one, &llvm_shl},
    {&index_shrs, lower_one_to_one, &llvm_ashr},
    {&index_shru, lower_one_to_one, &llvm_lshr},
    {&index_and, lower_one_to_one, &llvm_and},
    {&index_or, lower_one_to_one, &llvm_or},
    {&index_xor, lower_one_to_one, &llvm_xor},
    {0},
};

static const LlvmLowering lowering = {.tables = {index_lowerings},
                                      .target = {.illegal = &index_dialect, .folds_casts = true}};
const ExternalModel index_llvm_models[] = {{&index_dialect, SHARED_MODEL(LlvmLowering, &lowering)}, {0}};

static bool prepare(Pass *pass, Context *context) { return llvm_pass_prepare(pass, context, &lowering); }

const PassDef index_to_llvm_pass = {
    "convert-index-to-llvm",
    "ConvertIndexToLLVMPass",
    "Lower the index dialect to llvm",
    .family = "Conversion",
    .options = OPTIONS(INDEX_WIDTH_OPTION),
    .prepare = prepare,
    LOWERS_TO_LLVM,
};

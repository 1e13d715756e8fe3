// From arith and ub to llvm.
#include "dialect/arith/arith.h"
#include "conversion/llvm/pass.h"
#include "rewrite/build.h"

static bool lower_constant(Rewriter *rewriter, Op *op, UNUSED Values operands, UNUSED const void *data) {
  Type *type = converted_type(rewriter, op_result_type(op, 0));
  if (!type || type_is_memref(op_result_type(op, 0))) return false;
  Value *constant = llvm_build_constant(rewriter, type, op_attr(op, ARITH_CONSTANT_VALUE));
  op_set_discardables(value_op(constant), op_discardables(op));
  return rewriter_replace_with_value(rewriter, op, constant);
}

static Value *build_comparison(Rewriter *rewriter, Op *op, Type *type, Values operands, UNUSED const void *data) {
  if (op_is(op, &arith_cmpi))
    return emit_icmp(rewriter, arith_cmpi_predicate(op), values_at(operands, ARITH_LHS),
                     values_at(operands, ARITH_RHS));
  return build_value(rewriter, &llvm_fcmp, .operands = operands, .types = TYPES(type),
                     .attrs = ATTRS(attr_i64(rewriter->context, arith_cmpf_predicate(op)),
                                    lowered_fastmath(rewriter->context, op_attr(op, ARITH_CMPF_FASTMATH))));
}

static bool lower_comparison(Rewriter *rewriter, Op *op, Values operands, const void *data) {
  return !uses_stored_float(op) && lower_elementwise(rewriter, op, operands, build_comparison, data);
}

static bool keeps_type(Rewriter *rewriter, Op *op, Values operands) {
  return values_type(operands, 0) == converted_type(rewriter, op_result_type(op, 0));
}

// Two memrefs have one descriptor type, so their elements must be as wide.
static bool keeps_width(Rewriter *rewriter, Op *op) {
  return type_width(converted_type(rewriter, type_element_or_self(op_operand_type(op, ARITH_IN)))) ==
         type_width(converted_type(rewriter, type_element_or_self(op_result_type(op, 0))));
}

static Value *build_resize(Rewriter *rewriter, Op *op, Type *type, Values operands, UNUSED const void *data) {
  return emit_resize(rewriter, values_at(operands, ARITH_IN), type, op_is(op, &arith_index_cast));
}

static bool lower_index_cast(Rewriter *rewriter, Op *op, Values operands, const void *data) {
  if (keeps_width(rewriter, op) && keeps_type(rewriter, op, operands)) return rewriter_replace(rewriter, op, operands);
  return !type_is_memref(op_result_type(op, 0)) && lower_elementwise(rewriter, op, operands, build_resize, data);
}

static bool lower_bitcast(Rewriter *rewriter, Op *op, Values operands, const void *def) {
  if (keeps_type(rewriter, op, operands)) return rewriter_replace(rewriter, op, operands);
  return !type_is_memref(op_result_type(op, 0)) && lower_one_to_one(rewriter, op, operands, def);
}

static bool lower_truncf(Rewriter *rewriter, Op *op, Values operands, const void *def) {
  if (!op_attr(op, TRUNCF_ROUNDING)) return lower_one_to_one(rewriter, op, operands, def);
  return !uses_stored_float(op) && lower_elementwise(rewriter, op, operands, emit_rounded_truncation, NULL);
}

static bool lower_extended_sum(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Type *type = values_type(operands, ARITH_LHS);
  if (llvm_is_array(type)) return false;
  Type *pair =
      llvm_struct_type(rewriter->context,
                       TYPES(type, converted_type(rewriter, op_result_type(op, ARITH_ADDUI_EXTENDED_OVERFLOW))), false);
  Value *both = build_value(rewriter, &llvm_intr_uadd_with_overflow, .operands = operands, .types = TYPES(pair));
  Value *sum = emit_extract(rewriter, both, 0);
  return rewriter_replace(rewriter, op, VALUES(sum, emit_extract(rewriter, both, 1)));
}

// The halves of a product of twice the width. `extend` is the op that widens.
static bool lower_extended_product(Rewriter *rewriter, Op *op, Values operands, const void *extend) {
  Type *type = values_type(operands, ARITH_LHS);
  unsigned width = llvm_is_array(type) ? 0 : type_width(type_element_or_self(type));
  if (!width || width > INTEGER_WIDTH_LIMIT / 2) return false;
  Type *wide = type_with_element(type, type_int(rewriter->context, 2 * width));
  Value *lhs = build_as(rewriter, extend, wide, values_at(operands, ARITH_LHS)),
        *rhs = build_as(rewriter, extend, wide, values_at(operands, ARITH_RHS));
  Value *product = build_from(rewriter, &llvm_mul, lhs, rhs), *low = build_as(rewriter, &llvm_trunc, type, product);
  Value *high = build_from(rewriter, &llvm_lshr, product, llvm_build_int(rewriter, wide, width));
  return rewriter_replace(rewriter, op, VALUES(low, build_as(rewriter, &llvm_trunc, type, high)));
}

static bool lower_division(Rewriter *rewriter, Op *op, UNUSED Values operands, UNUSED const void *data) {
  return arith_expand_division(rewriter, op);
}

static const Lowering arith_lowerings[] = {
    {&arith_constant, lower_constant, NULL},
    {&arith_cmpi, lower_comparison, NULL},
    {&arith_cmpf, lower_comparison, NULL},
    {&arith_index_cast, lower_index_cast, NULL},
    {&arith_index_castui, lower_index_cast, NULL},
    {&arith_bitcast, lower_bitcast, &llvm_bitcast},
    {&arith_truncf, lower_truncf, &llvm_fptrunc},
    {&arith_addui_extended, lower_extended_sum, NULL},
    {&arith_mulsi_extended, lower_extended_product, &llvm_sext},
    {&arith_mului_extended, lower_extended_product, &llvm_zext},
    {&arith_ceildivsi, lower_division, NULL},
    {&arith_ceildivui, lower_division, NULL},
    {&arith_floordivsi, lower_division, NULL},
    {&arith_select, lower_one_to_one, &llvm_select},
    {&arith_addi, lower_one_to_one, &llvm_add},
    {&arith_subi, lower_one_to_one, &llvm_sub},
    {&arith_muli, lower_one_to_one, &llvm_mul},
    {&arith_divsi, lower_one_to_one, &llvm_sdiv},
    {&arith_divui, lower_one_to_one, &llvm_udiv},
    {&arith_remsi, lower_one_to_one, &llvm_srem},
    {&arith_remui, lower_one_to_one, &llvm_urem},
    {&arith_andi, lower_one_to_one, &llvm_and},
    {&arith_ori, lower_one_to_one, &llvm_or},
    {&arith_xori, lower_one_to_one, &llvm_xor},
    {&arith_shli, lower_one_to_one, &llvm_shl},
    {&arith_shrsi, lower_one_to_one, &llvm_ashr},
    {&arith_shrui, lower_one_to_one, &llvm_lshr},
    {&arith_maxsi, lower_one_to_one, &llvm_intr_smax},
    {&arith_maxui, lower_one_to_one, &llvm_intr_umax},
    {&arith_minsi, lower_one_to_one, &llvm_intr_smin},
    {&arith_minui, lower_one_to_one, &llvm_intr_umin},
    {&arith_negf, lower_one_to_one, &llvm_fneg},
    {&arith_addf, lower_one_to_one, &llvm_fadd},
    {&arith_subf, lower_one_to_one, &llvm_fsub},
    {&arith_mulf, lower_one_to_one, &llvm_fmul},
    {&arith_divf, lower_one_to_one, &llvm_fdiv},
    {&arith_remf, lower_one_to_one, &llvm_frem},
    {&arith_maximumf, lower_one_to_one, &llvm_intr_maximum},
    {&arith_maxnumf, lower_one_to_one, &llvm_intr_maxnum},
    {&arith_minimumf, lower_one_to_one, &llvm_intr_minimum},
    {&arith_minnumf, lower_one_to_one, &llvm_intr_minnum},
    {&arith_extsi, lower_one_to_one, &llvm_sext},
    {&arith_extui, lower_one_to_one, &llvm_zext},
    {&arith_trunci, lower_one_to_one, &llvm_trunc},
    {&arith_extf, lower_one_to_one, &llvm_fpext},
    {&arith_sitofp, lower_one_to_one, &llvm_sitofp},
    {&arith_uitofp, lower_one_to_one, &llvm_uitofp},
    {&arith_fptosi, lower_one_to_one, &llvm_fptosi},
    {&arith_fptoui, lower_one_to_one, &llvm_fptoui},
    {0},
};

static const LlvmLowering lowering = {.tables = {arith_lowerings}};
const ExternalModel arith_llvm_models[] = {{&arith_dialect, SHARED_MODEL(LlvmLowering, &lowering)}, {0}};

static bool prepare(Pass *pass, Context *context) { return llvm_pass_prepare(pass, context, &lowering); }

const PassDef arith_to_llvm_pass = {
    "convert-arith-to-llvm",
    "ArithToLLVMConversionPass",
    "Lower arith on scalars and vectors to llvm",
    .family = "Conversion",
    .options = OPTIONS(INDEX_WIDTH_OPTION),
    .prepare = prepare,
    LOWERS_TO_LLVM,
};

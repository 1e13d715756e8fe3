// Lowers the ub dialect to llvm.
#include "dialect/ub/ub.h"
#include "conversion/llvm/pass.h"

static bool lower_poison(Rewriter *rewriter, Op *op, UNUSED Values operands, UNUSED const void *data) {
  Type *type = converted_type(rewriter, op_result_type(op, 0));
  return type && attr_is_poison(op_constant(op)) &&
         rewriter_replace_with_value(rewriter, op, llvm_build_poison(rewriter, type));
}

static bool lower_unreachable(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  return replace_with_new(rewriter, op, &llvm_unreachable, .operands = operands);
}

static const Lowering ub_lowerings[] = {
    {&ub_poison, lower_poison, NULL}, {&ub_unreachable, lower_unreachable, NULL}, {0}};

static const LlvmLowering lowering = {.tables = {ub_lowerings}};
const ExternalModel ub_llvm_models[] = {{&ub_dialect, SHARED_MODEL(LlvmLowering, &lowering)}, {0}};

static bool prepare(Pass *pass, Context *context) { return llvm_pass_prepare(pass, context, &lowering); }

const PassDef ub_to_llvm_pass = {
    "convert-ub-to-llvm",
    "UBToLLVMConversionPass",
    "Lower poison values and unreachable ends to llvm",
    .family = "Conversion",
    .options = OPTIONS(INDEX_WIDTH_OPTION),
    .prepare = prepare,
    LOWERS_TO_LLVM,
};

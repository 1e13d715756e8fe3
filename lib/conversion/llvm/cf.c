// From cf to llvm. A branch converts the arguments of its successors.
#include "dialect/cf/cf.h"
#include "conversion/llvm/pass.h"
#include "rewrite/build.h"

static bool convert_successors(Rewriter *rewriter, Op *op, BlockVec *successors) {
  for (size_t i = 0; i < op_successor_count(op); i++) {
    if (!convert_block_types(rewriter, op_successor(op, i))) return false;
    vec_push(successors, op_successor(op, i));
  }
  return true;
}

// The two ops have the same operands and attributes.
static bool lower_branch(Rewriter *rewriter, Op *op, Values operands, const void *def) {
  LOCAL_VEC(BlockVec, successors);
  LOCAL_VEC(NamedAttrVec, attrs);
  if (!convert_successors(rewriter, op, &successors)) return false;
  op_all_attrs(op, &attrs);
  FOR_EACH(attr, attrs) // the cases lose their signedness, as the value that is tested has
    if (op_is(op, &cf_switch) && str_is(attr_str(attr.name), "case_values"))
      attrs.items[attr_index].value =
          dense_reshape(attr.value, type_with_element(elements_type(attr.value), values_type(operands, CF_CONDITION)));
  return replace_with_new(rewriter, op, def, .operands = operands, .named = attrs.span, .successors = successors.span);
}

static bool lower_assert(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  if (!region_takes_many_blocks(op_parent_region(op))) return false;
  Block *rest = emit_split(rewriter, op);
  InsertionPoint head = rewriter->at;
  Block *failure = rewriter_create_block(rewriter, rest->region, NULL, (Types){0});
  emit_print_string(rewriter, "assert_msg", attr_str(op_attr(op, CF_ASSERT_MSG)), "puts");
  emit_library_call(rewriter, "abort", NULL, (Values){0});
  build(rewriter, &llvm_unreachable, .operands = (Values){0});
  rewriter->at = head;
  emit_cond_br(rewriter, values_at(operands, CF_CONDITION), rest, (Values){0}, failure, (Values){0});
  return rewriter_erase(rewriter, op);
}

static const Lowering cf_lowerings[] = {
    {&cf_br, lower_branch, &llvm_br},
    {&cf_cond_br, lower_branch, &llvm_cond_br},
    {&cf_switch, lower_branch, &llvm_switch},
    {&cf_assert, lower_assert, NULL},
    {0},
};

static const LlvmLowering lowering = {.tables = {cf_lowerings}, .target = {.only = &cf_dialect}};
const ExternalModel cf_llvm_models[] = {{&cf_dialect, SHARED_MODEL(LlvmLowering, &lowering)}, {0}};

static bool prepare(Pass *pass, Context *context) { return llvm_pass_prepare(pass, context, &lowering); }

const PassDef cf_to_llvm_pass = {
    "convert-cf-to-llvm",
    "ConvertControlFlowToLLVMPass",
    "Lower branches and assertions to llvm",
    .family = "Conversion",
    .anchor = "builtin.module",
    .options = OPTIONS(INDEX_WIDTH_OPTION),
    .prepare = prepare,
    LOWERS_TO_LLVM,
};

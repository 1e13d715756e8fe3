// From func to llvm: the calling convention.
//
// A memref is passed as the fields of its descriptor or, if asked for, as a bare pointer. Several results come back in
// a struct. The descriptor behind an unranked result travels on the heap.
#include "dialect/func/func.h"
#include "conversion/llvm/descriptor.h"
#include "conversion/llvm/frame.h"
#include "conversion/llvm/function.h"
#include "conversion/llvm/pass.h"
#include "conversion/llvm/results.h"
#include "ir/control_flow.h"
#include "ir/symbol.h"
#include "text/text.h"

static bool passes_bare(Rewriter *rewriter, const Op *function) {
  return lowering_options(rewriter)->bare_pointers || (function && op_attr_named(function, str("llvm.bareptr")));
}

// The one value that stands for a result. NULL if there is none.
static Type *passed_type(Rewriter *rewriter, Type *type, bool is_bare) {
  Type *lowered = converted_type(rewriter, type);
  if (!lowered || !llvm_is_input_type(lowered)) return NULL;
  if (!is_bare || !type_is_memref(type)) return lowered;
  return memref_is_bare(type) ? descriptor_pointer_type(type) : NULL;
}

static Type *packed_results(Rewriter *rewriter, Types results, bool is_bare) {
  LOCAL_VEC(TypeVec, types);
  FOR_EACH(result, results) {
    vec_push(&types, passed_type(rewriter, result, is_bare));
    if (!vec_last(&types) || !(results.size > 1 ? llvm_is_member_type : llvm_is_result_type)(vec_last(&types)))
      return NULL;
  }
  return !types.size       ? llvm_void_type(rewriter->context)
         : types.size == 1 ? types.items[0]
                           : llvm_struct_type(rewriter->context, types.span, false);
}

// Functions

// Appends the types of the arguments, and how many stand for each input.
static bool expand_inputs(Rewriter *rewriter, Types inputs, bool is_bare, TypeVec *types, IntVec *counts) {
  FOR_EACH(input, inputs) {
    Type *type = passed_type(rewriter, input, is_bare);
    size_t before = types->size;
    if (!type) return false;
    if (type_is_memref(input) && !is_bare)
      descriptor_field_types(type, types);
    else
      vec_push(types, type);
    vec_push(counts, (int64_t)(types->size - before));
  }
  return true;
}

// Attributes such as `llvm.byval` hold a type.
static Attr *with_lowered_types(Rewriter *rewriter, Attr *dictionary) {
  FOR_EACH(entry, attr_entries(dictionary)) {
    bool holds_type = entry.value->kind == ATTR_TYPE && str_starts_with(attr_str(entry.name), str("llvm."));
    Type *type = holds_type ? converted_type(rewriter, attr_type_value(entry.value)) : NULL;
    if (type) dictionary = attr_with_entry(dictionary, entry.name, attr_of_type(type));
  }
  return dictionary;
}

static Attr *expanded_arg_attrs(Rewriter *rewriter, Op *function, Ints counts) {
  LOCAL_VEC(AttrVec, dictionaries);
  FOR_EACH(count, counts) {
    if (count == 1)
      vec_push(&dictionaries,
               with_lowered_types(rewriter, function_attrs_at(function, FUNCTION_ARG_ATTRS, count_index)));
    else
      vec_resize(&dictionaries, dictionaries.size + (size_t)count);
  }
  return function_attrs_array(rewriter->context, dictionaries.span);
}

static const char linkage_name[] = "llvm.linkage", variadic_name[] = "func.varargs", pure_name[] = "llvm.readnone";

void copy_function_attrs(Op *from, Op *to) {
  FOR_EACH(attr, attr_entries(op_discardables(from))) {
    Str name = attr_str(attr.name);
    if (!str_is(name, linkage_name) && !str_is(name, variadic_name) && !str_is(name, pure_name))
      op_set_attr_named(to, attr.name, attr.value);
  }
}

static bool is_variadic(const Op *function) {
  Attr *flag = op_attr_named(function, str(variadic_name));
  return attr_is_bool(flag) && attr_bool_value(flag);
}

static bool check_function(Op *op, bool wraps) {
  Attr *linkage = op_attr_named(op, str(linkage_name)), *is_pure = op_attr_named(op, str(pure_name));
  if (linkage && !attr_is_def(linkage, &llvm_linkage_attr))
    return op_error(op, "needs a '#llvm.linkage' as its '%s'", linkage_name);
  if (is_pure && is_pure->kind != ATTR_UNIT) return op_error(op, "takes no value for '%s'", pure_name);
  return !wraps || !is_variadic(op) || op_error(op, "is variadic, and so can have no C interface");
}

// An earlier lowering of the body alone has left returns, which may have been made with other options.
static bool check_returns(Op *op, Type *result) {
  FOR_BLOCKS(block, op_region(op, 0)) {
    Op *end = block->last;
    if (op_is(end, &llvm_return) && !values_have_types(op_operands(end), (Types){&result, !llvm_is_void(result)}))
      return op_error(op, "is lowered to give %T, but holds an 'llvm.return' of something else", result);
  }
  return true;
}

static Op *build_function(Rewriter *rewriter, Op *op, Type *type, Ints counts) {
  Attr *linkage = op_attr_named(op, str(linkage_name));
  Op *function =
      llvm_build_func(rewriter, op_attr(op, FUNCTION_NAME), type, linkage ? attr_enum_value(linkage) : LLVM_EXTERNAL);
  copy_function_attrs(op, function);
  if (symbol_visibility(op) != VISIBILITY_PUBLIC)
    op_set_attr(function, FUNCTION_VISIBILITY, op_attr(op, FUNCTION_VISIBILITY));
  op_set_attr(function, FUNCTION_ARG_ATTRS, expanded_arg_attrs(rewriter, op, counts));
  if (type_results(function_type(op)).size == 1)
    op_set_attr(function, FUNCTION_RES_ATTRS, op_attr(op, FUNCTION_RES_ATTRS));
  llvm_drop_unsuited_attrs(function);
  static const char no_effects[] = "#llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, "
                                   "errnoMem = none, targetMem0 = none, targetMem1 = none>";
  if (op_attr_named(op, str(pure_name)))
    op_set_attr_named(function, attr_string(rewriter->context, str("memory_effects")),
                      text_parse_attr(rewriter->context, str(no_effects)));
  return function;
}

static bool lower_function(Rewriter *rewriter, Op *op, UNUSED Values operands, UNUSED const void *data) {
  bool is_bare = passes_bare(rewriter, op), wraps = !is_bare && attr_is(op_attr_named(op, str(C_INTERFACE)), ATTR_UNIT);
  LOCAL_VEC(TypeVec, inputs);
  LOCAL_VEC(IntVec, counts);
  Type *result = packed_results(rewriter, type_results(function_type(op)), is_bare);
  if (!result || !expand_inputs(rewriter, type_inputs(function_type(op)), is_bare, &inputs, &counts)) return false;
  if (!check_function(op, wraps) || !check_returns(op, result) || (wraps && !check_c_interface(rewriter, op)))
    return lowering_fail(rewriter);
  Op *function = build_function(rewriter, op, llvm_func_type(result, inputs.span, is_variadic(op)), counts.span);
  region_splice(op_region(function, 0), NULL, op_region(op, 0));
  if (op_body(function, 0) && !values_have_types(region_args(op_region(function, 0)), inputs.span))
    convert_block_signature(rewriter, op_body(function, 0), inputs.span, counts.items);
  if (wraps) build_c_interface(rewriter, op, function, counts.span);
  return rewriter_erase(rewriter, op);
}

// Calls and returns

// `result` is that of the call which gets the descriptor from the heap, or NULL to put it there.
static Value *move_ranked_descriptor(Rewriter *rewriter, Value *unranked, Value *result) {
  Type *pointer = llvm_ptr_type(rewriter->context, 0);
  Value *size = emit_ranked_size(rewriter, unranked);
  Value *copy = result ? emit_frame_bytes(rewriter, result, size) : emit_malloc(rewriter, size);
  if (!copy) copy = llvm_build_alloca(rewriter, pointer, type_int(rewriter->context, 8), size, 0);
  Value *source = emit_extract(rewriter, unranked, FIELD_RANKED);
  emit_memcpy(rewriter, copy, source, size);
  if (result) emit_free(rewriter, source);
  Value *moved = llvm_build_poison(rewriter, value_type(unranked));
  moved = emit_insert(rewriter, moved, emit_extract(rewriter, unranked, FIELD_RANK), FIELD_RANK);
  return emit_insert(rewriter, moved, copy, FIELD_RANKED);
}

static bool can_pass(Rewriter *rewriter, Values values, bool is_bare) {
  FOR_VALUES(value, values)
    if (!passed_type(rewriter, value_type(value), is_bare)) return false;
  return true;
}

static bool lower_return(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  bool is_bare = op_is(op_parent(op), &llvm_func) && passes_bare(rewriter, op_parent(op));
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, op_operands(op));
  Type *result = packed_results(rewriter, types.span, is_bare);
  if (!result) return false;
  LOCAL_VEC(ValueVec, results);
  FOR_VALUES(value, operands) {
    Type *type = op_operand_type(op, value_index);
    vec_push(&results, type->kind == TYPE_UNRANKED_MEMREF ? move_ranked_descriptor(rewriter, value, NULL)
                       : is_bare && type_is_memref(type)  ? emit_extract(rewriter, value, FIELD_ALLOCATED)
                                                          : value);
  }
  Value *packed = results.size > 1 ? emit_packed_results(rewriter, result, values_of(results)) : NULL;
  Op *lowered = build(rewriter, &llvm_return, .operands = packed ? VALUES(packed) : values_of(results));
  op_set_discardables(lowered, op_discardables(op));
  return rewriter_erase(rewriter, op);
}

static void expand_arguments(Rewriter *rewriter, const Op *call, Values operands, bool is_bare, ValueVec *arguments) {
  FOR_VALUES(value, operands) {
    if (!type_is_memref(op_operand_type(call, value_index)))
      vec_push(arguments, value);
    else if (is_bare)
      vec_push(arguments, emit_extract(rewriter, value, FIELD_ALIGNED));
    else
      emit_unpack(rewriter, value, arguments);
  }
}

static bool replace_call(Rewriter *rewriter, Op *op, Op *call, bool is_bare) {
  LOCAL_VEC(ValueVec, results);
  if (op->result_count > 1)
    emit_unpacked_results(rewriter, op, op_result(call, 0), &results);
  else
    values_append(&results, op_results(call));
  FOR_EACH(value, results) {
    Type *type = op_result_type(op, value_index);
    if (type->kind == TYPE_UNRANKED_MEMREF)
      results.items[value_index] = move_ranked_descriptor(rewriter, value, op_result(op, value_index));
    else if (is_bare && type_is_memref(type))
      results.items[value_index] = emit_static_descriptor(rewriter, type, converted_type(rewriter, type), value, value);
  }
  return rewriter_replace(rewriter, op, values_of(results));
}

static bool lower_call(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Attr *callee = op_as_call(op)->callee(op).attr;
  if (callee && !converts_symbols(rewriter)) return false;
  bool is_bare = passes_bare(rewriter, callee ? lookup_symbol(rewriter, callee) : NULL);
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, op_results(op));
  Type *result = packed_results(rewriter, types.span, is_bare);
  if (!result || !can_pass(rewriter, op_operands(op), is_bare)) return false;
  LOCAL_VEC(ValueVec, arguments);
  expand_arguments(rewriter, op, operands, is_bare, &arguments);
  Op *call = llvm_build_call_to(rewriter, callee, (Types){&result, op->result_count != 0}, values_of(arguments));
  LOCAL_VEC(NamedAttrVec, attrs);
  op_all_attrs(op, &attrs);
  FOR_EACH(attr, attrs) op_set_attr_named(call, attr.name, attr.value);
  if (arguments.size != operands.size) op_set_attr(call, LLVM_CALL_ARG_ATTRS, NULL);
  if (op->result_count > 1) op_set_attr(call, LLVM_CALL_RES_ATTRS, NULL);
  return replace_call(rewriter, op, call, is_bare);
}

static bool can_lower_signature(Rewriter *rewriter, Type *type, bool is_bare) {
  FOR_EACH(input, type_inputs(type))
    if (!passed_type(rewriter, input, is_bare)) return false;
  return packed_results(rewriter, type_results(type), is_bare);
}

static bool lower_constant(Rewriter *rewriter, Op *op, UNUSED Values operands, UNUSED const void *data) {
  if (!converts_symbols(rewriter) ||
      !can_lower_signature(rewriter, op_result_type(op, 0),
                           passes_bare(rewriter, lookup_symbol(rewriter, op_constant(op)))))
    return false;
  Op *address =
      build(rewriter, &llvm_addressof, .types = TYPES(llvm_ptr_type(rewriter->context, 0)), .attrs = op_slots(op));
  op_set_discardables(address, op_discardables(op));
  return rewriter_replace_with_op(rewriter, op, address);
}

static const Lowering func_lowerings[] = {
    {&func_func, lower_function, NULL},      {&func_return, lower_return, NULL},     {&func_call, lower_call, NULL},
    {&func_call_indirect, lower_call, NULL}, {&func_constant, lower_constant, NULL}, {0},
};

static const LlvmLowering lowering = {.tables = {func_lowerings},
                                      .target = {.reads_layout = true, .lowers_functions = true}};
const ExternalModel func_llvm_models[] = {{&func_dialect, SHARED_MODEL(LlvmLowering, &lowering)}, {0}};

static bool prepare(Pass *pass, Context *context) { return llvm_pass_prepare(pass, context, &lowering); }

const PassDef func_to_llvm_pass = {
    "convert-func-to-llvm",
    "ConvertFuncToLLVMPass",
    "Lower functions, calls and returns to llvm",
    .family = "Conversion",
    .anchor = "builtin.module",
    .options = OPTIONS(INDEX_WIDTH_OPTION,
                       OPTION("use-bare-ptr-memref-call-conv", OPTION_BOOL, LlvmPass, options.bare_pointers, "false",
                              "Pass each memref, which must be static, as one pointer")),
    .prepare = prepare,
    LOWERS_TO_LLVM,
};

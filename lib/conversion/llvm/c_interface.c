// The C interfaces of lowered functions, and the pass that asks for them.
#include "conversion/llvm/descriptor.h"
#include "conversion/llvm/function.h"
#include "conversion/passes.h"

static Type *result_of(const Op *lowered) { return llvm_func_result(function_type(lowered)); }
static bool returns_by_pointer(const Op *lowered) { return llvm_is_struct(result_of(lowered)); }

static Attr *interface_name(const Op *original) {
  LOCAL_BUFFER(name);
  buffer_format(&name, "_mlir_ciface_%S", attr_str(op_attr(original, FUNCTION_NAME)));
  return attr_string(op_context(original), buffer_view(&name));
}

bool check_c_interface(Rewriter *rewriter, Op *original) {
  if (!converts_symbols(rewriter)) return op_error(original, "is in no symbol table, and so can have no C interface");
  return !lookup_symbol(rewriter, attr_flat_symbol_ref(interface_name(original))) ||
         op_error(original, "can have no C interface, since the name %T is taken", interface_name(original));
}

static Op *declare_interface(Rewriter *rewriter, Op *original, Op *lowered) {
  Type *pointer = llvm_ptr_type(rewriter->context, 0);
  LOCAL_VEC(TypeVec, inputs);
  LOCAL_VEC(AttrVec, arg_attrs);
  vec_resize(&arg_attrs, returns_by_pointer(lowered));
  if (returns_by_pointer(lowered)) vec_push(&inputs, pointer);
  FOR_EACH(input, type_inputs(function_type(original))) {
    vec_push(&inputs, type_is_memref(input) ? pointer : converted_type(rewriter, input));
    vec_push(&arg_attrs, function_attrs_at(original, FUNCTION_ARG_ATTRS, input_index));
  }
  Type *type = llvm_func_type(returns_by_pointer(lowered) ? llvm_void_type(rewriter->context) : result_of(lowered),
                              inputs.span, false);
  Op *interface = llvm_build_func(rewriter, interface_name(original), type, LLVM_EXTERNAL);
  copy_function_attrs(original, interface);
  op_set_attr(interface, FUNCTION_VISIBILITY, op_attr(lowered, FUNCTION_VISIBILITY));
  op_set_attr(interface, FUNCTION_ARG_ATTRS, function_attrs_array(rewriter->context, arg_attrs.span));
  if (!returns_by_pointer(lowered)) op_set_attr(interface, FUNCTION_RES_ATTRS, op_attr(lowered, FUNCTION_RES_ATTRS));
  llvm_drop_unsuited_attrs(interface);
  return interface;
}

static Values begin_body(Rewriter *rewriter, Op *function) {
  return block_args(
      rewriter_create_block(rewriter, op_region(function, 0), NULL, llvm_func_inputs(function_type(function))));
}

static void emit_return(Rewriter *rewriter, Values values) { build(rewriter, &llvm_return, .operands = values); }

static void call_from_c(Rewriter *rewriter, Types inputs, Op *interface, Op *lowered) {
  Values received = begin_body(rewriter, interface);
  LOCAL_VEC(ValueVec, arguments);
  FOR_EACH(input, inputs) {
    Value *value = values_at(received, input_index + returns_by_pointer(lowered));
    if (type_is_memref(input))
      emit_unpack(rewriter, llvm_build_load(rewriter, converted_type(rewriter, input), value, 0), &arguments);
    else
      vec_push(&arguments, value);
  }
  Op *call = llvm_build_call(rewriter, lowered, values_of(arguments));
  if (returns_by_pointer(lowered)) llvm_build_store(rewriter, op_result(call, 0), values_at(received, 0), 0);
  emit_return(rewriter, returns_by_pointer(lowered) ? (Values){0} : op_results(call));
}

static void call_into_c(Rewriter *rewriter, Types inputs, Op *interface, Op *lowered, Ints counts) {
  Values received = begin_body(rewriter, lowered);
  LOCAL_VEC(ValueVec, arguments);
  if (returns_by_pointer(lowered))
    vec_push(&arguments, llvm_build_alloca(rewriter, llvm_ptr_type(rewriter->context, 0), result_of(lowered),
                                           emit_index(rewriter, 1), 0));
  FOR_EACH(input, inputs) {
    Values fields = values_slice(received, 0, (size_t)counts.items[input_index]);
    vec_push(&arguments, type_is_memref(input)
                             ? emit_spill(rewriter, emit_pack(rewriter, converted_type(rewriter, input), fields))
                             : values_at(fields, 0));
    received = values_skip(received, fields.size);
  }
  Op *call = llvm_build_call(rewriter, interface, values_of(arguments));
  if (returns_by_pointer(lowered))
    emit_return(rewriter, VALUES(llvm_build_load(rewriter, result_of(lowered), arguments.items[0], 0)));
  else
    emit_return(rewriter, op_results(call));
  op_set_attr(lowered, LLVM_FUNC_LINKAGE, attr_enum(rewriter->context, &llvm_linkage_attr, LLVM_PRIVATE));
}

void build_c_interface(Rewriter *rewriter, Op *original, Op *lowered, Ints counts) {
  Op *interface = declare_interface(rewriter, original, lowered);
  if (op_body(lowered, 0))
    call_from_c(rewriter, type_inputs(function_type(original)), interface, lowered);
  else
    call_into_c(rewriter, type_inputs(function_type(original)), interface, lowered, counts);
}

static PassResult request_interface(UNUSED const Pass *pass, Op *function) {
  Context *context = op_context(function);
  op_set_discardable(function, attr_string(context, str(C_INTERFACE)), attr_unit(context));
  return PASS_CHANGED;
}

const PassDef request_c_wrappers_pass = {
    "llvm-request-c-wrappers",
    "LLVMRequestCWrappersPass",
    "Have each function get a C interface, which takes memrefs by pointer, when it is lowered",
    .family = "LLVM",
    .anchor = "func.func",
    .run = request_interface,
};

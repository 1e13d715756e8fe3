// Builders for the ops that lowerings make most.
#include "rewrite/build.h"
#include "dialect/llvm/internal.h"

Value *llvm_build_constant(Rewriter *rewriter, Type *type, Attr *value) {
  return build_value(rewriter, &llvm_constant, .types = TYPES(type), .attrs = ATTRS(value));
}

Value *llvm_build_int(Rewriter *rewriter, Type *type, int64_t value) {
  return llvm_build_constant(rewriter, type, constant_of(type, value));
}

Value *llvm_build_poison(Rewriter *rewriter, Type *type) {
  return build_value(rewriter, &llvm_poison, .types = TYPES(type));
}

Value *llvm_build_undef(Rewriter *rewriter, Type *type) {
  return build_value(rewriter, &llvm_undef, .types = TYPES(type));
}

Value *llvm_build_zero(Rewriter *rewriter, Type *type) {
  return build_value(rewriter, &llvm_zero, .types = TYPES(type));
}

Value *llvm_build_extractvalue(Rewriter *rewriter, Value *container, Ints position) {
  return build_value(rewriter, &llvm_extractvalue, .operands = VALUES(container),
                     .types = TYPES(llvm_type_at(value_type(container), position)),
                     .attrs = ATTRS(attr_i64_array(rewriter->context, position)));
}

Value *llvm_build_insertvalue(Rewriter *rewriter, Value *container, Value *value, Ints position) {
  return build_value(rewriter, &llvm_insertvalue, .operands = VALUES(container, value),
                     .types = TYPES(value_type(container)),
                     .attrs = ATTRS(attr_i64_array(rewriter->context, position)));
}

Value *llvm_build_gep(Rewriter *rewriter, Type *element, Value *base, Ints indices, Values dynamic, unsigned flags) {
  LOCAL_VEC(ValueVec, operands);
  vec_push(&operands, base);
  values_append(&operands, dynamic);
  Type *type = value_type(base);
  FOR_VALUES(index, dynamic) {
    if (!type_is_vector(type)) type = type_with_element(value_type(index), type);
  }
  return build_value(rewriter, &llvm_getelementptr, .operands = values_of(operands), .types = TYPES(type),
                     .attrs = ATTRS(attr_of_type(element), attr_i32_array(rewriter->context, indices),
                                    attr_int(type_i32(rewriter->context), flags)));
}

static Attr *alignment_attr(Rewriter *rewriter, uint64_t alignment) {
  return alignment ? attr_i64(rewriter->context, (int64_t)alignment) : NULL;
}

Value *llvm_build_alloca(Rewriter *rewriter, Type *pointer, Type *element, Value *count, uint64_t alignment) {
  return build_value(rewriter, &llvm_alloca, .operands = VALUES(count), .types = TYPES(pointer),
                     .attrs = ATTRS(attr_of_type(element), alignment_attr(rewriter, alignment)));
}

Value *llvm_build_load(Rewriter *rewriter, Type *type, Value *address, uint64_t alignment) {
  return build_value(rewriter, &llvm_load, .operands = VALUES(address), .types = TYPES(type),
                     .attrs = ATTRS(alignment_attr(rewriter, alignment)));
}

Op *llvm_build_store(Rewriter *rewriter, Value *value, Value *address, uint64_t alignment) {
  return build(rewriter, &llvm_store, .operands = VALUES(value, address),
               .attrs = ATTRS(alignment_attr(rewriter, alignment)));
}

Value *llvm_build_addressof(Rewriter *rewriter, Op *symbol) {
  unsigned space = op_is(symbol, &llvm_global) ? (unsigned)llvm_number(symbol, LLVM_GLOBAL_ADDR_SPACE) : 0;
  return build_value(rewriter, &llvm_addressof, .types = TYPES(llvm_ptr_type(rewriter->context, space)),
                     .attrs = ATTRS(attr_flat_symbol_ref(symbol_name(symbol))));
}

Op *llvm_build_call_to(Rewriter *rewriter, Attr *callee, Types results, Values operands) {
  return build(rewriter, &llvm_call, .operands = operands, .types = results,
               .attrs = ATTRS(callee, attr_i32_array(rewriter->context, (Ints){0})),
               .segments = INTS(operands.size, 0));
}

Op *llvm_build_call(Rewriter *rewriter, Op *function, Values arguments) {
  Type *type = function_type(function);
  Attr *callee = attr_flat_symbol_ref(op_attr(function, FUNCTION_NAME));
  Op *call = llvm_build_call_to(rewriter, callee, llvm_func_results(type), arguments);
  if (llvm_func_is_variadic(type)) op_set_attr(call, LLVM_CALL_VARIADIC_TYPE, attr_of_type(type));
  return call;
}

Op *llvm_build_func(Rewriter *rewriter, Attr *name, Type *type, LlvmLinkage linkage) {
  Attr *slots[] = {[FUNCTION_NAME] = name,
                   [FUNCTION_TYPE] = attr_of_type(type),
                   [LLVM_FUNC_LINKAGE] = attr_enum(rewriter->context, &llvm_linkage_attr, linkage)};
  return build(rewriter, &llvm_func, .attrs = {slots, COUNT(slots)});
}

Op *llvm_build_global(Rewriter *rewriter, Attr *name, Type *type, LlvmLinkage linkage, bool is_constant, Attr *value) {
  Attr *slots[] = {[LLVM_GLOBAL_NAME] = name,
                   [LLVM_GLOBAL_TYPE] = attr_of_type(type),
                   [LLVM_GLOBAL_LINKAGE] = attr_enum(rewriter->context, &llvm_linkage_attr, linkage),
                   [LLVM_GLOBAL_CONSTANT] = is_constant ? attr_unit(rewriter->context) : NULL,
                   [LLVM_GLOBAL_VALUE] = value};
  return build(rewriter, &llvm_global, .attrs = {slots, COUNT(slots)});
}

// The types of mlir-c/Dialect/LLVM.h.
#include "capi/wrap.h"
#include "dialect/llvm/llvm.h"
#include "mlir-c/Dialect/LLVM.h"

#define NO_TYPE ((MlirType){NULL})
#define IS_STRUCT(type) IS(type, llvm_is_struct(unwrap(type)), "an LLVM struct")
#define IS_NAMED_STRUCT(type)                                                                                          \
  IS(type, llvm_is_struct(unwrap(type)) && llvm_struct_is_named(unwrap(type)), "an LLVM struct with a name")
#define IS_FUNCTION(type) IS(type, llvm_is_func(unwrap(type)), "an LLVM function type")

static Context *loaded(Context *context) { return context_load(context, &llvm_dialect)->context; }

// The first type that `accepts` refuses, or NULL.
static Type *first_refused(Types types, bool (*accepts)(Type *)) {
  FOR_EACH(type, types) {
    if (!accepts(type)) return type;
  }
  return NULL;
}

MlirStringRef mlirLLVMPointerTypeGetName(void) { return wrap_str(str(llvm_ptr_def.name)); }
MlirStringRef mlirLLVMVoidTypeGetName(void) { return wrap_str(str(llvm_void_def.name)); }
MlirStringRef mlirLLVMArrayTypeGetName(void) { return wrap_str(str(llvm_array_def.name)); }
MlirStringRef mlirLLVMFunctionTypeGetName(void) { return wrap_str(str(llvm_func_def.name)); }
MlirStringRef mlirLLVMStructTypeGetName(void) { return wrap_str(str(llvm_struct_def.name)); }
MlirTypeID mlirLLVMPointerTypeGetTypeID(void) { return (MlirTypeID){llvm_ptr_def.name}; }
MlirTypeID mlirLLVMStructTypeGetTypeID(void) { return (MlirTypeID){llvm_struct_def.name}; }
bool mlirTypeIsALLVMPointerType(MlirType type) { return VALID(type) && llvm_is_ptr(unwrap(type)); }
bool mlirTypeIsALLVMStructType(MlirType type) { return VALID(type) && llvm_is_struct(unwrap(type)); }

MlirType mlirLLVMPointerTypeGet(MlirContext ctx, unsigned addressSpace) {
  return VALID(ctx) ? wrap(llvm_ptr_type(loaded(unwrap(ctx)), addressSpace)) : NO_TYPE;
}

unsigned mlirLLVMPointerTypeGetAddressSpace(MlirType pointerType) {
  return IS(pointerType, llvm_is_ptr(unwrap(pointerType)), "an LLVM pointer") ? llvm_address_space(unwrap(pointerType))
                                                                              : 0;
}

MlirType mlirLLVMVoidTypeGet(MlirContext ctx) {
  return VALID(ctx) ? wrap(llvm_void_type(loaded(unwrap(ctx)))) : NO_TYPE;
}

MlirType mlirLLVMArrayTypeGet(MlirType elementType, unsigned numElements) {
  if (!IS(elementType, llvm_is_member_type(unwrap(elementType)), "a type that an array can hold")) return NO_TYPE;
  loaded(context_of(elementType));
  return wrap(SHALLOW(llvm_array_type(unwrap(elementType), numElements)));
}

MlirType mlirLLVMArrayTypeGetElementType(MlirType type) {
  return IS(type, llvm_is_array(unwrap(type)), "an LLVM array") ? wrap(type_element(unwrap(type))) : NO_TYPE;
}

// Functions

MlirType mlirLLVMFunctionTypeGet(MlirType resultType, intptr_t nArgumentTypes, MlirType const *argumentTypes,
                                 bool isVarArg) {
  if (!IS(resultType, llvm_is_result_type(unwrap(resultType)), "a type that a function can give") ||
      !VALID_HANDLES(resultType, nArgumentTypes, argumentTypes))
    return NO_TYPE;
  Types inputs = unwrap_span(Types, nArgumentTypes, argumentTypes);
  Type *refused = first_refused(inputs, llvm_is_input_type);
  if (!ENSURE(!refused, resultType, "a function cannot take %T", refused)) return NO_TYPE;
  loaded(context_of(resultType));
  return wrap(SHALLOW(llvm_func_type(unwrap(resultType), inputs, isVarArg)));
}

intptr_t mlirLLVMFunctionTypeGetNumInputs(MlirType type) {
  return IS_FUNCTION(type) ? (intptr_t)llvm_func_inputs(unwrap(type)).size : 0;
}

MlirType mlirLLVMFunctionTypeGetInput(MlirType type, intptr_t pos) {
  return IS_FUNCTION(type) ? wrap(ITEM_AT(type, llvm_func_inputs(unwrap(type)), pos)) : NO_TYPE;
}

MlirType mlirLLVMFunctionTypeGetReturnType(MlirType type) {
  return IS_FUNCTION(type) ? wrap(llvm_func_result(unwrap(type))) : NO_TYPE;
}

// Structs

bool mlirLLVMStructTypeIsLiteral(MlirType type) { return IS_STRUCT(type) && !llvm_struct_is_named(unwrap(type)); }
bool mlirLLVMStructTypeIsPacked(MlirType type) { return IS_STRUCT(type) && llvm_struct_is_packed(unwrap(type)); }
bool mlirLLVMStructTypeIsOpaque(MlirType type) { return IS_STRUCT(type) && llvm_struct_is_opaque(unwrap(type)); }

intptr_t mlirLLVMStructTypeGetNumElementTypes(MlirType type) {
  return IS_STRUCT(type) ? (intptr_t)llvm_struct_members(unwrap(type)).size : 0;
}

MlirType mlirLLVMStructTypeGetElementType(MlirType type, intptr_t position) {
  return IS_STRUCT(type) ? wrap(ITEM_AT(type, llvm_struct_members(unwrap(type)), position)) : NO_TYPE;
}

MlirStringRef mlirLLVMStructTypeGetIdentifier(MlirType type) {
  return wrap_str(IS_NAMED_STRUCT(type) ? llvm_struct_name(unwrap(type)) : NO_STR);
}

static Type *literal_struct(const char *caller, MlirContext ctx, intptr_t nFieldTypes, MlirType const *fieldTypes,
                            bool is_packed) {
  if (!VALID(ctx) || !VALID_HANDLES(ctx, nFieldTypes, fieldTypes)) return NULL;
  Types members = unwrap_span(Types, nFieldTypes, fieldTypes);
  Type *refused = first_refused(members, llvm_is_member_type);
  if (!ENSURE(!refused, ctx, "a struct cannot hold %T", refused)) return NULL;
  return SHALLOW(llvm_struct_type(loaded(unwrap(ctx)), members, is_packed));
}

static Type *named_struct(const char *caller, MlirContext ctx, MlirStringRef name) {
  return VALID(ctx) && VALID_STRING(ctx, name) ? llvm_named_struct_type(loaded(unwrap(ctx)), unwrap_str(name)) : NULL;
}

MlirType mlirLLVMStructTypeLiteralGet(MlirContext ctx, intptr_t nFieldTypes, MlirType const *fieldTypes,
                                      bool isPacked) {
  return wrap(literal_struct(__func__, ctx, nFieldTypes, fieldTypes, isPacked));
}

MlirType mlirLLVMStructTypeLiteralGetChecked(MlirLocation loc, intptr_t nFieldTypes, MlirType const *fieldTypes,
                                             bool isPacked) {
  if (!VALID(loc) || !VALID_HANDLES(loc, nFieldTypes, fieldTypes)) return NO_TYPE;
  Type *refused = first_refused(unwrap_span(Types, nFieldTypes, fieldTypes), llvm_is_member_type);
  if (refused) {
    error_at(unwrap_loc(loc), "a struct cannot hold %T", refused);
    return NO_TYPE;
  }
  return wrap(literal_struct(__func__, wrap(context_of(loc)), nFieldTypes, fieldTypes, isPacked));
}

MlirType mlirLLVMStructTypeIdentifiedGet(MlirContext ctx, MlirStringRef name) {
  return wrap(named_struct(__func__, ctx, name));
}

MlirType mlirLLVMStructTypeOpaqueGet(MlirContext ctx, MlirStringRef name) {
  Type *type = named_struct(__func__, ctx, name);
  if (type) llvm_struct_define(type, NULL);
  return wrap(type);
}

MlirType mlirLLVMStructTypeIdentifiedNewGet(MlirContext ctx, MlirStringRef name, intptr_t nFieldTypes,
                                            MlirType const *fieldTypes, bool isPacked) {
  Type *body = literal_struct(__func__, ctx, nFieldTypes, fieldTypes, isPacked);
  return body && VALID_STRING(ctx, name) ? wrap(llvm_new_named_struct_type(unwrap_str(name), body)) : NO_TYPE;
}

MlirLogicalResult mlirLLVMStructTypeSetBody(MlirType structType, intptr_t nFieldTypes, MlirType const *fieldTypes,
                                            bool isPacked) {
  if (!IS_NAMED_STRUCT(structType)) return mlirLogicalResultFailure();
  Type *body = literal_struct(__func__, wrap(context_of(structType)), nFieldTypes, fieldTypes, isPacked);
  return wrap_result(body && llvm_struct_define(unwrap(structType), body));
}

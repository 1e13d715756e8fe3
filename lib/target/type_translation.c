// Translates types to and from those of the caller's LLVM.
#include "target/type_translation.h"

#include "dialect/llvm/llvm.h"
#include "support/stack.h"

#include <dlfcn.h>

typedef VEC(Ref) RefVec;

// The values of LLVMTypeKind for the types that have parameters.
enum { INTEGER = 8, FUNCTION, STRUCT, ARRAY, POINTER, VECTOR, SCALABLE_VECTOR = 17, TARGET_EXTENSION = 20 };

// The others, with their value of that enum, and the word in the name of their getter.
static const struct PlainType {
  int kind;
  char word[12];
  const TermDef *def; // or NULL, for a float
  FloatKind format;
} plain_types[] = {
    {0, "Void", .def = &llvm_void_def},          {1, "Half", .format = FLOAT_F16},
    {2, "Float", .format = FLOAT_F32},           {3, "Double", .format = FLOAT_F64},
    {4, "X86FP80", .format = FLOAT_F80},         {5, "FP128", .format = FLOAT_F128},
    {6, "PPCFP128", .def = &llvm_ppc_fp128_def}, {7, "Label", .def = &llvm_label_def},
    {14, "Metadata", .def = &llvm_metadata_def}, {16, "Token", .def = &llvm_token_def},
    {18, "BFloat", .format = FLOAT_BF16},        {19, "X86AMX", .def = &llvm_x86_amx_def},
};

static Type *plain_type(Context *context, const struct PlainType *plain) {
  return plain->def ? TERM(context, TYPE_DIALECT, .def = plain->def) : type_float(context, plain->format);
}

// To LLVM

static Ref plain_to_llvm(TypeTranslator *t, Type *type, Arena *arena) {
  const struct PlainType *plain = plain_types;
  while (plain_type(type->context, plain) != type) plain++;
  Ref (*get)(Ref) = (Ref (*)(Ref))dlsym(t->llvm.handle, arena_format(arena, "LLVM%sTypeInContext", plain->word));
  return get ? get(t->llvm_context) : NULL;
}

static Ref target_to_llvm(TypeTranslator *t, Type *type, RefVec *parts, Arena *arena) {
  Ints given = llvm_target_numbers(type);
  unsigned *numbers = ARENA_NEW(arena, unsigned, given.size);
  FOR_EACH(number, given) numbers[number_index] = (unsigned)number;
  return t->llvm.TargetExtTypeInContext(t->llvm_context, llvm_target_name(type).data, parts->items,
                                        (unsigned)parts->size, numbers, (unsigned)given.size);
}

static Ref make_in_llvm(TypeTranslator *t, Type *type) {
  const LibLlvm *llvm = &t->llvm;
  LOCAL_ARENA(arena);
  LOCAL_VEC(RefVec, parts);
  Ref named = llvm_is_struct(type) && llvm_struct_is_named(type)
                  ? llvm->StructCreateNamed(t->llvm_context, llvm_struct_name(type).data)
                  : NULL;
  if (named) map_put(&t->known, type, named);
  FOR_EACH(part, llvm_is_struct(type) ? llvm_struct_members(type) : type_members(type)) {
    vec_push(&parts, translate_type_to_llvm(t, part));
    if (!vec_last(&parts)) return NULL;
  }
  unsigned count = (unsigned)parts.size;
  if (named && !llvm_struct_is_opaque(type))
    llvm->StructSetBody(named, parts.items, count, llvm_struct_is_packed(type));
  if (named) return named;
  if (llvm_is_struct(type))
    return llvm->StructTypeInContext(t->llvm_context, parts.items, count, llvm_struct_is_packed(type));
  if (llvm_is_array(type)) return llvm->ArrayType2(*parts.items, llvm_array_size(type));
  if (llvm_is_func(type))
    return llvm->FunctionType(*parts.items, parts.items + 1, count - 1, llvm_func_is_variadic(type));
  if (llvm_is_ptr(type)) return llvm->PointerTypeInContext(t->llvm_context, llvm_address_space(type));
  if (llvm_is_target(type)) return target_to_llvm(t, type, &parts, &arena);
  if (type_is_integer(type)) return llvm->IntTypeInContext(t->llvm_context, type_width(type));
  if (!type_is_vector(type)) return plain_to_llvm(t, type, &arena);
  return (type_is_scalable(type) ? llvm->ScalableVectorType : llvm->VectorType)(*parts.items,
                                                                                (unsigned)type_element_count(type));
}

Ref translate_type_to_llvm(TypeTranslator *t, Type *type) {
  Ref result = map_get(&t->known, type);
  if (result) return result;
  if (!stack_allows(++t->depth))
    error_at(loc_unknown(type->context), "%s", stack_refusal(t->depth));
  else if (!llvm_is_compatible_outside(type) || (type_is_integer(type) && !type_width(type)))
    error_at(loc_unknown(type->context), "LLVM has no type %T", type);
  else
    result = make_in_llvm(t, type);
  if (result) map_put(&t->known, type, result);
  t->depth--;
  return result;
}

// From LLVM

static Type *struct_from_llvm(TypeTranslator *t, Ref type, Types members) {
  const LibLlvm *llvm = &t->llvm;
  Type *body = llvm->IsOpaqueStruct(type) ? NULL : llvm_struct_type(t->context, members, llvm->IsPackedStruct(type));
  if (llvm->IsLiteralStruct(type)) return body;
  const char *name = llvm->GetStructName(type);
  if (body) return llvm_new_named_struct_type(str(name ? name : ""), body);
  Type *named = llvm_named_struct_type(t->context, str(name ? name : ""));
  llvm_struct_define(named, NULL);
  return named;
}

static Type *target_from_llvm(TypeTranslator *t, Ref type, Types parts) {
  LOCAL_VEC(IntVec, numbers);
  for (unsigned i = 0; i < t->llvm.GetTargetExtTypeNumIntParams(type); i++)
    vec_push(&numbers, t->llvm.GetTargetExtTypeIntParam(type, i));
  return llvm_target_type(t->context, str(t->llvm.GetTargetExtTypeName(type)), parts, numbers.span);
}

static Type *make_from_llvm(TypeTranslator *t, Ref type, Types parts) {
  const LibLlvm *llvm = &t->llvm;
  int kind = llvm->GetTypeKind(type);
  switch (kind) {
  case INTEGER: return type_int(t->context, llvm->GetIntTypeWidth(type));
  case FUNCTION:
    return llvm_func_type(*parts.items, (Types){parts.items + 1, parts.size - 1}, llvm->IsFunctionVarArg(type));
  case STRUCT: return struct_from_llvm(t, type, parts);
  case ARRAY: return llvm_array_type(*parts.items, llvm->GetArrayLength2(type));
  case POINTER: return llvm_ptr_type(t->context, llvm->GetPointerAddressSpace(type));
  case VECTOR:
  case SCALABLE_VECTOR:
    return type_vector(INTS(llvm->GetVectorSize(type)), &(bool){kind == SCALABLE_VECTOR}, *parts.items);
  case TARGET_EXTENSION: return target_from_llvm(t, type, parts);
  default:
    for (size_t i = 0; i < COUNT(plain_types); i++)
      if (plain_types[i].kind == kind) return plain_type(t->context, &plain_types[i]);
    error_at(loc_unknown(t->context), "the llvm dialect has no type of LLVM's kind %d", kind);
    return NULL;
  }
}

Type *translate_type_from_llvm(TypeTranslator *t, Ref type) {
  Type *result = map_get(&t->known, type);
  if (result) return result;
  if (!stack_allows(t->depth)) {
    error_at(loc_unknown(t->context), "%s", stack_refusal(t->depth));
    return NULL;
  }
  LOCAL_VEC(RefVec, inner);
  LOCAL_VEC(TypeVec, parts);
  vec_resize(&inner, t->llvm.GetNumContainedTypes(type));
  t->llvm.GetSubtypes(type, inner.items);
  t->depth++;
  while (parts.size < inner.size) {
    Type *part = translate_type_from_llvm(t, inner.items[parts.size]);
    if (!part) break;
    vec_push(&parts, part);
  }
  t->depth--;
  result = parts.size == inner.size ? make_from_llvm(t, type, parts.span) : NULL;
  map_put(&t->known, type, result);
  return result;
}

// Making and classifying the types of the llvm dialect.
#include "dialect/llvm/llvm.h"

enum { STRUCT_PACKED = 1, STRUCT_NAMED = 2 };

Type *llvm_void_type(Context *context) { return TERM(context, TYPE_DIALECT, .def = &llvm_void_def); }

Type *llvm_ptr_type(Context *context, unsigned address_space) {
  return TERM(context, TYPE_DIALECT, .tag = address_space, .def = &llvm_ptr_def);
}

Type *llvm_array_type(Type *element, uint64_t size) {
  return TERM(element->context, TYPE_DIALECT, .def = &llvm_array_def, CHILDREN(element), &size, sizeof size);
}

Type *llvm_func_type(Type *result, Types inputs, bool is_variadic) {
  LOCAL_VEC(TypeVec, parts);
  vec_push(&parts, result);
  vec_append(&parts, inputs);
  return TERM(result->context, TYPE_DIALECT, .tag = is_variadic, .def = &llvm_func_def, CHILDREN_FROM(parts));
}

Type *llvm_target_type(Context *context, Str name, Types types, Ints numbers) {
  LOCAL_BUFFER(data);
  buffer_str(&data, (Str){(const char *)numbers.items, numbers.size * sizeof *numbers.items});
  buffer_str(&data, name);
  return TERM(context, TYPE_DIALECT, (uint32_t)numbers.size, &llvm_target_def, CHILDREN_FROM(types),
              DATA_FROM_BUFFER(data));
}

bool llvm_target_is_static(Type *target) { return str_starts_with(llvm_target_name(target), str("spirv.")); }

// Structs. The state of a named one is its body; or itself, once it is declared opaque.

Type *llvm_struct_type(Context *context, Types members, bool is_packed) {
  return TERM(context, TYPE_DIALECT, is_packed ? STRUCT_PACKED : 0, &llvm_struct_def, CHILDREN_FROM(members));
}

Type *llvm_named_struct_type(Context *context, Str name) {
  return TERM(context, TYPE_DIALECT, STRUCT_NAMED, &llvm_struct_def, DATA_FROM_BUFFER(name), .has_state = true);
}

bool llvm_struct_define(Type *named, Type *body) {
  void *known = NULL, *wanted = body ? body : named;
  return atomic_compare_exchange_strong(term_state(named), &known, wanted) || known == wanted;
}

Type *llvm_new_named_struct_type(Str name, Type *body) {
  for (size_t suffix = 0;; suffix++) {
    LOCAL_BUFFER(text);
    buffer_format(&text, suffix ? "%S.%zu" : "%S", name, suffix);
    Type *named = llvm_named_struct_type(body->context, buffer_view(&text));
    if (atomic_compare_exchange_strong(term_state(named), &(void *){NULL}, body)) return named;
  }
}

bool llvm_struct_is_named(Type *type) { return type->tag == STRUCT_NAMED; }

// The literal struct with the same members; NULL for an opaque one.
static Type *body_of(Type *type) {
  if (!llvm_struct_is_named(type)) return type;
  Type *body = atomic_load(term_state(type));
  return body == type ? NULL : body;
}

bool llvm_struct_is_opaque(Type *type) { return !body_of(type); }
bool llvm_struct_is_packed(Type *type) { return body_of(type) && body_of(type)->tag == STRUCT_PACKED; }
Types llvm_struct_members(Type *type) { return body_of(type) ? type_members(body_of(type)) : (Types){0}; }

Type *llvm_member_type(Type *aggregate, int64_t index) {
  if (llvm_is_array(aggregate))
    return index >= 0 && (uint64_t)index < llvm_array_size(aggregate) ? type_element(aggregate) : NULL;
  Types members = llvm_is_struct(aggregate) ? llvm_struct_members(aggregate) : (Types){0};
  return (uint64_t)index < members.size ? members.items[index] : NULL;
}

Type *llvm_type_at(Type *aggregate, Ints position) {
  for (size_t i = 0; aggregate && i < position.size; i++) aggregate = llvm_member_type(aggregate, position.items[i]);
  return aggregate;
}

// Classes

bool llvm_is_float(Type *type) {
  if (!type_is_float(type)) return type->def == &llvm_ppc_fp128_def;
  return type_float_kind(type) >= FLOAT_BF16 && type_float_kind(type) != FLOAT_TF32;
}

bool llvm_is_vector(Type *type) {
  if (!type_is_vector(type) || type_rank(type) != 1) return false;
  Type *element = type_element(type);
  return type_is_signless(element) || llvm_is_float(element) || llvm_is_ptr(element);
}

bool llvm_is_compatible_outside(Type *type) {
  if (type->def) return type->def->dialect == &llvm_dialect;
  return type_is_vector(type) ? type_rank(type) == 1 : type_is_signless(type) || llvm_is_float(type);
}

bool llvm_is_compatible(Type *root) {
  LOCAL_VEC(TypeVec, pending);
  LOCAL_MAP(seen);
  vec_push(&pending, root);
  for (size_t visits = 0; pending.size; visits++) {
    enum { VISITS_WITHOUT_MEMORY = 32 };
    Type *type = vec_pop(&pending);
    if (!llvm_is_compatible_outside(type)) return false;
    Types parts = llvm_is_struct(type) ? llvm_struct_members(type) : type_members(type);
    if (parts.size && (visits < VISITS_WITHOUT_MEMORY || map_add(&seen, type))) vec_append(&pending, parts);
  }
  return true;
}

bool llvm_is_loadable(Type *type) {
  if (llvm_is_target(type)) return llvm_target_is_static(type) || str_is(llvm_target_name(type), "aarch64.svcount");
  if (llvm_is_struct(type)) return !llvm_struct_is_opaque(type);
  return llvm_is_compatible_outside(type) && llvm_is_input_type(type);
}

bool llvm_is_input_type(Type *type) { return !llvm_is_void(type) && !llvm_is_func(type); }

bool llvm_is_result_type(Type *type) {
  return !llvm_is_func(type) && type->def != &llvm_metadata_def && type->def != &llvm_label_def;
}

bool llvm_is_member_type(Type *type) {
  return llvm_is_input_type(type) && llvm_is_result_type(type) && type->def != &llvm_token_def;
}

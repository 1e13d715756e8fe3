// The types of the llvm dialect, and which builtin types it takes as they are.
//
// Getters trust their arguments, and need the dialect to be loaded.
#pragma once

#include "interfaces/data_layout.h"
#include "ir/terms/attr.h"

extern const TermDef llvm_ptr_def, llvm_array_def, llvm_struct_def, llvm_func_def, llvm_target_def, llvm_void_def,
    llvm_token_def, llvm_label_def, llvm_metadata_def, llvm_ppc_fp128_def, llvm_x86_amx_def;

static inline bool llvm_is_ptr(Type *type) { return type->def == &llvm_ptr_def; }
static inline bool llvm_is_array(Type *type) { return type->def == &llvm_array_def; }
static inline bool llvm_is_struct(Type *type) { return type->def == &llvm_struct_def; }
static inline bool llvm_is_func(Type *type) { return type->def == &llvm_func_def; }
static inline bool llvm_is_target(Type *type) { return type->def == &llvm_target_def; }
static inline bool llvm_is_void(Type *type) { return type->def == &llvm_void_def; }
static inline bool llvm_is_aggregate(Type *type) { return llvm_is_array(type) || llvm_is_struct(type); }

// A float format that LLVM has.
bool llvm_is_float(Type *type);
// A vector of one dimension whose elements LLVM has.
bool llvm_is_vector(Type *type);
// Whether LLVM has the type, not looking at the types inside it.
bool llvm_is_compatible_outside(Type *type);
// Whether LLVM has the type, and all types inside it.
bool llvm_is_compatible(Type *type);
// Whether memory can hold it.
bool llvm_is_loadable(Type *type);

Type *llvm_void_type(Context *context);

Type *llvm_ptr_type(Context *context, unsigned address_space);
static inline unsigned llvm_address_space(Type *ptr) { return ptr->tag; }

// type_element gives the element of an array.
Type *llvm_array_type(Type *element, uint64_t size);
static inline uint64_t llvm_array_size(Type *array) { return *(const uint64_t *)term_data(array); }

// `result` is the void type for none.
Type *llvm_func_type(Type *result, Types inputs, bool is_variadic);
static inline Type *llvm_func_result(Type *func) { return func->children[0]; }
// None for void, else one.
static inline Types llvm_func_results(Type *func) {
  return (Types){(Type **)func->children, !llvm_is_void(llvm_func_result(func))};
}
static inline Types llvm_func_inputs(Type *func) { return (Types){(Type **)func->children + 1, func->child_count - 1}; }
static inline bool llvm_func_is_variadic(Type *func) { return func->tag; }

// A literal struct.
Type *llvm_struct_type(Context *context, Types members, bool is_packed);
// The struct of this name. It is opaque until it gets a body.
Type *llvm_named_struct_type(Context *context, Str name);
// Gives a named struct the members of the literal struct `body` or, if that is NULL, keeps it opaque for good. Fails
// if it has been given something else.
bool llvm_struct_define(Type *named, Type *body);
// A named struct that is new, with such a body. If the name is taken, it gets `.` and a number after it.
Type *llvm_new_named_struct_type(Str name, Type *body);
bool llvm_struct_is_named(Type *type);
static inline Str llvm_struct_name(Type *named) { return (Str){term_data(named), named->data_size}; }
bool llvm_struct_is_opaque(Type *type);
bool llvm_struct_is_packed(Type *type);
Types llvm_struct_members(Type *type);

// type_members gives the types among the parameters of a target type, which come before the numbers.
Type *llvm_target_type(Context *context, Str name, Types types, Ints numbers);
static inline Ints llvm_target_numbers(Type *target) { return (Ints){term_data(target), target->tag}; }
static inline Str llvm_target_name(Type *target) {
  return str_skip((Str){term_data(target), target->data_size}, target->tag * sizeof(int64_t));
}
// Whether a target type has a zero and can be that of a global.
bool llvm_target_is_static(Type *target);

// The member of an array or struct at an index, or NULL if there is none.
Type *llvm_member_type(Type *aggregate, int64_t index);
// The same along a path.
Type *llvm_type_at(Type *aggregate, Ints position);

// Whether a type can stand in that place.
bool llvm_is_member_type(Type *type);
bool llvm_is_input_type(Type *type);
bool llvm_is_result_type(Type *type);

// Where a member of a struct starts, in bytes.
uint64_t llvm_member_offset(DataLayout layout, Type *type, size_t index);

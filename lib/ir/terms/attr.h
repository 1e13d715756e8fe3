// The builtin attributes, but for those with elements (ir/elements.h) and locations (ir/location.h).
#pragma once

#include "ir/terms/type.h"

// Whether `attr` is non-NULL and of this kind.
static inline bool attr_is(Attr *attr, TermKind kind) { return attr && attr->kind == kind; }
// Whether `attr` is non-NULL and made from this definition.
static inline bool attr_is_def(Attr *attr, const TermDef *def) { return attr && attr->def == def; }
// The type of a typed attribute, else NULL.
Type *attr_type(Attr *attr);

Attr *attr_unit(Context *context);

// `type` is an integer or index type; `value` has its width.
Attr *attr_wide(Type *type, Wide value);
// Truncates or sign-extends `value` to the type's width.
Attr *attr_int(Type *type, int64_t value);
Attr *attr_bool(Context *context, bool value);
static inline Attr *attr_index(Context *context, int64_t value) { return attr_int(type_index(context), value); }
static inline Attr *attr_i64(Context *context, int64_t value) { return attr_int(type_int(context, 64), value); }
static inline Wide attr_wide_value(Attr *integer) {
  const uint64_t *words = term_data(integer);
  return integer->tag <= 64 ? (Wide){integer->tag, .word = *words} : (Wide){integer->tag, .words = words};
}
// The low 64 bits, sign-extended: -1 for true.
static inline int64_t attr_int_value(Attr *integer) { return wide_to_int(attr_wide_value(integer)); }
static inline bool attr_bool_value(Attr *integer) { return !wide_is_zero(attr_wide_value(integer)); }
static inline bool attr_is_bool(Attr *attr) { return attr_is(attr, ATTR_INTEGER) && type_is_bool(attr->children[0]); }

// `value` has the format of `type`.
Attr *attr_float(Type *type, Float value);
Attr *attr_double(Type *type, double value);
Float attr_float_value(Attr *attr);

// An untyped string also serves as an identifier. Its bytes are followed by a NUL.
Attr *attr_string(Context *context, Str text);
Attr *attr_typed_string(Type *type, Str text);
static inline Str attr_str(Attr *string) { return (Str){term_data(string), string->data_size}; }

Attr *attr_of_type(Type *type);
static inline Type *attr_type_value(Attr *attr) { return attr->children[0]; }

Attr *attr_array(Context *context, Attrs items);
static inline Attrs attr_items(Attr *array) { return (Attrs){(Attr **)array->children, array->child_count}; }

// The entries may come in any order; of several with one name, the last counts.
Attr *attr_dictionary(Context *context, NamedAttrs entries);
// These take NULL as an empty dictionary. Entries are sorted by name.
static inline NamedAttrs attr_entries(Attr *dictionary) {
  return dictionary ? (NamedAttrs){(NamedAttr *)dictionary->children, dictionary->child_count / 2} : (NamedAttrs){0};
}
Attr *attr_lookup(Attr *dictionary, Str name);
// The dictionary with one entry set or, if `value` is NULL, removed.
Attr *attr_with_entry(Attr *dictionary, Attr *name, Attr *value);
// Sorts entries by name, keeping the order of equal ones.
void named_attrs_sort(NamedAttr *entries, size_t count);

// `root` is a string, and `nested` holds flat references.
Attr *attr_symbol_ref(Attr *root, Attrs nested);
static inline Attr *attr_flat_symbol_ref(Attr *name) { return attr_symbol_ref(name, (Attrs){0}); }
static inline Attr *attr_symbol_root(Attr *ref) { return ref->children[0]; }
static inline Attrs attr_symbol_nested(Attr *ref) { return (Attrs){(Attr **)ref->children + 1, ref->child_count - 1}; }
Attr *attr_symbol_leaf(Attr *ref);
static inline bool attr_is_flat_symbol_ref(Attr *attr) {
  return attr_is(attr, ATTR_SYMBOL_REF) && attr->child_count == 1;
}

Attr *attr_affine_map(AffineMap *map);
static inline AffineMap *attr_map_value(Attr *attr) { return attr->children[0]; }
Attr *attr_integer_set(IntegerSet *set);
static inline IntegerSet *attr_set_value(Attr *attr) { return attr->children[0]; }

Attr *attr_strided(Context *context, int64_t offset, Ints strides);
static inline int64_t attr_strided_offset(Attr *attr) { return *(const int64_t *)term_data(attr); }
static inline Ints attr_strided_strides(Attr *attr) { return (Ints){(const int64_t *)term_data(attr) + 1, attr->tag}; }

// `array<type: ...>`. Each element takes whole bytes of `data`, an i1 too.
Attr *attr_dense_array(Type *element, size_t count, const void *data);
// An array of signless integers of 1, 8, 16, 32 or 64 bits.
Attr *attr_int_array(Context *context, unsigned width, Ints values);
static inline Attr *attr_i64_array(Context *context, Ints values) { return attr_int_array(context, 64, values); }
static inline Attr *attr_i32_array(Context *context, Ints values) { return attr_int_array(context, 32, values); }
static inline Type *attr_array_element(Attr *array) { return array->children[0]; }
static inline size_t attr_array_size(Attr *array) { return array->tag; }
static inline bool attr_is_int_array(Attr *attr, unsigned width) {
  return attr_is(attr, ATTR_DENSE_ARRAY) && type_is_int(attr_array_element(attr), width);
}
// An element of an array of integers of up to 64 bits.
int64_t attr_array_int(Attr *array, size_t index);
static inline Ints attr_i64s(Attr *array) { return (Ints){term_data(array), array->tag}; }
static inline const int32_t *attr_i32s(Attr *array) { return term_data(array); }

// A new attribute that equals no other.
Attr *attr_distinct(Attr *referenced);
static inline Attr *attr_distinct_referenced(Attr *attr) { return attr->children[0]; }

// An attribute of a dialect that is not registered. `dialect` is a string; `type` is the none type if there is none.
Attr *attr_opaque(Attr *dialect, Str text, Type *type);
static inline Attr *attr_opaque_dialect(Attr *attr) { return attr->children[1]; }
static inline Str attr_opaque_text(Attr *attr) { return attr_str(attr); }

// A dialect's enum attribute.
Attr *attr_enum(Context *context, const TermDef *def, uint32_t value);
// The value of an enum attribute, or of an integer that stands for an enum.
static inline uint32_t attr_enum_value(Attr *attr) {
  return attr->kind == ATTR_INTEGER ? (uint32_t)attr_int_value(attr) : attr->tag;
}

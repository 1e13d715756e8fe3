// The builtin types.
//
// Getters trust their arguments. Where some are invalid, a `_problem` function says why, or returns NULL.
#pragma once

#include "ir/terms/term.h"
#include "support/float.h"

// A size, stride or offset that is not known.
#define DYNAMIC INT64_MIN

typedef enum Signedness { SIGNLESS, SIGNED, UNSIGNED } Signedness;
enum { INTEGER_WIDTH_LIMIT = (1 << 24) - 1, INDEX_WIDTH = 64 };

Type *type_integer(Context *context, unsigned width, Signedness signedness);
static inline Type *type_int(Context *context, unsigned width) { return type_integer(context, width, SIGNLESS); }
static inline Type *type_bool(Context *context) { return type_int(context, 1); }
Type *type_index(Context *context);
Type *type_float(Context *context, FloatKind kind);
Type *type_none(Context *context);

static inline bool type_is_integer(Type *type) { return type->kind == TYPE_INTEGER; }
static inline bool type_is_index(Type *type) { return type->kind == TYPE_INDEX; }
static inline bool type_is_float(Type *type) { return type->kind == TYPE_FLOAT; }
static inline bool type_is_int_or_index(Type *type) { return type->kind <= TYPE_INDEX; }
static inline bool type_is_int_or_float(Type *type) { return type_is_integer(type) || type_is_float(type); }
// An integer, index or float.
static inline bool type_is_number(Type *type) { return type->kind <= TYPE_FLOAT; }
// SIGNLESS for all but integers.
static inline Signedness type_signedness(Type *type) {
  return type_is_integer(type) ? (Signedness)(type->tag >> 24) : SIGNLESS;
}
static inline bool type_is_signless(Type *type) { return type_is_integer(type) && type_signedness(type) == SIGNLESS; }
// Whether it is the signless integer of this width.
static inline bool type_is_int(Type *type, unsigned width) { return type_is_integer(type) && type->tag == width; }
static inline bool type_is_bool(Type *type) { return type_is_int(type, 1); }
static inline FloatKind type_float_kind(Type *type) { return (FloatKind)type->tag; }
// The bits of a number type; INDEX_WIDTH for index.
static inline unsigned type_width(Type *type) {
  if (type_is_integer(type)) return type->tag & INTEGER_WIDTH_LIMIT;
  return type_is_index(type) ? INDEX_WIDTH : float_formats[type->tag].width;
}

Type *type_complex(Type *element);
const char *type_complex_problem(Type *element);

Type *type_function(Context *context, Types inputs, Types results);
static inline Types type_inputs(Type *function) { return (Types){(Type **)function->children, function->tag}; }
static inline Types type_results(Type *function) {
  return (Types){(Type **)function->children + function->tag, function->child_count - function->tag};
}

Type *type_tuple(Context *context, Types members);
static inline Types type_members(Type *tuple) { return (Types){(Type **)tuple->children, tuple->child_count}; }

// A type of a dialect that is not registered. `dialect` is a string attribute.
Type *type_opaque(Attr *dialect, Str text);
static inline Attr *type_opaque_dialect(Type *type) { return type->children[0]; }
static inline Str type_opaque_text(Type *type) { return (Str){term_data(type), type->data_size}; }

// `scalable` has a flag per dimension, or is NULL. `encoding`, `layout` and `memory_space` may be NULL.
Type *type_vector(Ints shape, const bool *scalable, Type *element);
Type *type_tensor(Ints shape, Type *element, Attr *encoding);
Type *type_unranked_tensor(Type *element);
Type *type_memref(Ints shape, Type *element, Attr *layout, Attr *memory_space);
Type *type_unranked_memref(Type *element, Attr *memory_space);
// For the unranked kinds, pass an empty shape and no layout.
const char *type_vector_problem(Ints shape, Type *element);
const char *type_tensor_problem(Ints shape, Type *element);
const char *type_memref_problem(Ints shape, Type *element, Attr *layout, Attr *memory_space);

static inline bool type_is_shaped(Type *type) {
  return type->kind >= TYPE_VECTOR && type->kind <= TYPE_UNRANKED_MEMREF;
}
static inline bool type_is_vector(Type *type) { return type->kind == TYPE_VECTOR; }
// Ranked or not.
static inline bool type_is_tensor(Type *type) {
  return type->kind == TYPE_TENSOR || type->kind == TYPE_UNRANKED_TENSOR;
}
static inline bool type_is_memref(Type *type) {
  return type->kind == TYPE_MEMREF || type->kind == TYPE_UNRANKED_MEMREF;
}
static inline bool type_has_rank(Type *type) {
  return type->kind == TYPE_VECTOR || type->kind == TYPE_TENSOR || type->kind == TYPE_MEMREF;
}

// Of a shaped or complex type.
static inline Type *type_element(Type *type) { return type->children[0]; }
// The element of a shaped type; any other type as it is.
static inline Type *type_element_or_self(Type *type) { return type_is_shaped(type) ? type_element(type) : type; }
// Of a shaped type. An unranked one has rank 0 and an empty shape here.
static inline size_t type_rank(Type *type) { return type->tag; }
static inline Ints type_shape(Type *type) { return (Ints){term_data(type), type->tag}; }
// A vector's flag per dimension.
static inline const bool *type_scalable_dims(Type *vector) {
  return (const bool *)(type_shape(vector).items + vector->tag);
}
// Whether it is a vector with a scalable dimension.
bool type_is_scalable(Type *type);
bool type_has_static_shape(Type *type);
// The product of a static shape, or -1 if it overflows.
int64_t type_element_count(Type *type);
// Of a ranked tensor; may be NULL.
static inline Attr *type_encoding(Type *tensor) { return tensor->children[1]; }
// Of any memref; NULL for the default.
static inline Attr *type_memory_space(Type *memref) { return memref->children[memref->child_count - 1]; }
// Of a ranked memref; NULL for the identity map.
static inline Attr *type_layout(Type *memref) { return memref->children[1]; }
// The layout of a ranked memref as a map.
AffineMap *type_layout_map(Type *memref);
// Appends the strides of a ranked memref. Fails if its layout is not strided.
bool type_strides(Type *memref, IntVec *strides, int64_t *offset);

// A shaped type with another element; `element` itself if `type` is not shaped.
Type *type_with_element(Type *type, Type *element);
// Whether neither type is shaped, or both are and could have one shape at run time.
bool type_shapes_compatible(Type *a, Type *b);

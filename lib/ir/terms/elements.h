// Attributes that hold the elements of a shaped type: dense, sparse, and in a resource.
//
// Their type has a static shape whose element count does not overflow. Raw data is little-endian, row-major, with each
// number rounded up to whole bytes; only plain i1 elements are packed, eight to a byte. A splat stores one element.
#pragma once

#include "ir/terms/attr.h"
#include "support/buffer.h"

// Whether elements of this type are stored as raw data: numbers and complex numbers. All others are strings.
static inline bool dense_is_raw(Type *element) { return type_is_number(element) || element->kind == TYPE_COMPLEX; }
// Strings under a type of numbers, which the C API can make. Nothing computes with them: these tests leave them out.
static inline bool attr_has_mistyped_strings(Attr *attr) {
  return attr_is(attr, ATTR_DENSE_STRINGS) && dense_is_raw(type_element(attr->children[0]));
}
// Dense, dense strings, resource or sparse. Takes NULL.
static inline bool attr_has_elements(Attr *attr) {
  return attr && attr->kind >= ATTR_DENSE && attr->kind <= ATTR_SPARSE && !attr_has_mistyped_strings(attr);
}
// Dense numbers or strings. Takes NULL.
static inline bool attr_is_dense(Attr *attr) { return attr_has_elements(attr) && attr->kind <= ATTR_DENSE_STRINGS; }
static inline bool attr_is_splat(Attr *attr) { return attr_is_dense(attr) && attr->tag; }
static inline Type *elements_type(Attr *attr) { return attr->children[0]; }
static inline size_t elements_count(Attr *attr) { return (size_t)type_element_count(elements_type(attr)); }
// Why `type` cannot be the type of elements, or NULL.
const char *elements_type_problem(Type *type);
// The element at a row-major index of a dense or sparse attribute. A complex number is an array of its two parts.
Attr *elements_at(Attr *attr, size_t index);

// The bytes of one such element, an i1 counting as one.
size_t dense_element_size(Type *element);

// From raw data for all elements or for a splat. NULL if the size fits neither.
Attr *dense_from_raw(Type *type, const void *data, size_t size);
// From `count` elements of dense_element_size bytes each, where `count` is the element count or 1.
Attr *dense_from_unpacked(Type *type, const void *data, size_t count);
// From an attribute per element, or one for a splat: numbers of the element type, arrays of two of them, or strings.
Attr *dense_from_attrs(Type *type, Attrs elements);
static inline Attr *dense_splat(Type *type, Attr *element) { return dense_from_attrs(type, ATTRS(element)); }
// From integers, which are truncated or sign-extended to the element type.
Attr *dense_from_ints(Type *type, Ints values);
// The same elements under another type with the same element size and count; for a splat, any count.
Attr *dense_reshape(Attr *dense, Type *type);
// Append one number in the form that dense_from_unpacked takes.
void dense_append_wide(Buffer *data, Wide value);
void dense_append_float(Buffer *data, Float value);

static inline Str dense_raw(Attr *dense) { return attr_str(dense); }
// The bits, or the float, at an index; a splat takes any. Complex element `i` has its parts at 2i and 2i + 1.
Wide dense_wide(Arena *arena, Attr *dense, size_t index);
Float dense_float(Attr *dense, size_t index);
// The low 64 bits of an integer element, sign-extended.
int64_t dense_int(Attr *dense, size_t index);
static inline Attr *dense_string(Attr *dense, size_t index) { return dense->children[1 + (dense->tag ? 0 : index)]; }

// `indices` is dense i64 of shape [n, rank], or [n] for rank 1; `values` is dense of shape [n].
Attr *attr_sparse(Type *type, Attr *indices, Attr *values);
const char *attr_sparse_problem(Type *type, Attr *indices, Attr *values);
static inline Attr *sparse_indices(Attr *sparse) { return sparse->children[1]; }
static inline Attr *sparse_values(Attr *sparse) { return sparse->children[2]; }

// Bytes that stay outside the interner. `release`, if set, is called when the context lets go of them.
typedef struct Blob {
  const void *data; // NULL until the resource is defined
  size_t size, alignment;
  void (*release)(void *user, const void *data, size_t size, size_t alignment);
  void *user;
} Blob;

typedef struct Resource {
  Str name;
  Blob blob;
  size_t last_suffix; // given to a later resource that asked for this name
} Resource;

// A new resource without data, which the context owns. A name that is taken gets a numeric suffix.
Resource *resource_create(Context *context, Str name);
void resource_set_blob(Resource *resource, Blob blob);
// A blob that owns `size` uninitialized bytes. `alignment` is a power of two.
Blob blob_allocate(size_t size, size_t alignment);

Attr *attr_dense_resource(Type *type, Resource *resource);
static inline Resource *attr_resource(Attr *attr) { return *(Resource *const *)term_data(attr); }

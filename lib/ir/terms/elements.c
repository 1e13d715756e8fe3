// Dense, sparse and resource elements.
#include "ir/terms/elements.h"

#include "ir/context/context.h"

const char *elements_type_problem(Type *type) {
  if (!type_is_shaped(type)) return "the type of elements must be a tensor, vector or memref";
  if (!type_has_static_shape(type)) return "the type of elements must have a static shape";
  return type_element_count(type) < 0 ? "the type of elements must hold fewer than 2^63 of them" : NULL;
}

static bool is_complex(Type *element) { return element->kind == TYPE_COMPLEX; }
static bool is_packed(Type *element) { return type_is_integer(element) && type_width(element) == 1; }
// The type of the numbers that make up an element.
static Type *number_type(Type *element) { return is_complex(element) ? type_element(element) : element; }
static size_t number_size(Type *element) { return (type_width(number_type(element)) + 7) / 8; }
size_t dense_element_size(Type *element) { return number_size(element) << is_complex(element); }

static Attr *intern_dense(Type *type, bool is_splat, const void *data, size_t size) {
  return TERM(type->context, ATTR_DENSE, .tag = is_splat, CHILDREN(type), .data = data, .data_size = size);
}

// A packed splat is one byte of equal bits.
static Attr *packed_splat(Type *type, bool value) { return intern_dense(type, true, value ? "\xFF" : "", 1); }

static Attr *from_packed(Type *type, const unsigned char *bits, size_t count) {
  bool is_splat = count > 0;
  for (size_t i = 1; is_splat && i < count; i++) is_splat = (bits[i / 8] >> i % 8 & 1) == (bits[0] & 1);
  return is_splat ? packed_splat(type, bits[0] & 1) : intern_dense(type, false, bits, (count + 7) / 8);
}

Attr *dense_from_unpacked(Type *type, const void *data, size_t count) {
  const char *bytes = data;
  if (is_packed(type_element(type))) {
    LOCAL_BUFFER(bits);
    buffer_repeat(&bits, 0, (count + 7) / 8);
    for (size_t i = 0; i < count; i++) bits.data[i / 8] = (char)(bits.data[i / 8] | (bytes[i] != 0) << i % 8);
    return from_packed(type, (const unsigned char *)bits.data, count);
  }
  size_t size = dense_element_size(type_element(type));
  bool is_splat = count > 0 && (!size || mem_equal(bytes, bytes + size, (count - 1) * size));
  return intern_dense(type, is_splat, data, is_splat ? size : count * size);
}

Attr *dense_from_raw(Type *type, const void *data, size_t size) {
  size_t count = (size_t)type_element_count(type), element_size = dense_element_size(type_element(type));
  const unsigned char *bytes = data;
  if (is_packed(type_element(type))) {
    if (size == 1 && (bytes[0] == 0 || bytes[0] == 0xFF)) return packed_splat(type, bytes[0]);
    return size == (count + 7) / 8 ? from_packed(type, bytes, count) : NULL;
  }
  if (size == element_size) return dense_from_unpacked(type, data, 1);
  return (uint128_t)count * element_size == size ? dense_from_unpacked(type, data, count) : NULL;
}

void dense_append_wide(Buffer *data, Wide value) {
  buffer_str(data, (Str){(const char *)wide_words(&value), (value.width + 7) / 8});
}

void dense_append_float(Buffer *data, Float value) {
  buffer_str(data, (Str){(const char *)&value.bits, (float_formats[value.kind].width + 7U) / 8});
}

static void append_attr(Buffer *data, Attr *attr) {
  if (attr->kind == ATTR_INTEGER) dense_append_wide(data, attr_wide_value(attr));
  if (attr->kind == ATTR_FLOAT) dense_append_float(data, attr_float_value(attr));
  if (attr->kind != ATTR_ARRAY) return;
  FOR_EACH(part, attr_items(attr)) append_attr(data, part);
}

static Attr *from_strings(Type *type, Attrs strings) {
  LOCAL_VEC(AttrVec, children);
  vec_push(&children, (Attr *)type);
  bool is_splat = strings.size > 0;
  FOR_EACH(string, strings) {
    vec_push(&children, attr_string(type->context, attr_str(string)));
    is_splat &= vec_last(&children) == children.items[1];
  }
  if (is_splat) children.size = 2;
  return TERM(type->context, ATTR_DENSE_STRINGS, .tag = is_splat, CHILDREN_FROM(children));
}

Attr *dense_from_attrs(Type *type, Attrs elements) {
  if (!dense_is_raw(type_element(type)) || (elements.size && elements.items[0]->kind == ATTR_STRING))
    return from_strings(type, elements);
  LOCAL_BUFFER(data);
  FOR_EACH(element, elements) append_attr(&data, element);
  return dense_from_unpacked(type, data.data, elements.size);
}

Attr *dense_from_ints(Type *type, Ints values) {
  LOCAL_ARENA(arena);
  LOCAL_BUFFER(data);
  FOR_EACH(value, values) dense_append_wide(&data, wide_from_int(&arena, type_width(type_element(type)), value));
  return dense_from_unpacked(type, data.data, values.size);
}

Attr *dense_reshape(Attr *dense, Type *type) {
  if (dense->kind == ATTR_DENSE) return intern_dense(type, dense->tag, term_data(dense), dense->data_size);
  return from_strings(type, (Attrs){(Attr **)dense->children + 1, dense->child_count - 1});
}

Wide dense_wide(Arena *arena, Attr *dense, size_t index) {
  Type *element = type_element(elements_type(dense));
  const unsigned char *bytes = term_data(dense);
  if (dense->tag) index &= is_complex(element);
  if (is_packed(element)) return wide_small(1, bytes[index / 8] >> index % 8);
  size_t size = number_size(element);
  return wide_from_bytes(arena, type_width(number_type(element)), bytes + index * size, size);
}

Float dense_float(Attr *dense, size_t index) {
  LOCAL_ARENA(arena);
  return float_from_bits(type_float_kind(number_type(type_element(elements_type(dense)))),
                         dense_wide(&arena, dense, index));
}

int64_t dense_int(Attr *dense, size_t index) {
  LOCAL_ARENA(arena);
  return wide_to_int(dense_wide(&arena, dense, index));
}

// The number at an index of `dense` or, without one, zero.
static Attr *number_at(Type *type, Attr *dense, size_t index) {
  LOCAL_ARENA(arena);
  Wide bits = dense ? dense_wide(&arena, dense, index) : wide_from_uint(&arena, type_width(type), 0);
  return type_is_float(type) ? attr_float(type, float_from_bits(type_float_kind(type), bits)) : attr_wide(type, bits);
}

static Attr *element_at(Type *element, Attr *dense, size_t index) {
  if (attr_is(dense, ATTR_DENSE_STRINGS) || !dense_is_raw(element))
    return attr_typed_string(element, dense ? attr_str(dense_string(dense, index)) : str(""));
  if (!is_complex(element)) return number_at(element, dense, index);
  Type *part = type_element(element);
  return attr_array(element->context, ATTRS(number_at(part, dense, 2 * index), number_at(part, dense, 2 * index + 1)));
}

// The row-major index that an entry of sparse indices stands for; -1 if it lies outside the shape.
static int64_t sparse_position(Ints shape, Attr *indices, size_t entry) {
  int64_t position = 0;
  FOR_EACH(size, shape) {
    int64_t coordinate = dense_int(indices, entry * shape.size + size_index);
    if (coordinate < 0 || coordinate >= size) return -1;
    position = (int64_t)((uint64_t)position * (uint64_t)size + (uint64_t)coordinate);
  }
  return position;
}

// The entries that need looking at: splat indices repeat their first.
static size_t distinct_entries(Attr *indices) {
  size_t count = (size_t)type_shape(elements_type(indices)).items[0];
  return attr_is_splat(indices) || !indices->data_size ? MIN(count, 1) : count;
}

Attr *elements_at(Attr *attr, size_t index) {
  Type *type = elements_type(attr);
  if (attr->kind != ATTR_SPARSE) return element_at(type_element(type), attr, index);
  for (size_t i = 0; i < distinct_entries(sparse_indices(attr)); i++)
    if (sparse_position(type_shape(type), sparse_indices(attr), i) == (int64_t)index)
      return elements_at(sparse_values(attr), i);
  return element_at(type_element(type), NULL, 0);
}

Attr *attr_sparse(Type *type, Attr *indices, Attr *values) {
  return TERM(type->context, ATTR_SPARSE, CHILDREN(type, indices, values));
}

const char *attr_sparse_problem(Type *type, Attr *indices, Attr *values) {
  if (elements_type_problem(type)) return elements_type_problem(type);
  if (indices->kind != ATTR_DENSE || !type_is_int_or_index(type_element(elements_type(indices))))
    return "the indices of sparse elements must be dense integers";
  if (!attr_is_dense(values) || type_rank(elements_type(values)) != 1)
    return "the values of sparse elements must be dense, with one dimension";
  Ints shape = type_shape(elements_type(indices));
  bool fits = shape.size == 2 ? shape.items[1] == (int64_t)type_rank(type) : shape.size == 1 && type_rank(type) == 1;
  if (!fits) return "each index of sparse elements must have a coordinate per dimension";
  if (shape.items[0] != type_shape(elements_type(values)).items[0])
    return "sparse elements must have as many values as indices";
  for (size_t i = 0; i < distinct_entries(indices); i++)
    if (sparse_position(type_shape(type), indices, i) < 0) return "an index of sparse elements lies outside the shape";
  return NULL;
}

Resource *resource_create(Context *context, Str name) {
  LOCAL_BUFFER(unique);
  buffer_str(&unique, name);
  context_lock(context);
  Resource *namesake = str_map_get(&context->resources, name);
  while (str_map_find(&context->resources, buffer_view(&unique))) {
    unique.size = name.size;
    buffer_format(&unique, "_%zu", ++namesake->last_suffix);
  }
  Resource *resource = ARENA_NEW(&context->arena, Resource, 1);
  resource->name = arena_str(&context->arena, buffer_view(&unique));
  str_map_entry(&context->resources, resource->name)->value = resource;
  context_unlock(context);
  return resource;
}

void resource_set_blob(Resource *resource, Blob blob) {
  Blob old = resource->blob;
  resource->blob = blob;
  if (old.release) old.release(old.user, old.data, old.size, old.alignment);
}

static void free_blob(void *allocation, UNUSED const void *data, UNUSED size_t size, UNUSED size_t alignment) {
  free(allocation);
}

Blob blob_allocate(size_t size, size_t alignment) {
  char *allocation = mem_alloc(size + alignment);
  size_t padding = align_up((uintptr_t)allocation, alignment) - (uintptr_t)allocation;
  return (Blob){allocation + padding, size, alignment, free_blob, allocation};
}

Attr *attr_dense_resource(Type *type, Resource *resource) {
  return TERM(type->context, ATTR_DENSE_RESOURCE, CHILDREN(type), .data = &resource, .data_size = sizeof(void *));
}

// Spells out dense, sparse and resource elements, and dense arrays.
#include "text/print_state.h"

static void print_bits(Printer *p, Type *type, Wide bits) {
  if (type_is_float(type))
    float_print(p->out, float_from_bits(type_float_kind(type), bits));
  else if (bits.width == 1)
    print_text(p, bits.word ? "true" : "false");
  else
    wide_print(p->out, bits, type_signedness(type) != UNSIGNED);
}

void print_array_elements(Printer *p, Attr *array) {
  Type *type = attr_array_element(array);
  size_t size = (type_width(type) + 7) / 8;
  for (size_t i = 0; i < attr_array_size(array); i++) {
    LOCAL_ARENA(arena);
    if (i) print_text(p, ", ");
    print_bits(p, type, wide_from_bytes(&arena, type_width(type), (const char *)term_data(array) + i * size, size));
  }
}

static void print_element(Printer *p, Attr *dense, size_t index) {
  Type *type = type_element(elements_type(dense));
  LOCAL_ARENA(arena);
  if (dense->kind == ATTR_DENSE_STRINGS) {
    buffer_quoted(p->out, attr_str(dense_string(dense, index)));
  } else if (type->kind != TYPE_COMPLEX) {
    print_bits(p, type, dense_wide(&arena, dense, index));
  } else {
    for (size_t part = 0; part < 2; part++) {
      print_text(p, part ? "," : "(");
      print_bits(p, type_element(type), dense_wide(&arena, dense, 2 * index + part));
    }
    print_text(p, ")");
  }
}

// Counts through the shape like an odometer: each digit that wraps around closes a list.
static void print_nested_lists(Printer *p, Attr *dense) {
  Ints shape = type_shape(elements_type(dense));
  LOCAL_VEC(IntVec, position);
  vec_resize(&position, shape.size);
  for (size_t i = 0, count = elements_count(dense), wrapped = shape.size; i < count; i++) {
    if (i) print_text(p, ", ");
    buffer_repeat(p->out, '[', wrapped);
    print_element(p, dense, i);
    size_t dim = shape.size;
    for (; dim && ++position.items[dim - 1] == shape.items[dim - 1]; dim--) position.items[dim - 1] = 0;
    wrapped = shape.size - dim;
    buffer_repeat(p->out, ']', wrapped);
  }
}

static bool is_over(Attr *attr, int64_t limit) {
  return limit >= 0 && !attr_is_splat(attr) && elements_count(attr) > (size_t)limit;
}

static void print_dense_body(Printer *p, Attr *dense, bool may_use_hex) {
  if (attr_is_splat(dense)) {
    print_element(p, dense, 0);
  } else if (may_use_hex && dense->kind == ATTR_DENSE && is_over(dense, p->state->flags.hex_elements_over)) {
    print_text(p, "\"0x");
    buffer_hex(p->out, dense_raw(dense).data, dense_raw(dense).size);
    print_text(p, "\"");
  } else {
    print_nested_lists(p, dense);
  }
}

static void print_resource_name(Printer *p, Resource *resource) {
  if (map_add(&p->state->seen_resources, resource)) vec_push(&p->state->resources, resource);
  print_text(p, "dense_resource<");
  print_keyword_or_string(p, resource->name);
}

static bool is_elided(Attr *attr, int64_t limit) {
  if (attr->kind != ATTR_SPARSE) return is_over(attr, limit);
  return is_over(sparse_indices(attr), limit) || is_over(sparse_values(attr), limit);
}

// One number stands for one position only, and a position of rank 0 has no number.
static void print_sparse_indices(Printer *p, Attr *indices, Attr *values) {
  if (!elements_count(indices)) {
    print_text(p, "[[]");
    for (size_t i = 1; !attr_is_splat(values) && i < elements_count(values); i++) print_text(p, ", []");
    print_text(p, "]");
  } else if (attr_is_splat(values)) {
    print_dense_body(p, indices, false);
  } else {
    print_nested_lists(p, indices);
  }
}

void print_elements(Printer *p, Attr *attr) {
  if (attr->kind == ATTR_DENSE_RESOURCE) {
    print_resource_name(p, attr_resource(attr));
  } else if (is_elided(attr, p->state->flags.elide_elements_over)) {
    print_text(p, "dense_resource<__elided__");
  } else if (attr->kind != ATTR_SPARSE) {
    print_text(p, "dense<");
    print_dense_body(p, attr, true);
  } else {
    print_text(p, "sparse<");
    if (elements_count(sparse_values(attr))) {
      print_sparse_indices(p, sparse_indices(attr), sparse_values(attr));
      print_text(p, ", ");
      print_dense_body(p, sparse_values(attr), true);
    }
  }
  print_text(p, ">");
}

// The builtin types.
#include "ir/terms/type.h"

#include "ir/context/context.h"
#include "ir/terms/affine.h"

Type *type_integer(Context *context, unsigned width, Signedness signedness) {
  uint32_t tag = width | (uint32_t)signedness << 24;
  if (tag < COUNT(context->signless)) return context_cached(&context->signless[tag], context, TYPE_INTEGER, tag);
  return TERM(context, TYPE_INTEGER, .tag = tag);
}

Type *type_index(Context *context) { return context_cached(&context->index, context, TYPE_INDEX, 0); }
Type *type_float(Context *context, FloatKind kind) {
  return context_cached(&context->floats[kind], context, TYPE_FLOAT, kind);
}
Type *type_none(Context *context) { return context_cached(&context->none, context, TYPE_NONE, 0); }
Type *type_complex(Type *element) { return TERM(element->context, TYPE_COMPLEX, CHILDREN(element)); }
Type *type_tuple(Context *context, Types members) { return TERM(context, TYPE_TUPLE, CHILDREN_FROM(members)); }

const char *type_complex_problem(Type *element) {
  return type_is_int_or_float(element) ? NULL : "the parts of a complex number must be integers or floats";
}

Type *type_function(Context *context, Types inputs, Types results) {
  LOCAL_VEC(TypeVec, all);
  vec_append(&all, inputs);
  vec_append(&all, results);
  return TERM(context, TYPE_FUNCTION, .tag = (uint32_t)inputs.size, CHILDREN_FROM(all));
}

Type *type_opaque(Attr *dialect, Str text) {
  return TERM(dialect->context, TYPE_OPAQUE, CHILDREN(dialect), .data = text.data, .data_size = text.size);
}

Type *type_vector(Ints shape, const bool *scalable, Type *element) {
  LOCAL_BUFFER(data);
  buffer_str(&data, (Str){(const char *)shape.items, shape.size * sizeof *shape.items});
  for (size_t i = 0; i < shape.size; i++) buffer_char(&data, (char)(scalable && scalable[i]));
  return TERM(element->context, TYPE_VECTOR, .tag = (uint32_t)shape.size, CHILDREN(element), DATA_FROM_BUFFER(data));
}

Type *type_tensor(Ints shape, Type *element, Attr *encoding) {
  return TERM(element->context, TYPE_TENSOR, .tag = (uint32_t)shape.size, CHILDREN(element, encoding),
              DATA_FROM(shape));
}

Type *type_unranked_tensor(Type *element) { return TERM(element->context, TYPE_UNRANKED_TENSOR, CHILDREN(element)); }

// Space 0 is the default one.
static Attr *explicit_space(Attr *space) {
  return attr_is(space, ATTR_INTEGER) && !attr_bool_value(space) ? NULL : space;
}

Type *type_memref(Ints shape, Type *element, Attr *layout, Attr *memory_space) {
  if (attr_is(layout, ATTR_AFFINE_MAP) && affine_map_is_identity(attr_map_value(layout))) layout = NULL;
  return TERM(element->context, TYPE_MEMREF, .tag = (uint32_t)shape.size,
              CHILDREN(element, layout, explicit_space(memory_space)), DATA_FROM(shape));
}

Type *type_unranked_memref(Type *element, Attr *memory_space) {
  return TERM(element->context, TYPE_UNRANKED_MEMREF, CHILDREN(element, explicit_space(memory_space)));
}

const char *type_vector_problem(Ints shape, Type *element) {
  if (!type_is_number(element) && !(element->def && element->def->vector_element))
    return "the elements of a vector must be integers, indices or floats";
  int64_t count = 1;
  FOR_EACH(size, shape) {
    if (size <= 0) return "the sizes of a vector must be static and positive";
    if (__builtin_mul_overflow(count, size, &count)) return "a vector must have fewer than 2^63 elements";
  }
  return NULL;
}

static const char *shape_problem(Ints shape) {
  FOR_EACH(size, shape) {
    if (size < 0 && size != DYNAMIC) return "a size cannot be negative";
  }
  return NULL;
}

static bool is_plain_element(Type *type) {
  return type_is_number(type) || type->kind == TYPE_COMPLEX || type->kind == TYPE_VECTOR;
}

const char *type_tensor_problem(Ints shape, Type *element) {
  if (!is_plain_element(element) && element->kind != TYPE_OPAQUE && element->kind != TYPE_DIALECT)
    return "the elements of a tensor must be numbers, vectors or of a dialect's type";
  return shape_problem(shape);
}

static const char *layout_problem(Attr *layout, size_t rank) {
  if (!layout || (layout->def && layout->def->layout)) return NULL;
  if (layout->kind == ATTR_STRIDED)
    return attr_strided_strides(layout).size == rank ? NULL
                                                     : "the layout must have a stride per dimension of the memref";
  if (layout->kind != ATTR_AFFINE_MAP) return "the layout of a memref must be an affine map or strided";
  return affine_dim_count(attr_map_value(layout)) == rank ? NULL : "the layout map must have the rank of the memref";
}

const char *type_memref_problem(Ints shape, Type *element, Attr *layout, Attr *memory_space) {
  if (!is_plain_element(element) && !type_is_memref(element) && !(element->def && element->def->memref_element))
    return "the elements of a memref must be numbers, vectors or memrefs";
  TermKind space = memory_space ? memory_space->kind : ATTR_INTEGER;
  if (space != ATTR_INTEGER && space != ATTR_STRING && space != ATTR_DICTIONARY && space != ATTR_DIALECT &&
      space != ATTR_OPAQUE)
    return "a memory space must be an integer, a string, a dictionary or a dialect's attribute";
  const char *problem = shape_problem(shape);
  return problem ? problem : layout_problem(layout, shape.size);
}

bool type_is_scalable(Type *type) { return type_is_vector(type) && memchr(type_scalable_dims(type), 1, type->tag); }

bool type_has_static_shape(Type *type) {
  if (!type_has_rank(type)) return false;
  FOR_EACH(size, type_shape(type)) {
    if (size == DYNAMIC) return false;
  }
  return true;
}

int64_t type_element_count(Type *type) {
  int64_t count = 1;
  bool overflows = false;
  FOR_EACH(size, type_shape(type)) {
    if (!size) return 0;
    overflows |= __builtin_mul_overflow(count, size, &count);
  }
  return overflows ? -1 : count;
}

Type *type_with_element(Type *type, Type *element) {
  if (!type_is_shaped(type)) return element;
  const void *children[3];
  memcpy(children, type->children, type->child_count * sizeof *children);
  children[0] = element;
  return TERM(type->context, type->kind, type->tag, NULL, children, type->child_count, term_data(type),
              .data_size = type->data_size);
}

bool type_shapes_compatible(Type *a, Type *b) {
  if (a == b || !type_is_shaped(a) || !type_is_shaped(b)) return type_is_shaped(a) == type_is_shaped(b);
  if (!type_has_rank(a) || !type_has_rank(b)) return true;
  if (type_rank(a) != type_rank(b)) return false;
  FOR_EACH(size, type_shape(a)) {
    int64_t other = type_shape(b).items[size_index];
    if (size != other && size != DYNAMIC && other != DYNAMIC) return false;
  }
  return true;
}

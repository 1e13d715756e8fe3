// Helpers for the shapes, positions and constants of vectors.
#include "dialect/vector/internal.h"

bool vector_trailing_dims_equal(Type *a, Type *b, size_t count) {
  for (size_t i = 1; i <= count; i++)
    if (!dims_equal(a, type_rank(a) - i, b, type_rank(b) - i)) return false;
  return true;
}

int64_t vector_fixed_count(Type *type) {
  if (!type_is_vector(type)) return 1;
  return type_is_scalable(type) ? -1 : type_element_count(type);
}

static size_t scalable_count(Type *vector) {
  size_t count = 0;
  for (size_t i = 0; i < type_rank(vector); i++) count += dim_is_scalable(vector, i);
  return count;
}

bool vector_counts_equal(Type *a, Type *b) {
  int64_t count = type_element_count(a);
  return count >= 0 && count == type_element_count(b) && scalable_count(a) == scalable_count(b);
}

int64_t vector_inner_count(Type *type, size_t dim) {
  int64_t count = 1;
  for (size_t i = dim; i < rank_of(type); i++) count *= type_dim(type, i);
  return count;
}

int64_t vector_linearize(Type *type, Ints position) {
  int64_t linear = 0;
  FOR_EACH(index, position) linear = linear * type_dim(type, index_index) + index;
  return linear * vector_inner_count(type, position.size);
}

void vector_delinearize(Type *type, int64_t index, IntVec *position) {
  vec_resize(position, type_rank(type));
  for (size_t i = type_rank(type); i--; index /= type_dim(type, i)) position->items[i] = index % type_dim(type, i);
}

Type *vector_part_type(Type *vector, size_t count) {
  if (count >= type_rank(vector)) return type_element(vector);
  return type_vector(ints_skip(type_shape(vector), count), type_scalable_dims(vector) + count, type_element(vector));
}

Type *vector_with_size(Type *vector, size_t dim, int64_t size) {
  LOCAL_VEC(IntVec, shape);
  vec_append(&shape, type_shape(vector));
  shape.items[dim] = size;
  return type_vector(shape.span, type_scalable_dims(vector), type_element(vector));
}

void vector_read_ints(Attr *array, IntVec *ints) {
  FOR_EACH(item, attr_items(array)) vec_push(ints, attr_int_value(item));
}

Attr *vector_int_attrs(Context *context, Ints ints) {
  LOCAL_VEC(AttrVec, items);
  FOR_EACH(number, ints) vec_push(&items, attr_i64(context, number));
  return attr_array(context, items.span);
}

static void append_element(Buffer *data, Attr *dense, size_t index) {
  LOCAL_ARENA(arena);
  dense_append_wide(data, dense_wide(&arena, dense, index));
}

Attr *vector_pick_elements(Attr *dense, Ints indices, Type *type) {
  LOCAL_BUFFER(data);
  FOR_EACH(index, indices) append_element(&data, dense, (size_t)index);
  return dense_from_unpacked(type, buffer_view(&data).data, indices.size);
}

Attr *vector_replace_elements(Attr *dest, Attr *source, Ints indices) {
  LOCAL_BUFFER(data);
  size_t count = elements_count(dest), taken = 0;
  for (size_t i = 0; i < count; i++) {
    if (taken < indices.size && indices.items[taken] == (int64_t)i)
      append_element(&data, source, taken++);
    else
      append_element(&data, dest, i);
  }
  return dense_from_unpacked(elements_type(dest), buffer_view(&data).data, count);
}

Attr *vector_as_element(Attr *constant, Type *element) {
  if (!attr_is(constant, ATTR_INTEGER) && !attr_is(constant, ATTR_FLOAT)) return NULL;
  if (attr_type(constant) == element) return constant;
  LOCAL_ARENA(arena);
  Wide bits = constant->kind == ATTR_FLOAT ? float_bits(&arena, attr_float_value(constant)) : attr_wide_value(constant);
  return type_is_int_or_index(element)
             ? attr_wide(element, wide_resize(&arena, bits, type_width(element), bits.width > 1))
             : NULL;
}

// Whether `part` is the last `rank` dimensions of `vector`. If `is_lenient`, a row of one element and that element
// stand for each other.
static bool is_part(Type *vector, size_t rank, Type *part, bool is_lenient) {
  if ((type_is_vector(part) ? type_element(part) : part) != type_element(vector)) return false;
  if (rank_of(part) == rank) return vector_trailing_dims_equal(part, vector, rank);
  Type *row = rank ? vector : part;
  return is_lenient && rank_of(part) + rank == 1 && dim_is_unit(row, type_rank(row) - 1);
}

bool vector_verify_position(Op *op, Type *vector, size_t group, Type *part) {
  Ints position = numbers_of(op);
  if (type_is_vector(part) && !type_rank(part)) return op_error(op, "takes a scalar in the place of %T", part);
  if (position.size > type_rank(vector)) return op_error(op, "has %zu indices, too many for %T", position.size, vector);
  size_t dynamic = 0;
  FOR_EACH(index, position) {
    dynamic += index == DYNAMIC;
    if (index != DYNAMIC && (index < VECTOR_POISON_INDEX || index >= type_dim(vector, index_index)))
      return op_error(op, "has the index %ld outside dimension %zu of %T", index, index_index, vector);
  }
  size_t given = op->operand_count - group;
  if (dynamic != given) return op_error(op, "has %zu dynamic indices, but %zu operands for them", dynamic, given);
  if (is_part(vector, type_rank(vector) - position.size, part, op_is(op, &vector_extract))) return true;
  return op_error(op, "has a position at which %T holds %T, not %T", vector, vector_part_type(vector, position.size),
                  part);
}

bool vector_fold_position(Fold *fold, Type *vector, size_t group) {
  Op *op = fold->op;
  if (op->operand_count == group) return false;
  LOCAL_VEC(IntVec, position);
  LOCAL_VEC(ValueVec, dynamic);
  size_t operand = group;
  FOR_EACH(index, numbers_of(op)) {
    int64_t known = index;
    if (index == DYNAMIC) {
      if (!match_int64(fold->constants[operand], &known) || known < VECTOR_POISON_INDEX ||
          known >= type_dim(vector, index_index)) {
        known = DYNAMIC;
        vec_push(&dynamic, op_operand(op, operand));
      }
      operand++;
    }
    vec_push(&position, known);
  }
  if (group + dynamic.size == op->operand_count) return false;
  op_set_attr(op, VECTOR_NUMBERS, attr_i64_array(op_context(op), position.span));
  op_set_group(op, group, values_of(dynamic));
  return true;
}

bool advance_position(IntVec *position, Ints shape) {
  for (size_t dim = position->size; dim--;) {
    if (++position->items[dim] < shape.items[dim]) return true;
    position->items[dim] = 0;
  }
  return false;
}

// Finds the memref types that tensors will get.
#include "dialect/bufferization/transforms/bufferizer.h"
#include "support/stack.h"

Type *memref_type_for(Type *shaped, LayoutChoice layout, Attr *space) {
  if (!type_has_rank(shaped)) return type_unranked_memref(type_element(shaped), space);
  LOCAL_VEC(IntVec, strides);
  while (strides.size < type_rank(shaped)) vec_push(&strides, DYNAMIC);
  return type_memref(type_shape(shaped), type_element(shaped),
                     layout == LAYOUT_IDENTITY ? NULL : attr_strided(shaped->context, DYNAMIC, strides.span), space);
}

#define TYPE_ERROR(b, op, ...) ((b)->has_failed = (b)->has_failed || !op_error(op, __VA_ARGS__), NULL)

bool buffer_can_hold(Bufferizer *b, Op *op, Type *tensor, Attr *space) {
  const char *problem = type_memref_problem(type_shape(tensor), type_element(tensor), NULL, space);
  return !problem || TYPE_ERROR(b, op, "has the tensor %T, which no buffer can hold: %s", tensor, problem);
}

bool default_memory_space(Bufferizer *b, Op *op, Type *tensor, Attr **space) {
  bool is_encoded = b->options->encoding_is_space;
  *space = is_encoded && type_has_rank(tensor) ? type_encoding(tensor) : NULL;
  if (b->options->must_infer_space || (is_encoded && !type_has_rank(tensor)))
    return TYPE_ERROR(b, op, "has the tensor %T, whose memory space cannot be inferred", tensor);
  return buffer_can_hold(b, op, tensor, *space);
}

// The operand that a result takes its buffer from, or NULL.
static Value *equal_origin(Bufferizer *b, Value *value) {
  LOCAL_VEC(AliasVec, origins);
  if (value_op(value)) value_origins(b, value, &origins);
  return origins.size && origins.items[0].relation != MAY_OVERLAP ? origins.items[0].use->value : NULL;
}

Type *buffer_type_of(Bufferizer *b, Value *value) {
  while (is_tensor(value)) {
    Op *op = value_owner(value);
    const Bufferizable *methods = bufferizer_methods(b, op);
    if (!stack_has_room()) return TYPE_ERROR(b, op, "ends a chain of views and loops that is too long to follow");
    if (methods && methods->buffer_type) return methods->buffer_type(b, value);
    Value *origin = methods ? equal_origin(b, value) : NULL;
    Attr *space;
    if (!origin)
      return default_memory_space(b, op, value_type(value), &space)
                 ? memref_type_for(value_type(value), b->options->unknown_layout, space)
                 : NULL;
    value = origin;
  }
  return value_type(value);
}

static Type *join_types(Bufferizer *b, Value *value, Type *x, Type *y) {
  if (!x || !y || x == y) return x ? x : y;
  if (type_memory_space(x) != type_memory_space(y))
    return TYPE_ERROR(b, value_owner(value), "joins buffers in different memory spaces: %T and %T", x, y);
  return memref_type_for(x, LAYOUT_DYNAMIC, type_memory_space(x));
}

// Forgets the types of the block arguments that were found after the first `count`.
static void forget_types(Bufferizer *b, size_t count) {
  while (b->typed.size > count) map_remove(&b->argument_types, vec_pop(&b->typed));
}

static void assume_type(Bufferizer *b, Value *argument, Type *type) {
  map_put(&b->argument_types, argument, type);
  vec_push(&b->typed, argument);
}

// Joins `type` with those of the sources. A block argument is assumed to have the type found so far, and what followed
// from an assumption that proves wrong is forgotten. `known` counts the types from before.
static Type *join_sources(Bufferizer *b, Value *value, Values sources, Type *type, size_t known) {
  FOR_VALUES(source, sources) {
    Type *joined = join_types(b, value, type, buffer_type_of(b, source));
    if (b->has_failed || (!joined && value_is_argument(value) && block_is_entry(value_block(value)))) return NULL;
    if (joined != type && value_is_argument(value)) {
      forget_types(b, known);
      assume_type(b, value, joined);
    }
    type = joined;
  }
  return type;
}

// A loop has its first type from its init. Any other block argument has none while its sources are asked, and then
// those that needed it are asked again.
Type *joined_buffer_type(Bufferizer *b, Value *value, Values sources) {
  const MapEntry *entry = map_find(&b->argument_types, value);
  if (entry) {
    b->gap_count += !entry->value;
    return entry->value;
  }
  size_t known = b->typed.size, gaps = b->gap_count;
  if (value_is_argument(value) && !block_is_entry(value_block(value))) assume_type(b, value, NULL);
  Type *type = join_sources(b, value, sources, NULL, known);
  if (type && gaps != b->gap_count && value_is_argument(value) && !block_is_entry(value_block(value))) {
    b->gap_count = gaps;
    type = join_sources(b, value, sources, type, known);
  }
  if (!type || gaps != b->gap_count) forget_types(b, known);
  return type;
}

Type *branch_argument_type(Bufferizer *b, Value *argument) {
  LOCAL_VEC(AliasVec, origins);
  LOCAL_VEC(ValueVec, sources);
  branch_origins(b, argument, &origins);
  FOR_EACH(origin, origins) vec_push(&sources, origin.use->value);
  return joined_buffer_type(b, argument, values_of(sources));
}

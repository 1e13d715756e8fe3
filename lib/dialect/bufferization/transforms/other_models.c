// How the ops of arith, linalg, vector and bufferization become ops on buffers.
#include "dialect/arith/arith.h"
#include "dialect/bufferization/transforms/bufferizable.h"
#include "dialect/linalg/build.h"
#include "dialect/vector/vector.h"
#include "rewrite/build.h"

// arith

static bool never(UNUSED Bufferizer *b, UNUSED Value *value) { return false; }

static bool can_hold_constants(const Bufferizer *b, const Op *op) {
  return op_is(op, &memref_global) && op_attr(op, MEMREF_GLOBAL_CONSTANT) && op_attr(op, MEMREF_GLOBAL_INITIAL_VALUE) &&
         op_attr(op, MEMREF_GLOBAL_ALIGNMENT) == buffer_alignment(b);
}

// Maps constants to the globals of a module that hold them.
static Map *globals_of(Bufferizer *b, Op *module) {
  MapEntry *entry = map_entry(&b->globals, module);
  if (entry->value) return entry->value;
  entry->value = ARENA_NEW(&b->arena, Map, 1);
  for (Op *op = op_body(module, 0)->last; op; op = op->prev)
    if (can_hold_constants(b, op)) map_put(entry->value, op_attr(op, MEMREF_GLOBAL_INITIAL_VALUE), op);
  return entry->value;
}

static Op *build_global(Bufferizer *b, Op *module, Op *constant, Type *type) {
  Context *context = op_context(module);
  LOCAL_BUFFER(name);
  buffer_format(&name, "__constant_");
  FOR_EACH(size, type_shape(type)) buffer_format(&name, size_index ? "x%ld" : "%ld", size);
  buffer_format(&name, "x");
  context->text->print_term(&name, type_element(type));
  Attr *value = op_constant(constant);
  Type *plain = type_tensor(type_shape(type), type_element(type), NULL);
  Op *global = build(
      UNPLACED(op_loc(constant)), &memref_global,
      .attrs = ATTRS(attr_string(context, (Str){name.data, name.size}), attr_string(context, str("private")),
                     attr_of_type(type),
                     attr_is(value, ATTR_DENSE) && attr_type(value) != plain ? dense_reshape(value, plain) : value,
                     attr_unit(context), buffer_alignment(b)));
  symbol_table_insert(symbol_tables_get(&b->tables, module), global);
  op_move(global, op_body(module, 0), op_body(module, 0)->first);
  return global;
}

static bool rewrite_constant(Bufferizer *b, Op *op) {
  Op *module = symbol_nearest_table(op);
  if (!module) return op_error(op, "needs a global, but no known op around it holds symbols");
  Attr *space;
  if (!default_memory_space(b, op, op_result_type(op, 0), &space)) return false;
  Op *global = map_get(globals_of(b, module), op_constant(op));
  if (!global) global = build_global(b, module, op, memref_type_for(op_result_type(op, 0), LAYOUT_IDENTITY, space));
  map_put(globals_of(b, module), op_constant(op), global);
  return replace_with_buffers(b, op,
                              op_results(build(&b->rewriter, &memref_get_global,
                                               .types = TYPES(attr_type_value(op_attr(global, MEMREF_GLOBAL_TYPE))),
                                               .attrs = ATTRS(attr_flat_symbol_ref(symbol_name(global))))));
}

static Type *index_cast_type(Bufferizer *b, Value *result) {
  Type *source = buffer_type_of(b, op_operand(value_op(result), ARITH_IN));
  return source ? type_with_element(source, type_element(value_type(result))) : NULL;
}

static void select_aliases(UNUSED Bufferizer *b, Use *operand, AliasVec *aliases) {
  if (use_index(operand) != ARITH_SELECT_CONDITION)
    vec_push(aliases, (Alias){operand, op_result(use_owner(operand), 0), MAY_BE_EQUAL});
}

static Type *select_type(Bufferizer *b, Value *result) {
  return joined_buffer_type(b, result, values_skip(op_operands(value_op(result)), ARITH_SELECT_TRUE_VALUE));
}

// `arith.select` and `arith.index_cast` take memrefs too.
static bool rewrite_arithmetic(Bufferizer *b, Op *op) {
  bool selects = op_is(op, &arith_select);
  if (selects && is_tensor(op_operand(op, ARITH_SELECT_CONDITION)))
    return op_error(op, "chooses element by element, and needs 'convert-elementwise-to-linalg' first");
  Type *type = buffer_type_of(b, op_result(op, 0));
  FOR_TENSOR_USES(operand, op)
  if (!type || !use_buffer(b, operand, selects ? type : NULL)) return false;
  retype_value(b, op_result(op, 0), type, point_after(op));
  return true;
}

// linalg

static unsigned structured_access(UNUSED Bufferizer *b, Use *operand) {
  Op *op = use_owner(operand);
  size_t position = use_index(operand);
  if (position < linalg_inputs(op).size) return linalg_reads(op, position) ? READS : 0;
  return linalg_overwrites(op, position) ? WRITES : READS | WRITES;
}

static bool structured_is_elementwise(Use *read, Use *written) {
  LOCAL_NEST(nest, use_owner(read));
  return !linalg_has_reduction(&nest) && affine_map_is_identity(nest.maps.items[use_index(read)]) &&
         affine_map_is_identity(nest.maps.items[use_index(written)]);
}

const Bufferizable structured_model = {.access = structured_access,
                                       .aliases = destination_aliases,
                                       .is_elementwise = structured_is_elementwise,
                                       .rewrite = rewrite_on_buffers};

// For an op that overwrites its second operand with what it computes from its first.
static unsigned overwriting_access(UNUSED Bufferizer *b, Use *operand) { return use_index(operand) ? WRITES : READS; }

// vector

static bool writes_everything(const Op *op) {
  Type *tensor = op_operand_type(op, VECTOR_STORE_BASE), *vector = op_operand_type(op, VECTOR_STORED);
  if (op_is(op_parent(op), &vector_mask) || op_group_value(op, VECTOR_TRANSFER_MASK) || !type_has_static_shape(tensor))
    return false;
  FOR_VALUES(index, op_group(op, VECTOR_STORE_INDICES))
    if (!match_zero(value_constant(index))) return false;
  int64_t count = 1;
  FOR_EACH(dim, affine_map_results(attr_map_value(op_attr(op, VECTOR_TRANSFER_MAP))))
    count *= MIN(type_dim(vector, dim_index), type_dim(tensor, affine_position(dim)));
  return count == type_element_count(tensor);
}

static unsigned transfer_write_access(UNUSED Bufferizer *b, Use *operand) {
  return writes_everything(use_owner(operand)) ? WRITES : READS | WRITES;
}

static bool rewrite_scatter(Bufferizer *b, Op *op) {
  if (!use_buffer(b, op_use(op, VECTOR_BASE), NULL)) return false;
  build(&b->rewriter, op_def(op), .operands = op_operands(op), .attrs = op_slots(op));
  return replace_with_buffers(b, op, values_slice(op_operands(op), VECTOR_BASE, op->result_count));
}

// bufferization

static bool allocates_only(Op *op) { return !op_group_value(op, BUFFERIZATION_ALLOC_TENSOR_COPY); }

static Type *allocated_type(Bufferizer *b, Value *result) {
  Op *op = value_op(result);
  Attr *space = op_attr(op, BUFFERIZATION_ALLOC_TENSOR_MEMORY_SPACE);
  if (!space && !allocates_only(op)) {
    Type *source = buffer_type_of(b, op_group_value(op, BUFFERIZATION_ALLOC_TENSOR_COPY));
    if (!source) return NULL;
    space = type_memory_space(source);
  } else if (!space && !default_memory_space(b, op, value_type(result), &space)) {
    return NULL;
  }
  return memref_type_for(value_type(result), LAYOUT_IDENTITY, space);
}

static bool rewrite_allocation(Bufferizer *b, Op *op) {
  if (!op_is_used(op)) return rewriter_erase(&b->rewriter, op);
  if (!type_has_rank(op_result_type(op, 0))) return op_error(op, "cannot allocate a tensor without a rank");
  Value *source = allocates_only(op) ? NULL : buffer_of(b, op_group_value(op, BUFFERIZATION_ALLOC_TENSOR_COPY));
  Type *type = source || allocates_only(op) ? allocated_type(b, op_result(op, 0)) : NULL;
  if (!type) return false;
  LOCAL_VEC(ValueVec, sizes);
  values_append(&sizes, op_group(op, BUFFERIZATION_ALLOC_TENSOR_DYNAMIC_SIZES));
  FOR_EACH(size, type_shape(type))
    if (source && size == DYNAMIC) vec_push(&sizes, shaped_build_dim(&b->rewriter, source, size_index));
  Value *buffer = memref_build_alloc(&b->rewriter, &memref_alloc, type, values_of(sizes), buffer_alignment(b));
  if (source) build_copy(&b->rewriter, source, buffer);
  return replace_with_buffers(b, op, VALUES(buffer));
}

static bool rewrite_release(Bufferizer *b, Op *op) {
  return use_buffer(b, op_uses(op), NULL) &&
         replace_with_new(&b->rewriter, op, &memref_dealloc, .operands = op_operands(op));
}

static unsigned materialize_access(Bufferizer *b, Use *operand) {
  return overwriting_access(b, operand) | ALWAYS_IN_PLACE;
}
static bool copies_in_order(UNUSED Use *read, UNUSED Use *written) { return true; }

static bool rewrite_materialize(Bufferizer *b, Op *op) {
  if (!use_buffer(b, op_use(op, MATERIALIZE_DEST), NULL) || !use_buffer(b, op_use(op, MATERIALIZE_SOURCE), NULL))
    return false;
  build_copy(&b->rewriter, op_operand(op, MATERIALIZE_SOURCE), op_operand(op, MATERIALIZE_DEST));
  return replace_with_buffers(b, op, values_slice(op_operands(op), MATERIALIZE_DEST, op->result_count));
}

static bool is_marked_writable(UNUSED Bufferizer *b, Value *result) {
  return op_attr(value_op(result), BUFFER_WRITABLE);
}
static Type *wrapped_type(UNUSED Bufferizer *b, Value *result) { return op_operand_type(value_op(result), 0); }
static bool keep(UNUSED Bufferizer *b, UNUSED Op *op) { return true; }

static unsigned to_buffer_access(UNUSED Bufferizer *b, Use *operand) {
  return op_attr(use_owner(operand), BUFFERIZATION_TO_BUFFER_READ_ONLY) ? READS : READS | WRITES;
}

static bool rewrite_to_buffer(Bufferizer *b, Op *op) {
  bufferization_reuse_buffer(&b->rewriter, op, buffer_alignment(b));
  return true;
}

const BufferizeModel other_models[] = {
    {&arith_constant, {.is_writable = never, .rewrite = rewrite_constant}},
    {&arith_index_cast, {.aliases = result_is_source, .buffer_type = index_cast_type, .rewrite = rewrite_arithmetic}},
    {&arith_select, {.aliases = select_aliases, .buffer_type = select_type, .rewrite = rewrite_arithmetic}},
    {&linalg_softmax, {.access = overwriting_access, .aliases = destination_aliases, .rewrite = rewrite_on_buffers}},
    {&vector_transfer_read, {READS, .rewrite = rewrite_on_buffers}},
    {&vector_transfer_write,
     {.access = transfer_write_access, .aliases = destination_aliases, .rewrite = rewrite_on_buffers}},
    {&vector_gather, {READS, .rewrite = rewrite_on_buffers}},
    {&vector_scatter, {READS | WRITES, .aliases = result_is_source, .rewrite = rewrite_scatter}},
    {&bufferization_alloc_tensor,
     {READS, .is_undefined = allocates_only, .buffer_type = allocated_type, .rewrite = rewrite_allocation}},
    {&bufferization_dealloc_tensor, {.rewrite = rewrite_release}},
    {&bufferization_materialize_in_destination,
     {.access = materialize_access,
      .aliases = destination_aliases,
      .is_elementwise = copies_in_order,
      .rewrite = rewrite_materialize}},
    {&bufferization_to_tensor, {.is_writable = is_marked_writable, .buffer_type = wrapped_type, .rewrite = keep}},
    {&bufferization_to_buffer, {.access = to_buffer_access, .rewrite = rewrite_to_buffer}},
    {0},
};

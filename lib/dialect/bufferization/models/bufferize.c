// How the ops at the boundary between tensors and buffers are bufferized.
#include "dialect/bufferization/transforms/bufferizer.h"
#include "interfaces/subset.h"
#include "rewrite/build.h"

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
  if (!buffer_can_hold(b, op, value_type(result), space)) return NULL;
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

// A buffer can become a tensor only if no other tensor stands for it.
static Type *destination_as_tensor(Op *op) {
  Type *type = op_operand_type(op, MATERIALIZE_DEST);
  if (type_is_tensor(type)) return type;
  return type_has_rank(type) && op_attr(op, BUFFER_RESTRICT) ? type_tensor(type_shape(type), type_element(type), NULL)
                                                             : NULL;
}

static Value *build_destination_tensor(Rewriter *rewriter, Op *op) {
  Value *destination = op_operand(op, MATERIALIZE_DEST);
  if (is_tensor(destination)) return destination;
  Type *type = destination_as_tensor(op);
  Attr *unit = attr_unit(rewriter->context);
  op_set_attr(op, BUFFER_RESTRICT, NULL);
  return build_value(rewriter, &bufferization_to_tensor, .operands = VALUES(destination), .types = TYPES(type),
                     .attrs = ATTRS(unit, unit));
}

static bool is_marked_writable(UNUSED Bufferizer *b, Value *result) {
  return op_attr(value_op(result), BUFFER_WRITABLE);
}
static Type *wrapped_type(UNUSED Bufferizer *b, Value *result) { return op_operand_type(value_op(result), 0); }

static unsigned to_buffer_access(UNUSED Bufferizer *b, Use *operand) {
  return op_attr(use_owner(operand), BUFFERIZATION_TO_BUFFER_READ_ONLY) ? READS : READS | WRITES;
}

static bool rewrite_to_buffer(Bufferizer *b, Op *op) {
  bufferization_reuse_buffer(&b->rewriter, op, buffer_alignment(b));
  return true;
}

const ExternalModel bufferization_bufferize_models[] = {
    {&bufferization_alloc_tensor, MODEL(Bufferizable, READS, .is_undefined = allocates_only,
                                        .buffer_type = allocated_type, .rewrite = rewrite_allocation)},
    {&bufferization_dealloc_tensor, MODEL(Bufferizable, .rewrite = rewrite_release)},
    {&bufferization_materialize_in_destination,
     MODEL(Bufferizable, .access = materialize_access, .aliases = destination_aliases,
           .is_elementwise = copies_in_order, .rewrite = rewrite_materialize)},
    {&bufferization_to_tensor,
     MODEL(Bufferizable, .is_writable = is_marked_writable, .buffer_type = wrapped_type, .rewrite = leave_as_is)},
    {&bufferization_to_buffer, MODEL(Bufferizable, .access = to_buffer_access, .rewrite = rewrite_to_buffer)},
    {&bufferization_materialize_in_destination,
     MODEL(SubsetInsertionInterface, .part_type = destination_as_tensor, .build_part = build_destination_tensor)},
    {0},
};

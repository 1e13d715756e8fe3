// How the ops of the tensor dialect become ops on buffers.
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/bufferization/transforms/bufferizer.h"
#include "dialect/linalg/build.h"
#include "rewrite/build.h"

static Value *source_of(const Op *op) { return op_operand(op, TENSOR_SOURCE); }
static Type *source_buffer_type(Bufferizer *b, Value *result) { return buffer_type_of(b, source_of(value_op(result))); }

// The type of a result without gaps, in the memory space of the source.
static Type *dense_result_type(Bufferizer *b, Value *result) {
  Type *source = source_buffer_type(b, result);
  return source ? memref_type_for(value_type(result), LAYOUT_IDENTITY, type_memory_space(source)) : NULL;
}

// Replaces `op` by the memref op that has the same operands and attributes.
static bool replace_with_twin(Bufferizer *b, Op *op, const OpDef *twin, Type *type) {
  FOR_TENSOR_USES(operand, op)
  if (!use_buffer(b, operand, NULL)) return false;
  return replace_with_buffers(
      b, op,
      op_results(build(&b->rewriter, twin, .operands = op_operands(op), .types = TYPES(type), .attrs = op_slots(op))));
}

// Reading

static bool rewrite_query(Bufferizer *b, Op *op) {
  const OpDef *twin = op_is(op, &tensor_dim) ? &memref_dim : op_is(op, &tensor_rank) ? &memref_rank : &memref_load;
  return replace_with_twin(b, op, twin, op_result_type(op, 0));
}

// Casts and reshapes

static Type *cast_type(Bufferizer *b, Value *result) {
  Type *from = source_buffer_type(b, result), *to = value_type(result);
  if (!from) return NULL;
  if (!type_has_rank(from) || !type_has_rank(to)) return memref_type_for(to, LAYOUT_DYNAMIC, type_memory_space(from));
  return type_with_shape(from, type_shape(to));
}

static bool rewrite_cast(Bufferizer *b, Op *op) {
  Value *buffer = buffer_of(b, source_of(op));
  Type *type = buffer ? cast_type(b, op_result(op, 0)) : NULL;
  return type && replace_with_buffers(b, op, VALUES(shaped_build_cast(&b->rewriter, buffer, type)));
}

// The type of a view, or NULL after a report if its source is not strided.
static Type *strided_source_type(Bufferizer *b, Value *result) {
  Type *source = source_buffer_type(b, result);
  if (!source) return NULL;
  LOCAL_LAYOUT(layout, source);
  if (layout.is_strided) return source;
  b->has_failed = !op_error(value_op(result), "needs a strided buffer, not %T", source);
  return NULL;
}

static Type *expanded_type(Bufferizer *b, Value *result) {
  Type *source = strided_source_type(b, result);
  return source ? memref_expanded_type(source, type_shape(value_type(result)),
                                       op_attr(value_op(result), RESHAPE_REASSOCIATION))
                : NULL;
}

// The op on buffers must list each size that is static in its type as a number.
static bool rewrite_expand(Bufferizer *b, Op *op) {
  Type *type = expanded_type(b, op_result(op, 0));
  if (!type) return false;
  LOCAL_VEC(ValueOrAttrVec, sizes);
  reify_sizes(&b->rewriter, op_result(op, 0), &sizes);
  mixed_write(op, RESHAPE_STATIC_SHAPE, RESHAPE_DYNAMIC_SHAPE, &sizes);
  return replace_with_twin(b, op, &memref_expand_shape, type);
}

// Whether the dimensions of each group are known to lie next to each other.
static bool is_collapsible(const Op *op, Type *buffer) {
  if (memref_has_identity_layout(buffer)) return true;
  LOCAL_LAYOUT(layout, buffer);
  if (!layout.is_strided) return false;
  for (size_t dim = 0; dim < type_rank(op_result_type(op, 0)); dim++) {
    GroupRange group = reshape_group(op, dim);
    for (; group.size > 1 && type_dim(buffer, group.start) == 1; group.size--) group.start++;
    if (group.size > 1 && (count_dynamic(group_of(layout.strides.span, group)) ||
                           count_dynamic(ints_slice(type_shape(buffer), group.start + 1, group.size - 1))))
      return false;
  }
  return memref_collapsed_type(buffer, op_attr(op, RESHAPE_REASSOCIATION));
}

static Type *collapsed_type(Bufferizer *b, Value *result) {
  Type *source = source_buffer_type(b, result);
  if (!source) return NULL;
  return is_collapsible(value_op(result), source)
             ? memref_collapsed_type(source, op_attr(value_op(result), RESHAPE_REASSOCIATION))
             : dense_result_type(b, result);
}

// Makes the source of `op` its buffer or, unless `fits` takes that, a copy without gaps.
static bool use_fitting_source(Bufferizer *b, Op *op, bool (*fits)(const Op *op, Type *buffer)) {
  Value *tensor = source_of(op);
  FOR_TENSOR_USES(operand, op)
  if (!use_buffer(b, operand, NULL)) return false;
  Type *type = value_type(source_of(op));
  if (fits(op, type)) return true;
  Value *copy = build_tensor_like(b, tensor, true);
  op_set_operand(op, TENSOR_SOURCE,
                 build_to_buffer(&b->rewriter, copy, memref_type_for(type, LAYOUT_IDENTITY, type_memory_space(type))));
  return true;
}

static bool rewrite_collapse(Bufferizer *b, Op *op) {
  return use_fitting_source(b, op, is_collapsible) &&
         replace_with_twin(b, op, &memref_collapse_shape, collapsed_type(b, op_result(op, 0)));
}

static bool is_dense(UNUSED const Op *op, Type *buffer) {
  return !type_has_rank(buffer) || memref_has_identity_layout(buffer);
}

static unsigned reshape_access(UNUSED Bufferizer *b, Use *operand) {
  return use_index(operand) == TENSOR_SOURCE ? 0 : READS;
}

static bool rewrite_reshape(Bufferizer *b, Op *op) {
  return use_fitting_source(b, op, is_dense) &&
         replace_with_twin(b, op, &memref_reshape, dense_result_type(b, op_result(op, 0)));
}

// Slices

static void slice_aliases(UNUSED Bufferizer *b, Use *operand, AliasVec *aliases) {
  vec_push(aliases, (Alias){operand, op_result(use_owner(operand), 0), MAY_OVERLAP});
}

// The type of the part of a buffer that a slice op takes or overwrites.
static Type *part_type(const Op *op, Type *whole) {
  LOCAL_SLICE(slice, op);
  LOCAL_VEC(BoolVec, dropped);
  tensor_slice_dropped(op, &dropped);
  return memref_subview_type(whole, &slice, &dropped);
}

static Type *slice_type(Bufferizer *b, Value *result) {
  Type *source = strided_source_type(b, result);
  return source ? part_type(value_op(result), source) : NULL;
}

static bool rewrite_extract_slice(Bufferizer *b, Op *op) {
  Type *type = slice_type(b, op_result(op, 0));
  return type && replace_with_twin(b, op, &memref_subview, type);
}

static unsigned insert_slice_access(UNUSED Bufferizer *b, Use *operand) {
  if (use_index(operand) == TENSOR_INSERT_SOURCE) return READS;
  return !use_owner(operand)->result_count || slice_is_whole(use_owner(operand), value_type(operand->value))
             ? WRITES
             : READS | WRITES;
}

// What is inserted in parallel is copied before the terminator that holds the insertion.
static bool rewrite_insert_slice(Bufferizer *b, Op *op) {
  if (!op->result_count) b->rewriter.at = point_before(op_parent(op));
  Value *whole = buffer_of(b, op_operand(op, TENSOR_INSERT_DEST)), *source = whole ? buffer_of(b, source_of(op)) : NULL;
  if (!source) return false;
  LOCAL_LAYOUT(layout, value_type(whole));
  if (!layout.is_strided) return op_error(op, "needs a strided buffer, not %T", value_type(whole));
  LOCAL_SLICE(slice, op);
  Op *part = slice_build(&b->rewriter, &memref_subview, VALUES(whole), &slice, part_type(op, value_type(whole)));
  build_copy(&b->rewriter, source, op_result(part, 0));
  return replace_with_buffers(b, op, values_array(&whole, op->result_count));
}

static bool rewrite_insert(Bufferizer *b, Op *op) {
  Value *buffer = buffer_of(b, op_operand(op, TENSOR_INSERT_DEST));
  if (buffer) memref_build_store(&b->rewriter, source_of(op), buffer, op_group(op, TENSOR_INSERT_INDICES));
  return replace_with_buffers(b, op, VALUES(buffer));
}

// New tensors

static Value *build_result_tensor(Bufferizer *b, Op *op) { return build_tensor_like(b, op_result(op, 0), false); }

static Value *build_result_buffer(Bufferizer *b, Op *op) {
  Value *tensor = build_result_tensor(b, op);
  Type *type = tensor ? buffer_type_of(b, tensor) : NULL;
  return type ? build_to_buffer(&b->rewriter, tensor, type) : NULL;
}

static bool always(UNUSED Op *op) { return true; }

static bool rewrite_empty(Bufferizer *b, Op *op) {
  if (!op_is_used(op)) return rewriter_erase(&b->rewriter, op);
  Value *tensor = build_result_tensor(b, op);
  return tensor && rewriter_replace_with_value(&b->rewriter, op, tensor);
}

static bool rewrite_from_elements(Bufferizer *b, Op *op) {
  Value *buffer = build_result_buffer(b, op);
  if (!buffer) return false;
  Ints shape = type_shape(value_type(buffer));
  LOCAL_VEC(ValueVec, numbers);
  LOCAL_VEC(ValueVec, indices);
  FOR_EACH(size, shape)
    while (op->operand_count && numbers.size < (size_t)size)
      vec_push(&numbers, arith_build_index(&b->rewriter, (int64_t)numbers.size));
  vec_resize(&indices, shape.size);
  FOR_VALUES(element, op_operands(op)) {
    for (size_t dim = shape.size, rest = element_index; dim--; rest /= (size_t)shape.items[dim])
      indices.items[dim] = numbers.items[rest % (size_t)shape.items[dim]];
    memref_build_store(&b->rewriter, element, buffer, values_of(indices));
  }
  return replace_with_buffers(b, op, VALUES(buffer));
}

// A new tensor like the result of `op`, filled by the body of `op` or, if it has none, with its first operand.
static Value *build_filled(Bufferizer *b, Op *op) {
  Value *tensor = build_result_tensor(b, op);
  if (!tensor) return NULL;
  Op *map = build(&b->rewriter, &linalg_map, .operands = VALUES(tensor), .types = TYPES(value_type(tensor)));
  Rewriter inside = b->rewriter;
  Block *body = rewriter_create_block(&inside, op_region(map, 0), NULL, TYPES(type_element(value_type(tensor))));
  if (!op_region_count(op)) {
    build(&inside, &linalg_yield, .operands = VALUES(source_of(op)));
    return op_result(map, 0);
  }
  LOCAL_VEC(ValueVec, indices);
  while (indices.size < type_rank(value_type(tensor))) vec_push(&indices, linalg_build_index(&inside, indices.size));
  rewriter_merge_blocks(&inside, op_body(op, 0), body, values_of(indices));
  Op *yield = body->last;
  inside.at = point_before(yield);
  replace_with_new(WITH_LOC(&inside, op_loc(yield)), yield, &linalg_yield, .operands = op_operands(yield));
  return op_result(map, 0);
}

static bool rewrite_generate(Bufferizer *b, Op *op) {
  Value *filled = build_filled(b, op);
  return filled && rewriter_replace_with_value(&b->rewriter, op, filled);
}

// MLIR computes each dynamic size of a padded tensor once more than it needs.
static void build_padded_size(Rewriter *rewriter, Op *op, size_t dim, ValueOrAttr before, ValueOrAttr after) {
  Context *context = rewriter->context;
  Value *size = shaped_build_dim(rewriter, source_of(op), dim);
  Value *low = mixed_to_value(rewriter, before);
  Value *high = mixed_to_value(rewriter, after);
  AffineExpr *sum =
      affine_add(affine_add(affine_symbol(context, 0), affine_symbol(context, 1)), affine_symbol(context, 2));
  Region *scope = affine_scope(op);
  if (affine_is_symbol(size, scope) && affine_is_symbol(low, scope) && affine_is_symbol(high, scope))
    build(rewriter, &affine_apply, .operands = VALUES(size, low, high),
          .attrs = ATTRS(attr_affine_map(affine_map(context, 0, 3, EXPRS(sum)))));
}

static bool rewrite_pad(Bufferizer *b, Op *op) {
  Rewriter *rewriter = &b->rewriter;
  LOCAL_SLICE(slice, NULL);
  LOCAL_VEC(ValueOrAttrVec, high);
  mixed_read(op, TENSOR_PAD_STATIC_LOW, TENSOR_PAD_LOW, &slice.offsets);
  mixed_read(op, TENSOR_PAD_STATIC_HIGH, TENSOR_PAD_HIGH, &high);
  mixed_fold_constants(&slice.offsets, 0);
  mixed_fold_constants(&high, 0);
  FOR_EACH(size, type_shape(op_result_type(op, 0)))
    if (size == DYNAMIC)
      build_padded_size(rewriter, op, size_index, slice.offsets.items[size_index], high.items[size_index]);
  Value *filled = build_filled(b, op);
  if (!filled) return false;
  shaped_sizes(rewriter, source_of(op), &slice.sizes);
  while (slice.strides.size < slice.sizes.size) vec_push(&slice.strides, mixed_index(rewriter->context, 1));
  slice_hide_misfits(rewriter, &slice, value_type(filled));
  return rewriter_replace_with_value(rewriter, op, tensor_build_insert_slice(rewriter, source_of(op), filled, &slice));
}

static bool rewrite_concat(Bufferizer *b, Op *op) {
  Rewriter *rewriter = &b->rewriter;
  Value *whole = build_result_buffer(b, op);
  if (!whole) return false;
  size_t dim = (size_t)attr_int_value(op_attr(op, TENSOR_CONCAT_DIM));
  LOCAL_SLICE(slice, NULL);
  shaped_sizes(rewriter, whole, &slice.sizes);
  while (slice.strides.size < slice.sizes.size) {
    vec_push(&slice.offsets, mixed_index(rewriter->context, 0));
    vec_push(&slice.strides, mixed_index(rewriter->context, 1));
  }
  FOR_VALUES(input, op_operands(op)) {
    Value *source = buffer_of(b, input);
    if (!source) return false;
    slice.sizes.items[dim] = shaped_size(rewriter, source, dim);
    slice_hide_misfits(rewriter, &slice, value_type(whole));
    Op *part = slice_build(rewriter, &memref_subview, VALUES(whole), &slice,
                           memref_subview_type(value_type(whole), &slice, NULL));
    build_copy(&b->rewriter, source, op_result(part, 0));
    slice.offsets.items[dim] =
        affine_build_binary(rewriter, AFFINE_ADD, slice.offsets.items[dim], slice.sizes.items[dim]);
  }
  return replace_with_buffers(b, op, VALUES(whole));
}

const ExternalModel tensor_bufferize_models[] = {
    {&tensor_dim, MODEL(Bufferizable, .rewrite = rewrite_query)},
    {&tensor_rank, MODEL(Bufferizable, .rewrite = rewrite_query)},
    {&tensor_extract, MODEL(Bufferizable, READS, .rewrite = rewrite_query)},
    {&tensor_cast, MODEL(Bufferizable, .aliases = result_is_source, .buffer_type = cast_type, .rewrite = rewrite_cast)},
    {&tensor_expand_shape,
     MODEL(Bufferizable, .aliases = result_is_source, .buffer_type = expanded_type, .rewrite = rewrite_expand)},
    {&tensor_collapse_shape, MODEL(Bufferizable, READS, .aliases = result_is_source, .buffer_type = collapsed_type,
                                   .rewrite = rewrite_collapse)},
    {&tensor_reshape, MODEL(Bufferizable, .access = reshape_access, .aliases = result_is_source,
                            .buffer_type = dense_result_type, .rewrite = rewrite_reshape)},
    {&tensor_extract_slice,
     MODEL(Bufferizable, .aliases = slice_aliases, .buffer_type = slice_type, .rewrite = rewrite_extract_slice)},
    {&tensor_insert_slice, MODEL(Bufferizable, .access = insert_slice_access, .aliases = destination_aliases,
                                 .rewrite = rewrite_insert_slice)},
    {&tensor_parallel_insert_slice,
     MODEL(Bufferizable, .access = insert_slice_access, .rewrite = rewrite_insert_slice)},
    {&tensor_insert, MODEL(Bufferizable, READS | WRITES, .aliases = destination_aliases, .rewrite = rewrite_insert)},
    {&tensor_empty, MODEL(Bufferizable, .is_undefined = always, .rewrite = rewrite_empty)},
    {&tensor_from_elements, MODEL(Bufferizable, .rewrite = rewrite_from_elements)},
    {&tensor_splat, MODEL(Bufferizable, .rewrite = rewrite_generate)},
    {&tensor_generate, MODEL(Bufferizable, .rewrite = rewrite_generate)},
    {&tensor_pad, MODEL(Bufferizable, READS, .buffer_type = dense_result_type, .rewrite = rewrite_pad)},
    {&tensor_concat, MODEL(Bufferizable, READS, .rewrite = rewrite_concat)},
    {0},
};

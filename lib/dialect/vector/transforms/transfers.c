// Rewrites transfers towards plain loads and stores: takes their permutations and their bounds checks out of them.
#include "dialect/vector/transforms/make.h"
#include "rewrite/build.h"

static Value *padding_of(const Op *read) { return op_group_value(read, VECTOR_TRANSFER_READ_PADDING); }

// Whether it moves scalars along at least one dimension, and is in no `vector.mask`.
static bool is_plain(const Transfer *transfer) {
  return !masking_op(transfer->op) && transfer->map->child_count &&
         transfer->map->child_count == type_rank(transfer->vector);
}

// Reordering a vector changes its rows, which must hold whole elements of memory.
static bool can_reorder(const Transfer *transfer) {
  return is_plain(transfer) && type_element(transfer->vector) == type_element(value_type(transfer->base));
}

// Where each result goes so that the map is a minor identity with broadcasts. Fails if no order does that.
static bool find_minor_order(AffineMap *map, IntVec *order) {
  int64_t shift = (int64_t)map->child_count - affine_dim_count(map), vacant = 0;
  FOR_EACH(result, affine_map_results(map)) {
    vec_push(order, result->kind == AFFINE_DIM ? affine_position(result) + shift : -1);
    if (result->kind == AFFINE_DIM && vec_last(order) < 0) return false;
  }
  FOR_EACH(place, *order) {
    while (place < 0 && ints_contain(order->span, vacant)) vacant++;
    if (place < 0) order->items[place_index] = vacant;
  }
  return true;
}

static bool is_sorted(Ints order) {
  FOR_EACH(place, order)
    if (place != (int64_t)place_index) return false;
  return true;
}

static bool is_minor_with_broadcasts(AffineMap *map) {
  LOCAL_VEC(IntVec, order);
  return find_minor_order(map, &order) && is_sorted(order.span);
}

// transfer with a permutation -> transfer without, and a transposition of its vector
static bool split_off_permutation(Rewriter *rewriter, Op *op) {
  Transfer transfer = transfer_of(op);
  LOCAL_VEC(IntVec, order);
  if (!can_reorder(&transfer) || !find_minor_order(transfer.map, &order) || is_sorted(order.span)) return false;
  LOCAL_VEC(IntVec, inverse);
  vec_resize(&inverse, order.size);
  FOR_EACH(place, order) inverse.items[place] = (int64_t)place_index;
  LOCAL_DIMS(dims);
  LOCAL_VEC(AffineExprVec, results);
  LOCAL_VEC(AttrVec, in_bounds);
  FOR_EACH(dim, inverse) {
    dims_copy(dims, transfer.vector, (size_t)dim);
    vec_push(&results, affine_map_results(transfer.map).items[dim]);
    vec_push(&in_bounds, transfer.in_bounds.items[dim]);
  }
  transfer.vector = dims_vector(dims, type_element(transfer.vector));
  transfer.map = affine_map_with_results(transfer.map, results.span);
  transfer.in_bounds = in_bounds.span;
  move_before_mask(rewriter, op);
  if (op_is(op, &vector_transfer_write))
    return rewriter_replace_with_op(
        rewriter, op, make_write(rewriter, &transfer, make_transpose(rewriter, source_of(op), inverse.span)));
  return rewriter_replace_with_value(
      rewriter, op, make_transpose(rewriter, op_result(make_read(rewriter, &transfer, padding_of(op)), 0), order.span));
}

static Value *make_with_unit_dims(Rewriter *rewriter, Value *vector, size_t count) {
  LOCAL_DIMS(dims);
  while (dims.sizes->size < count) dims_add(dims, 1, false);
  for (size_t dim = 0; dim < type_rank(value_type(vector)); dim++) dims_copy(dims, value_type(vector), dim);
  return build_as(rewriter, &vector_broadcast, dims_vector(dims, type_element(value_type(vector))), vector);
}

// A write that skips inner dimensions of memory -> one whose vector has size 1 along those
static bool fill_skipped_dims(Rewriter *rewriter, Op *op) {
  Transfer transfer = transfer_of(op);
  if (!can_reorder(&transfer)) return false;
  LOCAL_VEC(AffineExprVec, results);
  LOCAL_VEC(AttrVec, in_bounds);
  LOCAL_VEC(IntVec, sources); // per dimension of the new mask: its place after the broadcast, counted from the old ones
  int64_t written = 0;
  for (unsigned i = 0; i < affine_dim_count(transfer.map); i++) {
    AffineExpr *dim = affine_dim(rewriter->context, i);
    if (affine_map_uses(transfer.map, dim)) {
      vec_push(&sources, written++);
    } else if (written) {
      vec_push(&results, dim);
      vec_push(&in_bounds, attr_bool(rewriter->context, true));
      vec_push(&sources, -(int64_t)results.size);
    }
  }
  size_t added = results.size;
  if (!added) return false;
  move_before_mask(rewriter, op);
  Value *vector = make_with_unit_dims(rewriter, source_of(op), added);
  FOR_EACH(source, sources) sources.items[source_index] = source < 0 ? -source - 1 : source + (int64_t)added;
  if (transfer.mask)
    transfer.mask = make_transpose(rewriter, make_with_unit_dims(rewriter, transfer.mask, added), sources.span);
  vec_append(&results, affine_map_results(transfer.map));
  vec_append(&in_bounds, transfer.in_bounds);
  transfer.map = affine_map_with_results(transfer.map, results.span);
  transfer.in_bounds = in_bounds.span;
  return rewriter_replace_with_op(rewriter, op, make_write(rewriter, &transfer, vector));
}

// A read that broadcasts along its first dimensions -> broadcast(read of the others)
static bool split_off_broadcast(Rewriter *rewriter, Op *op) {
  Transfer transfer = transfer_of(op);
  if (!can_reorder(&transfer)) return false;
  AffineExprs results = affine_map_results(transfer.map);
  for (; results.size && affine_is_constant(results.items[0]); results.items++, results.size--) {
    transfer.vector = vector_row_type(transfer.vector);
    transfer.in_bounds = (Attrs){transfer.in_bounds.items + 1, results.size - 1};
  }
  transfer.map = affine_map_with_results(transfer.map, results);
  if (transfer.vector == result_type(op) || !is_minor_with_broadcasts(transfer.map) || (transfer.mask && !results.size))
    return false;
  move_before_mask(rewriter, op);
  Op *read = make_read(rewriter, &transfer, padding_of(op));
  return vector_replace_with_unary(rewriter, op, &vector_broadcast, op_result(read, 0));
}

const PatternDef vector_permutation_patterns[] = {
    PATTERN(&vector_mask, vector_remove_full_mask),      PATTERN(&vector_transfer_read, split_off_permutation),
    PATTERN(&vector_transfer_read, split_off_broadcast), PATTERN(&vector_transfer_write, split_off_permutation),
    PATTERN(&vector_transfer_write, fill_skipped_dims),  {0},
};

bool vector_mask_transfer(Rewriter *rewriter, Op *op) {
  Transfer transfer = transfer_of(op);
  if (!is_plain(&transfer) || type_rank(transfer.vector) > 1 || attr_bool_value(transfer.in_bounds.items[0]))
    return false;
  AffineExpr *along = affine_map_results(transfer.map).items[0];
  if (along->kind != AFFINE_DIM) return false;
  move_before_mask(rewriter, op);
  Value *size = shaped_build_or_fold_dim(rewriter, transfer.base, affine_position(along));
  Value *left = build_from(rewriter, &arith_subi, size, values_at(transfer.indices, affine_position(along)));
  Value *mask = build_as(rewriter, &vector_create_mask, vector_mask_type(transfer.vector), left);
  op_set_group(op, VECTOR_TRANSFER_MASK,
               VALUES(transfer.mask ? build_from(rewriter, &arith_andi, mask, transfer.mask) : mask));
  op_set_attr(op, VECTOR_TRANSFER_IN_BOUNDS, attr_array(rewriter->context, ATTRS(attr_bool(rewriter->context, true))));
  return rewriter_modified(rewriter, op);
}

// The vector that memory holds, with size 1 where the transfer broadcasts; NULL if no plain access can move it.
static Type *stored_type(const Transfer *transfer) {
  Type *base = value_type(transfer->base), *stored = transfer->vector;
  if (masking_op(transfer->op) || base->kind != TYPE_MEMREF || !has_contiguous_rows(base) ||
      !is_minor_with_broadcasts(transfer->map))
    return NULL;
  LOCAL_DIMS(dims);
  FOR_EACH(result, affine_map_results(transfer->map)) {
    if (affine_is_constant(result))
      dims_add(dims, 1, false);
    else if (attr_bool_value(transfer->in_bounds.items[result_index]))
      dims_copy(dims, stored, result_index);
    else
      return NULL;
  }
  while (dims.sizes->size < type_rank(stored)) dims_copy(dims, stored, dims.sizes->size);
  stored = dims_vector(dims, type_element(stored));
  if (transfer->mask && (type_rank(stored) != 1 || type_is_vector(type_element(base)))) return NULL;
  return type_element(base) == stored ||
                 (type_element(base) == type_element(stored) && type_rank(stored) <= MAX(type_rank(base), 1))
             ? stored
             : NULL;
}

bool vector_transfer_to_access(Rewriter *rewriter, Op *op) {
  Transfer transfer = transfer_of(op);
  Type *stored = stored_type(&transfer);
  if (!stored) return false;
  move_before_mask(rewriter, op);
  bool reads = op_is(op, &vector_transfer_read);
  LOCAL_VEC(ValueVec, operands);
  if (!reads && !transfer.mask) vec_push(&operands, source_of(op));
  vec_push(&operands, transfer.base);
  values_append(&operands, transfer.indices);
  if (transfer.mask)
    values_append(&operands, VALUES(transfer.mask, reads ? build_as(rewriter, &vector_broadcast, stored, padding_of(op))
                                                         : source_of(op)));
  if (!reads)
    return replace_with_new(rewriter, op, transfer.mask ? &vector_maskedstore : &vector_store,
                            .operands = values_of(operands));
  Value *loaded = build_value(rewriter, transfer.mask ? &vector_maskedload : &vector_load,
                              .operands = values_of(operands), .types = TYPES(stored));
  return rewriter_replace_with_value(
      rewriter, op,
      stored == transfer.vector ? loaded : build_as(rewriter, &vector_broadcast, transfer.vector, loaded));
}

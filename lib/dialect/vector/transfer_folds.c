// The folds and patterns of transfers.
#include "analysis/ranges.h"
#include "dialect/tensor/tensor.h"
#include "dialect/vector/internal.h"
#include "dialect/vector/transfer.h"
#include "rewrite/build.h"

static bool is_in_bounds(const Transfer *transfer) {
  FOR_EACH(flag, transfer->in_bounds)
    if (!attr_bool_value(flag)) return false;
  return true;
}

// Whether it has a mask, as an operand or around it.
static bool is_masked(const Transfer *transfer) { return transfer->mask || masking_op(transfer->op); }

static bool same_place(const Transfer *a, const Transfer *b) {
  return a->vector == b->vector && a->map == b->map && values_equal(a->indices, b->indices);
}

// How many elements a transfer spans in a dimension of its base; INT64_MAX if that depends on the hardware.
static int64_t extent(const Transfer *transfer, size_t dim) {
  FOR_EACH(result, affine_map_results(transfer->map)) {
    if (result->kind != AFFINE_DIM || affine_position(result) != dim) continue;
    return dim_is_scalable(transfer->vector, result_index) ? INT64_MAX : type_dim(transfer->vector, result_index);
  }
  return 1;
}

static bool match_index(const Transfer *transfer, size_t dim, int64_t *index) {
  return match_int64(value_constant(values_at(transfer->indices, dim)), index) && *index >= 0;
}

// Whether two transfers of one vector type are known to touch different elements.
static bool are_disjoint(const Transfer *a, const Transfer *b) {
  if (a->vector != b->vector) return false;
  for (size_t dim = 0; dim < a->indices.size; dim++) {
    int64_t x, y;
    if (match_index(a, dim, &x) && match_index(b, dim, &y) && (y - x >= extent(a, dim) || x - y >= extent(b, dim)))
      return true;
  }
  return false;
}

static bool stays_inside(const Transfer *transfer, size_t dim) {
  int64_t size = type_dim(value_type(transfer->base), dim), index;
  return size != DYNAMIC && match_index(transfer, dim, &index) && extent(transfer, dim) <= size - index;
}

// Whether the transfer itself checks that it stays below the end of a dimension of its base.
static bool checks_end(const Transfer *transfer, size_t dim) {
  FOR_EACH(result, affine_map_results(transfer->map))
    if (result->kind == AFFINE_DIM && affine_position(result) == dim)
      return !attr_bool_value(transfer->in_bounds.items[result_index]);
  return false;
}

bool transfer_is_speculatable(Op *op) {
  Transfer transfer = transfer_of(op);
  Type *base = value_type(transfer.base);
  FOR_VALUES(index, transfer.indices) {
    IntRange range = range_of_value(index);
    if (range.least >= 0 && checks_end(&transfer, index_index)) continue;
    if (!range_is_in_bounds(range, extent(&transfer, index_index), type_dim(base, index_index))) return false;
  }
  return type_is_tensor(base);
}

// Marks the dimensions that constant indices keep in bounds; and the broadcast ones, once all others are.
static bool fold_in_bounds(const Transfer *transfer) {
  if (is_in_bounds(transfer)) return false;
  Context *context = op_context(transfer->op);
  AffineExprs results = affine_map_results(transfer->map);
  LOCAL_VEC(AttrVec, flags);
  vec_append(&flags, transfer->in_bounds);
  bool all_inside = true;
  FOR_EACH(result, results) {
    if (result->kind != AFFINE_DIM || attr_bool_value(flags.items[result_index])) continue;
    if (stays_inside(transfer, affine_position(result)))
      flags.items[result_index] = attr_bool(context, true);
    else
      all_inside = false;
  }
  for (size_t i = 0; all_inside && i < flags.size; i++) flags.items[i] = attr_bool(context, true);
  if (span_equal(flags, transfer->in_bounds)) return false;
  op_set_attr(transfer->op, VECTOR_TRANSFER_IN_BOUNDS, attr_array(context, flags.span));
  return true;
}

// Marks dimensions as in bounds, drops a true mask, or looks through a cast of the base.
static FoldStatus fold_transfer(Fold *fold, const Transfer *transfer) {
  if (fold_in_bounds(transfer)) return FOLD_IN_PLACE;
  if (transfer->mask && vector_mask_contents(transfer->mask) == MASK_ALL_TRUE) {
    op_set_group(transfer->op, VECTOR_TRANSFER_MASK, (Values){0});
    return FOLD_IN_PLACE;
  }
  if (type_is_memref(value_type(transfer->base))) return fold_memref_casts(fold);
  return op_is(fold->op, &vector_transfer_read) ? fold_tensor_casts(fold) : FOLD_FAILED;
}

// Whether masks leave what is read the same as what was written: there are none, or all is the padding anyway.
static bool masks_agree(const Transfer *write, const Transfer *read) {
  if (!read->mask || (write->mask && write->mask != read->mask)) return !write->mask && !read->mask;
  Attr *written = value_constant(source_of(write->op));
  return attr_is_splat(written) &&
         elements_at(written, 0) == value_constant(op_group_value(read->op, VECTOR_TRANSFER_READ_PADDING));
}

static Op *defining_write(Value *tensor) { return value_op_if(tensor, &vector_transfer_write); }

// read(write(x, t)) -> x, at the same place, passing over writes elsewhere
FoldStatus transfer_fold_read(Fold *fold) {
  Transfer read = transfer_of(fold->op);
  LookBack search = {0};
  for (Op *op = masking_op(read.op) ? NULL : defining_write(read.base); op && !look_back_ends(&search);) {
    Transfer write = transfer_of(op);
    if (is_in_bounds(&write) && same_place(&write, &read) && masks_agree(&write, &read))
      return fold_to_value(fold, source_of(op));
    op = are_disjoint(&write, &read) ? defining_write(write.base) : NULL;
  }
  return fold_transfer(fold, &read);
}

static bool covers_whole_base(const Transfer *transfer) {
  FOR_VALUES(index, transfer->indices)
    if (!match_zero(value_constant(index))) return false;
  return type_rank(transfer->vector) && !type_is_scalable(transfer->vector) && is_in_bounds(transfer) &&
         affine_map_is_minor_identity(transfer->map) &&
         span_equal(type_shape(transfer->vector), type_shape(value_type(transfer->base)));
}

// write(read(t), t) -> t, at the same place; write(read(t), u) -> t, where both are whole
FoldStatus transfer_fold_write(Fold *fold) {
  Transfer write = transfer_of(fold->op);
  Op *source = source_op_if(write.op, &vector_transfer_read);
  if (source && write.op->result_count && !is_masked(&write)) {
    Transfer read = transfer_of(source);
    bool copies =
        value_type(read.base) == value_type(write.base) && covers_whole_base(&read) && covers_whole_base(&write);
    if (!read.mask && (copies || (read.base == write.base && same_place(&read, &write))))
      return fold_to_value(fold, read.base);
  }
  return fold_transfer(fold, &write);
}

// The result of the map that is `dim`, or -1.
static int64_t find_result(AffineMap *map, AffineExpr *dim) {
  FOR_EACH(result, affine_map_results(map))
    if (result == dim) return (int64_t)result_index;
  return -1;
}

// Appends, for each dimension that is read, where it lies in the written vector once the broadcast dimensions are put
// before that. Fails unless the read takes exactly what was written.
static bool match_permutation(const Transfer *write, const Transfer *read, IntVec *permutation) {
  size_t rank = type_rank(read->vector), written = type_rank(write->vector), repeated = 0;
  if (!rank || rank < written || affine_map_results(read->map).size != rank) return false;
  FOR_EACH(result, affine_map_results(read->map)) {
    int64_t dim = find_result(write->map, result);
    if (dim >= 0 ? !dims_equal(write->vector, (size_t)dim, read->vector, result_index)
                 : result->kind == AFFINE_DIM && !dim_is_unit(read->vector, result_index))
      return false;
    vec_push(permutation, dim < 0 ? (int64_t)repeated++ : dim + (int64_t)(rank - written));
  }
  return repeated + written == rank;
}

// read(write(x, t)) -> transpose(broadcast(x)), where the maps differ but the elements do not
bool transfer_forward_permuted(Rewriter *rewriter, Op *op) {
  Op *source = defining_write(source_of(op));
  if (!source) return false;
  Transfer read = transfer_of(op), write = transfer_of(source);
  LOCAL_VEC(IntVec, permutation);
  if (is_masked(&read) || write.mask || !is_in_bounds(&read) || !is_in_bounds(&write) ||
      type_element(read.vector) != type_element(write.vector) || !values_equal(read.indices, write.indices) ||
      !match_permutation(&write, &read, &permutation))
    return false;
  LOCAL_DIMS(dims);
  for (size_t i = 0; i < permutation.size; i++) dims_add(dims, 1, false);
  FOR_EACH(dim, permutation) {
    dims.sizes->items[dim] = type_dim(read.vector, dim_index);
    dims.scalable->items[dim] = dim_is_scalable(read.vector, dim_index);
  }
  Value *repeated =
      build_as(rewriter, &vector_broadcast, dims_vector(dims, type_element(read.vector)), source_of(source));
  return replace_with_new(rewriter, op, &vector_transpose, .operands = VALUES(repeated), .types = TYPES(read.vector),
                          .attrs = ATTRS(attr_i64_array(rewriter->context, permutation.span)));
}

// write(y, write(x, t)) -> write(y, t), at the same place, passing over writes elsewhere that nothing else sees
bool transfer_skip_overwritten(Rewriter *rewriter, Op *op) {
  if (masking_op(op)) return false;
  Transfer last = transfer_of(op);
  LookBack search = {0};
  for (Op *user = op, *earlier;; user = earlier) {
    earlier = defining_write(op_operand(user, VECTOR_STORE_BASE));
    if (!earlier || earlier == op || look_back_ends(&search)) break;
    Transfer write = transfer_of(earlier);
    if (same_place(&write, &last) && write.mask == last.mask)
      return rewriter_set_use(rewriter, op_use(user, VECTOR_STORE_BASE), write.base);
    if (!are_disjoint(&write, &last) || !value_has_one_use(op_result(earlier, 0))) break;
  }
  return false;
}

static bool slice_list_is(const Op *op, SliceList list, int64_t number) {
  return mixed_all_are(op, list, slice_group(op, list), number);
}

static bool same_sizes(const Op *a, const Op *b) {
  if (slice_statics(a, SLICE_SIZES).size != slice_statics(b, SLICE_SIZES).size) return false;
  for (size_t i = 0; i < slice_statics(a, SLICE_SIZES).size; i++) {
    ValueOrAttr x = slice_at(a, SLICE_SIZES, i), y = slice_at(b, SLICE_SIZES, i);
    if (mixed_number(x) != mixed_number(y) || (mixed_number(x) == DYNAMIC && x.value != y.value)) return false;
  }
  return true;
}

// Whether a write, with any permutation, leaves nothing of its tensor.
static bool overwrites_all(const Transfer *write) {
  FOR_VALUES(index, write->indices)
    if (!match_zero(value_constant(index)) ||
        extent(write, index_index) != type_dim(value_type(write->base), index_index))
      return false;
  return !write->mask && affine_map_results(write->map).size == write->indices.size;
}

// insert_slice(extract_slice(write(x, t)), u) -> insert_slice(write(x, extract_slice(u)), u), where x is all of t and
// the first slice starts at its origin. The write can then be done in place.
bool vector_write_into_slice(Rewriter *rewriter, Op *insert) {
  Op *extract = source_op_if(insert, &tensor_extract_slice);
  Op *op = extract ? source_op_if(extract, &vector_transfer_write) : NULL;
  if (!op || !value_has_one_use(source_of(insert)) || !value_has_one_use(source_of(extract))) return false;
  Transfer write = transfer_of(op);
  if (!overwrites_all(&write) || type_rank(source_type(insert)) != write.indices.size ||
      !slice_list_is(insert, SLICE_STRIDES, 1) || !slice_list_is(extract, SLICE_STRIDES, 1) ||
      !slice_list_is(extract, SLICE_OFFSETS, 0) || !same_sizes(insert, extract))
    return false;
  LOCAL_SLICE(slice, insert);
  Value *part = tensor_build_extract_slice(WITH_LOC(rewriter, op_loc(extract)), op_operand(insert, TENSOR_INSERT_DEST),
                                           &slice, source_type(insert));
  Op *moved = rewriter_clone(rewriter, op, NULL);
  op_set_operand(moved, VECTOR_STORE_BASE, part);
  op_set_attr(moved, VECTOR_TRANSFER_IN_BOUNDS, transfer_unknown_bounds(write.map));
  value_set_type(op_result(moved, 0), value_type(part));
  return rewriter_set_use(rewriter, op_use(insert, TENSOR_INSERT_SOURCE), op_result(moved, 0));
}

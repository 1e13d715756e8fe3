// Extraction and insertion of rectangular slices. Their strides are always 1.
#include "dialect/vector/internal.h"
#include "rewrite/build.h"

// The offset of a slice in a dimension of the whole vector; an extraction may leave out the last ones.
static int64_t offset_in(const Op *op, size_t dim) {
  Attrs offsets = attr_items(op_attr(op, VECTOR_SLICE_OFFSETS));
  return dim < offsets.size ? attr_int_value(offsets.items[dim]) : 0;
}

// The size of the slice in a dimension of the whole vector, which may have more of them.
static int64_t size_in(Type *slice, Type *whole, size_t dim) {
  size_t lead = type_rank(whole) - type_rank(slice);
  return dim < lead ? 1 : type_dim(slice, dim - lead);
}

static bool verify_slice(Op *op, Type *slice, Type *whole, size_t strides) {
  FOR_EACH(stride, attr_items(op_attr(op, strides)))
    if (attr_int_value(stride) != 1)
      return op_error(op, "has the stride %ld, but takes only 1", attr_int_value(stride));
  size_t lead = type_rank(whole) - type_rank(slice);
  FOR_EACH(room, type_shape(whole)) {
    int64_t offset = offset_in(op, room_index), size = size_in(slice, whole, room_index);
    if (offset < 0 || offset > room - size)
      return op_error(op, "has a slice of size %ld at offset %ld, which leaves dimension %zu of %T", size, offset,
                      room_index, whole);
    if (room_index >= lead && (dim_is_scalable(whole, room_index) || dim_is_scalable(slice, room_index - lead)) &&
        !dims_equal(whole, room_index, slice, room_index - lead))
      return op_error(op, "can take a scalable dimension only whole, but %T and %T differ in one", slice, whole);
  }
  return vector_verify_same_element(op);
}

// Appends the row-major index in the whole vector of each element of the slice.
static void slice_indices(Op *op, Type *slice, Type *whole, IntVec *indices) {
  for (int64_t i = 0, count = type_element_count(slice); i < count; i++) {
    int64_t index = 0, rest = i, stride = 1;
    for (size_t dim = type_rank(whole); dim--; stride *= type_dim(whole, dim)) {
      index += (offset_in(op, dim) + rest % size_in(slice, whole, dim)) * stride;
      rest /= size_in(slice, whole, dim);
    }
    vec_push(indices, index);
  }
}

Value *vector_build_slice(Rewriter *rewriter, Value *source, Ints offsets, Ints sizes) {
  Context *context = rewriter->context;
  Type *whole = value_type(source);
  LOCAL_VEC(IntVec, strides);
  LOCAL_DIMS(dims);
  for (size_t i = 0; i < offsets.size; i++) vec_push(&strides, 1);
  FOR_EACH(size, type_shape(whole))
    dims_add(dims, size_index < sizes.size ? sizes.items[size_index] : size, dim_is_scalable(whole, size_index));
  return build_value(rewriter, &vector_extract_strided_slice, .operands = VALUES(source),
                     .types = TYPES(dims_vector(dims, type_element(whole))),
                     .attrs = ATTRS(vector_int_attrs(context, offsets), vector_int_attrs(context, sizes),
                                    vector_int_attrs(context, strides.span)));
}

static size_t list_size(const Op *op, size_t slot) { return attr_items(op_attr(op, slot)).size; }

static bool verify_extract_slice(Op *op) {
  Type *whole = source_type(op), *slice = result_type(op);
  Attrs sizes = attr_items(op_attr(op, VECTOR_EXTRACT_STRIDED_SLICE_SIZES));
  if (list_size(op, VECTOR_SLICE_OFFSETS) != sizes.size ||
      list_size(op, VECTOR_EXTRACT_STRIDED_SLICE_STRIDES) != sizes.size)
    return op_error(op, "needs equally many offsets, sizes and strides");
  if (sizes.size > type_rank(whole)) return op_error(op, "has %zu sizes, too many for %T", sizes.size, whole);
  if (type_rank(slice) != type_rank(whole)) return op_error(op, "cannot change the rank of %T", whole);
  FOR_EACH(size, type_shape(slice)) {
    int64_t wanted = size_index < sizes.size ? attr_int_value(sizes.items[size_index]) : type_dim(whole, size_index);
    if (size != wanted) return op_error(op, "takes %ld of dimension %zu, but gives %T", wanted, size_index, slice);
  }
  return verify_slice(op, slice, whole, VECTOR_EXTRACT_STRIDED_SLICE_STRIDES);
}

typedef enum Overlap { OVERLAP_NONE, OVERLAP_PARTIAL, OVERLAP_INSIDE } Overlap;

// How the slice that `extract` reads lies to the one of the same rank that `insert` writes.
static Overlap overlap(Op *extract, Op *insert) {
  Overlap found = OVERLAP_INSIDE;
  FOR_EACH(size, type_shape(result_type(extract))) {
    int64_t start = offset_in(extract, size_index) - offset_in(insert, size_index);
    int64_t room = type_dim(source_type(insert), size_index);
    if (start >= room || start + size <= 0) return OVERLAP_NONE;
    if (start < 0 || start + size > room) found = OVERLAP_PARTIAL;
  }
  return found;
}

// slice(insert_slice(a, x)) -> slice(a), passing over insertions elsewhere
static FoldStatus fold_slice_of_inserts(Fold *fold) {
  Op *op = fold->op, *insert = source_op_if(op, &vector_insert_strided_slice);
  for (LookBack search = {0}; insert && type_rank(source_type(insert)) == type_rank(source_type(op));
       insert = value_op_if(dest_of(insert), &vector_insert_strided_slice)) {
    Overlap found = overlap(op, insert);
    if (found == OVERLAP_PARTIAL || look_back_ends(&search)) break;
    if (found == OVERLAP_NONE) continue;
    LOCAL_VEC(IntVec, offsets);
    for (size_t i = 0; i < list_size(op, VECTOR_SLICE_OFFSETS); i++)
      vec_push(&offsets, offset_in(op, i) - offset_in(insert, i));
    op_set_attr(op, VECTOR_SLICE_OFFSETS, vector_int_attrs(op_context(op), offsets.span));
    return fold_source_to(fold, source_of(insert));
  }
  return FOLD_FAILED;
}

// The slice that is all of x -> x; slice(constant) -> constant
static FoldStatus fold_extract_slice(Fold *fold) {
  Op *op = fold->op;
  if (source_type(op) == result_type(op)) return fold_to_value(fold, source_of(op));
  Attr *dense = fold->constants[VECTOR_SOURCE];
  if (!attr_is(dense, ATTR_DENSE)) return fold_slice_of_inserts(fold);
  if (attr_is_splat(dense)) return fold_to_attr(fold, dense_reshape(dense, result_type(op)));
  LOCAL_VEC(IntVec, indices);
  slice_indices(op, result_type(op), source_type(op), &indices);
  return fold_to_attr(fold, vector_pick_elements(dense, indices.span, result_type(op)));
}

// slice(create_mask(a), offset) -> create_mask(a - offset)
static bool slice_of_created_mask(Rewriter *rewriter, Op *op) {
  Op *mask = source_op_if(op, &vector_create_mask);
  if (!mask) return false;
  LOCAL_VEC(ValueVec, bounds);
  values_append(&bounds, op_operands(mask));
  for (size_t i = 0; i < list_size(op, VECTOR_SLICE_OFFSETS); i++) {
    Value *offset = arith_build_index(rewriter, offset_in(op, i));
    bounds.items[i] = build_from(rewriter, &arith_subi, bounds.items[i], offset);
  }
  return replace_with_new(rewriter, op, &vector_create_mask, .operands = values_of(bounds),
                          .types = TYPES(result_type(op)));
}

// slice(constant_mask) -> constant_mask
bool vector_slice_of_constant_mask(Rewriter *rewriter, Op *op) {
  Op *mask = source_op_if(op, &vector_constant_mask);
  if (!mask) return false;
  LOCAL_VEC(IntVec, bounds);
  FOR_EACH(bound, numbers_of(mask)) vec_push(&bounds, bound - offset_in(op, bound_index));
  return vector_replace_with_constant_mask(rewriter, op, &bounds);
}

// slice(broadcast(x)) -> broadcast(slice(x)), or broadcast(x)
static bool slice_of_broadcast(Rewriter *rewriter, Op *op) {
  Op *broadcast = source_op_if(op, &vector_broadcast);
  if (!broadcast) return false;
  Value *input = source_of(broadcast);
  Type *small = value_type(input), *slice = result_type(op);
  size_t lead = type_rank(slice) - rank_of(small);
  LOCAL_VEC(IntVec, offsets);
  LOCAL_VEC(IntVec, sizes);
  bool is_cut = false;
  for (size_t i = lead; i < list_size(op, VECTOR_SLICE_OFFSETS); i++) {
    bool is_repeated = type_dim(small, i - lead) == 1;
    vec_push(&offsets, is_repeated ? 0 : offset_in(op, i));
    vec_push(&sizes, is_repeated ? 1 : type_dim(slice, i));
    is_cut |= vec_last(&sizes) != type_dim(small, i - lead);
  }
  if (is_cut) input = vector_build_slice(rewriter, input, offsets.span, sizes.span);
  return vector_replace_with_unary(rewriter, op, &vector_broadcast, input);
}

// A slice of size 1 in the leading dimensions and whole in the others -> shape_cast(x[offsets])
static bool contiguous_slice_to_extract(Rewriter *rewriter, Op *op) {
  Type *whole = source_type(op), *slice = result_type(op);
  size_t listed = list_size(op, VECTOR_EXTRACT_STRIDED_SLICE_SIZES), count = listed;
  while (count && type_dim(slice, count - 1) == type_dim(whole, count - 1)) count--;
  if (!count || count == type_rank(whole) || type_is_scalable(whole)) return false;
  for (size_t i = 0; i < count; i++)
    if (type_dim(slice, i) != 1) return false;
  while (count + 1 < listed && type_dim(slice, count) == 1) count++;
  LOCAL_VEC(IntVec, position);
  for (size_t i = 0; i < count; i++) vec_push(&position, offset_in(op, i));
  Value *part = vector_build_extract(rewriter, source_of(op), position.span);
  return vector_replace_with_unary(rewriter, op, &vector_shape_cast, part);
}

const OpDef vector_extract_strided_slice = {
    .name = "vector.extract_strided_slice",
    .signature =
        "(source: VectorND) -> (result: VectorND) {offsets: Array<I64>, sizes: Array<I64>, strides: Array<I64>}",
    .format = "$source attr-dict `:` type($source) `to` type($result)",
    .traits = PURE,
    .verify = verify_extract_slice,
    .fold = fold_extract_slice,
    .patterns =
        PATTERNS(slice_of_created_mask, vector_slice_of_constant_mask, slice_of_broadcast, contiguous_slice_to_extract),
};

static bool verify_insert_slice(Op *op) {
  Type *slice = source_type(op), *whole = result_type(op);
  if (list_size(op, VECTOR_SLICE_OFFSETS) != type_rank(whole))
    return op_error(op, "needs an offset for each dimension of %T", whole);
  if (list_size(op, VECTOR_INSERT_STRIDED_SLICE_STRIDES) != type_rank(slice))
    return op_error(op, "needs a stride for each dimension of %T", slice);
  if (type_rank(slice) > type_rank(whole)) return op_error(op, "cannot insert %T into %T, of lower rank", slice, whole);
  return verify_slice(op, slice, whole, VECTOR_INSERT_STRIDED_SLICE_STRIDES);
}

// insert_slice(a, x) -> a, where that overwrites all of x
static FoldStatus fold_insert_slice(Fold *fold) {
  return source_type(fold->op) == result_type(fold->op) ? fold_to_value(fold, source_of(fold->op)) : FOLD_FAILED;
}

// insert_slice(splat(a), splat(a)) -> splat(a); insert_slice(slice(x), x), at the same place -> x
static bool insert_slice_changes_nothing(Rewriter *rewriter, Op *op) {
  Value *scalar = vector_splat_source(source_of(op));
  Op *slice = source_op_if(op, &vector_extract_strided_slice);
  bool is_same = slice ? source_of(slice) == dest_of(op) &&
                             op_attr(slice, VECTOR_SLICE_OFFSETS) == op_attr(op, VECTOR_SLICE_OFFSETS)
                       : scalar && scalar == vector_splat_source(dest_of(op));
  return is_same && rewriter_replace_with_value(rewriter, op, dest_of(op));
}

// insert_slice(constant, constant) -> constant
static bool insert_constant_slice(Rewriter *rewriter, Op *op) {
  Attr *dest = value_constant(dest_of(op)), *slice = value_constant(source_of(op));
  if (!attr_is(dest, ATTR_DENSE) || !attr_is(slice, ATTR_DENSE)) return false;
  int64_t count = vector_fixed_count(result_type(op));
  if (count < 0 || count > (value_has_one_use(dest_of(op)) ? CONSTANT_LIMIT : SHARED_CONSTANT_LIMIT)) return false;
  LOCAL_VEC(IntVec, indices);
  slice_indices(op, source_type(op), result_type(op), &indices);
  Attr *merged = vector_replace_elements(dest, slice, indices.span);
  return rewriter_replace_with_value(rewriter, op, arith_build_constant(rewriter, merged));
}

const OpDef vector_insert_strided_slice = {
    .name = "vector.insert_strided_slice",
    .signature = "(valueToStore: VectorND, dest: T) -> (result: T) {offsets: Array<I64>, strides: Array<I64>}"
                 "where T: VectorND",
    .format = "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)",
    .traits = PURE,
    .verify = verify_insert_slice,
    .fold = fold_insert_slice,
    .patterns = PATTERNS(insert_slice_changes_nothing, insert_constant_slice),
};

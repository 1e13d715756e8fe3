// The folds of `vector.extract` that follow its position back through the op that defines its source.
#include "dialect/vector/internal.h"

static FoldStatus extract_from(Fold *fold, Value *source, Ints position) {
  op_set_attr(fold->op, VECTOR_NUMBERS, attr_i64_array(op_context(fold->op), position));
  return fold_source_to(fold, source);
}

// x[a][b] -> x[a, b]
static FoldStatus through_extracts(Fold *fold, Op *inner) {
  LOCAL_VEC(IntVec, position);
  vec_append(&position, numbers_of(fold->op));
  Value *source = source_of(fold->op);
  for (LookBack search = {0}; inner; inner = value_op_if(source, &vector_extract)) {
    Ints outer = numbers_of(inner);
    if (!position_is_static(inner) || outer.size == type_rank(source_type(inner))) return FOLD_FAILED;
    vec_splice(&position, 0, 0, outer.items, outer.size, sizeof *outer.items);
    source = source_of(inner);
    if (look_back_ends(&search)) return FOLD_FAILED;
  }
  return extract_from(fold, source, position.span);
}

// A place is a position, followed by -1, -2, ... for the dimensions that are taken whole; transpositions permute it.

// Whether the whole dimensions come last and in order.
static bool place_is_position(Ints place, size_t whole) {
  FOR_EACH(index, ints_skip(place, place.size - whole))
    if (index != -1 - (int64_t)index_index) return false;
  return true;
}

static bool place_avoids(Ints place, Ints inserted) {
  FOR_EACH(index, inserted)
    if (index >= 0 && place.items[index_index] >= 0 && index != place.items[index_index]) return true;
  return false;
}

static void untranspose(IntVec *place, Ints permutation) {
  LOCAL_VEC(IntVec, before);
  vec_append(&before, *place);
  FOR_EACH(dim, permutation) place->items[dim] = before.items[dim_index];
}

// insert(a, x, [i])[i] -> a; insert(a, x, [i])[i, j] -> a[j]; insert(a, x, [i])[j] -> x[j];
// transpose(x)[i, j] -> x[j, i]
static FoldStatus through_inserts_and_transposes(Fold *fold) {
  Op *op = fold->op;
  size_t whole = type_rank(source_type(op)) - numbers_of(op).size;
  LOCAL_VEC(IntVec, place);
  vec_append(&place, numbers_of(op));
  for (size_t i = 0; i < whole; i++) vec_push(&place, -1 - (int64_t)i);
  Value *source = source_of(op);
  size_t consumed = 0;
  LookBack search = {0};
  for (Op *def = value_op(source); op_is(def, &vector_transpose) || op_is(def, &vector_insert);
       def = value_op(source)) {
    Ints numbers = numbers_of(def);
    if (op_is(def, &vector_transpose)) {
      untranspose(&place, numbers);
      source = source_of(def);
    } else if (position_is_plain(def) && span_equal(numbers, ints_slice(place.span, 0, numbers.size))) {
      consumed = numbers.size;
      source = op_operand(def, VECTOR_INSERTED);
      if (consumed + whole == place.size && place_is_position(place.span, whole)) return fold_to_value(fold, source);
      break;
    } else if (place_avoids(place.span, numbers)) {
      source = dest_of(def);
    } else {
      return FOLD_FAILED;
    }
    if (look_back_ends(&search)) return FOLD_FAILED;
  }
  if (!place_is_position(place.span, whole)) return FOLD_FAILED;
  return extract_from(fold, source, ints_slice(place.span, consumed, place.size - whole - consumed));
}

// broadcast(x)[i, j] -> x, or x[j]
static FoldStatus through_broadcast(Fold *fold, Value *input) {
  Op *op = fold->op;
  Type *type = value_type(input);
  size_t kept = rank_of(result_type(op));
  if (type == result_type(op)) return fold_to_value(fold, input);
  if (kept > rank_of(type) || !vector_trailing_dims_equal(type, result_type(op), kept)) return FOLD_FAILED;
  LOCAL_VEC(ValueOrAttrVec, position);
  mixed_read(op, VECTOR_NUMBERS, VECTOR_EXTRACT_DYNAMIC_POSITION, &position);
  vec_splice(&position, 0, type_rank(source_type(op)) - type_rank(type), NULL, 0, sizeof *position.items);
  for (size_t i = 0; i < position.size; i++)
    if (dim_is_unit(type, i)) position.items[i] = mixed_index(op_context(op), 0);
  fold_source_to(fold, input);
  mixed_write(op, VECTOR_NUMBERS, VECTOR_EXTRACT_DYNAMIC_POSITION, &position);
  return FOLD_IN_PLACE;
}

// shuffle(a, b, mask)[i] -> a[mask[i]], or the same place in b
static FoldStatus through_shuffle(Fold *fold, Op *shuffle) {
  if (type_rank(source_type(shuffle)) != 1) return FOLD_FAILED;
  int64_t index = numbers_of(shuffle).items[numbers_of(fold->op).items[0]], size = type_dim(source_type(shuffle), 0);
  return index < size ? extract_from(fold, op_operand(shuffle, VECTOR_LHS), INTS(index))
                      : extract_from(fold, op_operand(shuffle, VECTOR_RHS), INTS(index - size));
}

// shape_cast(x)[i] -> x[j], where the cast leaves the extracted dimensions alone
static FoldStatus through_shape_cast(Fold *fold, Op *cast) {
  Op *op = fold->op;
  Type *before = source_type(cast);
  size_t kept = rank_of(result_type(op));
  if (kept > type_rank(before) || !vector_trailing_dims_equal(before, result_type(op), kept)) return FOLD_FAILED;
  int64_t start = vector_linearize(source_type(op), numbers_of(op));
  for (size_t i = 0; start && i < numbers_of(op).size; i++)
    if (dim_is_scalable(source_type(op), i)) return FOLD_FAILED;
  LOCAL_VEC(IntVec, position);
  vector_delinearize(before, start, &position);
  return extract_from(fold, source_of(cast), ints_slice(position.span, 0, position.size - kept));
}

// extract_strided_slice(x, offsets)[i] -> x[i + offsets], where the extracted dimensions are whole
static FoldStatus through_slice(Fold *fold, Op *slice) {
  if (!vector_trailing_dims_equal(source_type(slice), result_type(slice), rank_of(result_type(fold->op))))
    return FOLD_FAILED;
  Attrs offsets = attr_items(op_attr(slice, VECTOR_SLICE_OFFSETS));
  LOCAL_VEC(IntVec, position);
  FOR_EACH(index, numbers_of(fold->op))
    vec_push(&position, index + (index_index < offsets.size ? attr_int_value(offsets.items[index_index]) : 0));
  return extract_from(fold, source_of(slice), position.span);
}

// Whether an insert_strided_slice writes at `position`. If so, `inside` is that position in the inserted vector.
static bool slice_covers(Op *insert, Ints position, IntVec *inside) {
  Type *part = source_type(insert);
  size_t lead = type_rank(result_type(insert)) - type_rank(part);
  inside->size = 0;
  FOR_EACH(index, position) {
    int64_t shifted = index - attr_int_value(attr_items(op_attr(insert, VECTOR_SLICE_OFFSETS)).items[index_index]);
    if (shifted < 0 || shifted >= (index_index < lead ? 1 : type_dim(part, index_index - lead))) return false;
    if (index_index >= lead) vec_push(inside, shifted);
  }
  return true;
}

// insert_strided_slice(a, x, offsets)[i] -> a[i - offsets], passing over insertions elsewhere
static FoldStatus through_slice_inserts(Fold *fold, Op *insert) {
  size_t kept = rank_of(result_type(fold->op));
  LOCAL_VEC(IntVec, position);
  LookBack search = {0};
  while (insert && kept <= type_rank(source_type(insert)) && !look_back_ends(&search)) {
    if (slice_covers(insert, numbers_of(fold->op), &position)) {
      if (!vector_trailing_dims_equal(source_type(insert), result_type(insert), kept)) return FOLD_FAILED;
      return extract_from(fold, source_of(insert), position.span);
    }
    insert = value_op_if(dest_of(insert), &vector_insert_strided_slice);
  }
  return FOLD_FAILED;
}

// from_elements(a, b)[1] -> b
static FoldStatus through_elements(Fold *fold, Op *elements) {
  if (type_is_vector(result_type(fold->op))) return FOLD_FAILED;
  return fold_to_value(fold,
                       op_operand(elements, (size_t)vector_linearize(result_type(elements), numbers_of(fold->op))));
}

FoldStatus vector_fold_extract_through(Fold *fold) {
  Op *op = fold->op, *def = value_op(source_of(op));
  // Where a vector of one element stands for that element, positions do not carry over.
  if (!def || numbers_of(op).size + rank_of(result_type(op)) != type_rank(source_type(op))) return FOLD_FAILED;
  Value *input = vector_broadcast_source(source_of(op));
  FoldStatus status = input ? through_broadcast(fold, input) : FOLD_FAILED;
  if (status || !position_is_plain(op)) return status;
  if (op_is(def, &vector_extract)) return through_extracts(fold, def);
  if (op_is(def, &vector_insert) || op_is(def, &vector_transpose)) return through_inserts_and_transposes(fold);
  if (op_is(def, &vector_shuffle)) return through_shuffle(fold, def);
  if (op_is(def, &vector_shape_cast)) return through_shape_cast(fold, def);
  if (op_is(def, &vector_extract_strided_slice)) return through_slice(fold, def);
  if (op_is(def, &vector_insert_strided_slice)) return through_slice_inserts(fold, def);
  return op_is(def, &vector_from_elements) ? through_elements(fold, def) : FOLD_FAILED;
}

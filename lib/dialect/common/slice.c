// Reading, building and checking slices.
#include "dialect/common/slice.h"
#include "rewrite/build.h"

void slice_read(Slice *slice, const Op *op) {
  for (SliceList list = 0; list < SLICE_LISTS; list++) {
    slice->lists[list] =
        (ValueOrAttrVec){.items = slice->storage[list], .capacity = COUNT(slice->storage[list]), .borrowed = true};
    if (op) mixed_read(op, list, slice_group(op, list), &slice->lists[list]);
  }
}

void slice_free(Slice *slice) {
  for (SliceList list = 0; list < SLICE_LISTS; list++) vec_free(&slice->lists[list]);
}

Op *slice_build(Rewriter *rewriter, const OpDef *def, Values operands, const Slice *slice, Type *type) {
  LOCAL_VEC(ValueVec, all);
  LOCAL_VEC(IntVec, segments);
  values_append(&all, operands);
  while (segments.size < operands.size) vec_push(&segments, 1);
  Attr *statics[SLICE_LISTS];
  for (SliceList list = 0; list < SLICE_LISTS; list++) {
    size_t before = all.size;
    statics[list] = mixed_split(rewriter->context, &slice->lists[list], &all);
    vec_push(&segments, (int64_t)(all.size - before));
  }
  return build(rewriter, def, .operands = values_of(all), .types = {&type, type != NULL},
               .attrs = {statics, SLICE_LISTS}, .segments = segments.span);
}

bool slice_verify_lists(Op *op, size_t offset_count, size_t rank) {
  static const char *const nouns[] = {"offset", "size", "stride"};
  for (SliceList list = 0; list < SLICE_LISTS; list++) {
    if (!mixed_verify(op, list, slice_group(op, list), list == SLICE_OFFSETS ? offset_count : rank, nouns[list]))
      return false;
    FOR_EACH(number, slice_statics(op, list))
      if (number < 0 && number != DYNAMIC && list != SLICE_STRIDES)
        return op_error(op, "has the negative %s %ld", nouns[list], number);
  }
  return true;
}

// Whether the first and the last position along one dimension may be below its size.
static bool dim_fits(int64_t limit, int64_t offset, int64_t size, int64_t stride) {
  if (limit == DYNAMIC || offset == DYNAMIC) return true;
  return offset < limit && (size == DYNAMIC || stride == DYNAMIC || offset + ((__int128)size - 1) * stride < limit);
}

// A slice that is or may be empty can also start at the very end.
static bool dim_is_valid(int64_t limit, int64_t offset, int64_t size, int64_t stride) {
  return (offset == limit && (size == 0 || size == DYNAMIC)) || dim_fits(limit, offset, size, stride);
}

bool slice_verify(Op *op, Type *whole, Type *part) {
  if (!slice_verify_lists(op, type_rank(whole), type_rank(whole))) return false;
  Ints sizes = slice_statics(op, SLICE_SIZES);
  if (!find_dropped_dims(sizes, type_shape(part), NULL, NULL, NULL))
    return op_error(op, "takes a slice shaped like %T, from which %T does not follow by dropping unit dimensions",
                    type_tensor(sizes, type_element(whole), NULL), part);
  FOR_EACH(limit, type_shape(whole))
    if (!dim_is_valid(limit, slice_statics(op, SLICE_OFFSETS).items[limit_index], sizes.items[limit_index],
                      slice_statics(op, SLICE_STRIDES).items[limit_index]))
      return op_error(op, "reaches past the end of dimension %zu of %T", limit_index, whole);
  return check_same_element(op, whole, part);
}

static int64_t static_at(const ValueOrAttrVec *list, size_t index) { return mixed_static(list->items[index]); }

bool slice_fits(const Slice *slice, Type *whole) {
  FOR_EACH(limit, type_shape(whole))
    if (!dim_fits(limit, static_at(&slice->offsets, limit_index), static_at(&slice->sizes, limit_index),
                  static_at(&slice->strides, limit_index)))
      return false;
  return true;
}

void slice_hide_misfits(Rewriter *rewriter, Slice *slice, Type *whole) {
  mixed_hide_below(rewriter, &slice->offsets, 0);
  mixed_hide_below(rewriter, &slice->sizes, 0);
  FOR_EACH(offset, slice->offsets) {
    if (!dim_is_valid(type_dim(whole, offset_index), mixed_static(offset), static_at(&slice->sizes, offset_index),
                      static_at(&slice->strides, offset_index)))
      slice->offsets.items[offset_index] = (ValueOrAttr){.value = mixed_to_value(rewriter, offset)};
  }
}

bool slice_is_whole(const Op *op, Type *whole) {
  if (!type_has_static_shape(whole) || !slice_all_are(op, SLICE_OFFSETS, 0) || !slice_all_are(op, SLICE_STRIDES, 1))
    return false;
  FOR_EACH(size, type_shape(whole))
    if (mixed_number(slice_at(op, SLICE_SIZES, size_index)) != size) return false;
  return true;
}

bool slices_equal(const Op *a, const Op *b) {
  return mem_equal(a->slots, b->slots, SLICE_LISTS * sizeof(Attr *)) &&
         values_equal(slice_operands(a), slice_operands(b));
}

static bool fold_nonzero_constants(ValueOrAttrVec *list) {
  bool changed = false;
  FOR_EACH(entry, *list) {
    int64_t number = entry.value ? mixed_number(entry) : DYNAMIC;
    if (number == DYNAMIC || number == 0) continue;
    list->items[entry_index] = mixed_index(value_context(entry.value), number);
    changed = true;
  }
  return changed;
}

bool slice_fold_constants(Slice *slice, bool allow_zero_strides) {
  return mixed_fold_constants(&slice->offsets, 0) || mixed_fold_constants(&slice->sizes, 0) ||
         (allow_zero_strides ? mixed_fold_constants(&slice->strides, INT64_MIN)
                             : fold_nonzero_constants(&slice->strides));
}

bool find_dropped_dims(Ints sizes, Ints shape, const int64_t *strides, const int64_t *kept_strides, BoolVec *dropped) {
  if (dropped) vec_resize(dropped, sizes.size);
  size_t left = shape.size;
  for (size_t dim = sizes.size; dim--;) {
    bool is_kept =
        left && sizes.items[dim] == shape.items[left - 1] && (!strides || strides[dim] == kept_strides[left - 1]);
    if (!is_kept && sizes.items[dim] != 1) return false;
    if (dropped) dropped->items[dim] = !is_kept;
    left -= is_kept;
  }
  return !left;
}

void without_dropped(Ints numbers, const BoolVec *dropped, IntVec *kept) {
  FOR_EACH(number, numbers)
    if (!dropped->items[number_index]) vec_push(kept, number);
}

size_t kept_dim(const BoolVec *dropped, size_t dim) {
  size_t position = 0;
  while (dropped->items[position] || dim--) position++;
  return position;
}

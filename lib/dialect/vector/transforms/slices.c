// Rewrites strided slices, whose strides are all 1, as shuffles, extractions and insertions.
#include "dialect/vector/transforms/make.h"
#include "rewrite/build.h"

// A row of `part`, from `offset` on, in the place of those elements of `whole`.
static Value *shuffle_into(Rewriter *rewriter, Value *part, Value *whole, int64_t offset) {
  int64_t size = type_dim(value_type(part), 0), total = type_dim(value_type(whole), 0);
  LOCAL_VEC(IntVec, mask);
  for (int64_t i = 0; i < total; i++) vec_push(&mask, i < size ? i : 0);
  Value *widened = make_shuffle(rewriter, part, part, mask.span);
  for (int64_t i = 0; i < total; i++) mask.items[i] = i >= offset && i < offset + size ? i - offset : total + i;
  return make_shuffle(rewriter, widened, whole, mask.span);
}

static Value *insert_rows(Rewriter *rewriter, Value *part, Value *whole, Ints offsets) {
  Value *result = whole;
  for (int64_t row = 0; row < type_dim(value_type(part), 0); row++) {
    Value *inserted = make_row(rewriter, part, row), *old = make_row(rewriter, whole, offsets.items[0] + row);
    result = make_insert(rewriter, make_insert_slice(rewriter, inserted, old, ints_skip(offsets, 1)), result,
                         INTS(offsets.items[0] + row));
  }
  return result;
}

static bool lower_insert_slice(Rewriter *rewriter, Op *op) {
  move_before_mask(rewriter, op);
  Value *part = source_of(op), *whole = dest_of(op), *result = part;
  Type *type = value_type(part);
  LOCAL_VEC(IntVec, offsets);
  vector_read_ints(op_attr(op, VECTOR_SLICE_OFFSETS), &offsets);
  Ints outer = ints_slice(offsets.span, 0, type_rank(result_type(op)) - type_rank(type));
  if (outer.size) {
    result = make_insert_slice(rewriter, part, vector_build_extract(rewriter, whole, outer),
                               ints_skip(offsets.span, outer.size));
    result = make_insert(rewriter, result, whole, outer);
  } else if (type != result_type(op)) {
    if (dim_is_scalable(result_type(op), 0)) return false;
    result = has_rows(type) ? insert_rows(rewriter, part, whole, offsets.span)
                            : shuffle_into(rewriter, part, whole, offsets.items[0]);
  }
  return rewriter_replace_with_value(rewriter, op, result);
}

static bool lower_extract_slice(Rewriter *rewriter, Op *op) {
  move_before_mask(rewriter, op);
  LOCAL_VEC(IntVec, offsets);
  LOCAL_VEC(IntVec, sizes);
  LOCAL_VEC(IntVec, rows);
  vector_read_ints(op_attr(op, VECTOR_SLICE_OFFSETS), &offsets);
  vector_read_ints(op_attr(op, VECTOR_EXTRACT_STRIDED_SLICE_SIZES), &sizes);
  Type *type = result_type(op);
  if (!offsets.size || dim_is_scalable(type, 0)) return false;
  for (int64_t i = 0; i < sizes.items[0]; i++) vec_push(&rows, offsets.items[0] + i);
  if (offsets.size == 1 && !type_is_scalable(type))
    return rewriter_replace_with_value(rewriter, op, make_shuffle(rewriter, source_of(op), source_of(op), rows.span));
  LOCAL_VEC(ValueVec, whole_rows);
  for (size_t i = 0; offsets.size == 1 && i < rows.size; i++)
    vec_push(&whole_rows, make_row(rewriter, source_of(op), rows.items[i]));
  Value *result = whole_rows.size
                      ? make_zero(rewriter, type)
                      : build_as(rewriter, &vector_broadcast, type, make_zero(rewriter, type_element(type)));
  FOR_EACH(row, rows) {
    Value *part = whole_rows.size ? whole_rows.items[row_index] : make_row(rewriter, source_of(op), row);
    if (offsets.size > 1)
      part = vector_build_slice(rewriter, part, ints_skip(offsets.span, 1), ints_skip(sizes.span, 1));
    result = make_insert(rewriter, part, result, INTS((int64_t)row_index));
  }
  return rewriter_replace_with_value(rewriter, op, result);
}

const PatternDef vector_slice_patterns[] = {
    PATTERN(&vector_insert_strided_slice, lower_insert_slice),
    PATTERN(&vector_extract_strided_slice, lower_extract_slice),
    {0},
};

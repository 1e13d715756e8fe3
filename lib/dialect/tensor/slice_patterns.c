// Folds and patterns of the ops that extract and insert slices.
#include "dialect/tensor/internal.h"

static Value *source(const Op *op) { return op_operand(op, TENSOR_SOURCE); }
static Value *dest(const Op *op) { return op_operand(op, TENSOR_INSERT_DEST); }

// The type of the slice that `op` extracts or inserts, once it has these sizes. The same dimensions are dropped.
static Type *part_type(const Op *op, Type *part, const Slice *slice) {
  LOCAL_VEC(BoolVec, dropped);
  LOCAL_VEC(IntVec, sizes);
  LOCAL_VEC(IntVec, shape);
  tensor_slice_dropped(op, &dropped);
  mixed_statics(&slice->sizes, &sizes);
  without_dropped(sizes.span, &dropped, &shape);
  return type_with_shape(part, shape.span);
}

// Sets the sizes that `part` gives statically, up to the first that it does not if `stops` is set.
static void take_sizes(const Op *op, Type *part, bool stops, Slice *slice) {
  LOCAL_VEC(BoolVec, dropped);
  tensor_slice_dropped(op, &dropped);
  FOR_EACH(size, type_shape(part)) {
    if (size == DYNAMIC && stops) return;
    if (size != DYNAMIC) slice->sizes.items[kept_dim(&dropped, size_index)] = mixed_index(part->context, size);
  }
}

// A slice of a splat -> a splat;  all of x -> x;  the slice that y was just inserted as -> y
FoldStatus tensor_fold_extract_slice(Fold *fold) {
  Op *op = fold->op;
  Type *type = op_result_type(op, 0);
  if (fold_to_attr(fold, tensor_resized_splat(fold->constants[TENSOR_SOURCE], type))) return FOLD_REPLACED;
  if (tensor_source_type(op) == type && slice_is_whole(op, type)) return fold_to_value(fold, source(op));
  Op *insert = value_op_if(source(op), &tensor_insert_slice);
  bool reads_back = insert && tensor_source_type(insert) == type && slices_equal(op, insert);
  return reads_back ? fold_to_value(fold, source(insert)) : FOLD_FAILED;
}

// extract_slice(x, [c4]) -> cast(extract_slice(x, [4]));  extract_slice(cast(x)) -> extract_slice(x)
bool tensor_refine_extract_slice(Rewriter *rewriter, Op *op) {
  bool has_constant = any_is_constant(slice_operands(op));
  Value *tensor = has_constant ? source(op) : cast_refined_source(source(op));
  if (!tensor) return false;
  LOCAL_SLICE(slice, op);
  if ((has_constant && !slice_fold_constants(&slice, true)) || !slice_fits(&slice, value_type(tensor))) return false;
  Type *type = has_constant ? part_type(op, value_type(tensor), &slice) : op_result_type(op, 0);
  return replace_with_cast(rewriter, op, tensor_build_extract_slice(rewriter, tensor, &slice, type));
}

// cast(extract_slice(x, [n])) : tensor<4> -> extract_slice(x, [4])
bool tensor_cast_into_extract_slice(Rewriter *rewriter, Op *op) {
  Op *extract = value_op_if(source(op), &tensor_extract_slice);
  Type *type = op_result_type(op, 0);
  if (!extract || type == tensor_source_type(op) || !type_refines(type, tensor_source_type(op))) return false;
  LOCAL_SLICE(slice, extract);
  take_sizes(extract, type, false, &slice);
  return slice_fits(&slice, tensor_source_type(extract)) &&
         rewriter_replace_with_value(rewriter, op, tensor_build_extract_slice(rewriter, source(extract), &slice, type));
}

static bool has_zero_size(const Op *op) {
  FOR_VALUES(size, slice_dynamics(op, SLICE_SIZES))
    if (match_zero(value_constant(size))) return true;
  return size_product(slice_statics(op, SLICE_SIZES)) == 0;
}

// Inserting y over all of x -> y;  over what was just inserted -> into what came before
// Inserting into x a slice of x, in its own place, or nothing -> x
FoldStatus tensor_fold_insert_slice(Fold *fold) {
  Op *op = fold->op;
  Type *type = op_result_type(op, 0);
  if (tensor_source_type(op) == type && slice_is_whole(op, type)) return fold_to_value(fold, source(op));
  Op *earlier = value_op_if(dest(op), &tensor_insert_slice);
  if (earlier && earlier != op && tensor_source_type(earlier) == tensor_source_type(op) && slices_equal(op, earlier)) {
    op_set_operand(op, TENSOR_INSERT_DEST, dest(earlier));
    return FOLD_IN_PLACE;
  }
  Op *extract = value_op_if(source(op), &tensor_extract_slice);
  bool is_idle = (extract && source(extract) == dest(op) && slices_equal(op, extract)) || has_zero_size(op);
  return is_idle ? fold_to_value(fold, dest(op)) : FOLD_FAILED;
}

// The source of an insertion, cast to `type`. For a parallel one, the cast goes before the loop's terminator.
static Value *cast_source(Rewriter *rewriter, Op *op, Type *type) {
  if (!op->result_count) rewriter->at = point_before(op_parent(op));
  Value *cast = shaped_build_cast(rewriter, source(op), type);
  rewriter->at = point_before(op);
  return cast;
}

static bool replace_insertion(Rewriter *rewriter, Op *op, Value *part, Value *whole, const Slice *slice) {
  Op *insertion =
      slice_build(rewriter, op_def(op), VALUES(part, whole), slice, op->result_count ? value_type(whole) : NULL);
  return op->result_count ? replace_with_cast(rewriter, op, op_result(insertion, 0)) : rewriter_erase(rewriter, op);
}

// insert_slice(y, x, [c4]) -> insert_slice(cast(y), x, [4])
static bool fold_constant_lists(Rewriter *rewriter, Op *op) {
  if (!any_is_constant(slice_operands(op))) return false;
  LOCAL_SLICE(slice, op);
  if (!slice_fold_constants(&slice, false) || !slice_fits(&slice, value_type(dest(op)))) return false;
  return replace_insertion(rewriter, op, cast_source(rewriter, op, part_type(op, value_type(dest(op)), &slice)),
                           dest(op), &slice);
}

// insert_slice(cast(y), cast(x)) -> cast(insert_slice(y, x)), where the casts only forget
static bool absorb_casts(Rewriter *rewriter, Op *op) {
  Value *part = cast_refined_source(source(op)), *whole = cast_refined_source(dest(op));
  if ((!part && !whole) || any_is_constant(slice_operands(op))) return false;
  if (!part) part = source(op);
  if (!whole) whole = dest(op);
  LOCAL_SLICE(slice, op);
  take_sizes(op, value_type(part), true, &slice);
  return part_type(op, value_type(part), &slice) == value_type(part) && slice_fits(&slice, value_type(whole)) &&
         replace_insertion(rewriter, op, part, whole, &slice);
}

const PatternDef tensor_insert_slice_patterns[] = PATTERN_ROWS(fold_constant_lists, absorb_casts);

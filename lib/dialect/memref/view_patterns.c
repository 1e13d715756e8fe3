// Folds and patterns of the views of a buffer.
#include "dialect/memref/internal.h"
#include "ir/terms/affine.h"
#include "rewrite/build.h"

static Value *source(const Op *op) { return op_operand(op, VIEW_SOURCE); }
static bool keeps_type(const Op *op) { return value_type(source(op)) == op_result_type(op, 0); }

// The op that defines the source of `op`, if it is another one of the same kind.
static Op *like_producer(const Op *op) {
  Op *inner = value_op_if(source(op), op_def(op));
  return inner == op ? NULL : inner;
}

static FoldStatus skip_producer(Op *op, const Op *inner) {
  op_set_operand(op, VIEW_SOURCE, source(inner));
  return FOLD_IN_PLACE;
}

// cast(cast(m)) -> cast(m), where m has a rank
FoldStatus memref_fold_cast(Fold *fold) {
  Op *inner = like_producer(fold->op);
  Type *first = inner ? value_type(source(inner)) : NULL;
  return first && type_has_rank(first) && memref_can_cast(first, op_result_type(fold->op, 0))
             ? skip_producer(fold->op, inner)
             : FOLD_FAILED;
}

// memory_space_cast(memory_space_cast(m)) -> memory_space_cast(m)
FoldStatus memref_fold_space_cast(Fold *fold) {
  Op *inner = like_producer(fold->op);
  return inner ? skip_producer(fold->op, inner) : FOLD_FAILED;
}

// assume_alignment(assume_alignment(m, a), a) -> assume_alignment(m, a)
FoldStatus memref_fold_assume_alignment(Fold *fold) {
  Op *inner = like_producer(fold->op);
  bool repeats = inner && op_attr(inner, ALLOC_ALIGNMENT) == op_attr(fold->op, ALLOC_ALIGNMENT);
  return repeats ? fold_to_value(fold, source(fold->op)) : FOLD_FAILED;
}

// transpose(m, identity) -> m;  transpose(transpose(m)) -> transpose(m)
FoldStatus memref_fold_transpose(Fold *fold) {
  Op *op = fold->op, *inner = like_producer(op);
  AffineMap *map = attr_map_value(op_attr(op, MEMREF_TRANSPOSE_PERMUTATION));
  if (affine_map_is_identity(map) && keeps_type(op)) return fold_to_value(fold, source(op));
  if (!inner) return FOLD_FAILED;
  op_set_attr(op, MEMREF_TRANSPOSE_PERMUTATION,
              attr_affine_map(affine_map_compose(map, attr_map_value(op_attr(inner, MEMREF_TRANSPOSE_PERMUTATION)))));
  return skip_producer(op, inner);
}

// view(m, 0), of the same static type -> m
FoldStatus memref_fold_view(Fold *fold) {
  Op *op = fold->op;
  bool is_idle = keeps_type(op) && type_has_static_shape(op_result_type(op, 0)) &&
                 match_zero(fold->constants[MEMREF_VIEW_BYTE_SHIFT]);
  return is_idle ? fold_to_value(fold, source(op)) : FOLD_FAILED;
}

// view(m, shift, c4) : memref<?> -> cast(view(m, shift) : memref<4>)
static bool fold_view_sizes(Rewriter *rewriter, Op *op) {
  LOCAL_VEC(ValueVec, operands);
  values_append(&operands, values_slice(op_operands(op), 0, MEMREF_VIEW_SIZES));
  Type *type = type_with_constant_sizes(op_result_type(op, 0), op_group(op, MEMREF_VIEW_SIZES), &operands);
  return type &&
         replace_with_cast(rewriter, op,
                           build_value(rewriter, &memref_view, .operands = values_of(operands), .types = TYPES(type)));
}

// view(cast(m)) -> view(m), where a view can take m
static bool view_of_cast(Rewriter *rewriter, Op *op) {
  Op *cast = value_op_if(source(op), &memref_cast);
  Type *type = cast ? value_type(source(cast)) : NULL;
  if (!type || source(cast) == source(op) || !type_has_rank(type) || !memref_has_identity_layout(type)) return false;
  return rewriter_set_use(rewriter, op_use(op, VIEW_SOURCE), source(cast));
}

const PatternDef memref_view_patterns[] = PATTERN_ROWS(fold_view_sizes, view_of_cast);

// Whether a subview takes, from the start, the sizes that another one gave its source.
static bool repeats_sizes(const Op *op, const Op *inner) {
  return slice_all_are(op, SLICE_OFFSETS, 0) && slice_all_are(op, SLICE_STRIDES, 1) &&
         op_attr(op, SLICE_SIZES) == op_attr(inner, SLICE_SIZES) &&
         values_equal(slice_dynamics(op, SLICE_SIZES), slice_dynamics(inner, SLICE_SIZES));
}

// A subview that keeps a type which says everything, or that takes all of another subview -> its source
FoldStatus memref_fold_subview(Fold *fold) {
  Op *op = fold->op, *inner = like_producer(op);
  bool is_idle =
      keeps_type(op) && (memref_is_fully_static(op_result_type(op, 0)) || (inner && repeats_sizes(op, inner)));
  return is_idle ? fold_to_value(fold, source(op)) : FOLD_FAILED;
}

// Replaces a subview by one of `memref` that drops the same dimensions, if that stays within bounds.
static bool replace_subview(Rewriter *rewriter, Op *op, Value *memref, const Slice *slice) {
  if (!slice_fits(slice, value_type(memref))) return false;
  LOCAL_VEC(BoolVec, dropped);
  memref_subview_dropped(op, &dropped);
  Type *type = memref_subview_type(value_type(memref), slice, &dropped);
  return memref_can_cast(type, op_result_type(op, 0)) &&
         replace_with_cast(rewriter, op,
                           op_result(slice_build(rewriter, &memref_subview, VALUES(memref), slice, type), 0));
}

static bool has_zero(const ValueOrAttrVec *list) {
  FOR_EACH(entry, *list)
    if (!mixed_static(entry)) return true;
  return false;
}

// subview(m, [c4]) -> cast(subview(m, [4]));  subview(cast(m)) -> cast(subview(m)), where the cast only forgets
static bool refine_subview(Rewriter *rewriter, Op *op) {
  bool has_constant = any_is_constant(slice_operands(op));
  Value *memref = has_constant ? source(op) : cast_refined_source(source(op));
  if (!memref) return false;
  LOCAL_SLICE(slice, op);
  if (has_constant && (!slice_fold_constants(&slice, true) || has_zero(&slice.strides))) return false;
  return replace_subview(rewriter, op, memref, &slice);
}

// A subview of all of m -> cast(m)
static bool remove_whole_subview(Rewriter *rewriter, Op *op) {
  Type *whole = value_type(source(op));
  return type_rank(whole) == type_rank(op_result_type(op, 0)) && slice_is_whole(op, whole) &&
         replace_with_cast(rewriter, op, source(op));
}

const PatternDef memref_subview_patterns[] = PATTERN_ROWS(refine_subview, remove_whole_subview);

// expand(cast(m), [c4]) -> cast(expand(m, [4])), where the cast only forgets and the sizes agree with those of m
bool memref_sink_cast_below_expand(Rewriter *rewriter, Op *op) {
  Value *refined = cast_refined_source(source(op));
  if (!refined) return false;
  Attr *reassociation = op_attr(op, RESHAPE_REASSOCIATION);
  LOCAL_VEC(ValueOrAttrVec, sizes);
  LOCAL_VEC(IntVec, shape);
  LOCAL_VEC(IntVec, collapsed);
  expand_shape_sizes(op, &sizes);
  mixed_fold_constants(&sizes, 0);
  mixed_statics(&sizes, &shape);
  collapsed_shape(shape.span, reassociation, &collapsed);
  if (!span_equal(collapsed, type_shape(value_type(refined))) ||
      type_tensor_problem(shape.span, type_index(rewriter->context)))
    return false;
  Type *type = memref_expanded_type(value_type(refined), shape.span, reassociation);
  if (type == op_result_type(op, 0)) return rewriter_set_use(rewriter, op_use(op, VIEW_SOURCE), refined);
  return replace_with_cast(rewriter, op, build_expand_shape(rewriter, refined, type, reassociation, &sizes));
}

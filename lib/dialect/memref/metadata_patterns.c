// Folds and patterns that know a buffer's sizes and strides: of `dim`, `extract_strided_metadata` and
// `reinterpret_cast`.
#include "analysis/ranges.h"
#include "dialect/memref/internal.h"

// The operand that gives a dynamic dimension of a memref its size, or NULL.
static Value *size_operand(Value *memref, size_t dim) {
  Op *op = value_op(memref);
  if (op_is(op, &memref_alloc) || op_is(op, &memref_alloca))
    return dynamic_size_of(value_type(memref), op_operands(op), dim);
  if (op_is(op, &memref_view)) return dynamic_size_of(value_type(memref), op_group(op, MEMREF_VIEW_SIZES), dim);
  if (op_is(op, &memref_subview)) return dynamic_size_of(value_type(memref), slice_dynamics(op, SLICE_SIZES), dim);
  return NULL;
}

// dim(m, i) -> the static size, or the operand that m was made with;  dim(cast(m), i) -> dim(m, i)
FoldStatus memref_fold_dim(Fold *fold) {
  Value *memref = op_operand(fold->op, DIM_SOURCE);
  int64_t dim;
  if (!match_int64(fold->constants[DIM_INDEX], &dim) || (size_t)dim >= type_rank(value_type(memref)))
    return FOLD_FAILED;
  int64_t size = type_dim(value_type(memref), (size_t)dim);
  if (size != DYNAMIC) return fold_to_attr(fold, attr_index(op_context(fold->op), size));
  return fold_to_value(fold, size_operand(memref, (size_t)dim)) ? FOLD_REPLACED : fold_memref_casts(fold);
}

// Whether `index`, which `user` uses, is surely defined before `op`, whose result `user` uses too.
static bool is_available_at(Value *index, Op *op, Op *user) {
  if (value_block(index) == op->block) return !value_op(index) || op_is_before(value_op(index), op);
  Region *region = op_parent_region(op);
  return user->block == op->block || (value_region(index) != region && region_contains(value_region(index), region));
}

// dim(reshape(m, shape), i) -> shape[i], loaded right after the reshape, if that load cannot trap where the dim would
// not
bool memref_dim_of_reshape(Rewriter *rewriter, Op *op) {
  Op *reshape = value_op_if(op_operand(op, DIM_SOURCE), &memref_reshape);
  Value *index = op_operand(op, DIM_INDEX);
  if (!reshape || !is_available_at(index, reshape, op)) return false;
  bool is_in_bounds =
      range_is_in_bounds(range_of_value(index), 1, type_dim(op_operand_type(reshape, MEMREF_RESHAPE_SHAPE), 0));
  if (op->block != reshape->block && !is_in_bounds) return false;
  rewriter->at = point_after(reshape);
  return replace_with_index(rewriter, op,
                            memref_build_load(rewriter, op_operand(reshape, MEMREF_RESHAPE_SHAPE), VALUES(index)));
}

// Makes the entries static that `known`, or a constant of at least `least`, gives. Returns whether there was one.
static bool fill_in(Context *context, ValueOrAttrVec *list, Ints known, int64_t least) {
  bool changed = false;
  FOR_EACH(number, known) {
    if (number == DYNAMIC || list->items[number_index].attr) continue;
    list->items[number_index] = mixed_index(context, number);
    changed = true;
  }
  return mixed_fold_constants(list, least) || changed;
}

// The same for the offset, sizes and strides of a strided memref.
static bool fill_in_from_type(Slice *lists, Type *type) {
  LOCAL_LAYOUT(layout, type);
  bool changed = fill_in(type->context, &lists->offsets, INTS(layout.offset), 0);
  changed |= fill_in(type->context, &lists->sizes, type_shape(type), 0);
  return fill_in(type->context, &lists->strides, layout.strides.span, INT64_MIN) || changed;
}

// The results of an `extract_strided_metadata`, or the numbers that the type of its source gives for them.
static void read_metadata(Op *op, Slice *lists) {
  for (SliceList list = 0; list < SLICE_LISTS; list++)
    FOR_VALUES(result, op_result_group(op, METADATA_OFFSET + list))
      vec_push(&lists->lists[list], (ValueOrAttr){.value = result});
  fill_in_from_type(lists, op_operand_type(op, VIEW_SOURCE));
}

// The results that the type gives -> constants;  metadata(cast(m)) -> metadata(m)
bool memref_simplify_metadata(Rewriter *rewriter, Op *op) {
  LOCAL_SLICE(known, NULL);
  read_metadata(op, &known);
  Rewriter unheard = rewriter_new(rewriter->at, op_loc(op)); // as in MLIR, the constants are hoisted in the next round
  bool changed = false;
  for (SliceList list = 0; list < SLICE_LISTS; list++) {
    FOR_VALUES(result, op_result_group(op, METADATA_OFFSET + list)) {
      ValueOrAttr entry = known.lists[list].items[result_index];
      if (entry.value || !value_is_used(result)) continue;
      rewriter_replace_uses(rewriter, result, mixed_to_value(&unheard, entry));
      changed = true;
    }
  }
  Op *cast = value_op_if(op_operand(op, VIEW_SOURCE), &memref_cast);
  if (cast && type_has_rank(op_operand_type(cast, VIEW_SOURCE)))
    return rewriter_set_use(rewriter, op_use(op, VIEW_SOURCE), op_operand(cast, VIEW_SOURCE));
  return changed && rewriter_modified(rewriter, op);
}

// reinterpret_cast(view(m)) -> reinterpret_cast(m), for a cast or a slice at 0;  one that changes nothing -> m
FoldStatus memref_fold_reinterpret_cast(Fold *fold) {
  Op *op = fold->op, *inner = value_op(op_operand(op, VIEW_SOURCE));
  if ((op_is(inner, &memref_reinterpret_cast) && inner != op) || op_is(inner, &memref_cast) ||
      (op_is(inner, &memref_subview) && slice_all_are(inner, SLICE_OFFSETS, 0))) {
    op_set_operand(op, VIEW_SOURCE, op_operand(inner, VIEW_SOURCE));
    return FOLD_IN_PLACE;
  }
  Type *type = op_result_type(op, 0);
  bool is_idle = type == op_operand_type(op, VIEW_SOURCE) && memref_is_fully_static(type) &&
                 slice_statics(op, SLICE_OFFSETS).items[0] == 0;
  return is_idle ? fold_to_value(fold, op_operand(op, VIEW_SOURCE)) : FOLD_FAILED;
}

// reinterpret_cast(base of m) -> m if it restores the metadata of m, else reinterpret_cast(m)
static bool skip_base_buffer(Rewriter *rewriter, Op *op) {
  Op *metadata = value_op_if(op_operand(op, VIEW_SOURCE), &memref_extract_strided_metadata);
  if (!metadata) return false;
  LOCAL_SLICE(before, NULL);
  LOCAL_SLICE(after, op);
  read_metadata(metadata, &before);
  fill_in_from_type(&after, op_result_type(op, 0));
  Value *memref = op_operand(metadata, VIEW_SOURCE);
  if (span_equal(before.offsets, after.offsets) && span_equal(before.sizes, after.sizes) &&
      span_equal(before.strides, after.strides))
    return replace_with_cast(rewriter, op, memref);
  return rewriter_set_use(rewriter, op_use(op, VIEW_SOURCE), memref);
}

// reinterpret_cast(m, sizes: [c4]) -> cast(reinterpret_cast(m, sizes: [4]))
static bool fold_constant_lists(Rewriter *rewriter, Op *op) {
  if (!any_is_constant(slice_operands(op))) return false;
  LOCAL_SLICE(lists, op);
  if (!fill_in_from_type(&lists, op_result_type(op, 0))) return false;
  LOCAL_VEC(IntVec, sizes);
  LOCAL_VEC(IntVec, strides);
  mixed_statics(&lists.sizes, &sizes);
  mixed_statics(&lists.strides, &strides);
  Type *type =
      memref_strided_like(op_result_type(op, 0), sizes.span, mixed_static(lists.offsets.items[0]), strides.span);
  Op *cast = slice_build(rewriter, op_def(op), VALUES(op_operand(op, VIEW_SOURCE)), &lists, type);
  return replace_with_cast(rewriter, op, op_result(cast, 0));
}

const PatternDef memref_reinterpret_cast_patterns[] = PATTERN_ROWS(skip_base_buffer, fold_constant_lists);

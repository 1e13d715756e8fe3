// Building structured ops, and the questions that transformations ask about them.
#include "dialect/linalg/build.h"
#include "interfaces/effects.h"
#include "rewrite/build.h"

void generic_parts_free(GenericParts *parts) {
  vec_free(&parts->operands);
  vec_free(&parts->maps);
}

void generic_add_output(GenericParts *parts, Value *value, AffineMap *map) {
  vec_push(&parts->operands, value);
  vec_push(&parts->maps, map);
}

void generic_add_input(GenericParts *parts, Value *value, AffineMap *map) {
  generic_add_output(parts, value, map);
  parts->input_count++;
}

Op *linalg_build_generic(Rewriter *rewriter, const GenericParts *parts, const IteratorVec *iterators) {
  Context *context = rewriter->context;
  Values outputs = values_skip(values_of(parts->operands), parts->input_count);
  LOCAL_VEC(TypeVec, types);
  FOR_VALUES(output, outputs)
    if (type_is_tensor(value_type(output))) vec_push(&types, value_type(output));
  LOCAL_VEC(AttrVec, kinds);
  for (size_t loop = 0; loop < (iterators ? iterators->size : affine_dim_count(parts->maps.items[0])); loop++)
    vec_push(&kinds, attr_enum(context, &linalg_iterator_attr, iterators ? iterators->items[loop] : ITERATOR_PARALLEL));
  return build(rewriter, &linalg_generic, .operands = values_of(parts->operands), .types = types.span,
               .attrs = ATTRS(linalg_maps_attr(context, &parts->maps), attr_array(context, kinds.span)),
               .segments = INTS(parts->input_count, outputs.size));
}

bool generic_parts_agree(const GenericParts *parts) {
  Value *first = parts->operands.items[0];
  Op *trial = linalg_build_generic(UNPLACED(value_loc(first)), parts, NULL);
  bool agree = linalg_sizes_agree(trial);
  op_erase(trial);
  return agree;
}

bool linalg_maps_give_ranges(const AffineMapVec *maps) {
  LOCAL_VEC(BoolVec, has_range);
  FOR_EACH(map, *maps) {
    vec_resize(&has_range, MAX(has_range.size, affine_dim_count(map)));
    FOR_EACH(index, affine_map_results(map))
      if (index->kind == AFFINE_DIM) has_range.items[affine_position(index)] = true;
  }
  return !memchr(has_range.items, false, has_range.size);
}

Op *linalg_clone_with_operands(Rewriter *rewriter, Op *op, Values operands) {
  Op *copy = op_clone(op, NULL);
  op_set_operands(copy, operands);
  FOR_VALUES(result, op_results(copy)) value_set_type(result, values_type(linalg_outputs(copy), result_index));
  return rewriter_insert(rewriter, copy);
}

void linalg_build_loop_sizes(Rewriter *rewriter, Op *op, ValueOrAttrVec *sizes) {
  LOCAL_NEST(nest, op);
  size_t start = sizes->size;
  vec_resize(sizes, start + nest.iterators.size);
  FOR_EACH(map, nest.maps) {
    FOR_EACH(index, affine_map_results(map)) {
      ValueOrAttr size = shaped_size(WITH_LOC(rewriter, op_loc(op)), op_operand(op, map_index), index_index);
      ValueOrAttr *range = index->kind == AFFINE_DIM ? &sizes->items[start + affine_position(index)] : NULL;
      if (range && !range->value && !range->attr) *range = size;
    }
  }
}

Value *linalg_build_index(Rewriter *rewriter, size_t loop) {
  return build_value(rewriter, &linalg_index, .attrs = ATTRS(attr_i64(rewriter->context, (int64_t)loop)));
}

bool linalg_has_pure_body(Op *op) {
  FOR_OPS(scalar, op_body(op, 0))
    if (!op_is_effect_free(scalar) && !op_is_assumed_harmless(scalar)) return false;
  return true;
}

bool linalg_has_reduction(const Nest *nest) {
  FOR_EACH(iterator, nest->iterators)
    if (iterator == ITERATOR_REDUCTION) return true;
  return false;
}

// Whether each loop that does not index the operand is known to run.
static bool other_loops_run(Op *op, AffineMap *map) {
  LOCAL_VEC(IntVec, ranges);
  linalg_loop_ranges(op, &ranges);
  FOR_EACH(range, ranges)
    if (range <= 0 && !affine_map_uses(map, affine_dim(map->context, range_index))) return false;
  return true;
}

// Each dimension has a loop of its own, or one element.
bool linalg_overwrites(Op *op, size_t operand) {
  if (linalg_reads(op, operand)) return false;
  LOCAL_NEST(nest, op);
  LOCAL_VEC(AffineExprVec, indices);
  FOR_EACH(index, affine_map_results(nest.maps.items[operand]))
    if (type_dim(op_operand_type(op, operand), index_index) != 1) vec_push(&indices, index);
  AffineMap *map = affine_map_with_results(nest.maps.items[operand], indices.span);
  return affine_map_is_projected_permutation(map, false) && other_loops_run(op, nest.maps.items[operand]);
}

// Moves reshapes out of the way of fusion, by giving the ops between them more dimensions.
#include "dialect/affine/affine.h"
#include "dialect/linalg/transforms/transforms.h"
#include "dialect/tensor/tensor.h"
#include "rewrite/build.h"
#include "rewrite/hoist.h"

static Value *source_of(const Op *reshape) { return op_operand(reshape, RESHAPE_SOURCE); }
static size_t group_count(const Op *reshape) { return attr_items(op_attr(reshape, RESHAPE_REASSOCIATION)).size; }

static bool keeps_encoding(const Op *op) {
  return type_encoding(op_operand_type(op, RESHAPE_SOURCE)) == type_encoding(op_result_type(op, 0));
}

static Value *build_expanded(Rewriter *rewriter, Value *value, Ints groups, const ValueOrAttrVec *sizes) {
  LOCAL_VEC(IntVec, shape);
  mixed_statics(sizes, &shape);
  Type *type = type_with_shape(value_type(value), shape.span);
  if (type == value_type(value)) return value;
  return build_expand_shape(rewriter, value, type, reassociation_attr(rewriter->context, groups), sizes);
}

// Structured ops

// The loops that each loop of `op` is split into, and their sizes.
typedef struct Expansion {
  Op *op;
  VEC(GroupRange) loops;
  ValueOrAttrVec sizes;
} Expansion;

static void expansion_free(Expansion *self) {
  vec_free(&self->loops);
  vec_free(&self->sizes);
}

// The loops that `map` lists are split as `reshape` splits the dimensions of its operand, into `wide` sizes.
static void plan_loops(Rewriter *rewriter, Expansion *self, AffineMap *map, Op *reshape, const ValueOrAttrVec *wide) {
  LOCAL_VEC(ValueOrAttrVec, ranges);
  linalg_build_loop_sizes(rewriter, self->op, &ranges);
  FOR_EACH(range, ranges) {
    size_t start = self->sizes.size;
    FOR_EACH(index, affine_map_results(map)) {
      GroupRange group = reshape_group(reshape, index_index);
      for (size_t i = 0; affine_position(index) == range_index && i < group.size; i++)
        vec_push(&self->sizes, wide->items[group.start + i]);
    }
    if (start == self->sizes.size) vec_push(&self->sizes, range);
    vec_push(&self->loops, (GroupRange){start, self->sizes.size - start});
  }
}

// Appends the new loops that index an operand, and how many stand for each of its dimensions.
static void expand_indices(const Expansion *self, AffineMap *map, IntVec *loops, IntVec *groups) {
  FOR_EACH(index, affine_map_results(map)) {
    GroupRange group = self->loops.items[affine_position(index)];
    for (size_t i = 0; i < group.size; i++) vec_push(loops, (int64_t)(group.start + i));
    vec_push(groups, (int64_t)group.size);
  }
}

static void expand_operand(Rewriter *rewriter, const Expansion *self, Value *operand, AffineMap *map, Op *collapse,
                           GenericParts *parts) {
  LOCAL_VEC(IntVec, loops);
  LOCAL_VEC(IntVec, groups);
  LOCAL_VEC(ValueOrAttrVec, sizes);
  expand_indices(self, map, &loops, &groups);
  FOR_EACH(loop, loops) vec_push(&sizes, self->sizes.items[loop]);
  if (collapse)
    operand = source_of(collapse);
  else if (loops.size)
    operand = build_expanded(WITH_LOC(rewriter, op_loc(self->op)), operand, groups.span, &sizes);
  generic_add_output(parts, operand, affine_map_of_dims(rewriter->context, self->sizes.size, loops.span));
}

// The index of a loop is the row-major position in those that it was split into.
static void expand_index_ops(Rewriter *rewriter, const Expansion *self, Block *body) {
  Context *context = rewriter->context;
  AffineExpr *sum = affine_add(affine_dim(context, 0), affine_mul(affine_dim(context, 1), affine_symbol(context, 0)));
  FOR_OPS_SAFE(op, body) {
    if (!op_is(op, &linalg_index)) continue;
    GroupRange group = self->loops.items[linalg_index_loop(op)];
    if (group.size == 1 && group.start == linalg_index_loop(op)) continue;
    Rewriter after = rewriter_at(WITH_LOC(rewriter, op_loc(self->op)), point_after(op));
    LOCAL_VEC(ValueVec, inner);
    for (size_t i = 1; i < group.size; i++) vec_push(&inner, linalg_build_index(&after, group.start + i));
    ValueOrAttr position = {.value = linalg_build_index(&after, group.start)};
    FOR_EACH(index, inner)
      position =
          affine_build_apply(&after, affine_map(context, 2, 1, EXPRS(sum)),
                             MIXED({.value = index}, position, self->sizes.items[group.start + 1 + index_index]));
    rewriter_replace_with_value(rewriter, op, mixed_to_value(&after, position));
  }
}

static Op *build_wide_op(Rewriter *rewriter, const Expansion *self, const Nest *nest, const GenericParts *parts) {
  Op *op = self->op;
  if (op_is(op, &linalg_fill) || op_is(op, &linalg_copy))
    return linalg_clone_with_operands(rewriter, op, values_of(parts->operands));
  if (op_is(op, &linalg_transpose)) {
    LOCAL_VEC(IntVec, permutation);
    AffineMap *dims = affine_map_compose(parts->maps.items[1], affine_map_inverse_permutation(parts->maps.items[0]));
    FOR_EACH(dim, affine_map_results(dims)) vec_push(&permutation, affine_position(dim));
    return linalg_build_move(WITH_LOC(rewriter, op_loc(op)), &linalg_transpose, parts->operands.items[0],
                             parts->operands.items[1], permutation.span);
  }
  LOCAL_VEC(IteratorVec, iterators);
  FOR_EACH(group, self->loops)
    while (iterators.size < group.start + group.size) vec_push(&iterators, nest->iterators.items[group_index]);
  Op *wide = linalg_build_generic(WITH_LOC(rewriter, op_loc(op)), parts, &iterators);
  rewriter_clone_region(rewriter, op_region(op, 0), op_region(wide, 0), NULL, NULL);
  expand_index_ops(rewriter, self, op_body(wide, 0));
  rewriter->at = point_after(wide);
  return wide;
}

// Whether expanding gives each operand a shape that collapses to the one that it has. `wide` is the shape of the
// reshape's expanded side.
static bool can_expand(Op *op, const Nest *nest, size_t operand, Op *reshape, Ints wide) {
  if (!op->result_count || !keeps_encoding(reshape) || !affine_map_results(nest->maps.items[operand]).size)
    return false;
  FOR_EACH(map, nest->maps)
    if (!affine_map_is_projected_permutation(map, false)) return false;
  LOCAL_VEC(IntVec, ranges);
  LOCAL_VEC(IntVec, collapsed);
  linalg_loop_ranges(op, &ranges);
  collapsed_shape(wide, op_attr(reshape, RESHAPE_REASSOCIATION), &collapsed);
  FOR_EACH(index, affine_map_results(nest->maps.items[operand]))
    ranges.items[affine_position(index)] = collapsed.items[index_index];
  FOR_EACH(map, nest->maps) {
    FOR_EACH(index, affine_map_results(map))
      if (ranges.items[affine_position(index)] != type_dim(op_operand_type(op, map_index), index_index)) return false;
  }
  return true;
}

// Builds the op with the dimensions that `reshape` has on its wide side, and appends what stands for its results.
static Op *expand_op(Rewriter *rewriter, Op *op, size_t operand, Op *reshape, const ValueOrAttrVec *sizes,
                     ValueVec *results) {
  LOCAL_NEST(nest, op);
  CLEANUP(expansion_free) Expansion self = {.op = op};
  LOCAL_GENERIC_PARTS(parts);
  rewriter->at = point_before(op);
  plan_loops(rewriter, &self, nest.maps.items[operand], reshape, sizes);
  parts.input_count = linalg_inputs(op).size;
  FOR_EACH(map, nest.maps)
    expand_operand(rewriter, &self, op_operand(op, map_index), map,
                   map_index == operand && operand < parts.input_count ? reshape : NULL, &parts);
  Op *wide = build_wide_op(rewriter, &self, &nest, &parts);
  FOR_VALUES(result, op_results(wide)) {
    LOCAL_VEC(IntVec, loops);
    LOCAL_VEC(IntVec, groups);
    expand_indices(&self, nest.maps.items[parts.input_count + result_index], &loops, &groups);
    Type *type = op_result_type(op, result_index);
    vec_push(results, type == value_type(result)
                          ? result
                          : build_collapse_shape(WITH_LOC(rewriter, op_loc(op)), result, type,
                                                 reassociation_attr(rewriter->context, groups.span)));
  }
  return wide;
}

// op(collapse(x), y) -> collapse(op(x, expand(y)))
static bool absorb_collapse(Rewriter *rewriter, Op *op) {
  if (!op_region_count(op) || !linalg_methods(op)) return false;
  FOR_VALUES(input, linalg_inputs(op)) {
    Op *collapse = value_op_if(input, &tensor_collapse_shape);
    if (!collapse || !is_sole_use(input)) continue;
    LOCAL_NEST(nest, op);
    if (!can_expand(op, &nest, input_index, collapse, type_shape(value_type(source_of(collapse))))) continue;
    LOCAL_VEC(ValueOrAttrVec, sizes);
    LOCAL_VEC(ValueVec, results);
    shaped_sizes(WITH_LOC(rewriter, op_loc(collapse)), source_of(collapse), &sizes);
    expand_op(rewriter, op, input_index, collapse, &sizes, &results);
    return rewriter_replace(rewriter, op, values_of(results));
  }
  return false;
}

// expand(op(x)) -> op(expand(x))
static bool absorb_expand(Rewriter *rewriter, Op *expand) {
  Value *source = source_of(expand);
  Op *op = value_op(source);
  if (!linalg_methods(op) || !is_sole_use(source)) return false;
  LOCAL_NEST(nest, op);
  LOCAL_VEC(ValueOrAttrVec, sizes);
  LOCAL_VEC(IntVec, shape);
  expand_shape_sizes(expand, &sizes);
  mixed_statics(&sizes, &shape);
  size_t result = value_index(source), operand = linalg_inputs(op).size + result;
  if (!span_equal(shape, type_shape(op_result_type(expand, 0))) ||
      !can_expand(op, &nest, operand, expand, shape.span) ||
      !hoist_definitions(rewriter, op_group(expand, RESHAPE_DYNAMIC_SHAPE), op))
    return false;
  LOCAL_VEC(ValueVec, results);
  rewriter_replace_with_value(rewriter, expand,
                              op_result(expand_op(rewriter, op, operand, expand, &sizes, &results), result));
  return rewriter_replace(rewriter, op, values_of(results));
}

// Padding

// Builds the padding of a tensor with the dimensions that `reshape` has on its wide side. `shape` is that of the
// result.
static Value *build_wide_pad(Rewriter *rewriter, Op *pad, Op *reshape, Value *source, Ints shape) {
  Context *context = rewriter->context;
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(TypeVec, indices);
  Attr *statics[2];
  vec_push(&operands, source);
  for (size_t side = 0; side < 2; side++) {
    LOCAL_VEC(ValueOrAttrVec, amounts);
    while (amounts.size < shape.size) vec_push(&amounts, mixed_index(context, 0));
    for (size_t dim = 0; dim < group_count(reshape); dim++) {
      GroupRange group = reshape_group(reshape, dim);
      if (group.size == 1)
        amounts.items[group.start] = mixed_at(pad, TENSOR_PAD_STATIC_LOW + side, TENSOR_PAD_LOW + side, dim);
    }
    statics[side] = mixed_split(context, &amounts, &operands);
  }
  Op *wide = build(WITH_LOC(rewriter, op_loc(pad)), &tensor_pad, .operands = values_of(operands),
                   .types = TYPES(type_with_shape(value_type(source), shape)),
                   .attrs = ATTRS(statics[0], statics[1], op_attr(pad, TENSOR_PAD_NOFOLD)),
                   .segments = INTS(1, count_dynamic(attr_i64s(statics[0])), count_dynamic(attr_i64s(statics[1]))));
  while (indices.size < shape.size) vec_push(&indices, type_index(context));
  Rewriter inside = rewriter_with_loc(rewriter, op_loc(pad));
  rewriter_create_block(&inside, op_region(wide, 0), NULL, indices.span);
  build(&inside, &tensor_yield, .operands = VALUES(tensor_pad_value(pad)));
  return op_result(wide, 0);
}

// Whether the padding is one value from outside, and leaves alone the dimensions that are reshaped.
static bool pads_beside(const Op *pad, const Op *reshape) {
  for (size_t dim = 0; dim < group_count(reshape); dim++) {
    for (size_t side = 0; side < 2 && reshape_group(reshape, dim).size > 1; side++)
      if (mixed_static(mixed_at(pad, TENSOR_PAD_STATIC_LOW + side, TENSOR_PAD_LOW + side, dim))) return false;
  }
  if (!keeps_encoding(pad) || !keeps_encoding(reshape)) return false;
  return group_count(reshape) && tensor_pad_value(pad) && value_block(tensor_pad_value(pad)) != op_body(pad, 0);
}

// pad(collapse(x)) -> collapse(pad(x))
static bool pad_before_collapse(Rewriter *rewriter, Op *pad) {
  Op *collapse = value_op_if(op_operand(pad, TENSOR_PAD_SOURCE), &tensor_collapse_shape);
  if (!collapse || !is_sole_use(op_result(collapse, 0)) || !pads_beside(pad, collapse)) return false;
  Type *type = op_result_type(pad, 0);
  LOCAL_VEC(IntVec, shape);
  vec_append(&shape, type_shape(value_type(source_of(collapse))));
  FOR_EACH(size, type_shape(type)) {
    GroupRange group = reshape_group(collapse, size_index);
    if (group.size == 1)
      shape.items[group.start] = size;
    else if (size != type_dim(op_result_type(collapse, 0), size_index))
      return false;
  }
  Value *padded = build_wide_pad(rewriter, pad, collapse, source_of(collapse), shape.span);
  return rewriter_replace_with_value(
      rewriter, pad, build_collapse_shape(rewriter, padded, type, op_attr(collapse, RESHAPE_REASSOCIATION)));
}

// expand(pad(x)) -> pad(expand(x))
static bool expand_before_pad(Rewriter *rewriter, Op *expand) {
  Op *pad = value_op_if(source_of(expand), &tensor_pad);
  if (!pad || !is_sole_use(source_of(expand)) || !pads_beside(pad, expand)) return false;
  Value *source = op_operand(pad, TENSOR_PAD_SOURCE);
  LOCAL_VEC(ValueOrAttrVec, sizes);
  LOCAL_VEC(IntVec, groups);
  expand_shape_reify.sizes(rewriter, expand, 0, &sizes);
  FOR_EACH(size, type_shape(value_type(source))) {
    vec_push(&groups, (int64_t)reshape_group(expand, size_index).size);
    if (vec_last(&groups) > 1 && size != type_dim(op_result_type(pad, 0), size_index)) return false;
  }
  bool is_early = true; // whether the reshape can follow its source at once
  FOR_EACH(count, groups) is_early &= count == 1 || type_dim(value_type(source), count_index) != DYNAMIC;
  if (is_early) rewriter->at = point_after_value(source);
  FOR_EACH(count, groups)
    if (count == 1) sizes.items[reshape_group(expand, count_index).start] = shaped_size(rewriter, source, count_index);
  Value *expanded = build_expanded(rewriter, source, groups.span, &sizes);
  rewriter->at = point_before(expand);
  return rewriter_replace_with_value(
      rewriter, expand, build_wide_pad(rewriter, pad, expand, expanded, type_shape(op_result_type(expand, 0))));
}

// Pairs of reshapes

// Whether each dimension in the middle is split by only one of the two, or surely by both alike.
static bool are_independent(const Op *collapse, const Op *expand) {
  for (size_t dim = 0; dim < group_count(expand); dim++) {
    Ints from = group_of(type_shape(value_type(source_of(collapse))), reshape_group(collapse, dim));
    Ints to = group_of(type_shape(op_result_type(expand, 0)), reshape_group(expand, dim));
    if (from.size == to.size ? !span_equal(from, to) || count_dynamic(to) > 1 : from.size > 1 && to.size > 1)
      return false;
  }
  return group_count(expand) && keeps_encoding(collapse) && keeps_encoding(expand);
}

// expand(collapse(x)) -> collapse(expand(x))
static bool expand_before_collapse(Rewriter *rewriter, Op *expand) {
  Op *collapse = value_op_if(source_of(expand), &tensor_collapse_shape);
  if (!collapse || !are_independent(collapse, expand)) return false;
  LOCAL_VEC(ValueOrAttrVec, from);
  LOCAL_VEC(ValueOrAttrVec, to);
  LOCAL_VEC(ValueOrAttrVec, sizes);
  LOCAL_VEC(IntVec, splits);
  LOCAL_VEC(IntVec, merges);
  shaped_sizes(rewriter, source_of(collapse), &from);
  expand_shape_reify.sizes(rewriter, expand, 0, &to);
  for (size_t dim = 0; dim < group_count(expand); dim++) {
    GroupRange before = reshape_group(collapse, dim), after = reshape_group(expand, dim);
    bool shrinks = before.size > after.size, grows = before.size < after.size;
    for (size_t i = 0; i < MAX(before.size, after.size); i++) {
      vec_push(&sizes, shrinks ? from.items[before.start + i] : to.items[after.start + i]);
      if (i < before.size) vec_push(&splits, grows ? (int64_t)after.size : 1);
      if (i < after.size) vec_push(&merges, shrinks ? (int64_t)before.size : 1);
    }
  }
  Value *value = source_of(collapse);
  if (splits.size != sizes.size) value = build_expanded(rewriter, value, splits.span, &sizes);
  if (merges.size != sizes.size)
    value = build_collapse_shape(rewriter, value, op_result_type(expand, 0),
                                 reassociation_attr(rewriter->context, merges.span));
  return rewriter_replace_with_value(rewriter, expand, value);
}

const PatternDef linalg_expansion_patterns[] = {
    PATTERN(&tensor_expand_shape, absorb_expand),          PATTERN(&tensor_pad, pad_before_collapse),
    PATTERN(&tensor_expand_shape, expand_before_pad),      PATTERN(NULL, absorb_collapse),
    PATTERN(&tensor_expand_shape, expand_before_collapse), {0},
};

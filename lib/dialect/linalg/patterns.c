// The canonicalization patterns that structured ops share.
#include "dialect/common/check.h"
#include "dialect/linalg/build.h"
#include "dialect/tensor/tensor.h"

static bool is_empty_buffer(Type *type) {
  if (type->kind != TYPE_MEMREF) return false;
  FOR_EACH(size, type_shape(type))
    if (!size) return true;
  return false;
}

// A structured op on a buffer without elements -> nothing
bool erase_without_iterations(Rewriter *rewriter, Op *op) {
  if (op->result_count || !op_region_count(op) || !linalg_methods(op)) return false;
  FOR_VALUES(operand, op_operands(op))
    if (is_empty_buffer(value_type(operand))) return rewriter_erase(rewriter, op);
  return false;
}

// Whether the op reads each element at the place that it writes, and only yields elements of its operands.
static bool only_forwards(Op *op) {
  Block *body = op_body(op, 0);
  if (body->first != body->last) return false;
  LOCAL_NEST(nest, op);
  FOR_EACH(map, nest.maps)
    if (map != nest.maps.items[0]) return false;
  FOR_VALUES(yielded, op_operands(body->last))
    if (value_block(yielded) != body) return false;
  return true;
}

// Replaces `op` by `values`, with a cast for each whose type differs.
static bool replace_with_casts(Rewriter *rewriter, Op *op, Values values) {
  LOCAL_VEC(ValueVec, casts);
  FOR_VALUES(value, values)
    vec_push(&casts, shaped_build_cast(WITH_LOC(rewriter, op_loc(op)), value, op_result_type(op, value_index)));
  return rewriter_replace(rewriter, op, values_of(casts));
}

// generic ins(x) outs(y) { ^(a, b): yield a } -> x, if that covers all of y; on buffers, where x is y -> nothing
bool linalg_remove_identity(Rewriter *rewriter, Op *op) {
  if (!only_forwards(op)) return false;
  if (!linalg_is_on_tensors(op))
    return linalg_inputs(op).size == 1 && values_equal(linalg_inputs(op), linalg_outputs(op)) &&
           rewriter_erase(rewriter, op);
  LOCAL_NEST(nest, op);
  bool is_whole = affine_map_is_permutation(nest.maps.items[0]);
  LOCAL_VEC(ValueVec, sources);
  FOR_VALUES(yielded, op_operands(op_body(op, 0)->last)) {
    if (!is_whole && value_index(yielded) != linalg_inputs(op).size + yielded_index) return false;
    vec_push(&sources, op_operand(op, value_index(yielded)));
    Type *type = value_type(vec_last(&sources));
    if (!type_is_tensor(type) || !tensor_can_cast(type, op_result_type(op, yielded_index))) return false;
  }
  return replace_with_casts(rewriter, op, values_of(sources));
}

// Whether the op would be valid if its operands had these types.
static bool accepts_types(Op *op, Types types) {
  Block *stand_ins = block_create_for(types.size);
  FOR_EACH(type, types) block_add_arg(stand_ins, type, op_loc(op));
  Op *trial = linalg_clone_with_operands(&(Rewriter){.context = op_context(op)}, op, block_args(stand_ins));
  bool is_valid = op_stays_valid(trial);
  op_erase(trial);
  block_erase(stand_ins);
  return is_valid;
}

// Whether an operand may be given this more static type: its sizes are those of the loops, where those are known.
static bool agrees_with_loops(Op *op, size_t operand, Type *type) {
  LOCAL_NEST(nest, op);
  FOR_EACH(loop, affine_map_results(nest.maps.items[operand])) {
    FOR_EACH(map, nest.maps) {
      FOR_EACH(expr, affine_map_results(map))
        if (expr == loop && loop->kind == AFFINE_DIM &&
            !sizes_may_agree(type_dim(type, loop_index), type_dim(op_operand_type(op, map_index), expr_index)))
          return false;
    }
  }
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, op_operands(op));
  types.items[operand] = type;
  return accepts_types(op, types.span);
}

// cast(op outs(y)) -> op outs(cast(y)), where the cast adds static sizes
bool cast_of_structured(Rewriter *rewriter, Op *op) {
  Value *source = op_operand(op, TENSOR_SOURCE);
  Op *producer = value_op(source);
  Type *type = op_result_type(op, 0);
  if (!linalg_methods(producer) || producer->block != op->block || !type_refines(type, value_type(source)))
    return false;
  size_t result = value_index(source), output = linalg_inputs(producer).size + result;
  if (!agrees_with_loops(producer, output, type)) return false;
  rewriter->at = point_before(producer);
  LOCAL_VEC(ValueVec, operands);
  values_append(&operands, op_operands(producer));
  operands.items[output] = shaped_build_cast(WITH_LOC(rewriter, op_loc(producer)), operands.items[output], type);
  Op *refined = linalg_clone_with_operands(rewriter, producer, values_of(operands));
  replace_with_casts(rewriter, producer, op_results(refined));
  return rewriter_replace_with_value(rewriter, op, op_result(refined, result));
}

static bool has_dynamic_tensor(const Op *op) {
  FOR_VALUES(operand, op_operands(op))
    if (value_type(operand)->kind == TYPE_TENSOR && !type_has_static_shape(value_type(operand))) return true;
  return false;
}

// Appends the first static size that an operand has for each loop, else DYNAMIC. Fails if an index is not just a loop,
// or if sizes disagree and the op would be invalid with these ranges.
static bool find_static_ranges(Op *op, const Nest *nest, IntVec *ranges) {
  while (ranges->size < nest->iterators.size) vec_push(ranges, DYNAMIC);
  bool agree = true;
  FOR_EACH(map, nest->maps) {
    if (!affine_map_is_projected_permutation(map, false)) return false;
    FOR_EACH(loop, affine_map_results(map)) {
      int64_t size = type_dim(op_operand_type(op, map_index), loop_index),
              *range = &ranges->items[affine_position(loop)];
      agree &= sizes_may_agree(size, *range);
      if (*range == DYNAMIC) *range = size;
    }
  }
  return agree || count_dynamic(ranges->span);
}

// op(x : tensor<?>, y : tensor<4>) -> op(cast(x) : tensor<4>, y), where one loop indexes both
bool refine_operand_shapes(Rewriter *rewriter, Op *op) {
  if (!op_region_count(op) || !linalg_methods(op) || !has_dynamic_tensor(op)) return false;
  LOCAL_NEST(nest, op);
  LOCAL_VEC(IntVec, ranges);
  if (!find_static_ranges(op, &nest, &ranges)) return false;
  LOCAL_VEC(ValueVec, operands);
  FOR_VALUES(operand, op_operands(op)) {
    LOCAL_VEC(IntVec, shape);
    FOR_EACH(loop, affine_map_results(nest.maps.items[operand_index])) {
      int64_t size = type_dim(value_type(operand), loop_index);
      vec_push(&shape, size == DYNAMIC ? ranges.items[affine_position(loop)] : size);
    }
    vec_push(&operands, shape.size
                            ? shaped_build_cast(rewriter, operand, type_with_shape(value_type(operand), shape.span))
                            : operand);
  }
  if (values_equal(values_of(operands), op_operands(op))) return false;
  return replace_with_casts(rewriter, op, op_results(linalg_clone_with_operands(rewriter, op, values_of(operands))));
}

// Moves the operands that are the same in every iteration into the body of a `linalg.generic`.
#include "dialect/arith/arith.h"
#include "dialect/linalg/transforms/transforms.h"
#include "dialect/tensor/tensor.h"

static bool is_fixed(AffineMap *map) {
  FOR_EACH(index, affine_map_results(map))
    if (!affine_is_constant(index)) return false;
  return true;
}

static Value *build_element(Rewriter *rewriter, Value *operand, AffineMap *map) {
  LOCAL_VEC(ValueVec, indices);
  FOR_EACH(index, affine_map_results(map)) vec_push(&indices, arith_build_index(rewriter, affine_value(index)));
  return linalg_is_indexed(value_type(operand)) ? tensor_build_extract(rewriter, operand, values_of(indices)) : operand;
}

// generic ins(t indexed by constants) { ^(x): ... } -> generic { x = extract(t); ... }
static bool inline_scalars(Rewriter *rewriter, Op *op) {
  if (!op->result_count) return false;
  LOCAL_NEST(nest, op);
  LOCAL_GENERIC_PARTS(parts);
  size_t input_count = linalg_inputs(op).size;
  FOR_EACH(map, nest.maps) {
    if (map_index >= input_count)
      generic_add_output(&parts, op_operand(op, map_index), map);
    else if (!is_fixed(map))
      generic_add_input(&parts, op_operand(op, map_index), map);
  }
  if (parts.input_count == input_count) return false;
  Op *generic = linalg_build_generic(rewriter, &parts, &nest.iterators);
  rewriter_clone_region(rewriter, op_region(op, 0), op_region(generic, 0), NULL, NULL);
  Block *body = op_body(generic, 0);
  rewriter->at = point_at_start(body);
  for (size_t i = input_count; i--;) {
    if (!is_fixed(nest.maps.items[i])) continue;
    value_replace_uses(block_arg(body, i), build_element(rewriter, op_operand(op, i), nest.maps.items[i]));
    block_erase_args(body, i, 1);
  }
  return rewriter_replace_with_op(rewriter, op, generic);
}

static PassResult run(UNUSED const Pass *pass, Op *op) {
  return run_patterns(op, PATTERN_LIST(PATTERN(&linalg_generic, inline_scalars)), NULL);
}

const PassDef linalg_inline_scalars_pass = {
    "linalg-inline-scalar-operands",
    "LinalgInlineScalarOperandsPass",
    "Read the inputs of linalg.generic that are the same in every iteration inside its body",
    .family = "Linalg",
    .dialects = DIALECTS(&linalg_dialect),
    .run = run,
};

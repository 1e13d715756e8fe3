// Turns elementwise ops on tensors into `linalg.generic`.
#include "dialect/linalg/transforms/transforms.h"
#include "dialect/tensor/tensor.h"
#include "ir/walk.h"
#include "rewrite/build.h"

// The first tensor among the operands of an elementwise op on ranked tensors and scalars; else NULL.
static Value *shape_source(const Op *op) {
  if (!op_has(op, ELEMENTWISE) || !op->result_count || op_region_count(op)) return NULL;
  Value *source = NULL;
  FOR_VALUES(operand, op_operands(op)) {
    if (type_is_shaped(value_type(operand)) && value_type(operand)->kind != TYPE_TENSOR) return NULL;
    if (!source && type_is_shaped(value_type(operand))) source = operand;
  }
  FOR_VALUES(result, op_results(op))
    if (value_type(result)->kind != TYPE_TENSOR) return NULL;
  return source;
}

// An operand of this type, or else a new tensor.
static Value *build_output(Rewriter *rewriter, Op *op, Type *type) {
  FOR_VALUES(operand, op_operands(op))
    if (value_type(operand) == type) return operand;
  LOCAL_VEC(ValueOrAttrVec, sizes);
  shaped_sizes(rewriter, shape_source(op), &sizes);
  return shaped_build_cast(rewriter, tensor_build_empty(rewriter, &sizes, type_element(type), type_encoding(type)),
                           type);
}

static void convert(Rewriter *rewriter, Op *op) {
  Loc loc = op_loc(op);
  AffineMap *identity = affine_map_identity(rewriter->context, type_rank(op_result_type(op, 0)));
  AffineMap *scalar_map = affine_map_with_results(identity, (AffineExprs){0});
  LOCAL_GENERIC_PARTS(parts);
  FOR_VALUES(operand, op_operands(op))
    generic_add_input(&parts, operand, type_is_tensor(value_type(operand)) ? identity : scalar_map);
  FOR_VALUES(result, op_results(op))
    generic_add_output(&parts, build_output(rewriter, op, value_type(result)), identity);
  Op *generic = linalg_build_generic(WITH_LOC(rewriter, loc), &parts, NULL);
  Block *body = linalg_add_body(op_region(generic, 0), op_operands(generic), true);
  rewriter_replace_all_uses(rewriter, op_results(op), op_results(generic));
  op_move(op, body, NULL);
  op_set_operands(op, values_slice(block_args(body), 0, op->operand_count));
  FOR_VALUES(result, op_results(op)) value_set_type(result, type_element(value_type(result)));
  rewriter->at = point_at_end(body);
  build(WITH_LOC(rewriter, loc), &linalg_yield, .operands = op_results(op));
}

static bool replace_if_folds(Rewriter *rewriter, Op *op) {
  LOCAL_VEC(ValueOrAttrVec, folded);
  LOCAL_VEC(ValueVec, values);
  vec_resize(&folded, op->result_count);
  return op_fold(op, NULL, folded.items) == FOLD_REPLACED &&
         rewriter_materialize_fold(rewriter, op, folded.items, &values) &&
         rewriter_replace(rewriter, op, values_of(values));
}

static PassResult run(UNUSED const Pass *pass, Op *root) {
  LOCAL_VEC(OpVec, ops);
  FOR_NESTED(op, root)
    if (shape_source(op)) vec_push(&ops, op);
  FOR_EACH(op, ops) {
    Rewriter rewriter = rewriter_before(op);
    if (!replace_if_folds(&rewriter, op)) convert(&rewriter, op);
  }
  return ops.size ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef elementwise_to_linalg_pass = {
    "convert-elementwise-to-linalg",
    "ConvertElementwiseToLinalgPass",
    "Turn elementwise operations on ranked tensors into linalg.generic",
    .family = "Linalg",
    .dialects = DIALECTS(&linalg_dialect),
    .run = run,
};

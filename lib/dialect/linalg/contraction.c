// Contractions: recognizing them, the roles of their loops, and the checks of the named ones.
#include "dialect/complex/complex.h"
#include "dialect/linalg/named.h"
#include "dialect/linalg/roles.h"
#include "interfaces/effects.h"

enum { LHS, RHS, OUTPUT };

// The value that conversions and other pure ops of one operand make `value` from. Dominance is not verified yet, so the
// search only moves up a block.
static Value *skip_unary_ops(Value *value) {
  Op *user = NULL;
  for (Op *op = value_op(value); op && op->operand_count == 1 && op_is_effect_free(op); op = value_op(value)) {
    if (user && (user->block != op->block || !op_is_before(op, user))) break;
    value = op_operand(op, 0);
    user = op;
  }
  return value;
}

// The other operand of a binary op, if one of them comes from `wanted`.
static Value *operand_beside(Op *op, Value *wanted) {
  if (!op || op->operand_count != 2) return NULL;
  Value *lhs = skip_unary_ops(op_operand(op, ARITH_LHS)), *rhs = skip_unary_ops(op_operand(op, ARITH_RHS));
  return lhs == wanted ? rhs : rhs == wanted ? lhs : NULL;
}

// Whether a body yields c + a * b.
static bool multiplies_and_adds(Block *body) {
  static const OpDef *const rings[][2] = {
      {&arith_addf, &arith_mulf}, {&arith_addi, &arith_muli}, {&arith_ori, &arith_andi}, {&complex_add, &complex_mul}};
  Op *sum = value_op(skip_unary_ops(op_operand(body->last, 0)));
  Value *addend = operand_beside(sum, block_arg(body, 2));
  Op *product = addend ? value_op(addend) : NULL;
  if (operand_beside(product, block_arg(body, 0)) != block_arg(body, 1)) return false;
  for (size_t i = 0; i < COUNT(rings); i++)
    if (op_is(sum, rings[i][0]) && op_is(product, rings[i][1])) return true;
  return false;
}

// Why a valid structured op is no contraction, or NULL.
static const char *contraction_problem(Op *op) {
  LOCAL_NEST(nest, op);
  if (linalg_inputs(op).size != 2 || linalg_outputs(op).size != 1) return "needs two inputs and one output";
  bool reduces = false;
  FOR_EACH(iterator, nest.iterators) reduces |= iterator == ITERATOR_REDUCTION;
  if (!reduces) return "needs a loop that is reduced";
  FOR_EACH(map, nest.maps)
    if (!affine_map_is_projected_permutation(map, false)) return "needs indexing maps that list distinct loops";
  return multiplies_and_adds(op_body(op, 0)) ? NULL : "needs a body that adds the product of its inputs to its output";
}

bool linalg_is_contraction(Op *op) { return !contraction_problem(op); }

bool verify_contraction(Op *op) {
  const char *problem = contraction_problem(op);
  return !problem || op_error(op, "%s", problem);
}

bool linalg_is_named_contraction(const Op *op) {
  if (op_def(op)->verify != named_verify) return false;
  bool (*verify)(Op *) = ((const NamedOp *)op_def(op)->data)->verify;
  return verify == verify_contraction || verify == verify_contract || verify == verify_matmul ||
         verify == verify_batch_matmul;
}

// A loop that is reduced indexes both inputs.
bool verify_contract(Op *op) {
  if (!verify_contraction(op)) return false;
  LOCAL_NEST(nest, op);
  FOR_EACH(iterator, nest.iterators) {
    bool in_lhs = indexes_once(nest.maps.items[LHS], iterator_index),
         in_rhs = indexes_once(nest.maps.items[RHS], iterator_index);
    if (iterator == ITERATOR_REDUCTION && !(in_lhs && in_rhs))
      return op_error(op, "loop %zu must index the output, or both inputs", iterator_index);
  }
  return true;
}

// Each input is indexed by some of the loops that the notation gives it, in any order, and by the last, which is
// reduced.
bool verify_matmul(Op *op) {
  if (!verify_contraction(op)) return false;
  LOCAL_NEST(nest, op);
  LOCAL_VEC(AffineMapVec, defaults);
  named_default_maps(op, &defaults);
  for (size_t input = LHS; input <= RHS; input++) {
    FOR_EACH(loop, affine_map_results(nest.maps.items[input])) {
      if (!affine_map_uses(defaults.items[input], loop))
        return op_error(op, "input #%zu cannot be indexed by %T", input, loop);
    }
    if (!indexes_once(nest.maps.items[input], nest.iterators.size - 1))
      return op_error(op, "input #%zu must be indexed by the reduction, d%zu", input, nest.iterators.size - 1);
  }
  return true;
}

// The output is as the notation has it, an input has the batch first if at all, and one that lacks a dimension is not
// transposed.
bool verify_batch_matmul(Op *op) {
  if (!verify_matmul(op)) return false;
  LOCAL_NEST(nest, op);
  LOCAL_VEC(AffineMapVec, defaults);
  named_default_maps(op, &defaults);
  if (nest.maps.items[OUTPUT] != defaults.items[OUTPUT])
    return op_error(op, "needs its output to be indexed by %T", attr_affine_map(defaults.items[OUTPUT]));
  for (size_t input = LHS; input <= RHS; input++) {
    AffineExprs given = affine_map_results(nest.maps.items[input]), usual = affine_map_results(defaults.items[input]);
    if (indexes_once(nest.maps.items[input], 0) && given.items[0] != usual.items[0])
      return op_error(op, "input #%zu must have the batch, d0, as its first index", input);
    if (given.size == 2 && given.items[0] == usual.items[2])
      return op_error(op, "input #%zu cannot be both broadcast and transposed", input);
  }
  return true;
}

ContractionRole linalg_contraction_role(AffineMap *const maps[3], size_t loop, IteratorType iterator) {
  bool in_lhs = indexes_once(maps[LHS], loop), in_rhs = indexes_once(maps[RHS], loop);
  if (iterator == ITERATOR_REDUCTION) return in_lhs && in_rhs ? CONTRACTION_K : CONTRACTION_NONE;
  if (!indexes_once(maps[OUTPUT], loop)) return CONTRACTION_NONE;
  if (in_lhs) return in_rhs ? CONTRACTION_BATCH : CONTRACTION_M;
  return in_rhs ? CONTRACTION_N : CONTRACTION_NONE;
}

bool linalg_contraction_iterators(AffineMap *const maps[3], IteratorVec *iterators) {
  unsigned count = affine_dim_count(maps[OUTPUT]);
  if (affine_dim_count(maps[LHS]) != count || affine_dim_count(maps[RHS]) != count ||
      !affine_map_is_projected_permutation(maps[OUTPUT], false))
    return false;
  for (size_t loop = 0; loop < count; loop++)
    vec_push(iterators, indexes_once(maps[OUTPUT], loop) ? ITERATOR_PARALLEL : ITERATOR_REDUCTION);
  return true;
}

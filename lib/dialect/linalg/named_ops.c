// The named ops, with the checks and patterns that are particular to some.
#include "dialect/complex/complex.h"
#include "dialect/linalg/named.h"
#include "ir/effects.h"

#define CAST_ATTR "cast: TypeFn?"
#define MAPS_ATTR "indexing_maps: Array<AffineMap>?"

enum { SOURCE, DESTINATION }; // the operands of `fill` and `copy`

// copy ins(x) outs(x) -> x, or nothing on buffers
static bool remove_self_copy(Rewriter *rewriter, Op *op) {
  if (op_operand(op, SOURCE) != op_operand(op, DESTINATION)) return false;
  return op->result_count ? rewriter_replace(rewriter, op, linalg_inputs(op)) : rewriter_erase(rewriter, op);
}

// copy ins(fill x) outs(y) -> fill ins(x) outs(y), unless the copy converts
static bool fill_instead_of_copy(Rewriter *rewriter, Op *op) {
  Op *fill = value_op_if(op_operand(op, SOURCE), &linalg_fill);
  Value *output = op_operand(op, DESTINATION);
  if (!fill || op_operand_type(fill, SOURCE) != type_element(value_type(output))) return false;
  return rewriter_replace_with_op(
      rewriter, op, linalg_build_named(rewriter, &linalg_fill, op_loc(op), linalg_inputs(fill), output, (Attrs){0}));
}

// copy ins(x) outs(fill outs(y)) -> copy ins(x) outs(y)
static bool skip_overwritten_fill(Rewriter *rewriter, Op *op) {
  Op *fill = value_op_if(op_operand(op, DESTINATION), &linalg_fill);
  if (!fill) return false;
  Op *copy = op_clone(op, NULL);
  op_set_operand(copy, DESTINATION, op_operand(fill, DESTINATION));
  copy->discardable = NULL;
  return rewriter_replace_with_op(rewriter, op, rewriter_insert(rewriter, copy));
}

const OpDef linalg_copy = {
    NAMED_OP("linalg.copy", "{" CAST_ATTR "}", "O[...] = cast(I[...])"),
    .patterns = PATTERNS(remove_self_copy, fill_instead_of_copy, skip_overwritten_fill),
};

static bool verify_fill(Op *op) {
  Type *value = op_operand_type(op, SOURCE), *element = type_element(op_operand_type(op, DESTINATION));
  if (linalg_is_indexed(value)) return op_error(op, "fills with a scalar, not with %T", value);
  return value == element || op_error(op, "has output elements of type %T, but fills them with %T", element, value);
}

const OpDef linalg_fill = {NAMED_OP("linalg.fill", "", "O[...] = value", verify_fill)};

// The value that conversions and other pure ops of one operand make `value` from. Dominance is not verified yet, so the
// search only moves up a block.
static Value *skip_unary_ops(Value *value) {
  for (Op *op, *user = NULL; (op = value_op(value)) && op->operand_count == 1 && op_is_effect_free(op); user = op) {
    if (user && (user->block != op->block || !op_is_before(op, user))) break;
    value = op_operand(op, 0);
  }
  return value;
}

// The other operand of a binary op, if one of them comes from `wanted`.
static Value *operand_beside(Op *op, Value *wanted) {
  if (!op || op->operand_count != 2) return NULL;
  Value *lhs = skip_unary_ops(op_operand(op, 0)), *rhs = skip_unary_ops(op_operand(op, 1));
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

static bool verify_contraction(Op *op) {
  LOCAL_VEC(AffineMapVec, maps);
  linalg_methods(op)->maps(op, &maps);
  FOR_EACH(map, maps)
    if (!affine_map_is_projected_permutation(map, false))
      return op_error(op, "indexing map #%zu must list distinct loops", map_index);
  return multiplies_and_adds(op_body(op, 0)) ||
         op_error(op, "needs a body that adds the product of its inputs to its output");
}

enum { MATMUL_K = 2 };

// An input may be transposed, or be a vector along the reduction.
static bool verify_matmul(Op *op) {
  if (!verify_contraction(op)) return false;
  LOCAL_VEC(AffineMapVec, maps);
  LOCAL_VEC(AffineMapVec, defaults);
  linalg_methods(op)->maps(op, &maps);
  named_default_maps(op, &defaults);
  for (size_t input = 0; input < linalg_inputs(op).size; input++) {
    FOR_EACH(loop, affine_map_results(maps.items[input])) {
      if (!affine_map_uses(defaults.items[input], loop))
        return op_error(op, "input #%zu cannot be indexed by %T", input, loop);
    }
    if (!affine_map_uses(maps.items[input], affine_dim(op_context(op), MATMUL_K)))
      return op_error(op, "input #%zu must be indexed by the reduction, d2", input);
  }
  return true;
}

const OpDef linalg_matmul = {
    NAMED_OP("linalg.matmul", "{" MAPS_ATTR ", " CAST_ATTR "}", "C[m, n] += cast(A[m, k]) * cast(B[k, n])",
             verify_matmul),
};

// Puts affine loops under run-time tests.
#include "dialect/affine/transforms/guard.h"

#include "dialect/affine/internal.h"
#include "interfaces/unique.h"
#include "rewrite/build.h"

Op *affine_guarded(const Op *op) {
  if (!op_is(op, &affine_if) || op->operand_count != 1 || !op_body(op, AFFINE_IF_ELSE_REGION)) return NULL;
  Op *flag = value_op_if(op_operand(op, 0), &arith_index_castui);
  return flag && type_is_bool(op_operand_type(flag, ARITH_IN)) ? op_body(op, AFFINE_IF_THEN_REGION)->first : NULL;
}

Op *affine_guard_place(Op *loop) {
  Op *place = loop;
  while (affine_guarded(op_parent(place))) place = op_parent(place);
  return place;
}

bool affine_can_guard(const OverlapTest *test, Values operands) {
  FOR_VALUES(operand, operands)
    if (op_contains(test->place, block_parent_op(value_block(operand)))) return false;
  return !test->has_failed && op_has(op_parent(test->place), AFFINE_SCOPE) && body_can_be_copied(test->place);
}

static Value *build_flag(const OverlapTest *test, Value *condition) {
  Rewriter rewriter = rewriter_before(test->place);
  if (test->pairs.size) {
    Value *apart = overlap_test_build(&rewriter, test);
    condition = condition ? build_from(&rewriter, &arith_andi, condition, apart) : apart;
  }
  return build_as(&rewriter, &arith_index_castui, type_index(rewriter.context), condition);
}

// s0 - 1 >= 0
static Attr *flag_is_set(Context *context) {
  AffineExpr *excess = affine_binary_int(AFFINE_ADD, affine_symbol(context, 0), -1);
  return attr_integer_set(integer_set(context, 0, 1, EXPRS(excess), &(bool){false}));
}

static void fill_branch(Rewriter *rewriter, Region *branch, Op *loop) {
  rewriter_create_block(rewriter, branch, NULL, (Types){0});
  op_move(loop, branch->first, NULL);
  build(rewriter, &affine_yield, .operands = op_results(loop));
}

void affine_guard(Op *loop, const OverlapTest *test, Value *condition) {
  if (!condition && !test->pairs.size) return;
  Value *flag = build_flag(test, condition);
  Rewriter rewriter = rewriter_before(loop);
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, op_results(loop));
  Op *guard = build(&rewriter, &affine_if, .operands = VALUES(flag), .types = types.span,
                    .attrs = ATTRS(flag_is_set(rewriter.context)));
  rewriter_replace_all_uses(&rewriter, op_results(loop), op_results(guard));
  fill_branch(&rewriter, op_region(guard, AFFINE_IF_ELSE_REGION), op_clone(loop, NULL));
  fill_branch(&rewriter, op_region(guard, AFFINE_IF_THEN_REGION), loop);
}

// Which affine ops cannot trap, and so may run where they otherwise would not.
#include "analysis/ranges.h"
#include "dialect/affine/internal.h"

bool affine_divisors_are_positive(AffineExprs exprs, unsigned dim_count, Values operands) {
  FOR_EACH(root, exprs) {
    for (AffineExpr *expr = root; affine_is_binary(expr); expr = affine_lhs(expr)) {
      if (!affine_divisors_are_positive(EXPRS(affine_rhs(expr)), dim_count, operands)) return false;
      if (expr->kind >= AFFINE_MOD && range_of_expr(affine_rhs(expr), dim_count, operands).least < 1) return false;
    }
  }
  return true;
}

static bool for_bound_cannot_trap(Op *loop, size_t side) {
  return affine_map_is_speculatable(affine_loop_bound(loop, side), op_group(loop, side));
}

static bool parallel_bounds_cannot_trap(Op *loop, size_t side) {
  return affine_map_is_speculatable(attr_map_value(op_attr(loop, side)), affine_parallel_operands(loop, side));
}

bool affine_control_cannot_trap(Op *op) {
  if (op_is(op, &affine_for))
    return for_bound_cannot_trap(op, AFFINE_FOR_LOWER_BOUND_OPERANDS) &&
           for_bound_cannot_trap(op, AFFINE_FOR_UPPER_BOUND_OPERANDS);
  if (op_is(op, &affine_parallel))
    return parallel_bounds_cannot_trap(op, AFFINE_PARALLEL_LOWER_BOUNDS_MAP) &&
           parallel_bounds_cannot_trap(op, AFFINE_PARALLEL_UPPER_BOUNDS_MAP);
  IntegerSet *set = attr_set_value(op_attr(op, AFFINE_IF_CONDITION));
  return affine_divisors_are_positive(integer_set_constraints(set), affine_dim_count(set), op_operands(op));
}

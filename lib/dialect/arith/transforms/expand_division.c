// Rounding divisions in terms of truncating ones.
#include "dialect/arith/arith.h"

#define APPLY(def, ...) BUILD_VALUE(rewriter, def, loc, .operands = VALUES(__VA_ARGS__))

// ceildivui(a, b) -> a == 0 ? 0 : (a - 1) / b + 1
static Value *expand_unsigned(Rewriter *rewriter, Loc loc, Value *a, Value *b) {
  Value *zero = arith_build_int(rewriter, loc, value_type(a), 0),
        *is_zero = arith_build_cmpi(rewriter, loc, CMPI_EQ, a, zero);
  Value *one = arith_build_int(rewriter, loc, value_type(a), 1);
  return APPLY(&arith_select, is_zero, zero,
               APPLY(&arith_addi, APPLY(&arith_divui, APPLY(&arith_subi, a, one), b), one));
}

// ceildivsi(a, b) -> a / b + 1, if that is not exact and the signs agree
// floordivsi(a, b) -> a / b - 1, if that is not exact and the signs differ
static Value *expand_signed(Rewriter *rewriter, Loc loc, Value *a, Value *b, bool up) {
  Type *type = value_type(a);
  Value *zero = up ? arith_build_int(rewriter, loc, type, 0) : NULL,
        *step = up ? arith_build_int(rewriter, loc, type, 1) : NULL;
  Value *quotient = APPLY(&arith_divsi, a, b);
  Value *is_inexact = arith_build_cmpi(rewriter, loc, CMPI_NE, a, APPLY(&arith_muli, quotient, b));
  if (!up) zero = arith_build_int(rewriter, loc, type, 0);
  Value *a_sign = arith_build_cmpi(rewriter, loc, CMPI_SLT, a, zero),
        *b_sign = arith_build_cmpi(rewriter, loc, CMPI_SLT, b, zero);
  Value *rounds =
      APPLY(&arith_andi, is_inexact, arith_build_cmpi(rewriter, loc, up ? CMPI_EQ : CMPI_NE, a_sign, b_sign));
  if (!up) step = arith_build_int(rewriter, loc, type, -1);
  return APPLY(&arith_select, rounds, APPLY(&arith_addi, quotient, step), quotient);
}

bool arith_expand_division(Rewriter *rewriter, Op *op) {
  if (!constant_of(op_result_type(op, 0), 0)) return false;
  Value *a = arith_lhs(op), *b = arith_rhs(op);
  return rewriter_replace_with_value(rewriter, op,
                                     op_is(op, &arith_ceildivui)
                                         ? expand_unsigned(rewriter, op_loc(op), a, b)
                                         : expand_signed(rewriter, op_loc(op), a, b, op_is(op, &arith_ceildivsi)));
}

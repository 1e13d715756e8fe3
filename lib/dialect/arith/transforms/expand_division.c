// Rounding divisions in terms of truncating ones.
#include "dialect/arith/arith.h"
#include "rewrite/build.h"

// ceildivui(a, b) -> a == 0 ? 0 : (a - 1) / b + 1
static Value *expand_unsigned(Rewriter *rewriter, Value *a, Value *b) {
  Value *zero = arith_build_int(rewriter, value_type(a), 0), *is_zero = arith_build_cmpi(rewriter, CMPI_EQ, a, zero);
  Value *one = arith_build_int(rewriter, value_type(a), 1);
  return build_from(rewriter, &arith_select, is_zero, zero,
                    build_from(rewriter, &arith_addi,
                               build_from(rewriter, &arith_divui, build_from(rewriter, &arith_subi, a, one), b), one));
}

// ceildivsi(a, b) -> a / b + 1, if that is not exact and the signs agree
// floordivsi(a, b) -> a / b - 1, if that is not exact and the signs differ
static Value *expand_signed(Rewriter *rewriter, Value *a, Value *b, bool up) {
  Type *type = value_type(a);
  Value *zero = up ? arith_build_int(rewriter, type, 0) : NULL, *step = up ? arith_build_int(rewriter, type, 1) : NULL;
  Value *quotient = build_from(rewriter, &arith_divsi, a, b);
  Value *is_inexact = arith_build_cmpi(rewriter, CMPI_NE, a, build_from(rewriter, &arith_muli, quotient, b));
  if (!up) zero = arith_build_int(rewriter, type, 0);
  Value *a_sign = arith_build_cmpi(rewriter, CMPI_SLT, a, zero),
        *b_sign = arith_build_cmpi(rewriter, CMPI_SLT, b, zero);
  Value *rounds =
      build_from(rewriter, &arith_andi, is_inexact, arith_build_cmpi(rewriter, up ? CMPI_EQ : CMPI_NE, a_sign, b_sign));
  if (!up) step = arith_build_int(rewriter, type, -1);
  return build_from(rewriter, &arith_select, rounds, build_from(rewriter, &arith_addi, quotient, step), quotient);
}

bool arith_expand_division(Rewriter *rewriter, Op *op) {
  if (!constant_of(op_result_type(op, 0), 0)) return false;
  Value *a = arith_lhs(op), *b = arith_rhs(op);
  return rewriter_replace_with_value(rewriter, op,
                                     op_is(op, &arith_ceildivui)
                                         ? expand_unsigned(rewriter, a, b)
                                         : expand_signed(rewriter, a, b, op_is(op, &arith_ceildivsi)));
}

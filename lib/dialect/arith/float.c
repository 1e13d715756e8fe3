// Floating-point arithmetic.
#include "dialect/arith/helpers.h"

#include <math.h>

static bool negate(Calculator *c) {
  return !float_formats[c->a.real.kind].only_positive && calculated_float(c, float_neg(c->a.real));
}

// -(-x) -> x
static FoldStatus fold_negf(Fold *fold) {
  Op *negf = value_op_if(op_operand(fold->op, ARITH_IN), &arith_negf);
  return negf ? fold_to_value(fold, op_operand(negf, ARITH_IN)) : fold_elements(fold, negate);
}

const OpDef arith_negf = {
    .name = "arith.negf",
    FLOAT_UNARY,
    .traits = PURE | ELEMENTWISE,
    .fold = fold_negf,
};

// x op identity -> x
static FoldStatus fold_with_identity(Fold *fold, double identity, FloatFunction function) {
  if (match_double(fold->constants[ARITH_RHS], identity)) return fold_to_operand(fold, ARITH_LHS);
  return fold_floats(fold, function);
}

static FoldStatus fold_addf(Fold *fold) { return fold_with_identity(fold, -0.0, float_add); }
static FoldStatus fold_subf(Fold *fold) { return fold_with_identity(fold, +0.0, float_sub); }
static FoldStatus fold_divf(Fold *fold) { return fold_with_identity(fold, 1.0, float_div); }
static FoldStatus fold_remf(Fold *fold) { return fold_floats(fold, float_mod); }

// x * 1 -> x;  x * 0 -> 0 with nnan and nsz
static FoldStatus fold_mulf(Fold *fold) {
  Float rhs;
  if (has_fastmath(fold->op, ARITH_FLAGS, FASTMATH_NNAN | FASTMATH_NSZ) &&
      match_float(fold->constants[ARITH_RHS], &rhs) && float_is_zero(rhs))
    return fold_to_operand(fold, ARITH_RHS);
  return fold_with_identity(fold, 1.0, float_mul);
}

// max(x, x) -> x;  max(x, -inf) -> x
static FoldStatus fold_maximumf(Fold *fold) {
  if (has_equal_operands(fold->op)) return fold_to_operand(fold, ARITH_RHS);
  return fold_with_identity(fold, -INFINITY, float_maximum);
}

// min(x, x) -> x;  min(x, +inf) -> x
static FoldStatus fold_minimumf(Fold *fold) {
  if (has_equal_operands(fold->op)) return fold_to_operand(fold, ARITH_RHS);
  return fold_with_identity(fold, INFINITY, float_minimum);
}

// maxnum(x, x) -> x;  maxnum(x, NaN) -> x;  and likewise for minnum
static FoldStatus fold_extreme_number(Fold *fold) {
  Float rhs;
  if (has_equal_operands(fold->op) || (match_float(fold->constants[ARITH_RHS], &rhs) && float_is_nan(rhs)))
    return fold_to_operand(fold, ARITH_LHS);
  return fold_floats(fold, op_is(fold->op, &arith_maxnumf) ? float_max_number : float_min_number);
}

// -a * -b -> a * b;  -a / -b -> a / b
static bool cancel_negations(Rewriter *rewriter, Op *op) {
  Op *lhs = value_op_if(arith_lhs(op), &arith_negf);
  Op *rhs = lhs ? value_op_if(arith_rhs(op), &arith_negf) : NULL;
  if (!rhs) return false;
  return replace_with_new(WITH_LOC(rewriter, MATCHED(op, lhs, rhs)), op, op_def(op),
                          .operands = VALUES(op_operand(lhs, ARITH_IN), op_operand(rhs, ARITH_IN)),
                          .attrs = op_slots(op));
}

#define BINARY(mnemonic, more_traits, ...)                                                                             \
  const OpDef arith_##mnemonic = {                                                                                     \
      .name = "arith." #mnemonic, FLOAT_BINARY, .traits = PURE | ELEMENTWISE | more_traits, __VA_ARGS__}

BINARY(addf, COMMUTATIVE, .fold = fold_addf);
BINARY(subf, 0, .fold = fold_subf);
BINARY(mulf, COMMUTATIVE, .fold = fold_mulf, .patterns = PATTERNS(cancel_negations));
BINARY(divf, 0, .fold = fold_divf, .patterns = PATTERNS(cancel_negations));
BINARY(remf, 0, .fold = fold_remf);
BINARY(maximumf, COMMUTATIVE, .fold = fold_maximumf);
BINARY(minimumf, COMMUTATIVE, .fold = fold_minimumf);
BINARY(maxnumf, COMMUTATIVE, .fold = fold_extreme_number);
BINARY(minnumf, COMMUTATIVE, .fold = fold_extreme_number);

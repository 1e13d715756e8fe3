// The ops that compute with complex numbers, or with their parts.
#include "dialect/complex/complex.h"

#include "dialect/arith/helpers.h"
#include "rewrite/build.h"

#define COMPLEX_UNARY(result)                                                                                          \
  .signature = "(complex: T) -> (" result ") " FASTMATH_ATTR " where T: Complex<Float>",                               \
  .format = "$complex " FASTMATH_SYNTAX " attr-dict `:` type($complex)", .traits = PURE | ELEMENTWISE

// create(re(z), im(z)) -> z
static FoldStatus fold_create(Fold *fold) {
  Op *re = value_op_if(op_operand(fold->op, COMPLEX_REAL), &complex_re);
  Op *im = value_op_if(op_operand(fold->op, COMPLEX_IMAGINARY), &complex_im);
  return re && im && op_operand(re, ARITH_IN) == op_operand(im, ARITH_IN)
             ? fold_to_value(fold, op_operand(re, ARITH_IN))
             : FOLD_FAILED;
}

const OpDef complex_create = {
    .name = "complex.create",
    .signature = "(real: ElementOf<T>, imaginary: ElementOf<T>) -> (complex: T) where T: Complex<Float>",
    .format = "$real `,` $imaginary attr-dict `:` type($complex)",
    .traits = PURE,
    .fold = fold_create,
};

static size_t part_taken(Op *op) { return op_is(op, &complex_re) ? COMPLEX_REAL : COMPLEX_IMAGINARY; }

// re(create(a, b)) -> a;  im(create(a, b)) -> b
static FoldStatus fold_part(Fold *fold) {
  Attr *constant = fold->constants[ARITH_IN];
  if (complex_is_constant(constant, op_operand_type(fold->op, ARITH_IN)))
    return fold_to_attr(fold, attr_items(constant).items[part_taken(fold->op)]);
  Op *create = value_op_if(op_operand(fold->op, ARITH_IN), &complex_create);
  return create ? fold_to_value(fold, op_operand(create, part_taken(fold->op))) : FOLD_FAILED;
}

// re(-create(a, b)) -> -a;  im(-create(a, b)) -> -b
static bool part_of_negation(Rewriter *rewriter, Op *op) {
  Op *neg = value_op_if(op_operand(op, ARITH_IN), &complex_neg);
  Op *create = neg ? value_op_if(op_operand(neg, ARITH_IN), &complex_create) : NULL;
  return create && replace_with_new(rewriter, op, &arith_negf, .operands = VALUES(op_operand(create, part_taken(op))));
}

const OpDef complex_re = {
    .name = "complex.re",
    COMPLEX_UNARY("real: ElementOf<T>"),
    .fold = fold_part,
    .patterns = PATTERNS(part_of_negation),
};

const OpDef complex_im = {
    .name = "complex.im",
    COMPLEX_UNARY("imaginary: ElementOf<T>"),
    .fold = fold_part,
    .patterns = PATTERNS(part_of_negation),
};

typedef struct Parts {
  Float real, imaginary;
} Parts;

// Whether `constant`, which may be NULL, is a number of the type that `op` gives.
static bool match_parts(Op *op, Attr *constant, Parts *parts) {
  if (!complex_is_constant(constant, op_result_type(op, 0))) return false;
  Attr *const *items = attr_items(constant).items;
  *parts = (Parts){attr_float_value(items[COMPLEX_REAL]), attr_float_value(items[COMPLEX_IMAGINARY])};
  return true;
}

static Parts apply(Op *sum, Parts a, Parts b) {
  FloatFunction function = op_is(sum, &complex_add) ? float_add : float_sub;
  return (Parts){function(a.real, b.real), function(a.imaginary, b.imaginary)};
}

static bool parts_equal(Parts a, Parts b) { return a.real.bits == b.real.bits && a.imaginary.bits == b.imaginary.bits; }

// Whether the sum or difference `op` undoes the opposite `inner`, with the same `b`. Rounding can prevent that, so
// either both allow reassociation, or the operands are known.
static bool undoes(Op *op, Op *inner, Value *b) {
  if (!inner || arith_rhs(inner) != b) return false;
  if (has_fastmath(op, ARITH_FLAGS, FASTMATH_REASSOC) && has_fastmath(inner, ARITH_FLAGS, FASTMATH_REASSOC))
    return true;
  Parts x, y;
  return match_parts(op, value_constant(arith_lhs(inner)), &x) && match_parts(op, value_constant(b), &y) &&
         parts_equal(apply(op, apply(inner, x, y), y), x);
}

// z + 0 -> z;  z - 0 -> z;  unless that could change the sign of a zero
static FoldStatus fold_zero_term(Fold *fold) {
  Op *op = fold->op;
  Parts zero, z;
  if (!match_parts(op, fold->constants[ARITH_RHS], &zero) || !float_is_zero(zero.real) ||
      !float_is_zero(zero.imaginary))
    return FOLD_FAILED;
  if (!match_parts(op, fold->constants[ARITH_LHS], &z)) // the worst case
    z.real = z.imaginary = float_with_sign(zero.real, true);
  bool is_identity = has_fastmath(op, ARITH_FLAGS, FASTMATH_NSZ) || parts_equal(apply(op, z, zero), z);
  return is_identity ? fold_to_operand(fold, ARITH_LHS) : FOLD_FAILED;
}

// (a - b) + b -> a;  b + (a - b) -> a
static FoldStatus fold_add(Fold *fold) {
  for (size_t side = ARITH_LHS; side <= ARITH_RHS; side++) {
    Op *sub = value_op_if(op_operand(fold->op, side), &complex_sub);
    if (undoes(fold->op, sub, op_operand(fold->op, !side))) return fold_to_value(fold, arith_lhs(sub));
  }
  return fold_zero_term(fold);
}

// (a + b) - b -> a
static FoldStatus fold_sub(Fold *fold) {
  Op *add = value_op_if(arith_lhs(fold->op), &complex_add);
  return undoes(fold->op, add, arith_rhs(fold->op)) ? fold_to_value(fold, arith_lhs(add)) : fold_zero_term(fold);
}

static bool is_one(Op *op, Attr *constant) {
  Parts z;
  return match_parts(op, constant, &z) && float_is(z.real, 1) && float_is_zero(z.imaginary);
}

static bool has_unit_rhs(Fold *fold) { return is_one(fold->op, fold->constants[ARITH_RHS]); }

static bool is_ordinary(Parts z) {
  return float_class(z.real) == FLOAT_FINITE && float_class(z.imaginary) == FLOAT_FINITE;
}

// z * 1 -> z, unless a part may be zero or not finite: each is also multiplied by 0, and added to the other
static FoldStatus fold_mul(Fold *fold) {
  Parts z;
  bool is_safe = has_fastmath(fold->op, ARITH_FLAGS, FASTMATH_NNAN | FASTMATH_NSZ) ||
                 (match_parts(fold->op, fold->constants[ARITH_LHS], &z) && is_ordinary(z));
  return is_safe && has_unit_rhs(fold) ? fold_to_operand(fold, ARITH_LHS) : FOLD_FAILED;
}

// z / 1 -> z, since a real divisor divides each part alone
static FoldStatus fold_div(Fold *fold) { return has_unit_rhs(fold) ? fold_to_operand(fold, ARITH_LHS) : FOLD_FAILED; }

#define BINARY(mnemonic, fold_hook)                                                                                    \
  const OpDef complex_##mnemonic = {                                                                                   \
      .name = "complex." #mnemonic,                                                                                    \
      .signature = "(lhs: T, rhs: T) -> (result: T) " FASTMATH_ATTR " where T: Complex<Float>",                        \
      .format = "$lhs `,` $rhs " FASTMATH_SYNTAX " attr-dict `:` type($result)",                                       \
      .traits = PURE | ELEMENTWISE,                                                                                    \
      .fold = fold_hook,                                                                                               \
  }

BINARY(add, fold_add);
BINARY(sub, fold_sub);
BINARY(mul, fold_mul);
BINARY(div, fold_div);
BINARY(pow, NULL);
BINARY(atan2, NULL);

// The operand of the op of this kind that gives the operand of `op`, or NULL.
static Value *operand_before(Op *op, const OpDef *def) {
  Op *inner = value_op_if(op_operand(op, ARITH_IN), def);
  return inner ? op_operand(inner, ARITH_IN) : NULL;
}

// -(-z) -> z;  conj(conj(z)) -> z
static FoldStatus fold_involution(Fold *fold) {
  return fold_to_value(fold, operand_before(fold->op, op_def(fold->op)));
}

// exp(log(z)) -> z;  log(exp(z)) -> z;  with reassociation, or for the number 1. Other numbers may overflow on the
// way, lose digits, or leave the logarithm's principal branch.
static FoldStatus fold_inverse(Fold *fold) {
  Value *z = operand_before(fold->op, op_is(fold->op, &complex_exp) ? &complex_log : &complex_exp);
  if (!z || has_fastmath(fold->op, ARITH_FLAGS, FASTMATH_REASSOC)) return fold_to_value(fold, z);
  return is_one(fold->op, value_constant(z)) ? fold_to_value(fold, z) : FOLD_FAILED;
}

#define UNARY(mnemonic, result_type, fold_hook)                                                                        \
  const OpDef complex_##mnemonic = {                                                                                   \
      .name = "complex." #mnemonic, COMPLEX_UNARY("result: " result_type), .fold = fold_hook}

UNARY(abs, "ElementOf<T>", NULL);
UNARY(angle, "ElementOf<T>", NULL);
UNARY(neg, "T", fold_involution);
UNARY(conj, "T", fold_involution);
UNARY(sign, "T", NULL);
UNARY(sqrt, "T", NULL);
UNARY(rsqrt, "T", NULL);
UNARY(exp, "T", fold_inverse);
UNARY(expm1, "T", NULL);
UNARY(log, "T", fold_inverse);
UNARY(log1p, "T", NULL);
UNARY(sin, "T", NULL);
UNARY(cos, "T", NULL);
UNARY(tan, "T", NULL);
UNARY(tanh, "T", NULL);

#define COMPARISON                                                                                                     \
  .signature = "(lhs: T, rhs: T) -> (result: i1) where T: Complex<Float>",                                             \
  .format = "$lhs `,` $rhs attr-dict `:` type($lhs)", .traits = PURE | ELEMENTWISE

const OpDef complex_eq = {.name = "complex.eq", COMPARISON};
const OpDef complex_neq = {.name = "complex.neq", COMPARISON};

const OpDef complex_powi = {
    .name = "complex.powi",
    .signature = "(lhs: T, rhs: SignlessInteger) -> (result: T) {fastmath: FastMath?} where T: Complex<Float>",
    .format = "$lhs `,` $rhs " FASTMATH_SYNTAX " attr-dict `:` type($result) `,` type($rhs)",
    .traits = PURE | ELEMENTWISE,
};

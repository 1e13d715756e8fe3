// Addition and multiplication that also give what does not fit in the result.
#include "dialect/arith/helpers.h"
#include "rewrite/build.h"

COMMON_POSITION(LOW, ARITH_MULSI_EXTENDED_LOW, ARITH_MULUI_EXTENDED_LOW, ARITH_ADDUI_EXTENDED_SUM);
COMMON_POSITION(HIGH, ARITH_MULSI_EXTENDED_HIGH, ARITH_MULUI_EXTENDED_HIGH, ARITH_ADDUI_EXTENDED_OVERFLOW);

static FoldStatus fold_to_pair(Fold *fold, ValueOrAttr low, Attr *high) {
  if (!high) return FOLD_FAILED;
  fold->results[LOW] = low;
  fold->results[HIGH] = (ValueOrAttr){.attr = high};
  return FOLD_REPLACED;
}

static FoldStatus fold_to_lhs_and_zero(Fold *fold) {
  return fold_to_pair(fold, (ValueOrAttr){.value = arith_lhs(fold->op)},
                      constant_of(op_result_type(fold->op, HIGH), 0));
}

static FoldStatus fold_constants(Fold *fold, IntFunction low, Calculation high) {
  if (!fold_ints(fold, low)) return FOLD_FAILED;
  return fold_to_pair(fold, fold->results[LOW], calculate_result(fold, HIGH, high));
}

static bool carry(Calculator *c) {
  return calculated_bool(c, wide_compare(wide_add(c->arena, c->a.integer, c->b.integer), c->a.integer, false) < 0);
}

// x + 0 -> x, false
static FoldStatus fold_add(Fold *fold) {
  return match_zero(fold->constants[ARITH_RHS]) ? fold_to_lhs_and_zero(fold) : fold_constants(fold, wide_add, carry);
}

static bool high_half(Calculator *c) {
  bool is_signed = op_is(c->op, &arith_mulsi_extended);
  unsigned width = c->a.integer.width;
  Wide product = wide_mul(c->arena, wide_resize(c->arena, c->a.integer, 2 * width, is_signed),
                          wide_resize(c->arena, c->b.integer, 2 * width, is_signed));
  return calculated_int(c, wide_resize(c->arena, wide_shift_right(c->arena, product, width, false), width, false));
}

// x * 0 -> 0, 0;  unsigned x * 1 -> x, 0
static FoldStatus fold_mul(Fold *fold) {
  Attr *rhs = fold->constants[ARITH_RHS];
  if (match_zero(rhs)) return fold_to_pair(fold, (ValueOrAttr){.attr = rhs}, rhs);
  if (op_is(fold->op, &arith_mului_extended) && match_one(rhs)) return fold_to_lhs_and_zero(fold);
  return fold_constants(fold, wide_mul, high_half);
}

// With the second result unused: -> the plain addition or multiplication
static bool drop_unused_high(Rewriter *rewriter, Op *op) {
  if (value_is_used(op_result(op, HIGH))) return false;
  const OpDef *plain = op_is(op, &arith_addui_extended) ? &arith_addi : &arith_muli;
  rewriter_replace_uses(rewriter, op_result(op, LOW), build_value(rewriter, plain, .operands = op_operands(op)));
  return rewriter_erase(rewriter, op);
}

// signed x * 1 -> x, extsi(x < 0)
static bool multiply_by_one(Rewriter *rewriter, Op *op) {
  Value *x = arith_lhs(op), *one = arith_rhs(op);
  Type *type = value_type(x), *element = type_element_or_self(type);
  if (!match_one(value_constant(one)) || type_is_index(element) || type_is_bool(element)) return false;
  Value *negative = arith_build_cmpi(rewriter, CMPI_SLT, x, arith_build_int(rewriter, type, 0));
  Value *high = build_as(rewriter, &arith_extsi, type, negative);
  return rewriter_replace(rewriter, op, VALUES(x, high));
}

const OpDef arith_addui_extended = {
    .name = "arith.addui_extended",
    .signature = "(lhs: T, rhs: T) -> (sum: T, overflow: BoolLike) where T: IntegerLike",
    .format = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
    .traits = PURE | ELEMENTWISE | COMMUTATIVE,
    .name_results = name_results_by_signature,
    .fold = fold_add,
    .patterns = PATTERNS(drop_unused_high),
};

#define MUL_EXTENDED                                                                                                   \
  .signature = "(lhs: T, rhs: T) -> (low: T, high: T) where T: IntegerLike",                                           \
  .format = "$lhs `,` $rhs attr-dict `:` type($lhs)", .traits = PURE | ELEMENTWISE | COMMUTATIVE,                      \
  .name_results = name_results_by_signature, .fold = fold_mul

const OpDef arith_mulsi_extended = {
    .name = "arith.mulsi_extended", MUL_EXTENDED, .patterns = PATTERNS(drop_unused_high, multiply_by_one)};
const OpDef arith_mului_extended = {
    .name = "arith.mului_extended", MUL_EXTENDED, .patterns = PATTERNS(drop_unused_high)};

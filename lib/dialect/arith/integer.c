// Addition, subtraction and multiplication of integers.
#include "dialect/arith/helpers.h"

#include "dialect/arith/inference.h"
#include "text/printer.h"

// Of `(a - b) + b`, given the two summands: `a`, or NULL.
static Value *restored_minuend(Value *difference, Value *addend) {
  Op *sub = value_op_if(difference, &arith_subi);
  return sub && arith_rhs(sub) == addend ? arith_lhs(sub) : NULL;
}

// x + 0 -> x;  (a - b) + b -> a;  b + (a - b) -> a
static FoldStatus fold_addi(Fold *fold) {
  Value *lhs = arith_lhs(fold->op), *rhs = arith_rhs(fold->op);
  if (match_zero(fold->constants[ARITH_RHS])) return fold_to_value(fold, lhs);
  Value *minuend = restored_minuend(lhs, rhs);
  if (!minuend) minuend = restored_minuend(rhs, lhs);
  return minuend ? fold_to_value(fold, minuend) : fold_ints(fold, wide_add);
}

// x - x -> 0;  x - 0 -> x;  (a + b) - b -> a;  (a + b) - a -> b
static FoldStatus fold_subi(Fold *fold) {
  Value *lhs = arith_lhs(fold->op), *rhs = arith_rhs(fold->op);
  if (lhs == rhs && fold_to_number(fold, 0)) return FOLD_REPLACED;
  if (match_zero(fold->constants[ARITH_RHS])) return fold_to_value(fold, lhs);
  Value *summand = other_operand(value_op_if(lhs, &arith_addi), rhs);
  return summand ? fold_to_value(fold, summand) : fold_ints(fold, wide_sub);
}

// x * 0 -> 0;  x * 1 -> x
static FoldStatus fold_muli(Fold *fold) {
  if (match_zero(fold->constants[ARITH_RHS])) return fold_to_operand(fold, ARITH_RHS);
  if (match_one(fold->constants[ARITH_RHS])) return fold_to_operand(fold, ARITH_LHS);
  return fold_ints(fold, wide_mul);
}

// A binary op with a constant on one side, the left or the right.
typedef struct Step {
  const OpDef *def;
  size_t constant;
} Step;

#define X_PLUS_C {&arith_addi, ARITH_RHS}
#define X_MINUS_C {&arith_subi, ARITH_RHS}
#define C_MINUS_X {&arith_subi, ARITH_LHS}
#define X_TIMES_C {&arith_muli, ARITH_RHS}

// Two steps, with the constants c0 (inner) and c1 (outer), that are one step with a combination of those.
typedef struct Reassociation {
  Step inner, outer, result;
  IntFunction combine;
  enum { INNER_FIRST, OUTER_FIRST } order; // whether that takes (c0, c1) or (c1, c0)
  // The flags that can be carried over from both steps, and those that remain true if the combination wraps around.
  Overflow kept, kept_on_wrap;
} Reassociation;

#define BOTH (OVERFLOW_NSW | OVERFLOW_NUW)

static const Reassociation add_rules[] = {
    {X_PLUS_C, X_PLUS_C, X_PLUS_C, wide_add, INNER_FIRST, BOTH, OVERFLOW_NUW},    // (x + c0) + c1 -> x + (c0 + c1)
    {X_MINUS_C, X_PLUS_C, X_PLUS_C, wide_sub, OUTER_FIRST, BOTH, OVERFLOW_NONE},  // (x - c0) + c1 -> x + (c1 - c0)
    {C_MINUS_X, X_PLUS_C, C_MINUS_X, wide_add, INNER_FIRST, BOTH, OVERFLOW_NONE}, // (c0 - x) + c1 -> (c0 + c1) - x
};

static const Reassociation sub_rules[] = {
    {X_PLUS_C, C_MINUS_X, C_MINUS_X, wide_sub, OUTER_FIRST, BOTH, OVERFLOW_NUW}, // c1 - (x + c0) -> (c1 - c0) - x
    {X_PLUS_C, X_MINUS_C, X_PLUS_C, wide_sub, INNER_FIRST, OVERFLOW_NONE,
     OVERFLOW_NONE},                                                               // (x + c0) - c1 -> x + (c0 - c1)
    {X_MINUS_C, C_MINUS_X, C_MINUS_X, wide_add, INNER_FIRST, BOTH, OVERFLOW_NONE}, // c1 - (x - c0) -> (c0 + c1) - x
    {C_MINUS_X, C_MINUS_X, X_PLUS_C, wide_sub, OUTER_FIRST, BOTH, OVERFLOW_NONE},  // c1 - (c0 - x) -> x + (c1 - c0)
    {X_MINUS_C, X_MINUS_C, X_MINUS_C, wide_add, INNER_FIRST, BOTH, OVERFLOW_NUW},  // (x - c0) - c1 -> x - (c0 + c1)
    {C_MINUS_X, X_MINUS_C, C_MINUS_X, wide_sub, INNER_FIRST, BOTH, OVERFLOW_NUW},  // (c0 - x) - c1 -> (c0 - c1) - x
};

static const Reassociation mul_rules[] = {
    {X_TIMES_C, X_TIMES_C, X_TIMES_C, wide_mul, INNER_FIRST, BOTH, OVERFLOW_NUW}, // (x * c0) * c1 -> x * (c0 * c1)
};

static Value *step_constant(Op *op, Step step) { return op_operand(op, step.constant); }
static Value *step_variable(Op *op, Step step) { return op_operand(op, !step.constant); }

// The flags of the combined step, given the operands of the combination.
static Overflow combined_flags(Arena *arena, const Reassociation *rule, Overflow flags, Wide a, Wide b) {
  flags &= rule->kept;
  Overflow at_risk = flags & ~rule->kept_on_wrap;
  if (at_risk & OVERFLOW_NSW && int_overflows(arena, rule->combine, a, b, true)) flags &= ~OVERFLOW_NSW;
  if (at_risk & OVERFLOW_NUW && int_overflows(arena, rule->combine, a, b, false)) flags &= ~OVERFLOW_NUW;
  return flags;
}

static bool combine_steps(Rewriter *rewriter, const Reassociation *rule, Op *inner, Op *outer) {
  Value *c0 = step_constant(inner, rule->inner), *c1 = step_constant(outer, rule->outer);
  Loc loc = MATCHED(outer, value_op(rule->outer.constant == ARITH_RHS ? c0 : c1));
  Wide a = attr_wide_value(value_constant(c0)), b = attr_wide_value(value_constant(c1));
  if (rule->order == OUTER_FIRST) SWAP(a, b);

  LOCAL_ARENA(arena);
  Overflow flags = combined_flags(&arena, rule, overflow_flags(inner) & overflow_flags(outer), a, b);
  Value *lhs = step_variable(inner, rule->inner);
  Value *rhs = arith_build_constant(WITH_LOC(rewriter, loc), attr_wide(value_type(lhs), rule->combine(&arena, a, b)));
  if (rule->result.constant == ARITH_LHS) SWAP(lhs, rhs);
  return replace_with_new(WITH_LOC(rewriter, loc), outer, rule->result.def, .operands = VALUES(lhs, rhs),
                          .types = TYPES(value_type(lhs)),
                          .attrs = ATTRS(flags ? attr_enum(rewriter->context, &arith_overflow_attr, flags) : NULL));
}

static bool reassociate(Rewriter *rewriter, Op *op, const Reassociation *rules, size_t count) {
  if (!op_has(value_op(arith_rhs(op)), CONSTANT_LIKE) && !op_has(value_op(arith_lhs(op)), CONSTANT_LIKE)) return false;
  for (const Reassociation *rule = rules; rule != rules + count; rule++) {
    Op *inner = value_op_if(step_variable(op, rule->outer), rule->inner.def);
    if (inner && inner != op && scalar_int_constant(step_constant(op, rule->outer)) &&
        scalar_int_constant(step_constant(inner, rule->inner)))
      return combine_steps(rewriter, rule, inner, op);
  }
  return false;
}

static bool reassociate_addi(Rewriter *rewriter, Op *op) {
  return reassociate(rewriter, op, add_rules, COUNT(add_rules));
}
static bool reassociate_subi(Rewriter *rewriter, Op *op) {
  return reassociate(rewriter, op, sub_rules, COUNT(sub_rules));
}
static bool reassociate_muli(Rewriter *rewriter, Op *op) {
  return reassociate(rewriter, op, mul_rules, COUNT(mul_rules));
}

static bool subtract_negated(Rewriter *rewriter, Op *op, Value *x, Value *product) {
  Op *mul = value_op_if(product, &arith_muli);
  if (!mul || !match_all_ones(value_constant(arith_rhs(mul)))) return false;
  return replace_with_new(WITH_LOC(rewriter, MATCHED(op, value_op(arith_rhs(mul)))), op, &arith_subi,
                          .operands = VALUES(x, arith_lhs(mul)));
}

// x + y * -1 -> x - y;  y * -1 + x -> x - y
static bool add_of_negated(Rewriter *rewriter, Op *op) {
  return subtract_negated(rewriter, op, arith_lhs(op), arith_rhs(op)) ||
         subtract_negated(rewriter, op, arith_rhs(op), arith_lhs(op));
}

// (a - b) - a -> 0 - b
static bool sub_of_own_minuend(Rewriter *rewriter, Op *op) {
  Op *sub = value_op_if(arith_lhs(op), &arith_subi);
  if (!sub || arith_lhs(sub) != arith_rhs(op)) return false;
  Attr *zero = constant_of(op_result_type(op, 0), 0);
  if (!zero) return false;
  Loc loc = MATCHED(op, sub);
  Attr *flags = attr_enum(rewriter->context, &arith_overflow_attr, overflow_flags(op) & overflow_flags(sub));
  return replace_with_new(WITH_LOC(rewriter, loc), op, &arith_subi,
                          .operands = VALUES(arith_build_constant(WITH_LOC(rewriter, loc), zero), arith_rhs(sub)),
                          .attrs = ATTRS(flags));
}

// A constant multiple of the vector scale is %c8_vscale. That op is known by its name, as its dialect may be absent.
static void name_muli(Namer *namer, Op *op) {
  if (!type_is_index(op_result_type(op, 0))) return;
  for (size_t side = ARITH_LHS; side <= ARITH_RHS; side++) {
    Attr *factor = scalar_int_constant(op_operand(op, side));
    Op *other = value_op(op_operand(op, !side));
    if (!factor || !other || !str_is(op_name(other), "vector.vscale")) continue;
    LOCAL_BUFFER(name);
    buffer_format(&name, "c%ld_vscale", attr_int_value(factor));
    namer_set(namer, op_result(op, 0), buffer_view(&name));
  }
}

const OpDef arith_addi = {
    .name = "arith.addi",
    INT_BINARY_OVERFLOW,
    .traits = PURE | ELEMENTWISE | COMMUTATIVE,
    .fold = fold_addi,
    .patterns = PATTERNS(reassociate_addi, add_of_negated),
    .models = arith_addi_models,
};

const OpDef arith_subi = {
    .name = "arith.subi",
    INT_BINARY_OVERFLOW,
    .traits = PURE | ELEMENTWISE,
    .fold = fold_subi,
    .patterns = PATTERNS(reassociate_subi, sub_of_own_minuend),
    .models = arith_subi_models,
};

const OpDef arith_muli = {
    .name = "arith.muli",
    INT_BINARY_OVERFLOW,
    .traits = PURE | ELEMENTWISE | COMMUTATIVE,
    .name_results = name_muli,
    .fold = fold_muli,
    .patterns = PATTERNS(reassociate_muli),
    .models = arith_muli_models,
};

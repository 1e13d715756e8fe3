// `arith.select`.
#include "dialect/arith/helpers.h"

#include "dialect/arith/inference.h"
#include "dialect/ub/ub.h"
#include "rewrite/build.h"
#include "text/parser.h"
#include "text/printer.h"

static Value *condition_of(Op *op) { return op_operand(op, ARITH_SELECT_CONDITION); }
static Value *if_true(Op *op) { return op_operand(op, ARITH_SELECT_TRUE_VALUE); }
static Value *if_false(Op *op) { return op_operand(op, ARITH_SELECT_FALSE_VALUE); }

// select ::= operand `,` operand `,` operand attr-dict `:` (condition-type `,`)? type
static bool parse_select(Parser *p, ParsedOp *op) {
  OperandName names[3];
  for (size_t i = 0; i < COUNT(names); i++)
    if ((i && !parse_expect(p, ",")) || !parse_operand(p, &names[i])) return false;
  Type *condition = type_bool(p->context), *type = parse_attr_dict(p, op) ? parse_colon_type(p) : NULL;
  if (type && parse_accept(p, ",")) {
    condition = type;
    type = parse_type(p);
  }
  if (!type) return false;
  vec_push(&op->types, type);
  return resolve_operands(p, (OperandNames){names, COUNT(names)}, TYPES(condition, type, type), &op->operands);
}

static void print_select(Printer *p, Op *op) {
  print_text(p, " ");
  print_values(p, op_operands(op));
  print_attr_dict(p, op, 0);
  print_text(p, " : ");
  if (type_is_shaped(value_type(condition_of(op)))) print(p, "%T, ", value_type(condition_of(op)));
  print_type(p, op_result_type(op, 0));
}

static bool verify_select(Op *op) {
  Type *condition = value_type(condition_of(op)), *type = op_result_type(op, 0);
  if (type_is_bool(condition) || condition == type_with_element(type, type_element(condition))) return true;
  return op_error(op, "needs a condition that is an i1 or has the shape of %T, not %T", type, condition);
}

// select(a == b, a, b) -> b;  select(a != b, a, b) -> a;  also with the compared operands exchanged
static Value *choice_among_compared(Op *op) {
  Op *cmpi = value_op_if(condition_of(op), &arith_cmpi);
  if (other_operand(cmpi, if_true(op)) != if_false(op) || !int_predicate_is_equality(arith_cmpi_predicate(cmpi)))
    return NULL;
  return arith_cmpi_predicate(cmpi) == CMPI_EQ ? if_false(op) : if_true(op);
}

static Attr *select_elements(Attr *const *constants) {
  Attr *condition = constants[ARITH_SELECT_CONDITION];
  if (!attr_is_dense(condition) || !attr_is_dense(constants[ARITH_SELECT_TRUE_VALUE]) ||
      !attr_is_dense(constants[ARITH_SELECT_FALSE_VALUE]))
    return NULL;
  LOCAL_VEC(AttrVec, chosen);
  for (size_t i = 0, count = elements_count(condition); i < count; i++)
    vec_push(&chosen,
             elements_at(constants[dense_int(condition, i) ? ARITH_SELECT_TRUE_VALUE : ARITH_SELECT_FALSE_VALUE], i));
  return dense_from_attrs(elements_type(constants[ARITH_SELECT_TRUE_VALUE]), chosen.span);
}

// select(c, x, x) -> x;  select(true, a, b) -> a;  select(false, a, b) -> b;  select(c, x, poison) -> x;
// select(c, poison, x) -> x;  select(c, true, false) -> c
static FoldStatus fold_select(Fold *fold) {
  Op *op = fold->op;
  Attr *const *constants = fold->constants;
  if (if_true(op) == if_false(op) || match_one(constants[ARITH_SELECT_CONDITION]))
    return fold_to_value(fold, if_true(op));
  if (match_zero(constants[ARITH_SELECT_CONDITION]) || attr_is_poison(constants[ARITH_SELECT_TRUE_VALUE]))
    return fold_to_value(fold, if_false(op));
  if (attr_is_poison(constants[ARITH_SELECT_FALSE_VALUE])) return fold_to_value(fold, if_true(op));
  if (type_is_bool(op_result_type(op, 0)) && match_one(constants[ARITH_SELECT_TRUE_VALUE]) &&
      match_zero(constants[ARITH_SELECT_FALSE_VALUE]))
    return fold_to_value(fold, condition_of(op));
  Value *choice = choice_among_compared(op);
  return choice ? fold_to_value(fold, choice) : fold_to_attr(fold, select_elements(constants));
}

static bool replace_with_select(Rewriter *rewriter, Op *op, Value *condition, Value *a, Value *b) {
  return replace_with_new(rewriter, op, &arith_select, .operands = VALUES(condition, a, b));
}

// select(c ^ true, a, b) -> select(c, b, a)
static bool select_on_negation(Rewriter *rewriter, Op *op) {
  Op *xori = value_op_if(condition_of(op), &arith_xori);
  if (!xori || arith_lhs(xori) == condition_of(op) || !match_one(scalar_int_constant(arith_rhs(xori)))) return false;
  return replace_with_select(WITH_LOC(rewriter, MATCHED(op, value_op(arith_rhs(xori)))), op, arith_lhs(xori),
                             if_false(op), if_true(op));
}

static bool selects_between(Op *op, Value *one, Value *zero) {
  return type_is_signless(op_result_type(op, 0)) && match_one(value_constant(one)) && match_zero(value_constant(zero));
}

static Value *build_not(Rewriter *rewriter, Value *condition) {
  return build_from(rewriter, &arith_xori, condition, arith_build_bool(rewriter, true));
}

// select(c, false, true) -> c ^ true
static bool select_as_negation(Rewriter *rewriter, Op *op) {
  if (!type_is_bool(op_result_type(op, 0)) || !selects_between(op, if_false(op), if_true(op))) return false;
  return rewriter_replace_with_value(rewriter, op, build_not(rewriter, condition_of(op)));
}

// The select on the same condition that gives `value`, or NULL.
static Op *nested_select(Op *op, Value *value) {
  Op *inner = value_op_if(value, &arith_select);
  return inner && inner != op && condition_of(inner) == condition_of(op) ? inner : NULL;
}

// select(c, a, select(c, b, d)) -> select(c, a, d);  select(c, select(c, a, b), d) -> select(c, a, d)
static bool skip_nested_select(Rewriter *rewriter, Op *op) {
  Op *inner = nested_select(op, if_false(op));
  if (inner)
    return replace_with_select(WITH_LOC(rewriter, MATCHED(op, inner)), op, condition_of(op), if_true(op),
                               if_false(inner));
  inner = nested_select(op, if_true(op));
  return inner && replace_with_select(WITH_LOC(rewriter, MATCHED(op, inner)), op, condition_of(op), if_true(inner),
                                      if_false(op));
}

// select(c, 1, 0) -> extui(c);  select(c, 0, 1) -> extui(c ^ true)
static bool select_as_extension(Rewriter *rewriter, Op *op) {
  if (type_is_bool(op_result_type(op, 0))) return false;
  Value *bit = condition_of(op);
  if (selects_between(op, if_false(op), if_true(op)))
    bit = build_not(rewriter, bit);
  else if (!selects_between(op, if_true(op), if_false(op)))
    return false;
  return replace_with_cast(rewriter, op, &arith_extui, bit);
}

const OpDef arith_select = {
    .name = "arith.select",
    .signature = "(condition: BoolLike, true_value: T, false_value: T) -> (result: T) where T: Any",
    .traits = PURE | ELEMENTWISE,
    .verify = verify_select,
    .parse = parse_select,
    .print = print_select,
    .fold = fold_select,
    .patterns = PATTERNS(skip_nested_select, select_on_negation, select_as_negation, select_as_extension),
    .models = arith_select_models,
};

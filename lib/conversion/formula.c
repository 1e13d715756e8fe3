// Reads a formula, and builds its ops on the way.
#include "conversion/formula.h"
#include "dialect/arith/constant_fold.h"
#include "dialect/math/math.h"

// Of two that start alike, the longer is first.
static const struct Operator {
  char text[3];
  uint8_t precedence;
  uint8_t int_predicate, float_predicate;
  const OpDef *on_ints, *on_floats; // NULL for a comparison
} operators[] = {
    {"*", 7, 0, 0, &arith_muli, &arith_mulf}, {"/", 7, 0, 0, &arith_divsi, &arith_divf},
    {"+", 6, 0, 0, &arith_addi, &arith_addf}, {"-", 6, 0, 0, &arith_subi, &arith_subf},
    {"<<", 5, 0, 0, &arith_shli, NULL},       {">>", 5, 0, 0, &arith_shrui, NULL},
    {"<", 4, CMPI_SLT, CMPF_OLT, NULL, NULL}, {">", 4, CMPI_SGT, CMPF_OGT, NULL, NULL},
    {"==", 3, CMPI_EQ, CMPF_OEQ, NULL, NULL}, {"!=", 3, CMPI_NE, CMPF_UNE, NULL, NULL},
    {"&", 2, 0, 0, &arith_andi, NULL},        {"|", 1, 0, 0, &arith_ori, NULL},
};

static const OpDef *const functions[] = {&arith_maximumf, &arith_minimumf, &arith_maxsi, &math_absf, &math_absi,
                                         &math_atan2,     &math_copysign,  &math_cos,    &math_cosh, &math_exp,
                                         &math_expm1,     &math_log,       &math_log1p,  &math_powf, &math_sin,
                                         &math_sinh,      &math_sqrt,      &math_tan,    &math_tanh};

static bool is_at(Formula *f, const char *token) {
  f->next += strspn(f->next, " ");
  return !strncmp(f->next, token, strlen(token));
}

static bool skip(Formula *f, const char *token) {
  if (!is_at(f, token)) return false;
  f->next += strlen(token);
  return true;
}

static Value *build(Formula *f, const OpDef *def, Values operands) {
  Op *op = BUILD(f->rewriter, def, f->loc, .operands = operands);
  int slot = op_info_slot(op->info, str("fastmath"));
  if (f->fastmath && slot != NO_SLOT) op_set_attr(op, (size_t)slot, f->fastmath);
  return op_result(op, 0);
}

static Value *build_operator(Formula *f, const struct Operator *row, Value *lhs, Value *rhs) {
  bool is_float = type_is_float(type_element_or_self(value_type(lhs)));
  if (row->on_ints) return build(f, is_float ? row->on_floats : row->on_ints, VALUES(lhs, rhs));
  return is_float ? arith_build_cmpf(f->rewriter, f->loc, row->float_predicate, lhs, rhs)
                  : arith_build_cmpi(f->rewriter, f->loc, row->int_predicate, lhs, rhs);
}

static Value *build_real(Formula *f, double number) {
  Attr *element = attr_double(type_element_or_self(f->real), number);
  return arith_build_constant(f->rewriter, f->loc, type_is_vector(f->real) ? dense_splat(f->real, element) : element);
}

static Value *read_expression(Formula *f);

static Value *read_number(Formula *f) {
  Str digits = {f->next, strspn(f->next, "0123456789.")};
  f->next += digits.size;
  double number = float_to_double(float_parse(FLOAT_F64, digits));
  return memchr(digits.data, '.', digits.size) ? build_real(f, number)
                                               : arith_build_int(f->rewriter, f->loc, f->integer, (int64_t)number);
}

static Value *read_call(Formula *f, Str name) {
  LOCAL_VEC(ValueVec, arguments);
  for (skip(f, "("); !skip(f, ")"); skip(f, ",")) vec_push(&arguments, read_expression(f));
  if (str_equal(name, str("bits")) || str_equal(name, str("float")))
    return BUILD_VALUE(f->rewriter, &arith_bitcast, f->loc, .operands = values_of(arguments),
                       .types = TYPES(*name.data == 'b' ? f->integer : f->real));
  size_t i = 0;
  while (!str_equal(name, str(strchr(functions[i]->name, '.') + 1))) i++;
  return build(f, functions[i], values_of(arguments));
}

static Value *read_operand(Formula *f) {
  if (skip(f, "-")) return build(f, &arith_negf, VALUES(read_operand(f)));
  if (skip(f, "inf")) return build_real(f, __builtin_inf());
  if (skip(f, "(")) {
    Value *inner = read_expression(f);
    skip(f, ")");
    return inner;
  }
  if (*f->next <= '9') return read_number(f);
  Str name = {f->next, strspn(f->next, "abcdefghijklmnopqrstuvwxyz12")};
  f->next += name.size;
  return name.size == 1 ? f->letters[*name.data - 'a'] : read_call(f, name);
}

// An operand, and the operators after it that bind more tightly than `precedence`.
static Value *read_chain(Formula *f, unsigned precedence) {
  for (Value *value = read_operand(f);;) {
    const struct Operator *row = operators;
    while (row < operators + COUNT(operators) && !is_at(f, row->text)) row++;
    if (row == operators + COUNT(operators) || row->precedence <= precedence) return value;
    skip(f, row->text);
    value = build_operator(f, row, value, read_chain(f, row->precedence));
  }
}

static Value *read_expression(Formula *f) {
  Value *condition = read_chain(f, 0);
  if (!skip(f, "?")) return condition;
  Value *if_true = read_expression(f);
  skip(f, ":");
  return build(f, &arith_select, VALUES(condition, if_true, read_expression(f)));
}

Value *formula_build(Formula *formula, const char *text) {
  for (formula->next = text; strchr(formula->next, ';'); skip(formula, ";")) {
    char letter = formula->next[strspn(formula->next, " ")];
    formula->next = strchr(formula->next, '=') + 1;
    formula_bind(formula, letter, read_expression(formula));
  }
  return read_expression(formula);
}

Value *formula_next_result(Formula *formula) { return skip(formula, ",") ? read_expression(formula) : NULL; }

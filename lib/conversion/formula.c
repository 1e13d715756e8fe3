// Reads a formula, and builds its ops on the way.
#include "conversion/formula.h"
#include "dialect/arith/constant_fold.h"
#include "dialect/llvm/llvm.h"
#include "dialect/math/math.h"
#include "rewrite/build.h"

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

static const struct {
  const OpDef *standard, *llvm;
} counterparts[] = {
    {&arith_addi, &llvm_add},
    {&arith_subi, &llvm_sub},
    {&arith_muli, &llvm_mul},
    {&arith_divsi, &llvm_sdiv},
    {&arith_shli, &llvm_shl},
    {&arith_shrui, &llvm_lshr},
    {&arith_andi, &llvm_and},
    {&arith_ori, &llvm_or},
    {&arith_select, &llvm_select},
    {&arith_addf, &llvm_fadd},
    {&arith_subf, &llvm_fsub},
    {&arith_mulf, &llvm_fmul},
    {&arith_divf, &llvm_fdiv},
    {&arith_negf, &llvm_fneg},
    {&arith_extf, &llvm_fpext},
    {&arith_truncf, &llvm_fptrunc},
    {&arith_bitcast, &llvm_bitcast},
    {&math_absf, &llvm_intr_fabs},
    {&math_copysign, &llvm_intr_copysign},
    {&math_exp, &llvm_intr_exp},
    {&math_log, &llvm_intr_log},
    {&math_sqrt, &llvm_intr_sqrt},
};

static const OpDef *in_dialect(const Formula *f, const OpDef *def) {
  if (!f->builds_llvm) return def;
  size_t i = 0;
  while (counterparts[i].standard != def) i++;
  return counterparts[i].llvm;
}

static bool is_at(Formula *f, const char *token) {
  f->next += strspn(f->next, " ");
  return !strncmp(f->next, token, strlen(token));
}

static bool skip(Formula *f, const char *token) {
  if (!is_at(f, token)) return false;
  f->next += strlen(token);
  return true;
}

// The result has the type of the last operand. A choice takes no flags, since it may pass over an infinity.
static Value *build_op(Formula *f, const OpDef *def, Values operands) {
  Op *op = build(f->rewriter, in_dialect(f, def), .operands = operands,
                 .types = TYPES(values_type(operands, operands.size - 1)));
  int slot = op_info_slot(op->info, str(f->builds_llvm ? "fastmathFlags" : "fastmath"));
  if (f->fastmath && slot != NO_SLOT && def != &arith_select) op_set_attr(op, (size_t)slot, f->fastmath);
  return op_result(op, 0);
}

Value *formula_cast(Formula *formula, const OpDef *cast, Value *value, Type *element) {
  Type *type = type_with_element(value_type(value), element);
  if (type == value_type(value)) return value;
  return build_as(formula->rewriter, in_dialect(formula, cast), type, value);
}

static Value *build_operator(Formula *f, const struct Operator *row, Value *lhs, Value *rhs) {
  Context *context = f->rewriter->context;
  bool is_float = type_is_float(type_element_or_self(value_type(lhs)));
  if (row->on_ints) return build_op(f, is_float ? row->on_floats : row->on_ints, VALUES(lhs, rhs));
  const OpDef *on_floats = f->builds_llvm ? &llvm_fcmp : &arith_cmpf,
              *on_ints = f->builds_llvm ? &llvm_icmp : &arith_cmpi;
  return build_value(f->rewriter, is_float ? on_floats : on_ints, .operands = VALUES(lhs, rhs),
                     .types = TYPES(type_with_element(value_type(lhs), type_bool(context))),
                     .attrs = ATTRS(attr_i64(context, is_float ? row->float_predicate : row->int_predicate)));
}

static Value *build_constant(Formula *f, Attr *value) {
  return f->builds_llvm ? llvm_build_constant(f->rewriter, attr_type(value), value)
                        : arith_build_constant(f->rewriter, value);
}

Value *formula_real(Formula *formula, Float number) {
  return build_constant(formula, constant_like(formula->real, attr_float(type_element_or_self(formula->real), number)));
}

static Value *build_real(Formula *f, double number) {
  return formula_real(f, float_from_double(type_float_kind(type_element_or_self(f->real)), number));
}

static Value *read_expression(Formula *f);

static Value *read_number(Formula *f) {
  Str digits = {f->next, strspn(f->next, "0123456789.")};
  f->next += digits.size;
  double number = float_to_double(float_parse(FLOAT_F64, digits));
  return memchr(digits.data, '.', digits.size) ? build_real(f, number)
                                               : build_constant(f, constant_of(f->integer, (int64_t)number));
}

static Value *read_call(Formula *f, Str name) {
  LOCAL_VEC(ValueVec, arguments);
  for (skip(f, "("); !skip(f, ")"); skip(f, ",")) vec_push(&arguments, read_expression(f));
  if (str_equal(name, str("bits")) || str_equal(name, str("float")))
    return formula_cast(f, &arith_bitcast, arguments.items[0],
                        type_element_or_self(*name.data == 'b' ? f->integer : f->real));
  size_t i = 0;
  while (!str_equal(name, str(strchr(functions[i]->name, '.') + 1))) i++;
  return build_op(f, functions[i], values_of(arguments));
}

static Value *read_operand(Formula *f) {
  if (skip(f, "-")) return build_op(f, &arith_negf, VALUES(read_operand(f)));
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
  return build_op(f, &arith_select, VALUES(condition, if_true, read_expression(f)));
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

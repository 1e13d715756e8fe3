// Reads a formula, and builds its ops on the way. Each expression leaves its values on a stack.
#include "conversion/formulas/formula.h"

#include "conversion/formulas/functions.h"
#include "dialect/arith/constant_fold.h"
#include "dialect/llvm/llvm.h"
#include "dialect/math/math.h"

#include <assert.h>

#define FORMULA(name, parameters, ...) const Formula formula_##name = {#name, #parameters, #__VA_ARGS__};
#include "conversion/formulas/all.def"
#undef FORMULA

static const Formula *const formulas[] = {
#define FORMULA(name, ...) &formula_##name,
#include "conversion/formulas/all.def"
#undef FORMULA
};

#define FUNCTION(dialect, name, count) {#name, &dialect##_##name},
static const struct {
  const char *name;
  const OpDef *def;
} functions[] = {FORMULA_FUNCTIONS(FUNCTION)};

// Of two that start alike, the longer is first.
static const struct Operator {
  char text[3];
  uint8_t precedence;
  const OpDef *on_ints, *on_floats;
  uint8_t int_predicate, float_predicate;
} operators[] = {
    {"*", 7, .on_ints = &arith_muli, .on_floats = &arith_mulf},
    {"/", 7, .on_ints = &arith_divsi, .on_floats = &arith_divf},
    {"+", 6, .on_ints = &arith_addi, .on_floats = &arith_addf},
    {"-", 6, .on_ints = &arith_subi, .on_floats = &arith_subf},
    {"<<", 5, .on_ints = &arith_shli},
    {">>", 5, .on_ints = &arith_shrui},
    {"<", 4, .int_predicate = CMPI_SLT, .float_predicate = CMPF_OLT},
    {">", 4, .int_predicate = CMPI_SGT, .float_predicate = CMPF_OGT},
    {"==", 3, .int_predicate = CMPI_EQ, .float_predicate = CMPF_OEQ},
    {"!=", 3, .int_predicate = CMPI_NE, .float_predicate = CMPF_UNE},
    {"&", 2, .on_ints = &arith_andi},
    {"|", 1, .on_ints = &arith_ori},
};

static const struct {
  const OpDef *standard, *llvm;
} counterparts[] = {
    {&arith_addi, &llvm_add},        {&arith_subi, &llvm_sub},      {&arith_muli, &llvm_mul},
    {&arith_divsi, &llvm_sdiv},      {&arith_shli, &llvm_shl},      {&arith_shrui, &llvm_lshr},
    {&arith_andi, &llvm_and},        {&arith_ori, &llvm_or},        {&arith_cmpi, &llvm_icmp},
    {&arith_cmpf, &llvm_fcmp},       {&arith_select, &llvm_select}, {&arith_addf, &llvm_fadd},
    {&arith_subf, &llvm_fsub},       {&arith_mulf, &llvm_fmul},     {&arith_divf, &llvm_fdiv},
    {&arith_negf, &llvm_fneg},       {&arith_extf, &llvm_fpext},    {&arith_truncf, &llvm_fptrunc},
    {&arith_bitcast, &llvm_bitcast}, {&math_absf, &llvm_intr_fabs}, {&math_copysign, &llvm_intr_copysign},
    {&math_exp, &llvm_intr_exp},     {&math_log, &llvm_intr_log},   {&math_sqrt, &llvm_intr_sqrt},
};

// Building

static const OpDef *in_dialect(const FormulaBuilder *builder, const OpDef *def) {
  if (!builder->builds_llvm) return def;
  size_t i = 0;
  while (i + 1 < COUNT(counterparts) && counterparts[i].standard != def) i++;
  assert(counterparts[i].standard == def && "llvm has no such op");
  return counterparts[i].llvm;
}

// The result has the type of the last operand. A select takes no flags, since it may pass over an infinity.
static Value *build_op(const FormulaBuilder *builder, const OpDef *def, Values operands) {
  Op *op = build(builder->rewriter, in_dialect(builder, def), .operands = operands,
                 .types = TYPES(values_type(operands, operands.size - 1)));
  int slot = op_info_slot(op->info, str(builder->builds_llvm ? "fastmathFlags" : "fastmath"));
  if (builder->fastmath && slot != NO_SLOT && def != &arith_select) op_set_attr(op, (size_t)slot, builder->fastmath);
  return op_result(op, 0);
}

Value *formula_cast(const FormulaBuilder *builder, const OpDef *cast, Value *value, Type *element) {
  Type *type = type_with_element(value_type(value), element);
  return type == value_type(value) ? value : build_as(builder->rewriter, in_dialect(builder, cast), type, value);
}

static Value *build_operator(const FormulaBuilder *builder, const struct Operator *row, Value *lhs, Value *rhs) {
  Context *context = builder->rewriter->context;
  bool is_float = type_is_float(type_element_or_self(value_type(lhs)));
  if (row->on_ints) return build_op(builder, is_float ? row->on_floats : row->on_ints, VALUES(lhs, rhs));
  return build_value(builder->rewriter, in_dialect(builder, is_float ? &arith_cmpf : &arith_cmpi),
                     .operands = VALUES(lhs, rhs),
                     .types = TYPES(type_with_element(value_type(lhs), type_bool(context))),
                     .attrs = ATTRS(attr_i64(context, is_float ? row->float_predicate : row->int_predicate)));
}

static Value *build_constant(const FormulaBuilder *builder, Attr *value) {
  return builder->builds_llvm ? llvm_build_constant(builder->rewriter, attr_type(value), value)
                              : arith_build_constant(builder->rewriter, value);
}

Value *formula_real(const FormulaBuilder *builder, Float number) {
  return build_constant(builder, constant_like(builder->real, attr_float(type_element_or_self(builder->real), number)));
}

Value *formula_integer(const FormulaBuilder *builder, int64_t number) {
  return build_constant(builder, constant_of(builder->integer, number));
}

static Value *build_real(const FormulaBuilder *builder, double number) {
  return formula_real(builder, float_from_double(type_float_kind(type_element_or_self(builder->real)), number));
}

// Reading

typedef struct Binding {
  Str name;
  Value *value;
} Binding;

typedef VEC(Binding) BindingVec;

typedef struct Reader {
  const FormulaBuilder *builder;
  const char *next;
  BindingVec *bindings;
  ValueVec *stack;
} Reader;

static bool is_at(Reader *r, const char *token) {
  r->next += strspn(r->next, " ");
  return !strncmp(r->next, token, strlen(token));
}

static bool skip(Reader *r, const char *token) {
  if (!is_at(r, token)) return false;
  r->next += strlen(token);
  return true;
}

// A name or a number.
static Str read_word(Reader *r) {
  r->next += strspn(r->next, " ");
  Str word = {r->next, strspn(r->next, "abcdefghijklmnopqrstuvwxyz_0123456789.")};
  r->next += word.size;
  return word;
}

static void push_expression(Reader *r);

static Value *read_value(Reader *r) {
  UNUSED size_t depth = r->stack->size;
  push_expression(r);
  assert(r->stack->size == depth + 1 && "several values stand where one is needed");
  return vec_pop(r->stack);
}

static Value *value_of_word(const Reader *r, Str word) {
  if (str_is(word, "inf")) return build_real(r->builder, __builtin_inf());
  FOR_EACH(binding, *r->bindings)
    if (str_equal(binding.name, word)) return binding.value;
  assert(word.size && word.data[0] <= '9' && "the name is not bound");
  double number = float_to_double(float_parse(FLOAT_F64, word));
  return memchr(word.data, '.', word.size) ? build_real(r->builder, number)
                                           : formula_integer(r->builder, (int64_t)number);
}

static void push_results(Reader *r, Str callee, Values arguments) {
  if (str_is(callee, "tuple")) return values_append(r->stack, arguments);
  if (str_is(callee, "as_integer") || str_is(callee, "as_float")) {
    Type *type = str_is(callee, "as_float") ? r->builder->real : r->builder->integer;
    return vec_push(r->stack,
                    formula_cast(r->builder, &arith_bitcast, values_at(arguments, 0), type_element_or_self(type)));
  }
  for (size_t i = 0; i < COUNT(functions); i++)
    if (str_is(callee, functions[i].name)) return vec_push(r->stack, build_op(r->builder, functions[i].def, arguments));
  size_t i = 0;
  while (!str_is(callee, formulas[i]->name)) i++;
  formula_build_all(r->builder, formulas[i], arguments, r->stack);
}

static void push_call(Reader *r, Str callee) {
  LOCAL_VEC(ValueVec, arguments);
  for (; !skip(r, ")"); skip(r, ",")) vec_push(&arguments, read_value(r));
  push_results(r, callee, values_of(arguments));
}

static void push_operand(Reader *r) {
  if (skip(r, "-")) {
    push_operand(r);
    vec_last(r->stack) = build_op(r->builder, &arith_negf, VALUES(vec_last(r->stack)));
  } else if (skip(r, "(")) {
    push_expression(r);
    skip(r, ")");
  } else {
    Str word = read_word(r);
    if (skip(r, "("))
      push_call(r, word);
    else
      vec_push(r->stack, value_of_word(r, word));
  }
}

static const struct Operator *operator_ahead(Reader *r) {
  for (size_t i = 0; i < COUNT(operators); i++)
    if (is_at(r, operators[i].text)) return &operators[i];
  return NULL;
}

// An operand, and the operators after it that bind more tightly than `precedence`.
static void push_chain(Reader *r, unsigned precedence) {
  push_operand(r);
  for (const struct Operator *row = operator_ahead(r); row && row->precedence > precedence; row = operator_ahead(r)) {
    skip(r, row->text);
    push_chain(r, row->precedence);
    Value *rhs = vec_pop(r->stack);
    vec_last(r->stack) = build_operator(r->builder, row, vec_last(r->stack), rhs);
  }
}

static void push_expression(Reader *r) {
  push_chain(r, 0);
  if (!skip(r, "?")) return;
  Value *if_true = read_value(r);
  skip(r, ":");
  Value *if_false = read_value(r);
  vec_last(r->stack) = build_op(r->builder, &arith_select, VALUES(vec_last(r->stack), if_true, if_false));
}

// Gives the names of a list, which starts at `names`, one value each.
static void bind(const Reader *r, const char *names, Values values) {
  Reader list = {.next = names};
  FOR_VALUES(value, values) {
    vec_push(r->bindings, (Binding){read_word(&list), value});
    UNUSED bool has_more = skip(&list, ",");
    assert(has_more == (value_index + 1 < values.size) && "there are not as many names as values");
  }
}

// `let` names `=` expression `;`
static void read_let(Reader *r) {
  const char *names = r->next;
  size_t depth = r->stack->size;
  r->next = strchr(names, '=') + 1;
  push_expression(r);
  bind(r, names, values_skip(values_of(*r->stack), depth));
  r->stack->size = depth;
  skip(r, ";");
}

size_t formula_parameter_count(const Formula *formula) {
  size_t count = 1;
  for (const char *at = formula->parameters; *at; at++) count += *at == ',';
  return count;
}

void formula_build_all(const FormulaBuilder *builder, const Formula *formula, Values arguments, ValueVec *results) {
  LOCAL_VEC(BindingVec, bindings);
  Reader r = {builder, formula->body, &bindings, results};
  bind(&r, formula->parameters + strlen("("), arguments);
  while (skip(&r, "let ")) read_let(&r);
  skip(&r, "return");
  push_expression(&r);
  assert(is_at(&r, ";") && "the formula uses more of C than is read here");
}

Value *formula_build(const FormulaBuilder *builder, const Formula *formula, Values arguments) {
  LOCAL_VEC(ValueVec, results);
  formula_build_all(builder, formula, arguments, &results);
  assert(results.size == 1);
  return results.items[0];
}

// The func dialect: functions, calls and returns.
#include "dialect/func/func.h"

#include "dialect/cf/cf.h"
#include "dialect/common/check.h"
#include "ir/context/context.h"
#include "ir/symbol.h"
#include "rewrite/build.h"
#include "rewrite/rewriter.h"

const OpDef func_func = {
    .name = "func.func",
    .signature = "() {" FUNCTION_ATTRS("Function") ", no_inline: Unit?} [body: Any]",
    .traits = SYMBOL | ISOLATED | AFFINE_SCOPE | ALLOCATION_SCOPE,
    .verify = function_verify,
    .parse = parse_function,
    .print = print_function,
    .default_dialect = "func",
    .models = MODELS(SHARED_MODEL(CallableInterface, &function_callable)),
};

// The type of a function that `user` depends on, which need not have been verified. Reports if it has none.
static Type *checked_type(Op *user, Op *function) {
  if (attr_is(op_attr(function, FUNCTION_TYPE), ATTR_TYPE) && function_type(function)->kind == TYPE_FUNCTION)
    return function_type(function);
  op_error(user, "depends on a function that has no function type");
  return NULL;
}

static bool verify_return(Op *op) {
  Type *type = checked_type(op, op_parent(op));
  return type && check_types(op, op_operands(op), "operand", type_results(type), "its function");
}

const OpDef func_return = {
    .name = "func.return",
    .signature = "(operands: Any...)",
    .format = "attr-dict ($operands^ `:` type($operands))?",
    .traits = PURE | TERMINATOR | RETURN_LIKE,
    .parents = OPS(&func_func),
    .verify = verify_return,
};

// The type of the function that a slot refers to. Reports why there is none.
static Type *referenced_type(Op *op, size_t slot, SymbolTables *tables) {
  Op *symbol = symbol_resolve(tables, op, op_attr(op, slot));
  if (op_is(symbol, &func_func)) return checked_type(op, symbol);
  if (symbol)
    op_error(op, "refers to %T, which is a '%O' and not a 'func.func'", op_attr(op, slot), symbol);
  else
    op_error(op, "refers to %T, which is not declared", op_attr(op, slot));
  return NULL;
}

static bool check_call(Op *op, Values arguments, Type *callee) {
  return check_types(op, arguments, "argument", type_inputs(callee), "the callee") &&
         check_types(op, op_results(op), "result", type_results(callee), "the callee");
}

static bool verify_callee(Op *op, SymbolTables *tables) {
  Type *callee = referenced_type(op, FUNC_CALL_CALLEE, tables);
  return callee && check_call(op, op_operands(op), callee);
}

static ValueOrAttr direct_callee(Op *op) { return (ValueOrAttr){.attr = op_attr(op, FUNC_CALL_CALLEE)}; }
static Values direct_arguments(Op *op) { return op_operands(op); }

const OpDef func_call = {
    .name = "func.call",
    .signature =
        "(operands: Any...) -> (results: Any...) {callee: FlatSymbolRef, " SIGNATURE_ATTRS ", no_inline: Unit?}",
    .format = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)",
    .verify_symbol_uses = verify_callee,
    .models = MODELS(MODEL(CallInterface, .callee = direct_callee, .arguments = direct_arguments)),
};

static ValueOrAttr indirect_callee(Op *op) { return (ValueOrAttr){.value = op_operand(op, FUNC_CALL_INDIRECT_CALLEE)}; }
static Values indirect_arguments(Op *op) { return values_skip(op_operands(op), FUNC_CALL_INDIRECT_CALLEE_OPERANDS); }

static bool verify_call_indirect(Op *op) {
  return check_call(op, indirect_arguments(op), op_operand_type(op, FUNC_CALL_INDIRECT_CALLEE));
}

static bool infer_call_indirect(const OpState *state, TypeVec *types) {
  if (!state->operands.size || values_type(state->operands, 0)->kind != TYPE_FUNCTION)
    return error_at(state->loc, "the first operand of 'func.call_indirect' must be a function");
  vec_append(types, type_results(values_type(state->operands, 0)));
  return true;
}

// call-indirect ::= value `(` values `)` attr-dict `:` function-type
static bool parse_call_indirect(Parser *p, ParsedOp *op) {
  OperandName callee;
  LOCAL_VEC(OperandNameVec, arguments);
  if (!parse_operand(p, &callee) || !parse_operands_in(p, "(", ")", &arguments) || !parse_attr_dict(p, op))
    return false;
  const char *position = parser_position(p);
  Type *type = parse_colon_type(p);
  if (!type) return false;
  if (type->kind != TYPE_FUNCTION) return parse_error_at(p, position, "expected a function type, found %T", type);
  vec_append(&op->types, type_results(type));
  return resolve_operand(p, callee, type, &op->operands) &&
         resolve_operands(p, arguments.span, type_inputs(type), &op->operands);
}

static void print_call_indirect(Printer *p, Op *op) {
  print(p, " %V(%R)", op_operand(op, FUNC_CALL_INDIRECT_CALLEE), indirect_arguments(op));
  print_attr_dict(p, op, 0);
  print(p, " : %T", op_operand_type(op, FUNC_CALL_INDIRECT_CALLEE));
}

// call_indirect (constant @f)(args) -> call @f(args)
static bool call_directly(Rewriter *rewriter, Op *op) {
  Attr *callee = value_constant(op_operand(op, FUNC_CALL_INDIRECT_CALLEE));
  if (!attr_is_flat_symbol_ref(callee) ||
      symbol_nearest_table(op) != symbol_nearest_table(value_op(op_operand(op, FUNC_CALL_INDIRECT_CALLEE))))
    return false;
  return replace_with_new(rewriter, op, &func_call, .operands = indirect_arguments(op),
                          .types = type_results(op_operand_type(op, FUNC_CALL_INDIRECT_CALLEE)),
                          .attrs = ATTRS(callee));
}

const OpDef func_call_indirect = {
    .name = "func.call_indirect",
    .signature = "(callee: Function, callee_operands: Any...) -> (results: Any...) {" SIGNATURE_ATTRS "}",
    .verify = verify_call_indirect,
    .infer = infer_call_indirect,
    .parse = parse_call_indirect,
    .print = print_call_indirect,
    .patterns = PATTERNS(call_directly),
    .models = MODELS(MODEL(CallInterface, .callee = indirect_callee, .arguments = indirect_arguments)),
};

static bool verify_constant(Op *op, SymbolTables *tables) {
  Type *type = referenced_type(op, FUNC_CONSTANT_VALUE, tables);
  return type && check_types(op, op_results(op), "result", TYPES(type), "the function");
}

const OpDef func_constant = {
    .name = "func.constant",
    .signature = "() -> (result: Any) {value: FlatSymbolRef}",
    .format = "attr-dict $value `:` type($result)",
    .traits = PURE | CONSTANT_LIKE,
    .verify_symbol_uses = verify_constant,
    .result_name = "f",
};

static Op *materialize(Rewriter *rewriter, Attr *value, Type *type) {
  if (!attr_is_flat_symbol_ref(value) || type->kind != TYPE_FUNCTION) return NULL;
  return build(rewriter, &func_constant, .types = TYPES(type), .attrs = ATTRS(value));
}

static const OpInfo *return_branch(Op *callee) {
  context_load(op_context(callee), &cf_dialect);
  return op_info_of(op_context(callee), &cf_br);
}

const DialectDef func_dialect = {
    .name = "func",
    .can_inline = inline_freely,
    .ops = FUNC_OPS,
    .needs = DIALECTS(&cf_dialect),
    .materialize = materialize,
    .models = MODELS(MODEL(InliningInterface, .return_branch = return_branch)),
};

void func_find_returns(const Op *function, OpVec *returns) {
  FOR_BLOCKS(block, op_region(function, 0))
    if (op_is(block->last, &func_return)) vec_push(returns, block->last);
}

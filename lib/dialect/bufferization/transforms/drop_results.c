// Removes the results of functions that are just one of their buffer arguments.
#include "dialect/bufferization/transforms/passes.h"
#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "ir/symbol.h"
#include "ir/walk.h"

enum { KEPT = -1 };

// The position of the argument that a value is, under casts; or KEPT.
static int64_t argument_behind(const Op *function, Value *value) {
  while (value_op_if(value, &memref_cast) && op_operand(value_op(value), 0) != value)
    value = op_operand(value_op(value), 0);
  return value_is_argument(value) && value_block(value) == op_body(function, 0) ? (int64_t)value_index(value) : KEPT;
}

// Appends, for each result, the argument that all returns give for it. Returns whether there was one.
static bool find_arguments(const Op *function, const OpVec *returns, IntVec *arguments) {
  bool has_one = false;
  FOR_EACH(type, type_results(function_type(function))) {
    int64_t position = argument_behind(function, op_operand(returns->items[0], type_index));
    FOR_EACH(exit, *returns)
      if (argument_behind(function, op_operand(exit, type_index)) != position) position = KEPT;
    vec_push(arguments, position);
    has_one |= position != KEPT;
  }
  return has_one;
}

// The entries of an array of result attributes that stay.
static Attr *kept_attrs(Attr *array, Ints arguments) {
  if (!array) return NULL;
  LOCAL_VEC(AttrVec, kept);
  FOR_EACH(item, attr_items(array))
    if (item_index >= arguments.size || arguments.items[item_index] == KEPT) vec_push(&kept, item);
  return function_attrs_array(array->context, kept.span);
}

static void update_call(Op *call, Ints arguments) {
  Rewriter rewriter = rewriter_before(call);
  LOCAL_VEC(BoolVec, erased);
  rewriter.at = point_after(call);
  FOR_EACH(position, arguments) {
    vec_push(&erased, position != KEPT);
    if (position == KEPT) continue;
    Value *result = op_result(call, position_index), *passed = op_operand(call, (size_t)position);
    if (value_type(passed) != value_type(result) && !memref_can_cast(value_type(passed), value_type(result)))
      passed = shaped_build_cast(
          &rewriter, passed,
          type_unranked_memref(type_element(value_type(passed)), type_memory_space(value_type(passed))));
    value_replace_uses(result, shaped_build_cast(&rewriter, passed, value_type(result)));
  }
  op_set_attr(call, FUNC_CALL_RES_ATTRS, kept_attrs(op_attr(call, FUNC_CALL_RES_ATTRS), arguments));
  rewriter_erase_results(&rewriter, call, erased.items);
}

static bool drop_results(Op *function, const OpVec *calls) {
  LOCAL_VEC(OpVec, returns);
  LOCAL_VEC(IntVec, arguments);
  LOCAL_VEC(TypeVec, results);
  func_find_returns(function, &returns);
  if (!returns.size || !find_arguments(function, &returns, &arguments)) return false;
  FOR_EACH(exit, returns) {
    for (size_t i = arguments.size; i--;)
      if (arguments.items[i] != KEPT) op_splice_operands(exit, i, 1, (Values){0});
  }
  values_append_types(&results, op_operands(returns.items[0]));
  function_set_type(function, type_inputs(function_type(function)), results.span);
  op_set_attr(function, FUNCTION_RES_ATTRS, kept_attrs(op_attr(function, FUNCTION_RES_ATTRS), arguments.span));
  FOR_EACH(call, *calls) update_call(call, arguments.span);
  return true;
}

// What refers to a function.
typedef struct Users {
  OpVec calls;
  bool is_value; // whether a `func.constant` does, whose type must stay
} Users;

static Users *users_of(Map *users, Arena *arena, Op *function) {
  MapEntry *entry = map_entry(users, function);
  entry->value = entry->value ? entry->value : ARENA_NEW(arena, Users, 1);
  return entry->value;
}

static PassResult run(UNUSED const Pass *pass, Op *module) {
  LOCAL_SYMBOL_TABLES(tables);
  LOCAL_ARENA(arena);
  LOCAL_MAP(users);
  FOR_NESTED(op, module) {
    if (op_is(op, &func_call))
      vec_push(&users_of(&users, &arena, symbol_resolve(&tables, op, op_attr(op, FUNC_CALL_CALLEE)))->calls, op);
    if (op_is(op, &func_constant))
      users_of(&users, &arena, symbol_resolve(&tables, op, op_attr(op, FUNC_CONSTANT_VALUE)))->is_value = true;
  }
  bool changed = false;
  FOR_OPS(op, op_body(module, 0)) {
    if (!op_is(op, &func_func) || symbol_visibility(op) == VISIBILITY_PUBLIC) continue;
    const Users *known = users_of(&users, &arena, op);
    if (!known->is_value) changed |= drop_results(op, &known->calls);
  }
  MAP_FOR(entry, &users) vec_free(&((Users *)entry->value)->calls);
  return changed ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef drop_equivalent_results_pass = {
    "drop-equivalent-buffer-results",
    "DropEquivalentBufferResultsPass",
    "Remove the results of private functions that are just one of their arguments",
    .family = "Bufferization",
    .anchor = "builtin.module",
    .dialects = DIALECTS(&memref_dialect),
    .run = run,
};

// The duplicate-function-elimination pass.
#include "dialect/func/func.h"
#include "dialect/func/transforms/passes.h"
#include "ir/equivalence.h"
#include "ir/symbol.h"
#include "ir/walk.h"
#include "pass/pass.h"

// Equal for functions that differ only in name and locations. Values count by their order of appearance.
static const void *hash_function(Op *function) {
  LOCAL_MAP(numbers);
  uint64_t hash = hash_pointer(hash_pointer(0, op_discardables(function)), op_attr(function, FUNCTION_TYPE));
  FOR_NESTED(op, function) {
    hash = hash_pointer(hash_pointer(hash, op->info), op_discardables(op));
    FOR_EACH(attr, op_slots(op)) hash = hash_pointer(hash, attr);
    FOR_VALUES(result, op_results(op)) hash = hash_pointer(hash, value_type(result));
    FOR_VALUES(operand, op_operands(op)) {
      if (map_add(&numbers, operand)) map_find(&numbers, operand)->number = numbers.size;
      hash = hash_pointer(hash + value_index(operand), map_get(&numbers, operand));
    }
  }
  return (const void *)(uintptr_t)(hash | 1);
}

static bool is_duplicate(Op *function, Op *original) {
  Attr *name = op_attr(function, FUNCTION_NAME);
  op_set_attr(function, FUNCTION_NAME, op_attr(original, FUNCTION_NAME));
  bool is_equal = op_equivalent(function, original, IGNORE_LOCATIONS);
  op_set_attr(function, FUNCTION_NAME, name);
  return is_equal;
}

static PassResult run(UNUSED const Pass *pass, Op *module) {
  LOCAL_MAP(by_hash);
  LOCAL_MAP(older); // function -> the one before it with the same hash
  LOCAL_MAP(names);
  FOR_OPS_SAFE(function, op_body(module, 0)) {
    if (!op_is(function, &func_func) || !op_body(function, 0) || !symbol_is_internal(function, module)) continue;
    MapEntry *newest = map_entry(&by_hash, hash_function(function));
    Op *original = newest->value;
    while (original && !is_duplicate(function, original)) original = map_get(&older, original);
    if (original) {
      map_put(&names, symbol_name(function), symbol_name(original));
      op_erase(function);
    } else {
      map_put(&older, function, newest->value);
      newest->value = function;
    }
  }
  if (!names.size) return PASS_UNCHANGED;
  symbol_replace_all_uses(module, &names);
  return PASS_CHANGED;
}

const PassDef duplicate_function_elimination_pass = {
    "duplicate-function-elimination",
    "DuplicateFunctionEliminationPass",
    "Keep the first of the private functions that differ only in name, and refer to it in place of the others",
    .family = "Func",
    .anchor = "builtin.module",
    .run = run,
};

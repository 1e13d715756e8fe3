// Bufferization across functions. A callee is analyzed before its callers, which then know what it does.
#include "dialect/bufferization/transforms/functions.h"
#include "ir/walk.h"

static void note_calls(Bufferizer *b, Op *function) {
  LOCAL_MAP(callees);
  FOR_NESTED(op, function) {
    Op *callee = is_bufferizable_call(op) ? callee_of(b, op) : NULL;
    if (!callee || !has_tensors(op) || !map_add(&callees, callee)) continue;
    vec_push(&summary_of(b, callee)->callers, function);
    summary_of(b, function)->callee_count++;
  }
}

static bool mentions_tensors(Type *function) {
  FOR_EACH(type, type_members(function))
    if (type_is_tensor(type)) return true;
  return false;
}

// The models take these two things for granted, but another dialect's verifier may not have looked.
static bool check_call(Op *call, Op *callee) {
  if (!is_bufferizable_call(call) || !has_tensors(call)) return true;
  if (!callee || !is_bufferizable_function(callee))
    return op_error(call, "has tensors, and so must name a function that can be bufferized");
  Values arguments = op_as_call(call)->arguments(call);
  bool fits = values_have_types(arguments, type_inputs(function_type(callee))) &&
              values_have_types(op_results(call), type_results(function_type(callee)));
  FOR_TENSOR_USES(operand, call) {
    fits = fits && arguments.size && operand >= values_use(arguments, 0) &&
           operand < values_use(arguments, 0) + arguments.size;
  }
  return fits || op_error(call, "has tensors, and so must pass and get just what its callee takes and returns");
}

static bool check_returns(Op *function) {
  LOCAL_VEC(OpVec, returns);
  find_returns(function, &returns);
  FOR_EACH(exit, returns)
    if (!values_have_types(op_operands(exit), type_results(function_type(function))))
      return op_error(exit, "does not return the types of its function");
  return true;
}

// A function that is a value cannot change its type.
static bool note_function_value(Bufferizer *b, Op *module, Op *op) {
  LOCAL_VEC(AttrVec, references);
  symbol_references(op, &references);
  FOR_EACH(reference, references) {
    Op *function = symbol_resolve(&b->tables, op, reference);
    if (!function || !is_bufferizable_function(function)) continue;
    summary_of(b, function)->is_called = true;
    if (op_parent(function) == module && mentions_tensors(function_type(function)))
      return op_error(op, "makes a value of a function on tensors, whose boundary then cannot be bufferized");
  }
  return true;
}

static bool note_user(Bufferizer *b, Op *module, Op *op) {
  if (op_as_call(op)) {
    Op *callee = callee_of(b, op);
    if (callee) summary_of(b, callee)->is_called = true;
    return check_call(op, callee);
  }
  if (is_bufferizable_function(op)) return check_returns(op);
  return !op->result_count || op_result_type(op, 0)->kind != TYPE_FUNCTION || note_function_value(b, module, op);
}

// Appends the functions, each after those that it passes tensors to or gets them from. Recursion leaves some over:
// these come last, and the result is the number of the others.
static size_t order_functions(Bufferizer *b, Op *module, OpVec *order) {
  LOCAL_VEC(OpVec, all);
  LOCAL_VEC(OpVec, ready);
  FOR_OPS(op, op_body(module, 0))
    if (is_bufferizable_function(op)) vec_push(&all, op);
  FOR_EACH(function, all) note_calls(b, function);
  FOR_EACH(function, all)
    if (!summary_of(b, function)->callee_count) vec_push(&ready, function);
  while (ready.size) {
    vec_push(order, vec_pop(&ready));
    FOR_EACH(caller, summary_of(b, vec_last(order))->callers)
      if (!--summary_of(b, caller)->callee_count) vec_push(&ready, caller);
  }
  size_t count = order->size;
  FOR_EACH(function, all)
    if (summary_of(b, function)->callee_count) vec_push(order, function);
  MAP_FOR(entry, &b->summaries) vec_free(&((Summary *)entry->value)->callers);
  return count;
}

static Value *uncast(Value *buffer) {
  return value_op_if(buffer, &memref_cast) ? op_operand(value_op(buffer), 0) : buffer;
}

// Gives each result the type that it has before the last cast, if all returns agree on that. `before` is the type that
// the function had: calls that are on buffers already must stay right.
static void refine_results(const Summary *summary, Type *before) {
  Op *function = summary->function;
  LOCAL_VEC(OpVec, returns);
  LOCAL_VEC(TypeVec, results);
  find_returns(function, &returns);
  vec_append(&results, type_results(function_type(function)));
  FOR_EACH(old, type_results(before)) {
    if (!returns.size || summary->has_fixed_type || (summary->is_called && !type_is_tensor(old))) continue;
    Type *type = value_type(uncast(op_operand(returns.items[0], old_index)));
    bool all_agree = true;
    FOR_EACH(exit, returns) all_agree &= value_type(uncast(op_operand(exit, old_index))) == type;
    if (!all_agree || type == results.items[old_index]) continue;
    results.items[old_index] = type;
    FOR_EACH(exit, returns) op_set_operand(exit, old_index, uncast(op_operand(exit, old_index)));
  }
  function_set_type(function, type_inputs(function_type(function)), results.span);
}

static bool skips_analysis(const Bufferizer *b, const Op *function) {
  FOR_EACH(name, b->options->unanalyzed_functions)
    if (str_equal(name, attr_str(symbol_name(function)))) return true;
  return b->options->copies_before_writes;
}

// For functions that get no summary: if one of them has a constant, any of their results may be that.
static void guess_constant_results(Bufferizer *b, Op *const *functions, size_t count) {
  bool has_constant = false;
  for (size_t i = 0; i < count; i++) {
    FOR_NESTED(op, functions[i]) {
      FOR_VALUES(result, op_results(op)) has_constant |= is_tensor(result) && !value_is_writable(b, result);
    }
  }
  for (size_t i = 0; has_constant && i < count; i++) {
    size_t size = type_results(function_type(functions[i])).size + 1;
    summary_of(b, functions[i])->is_constant = memset(arena_alloc(&b->arena, size), true, size);
  }
}

static bool analyze_functions(Bufferizer *b, const OpVec *order, size_t acyclic_count) {
  FOR_EACH(function, *order) {
    if (function_index == acyclic_count)
      guess_constant_results(b, order->items + acyclic_count, order->size - acyclic_count);
    if (skips_analysis(b, function)) guess_constant_results(b, &function, 1);
    if (skips_analysis(b, function) || !bufferizer_selects(b, function)) continue;
    if (!analyze_buffers(b, function)) return false;
    if (function_index < acyclic_count) summarize(b, function);
  }
  return true;
}

// Copies are made everywhere before anything is rewritten, while each call still matches its callee.
static bool rewrite_functions(Bufferizer *b, const OpVec *order) {
  FOR_EACH(function, *order) {
    b->is_unanalyzed = skips_analysis(b, function);
    if (!insert_copies(b, function)) return false;
  }
  FOR_EACH(function, *order) summary_of(b, function)->has_fixed_type = false;
  FOR_EACH(function, *order) {
    Type *before = function_type(function);
    if (!rewrite_to_buffers(b, function, false)) return false;
    if (b->options->boundary_layout == LAYOUT_INFERRED) refine_results(summary_of(b, function), before);
  }
  return true;
}

// The ops beside the functions are not analyzed, and nested modules stay as they are.
static bool rewrite_loose_ops(Bufferizer *b, Op *module) {
  b->is_unanalyzed = true;
  LOCAL_VEC(OpVec, ops);
  FOR_OPS(op, op_body(module, 0))
    if (!is_bufferizable_function(op) && !op_has(op, SYMBOL_TABLE)) vec_push(&ops, op);
  FOR_EACH(op, ops)
    if (!insert_copies(b, op)) return false;
  return rewrite_to_buffers(b, module, true);
}

bool bufferize_functions(Bufferizer *b, Op *module) {
  FOR_NESTED(op, module)
    if (!note_user(b, module, op)) return false;
  LOCAL_VEC(OpVec, order);
  size_t acyclic_count = order_functions(b, module, &order);
  if (!analyze_functions(b, &order, acyclic_count)) return false;
  if (b->options->only_analyzes) return true;
  if (!rewrite_functions(b, &order)) return false;
  FOR_EACH(function, order) {
    FOR_EACH(input, type_inputs(function_type(function))) {
      set_argument_attr(function, input_index, WRITABLE_ATTR, NULL);
      if (op_body(function, 0)) set_argument_attr(function, input_index, LAYOUT_ATTR, NULL);
    }
  }
  return rewrite_loose_ops(b, module);
}

// Bufferization across functions. A callee is analyzed before its callers, which then know what it does.
#include "dialect/bufferization/transforms/analysis.h"
#include "dialect/func/func.h"
#include "ir/walk.h"

#define ACCESS_ATTR "bufferization.access"
#define LAYOUT_ATTR "bufferization.buffer_layout"
#define WRITABLE_ATTR "bufferization.writable"

// What a function does to one of its arguments.
typedef struct Parameter {
  unsigned access;
  Ints results;  // those that may share its buffer
  bool is_equal; // whether there is one, which surely does
} Parameter;

typedef struct Summary {
  Op *function;
  Parameter *parameters; // NULL until it is analyzed
  size_t *siblings;      // for each result, itself or an earlier one that may share its buffer
  bool *is_constant;     // for each result, whether it may be a buffer of the callee that must not be written
  OpVec callers;         // the functions that wait for it
  size_t callee_count;   // of those that it waits for
  bool is_called, has_fixed_type;
} Summary;

static Summary *summary_of(Bufferizer *b, Op *function) {
  MapEntry *entry = map_entry(&b->summaries, function);
  if (!entry->value) entry->value = arena_copy(&b->arena, &(Summary){.function = function}, sizeof(Summary));
  return entry->value;
}

static Op *callee_of(Bufferizer *b, Op *call) {
  return symbol_resolve(&b->tables, call, op_attr(call, FUNC_CALL_CALLEE));
}

static Attr *argument_attr(const Op *function, size_t position, const char *name) {
  return attr_lookup(function_attrs_at(function, FUNCTION_ARG_ATTRS, position), str(name));
}

// NULL removes it.
static void set_argument_attr(Op *function, size_t position, const char *name, Attr *value) {
  if (argument_attr(function, position, name) == value) return;
  Context *context = op_context(function);
  LOCAL_VEC(AttrVec, all);
  while (all.size < type_inputs(function_type(function)).size)
    vec_push(&all, function_attrs_at(function, FUNCTION_ARG_ATTRS, all.size));
  all.items[position] = attr_with_entry(all.items[position], attr_string(context, str(name)), value);
  op_set_attr(function, FUNCTION_ARG_ATTRS, function_attrs_array(context, all.span));
}

// Types at the boundary

// `layout` may be NULL.
static Type *boundary_type(Bufferizer *b, Op *function, Type *type, Attr *layout) {
  Attr *space;
  if (!type_is_tensor(type)) return type;
  if (!default_memory_space(b, function, type, &space)) return NULL;
  if (!layout || !type_has_rank(type)) return memref_type_for(type, b->options->boundary_layout, space);
  const char *problem = type_memref_problem(type_shape(type), type_element(type), layout, space);
  if (problem) b->has_failed = !op_error(function, "has a '" LAYOUT_ATTR "' that does not fit %T: %s", type, problem);
  return problem ? NULL : type_memref(type_shape(type), type_element(type), layout, space);
}

static Type *input_type(Bufferizer *b, Op *function, size_t position) {
  return boundary_type(b, function, type_inputs(function_type(function)).items[position],
                       argument_attr(function, position, LAYOUT_ATTR));
}

static Type *result_type(Bufferizer *b, Op *function, size_t position) {
  return boundary_type(b, function, type_results(function_type(function)).items[position], NULL);
}

// Calls

static const Parameter *parameter_of(Bufferizer *b, Use *operand) {
  const Parameter *parameters = b->is_unanalyzed ? NULL : summary_of(b, callee_of(b, use_owner(operand)))->parameters;
  return parameters ? &parameters[use_index(operand)] : NULL;
}

static unsigned call_access(Bufferizer *b, Use *operand) {
  return parameter_of(b, operand) ? parameter_of(b, operand)->access : READS | WRITES;
}

static void call_aliases(Bufferizer *b, Use *operand, AliasVec *aliases) {
  const Parameter *parameter = parameter_of(b, operand);
  if (!parameter) {
    unknown_aliases(operand, aliases);
    return;
  }
  FOR_EACH(result, parameter->results)
    vec_push(aliases, (Alias){operand, op_result(use_owner(operand), (size_t)result),
                              parameter->is_equal ? EQUAL : MAY_OVERLAP});
}

// Without a summary, any results may share a buffer.
static Value *call_sibling(Bufferizer *b, Value *result) {
  Op *call = value_op(result);
  const size_t *siblings = summary_of(b, callee_of(b, call))->siblings;
  size_t first = siblings ? siblings[value_index(result)] : 0;
  while (!is_tensor(op_result(call, first))) first++;
  return first == value_index(result) ? NULL : op_result(call, first);
}

static bool call_is_writable(Bufferizer *b, Value *result) {
  const Summary *summary = summary_of(b, callee_of(b, value_op(result)));
  return !summary->is_constant || !summary->is_constant[value_index(result)];
}

static Type *call_type(Bufferizer *b, Value *result) {
  Op *callee = callee_of(b, value_op(result));
  summary_of(b, callee)->has_fixed_type = true;
  return result_type(b, callee, value_index(result));
}

static bool rewrite_call(Bufferizer *b, Op *op) {
  FOR_TENSOR_USES(operand, op) {
    Type *type = input_type(b, callee_of(b, op), use_index(operand));
    if (!type || !use_buffer(b, operand, NULL)) return false;
    Value *passed = bufferization_build_as(&b->rewriter, operand->value, type, buffer_alignment(b));
    if (!passed) return op_error(op, "cannot pass a buffer of type %T as %T", value_type(operand->value), type);
    use_set(operand, passed);
  }
  FOR_VALUES(result, op_results(op)) {
    Type *type = is_tensor(result) ? call_type(b, result) : value_type(result);
    if (!type) return false;
    if (is_tensor(result)) retype_value(b, result, type, point_after(op));
  }
  return true;
}

// Functions

static bool argument_is_writable(UNUSED Bufferizer *b, Value *argument) {
  Attr *flag = block_is_entry(value_block(argument))
                   ? argument_attr(value_owner(argument), value_index(argument), WRITABLE_ATTR)
                   : NULL;
  return !flag || attr_bool_value(flag);
}

static Type *argument_type(Bufferizer *b, Value *argument) {
  return block_is_entry(value_block(argument)) ? input_type(b, value_owner(argument), value_index(argument))
                                               : branch_argument_type(b, argument);
}

static bool leave_to_function(UNUSED Bufferizer *b, UNUSED Op *op) { return true; }

static bool rewrite_function(Bufferizer *b, Op *op) {
  LOCAL_VEC(TypeVec, inputs);
  LOCAL_VEC(TypeVec, results);
  LOCAL_VEC(OpVec, returns);
  while (inputs.size < type_inputs(function_type(op)).size) vec_push(&inputs, input_type(b, op, inputs.size));
  while (results.size < type_results(function_type(op)).size) vec_push(&results, result_type(b, op, results.size));
  if (b->has_failed || !retype_blocks(b, op_region(op, 0))) return false;
  func_find_returns(op, &returns);
  FOR_EACH(exit, returns) {
    b->rewriter.at = point_before(exit);
    FOR_TENSOR_USES(operand, exit)
    use_set(operand,
            build_to_buffer(WITH_LOC(&b->rewriter, op_loc(exit)), operand->value, results.items[use_index(operand)]));
  }
  func_set_type(op, inputs.span, results.span);
  return true;
}

const BufferizeModel function_models[] = {
    {&func_call,
     {.access = call_access,
      .aliases = call_aliases,
      .sibling = call_sibling,
      .is_writable = call_is_writable,
      .buffer_type = call_type,
      .rewrite = rewrite_call}},
    {&func_return, {READS, .rewrite = leave_to_function}},
    {&func_func,
     {.origins = branch_origins,
      .is_writable = argument_is_writable,
      .buffer_type = argument_type,
      .rewrite = rewrite_function,
      .allows_branches = true}},
    {0},
};

// Summaries

static const char *const access_names[] = {
    [0] = "none", [READS] = "read", [WRITES] = "write", [READS | WRITES] = "read-write"};

static unsigned find_access(Bufferizer *b, Op *function, size_t position) {
  Attr *stated = argument_attr(function, position, ACCESS_ATTR);
  for (unsigned access = 0; stated && access < COUNT(access_names); access++)
    if (str_is(attr_str(stated), access_names[access])) return access;
  if (!op_body(function, 0)) return READS | WRITES;
  Value *argument = block_arg(op_body(function, 0), position);
  return (value_is_read(b, argument) ? READS : 0) | (buffer_is_written(b, argument) ? WRITES : 0);
}

// The positions of the tensor results that may share a buffer with each family of tensors.
typedef struct ResultIndex {
  Map by_family; // -> an IntVec
  Ints all;
} ResultIndex;

static const void *alias_key(Bufferizer *b, Value *value) {
  return facts_of(b, value)->set ? (const void *)facts_of(b, value)->set : b;
}

static Ints keep_ints(Bufferizer *b, Ints list) {
  return (Ints){arena_copy(&b->arena, list.items, list.size * sizeof(int64_t)), list.size};
}

static void index_results(Bufferizer *b, Op *function, const OpVec *returns, ResultIndex *index) {
  LOCAL_VEC(IntVec, all);
  FOR_EACH(type, type_results(function_type(function))) {
    if (!type_is_tensor(type)) continue;
    vec_push(&all, (int64_t)type_index);
    FOR_EACH(exit, *returns) {
      MapEntry *entry = map_entry(&index->by_family, alias_key(b, op_operand(exit, type_index)));
      if (!entry->value) entry->value = NEW(IntVec);
      IntVec *positions = entry->value;
      if (!positions->size || vec_last(positions) != (int64_t)type_index) vec_push(positions, (int64_t)type_index);
    }
  }
  index->all = keep_ints(b, all.span);
}

static void result_index_free(ResultIndex *index) {
  MAP_FOR(entry, &index->by_family) {
    vec_free(entry->value);
    free(entry->value);
  }
  map_free(&index->by_family);
}

static void find_shared_results(Bufferizer *b, Op *function, const OpVec *returns, const ResultIndex *index,
                                size_t position, Parameter *parameter) {
  if (!op_body(function, 0)) {
    parameter->results = index->all;
    return;
  }
  Value *argument = block_arg(op_body(function, 0), position);
  const IntVec *shared = map_get(&index->by_family, alias_key(b, argument));
  if (!shared) return;
  parameter->results = keep_ints(b, shared->span);
  parameter->is_equal = shared->size == 1;
  FOR_EACH(exit, *returns)
    parameter->is_equal &= values_share_buffer(b, op_operand(exit, (size_t)shared->items[0]), argument);
}

// Notes, for each operand of a return, the argument whose buffer it is, or -1.
static void note_equal_arguments(Bufferizer *b, Op *exit) {
  Context *context = op_context(exit);
  LOCAL_VEC(AttrVec, positions);
  bool has_one = false;
  FOR_VALUES(operand, op_operands(exit)) {
    int64_t position = -1;
    FOR_VALUES(argument, block_args(op_body(op_parent(exit), 0)))
      if (position < 0 && is_tensor(argument) && values_share_buffer(b, operand, argument))
        position = (int64_t)argument_index;
    vec_push(&positions, attr_i64(context, position));
    has_one |= position >= 0;
  }
  if (has_one)
    op_set_discardable(exit, attr_string(context, str("__equivalent_func_args__")),
                       attr_array(context, positions.span));
}

// A declaration may return one buffer several times.
static size_t *find_siblings(Bufferizer *b, Op *function, const OpVec *returns) {
  size_t count = type_results(function_type(function)).size, *siblings = ARENA_NEW(&b->arena, size_t, count + 1);
  bool may_all_share = !op_body(function, 0) && !op_context(function)->assumes_like_mlir;
  for (size_t i = 0; i < count; i++) siblings[i] = may_all_share ? 0 : i;
  FOR_EACH(exit, *returns) {
    LOCAL_MAP(first); // a family -> the position of its first result, plus one
    FOR_TENSOR_USES(operand, exit) {
      MapEntry *entry = map_entry(&first, buffer_family(b, operand->value));
      if (!entry->number) entry->number = use_index(operand) + 1;
      size_t x = entry->number - 1, y = use_index(operand);
      while (siblings[x] != x) x = siblings[x];
      while (siblings[y] != y) y = siblings[y];
      siblings[MAX(x, y)] = MIN(x, y);
    }
  }
  return siblings;
}

static bool *find_constant_results(Bufferizer *b, Op *function, const OpVec *returns) {
  bool *flags = ARENA_NEW(&b->arena, bool, type_results(function_type(function)).size + 1);
  FOR_EACH(exit, *returns) {
    FOR_TENSOR_USES(operand, exit) {
      const AliasSet *set = facts_of(b, operand->value)->set;
      for (const Facts *facts = set->is_read_only ? set->first : NULL; facts; facts = facts->next_alias)
        flags[use_index(operand)] |= value_op(facts->value) && !value_is_writable(b, facts->value);
    }
  }
  return flags;
}

static void summarize(Bufferizer *b, Op *function) {
  Types inputs = type_inputs(function_type(function));
  Parameter *parameters = ARENA_NEW(&b->arena, Parameter, inputs.size);
  LOCAL_VEC(OpVec, returns);
  func_find_returns(function, &returns);
  CLEANUP(result_index_free) ResultIndex index = {0};
  index_results(b, function, &returns, &index);
  FOR_EACH(input, inputs) {
    if (!type_is_tensor(input)) continue;
    unsigned access = parameters[input_index].access = find_access(b, function, input_index);
    find_shared_results(b, function, &returns, &index, input_index, &parameters[input_index]);
    if (b->options->only_analyzes)
      set_argument_attr(function, input_index, ACCESS_ATTR,
                        attr_string(op_context(function), str(access_names[access])));
  }
  FOR_EACH(exit, returns)
    if (b->options->only_analyzes) note_equal_arguments(b, exit);
  summary_of(b, function)->parameters = parameters;
  summary_of(b, function)->is_constant = find_constant_results(b, function, &returns);
  summary_of(b, function)->siblings = find_siblings(b, function, &returns);
}

// The module

static void note_calls(Bufferizer *b, Op *function) {
  LOCAL_MAP(callees);
  FOR_NESTED(op, function) {
    Op *callee = op_is(op, &func_call) ? callee_of(b, op) : NULL;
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

// Notes which functions have users. One that is a value cannot change its type.
static bool note_users(Bufferizer *b, Op *module) {
  FOR_NESTED(op, module) {
    if (op_is(op, &func_call)) summary_of(b, callee_of(b, op))->is_called = true;
    if (!op_is(op, &func_constant)) continue;
    Op *function = symbol_resolve(&b->tables, op, op_attr(op, FUNC_CONSTANT_VALUE));
    summary_of(b, function)->is_called = true;
    if (op_parent(function) == module && mentions_tensors(function_type(function)))
      return op_error(op, "makes a value of a function on tensors, whose boundary then cannot be bufferized");
  }
  return true;
}

// Appends the functions, each after those that it passes tensors to or gets them from. Recursion leaves some over:
// these come last, and the result is the number of the others.
static size_t order_functions(Bufferizer *b, Op *module, OpVec *order) {
  LOCAL_VEC(OpVec, all);
  LOCAL_VEC(OpVec, ready);
  FOR_OPS(op, op_body(module, 0))
    if (op_is(op, &func_func)) vec_push(&all, op);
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
  func_find_returns(function, &returns);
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
  func_set_type(function, type_inputs(function_type(function)), results.span);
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
    if (!op_is(op, &func_func) && !op_has(op, SYMBOL_TABLE)) vec_push(&ops, op);
  FOR_EACH(op, ops)
    if (!insert_copies(b, op)) return false;
  return rewrite_to_buffers(b, module, true);
}

bool bufferize_functions(Bufferizer *b, Op *module) {
  if (!note_users(b, module)) return false;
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

// Sums up what a function does to the buffers of its arguments and results, for its callers.
#include "dialect/bufferization/transforms/functions.h"

Summary *summary_of(Bufferizer *b, Op *function) {
  MapEntry *entry = map_entry(&b->summaries, function);
  if (!entry->value) entry->value = arena_copy(&b->arena, &(Summary){.function = function}, sizeof(Summary));
  return entry->value;
}

Op *callee_of(Bufferizer *b, Op *call) {
  Attr *name = op_as_call(call)->callee(call).attr;
  return name && attr_is(name, ATTR_SYMBOL_REF) ? symbol_resolve(&b->tables, call, name) : NULL;
}

void find_returns(const Op *function, OpVec *returns) {
  FOR_BLOCKS(block, op_region(function, 0))
    if (block->last && op_has(block->last, RETURN_LIKE) && op_model(block->last, Bufferizable))
      vec_push(returns, block->last);
}

Attr *argument_attr(const Op *function, size_t position, const char *name) {
  return attr_lookup(function_attrs_at(function, FUNCTION_ARG_ATTRS, position), str(name));
}

void set_argument_attr(Op *function, size_t position, const char *name, Attr *value) {
  if (argument_attr(function, position, name) == value) return;
  Context *context = op_context(function);
  LOCAL_VEC(AttrVec, all);
  while (all.size < type_inputs(function_type(function)).size)
    vec_push(&all, function_attrs_at(function, FUNCTION_ARG_ATTRS, all.size));
  all.items[position] = attr_with_entry(all.items[position], attr_string(context, str(name)), value);
  op_set_attr(function, FUNCTION_ARG_ATTRS, function_attrs_array(context, all.span));
}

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

void summarize(Bufferizer *b, Op *function) {
  Types inputs = type_inputs(function_type(function));
  Parameter *parameters = ARENA_NEW(&b->arena, Parameter, inputs.size);
  LOCAL_VEC(OpVec, returns);
  find_returns(function, &returns);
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

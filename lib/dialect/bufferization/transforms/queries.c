// What ops say about their tensors, with the defaults, and what follows from that along chains of aliases.
#include "dialect/bufferization/transforms/analysis.h"
#include "dialect/common/function.h"
#include "ir/control_flow.h"
#include "support/stack.h"

static bool is_function_boundary(const Op *op) {
  return op_as_call(op) || op_as_callable(op) || (op_has(op, RETURN_LIKE) && op_as_callable(op_parent(op)));
}

bool bufferizer_selects(const Bufferizer *b, const Op *op) {
  if (!b->options->crosses_functions && is_function_boundary(op)) return false;
  FOR_EACH(name, b->options->dialects)
    if (str_equal(name, op_name_dialect(op_name(op)))) return true;
  return !b->options->dialects.size;
}

const Bufferizable *bufferizer_methods(const Bufferizer *b, const Op *op) {
  return op && bufferizer_selects(b, op) ? op_model(op, Bufferizable) : NULL;
}

static bool any_is_tensor(Values values) {
  FOR_VALUES(value, values)
    if (is_tensor(value)) return true;
  return false;
}

bool has_tensors(Op *op) {
  if (any_is_tensor(op_operands(op)) || any_is_tensor(op_results(op))) return true;
  FOR_REGIONS(region, op) {
    FOR_BLOCKS(block, region)
      if (any_is_tensor(block_args(block))) return true;
  }
  if (!op_is_function(op)) return false;
  FOR_EACH(type, type_members(function_type(op)))
    if (type_is_tensor(type)) return true;
  return false;
}

Facts *facts_of(Bufferizer *b, Value *value) {
  MapEntry *entry = map_entry(&b->facts, value);
  if (!entry->value) entry->value = arena_copy(&b->arena, &(Facts){.value = value}, sizeof(Facts));
  return entry->value;
}

// Methods

unsigned operand_access(Bufferizer *b, Use *operand) {
  const Bufferizable *methods = bufferizer_methods(b, use_owner(operand));
  if (!methods) return READS | WRITES;
  unsigned access = methods->access ? methods->access(b, operand) : methods->accesses;
  return type_has_rank(value_type(operand->value)) ? access : access | ALWAYS_IN_PLACE;
}

void unknown_aliases(Use *operand, AliasVec *aliases) {
  FOR_VALUES(result, op_results(use_owner(operand)))
    if (is_tensor(result)) vec_push(aliases, (Alias){operand, result, MAY_OVERLAP});
  FOR_REGIONS(region, use_owner(operand)) {
    FOR_VALUES(argument, region_args(region))
      if (is_tensor(argument)) vec_push(aliases, (Alias){operand, argument, MAY_OVERLAP});
  }
}

void operand_aliases(Bufferizer *b, Use *operand, AliasVec *aliases) {
  const Bufferizable *methods = bufferizer_methods(b, use_owner(operand));
  if (!methods)
    unknown_aliases(operand, aliases);
  else if (methods->aliases)
    methods->aliases(b, operand, aliases);
}

void value_origins(Bufferizer *b, Value *value, AliasVec *aliases) {
  Op *op = value_owner(value);
  const Bufferizable *methods = bufferizer_methods(b, op);
  if (methods && methods->origins) {
    methods->origins(b, value, aliases);
    return;
  }
  FOR_TENSOR_USES(operand, op) {
    LOCAL_VEC(AliasVec, all);
    operand_aliases(b, operand, &all);
    FOR_EACH(alias, all)
      if (alias.value == value) vec_push(aliases, alias);
  }
}

bool value_is_writable(Bufferizer *b, Value *value) {
  const Bufferizable *methods = bufferizer_methods(b, value_owner(value));
  return methods && (methods->is_writable ? methods->is_writable(b, value) : !value_is_argument(value));
}

bool operand_is_in_place(Bufferizer *b, Use *operand) {
  if (!b->is_unanalyzed) return map_has(&b->in_place, operand);
  return op_is(use_owner(operand), &bufferization_to_buffer) || !(operand_access(b, operand) & WRITES);
}

// Forward

// A value that a search has come to, and the position of the one that it came from.
typedef struct Visit {
  Value *value;
  size_t from;
} Visit;

typedef VEC(Visit) VisitVec;

// Whether a use of the visited value reads it. Otherwise appends the values that it is only passed on to.
static bool visit_users(Bufferizer *b, VisitVec *visits, size_t position, Map *seen) {
  Value *value = visits->items[position].value;
  if (facts_of(b, value)->is_read != UNKNOWN) return facts_of(b, value)->is_read == YES;
  FOR_USES(use, value) {
    unsigned access = operand_access(b, use);
    if (access & READS) return true;
    LOCAL_VEC(AliasVec, aliases);
    if (!(access & WRITES)) operand_aliases(b, use, &aliases);
    FOR_EACH(alias, aliases)
      if (map_add(seen, alias.value)) vec_push(visits, (Visit){alias.value, position});
  }
  return false;
}

bool value_is_read(Bufferizer *b, Value *value) {
  if (!stack_has_room()) return true;
  LOCAL_VEC(VisitVec, visits);
  LOCAL_MAP(seen);
  vec_push(&visits, (Visit){value, SIZE_MAX});
  for (size_t position = 0; position < visits.size; position++) {
    if (!visit_users(b, &visits, position, &seen)) continue;
    for (; position != SIZE_MAX; position = visits.items[position].from)
      facts_of(b, visits.items[position].value)->is_read = YES;
    return true;
  }
  FOR_EACH(visit, visits) facts_of(b, visit.value)->is_read = NO;
  return false;
}

// Backward

void search_push(Search *search, Value *value) {
  if (map_add(&search->seen, value)) vec_push(&search->pending, value);
}

bool search_push_origins(Bufferizer *b, Search *search, Value *value) {
  LOCAL_VEC(AliasVec, origins);
  if (bufferizer_methods(b, value_owner(value))) value_origins(b, value, &origins);
  FOR_EACH(origin, origins) search_push(search, origin.use->value);
  return origins.size;
}

void search_free(Search *search) {
  vec_free(&search->pending);
  map_free(&search->seen);
}

// Whether what an op yields from its regions gets its contents there.
static bool is_defined_inside(Bufferizer *b, Op *op, Value *yielded) {
  LOCAL_SEARCH(search, yielded);
  for (Value *value = search_next(&search); value; value = search_next(&search)) {
    if (!op_contains(op, value_owner(value))) continue;
    if (value_is_definition(b, value)) return true;
    search_push_origins(b, &search, value);
  }
  return false;
}

static bool is_written_here(Bufferizer *b, Op *op, Value *result) {
  const Bufferizable *methods = bufferizer_methods(b, op);
  if (!methods || !stack_has_room()) return true;
  if (methods->is_undefined) return !methods->is_undefined(op);
  LOCAL_VEC(AliasVec, origins);
  value_origins(b, result, &origins);
  FOR_EACH(origin, origins)
    if (operand_access(b, origin.use) & WRITES ||
        (use_owner(origin.use) != op && is_defined_inside(b, op, origin.use->value)))
      return true;
  return !origins.size;
}

bool value_is_definition(Bufferizer *b, Value *value) {
  if (value_is_argument(value)) return true;
  Facts *facts = facts_of(b, value);
  if (facts->is_written_here == UNKNOWN) facts->is_written_here = is_written_here(b, value_op(value), value) ? YES : NO;
  return facts->is_written_here == YES;
}

enum { SOURCE_LIMIT = 16 };

// A value with many sources counts as a definition, which keeps lists short. No write is missed, since its operands
// count as reads of those.
static bool stands_for_sources(Value *value, Values sources) {
  if (sources.size <= SOURCE_LIMIT) return false;
  FOR_VALUES(source, sources)
    if (enclosing_parallel_region(value_region(source)) != enclosing_parallel_region(value_region(value))) return false;
  return true;
}

Values value_sources(Bufferizer *b, Value *start) {
  Facts *facts = facts_of(b, start);
  if (facts->sources.size) return facts->sources;
  LOCAL_VEC(ValueVec, sources);
  LOCAL_SEARCH(search, start);
  for (Value *value = search_next(&search); value; value = search_next(&search)) {
    Values known = facts_of(b, value)->sources;
    if (known.size && values_at(known, 0) != value) {
      FOR_VALUES(source, known) search_push(&search, source);
    } else if (known.size || value_is_definition(b, value) || !search_push_origins(b, &search, value)) {
      vec_push(&sources, value);
    }
  }
  if (stands_for_sources(start, values_of(sources))) {
    facts->is_written_here = YES;
    sources.items[0] = start;
    sources.size = 1;
  }
  facts->sources = values_array(arena_copy(&b->arena, sources.items, sources.size * sizeof(Value *)), sources.size);
  return facts->sources;
}

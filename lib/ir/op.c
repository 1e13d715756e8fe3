// Creating ops, and reaching their operands and attributes.
#include "ir/op_memory.h"
#include "ir/walk.h"

static int slot_named(const OpInfo *info, Attr *name) {
  for (size_t slot = 0; slot < info->attrs.size; slot++)
    if (info->attrs.items[slot].name == name) return (int)slot;
  return info->attrs.size ? op_info_slot(info, attr_str(name)) : NO_SLOT;
}

static inline void fill_slots(const OpState *state, Attr **slots, size_t count) {
  const OpInfo *info = state->info;
  for (size_t slot = 0; slot < count; slot++) {
    Attr *attr = slot < state->attrs.size ? state->attrs.items[slot] : NULL;
    bool takes_default = !attr && slot < info->attrs.size && !info->attrs.items[slot].is_optional;
    slots[slot] = takes_default ? info->attrs.items[slot].default_value : attr;
  }
  if (state->segments.size && info->operands.segment_slot != NO_SLOT)
    slots[info->operands.segment_slot] = attr_i32_array(info->context, state->segments);
}

// Puts the named attributes in their slots, and appends those that belong in none.
static void distribute_attrs(const OpState *state, Attr **slots, NamedAttrVec *discardable) {
  FOR_EACH(attr, state->named) {
    int slot = slot_named(state->info, attr.name);
    if (slot == NO_SLOT)
      vec_push(discardable, attr);
    else
      slots[slot] = attr.value;
  }
}

NOINLINE static void add_named_attrs(Op *op, const OpState *state) {
  LOCAL_VEC(NamedAttrVec, discardable);
  distribute_attrs(state, op->slots, &discardable);
  if (discardable.size) op_set_discardables(op, attr_dictionary(op_context(op), discardable.span));
}

static size_t required_regions(const OpInfo *info) {
  return info->regions.size - (info->regions.size && vec_last(&info->regions).arity == ARITY_VARIADIC);
}

Op *op_create(const OpState *state) {
  OpShape shape = {state->operands.size, state->types.size, state->regions.size, state->successors.size};
  Op *op = op_allocate(state->info, state->loc, shape);
  FOR_EACH(type, state->types) op_init_result(op, type_index, type);
  fill_slots(state, op->slots, op->slot_count);
  if (state->named.size) add_named_attrs(op, state);
  Use *uses = op_uses(op);
  FOR_VALUES(operand, state->operands) use_init(&uses[operand_index], operand);
  if (!(op->flags & OP_HAS_TAIL)) return op;
  FOR_EACH(successor, state->successors) op_set_successor(op, successor_index, successor);
  FOR_EACH(body, state->regions) {
    if (body) region_splice(op_region(op, body_index), NULL, body);
  }
  return op;
}

static void bind_variables(const OpState *state, Type **variables) {
  const ValueSpecs *specs = &state->info->operands;
  for (size_t group = 0, start = 0; group < specs->size; group++) {
    size_t size = group_size(specs, group, state->operands.size, state->attrs.items);
    int variable = specs->items[group].binds;
    if (size && variable != NO_VARIABLE && !variables[variable])
      variables[variable] = values_type(state->operands, start);
    start += size;
  }
  FOR_EACH(attr, state->attrs) {
    int variable = state->info->attrs.items[attr_index].binds;
    if (attr && variable != NO_VARIABLE && !variables[variable]) variables[variable] = attr_type(attr);
  }
}

static bool infer_from_signature(const OpState *state, TypeVec *types) {
  const OpInfo *info = state->info;
  if (!groups_fit(&info->operands, state->operands.size, state->attrs.items))
    return error_at(state->loc, "cannot infer the result types of '%S' from %u operands", attr_str(info->name),
                    state->operands.size);
  Type *variables[VARIABLE_LIMIT] = {0};
  bind_variables(state, variables);
  for (size_t i = 0; i < info->results.size; i++) {
    Type *type = value_spec_resolve(&info->results.items[i], variables);
    if (!type)
      return error_at(state->loc, "cannot infer the type of result '%S' of '%S', which is %S",
                      info->results.items[i].name, attr_str(info->name), info->results.items[i].text);
    vec_push(types, type);
  }
  return true;
}

bool op_infer_types(const OpState *state, TypeVec *types) {
  const OpInfo *info = state->info;
  if (!info->infers_types)
    return error_at(state->loc, "the result types of '%S' cannot be inferred: %s", attr_str(info->name),
                    info->traits & UNREGISTERED ? "it is not registered, or its dialect is not loaded"
                                                : "they do not follow from its operands and attributes");
  LOCAL_VEC(AttrVec, slots);
  LOCAL_VEC(NamedAttrVec, discardable);
  vec_resize(&slots, info->attrs.size);
  fill_slots(state, slots.items, slots.size);
  distribute_attrs(state, slots.items, &discardable);
  OpState sorted = *state;
  sorted.attrs = slots.span;
  sorted.named = discardable.span;
  return info->def->infer ? info->def->infer(&sorted, types) : infer_from_signature(&sorted, types);
}

Op *op_create_complete(OpState state) {
  LOCAL_VEC(TypeVec, types);
  LOCAL_VEC(RegionVec, regions);
  if (state.regions.size < required_regions(state.info)) {
    vec_append(&regions, state.regions);
    vec_resize(&regions, required_regions(state.info));
    state.regions = regions.span;
  }
  if (!state.types.size && state.info->infers_types && op_infer_types(&state, &types)) state.types = types.span;
  return op_create(&state);
}

Values op_group(const Op *op, size_t group) {
  GroupRange range = group_range(&op->info->operands, group, op->operand_count, op->slots);
  return values_slice(op_operands(op), range.start, range.size);
}

Value *op_group_value(const Op *op, size_t group) {
  Values values = op_group(op, group);
  return values.size ? values_at(values, 0) : NULL;
}

Values op_result_group(const Op *op, size_t group) {
  GroupRange range = group_range(&op->info->results, group, op->result_count, op->slots);
  return values_slice(op_results(op), range.start, range.size);
}

void op_set_group(Op *op, size_t group, Values values) {
  const ValueSpecs *specs = &op->info->operands;
  GroupRange range = group_range(specs, group, op->operand_count, op->slots);
  op_splice_operands(op, range.start, range.size, values);
  if (specs->segment_slot == NO_SLOT || values.size == range.size) return;
  LOCAL_VEC(IntVec, sizes);
  for (size_t i = 0; i < specs->size; i++)
    vec_push(&sizes, i == group ? (int64_t)values.size : attr_i32s(op->slots[specs->segment_slot])[i]);
  op_set_attr(op, (size_t)specs->segment_slot, attr_i32_array(op_context(op), sizes.span));
}

bool op_is_used(const Op *op) {
  for (size_t i = 0; i < op->result_count; i++)
    if (value_is_used(op_result(op, i))) return true;
  return false;
}

void op_set_successor(Op *op, size_t index, Block *block) {
  assert(index < op_successor_count(op));
  Use *edge = &op_successor_uses(op)[index];
  use_clear(edge);
  if (!block) return;
  edge->block = block;
  use_link(edge, &block->first_use);
}

Attr *op_attr_named(const Op *op, Str name) {
  int slot = op_info_slot(op->info, name);
  if (slot != NO_SLOT) return op->slots[slot];
  bool has_properties = op_has(op, UNREGISTERED) && attr_is(op->slots[0], ATTR_DICTIONARY);
  Attr *property = has_properties ? attr_lookup(op->slots[0], name) : NULL;
  return property ? property : attr_lookup(op_discardables(op), name);
}

void op_set_discardable(Op *op, Attr *name, Attr *value) {
  Attr *dictionary = attr_with_entry(op_discardables(op), name, value);
  op_set_discardables(op, attr_entries(dictionary).size ? dictionary : NULL);
}

void op_set_attr_named(Op *op, Attr *name, Attr *value) {
  int slot = slot_named(op->info, name);
  if (slot != NO_SLOT)
    op_set_attr(op, (size_t)slot, value);
  else if (op_has(op, UNREGISTERED) && attr_is(op->slots[0], ATTR_DICTIONARY) &&
           attr_lookup(op->slots[0], attr_str(name)))
    op_set_attr(op, 0, attr_with_entry(op->slots[0], name, value));
  else
    op_set_discardable(op, name, value);
}

void op_inherent_attrs(const Op *op, NamedAttrVec *attrs) {
  for (size_t i = 0; i < op->info->attrs.size; i++) {
    size_t slot = op->info->slots_by_name[i];
    if (op->slots[slot]) vec_push(attrs, (NamedAttr){op->info->attrs.items[slot].name, op->slots[slot]});
  }
}

void op_all_attrs(const Op *op, NamedAttrVec *attrs) {
  size_t first = attrs->size;
  op_inherent_attrs(op, attrs);
  if (!op_discardables(op)) return;
  vec_append(attrs, attr_entries(op_discardables(op)));
  named_attrs_sort(attrs->items + first, attrs->size - first);
}

// Decodes ops, blocks and regions. Each op is put in its block before its regions are read, so that a failure leaves
// one tree to destroy.
#include "bytecode/properties.h"
#include "bytecode/reader.h"
#include "bytecode/use_order.h"
#include "support/stack.h"

// The region that is being read.
typedef struct Scope {
  Blocks blocks;
  size_t next_value, end_value;
  bool is_top; // whose values have no numbers
} Scope;

static OpName *take_op_name(Cursor *c) {
  Reader *reader = c->reader;
  uint64_t index = take_number(c);
  if (!is_index(reader, index, reader->names.size)) return NULL;
  OpName *name = &reader->names.items[index];
  if (name->info) return name;
  LOCAL_BUFFER(text);
  buffer_format(&text, name->mnemonic.size ? "%S.%S" : "%S", name->dialect, name->mnemonic);
  if (!text.size || memchr(text.data, '\0', text.size)) return damaged(reader, "an op has no valid name");
  context_load_dialect(reader->context, name->dialect);
  name->info = op_info_named(reader->context, buffer_view(&text));
  return name;
}

// Either all sizes, or those that are not zero, each with its index in its low bits.
static Attr *take_segments(Cursor *c, size_t size) {
  bool is_sparse;
  uint64_t count = take_flagged(c, &is_sparse), index_bits = is_sparse && count ? take_number(c) : 0;
  if (!is_index(c->reader, count, size + 1) || !is_index(c->reader, index_bits, 9)) return NULL;
  LOCAL_VEC(IntVec, sizes);
  vec_resize(&sizes, size);
  for (size_t i = 0; i < count; i++) {
    uint64_t number = take_number(c), index = is_sparse ? number & ((1U << index_bits) - 1) : i;
    if (is_index(c->reader, index, size)) sizes.items[index] = (int64_t)(number >> index_bits);
  }
  return attr_i32_array(c->reader->context, sizes.span);
}

static Attr *take_property(Cursor *c, const OpInfo *info, size_t slot) {
  bool is_present;
  uint64_t index;
  switch (property_kind(info, slot, c->reader->version)) {
  case PROPERTY_REQUIRED: return take_attr(c);
  case PROPERTY_OPTIONAL: index = take_flagged(c, &is_present); return is_present ? attr_at(c->reader, index) : NULL;
  case PROPERTY_NUMBER: return attr_int(info->attrs.items[slot].rule->type(info->context), (int64_t)take_number(c));
  case PROPERTY_FLAG: return take_byte(c) ? attr_unit(info->context) : attr_bool(info->context, false);
  default: return take_segments(c, ((int)slot == info->operands.segment_slot ? info->operands : info->results).size);
  }
}

// The writer did not know the op, and kept its properties as one attribute.
static void spread_properties(Reader *reader, const OpInfo *info, Attr *properties, AttrVec *slots) {
  if (info->traits & UNREGISTERED) {
    vec_push(slots, properties);
    return;
  }
  if (!attr_is(properties, ATTR_DICTIONARY))
    reader_fail(reader, "the properties of '%s' must be a dictionary", info->def->name);
  FOR_EACH(entry, attr_entries(reader->failed ? NULL : properties)) {
    int slot = op_info_slot(info, attr_str(entry.name));
    if (slot == NO_SLOT) reader_fail(reader, "'%s' has no property %T", info->def->name, entry.name);
    if (slot != NO_SLOT) slots->items[slot] = entry.value;
  }
}

NOINLINE static void decode_properties(Reader *reader, Str entry, const OpName *name, AttrVec *slots) {
  const OpInfo *info = name->info;
  Cursor c = {.reader = reader, .at = (const uint8_t *)entry.data, .end = (const uint8_t *)entry.data + entry.size};
  for (size_t i = 0; i < info->attrs.size; i++) vec_push(slots, NULL);
  if (!name->was_registered) {
    spread_properties(reader, info, take_attr(&c), slots);
  } else if (info->traits & UNREGISTERED) {
    reader_fail(
        reader,
        "the properties of '%S' are in the own encoding of dialect '%S', and mlirc has no definition of that op; "
        "the file would work as text, or as bytecode of version 4",
        attr_str(info->name), name->dialect);
  } else {
    uint8_t order[SLOT_LIMIT];
    property_order(info, reader->version, order);
    for (size_t i = 0; i < info->attrs.size; i++) slots->items[order[i]] = take_property(&c, info, order[i]);
  }
  if (remaining(&c))
    reader_fail(reader, "the properties of '%S' are not those that mlirc knows for it", attr_str(info->name));
}

static void take_properties(Cursor *c, OpName *name, AttrVec *slots) {
  uint64_t index = take_number(c);
  if (!is_index(c->reader, index, c->reader->properties.size)) return;
  if (name->last_properties == index + 1) {
    vec_push(slots, name->last_attr);
    return;
  }
  decode_properties(c->reader, c->reader->properties.items[index], name, slots);
  if (slots->size != 1) return;
  name->last_properties = index + 1;
  name->last_attr = slots->items[0];
}

static Value *take_operand(Cursor *c) {
  Reader *reader = c->reader;
  uint64_t index = take_number(c);
  if (!is_index(reader, index, reader->values.size - reader->first_value)) return NULL;
  Value **value = &reader->values.items[reader->first_value + index];
  if (LIKELY(*value)) return *value;
  Argument *placeholder = ARENA_NEW(&reader->arena, Argument, 1);
  placeholder->value.type_and_place = (uintptr_t)type_none(reader->context) | PLACE_ARGUMENT;
  vec_push(&reader->placeholders, placeholder);
  *value = &placeholder->value;
  return *value;
}

static void define(Reader *reader, Scope *scope, Value *value) {
  if (scope->is_top || !is_index(reader, scope->next_value, scope->end_value)) return;
  Value **place = &reader->values.items[scope->next_value++];
  if (UNLIKELY(*place)) {
    value_replace_uses(*place, value);
    vec_push(&reader->orders, (PendingOrder){.value = value});
  }
  *place = value;
}

// Each order is a list of places or, to save room, pairs of a place and a position for the uses that are not in theirs.
NOINLINE static void take_use_orders(Cursor *c, Values values) {
  Reader *reader = c->reader;
  for (size_t count = values.size > 1 ? take_count(c) : 1; count--;) {
    uint64_t index = values.size > 1 ? take_number(c) : 0;
    bool is_pairs;
    size_t size = checked_count(c, take_flagged(c, &is_pairs));
    int64_t *places = ARENA_NEW(&reader->arena, int64_t, size);
    for (size_t i = 0; i < size; i++) places[i] = (int64_t)take_number(c);
    if (is_index(reader, index, values.size))
      vec_push(&reader->orders, (PendingOrder){values_at(values, index), {places, size}, is_pairs});
  }
}

// An order that does not fit the uses is ignored, as it is by MLIR: the value may have had more where it was written.
static bool arrange(const PendingOrder *order, const UseVec *usual, UseVec *arranged) {
  LOCAL_VEC(IntVec, places);
  for (size_t i = 0; i < usual->size; i++)
    vec_push(&places, !order->is_pairs && i < order->places.size ? order->places.items[i] : (int64_t)i);
  for (size_t i = 0; order->is_pairs && i + 1 < order->places.size; i += 2)
    if ((uint64_t)order->places.items[i + 1] < places.size)
      places.items[order->places.items[i + 1]] = order->places.items[i];
  vec_resize(arranged, usual->size);
  FOR_EACH(place, places) {
    if ((uint64_t)place >= places.size || arranged->items[place]) return false;
    arranged->items[place] = usual->items[place_index];
  }
  return true;
}

static void apply_use_orders(Reader *reader) {
  LOCAL_MAP(positions);
  FOR_EACH(order, reader->orders) {
    LOCAL_VEC(UseVec, usual);
    LOCAL_VEC(UseVec, arranged);
    uses_in_usual_order(order.value, &positions, &usual);
    UseVec *final = arrange(&order, &usual, &arranged) ? &arranged : &usual;
    while (final->size) use_set(vec_pop(final), order.value);
  }
}

static void skip_use_orders(Cursor *c, size_t value_count) {
  for (size_t count = value_count > 1 ? take_count(c) : 1; count--;) {
    if (value_count > 1) take_number(c);
    for (size_t size = checked_count(c, take_number(c) >> 1); size--;) take_number(c);
  }
}

// Allows so many more values, blocks or regions, whose bytes may be far ahead in the file.
static size_t spend(Reader *reader, uint64_t count) {
  if (count > MIN(reader->budget, UINT32_MAX / 2)) damaged(reader, "a count is larger than the file can hold");
  if (reader->failed) return 0;
  reader->budget -= (size_t)count;
  return (size_t)count;
}

static size_t take_value_count(Cursor *c) {
  size_t count = take_count(c);
  return is_index(c->reader, count, OP_VALUE_LIMIT + 1) ? count : 0;
}

// Reads all but the op's regions, of which it says whether they are isolated.
NOINLINE static Op *take_op_head(Cursor *c, Scope *scope, Block *block, bool *is_isolated) {
  Reader *reader = c->reader;
  OpName *name = take_op_name(c);
  uint8_t parts = take_byte(c);
  Loc loc = take_loc(c);
  Attr *attrs = parts & HAS_ATTRS ? take_attr(c) : NULL;
  if (attrs && attrs->kind != ATTR_DICTIONARY) damaged(reader, "an op's attributes are no dictionary");
  LOCAL_VEC(AttrVec, slots);
  LOCAL_VEC(TypeVec, types);
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(BlockVec, successors);
  LOCAL_VEC(RegionVec, regions);
  if (parts & HAS_PROPERTIES && name) take_properties(c, name, &slots);
  for (size_t count = parts & HAS_RESULTS ? take_value_count(c) : 0; count--;) vec_push(&types, take_type(c));
  for (size_t count = parts & HAS_OPERANDS ? take_value_count(c) : 0; count--;) vec_push(&operands, take_operand(c));
  for (size_t count = parts & HAS_SUCCESSORS ? take_count(c) : 0; count--;) {
    uint64_t index = take_number(c);
    if (is_index(reader, index, scope->blocks.size)) vec_push(&successors, scope->blocks.items[index]);
  }
  Cursor orders = *c;
  if (parts & HAS_USE_ORDERS && reader->version >= SINCE_USE_ORDERS) skip_use_orders(c, types.size);
  if (parts & HAS_REGIONS) vec_resize(&regions, spend(reader, take_flagged(c, is_isolated)));
  if (reader->failed) return NULL;
  Op *op = op_create(&(OpState){name->info, loc, values_of(operands), types.span, slots.span, attr_entries(attrs),
                                successors.span, .regions = regions.span});
  block_append(block, op);
  for (size_t i = 0; i < op->result_count; i++) define(reader, scope, op_result(op, i));
  if (parts & HAS_USE_ORDERS && reader->version >= SINCE_USE_ORDERS) take_use_orders(&orders, op_results(op));
  return op;
}

NOINLINE static void take_arguments(Cursor *c, Scope *scope, Block *block) {
  Reader *reader = c->reader;
  for (size_t count = take_count(c); count-- && !reader->failed;) {
    bool has_loc = true;
    Type *type =
        type_at(reader, reader->version >= SINCE_ELIDED_LOCATIONS ? take_flagged(c, &has_loc) : take_number(c));
    Loc loc = has_loc ? take_loc(c) : loc_unknown(reader->context);
    if (!reader->failed) define(reader, scope, block_add_arg(block, type, loc));
  }
  if (reader->version >= SINCE_USE_ORDERS && take_byte(c)) take_use_orders(c, block_args(block));
}

static void take_regions(Cursor *c, Op *op, bool is_isolated);

static void take_block(Cursor *c, Scope *scope, Block *block) {
  bool has_arguments, is_isolated = false;
  size_t count = checked_count(c, take_flagged(c, &has_arguments));
  if (has_arguments) take_arguments(c, scope, block);
  while (count--) {
    Op *op = take_op_head(c, scope, block, &is_isolated);
    if (!op) return;
    if (op_region_count(op)) take_regions(c, op, is_isolated);
  }
}

static size_t peek_argument_count(Cursor at_block) { return take_number(&at_block) & 1 ? take_number(&at_block) : 0; }

static void take_region(Cursor *c, Region *region) {
  Reader *reader = c->reader;
  size_t block_count = spend(reader, take_number(c));
  size_t first = reader->values.size, count = block_count ? spend(reader, take_number(c)) : 0;
  LOCAL_VEC(BlockVec, blocks);
  for (size_t i = 0; i < block_count; i++) {
    vec_push(&blocks, block_create_for(i ? 0 : peek_argument_count(*c)));
    region_insert(region, NULL, vec_last(&blocks));
  }
  vec_resize(&reader->values, first + count);
  Scope scope = {.blocks = blocks.span, .next_value = first, .end_value = first + count};
  FOR_EACH(block, blocks) take_block(c, &scope, block);
  reader->values.size = first;
}

static void take_regions(Cursor *c, Op *op, bool is_isolated) {
  Reader *reader = c->reader;
  size_t outer_first = reader->first_value;
  if (!stack_allows(++reader->region_depth)) reader_fail(reader, "%s", stack_refusal(reader->region_depth));
  SectionId id = SECTION_IR;
  bool is_section = is_isolated && reader->version >= SINCE_REGION_SECTIONS;
  Cursor section = is_section ? take_section(c, &id) : *c;
  if (id != SECTION_IR) damaged(reader, "an op's regions are in a section of the wrong kind");
  if (is_isolated) reader->first_value = reader->values.size;
  FOR_REGIONS(region, op) take_region(is_section ? &section : c, region);
  if (is_section && remaining(&section)) damaged(reader, "an op's regions have bytes left over");
  reader->first_value = outer_first;
  reader->region_depth--;
}

void read_ir(Cursor *c, Block *block) {
  Reader *reader = c->reader;
  take_block(c, &(Scope){.is_top = true}, block);
  if (remaining(c)) damaged(reader, "the IR has bytes left over");
  FOR_EACH(placeholder, reader->placeholders) {
    if (value_is_used(&placeholder->value)) damaged(reader, "a value is used but never defined");
  }
  if (!reader->failed) apply_use_orders(reader);
}

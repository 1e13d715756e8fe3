// Encodes ops, blocks and regions.
#include "bytecode/properties.h"
#include "bytecode/use_order.h"
#include "bytecode/writer.h"

static void refuse(Writer *w, Op *op, const char *reason) {
  if (!w->failed) op_error(op, "cannot be written as bytecode: %s", reason);
  w->failed = true;
}

static size_t name_index(Writer *w, const OpInfo *info) {
  MapEntry *entry = map_entry(&w->name_indices, info);
  if (!entry->number) {
    vec_push(&w->names, info);
    entry->number = w->names.size;
  }
  return entry->number - 1;
}

static void put_property(Writer *w, Buffer *out, Op *op, size_t slot) {
  Attr *attr = op->slots[slot];
  PropertyKind kind = property_kind(op->info, slot, w->config.version);
  if (kind == PROPERTY_FLAG) {
    buffer_char(out, (char)(attr && (attr->kind == ATTR_UNIT || attr_bool_value(attr))));
  } else if (kind == PROPERTY_NUMBER) {
    put_number(out, attr ? attr_enum_value(attr) : 0);
  } else if (kind == PROPERTY_OPTIONAL) {
    put_flagged(out, attr ? term_index(w, attr) : 0, attr);
  } else if (kind == PROPERTY_REQUIRED && attr) {
    put_number(out, term_index(w, attr));
  } else if (kind == PROPERTY_SEGMENTS && attr_is_int_array(attr, 32)) {
    put_flagged(out, attr_array_size(attr), false);
    for (size_t i = 0; i < attr_array_size(attr); i++) put_number(out, (uint32_t)attr_i32s(attr)[i]);
  } else {
    refuse(w, op, "it lacks an attribute that it needs");
  }
}

NOINLINE static size_t find_properties(Writer *w, Op *op) {
  LOCAL_BUFFER(entry);
  uint8_t order[SLOT_LIMIT];
  property_order(op->info, w->config.version, order);
  for (size_t i = 0; i < op->info->attrs.size; i++) put_property(w, &entry, op, order[i]);
  if (op_has(op, UNREGISTERED)) put_number(&entry, term_index(w, op->slots[0]));
  const StrMapEntry *known = str_map_find(&w->property_indices, buffer_view(&entry));
  if (known) return known->number;
  put_number(&w->properties, entry.size);
  buffer_str(&w->properties, buffer_view(&entry));
  size_t index = w->property_indices.size;
  str_map_entry(&w->property_indices, arena_str(&w->arena, buffer_view(&entry)))->number = index;
  return index;
}

// Most ops have one slot, which mostly holds what it held in the op of that name before.
static size_t properties_index(Writer *w, Op *op, size_t name) {
  if (op->slot_count != 1) return find_properties(w, op);
  if (name >= w->last_properties.size) vec_resize(&w->last_properties, name + 1);
  LastProperties *last = &w->last_properties.items[name];
  if (!last->attr || last->attr != op->slots[0]) *last = (LastProperties){op->slots[0], find_properties(w, op)};
  return last->index;
}

// Before properties, inherent attributes were among the others.
NOINLINE static Attr *all_attrs(Writer *w, Op *op) {
  if (op_has(op, UNREGISTERED) && op->slots[0])
    refuse(w, op, "versions before 5 have no place for the properties of an unregistered op");
  LOCAL_VEC(NamedAttrVec, attrs);
  op_all_attrs(op, &attrs);
  return attrs.size ? attr_dictionary(w->context, attrs.span) : NULL;
}

// For each use in the usual order, its position in the list.
static void put_use_order(Writer *w, Value *value) {
  LOCAL_VEC(UseVec, usual);
  LOCAL_MAP(places);
  uses_in_list_order(value, &usual);
  FOR_EACH(use, usual) map_entry(&places, use)->number = use_index;
  usual.size = 0;
  uses_in_usual_order(value, &w->positions, &usual);
  put_flagged(&w->ir, usual.size, false);
  FOR_EACH(use, usual) put_number(&w->ir, map_find(&places, use)->number);
}

static bool has_own_order(Writer *w, Value *value) {
  return w->config.version >= SINCE_USE_ORDERS && value->first_use && use_next(value->first_use) &&
         !uses_are_in_usual_order(value, &w->positions);
}

static size_t count_own_orders(Writer *w, Values values) {
  size_t count = 0;
  FOR_VALUES(value, values) count += has_own_order(w, value);
  return count;
}

NOINLINE static void put_use_orders(Writer *w, Values values, size_t count) {
  if (values.size > 1) put_number(&w->ir, count);
  FOR_VALUES(value, values) {
    if (!has_own_order(w, value)) continue;
    if (values.size > 1) put_number(&w->ir, value_index);
    put_use_order(w, value);
  }
}

static void put_numbered(Writer *w, Op *op, const Map *numbers, const Use *uses, size_t count) {
  if (count) put_number(&w->ir, count);
  for (size_t i = 0; i < count; i++) {
    const MapEntry *entry = uses[i].value ? map_find(numbers, uses[i].value) : NULL;
    if (entry)
      put_number(&w->ir, entry->number);
    else
      refuse(w, op, "it uses a value or block from outside what is written, or outside an isolated op");
  }
}

// All but the regions.
NOINLINE static void put_op_head(Writer *w, Op *op, bool is_root) {
  Buffer *out = &w->ir;
  bool has_slots = op_has(op, UNREGISTERED) ? op->slots[0] != NULL : op->slot_count;
  bool has_properties = has_slots && w->config.version >= SINCE_PROPERTIES;
  Attr *attrs = has_slots && !has_properties ? all_attrs(w, op) : op_discardables(op);
  size_t orders = is_root ? 0 : count_own_orders(w, op_results(op));
  size_t name = name_index(w, op->info);
  put_number(out, name);
  buffer_char(out, (char)((attrs ? HAS_ATTRS : 0) | (has_properties ? HAS_PROPERTIES : 0) |
                          (op->result_count ? HAS_RESULTS : 0) | (op->operand_count ? HAS_OPERANDS : 0) |
                          (op_successor_count(op) ? HAS_SUCCESSORS : 0) | (orders ? HAS_USE_ORDERS : 0) |
                          (op_region_count(op) ? HAS_REGIONS : 0)));
  put_number(out, loc_index(w, op_loc(op)));
  if (attrs) put_number(out, term_index(w, attrs));
  if (has_properties) put_number(out, properties_index(w, op, name));
  if (op->result_count) put_number(out, op->result_count);
  for (size_t i = 0; i < op->result_count; i++) put_number(out, term_index(w, op_result_type(op, i)));
  put_numbered(w, op, &w->values, op_uses(op), op->operand_count);
  if (op_successor_count(op)) put_numbered(w, op, &w->blocks, op_successor_uses(op), op_successor_count(op));
  if (orders) put_use_orders(w, op_results(op), orders);
}

NOINLINE static void put_arguments(Writer *w, Block *block) {
  bool elides = w->config.version >= SINCE_ELIDED_LOCATIONS;
  put_number(&w->ir, block->arg_count);
  FOR_VALUES(argument, block_args(block)) {
    bool has_loc = !elides || value_loc(argument).attr->kind != LOC_UNKNOWN;
    size_t type = term_index(w, value_type(argument));
    put_number(&w->ir, elides ? type << 1 | has_loc : type);
    if (has_loc) put_number(&w->ir, loc_index(w, value_loc(argument)));
  }
  size_t orders = count_own_orders(w, block_args(block));
  if (w->config.version >= SINCE_USE_ORDERS) buffer_char(&w->ir, orders ? HAS_USE_ORDERS : 0);
  if (orders) put_use_orders(w, block_args(block), orders);
}

// Numbers the blocks and values of a region, after those of the regions around it, and writes how many there are.
NOINLINE static void number_region(Writer *w, Region *region) {
  size_t blocks = 0, first = w->value_count;
  FOR_BLOCKS(block, region) {
    if (block->first_use) map_entry(&w->blocks, block)->number = blocks;
    blocks++;
    FOR_VALUES(argument, block_args(block)) map_entry(&w->values, argument)->number = w->value_count++;
    FOR_OPS(op, block) {
      op_prefetch_following(op);
      for (size_t i = 0; i < op->result_count; i++) map_entry(&w->values, op_result(op, i))->number = w->value_count++;
    }
  }
  put_number(&w->ir, blocks);
  if (blocks) put_number(&w->ir, w->value_count - first);
}

static void put_op(Writer *w, Op *op, bool is_root);

static void put_region(Writer *w, Region *region) {
  size_t outer_count = w->value_count;
  number_region(w, region);
  FOR_BLOCKS(block, region) {
    size_t count = 0;
    FOR_OPS(op, block) count++;
    put_flagged(&w->ir, count, block->arg_count);
    if (block->arg_count) put_arguments(w, block);
    FOR_OPS(op, block) put_op(w, op, false);
  }
  w->value_count = outer_count;
}

// The regions of an isolated op number their values anew, and are a section. Its size is filled in afterward, as a
// number of five bytes whatever its value.
static void put_isolated_regions(Writer *w, Op *op) {
  enum { SIZE_BYTES = 5 };
  bool is_section = w->config.version >= SINCE_REGION_SECTIONS;
  Map outer = w->values;
  size_t outer_count = w->value_count;
  w->values = (Map){0};
  w->value_count = 0;
  map_reserve(&w->values, w->last_value_count);
  if (is_section) buffer_repeat(&w->ir, SECTION_IR, 1 + SIZE_BYTES);
  size_t start = w->ir.size;
  FOR_REGIONS(region, op) put_region(w, region);
  uint64_t size = ((uint64_t)(w->ir.size - start) << 1 | 1) << (SIZE_BYTES - 1);
  if (is_section) memcpy(w->ir.data + start - SIZE_BYTES, &size, SIZE_BYTES);
  w->last_value_count = MIN(w->values.size, 4096);
  map_free(&w->values);
  w->values = outer;
  w->value_count = outer_count;
}

static void put_op(Writer *w, Op *op, bool is_root) {
  put_op_head(w, op, is_root);
  if (!op_region_count(op)) return;
  bool is_isolated = is_root || op_has(op, ISOLATED), descends = writer_descend(w);
  put_flagged(&w->ir, op_region_count(op), is_isolated);
  if (descends && is_isolated) put_isolated_regions(w, op);
  for (size_t i = 0; descends && !is_isolated && i < op_region_count(op); i++) put_region(w, op_region(op, i));
  w->depth--;
}

// As a block of one op.
void write_root(Writer *w, Op *op) {
  put_flagged(&w->ir, 1, false);
  put_op(w, op, true);
}

// Prints an op by its format.
#include "text/format_element.h"

void print_attr_by_rule(Printer *p, const AttrRule *rule, Attr *attr) {
  if (rule->def) {
    print_stripped(p, attr);
  } else if (rule->enumeration) {
    print_enum(p, rule->enumeration, attr_enum_value(attr));
  } else if (rule->syntax == SYNTAX_UNTYPED) {
    print_attr_without_type(p, attr);
  } else if (rule->syntax == SYNTAX_SYMBOL_NAME) {
    print_symbol_name(p, attr);
  } else if (rule->syntax == SYNTAX_LIST) {
    print_text(p, "[");
    print_array_elements(p, attr);
    print_text(p, "]");
  } else {
    print_attr(p, attr);
  }
}

static inline Values values_for(Op *op, const Element *element) {
  const ValueSpecs *specs = element->is_result ? &op->info->results : &op->info->operands;
  Values all = element->is_result ? op_results(op) : op_operands(op);
  if (element->index == ALL) return all;
  if (!specs->variadic_count) return values_slice(all, (size_t)element->index, 1);
  return element->is_result ? op_result_group(op, (size_t)element->index) : op_group(op, (size_t)element->index);
}

// The regions or successors that an element stands for, among `total`.
static GroupRange range_for(const Element *element, size_t total) {
  size_t start = element->index == ALL ? 0 : (size_t)element->index;
  return (GroupRange){start, element->arity == ARITY_VARIADIC ? total - start : 1};
}

static bool is_at_default(Op *op, size_t slot) { return op->slots[slot] == op->info->attrs.items[slot].default_value; }

uint64_t slots_at_default(Op *op) {
  uint64_t slots = 0;
  for (size_t slot = 0; slot < MIN(op->info->attrs.size, 64); slot++)
    if (is_at_default(op, slot)) slots |= SLOT(slot);
  return slots;
}

static bool is_present(Op *op, const Element *element) {
  switch (element->kind) {
  case ELEMENT_ATTR: return op->slots[element->index] && !is_at_default(op, (size_t)element->index);
  case ELEMENT_OPERANDS:
  case ELEMENT_TYPES: return values_for(op, element).size;
  case ELEMENT_REGIONS:
    return element->arity == ARITY_VARIADIC ? range_for(element, op_region_count(op)).size
                                            : !!op_body(op, (size_t)element->index);
  case ELEMENT_SUCCESSORS: return range_for(element, op_successor_count(op)).size;
  default:
    for (const Element *child = element->children; child; child = child->next)
      if (!child->is_reference && is_present(op, child)) return true;
    return false;
  }
}

static void print_attr_element(Printer *p, Op *op, const Element *element) {
  Attr *attr = op_attr_or_default(op, (size_t)element->index);
  if (element->is_qualified)
    print_attr(p, attr);
  else
    print_attr_by_rule(p, op->info->attrs.items[element->index].rule, attr);
}

// An implicit terminator is left out where parsing would bring it back.
static bool shows_terminator(Op *op, Region *region) {
  Op *last = region->first ? region->first->last : NULL;
  return !op_def(op)->terminator || !last || last->operand_count || last->result_count || op_discardables(last);
}

static void print_regions(Printer *p, Op *op, GroupRange range) {
  for (size_t i = range.start; i < range.start + range.size; i++) {
    if (i > range.start) print_text(p, ", ");
    print_region(p, op_region(op, i),
                 REGION_ENTRY_ARGUMENTS | (shows_terminator(op, op_region(op, i)) ? REGION_TERMINATORS : 0));
  }
}

static void print_successors(Printer *p, Op *op, GroupRange range) {
  for (size_t i = 0; i < range.size; i++) print(p, i ? ", %B" : "%B", op_successor(op, range.start + i));
}

static void print_remaining_attrs(Printer *p, Op *op, bool with_keyword) {
  bool names_all_slots = op->slot_count < 64 && op->info->format->named_slots == SLOT(op->slot_count) - 1;
  if (LIKELY(names_all_slots && !op_discardables(op))) return;
  (with_keyword ? print_attr_dict_with_keyword : print_attr_dict)(p, op,
                                                                  op->info->format->named_slots | slots_at_default(op));
}

static PrintArg argument_for(Op *op, const Element *element) {
  GroupRange range =
      range_for(element, element->kind == ELEMENT_REGIONS ? op_region_count(op) : op_successor_count(op));
  switch (element->kind) {
  case ELEMENT_ATTR: return (PrintArg){.attr = op_attr(op, (size_t)element->index)};
  case ELEMENT_REGIONS: return (PrintArg){.region = range.size ? op_region(op, range.start) : NULL};
  case ELEMENT_SUCCESSORS: return (PrintArg){.first_successor = range.start, .successor_count = range.size};
  default: return (PrintArg){.values = values_for(op, element)};
  }
}

NOINLINE static void print_custom(Printer *p, Op *op, const Element *custom) {
  PrintArg storage[6];
  CLEANUP(vec_free) VEC(PrintArg) args = {.items = storage, .capacity = COUNT(storage), .borrowed = true};
  for (const Element *child = custom->children; child; child = child->next) vec_push(&args, argument_for(op, child));
  if (custom->directive->callback)
    custom->directive->callback->print(p, op, custom, args.items);
  else
    custom->directive->print(p, op, args.items);
}

static void print_sequence(Printer *p, Op *op, const Element *element);

static inline void print_element(Printer *p, Op *op, const Element *element) {
  switch (element->kind) {
  case ELEMENT_LITERAL:
    element->text.size == 1 ? buffer_char(p->out, *element->text.data) : buffer_str(p->out, element->text);
    break;
  case ELEMENT_SPACE: str_is(element->text, "\n") ? print_newline(p) : buffer_str(p->out, element->text); break;
  case ELEMENT_ATTR: print_attr_element(p, op, element); break;
  case ELEMENT_OPERANDS:
    if (element->index != ALL && !op->info->operands.variadic_count)
      print_value(p, op_operand(op, (size_t)element->index));
    else
      print_values(p, values_for(op, element));
    break;
  case ELEMENT_TYPES:
    if (element->type_def)
      print_stripped(p, values_type(values_for(op, element), 0));
    else
      print_value_types(p, values_for(op, element));
    break;
  case ELEMENT_REGIONS: print_regions(p, op, range_for(element, op_region_count(op))); break;
  case ELEMENT_SUCCESSORS: print_successors(p, op, range_for(element, op_successor_count(op))); break;
  case ELEMENT_FUNCTIONAL_TYPE:
    print_functional_type(p, values_for(op, element->children), values_for(op, element->children->next));
    break;
  case ELEMENT_ATTR_DICT: print_remaining_attrs(p, op, element->is_qualified); break;
  case ELEMENT_OPTIONAL:
    print_sequence(p, op,
                   is_present(op, element->anchor) != element->is_inverted ? element->children : element->otherwise);
    break;
  case ELEMENT_OILIST: print_sequence(p, op, element->children); break;
  case ELEMENT_CUSTOM: print_custom(p, op, element); break;
  }
}

static void print_sequence(Printer *p, Op *op, const Element *element) {
  for (; element; element = element->next) {
    if (element->kind == ELEMENT_ATTR && (element->is_flag || !op_attr_or_default(op, (size_t)element->index)))
      continue;
    if (element->space_before) buffer_char(p->out, ' ');
    print_element(p, op, element);
  }
}

void format_print(Printer *p, Op *op) { print_sequence(p, op, op->info->format->elements); }

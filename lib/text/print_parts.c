// The pieces that the syntax of ops is made of.
#include "text/print_state.h"

static void format_ir(UNUSED Buffer *out, char letter, va_list *arguments, void *printer) {
  Printer *p = printer;
  switch (letter) {
  case 'V': print_value(p, va_arg(*arguments, Value *)); break;
  case 'R': print_values(p, va_arg(*arguments, Values)); break;
  case 'Y': print_value_types(p, va_arg(*arguments, Values)); break;
  case 'B': print_successor(p, va_arg(*arguments, Block *)); break;
  default: print_term(p, va_arg(*arguments, const void *), KEEP_TYPE);
  }
}

void print(Printer *p, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(p->out, format, &arguments, format_ir, p);
  va_end(arguments);
}

void print_indent(Printer *p, int levels) {
  p->state->indent = (size_t)MAX((ptrdiff_t)p->state->indent + 2 * (ptrdiff_t)levels, 0);
}

void print_newline(Printer *p) {
  buffer_char(p->out, '\n');
  buffer_repeat(p->out, ' ', p->state->indent);
}

void print_values(Printer *p, Values values) {
  FOR_VALUES(each, values) {
    if (each_index) print_text(p, ", ");
    print_value(p, each);
  }
}

void print_value_types(Printer *p, Values values) {
  FOR_VALUES(each, values) {
    if (each_index) print_text(p, ", ");
    print_type(p, each ? value_type(each) : NULL);
  }
}

static void print_arrow_types(Printer *p, Values values) {
  bool is_bare = values.size == 1 && values_type(values, 0)->kind != TYPE_FUNCTION;
  print_text(p, is_bare ? " -> " : " -> (");
  print_value_types(p, values);
  if (!is_bare) print_text(p, ")");
}

void print_optional_arrow_types(Printer *p, Values values) {
  if (values.size) print_arrow_types(p, values);
}

void print_functional_type(Printer *p, Values inputs, Values results) {
  print_text(p, "(");
  print_value_types(p, inputs);
  print_text(p, ")");
  print_arrow_types(p, results);
}

static bool is_shown(const Op *op, size_t slot, uint64_t elided) {
  bool is_elided = slot < 64 ? elided >> slot & 1 : elided == ALL_SLOTS;
  return op->slots[slot] && !is_elided && (int)slot != op->info->operands.segment_slot &&
         (int)slot != op->info->results.segment_slot;
}

NOINLINE static void print_shown_attrs(Printer *p, Op *op, uint64_t elided, const char *prefix) {
  LOCAL_VEC(NamedAttrVec, shown);
  for (size_t slot = 0; slot < op->info->attrs.size; slot++)
    if (is_shown(op, slot, elided)) vec_push(&shown, (NamedAttr){op->info->attrs.items[slot].name, op->slots[slot]});
  vec_append(&shown, attr_entries(op_discardables(op)));
  named_attrs_sort(shown.items, shown.size);
  print_text(p, prefix);
  print_attr_entries(p, shown.span);
}

static void print_dict(Printer *p, Op *op, uint64_t elided, const char *prefix) {
  bool has_any = op_discardables(op) != NULL;
  for (size_t slot = 0; slot < op->info->attrs.size; slot++) has_any |= is_shown(op, slot, elided);
  if (has_any) print_shown_attrs(p, op, elided, prefix);
}

void print_attr_dict(Printer *p, Op *op, uint64_t elided) { print_dict(p, op, elided, " "); }
void print_attr_dict_with_keyword(Printer *p, Op *op, uint64_t elided) { print_dict(p, op, elided, " attributes "); }

// The location of an argument is spelled out, and keeps its alias at the top of the file.
static void print_trailing_loc(Printer *p, Loc loc, bool by_alias) {
  if (!p->state->flags.debug_info) return;
  if (p->state->collects) {
    aliases_visit(p, loc_to_attr(loc), by_alias);
    return;
  }
  print_text(p, " ");
  print_location(p, loc_to_attr(loc), by_alias);
}

void print_optional_loc(Printer *p, Loc loc) { print_trailing_loc(p, loc, true); }

void print_untyped_argument(Printer *p, Value *argument) {
  print_value(p, argument);
  print_trailing_loc(p, value_loc(argument), false);
}

void print_argument(Printer *p, Value *argument, Attr *attrs) {
  print_value(p, argument);
  print_text(p, ": ");
  print_type(p, value_type(argument));
  if (attr_entries(attrs).size && !p->state->collects) {
    print_text(p, " ");
    print_attr_entries(p, attr_entries(attrs));
  }
  print_trailing_loc(p, value_loc(argument), false);
}

void print_successor_and_operands(Printer *p, Block *block, Values operands) {
  print_successor(p, block);
  if (operands.size) print(p, "(%R : %Y)", operands, operands);
}

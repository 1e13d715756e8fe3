// Prints ops, blocks and regions. The same walk, with its output dropped, first finds the aliases.
#include "text/format.h"
#include "text/print_state.h"

enum { WHOLE_REGION = REGION_ENTRY_ARGUMENTS | REGION_TERMINATORS | REGION_EMPTY_BLOCK };

NOINLINE static void print_properties(Printer *p, Op *op) {
  if (op_has(op, UNREGISTERED)) {
    if (op->slots[0]) print(p, " <%T>", op->slots[0]);
    return;
  }
  LOCAL_VEC(NamedAttrVec, inherent);
  op_inherent_attrs(op, &inherent);
  if (!inherent.size) return;
  print_text(p, " <");
  print_attr_entries(p, inherent.span);
  print_text(p, ">");
}

static void print_generic(Printer *p, Op *op) {
  buffer_quoted(p->out, op_name(op));
  print_text(p, "(");
  print_values(p, op_operands(op));
  print_text(p, ")");
  for (size_t i = 0; i < op_successor_count(op); i++) print(p, i ? ", %B" : "[%B", op_successor(op, i));
  if (op_successor_count(op)) print_text(p, "]");
  print_properties(p, op);
  FOR_REGIONS(region, op) {
    print_text(p, region_index(region) ? ", " : " (");
    print_region(p, region, WHOLE_REGION);
  }
  if (op_region_count(op)) print_text(p, ")");
  print_attr_dict(p, op, ALL_SLOTS);
  print_text(p, " : ");
  print_functional_type(p, op_operands(op), op_results(op));
}

static bool has_custom_form(const Printer *p, Op *op) {
  const OpDef *def = op_def(op);
  return !p->state->flags.generic && (def->print || def->format) &&
         !(def->needs_generic_form && def->needs_generic_form(op));
}

// The name without the prefix of the default dialect, where that leaves no dot.
static Str short_name(const Printer *p, const Op *op) {
  Str name = op_name(op), dialect = op->info->dialect->name;
  if (!p->state->default_dialect || !str_is(dialect, p->state->default_dialect)) return name;
  Str rest = str_skip(name, dialect.size + 1);
  return memchr(rest.data, '.', rest.size) ? name : rest;
}

static void print_custom(Printer *p, Op *op) {
  buffer_str(p->out, short_name(p, op));
  (op_def(op)->print ? op_def(op)->print : format_print)(p, op);
}

static bool holds_alias(const void *term) { return term && ((const Term *)term)->holds & HOLDS_ALIAS; }

// Whether an attribute or type of the op itself has an alias in it.
static bool mentions_alias(const Op *op) {
  bool found = holds_alias(op_discardables(op));
  for (size_t i = 0; i < op->slot_count; i++) found |= holds_alias(op->slots[i]);
  for (size_t i = 0; i < op->result_count; i++) found |= holds_alias(op_result_type(op, i));
  for (size_t i = 0; i < op->operand_count; i++) found |= op_operand(op, i) && holds_alias(op_operand_type(op, i));
  return found;
}

// Aliases are numbered in this order for the generic form, which is not that of its text.
NOINLINE static void collect_generic_parts(Printer *p, Op *op) {
  print_functional_type(p, op_operands(op), op_results(op));
  LOCAL_VEC(NamedAttrVec, attrs);
  op_all_attrs(op, &attrs);
  FOR_EACH(attr, attrs) print_attr(p, attr.value);
}

static void collect_aliases(Printer *p, Op *op) {
  op_prefetch_following(op);
  if (p->state->flags.debug_info) print_optional_loc(p, op_loc(op));
  bool has_own = mentions_alias(op);
  if (has_custom_form(p, op) && (has_own || p->state->flags.debug_info)) {
    print_custom(p, op);
    return;
  }
  FOR_REGIONS(region, op) print_region(p, region, WHOLE_REGION);
  if (has_own) collect_generic_parts(p, op);
}

void print_op_without_results(Printer *p, Op *op) {
  if (p->state->collects)
    collect_aliases(p, op);
  else
    (has_custom_form(p, op) ? print_custom : print_generic)(p, op);
}

void print_op(Printer *p, Op *op) {
  PrinterState *state = p->state;
  if (state->collects) {
    collect_aliases(p, op);
    return;
  }
  buffer_repeat(p->out, ' ', state->indent);
  if (op->result_count) {
    print_result_names(p, op);
    print_text(p, " = ");
  }
  (has_custom_form(p, op) ? print_custom : print_generic)(p, op);
  if (state->flags.debug_info) print_optional_loc(p, op_loc(op));
  if (state->flags.value_users) print_op_users(p, op);
  if (op_region_count(op) && state->is_transient && op_parent(op) == state->names.root)
    namer_forget_inner(&state->names);
}

static int compare_numbers(const void *a, const void *b) {
  int64_t left = *(const int64_t *)a, right = *(const int64_t *)b;
  return (left > right) - (left < right);
}

static void print_predecessors(Printer *p, Block *block) {
  LOCAL_VEC(IntVec, numbers);
  FOR_USES(edge, block) vec_push(&numbers, (int64_t)block_number(p, use_owner(edge)->block));
  qsort(numbers.items, numbers.size, sizeof *numbers.items, compare_numbers);
  if (!block->region)
    print_text(p, "  // block is not in a region!");
  else if (!numbers.size)
    print_text(p, block->prev ? "  // no predecessors" : "");
  else
    print(p, numbers.size == 1 ? "  // pred: " : "  // %zu preds: ", numbers.size);
  FOR_EACH(number, numbers) print(p, number < 0 ? "%s^INVALIDBLOCK" : "%s^bb%ld", number_index ? ", " : "", number);
}

NOINLINE static void print_label(Printer *p, Block *block) {
  buffer_repeat(p->out, ' ', p->state->indent);
  print_successor(p, block);
  FOR_VALUES(argument, block_args(block)) {
    print_text(p, argument_index ? ", " : "(");
    print_argument(p, argument, NULL);
  }
  print_text(p, block->arg_count ? "):" : ":");
  if (!p->state->collects) print_predecessors(p, block);
  print_text(p, "\n");
}

void print_block(Printer *p, Block *block, bool with_label, bool with_terminator) {
  PrinterState *state = p->state;
  if (with_label) print_label(p, block);
  print_indent(p, 1);
  for (size_t i = 0; state->flags.value_users && !state->collects && i < block->arg_count; i++) {
    buffer_repeat(p->out, ' ', state->indent);
    print_argument_users(p, block_arg(block, i));
    print_text(p, "\n");
  }
  Op *end = with_terminator ? NULL : block_terminator(block);
  for (Op *op = block->first; op != end; op = op->next) {
    print_op(p, op);
    buffer_char(p->out, '\n');
  }
  print_indent(p, -1);
}

static void print_blocks(Printer *p, Region *region, unsigned parts) {
  print_text(p, "{\n");
  FOR_BLOCKS(block, region) {
    bool with_label = block->prev || (parts & REGION_EMPTY_BLOCK && !block->first) ||
                      (parts & REGION_ENTRY_ARGUMENTS && block->arg_count);
    print_block(p, block, with_label, block->prev || parts & REGION_TERMINATORS);
  }
  buffer_repeat(p->out, ' ', p->state->indent);
  print_text(p, "}");
}

void print_region(Printer *p, Region *region, unsigned parts) {
  PrinterState *state = p->state;
  if (state->flags.skip_regions) {
    print_text(p, "{...}");
    return;
  }
  const char *outer_dialect = state->default_dialect;
  state->default_dialect = op_def(region->op)->default_dialect;
  if (printer_may_descend(p, ++state->region_depth)) print_blocks(p, region, parts);
  state->region_depth--;
  state->default_dialect = outer_dialect;
}

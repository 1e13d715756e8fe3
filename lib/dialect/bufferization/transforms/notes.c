// Shows the findings of the analysis as attributes, for tests and for users who wonder about a copy.
#include "dialect/bufferization/transforms/analysis.h"
#include "ir/walk.h"
#include "text/text.h"

static Attr *string(const Op *op, const char *text) { return attr_string(op_context(op), str(text)); }

static void note_operands(Bufferizer *b, Op *op) {
  LOCAL_VEC(AttrVec, marks);
  bool has_tensor = false;
  FOR_VALUES(operand, op_operands(op)) {
    has_tensor |= is_tensor(operand);
    vec_push(&marks, string(op, !is_tensor(operand)                                 ? "none"
                                : operand_is_in_place(b, op_use(op, operand_index)) ? "true"
                                                                                    : "false"));
  }
  if (has_tensor)
    op_set_discardable(op, string(op, "__inplace_operands_attr__"), attr_array(op_context(op), marks.span));
}

// For each tensor, the names of those in its set.
static Attr *alias_names(Bufferizer *b, PrinterState *printer, Values values) {
  Context *context = b->rewriter.context;
  LOCAL_VEC(AttrVec, sets);
  FOR_VALUES(value, values) {
    if (!is_tensor(value)) continue;
    LOCAL_VEC(AttrVec, names);
    for (const Facts *facts = facts_of(b, value)->set->first; facts; facts = facts->next_alias) {
      LOCAL_BUFFER(name);
      text_print_operand(&name, facts->value, printer);
      vec_push(&names, attr_string(context, (Str){name.data, name.size}));
    }
    vec_push(&sets, attr_array(context, names.span));
  }
  return attr_array(context, sets.span);
}

static void note_aliases(Bufferizer *b, PrinterState *printer, Op *op) {
  Attr *results = alias_names(b, printer, op_results(op));
  if (attr_items(results).size) op_set_discardable(op, string(op, "__opresult_alias_set_attr__"), results);
  LOCAL_VEC(AttrVec, regions);
  bool has_tensor = false;
  FOR_REGIONS(region, op) {
    LOCAL_VEC(AttrVec, blocks);
    FOR_BLOCKS(block, region) {
      vec_push(&blocks, alias_names(b, printer, block_args(block)));
      has_tensor |= attr_items(vec_last(&blocks)).size != 0;
    }
    vec_push(&regions, attr_array(op_context(op), blocks.span));
  }
  if (has_tensor)
    op_set_discardable(op, string(op, "__bbarg_alias_set_attr__"), attr_array(op_context(op), regions.span));
}

void note_decisions(Bufferizer *b, Op *root) {
  PrinterState *printer = b->options->notes_aliases ? printer_state_create(root, PRINT_DEFAULTS) : NULL;
  for (Op *op = root; op; op = walk_next(root, op)) {
    note_operands(b, op);
    if (printer) note_aliases(b, printer, op);
  }
  if (printer) printer_state_destroy(printer);
}

static void flag(Op *op, const char *name) { op_set_discardable(op, string(op, name), attr_unit(op_context(op))); }

static void flag_value(Bufferizer *b, Value *value, const char *prefix, const char *role) {
  flag(value_owner(value), arena_format(&b->arena, "%s_%lu[%s: %s %zu]", prefix, b->note_count++, role,
                                        value_is_argument(value) ? "bbArg" : "result", value_index(value)));
}

void note_conflict(Bufferizer *b, Use *read, Use *write, Value *definition) {
  flag(use_owner(write), arena_format(&b->arena, "C_%lu[CONFL-WRITE: %zu]", b->note_count, use_index(write)));
  flag(use_owner(read), arena_format(&b->arena, "C_%lu[READ: %zu]", b->note_count, use_index(read)));
  flag_value(b, definition, "C", "DEF");
}

void note_read_only(Bufferizer *b, const AliasSet *set) {
  for (const Facts *facts = set->first; facts; facts = facts->next_alias)
    if (!value_is_writable(b, facts->value)) flag_value(b, facts->value, "W", "NOT-WRITABLE");
}

// The printer's entry points, and what a whole file has around its op: aliases and resources.
#include "ir/verify/verifier.h"
#include "text/print_state.h"

static PrinterState empty_state(Context *context, PrintFlags flags) {
  return (PrinterState){context, .flags = flags, .default_dialect = builtin_dialect.name};
}

static void state_free(PrinterState *state) {
  namer_free(&state->names);
  aliases_free(&state->aliases);
  map_free(&state->distinct_ids);
  map_free(&state->seen_resources);
  vec_free(&state->resources);
}
#define LOCAL_STATE(name, context, flags) CLEANUP(state_free) PrinterState name = empty_state(context, flags)

static Op *outermost(Op *op, bool local_scope) {
  while (op_parent(op) && !(local_scope && op_has(op, ISOLATED))) op = op_parent(op);
  return op;
}

// The hooks of custom forms rely on valid ops.
static void cover(PrinterState *state, Op *op) {
  Op *root = outermost(op, state->flags.local_scope);
  if (!state->flags.generic && !state->flags.assume_verified) {
    SILENCE_DIAGNOSTICS();
    state->flags.generic = !op_verify(root);
  }
  state->root = root;
  namer_begin(&state->names, root, &state->flags);
}

PrinterState *printer_state_create_empty(Context *context, PrintFlags flags) {
  PrinterState *state = NEW(PrinterState);
  *state = empty_state(context, flags);
  return state;
}

PrinterState *printer_state_create(Op *op, PrintFlags flags) {
  PrinterState *state = printer_state_create_empty(op_context(op), flags);
  cover(state, op);
  return state;
}

bool printer_state_covers(const PrinterState *state, const Op *op) { return op_contains(state->root, op); }

void printer_state_destroy(PrinterState *state) {
  state_free(state);
  free(state);
}

// The nesting of the metadata: each level is opened when it gets its first entry.
typedef struct Metadata {
  Printer *p;
  const char *section;
  Str group;
  bool has_elided;
} Metadata;

static void begin_entry(Metadata *m, const char *section, Str group, Str key) {
  bool same_section = m->section == section, same_group = same_section && m->group.data == group.data;
  print_text(m->p, !m->section ? "\n{-#\n" : same_group ? ",\n" : same_section ? "\n    },\n" : "\n    }\n  },\n");
  if (!same_section) print(m->p, "  %s: {\n", section);
  if (!same_group) print(m->p, "    %S: {\n", group);
  print_text(m->p, "      ");
  print_keyword_or_string(m->p, key);
  print_text(m->p, ": ");
  m->section = section;
  m->group = group;
}

// `size` counts the characters of the value as it is printed.
static bool elide(Metadata *m, size_t size) {
  int64_t limit = m->p->state->flags.elide_resources_over;
  bool is_too_long = limit >= 0 && size > (size_t)limit;
  m->has_elided |= is_too_long;
  return is_too_long;
}

static void print_blobs(Metadata *m) {
  static const char section[] = "dialect_resources";
  FOR_EACH(resource, m->p->state->resources) {
    Blob blob = resource->blob;
    uint32_t alignment = blob.size ? (uint32_t)blob.alignment : 0;
    if (!blob.alignment || elide(m, strlen("\"0x\"") + 2 * (sizeof alignment + blob.size))) continue;
    begin_entry(m, section, str(builtin_dialect.name), resource->name);
    print_text(m->p, "\"0x");
    buffer_hex(m->p->out, &alignment, sizeof alignment);
    buffer_hex(m->p->out, blob.data, blob.size);
    print_text(m->p, "\"");
  }
}

static void print_external_resources(Metadata *m, Attr *groups) {
  static const char section[] = "external_resources";
  FOR_EACH(group, attr_items(groups)) {
    Attrs items = attr_items(group);
    for (size_t i = 1; i < items.size; i += 2) {
      LOCAL_BUFFER(value);
      text_print_term(&value, items.items[i + 1]);
      if (elide(m, value.size)) continue;
      begin_entry(m, section, attr_str(items.items[0]), attr_str(items.items[i]));
      buffer_str(m->p->out, buffer_view(&value));
    }
  }
}

static void print_metadata(Printer *p, Op *op) {
  Metadata metadata = {.p = p};
  print_blobs(&metadata);
  Attr *external = context_external_resources(op);
  if (external) print_external_resources(&metadata, external);
  if (metadata.section)
    print_text(p, "\n    }\n  }\n#-}\n");
  else if (metadata.has_elided)
    print_text(p, "\n{-#\n\n#-}\n");
}

static void drop(UNUSED Str text, UNUSED void *user) {}

static void find_aliases(PrinterState *state, Op *op) {
  LOCAL_SINK(nowhere, drop, NULL);
  aliases_free(&state->aliases);
  state->aliases = (Aliases){0};
  state->collects = true;
  print_op(&(Printer){&nowhere, state->context, state}, op);
  state->collects = false;
  aliases_finish(&state->aliases);
}

void text_print_op_with_state(Buffer *out, Op *op, PrinterState *state) {
  Printer p = {out, state->context, state};
  if (op->block || state->flags.local_scope) {
    print_op(&p, op);
    return;
  }
  find_aliases(state, op);
  print_alias_definitions(&p, false);
  print_op(&p, op);
  print_text(&p, "\n");
  print_alias_definitions(&p, true);
  print_metadata(&p, op);
}

void text_print_op(Buffer *out, Op *op, PrintFlags flags) {
  LOCAL_STATE(state, op_context(op), flags);
  state.is_transient = true;
  cover(&state, op);
  text_print_op_with_state(out, op, &state);
}

void text_print_generic_op(Buffer *out, Op *op) {
  enum { ELEMENTS_SHOWN = 16 };
  PrintFlags flags = PRINT_DEFAULTS;
  flags.generic = flags.local_scope = true;
  flags.elide_elements_over = ELEMENTS_SHOWN;
  text_print_op(out, op, flags);
}

void text_print_block(Buffer *out, Block *block) {
  Op *parent = block_parent_op(block);
  if (!parent) {
    buffer_text(out, "<<UNLINKED BLOCK>>\n");
    return;
  }
  LOCAL_STATE(state, op_context(parent), PRINT_DEFAULTS);
  cover(&state, parent);
  print_block(&(Printer){out, state.context, &state}, block, true, true);
}

void text_print_value(Buffer *out, Value *value) {
  if (value_op(value)) {
    text_print_op(out, value_op(value), PRINT_DEFAULTS);
    return;
  }
  buffer_text(out, "<block argument> of type '");
  text_print_term(out, value_type(value));
  buffer_format(out, "' at index: %zu", value_index(value));
}

void text_print_operand(Buffer *out, Value *value, PrinterState *state) {
  print_value(&(Printer){out, state->context, state}, value);
}

void text_print_term(Buffer *out, const void *term) { text_print_piece(out, term, NULL); }

void text_print_piece(Buffer *out, const void *term, const DistinctNames *names) {
  LOCAL_STATE(state, ((const Term *)term)->context, PRINT_DEFAULTS);
  state.distinct_names = names;
  print_term(&(Printer){out, state.context, &state}, term, KEEP_TYPE);
}

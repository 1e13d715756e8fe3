// Prints any term: under its alias, from the text that it keeps, or spelled out. Spells out types and dialects' terms.
#include "text/lexer.h"
#include "text/print_state.h"

bool printer_may_descend(Printer *p, size_t depth) {
  // IR that the API built may be deeper than the parser's limit, and is printed as far as the stack goes.
  if (p->state->term_depth == 1 && !p->state->is_too_deep) p->state->parts_left += WEIGHT_LIMIT;
  bool has_parts_left = p->state->term_depth < 2 || (p->state->parts_left && p->state->parts_left--);
  if (LIKELY(has_parts_left && stack_allows(MIN(depth, NESTING_LIMIT)))) return true;
  print_text(p, has_parts_left ? "<<nested too deeply>>" : "<<too large>>");
  if (!p->state->is_too_deep)
    error_at(loc_unknown(p->context), "cannot print all of this IR: %s",
             has_parts_left ? stack_refusal(0) : "without aliases, an attribute has over 4 million parts");
  p->state->is_too_deep = true;
  return false;
}

void print_keyword_or_string(Printer *p, Str text) {
  if (is_bare_identifier(text))
    buffer_str(p->out, text);
  else
    buffer_quoted(p->out, text);
}

void print_enum(Printer *p, const EnumDef *def, uint32_t value) {
  const char *name = enum_name(def, value), *separator = "";
  if (name) print_keyword_or_string(p, str(name));
  for (const EnumCase *entry = def->cases; !name && entry->name; entry++) {
    if (!entry->value || (value & entry->value) != entry->value) continue;
    buffer_format(p->out, "%s%s", separator, entry->name);
    separator = def->separator;
    value &= ~entry->value;
  }
}

void print_dialect_body(Printer *p, const Term *term) {
  const TermDef *def = term->def;
  if (def->print) {
    def->print(p, term);
  } else if (def->enumeration) {
    print_text(p, def->bare ? " " : "<");
    print_enum(p, def->enumeration, term->tag);
    print_text(p, def->bare ? "" : ">");
  }
}

// `dialect.text` if the text is a name with an optional `<...>`, else `dialect<text>`.
static void print_qualified(Printer *p, const Term *term, Str dialect, Str text) {
  size_t name = 0;
  while (name < text.size &&
         (is_letter(text.data[name]) || is_digit(text.data[name]) || text.data[name] == '.' || text.data[name] == '_'))
    name++;
  bool is_pretty = name && is_letter(text.data[0]) &&
                   (name == text.size || (text.data[name] == '<' && text.data[text.size - 1] == '>'));
  buffer_format(p->out, is_pretty ? "%c%S.%S" : "%c%S<%S>", term_is_type(term) ? '!' : '#', dialect, text);
}

void print_dialect_term(Printer *p, const Term *term) {
  if (!term->def) {
    print_qualified(p, term, attr_str(term->children[term->child_count - 1]), (Str){term_data(term), term->data_size});
    return;
  }
  Str dialect = str(term->def->dialect->name);
  LOCAL_BUFFER(text);
  buffer_text(&text, term->def->name + dialect.size + 1);
  print_dialect_body(&(Printer){&text, p->context, p->state}, term);
  print_qualified(p, term, dialect, buffer_view(&text));
}

void print_stripped(Printer *p, const void *any) {
  const Term *term = any;
  bool has_body = term->def && (term->def->parameters ? term->child_count : term->def->print || term->def->enumeration);
  if (!has_body || p->state->collects)
    print_term(p, term, KEEP_TYPE);
  else if (term->def->bare && !term->def->print)
    print_enum(p, term->def->enumeration, term->tag);
  else if (!print_alias(p, term))
    print_dialect_body(p, term);
}

static void print_size(Printer *p, int64_t size) {
  if (size == DYNAMIC)
    buffer_char(p->out, '?');
  else
    buffer_int(p->out, size);
}

static void print_shaped(Printer *p, Type *type) {
  print_text(p, type_is_vector(type) ? "vector<" : type_is_tensor(type) ? "tensor<" : "memref<");
  if (!type_has_rank(type)) print_text(p, "*x");
  FOR_EACH(size, type_shape(type)) {
    bool is_scalable = type_is_vector(type) && type_scalable_dims(type)[size_index];
    print_text(p, is_scalable ? "[" : "");
    print_size(p, size);
    print_text(p, is_scalable ? "]x" : "x");
  }
  print_type(p, type_element(type));
  for (size_t i = 1; i < type->child_count; i++) { // the encoding, or the layout and memory space
    if (!type->children[i]) continue;
    print_text(p, ", ");
    print_term(p, type->children[i], type_is_tensor(type) ? KEEP_TYPE : ELIDE_DEFAULT_TYPE);
  }
  print_text(p, ">");
}

void print_types(Printer *p, Types types) {
  FOR_EACH(type, types) {
    if (type_index) print_text(p, ", ");
    print_type(p, type);
  }
}

static void print_types_in(Printer *p, const char *open, Types types, const char *close) {
  print_text(p, open);
  print_types(p, types);
  print_text(p, close);
}

void print_result_types(Printer *p, Types types) {
  if (types.size == 1 && types.items[0]->kind != TYPE_FUNCTION)
    print_type(p, types.items[0]);
  else
    print_types_in(p, "(", types, ")");
}

static void print_builtin_type(Printer *p, Type *type) {
  static const char prefixes[][3] = {[SIGNLESS] = "i", [SIGNED] = "si", [UNSIGNED] = "ui"};
  switch (type->kind) {
  case TYPE_INTEGER: buffer_format(p->out, "%s%u", prefixes[type_signedness(type)], type_width(type)); break;
  case TYPE_INDEX: print_text(p, "index"); break;
  case TYPE_FLOAT: print_text(p, float_formats[type_float_kind(type)].name); break;
  case TYPE_NONE: print_text(p, "none"); break;
  case TYPE_COMPLEX: print_types_in(p, "complex<", type_members(type), ">"); break;
  case TYPE_TUPLE: print_types_in(p, "tuple<", type_members(type), ">"); break;
  case TYPE_FUNCTION:
    print_types_in(p, "(", type_inputs(type), ") -> ");
    print_result_types(p, type_results(type));
    break;
  default: print_shaped(p, type);
  }
}

void print_term_itself(Printer *p, const void *any, TypeElision elision) {
  Term *term = (Term *)any;
  if (!p->state->term_depth) p->state->parts_left = MIN(term->weight, 16 * WEIGHT_LIMIT);
  if (printer_may_descend(p, ++p->state->term_depth)) {
    if (term->kind == TYPE_OPAQUE || term->kind == TYPE_DIALECT)
      print_dialect_term(p, term);
    else if (term_is_type(term))
      print_builtin_type(p, (Type *)term);
    else if (term_is_attr(term))
      print_builtin_attr(p, (Attr *)term, elision);
    else
      print_affine(p, term);
  }
  p->state->term_depth--;
}

// Whether the text of a term is worth keeping: it is the same in every output, short, and likely to be needed again.
static bool is_worth_keeping(const Term *term, TypeElision elision) {
  enum { DEPTH_LIMIT = 4, SIZE_LIMIT = 128 };
  if (term->holds & (HOLDS_ALIAS | HOLDS_ELEMENTS) || term->depth > DEPTH_LIMIT || term->child_count > SIZE_LIMIT)
    return false;
  return term_is_type(term) || (elision == KEEP_TYPE && (term->kind == ATTR_FLOAT || term->kind == ATTR_DIALECT));
}

NOINLINE static void print_and_keep(Printer *p, Term *term) {
  LOCAL_BUFFER(text);
  print_term_itself(&(Printer){&text, p->context, p->state}, term, KEEP_TYPE);
  buffer_str(p->out, buffer_view(&text));
  if (p->state->is_too_deep) return;
  Str *kept = context_alloc(p->context, sizeof *kept + text.size);
  *kept = (Str){memcpy(kept + 1, text.data, text.size), text.size};
  atomic_store_explicit(&term->text, kept, memory_order_release);
}

void print_term(Printer *p, const void *any, TypeElision elision) {
  Term *term = (Term *)any;
  const Str *text = term ? atomic_load_explicit(&term->text, memory_order_acquire) : NULL;
  if (p->state->collects)
    aliases_visit(p, term, false);
  else if (text && (elision == KEEP_TYPE || term_is_type(term)))
    buffer_str(p->out, *text);
  else if (!term)
    print_text(p, "<<NULL>>");
  else if (is_worth_keeping(term, elision))
    print_and_keep(p, term);
  else if (!(term->holds & HOLDS_ALIAS) || !print_alias(p, term))
    print_term_itself(p, term, elision);
}

void print_type(Printer *p, Type *type) { print_term(p, type, KEEP_TYPE); }
void print_attr(Printer *p, Attr *attr) { print_term(p, attr, KEEP_TYPE); }
void print_attr_without_type(Printer *p, Attr *attr) { print_term(p, attr, ELIDE_TYPE); }

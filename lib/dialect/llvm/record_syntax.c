// Parsing and printing records.
#include "dialect/llvm/records.h"
#include "ir/terms/elements.h"
#include "text/nested_terms.h"

static bool is_dwarf(Sort sort) { return sort >= SORT_DWARF_TAG && sort <= SORT_DWARF_OPERATION; }
static bool is_flags(Sort sort) { return sort == SORT_DI_FLAGS || sort == SORT_SUBPROGRAM_FLAGS; }

// Parsing

// name ::= keyword | string; flags may be several, with `|` between them, in or out of the string
static bool parse_named_number(Parser *p, Sort sort, uint64_t *value) {
  *value = 0;
  do {
    LOCAL_BUFFER(decoded);
    Str rest = parser_at_kind(p, TOKEN_STRING) ? parser_string_value(p, &decoded) : p->lexer.token.text;
    for (bool more = rest.size || !is_flags(sort); more;) {
      Str name = is_flags(sort) ? str_before(rest, '|') : rest;
      uint64_t bits;
      if (!sort_lookup_name(sort, name, &bits)) return parse_error(p, "'%S' is no value of this field", name);
      *value |= bits;
      more = name.size < rest.size;
      rest = str_skip(rest, name.size + more);
    }
    parser_advance(p);
  } while (is_flags(sort) && parse_accept(p, "|"));
  return true;
}

static Attr *parse_number(Parser *p, Sort sort) {
  uint64_t value = parser_at(p, "true");
  Wide wide;
  if (sort <= SORT_BOOL && (parse_accept(p, "true") || parse_accept(p, "false")))
    return attr_i64(p->context, (int64_t)value);
  if (sort > SORT_BOOL && !(is_dwarf(sort) && parser_at_integer(p)))
    return parse_named_number(p, sort, &value) ? attr_i64(p->context, (int64_t)value) : NULL;
  unsigned width = sort == SORT_U64 || sort == SORT_I64 ? 64 : sort == SORT_BOOL ? 1 : 32;
  return parse_wide(p, NULL, width, &wide) ? attr_i64(p->context, (int64_t)wide_to_uint(wide)) : NULL;
}

static Attr *parse_value(Parser *p, Sort sort) {
  if (sort_is_number(sort)) return parse_number(p, sort);
  if (sort == SORT_STRING && parser_at_kind(p, TOKEN_STRING)) return parse_string(p);
  if (sort >= RECORD_COUNT) return parse_attr(p);
  Attr *record = parser_enter_term(p) ? parse_stripped(p, &llvm_records[sort].term) : NULL;
  parser_leave_term(p);
  return record;
}

// Whether the `,` here is followed by the name of a field.
static bool at_next_field(const Parser *p) {
  Lexer ahead = p->lexer;
  lexer_advance(&ahead);
  lexer_advance(&ahead);
  return str_is(ahead.token.text, "=");
}

static Attr *parse_field(Parser *p, const Field *field) {
  if (field->presence < FIELD_LIST) return parse_value(p, field->sort);
  LOCAL_VEC(AttrVec, items);
  if (field->presence == FIELD_BRACED && !parse_expect(p, "{")) return NULL;
  for (bool more = !strchr("}])>", *p->lexer.token.text.data * !!p->lexer.token.text.size); more;) {
    vec_push(&items, parse_value(p, field->sort));
    if (!vec_last(&items)) return NULL;
    more = parser_at(p, ",") && !at_next_field(p) && parse_accept(p, ",");
  }
  return field->presence != FIELD_BRACED || parse_expect(p, "}") ? attr_array(p->context, items.span) : NULL;
}

// `<` (name `=` field), ... `>`
static bool parse_by_names(Parser *p, const RecordDef *def, Attr **values) {
  FOR_LIST(p, "<", ">") {
    size_t i = 0;
    while (i < def->fields.size && !parser_at(p, def->fields.items[i].name)) i++;
    if (i == def->fields.size) return parse_expected(p, "a field of '%s'", def->term.name);
    if (values[i]) return parse_error(p, "the field '%s' is given twice", def->fields.items[i].name);
    parser_advance(p);
    if (!parse_expect(p, "=")) return false;
    values[i] = parse_field(p, &def->fields.items[i]);
    if (!values[i]) return false;
  }
  return parser_ok(p);
}

static bool parse_by_shape(Parser *p, const RecordDef *def, Attr **values) {
  const Field *field = def->fields.items;
  for (const char *at = def->shape; *at; at++) {
    char literal[3] = {*at};
    if (is_letter(*at)) literal[1] = *++at;
    if (*at == '$') {
      *values = parse_field(p, field++);
      if (!*values++) return false;
    } else if (*at != ' ' && !parse_expect(p, literal)) {
      return false;
    }
  }
  return true;
}

// operation ::= name (`(` (integer | encoding), ... `)`)?
static bool parse_operation(Parser *p, Attr **values) {
  LOCAL_VEC(AttrVec, arguments);
  values[0] = parse_number(p, SORT_DWARF_OPERATION);
  if (!values[0]) return false;
  if (parser_at(p, "("))
    FOR_LIST(p, "(", ")") {
      vec_push(&arguments, parse_number(p, parser_at_integer(p) ? SORT_U64 : SORT_DWARF_ENCODING));
      if (!vec_last(&arguments)) return false;
    }
  values[1] = attr_array(p->context, arguments.span);
  return parser_ok(p);
}

// range ::= `<` integer-type `,` integer `,` integer `>`
static bool parse_range(Parser *p, Attr **values) {
  LOCAL_ARENA(arena);
  Type *type = parse_expect(p, "<") ? parse_type(p) : NULL;
  if (!type || (!type_is_integer(type) && !parse_error(p, "a range needs an integer type, not %T", type))) return false;
  for (size_t i = 0; i < 2; i++) {
    Wide bound;
    if (!parse_expect(p, ",") || !parse_wide(p, &arena, type_width(type), &bound)) return false;
    values[i] = attr_wide(type_int(p->context, type_width(type)), bound);
  }
  return parse_expect(p, ">");
}

static bool parse_fields(Parser *p, Sort sort, Attr **values) {
  const RecordDef *def = &llvm_records[sort];
  if (sort == DI_OPERATION) return parse_operation(p, values);
  if (sort == CONSTANT_RANGE) return parse_range(p, values);
  if (sort == TBAA_ROOT && !parser_at(p, "<")) return true;
  Lexer start = p->lexer;
  if (sort == DI_EXPRESSION && parse_accept(p, "<") && parse_accept(p, ">")) return true;
  p->lexer = start;
  return (def->shape ? parse_by_shape : parse_by_names)(p, def, values);
}

void *record_parse(Parser *p, const TermDef *def) {
  Sort sort = (Sort)((const RecordDef *)def - llvm_records);
  Loc loc = parser_loc(p);
  LOCAL_VEC(AttrVec, values);
  vec_resize(&values, llvm_records[sort].fields.size);
  if (!parse_fields(p, sort, values.items)) return NULL;
  Attr *record = record_get_checked(loc, sort, values.span);
  if (!record) parser_give_up(p);
  return record;
}

// Printing

static void print_number(Printer *p, Sort sort, int64_t value) {
  LOCAL_BUFFER(name);
  if (sort == SORT_BOOL)
    print_text(p, value ? "true" : "false");
  else if (sort > SORT_BOOL && sort_append_name(&name, sort, (uint64_t)value, "", "|"))
    print_keyword_or_string(p, buffer_view(&name));
  else
    print(p, sort == SORT_I64 ? "%ld" : "%lu", value);
}

static void print_operation(Printer *p, Attr *operation) {
  uint64_t code = record_number(operation, "opcode");
  print_number(p, SORT_DWARF_OPERATION, (int64_t)code);
  Attrs arguments = record_list(operation, "arguments");
  FOR_EACH(argument, arguments) {
    print_text(p, argument_index ? ", " : "(");
    print_number(p, code == DW_OP_LLVM_CONVERT && argument_index ? SORT_DWARF_ENCODING : SORT_U64,
                 attr_int_value(argument));
  }
  if (arguments.size) print_text(p, ")");
}

static void print_item(Printer *p, Sort sort, Attr *item) {
  if (sort_is_number(sort)) {
    print_number(p, sort, attr_int_value(item));
  } else if (sort == DI_OPERATION) {
    print_operation(p, item);
  } else if (sort < RECORD_COUNT) {
    if (printer_enter_term(p)) print_stripped(p, item);
    printer_leave_term(p);
  } else {
    print_attr(p, item);
  }
}

static void print_field(Printer *p, Attr *record, size_t index) {
  const Field *field = &llvm_records[record_sort(record)].fields.items[index];
  Attrs items = record_items(record, index);
  if (field->presence == FIELD_BRACED) print_text(p, "{");
  FOR_EACH(item, items) {
    if (item_index) print_text(p, ", ");
    print_item(p, field->sort, item);
  }
  if (field->presence == FIELD_BRACED) print_text(p, "}");
}

static void print_by_names(Printer *p, Attr *record, Fields fields) {
  const char *separator = "";
  print_text(p, "<");
  for (size_t i = 0; i < fields.size; i++) {
    if (!record_items(record, i).size && fields.items[i].presence != FIELD_BRACED) continue;
    print(p, "%s%s = ", separator, fields.items[i].name);
    print_field(p, record, i);
    separator = ", ";
  }
  print_text(p, ">");
}

static void print_range(Printer *p, Attr *range) {
  print(p, "<%T", attr_type(range->children[0]));
  for (size_t i = 0; i < 2; i++) {
    print_text(p, ", ");
    wide_print(p->out, attr_wide_value(range->children[i]), true);
  }
  print_text(p, ">");
}

void record_print(Printer *p, const void *term) {
  Attr *record = (Attr *)term;
  Sort sort = record_sort(record);
  const RecordDef *def = &llvm_records[sort];
  if (sort == DI_OPERATION) {
    print_text(p, " ");
    print_operation(p, record);
  } else if (sort == CONSTANT_RANGE) {
    print_range(p, record);
  } else if (def->shape) {
    size_t index = 0;
    for (const char *at = sort == DI_EXPRESSION && !record->child_count ? "<>" : def->shape; *at; at++)
      *at == '$' ? print_field(p, record, index++) : buffer_char(p->out, *at);
  } else if (sort != TBAA_ROOT || record->children[0]) {
    print_by_names(p, record, def->fields);
  }
}

// Parses the builtin attributes.
#include "ir/terms/affine.h"
#include "text/parser_state.h"
#include "text/text.h"

// number (`:` type)?
NOINLINE static Attr *parse_number(Parser *p, Type *type) {
  NumberLiteral literal;
  if (!parse_number_literal(p, &literal)) return NULL;
  if (!type && parse_accept(p, ":")) {
    type = parse_type(p);
    if (!type) return NULL;
  }
  if (!type) type = literal.token.kind == TOKEN_FLOAT ? type_float(p->context, FLOAT_F64) : type_i64(p->context);
  if (type_is_float(type)) {
    Float value;
    return literal_to_float(p, literal, type_float_kind(type), &value) ? attr_float(type, value) : NULL;
  }
  if (!type_is_int_or_index(type)) {
    parse_error_at(p, literal.token.text.data, "a number cannot have type '%T'", type);
    return NULL;
  }
  LOCAL_ARENA(arena);
  Wide value;
  return literal_to_wide(p, literal, type, &arena, &value) ? attr_wide(type, value) : NULL;
}

// string (`:` type)?
static Attr *parse_typed_string(Parser *p, Type *type) {
  Attr *string = parse_string(p);
  if (!type && parse_accept(p, ":")) {
    type = parse_type(p);
    if (!type) return NULL;
  }
  return type ? attr_typed_string(type, attr_str(string)) : string;
}

// `[` (attribute (`,` attribute)*)? `]`
NOINLINE static Attr *parse_array(Parser *p) {
  LOCAL_VEC(AttrVec, items);
  FOR_LIST(p, "[", "]") {
    vec_push(&items, parse_attr(p));
    if (!vec_last(&items)) return NULL;
  }
  return parser_ok(p) ? attr_array(p->context, items.span) : NULL;
}

// A name with a dialect's prefix loads that dialect, which may want to verify the attribute.
static Attr *parse_entry_name(Parser *p) {
  Str word = p->lexer.token.text;
  if (!parser_at_kind(p, TOKEN_STRING) && !parser_at_kind(p, TOKEN_WORD)) {
    parse_expected(p, "the name of an attribute");
    return NULL;
  }
  if (str_is(word, "\"\"")) {
    parse_error(p, "the name of an attribute cannot be empty");
    return NULL;
  }
  bool is_quoted = parser_at_kind(p, TOKEN_STRING);
  Attr *name = is_quoted ? parse_string(p) : attr_string(p->context, word);
  if (!is_quoted) parser_advance(p);
  Str prefix = str_before(attr_str(name), '.');
  if (prefix.size < name->data_size) context_load_dialect(p->context, prefix);
  return name;
}

// Whether the last of the entries repeats a name. Long dictionaries keep their names in `seen`.
static bool repeats_name(NamedAttrs entries, Map *seen) {
  enum { SHORT = 16 };
  for (size_t i = 0; entries.size <= SHORT && i + 1 < entries.size; i++)
    if (entries.items[i].name == vec_last(&entries).name) return true;
  for (size_t i = seen->size; entries.size > SHORT && i < entries.size; i++)
    if (!map_add(seen, entries.items[i].name)) return true;
  return false;
}

// entry ::= (word | string) (`=` attribute)?
bool parse_attr_entries(Parser *p, NamedAttrVec *entries) {
  size_t first = entries->size;
  LOCAL_MAP(seen);
  FOR_LIST(p, "{", "}") {
    const char *position = parser_position(p);
    Attr *name = parse_entry_name(p);
    if (!name) return false;
    vec_push(entries, (NamedAttr){name, attr_unit(p->context)});
    if (repeats_name((NamedAttrs){entries->items + first, entries->size - first}, &seen))
      return parse_error_at(p, position, "the name %T is used twice in this dictionary", name);
    if (parse_accept(p, "=") && !parse_attr_into(p, &vec_last(entries).value)) return false;
  }
  return parser_ok(p);
}

NOINLINE static Attr *parse_dictionary(Parser *p) {
  LOCAL_VEC(NamedAttrVec, entries);
  return parse_attr_entries(p, &entries) ? attr_dictionary(p->context, entries.span) : NULL;
}

// Takes `::`, but not a single colon.
static bool accept_double_colon(Parser *p) {
  if (!parser_at(p, ":")) return false;
  Lexer before = p->lexer;
  parser_advance(p);
  if (parse_accept(p, ":")) return true;
  p->lexer = before;
  return false;
}

// symbol (`::` symbol)*
NOINLINE static Attr *parse_symbol_ref(Parser *p) {
  Attr *root = parse_symbol_name(p);
  LOCAL_VEC(AttrVec, nested);
  while (accept_double_colon(p)) {
    Attr *name = parse_symbol_name(p);
    if (!name) return NULL;
    vec_push(&nested, attr_flat_symbol_ref(name));
  }
  return attr_symbol_ref(root, nested.span);
}

// The functions of the table below start at their keyword.

static bool enter_angles(Parser *p) {
  parser_advance(p);
  return parse_expect(p, "<");
}

static Attr *parse_word(Parser *p, UNUSED Type *type) {
  Attr *attr = parser_at(p, "unit") ? attr_unit(p->context) : attr_bool(p->context, parser_at(p, "true"));
  parser_advance(p);
  return attr;
}

static Attr *parse_map_attr(Parser *p, UNUSED Type *type) {
  AffineMap *map = enter_angles(p) ? parse_affine_map(p) : NULL;
  return map && parse_expect(p, ">") ? attr_affine_map(map) : NULL;
}

static Attr *parse_set_attr(Parser *p, UNUSED Type *type) {
  IntegerSet *set = enter_angles(p) ? parse_integer_set(p) : NULL;
  return set && parse_expect(p, ">") ? attr_integer_set(set) : NULL;
}

static Attr *parse_loc_attr(Parser *p, UNUSED Type *type) {
  parser_advance(p);
  Attr *location = parse_expect(p, "(") ? parse_location(p) : NULL;
  return location && parse_expect(p, ")") ? location : NULL;
}

static bool parse_stride(Parser *p, int64_t *value) {
  *value = DYNAMIC;
  return parse_accept(p, "?") || parse_int64(p, value);
}

// `strided` `<` `[` strides `]` (`,` `offset` `:` stride)? `>`
static Attr *parse_strided(Parser *p, UNUSED Type *type) {
  LOCAL_VEC(IntVec, strides);
  int64_t offset = 0;
  if (!enter_angles(p)) return NULL;
  FOR_LIST(p, "[", "]") {
    vec_push(&strides, 0);
    if (!parse_stride(p, &vec_last(&strides))) return NULL;
  }
  if (parse_accept(p, ",") && !(parse_expect(p, "offset") && parse_expect(p, ":") && parse_stride(p, &offset)))
    return NULL;
  return parser_ok(p) && parse_expect(p, ">") ? attr_strided(p->context, offset, strides.span) : NULL;
}

// `distinct` `[` integer `]` `<` attribute? `>`
static Attr *parse_distinct(Parser *p, Type *type) {
  const char *position = parser_position(p);
  parser_advance(p);
  uint64_t id;
  if (!parse_expect(p, "[")) return NULL;
  if (!parser_peek_uint64(p, &id)) {
    parse_error(p, "expected an unsigned 64-bit identifier");
    return NULL;
  }
  parser_advance(p);
  if (!parse_expect(p, "]") || !parse_expect(p, "<")) return NULL;
  Attr *referenced = parser_at(p, ">") ? attr_unit(p->context) : parse_attr_of_type(p, type);
  if (!referenced || !parse_expect(p, ">")) return NULL;
  MapEntry *known = map_entry(&p->state->distinct, attr_i64(p->context, (int64_t)id));
  const DistinctNames *names = p->state->distinct_names;
  if (!known->value && names) known->value = names->known(id, names->user);
  if (!known->value) known->value = attr_distinct(referenced);
  Attr *before = attr_distinct_referenced(known->value);
  if (before == referenced) return known->value;
  parse_error_at(p, position, "distinct[%lu] already refers to %T", id, before);
  return NULL;
}

static Attr *parse_array_attr(Parser *p, UNUSED Type *type) { return parse_dense_array(p); }

static const struct KeywordAttr {
  const char *keyword;
  Attr *(*parse)(Parser *p, Type *type);
} keyword_attrs[] = {
    {"dense", parse_dense},       {"true", parse_word},           {"false", parse_word},
    {"array", parse_array_attr},  {"affine_map", parse_map_attr}, {"strided", parse_strided},
    {"unit", parse_word},         {"affine_set", parse_set_attr}, {"loc", parse_loc_attr},
    {"distinct", parse_distinct}, {"sparse", parse_sparse},       {"dense_resource", parse_dense_resource},
};

static const struct KeywordAttr *keyword_attr(const Parser *p) {
  for (size_t i = 0; i < COUNT(keyword_attrs); i++)
    if (parser_at(p, keyword_attrs[i].keyword)) return &keyword_attrs[i];
  return NULL;
}

bool parser_at_attr(const Parser *p) {
  switch (p->lexer.token.kind) {
  case TOKEN_INTEGER:
  case TOKEN_FLOAT:
  case TOKEN_STRING:
  case TOKEN_SYMBOL:
  case TOKEN_HASH: return true;
  default: return parser_at(p, "-") || parser_at(p, "[") || parser_at(p, "{") || keyword_attr(p) || parser_at_type(p);
  }
}

static Attr *parse_any_attr(Parser *p, Type *type) {
  if (parser_at_kind(p, TOKEN_INTEGER) || parser_at_kind(p, TOKEN_FLOAT) || parser_at(p, "-"))
    return parse_number(p, type);
  if (parser_at_kind(p, TOKEN_STRING)) return parse_typed_string(p, type);
  if (parser_at_kind(p, TOKEN_SYMBOL)) return parse_symbol_ref(p);
  if (parser_at_kind(p, TOKEN_HASH)) return parse_prefixed(p, type);
  if (parser_at(p, "[")) return parse_array(p);
  if (parser_at(p, "{")) return parse_dictionary(p);
  const struct KeywordAttr *keyword = keyword_attr(p);
  if (keyword) return keyword->parse(p, type);
  if (!parser_at_type(p)) {
    parse_expected(p, "an attribute");
    return NULL;
  }
  p->state->term_depth--; // a type as an attribute is one level, not two
  Type *value = parse_type(p);
  p->state->term_depth++;
  return value ? attr_of_type(value) : NULL;
}

Attr *parse_attr_of_type(Parser *p, Type *type) {
  Attr *attr = parser_descend(p, &p->state->term_depth) ? parse_any_attr(p, type) : NULL;
  p->state->term_depth--;
  return attr;
}

static void *parse_untyped(Parser *p) { return parse_attr_of_type(p, NULL); }
Attr *parse_attr(Parser *p) { return parser_at(p, "[") ? parse_remembered(p, ']', parse_untyped) : parse_untyped(p); }

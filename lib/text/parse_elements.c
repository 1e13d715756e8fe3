// Parses dense, sparse and resource elements, and dense arrays.
//
// A literal comes before the type that says how to read it. So the parser skips it, reads the type, and comes back.
#include "ir/terms/elements.h"
#include "support/bulk.h"
#include "text/parser_state.h"

typedef struct Literal {
  Type *element;
  Buffer data;     // of numbers, as dense_from_unpacked takes them
  AttrVec strings; // of all other elements
  size_t count;
  IntVec shape;      // of the nested lists; empty for a lone element
  size_t leaf_depth; // at which elements stand, plus one; 0 until that is known
} Literal;

static void literal_free(Literal *literal) {
  buffer_free(&literal->data);
  vec_free(&literal->strings);
  vec_free(&literal->shape);
}
#define LOCAL_LITERAL(name, of) CLEANUP(literal_free) Literal name = {.element = (of)}

static bool parse_bool_into(Parser *p, Type *type, Buffer *data) {
  if (!type_is_integer(type) || type_width(type) != 1)
    return parse_error(p, "true and false are no values of '%T'", type);
  buffer_char(data, (char)parser_at(p, "true"));
  parser_advance(p);
  return true;
}

static bool parse_number_into(Parser *p, Type *type, Buffer *data) {
  if (parser_at(p, "true") || parser_at(p, "false")) return parse_bool_into(p, type, data);
  NumberLiteral literal;
  if (!parse_number_literal(p, &literal)) return false;
  if (type_is_float(type)) {
    Float value;
    if (!literal_to_float(p, literal, type_float_kind(type), &value)) return false;
    dense_append_float(data, value);
    return true;
  }
  LOCAL_ARENA(arena);
  Wide value;
  if (!literal_to_wide(p, literal, type, &arena, &value)) return false;
  dense_append_wide(data, value);
  return true;
}

// element ::= number | `true` | `false` | `(` number `,` number `)` | string
static bool parse_element(Parser *p, Literal *literal) {
  Type *type = literal->element;
  literal->count++;
  if (!dense_is_raw(type)) {
    vec_push(&literal->strings, parse_string(p));
    return vec_last(&literal->strings) != NULL;
  }
  if (type->kind != TYPE_COMPLEX) return parse_number_into(p, type, &literal->data);
  return parse_expect(p, "(") && parse_number_into(p, type_element(type), &literal->data) && parse_expect(p, ",") &&
         parse_number_into(p, type_element(type), &literal->data) && parse_expect(p, ")");
}

static bool report_ragged(Parser *p) { return parse_error(p, "the lists of these elements differ in length or depth"); }

// literal ::= element | `[` (literal (`,` literal)*)? `]`
static bool parse_literal(Parser *p, Literal *literal, size_t depth) {
  if (!parser_at(p, "[")) {
    if (depth != literal->shape.size) return report_ragged(p);
    literal->leaf_depth = depth + 1;
    return parse_element(p, literal);
  }
  if (!stack_allows(depth + 1)) return parse_error(p, "%s", stack_refusal(depth + 1));
  if (depth + 1 == literal->leaf_depth) return report_ragged(p);
  if (depth == literal->shape.size) vec_push(&literal->shape, DYNAMIC);
  int64_t length = 0;
  FOR_LIST(p, "[", "]") {
    if (!parse_literal(p, literal, depth + 1)) return false;
    length++;
  }
  if (literal->shape.items[depth] == DYNAMIC) literal->shape.items[depth] = length;
  return parser_ok(p) && (literal->shape.items[depth] == length || report_ragged(p));
}

static Attr *literal_to_attr(const Literal *literal, Type *type) {
  if (!dense_is_raw(literal->element)) return dense_from_attrs(type, literal->strings.span);
  return dense_from_unpacked(type, literal->data.data, literal->count);
}

bool parser_peek_hex(Parser *p, Str *digits) {
  Str text = p->lexer.token.text;
  if (!str_starts_with(text, str("\"0x")) || text.size % 2)
    return parse_error(p, "expected a string of 0x and pairs of hexadecimal digits");
  *digits = (Str){text.data + 3, text.size - 4};
  return true;
}

static Attr *parse_hex_elements(Parser *p, Type *type) {
  Str digits;
  LOCAL_BUFFER(bytes);
  if (!parser_peek_hex(p, &digits)) return NULL;
  if (!bulk_hex_decode(digits.data, digits.size / 2, buffer_extend(&bytes, digits.size / 2))) {
    parse_error(p, "this string has a character that is no hexadecimal digit");
    return NULL;
  }
  Attr *attr = dense_from_raw(type, bytes.data, bytes.size);
  if (!attr) {
    parse_error(p, "%zu bytes are neither one element of '%T' nor all of them", bytes.size, type);
    return NULL;
  }
  parser_advance(p);
  return attr;
}

static Attr *parse_elements_of(Parser *p, Type *type) {
  if (parser_at_kind(p, TOKEN_STRING) && dense_is_raw(type_element(type))) return parse_hex_elements(p, type);
  const char *position = parser_position(p);
  LOCAL_LITERAL(literal, type_element(type));
  if (parser_at(p, ">") && type_element_count(type)) {
    parse_error(p, "expected the elements of '%T'", type);
    return NULL;
  }
  if (!parser_at(p, ">") && !parse_literal(p, &literal, 0)) return NULL;
  if (!literal.shape.size || span_equal(literal.shape, type_shape(type))) return literal_to_attr(&literal, type);
  Type *written = type_tensor(literal.shape.span, type_none(p->context), NULL);
  parse_error_at(p, position, "these elements have the shape of '%T', not that of '%T'", written, type);
  return NULL;
}

// `:` type, unless the context gives the type.
static Type *parse_elements_type(Parser *p, const char *position, Type *type) {
  if (!type) type = parse_colon_type(p);
  if (!type) return NULL;
  const char *problem = elements_type_problem(type);
  return !problem || parse_error_at(p, position, "%s, not '%T'", problem, type) ? type : NULL;
}

// Moves on to the next `>` that is outside strings and comments, or to a token that no literal has.
static void skip_literal(Parser *p) {
  while (!parser_at(p, ">") && !parser_at(p, ":") && p->lexer.token.text.size) {
    p->lexer.cursor += bulk_numbers_size(str_between(p->lexer.cursor, p->lexer.end));
    parser_advance(p);
  }
}

// keyword `<` literal `>` (`:` type)?
static Attr *parse_with_type(Parser *p, Type *type, Attr *(*parse_body)(Parser *, Type *)) {
  const char *position = parser_position(p);
  parser_advance(p);
  if (!parse_expect(p, "<")) return NULL;
  Lexer body = p->lexer;
  skip_literal(p);
  if (!parse_expect(p, ">")) return NULL;
  type = parse_elements_type(p, position, type);
  if (!type) return NULL;
  Lexer after = p->lexer;
  p->lexer = body;
  Attr *attr = parse_body(p, type);
  if (!attr || !(parser_at(p, ">") || parse_expected(p, "'>'"))) return NULL;
  p->lexer = after;
  return attr;
}

Attr *parse_dense(Parser *p, Type *type) { return parse_with_type(p, type, parse_elements_of); }

// A lone number stands for one index with that coordinate in each dimension.
static Attr *parse_sparse_indices(Parser *p, int64_t rank) {
  LOCAL_LITERAL(literal, type_i64(p->context));
  bool is_empty = parser_at(p, ">");
  if (!is_empty && !(parse_literal(p, &literal, 0) && parse_expect(p, ","))) return NULL;
  if (!literal.shape.size) vec_append(&literal.shape, INTS(!is_empty, rank));
  return literal_to_attr(&literal, type_tensor(literal.shape.span, literal.element, NULL));
}

// (indices `,` values)?
static Attr *parse_sparse_body(Parser *p, Type *type) {
  const char *position = parser_position(p);
  Attr *indices = parse_sparse_indices(p, (int64_t)type_rank(type));
  if (!indices) return NULL;
  Ints count = {type_shape(elements_type(indices)).items, 1};
  Attr *values = parse_elements_of(p, type_tensor(count, type_element(type), NULL));
  if (!values) return NULL;
  const char *problem = attr_sparse_problem(type, indices, values);
  return !problem || parse_error_at(p, position, "%s", problem) ? attr_sparse(type, indices, values) : NULL;
}

Attr *parse_sparse(Parser *p, Type *type) { return parse_with_type(p, type, parse_sparse_body); }

Resource *parse_resource_name(Parser *p) {
  if (!parser_at_kind(p, TOKEN_WORD) && !parser_at_kind(p, TOKEN_STRING)) {
    parse_error(p, "expected the name of a resource");
    return NULL;
  }
  LOCAL_BUFFER(decoded);
  Str name = parser_string_value(p, &decoded);
  Resource *resource = str_map_get(&p->state->resources, name);
  if (!resource) {
    resource = resource_create(p->context, name);
    str_map_entry(&p->state->resources, arena_str(&p->state->arena, name))->value = resource;
  }
  parser_advance(p);
  return resource;
}

// `dense_resource` `<` name `>` (`:` type)?
Attr *parse_dense_resource(Parser *p, Type *type) {
  const char *position = parser_position(p);
  parser_advance(p);
  Resource *resource = parse_expect(p, "<") ? parse_resource_name(p) : NULL;
  if (!resource || !parse_expect(p, ">")) return NULL;
  if (!type) type = parse_colon_type(p);
  if (!type) return NULL;
  if (!type_is_shaped(type)) {
    parse_error_at(p, position, "%s, not '%T'", elements_type_problem(type), type);
    return NULL;
  }
  return attr_dense_resource(type, resource);
}

// `array` `<` type (`:` number (`,` number)*)? `>`
Attr *parse_dense_array(Parser *p) {
  parser_advance(p);
  if (!parse_expect(p, "<")) return NULL;
  const char *position = parser_position(p);
  Type *element = parse_type(p);
  if (!element) return NULL;
  if (!type_is_int_or_float(element) || (type_width(element) % 8 && type_width(element) != 1)) {
    parse_error_at(p, position, "a dense array holds i1, or integers or floats of whole bytes, not '%T'", element);
    return NULL;
  }
  LOCAL_BUFFER(data);
  size_t count = 0;
  for (bool more = parse_accept(p, ":"); more; more = parse_accept(p, ","), count++) {
    if (type_width(element) == 1 && !parser_at_kind(p, TOKEN_WORD)) {
      parse_error(p, "an array of '%T' takes true and false", element);
      return NULL;
    }
    if (!parse_number_into(p, element, &data)) return NULL;
  }
  return parse_expect(p, ">") ? attr_dense_array(element, count, data.data) : NULL;
}

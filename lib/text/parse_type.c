// Parses the builtin types.
#include "text/parser_state.h"

bool parse_types(Parser *p, TypeVec *types) {
  do {
    Type *type = parse_type(p);
    if (!type) return false;
    vec_push(types, type);
  } while (parse_accept(p, ","));
  return true;
}

bool parse_parenthesized_types(Parser *p, TypeVec *types) {
  return parse_expect(p, "(") && (parse_accept(p, ")") || (parse_types(p, types) && parse_expect(p, ")")));
}

// result-types ::= `(` types? `)` | a type that is no function type
static bool parse_result_types(Parser *p, TypeVec *types) {
  if (parser_at(p, "(")) return parse_parenthesized_types(p, types);
  Type *type = parse_type(p);
  if (type) vec_push(types, type);
  return type != NULL;
}

bool parse_optional_arrow_types(Parser *p, TypeVec *types) {
  return !parse_accept(p, "->") || parse_result_types(p, types);
}
Type *parse_colon_type(Parser *p) { return parse_expect(p, ":") ? parse_type(p) : NULL; }

// function-type ::= `(` types? `)` `->` result-types
NOINLINE static Type *parse_function(Parser *p) {
  LOCAL_VEC(TypeVec, types);
  if (!parse_parenthesized_types(p, &types) || !parse_expect(p, "->")) return NULL;
  size_t inputs = types.size;
  if (!parse_result_types(p, &types)) return NULL;
  return type_function(p->context, (Types){types.items, inputs}, (Types){types.items + inputs, types.size - inputs});
}

Type *parse_function_type(Parser *p) {
  const char *position = parser_position(p);
  Type *type = parse_type(p);
  if (!type || type->kind == TYPE_FUNCTION) return type;
  parse_error_at(p, position, "expected a function type, such as (i32) -> i32, not '%T'", type);
  return NULL;
}

// The lexer takes `0x4` for one number and `x4xf32` for one word, so sizes are read from the characters.
static bool parse_size(Parser *p, int64_t *size, const char **end) {
  const char *start = parser_position(p);
  *size = DYNAMIC;
  *end = start + 1;
  if (parser_at(p, "?")) return true;
  while (*end < p->lexer.end && is_digit(**end)) ++*end;
  Wide digits;
  if (!wide_parse(NULL, str_between(start, *end), 63, &digits))
    return parse_error(p, "this size does not fit in 63 bits");
  *size = (int64_t)digits.word;
  return true;
}

// The `x` at or after `position`.
static bool parse_x(Parser *p, const char *position) {
  if (position == p->lexer.end || *position != 'x') {
    lexer_resume_at(&p->lexer, position);
    position = parser_position(p);
    if (!parser_at_kind(p, TOKEN_WORD) || *position != 'x') return parse_expected(p, "'x' after a size");
  }
  lexer_resume_at(&p->lexer, position + 1);
  return true;
}

bool parse_dimensions(Parser *p, IntVec *shape) {
  while (parser_at_kind(p, TOKEN_INTEGER) || parser_at(p, "?")) {
    int64_t size;
    const char *end;
    if (!parse_size(p, &size, &end) || !parse_x(p, end)) return false;
    vec_push(shape, size);
  }
  return true;
}

static bool is_valid(Parser *p, const char *position, const char *problem) {
  return !problem || parse_error_at(p, position, "%s", problem);
}

// vector-type ::= `vector` `<` ((size | `[` size `]`) `x`)* type `>`
static Type *parse_vector(Parser *p, const char *position) {
  LOCAL_VEC(IntVec, shape);
  LOCAL_VEC(BoolVec, scalable);
  while (parser_at_kind(p, TOKEN_INTEGER) || parser_at(p, "[")) {
    vec_push(&scalable, parse_accept(p, "["));
    int64_t size;
    const char *end;
    if (!(parser_at_kind(p, TOKEN_INTEGER) || parse_expected(p, "a size")) || !parse_size(p, &size, &end)) return NULL;
    vec_push(&shape, size);
    if (vec_last(&scalable)) {
      lexer_resume_at(&p->lexer, end);
      end = parser_position(p) + 1;
      if (!parser_at(p, "]")) {
        parse_expected(p, "']'");
        return NULL;
      }
    }
    if (!parse_x(p, end)) return NULL;
  }
  Type *element = parse_type(p);
  if (!element || !parse_expect(p, ">") || !is_valid(p, position, type_vector_problem(shape.span, element)))
    return NULL;
  return type_vector(shape.span, scalable.items, element);
}

// (`*` `x` | (size `x`)*) type
static Type *parse_shape_and_element(Parser *p, IntVec *shape, bool *is_ranked) {
  *is_ranked = !parser_at(p, "*");
  return (*is_ranked ? parse_dimensions(p, shape) : parse_x(p, parser_position(p) + 1)) ? parse_type(p) : NULL;
}

// tensor-type ::= `tensor` `<` shape-and-element (`,` encoding)? `>`
static Type *parse_tensor(Parser *p, const char *position) {
  LOCAL_VEC(IntVec, shape);
  bool is_ranked;
  Type *element = parse_shape_and_element(p, &shape, &is_ranked);
  Attr *encoding = NULL;
  if (!element || (parse_accept(p, ",") && !parse_attr_into(p, &encoding)) || !parse_expect(p, ">")) return NULL;
  const char *problem =
      encoding && !is_ranked ? "an unranked tensor has no encoding" : type_tensor_problem(shape.span, element);
  if (!is_valid(p, position, problem)) return NULL;
  return is_ranked ? type_tensor(shape.span, element, encoding) : type_unranked_tensor(element);
}

static bool is_layout(Attr *attr) {
  return attr->kind == ATTR_AFFINE_MAP || attr->kind == ATTR_STRIDED || (attr->def && attr->def->layout);
}

// memref-type ::= `memref` `<` shape-and-element (`,` layout)? (`,` memory-space)? `>`
static Type *parse_memref(Parser *p, const char *position) {
  LOCAL_VEC(IntVec, shape);
  bool is_ranked;
  Type *element = parse_shape_and_element(p, &shape, &is_ranked);
  Attr *layout = NULL, *space = NULL;
  while (element && parse_accept(p, ",")) {
    Attr *attr = parse_attr(p);
    if (!attr || !is_valid(p, position, space ? "the memory space must come last in a memref type" : NULL)) return NULL;
    *(is_layout(attr) ? &layout : &space) = attr;
  }
  if (!element || !parse_expect(p, ">")) return NULL;
  const char *problem = layout && !is_ranked ? "an unranked memref has no layout"
                                             : type_memref_problem(shape.span, element, layout, space);
  if (!is_valid(p, position, problem)) return NULL;
  return is_ranked ? type_memref(shape.span, element, layout, space) : type_unranked_memref(element, space);
}

// complex-type ::= `complex` `<` type `>`
static Type *parse_complex(Parser *p, const char *position) {
  Type *element = parse_type(p);
  return element && parse_expect(p, ">") && is_valid(p, position, type_complex_problem(element)) ? type_complex(element)
                                                                                                 : NULL;
}

// tuple-type ::= `tuple` `<` types? `>`
static Type *parse_tuple(Parser *p, UNUSED const char *position) {
  LOCAL_VEC(TypeVec, members);
  if (!parse_accept(p, ">") && !(parse_types(p, &members) && parse_expect(p, ">"))) return NULL;
  return type_tuple(p->context, members.span);
}

// The types that are a keyword and `<`, which is taken before the function is called.
static const struct Compound {
  Str keyword;
  Type *(*parse)(Parser *p, const char *position);
} compounds[] = {
    {{"tensor", 6}, parse_tensor},   {{"memref", 6}, parse_memref}, {{"vector", 6}, parse_vector},
    {{"complex", 7}, parse_complex}, {{"tuple", 5}, parse_tuple},
};

static const struct Compound *compound_named(Str word) {
  for (size_t i = 0; i < COUNT(compounds); i++)
    if (str_equal(word, compounds[i].keyword)) return &compounds[i];
  return NULL;
}

// Whether the word is [su]?i[0-9]+. The width saturates above the limit.
static bool read_integer_type(Str word, uint32_t *width, Signedness *signedness) {
  *signedness = word.data[0] == 's' ? SIGNED : word.data[0] == 'u' ? UNSIGNED : SIGNLESS;
  size_t at = *signedness != SIGNLESS;
  if (word.size < at + 2 || word.data[at++] != 'i') return false;
  for (*width = 0; at < word.size && is_digit(word.data[at]); at++)
    *width = MIN(*width * 10 + (uint32_t)(word.data[at] - '0'), INTEGER_WIDTH_LIMIT + 1U);
  return at == word.size;
}

// The type that is this one word, or NULL.
static Type *type_named(Context *context, Str word) {
  uint32_t width;
  Signedness signedness;
  if (str_is(word, "f32")) return type_float(context, FLOAT_F32);
  if (str_is(word, "i32")) return type_int(context, 32);
  if (str_is(word, "index")) return type_index(context);
  if (read_integer_type(word, &width, &signedness))
    return width <= INTEGER_WIDTH_LIMIT ? type_integer(context, width, signedness) : NULL;
  if (str_is(word, "none")) return type_none(context);
  if (word.data[0] != 'f' && word.data[1 % word.size] != 'f') return NULL;
  for (int kind = FLOAT_KIND_COUNT; kind--;)
    if (str_is(word, float_formats[kind].name)) return type_float(context, (FloatKind)kind);
  return NULL;
}

bool parser_at_type(const Parser *p) {
  Str word = p->lexer.token.text;
  if (!parser_at_kind(p, TOKEN_WORD)) return parser_at_kind(p, TOKEN_BANG) || parser_at(p, "(");
  return type_named(p->context, word) || compound_named(word);
}

COLD static Type *report_no_type(Parser *p) {
  uint32_t width;
  Signedness signedness;
  if (parser_at_kind(p, TOKEN_WORD) && read_integer_type(p->lexer.token.text, &width, &signedness))
    parse_error(p, "an integer type has at most %d bits", INTEGER_WIDTH_LIMIT);
  else
    parse_expected(p, "a type");
  return NULL;
}

static Type *parse_nested_type(Parser *p) {
  if (parser_at_kind(p, TOKEN_BANG)) return parse_prefixed(p, NULL);
  if (parser_at(p, "(")) return parse_function(p);
  const char *position = parser_position(p);
  const struct Compound *compound = compound_named(p->lexer.token.text);
  if (!compound) return report_no_type(p);
  parser_advance(p);
  return parse_expect(p, "<") ? compound->parse(p, position) : NULL;
}

static void *parse_deeper(Parser *p) {
  Type *type = parser_descend(p, &p->state->term_depth) ? parse_nested_type(p) : NULL;
  p->state->term_depth--;
  return type;
}

Type *parse_type(Parser *p) {
  if (!parser_at_kind(p, TOKEN_WORD)) return parse_deeper(p);
  Type *type = type_named(p->context, p->lexer.token.text);
  if (!type) return parse_remembered(p, '>', parse_deeper);
  parser_advance(p);
  return type;
}

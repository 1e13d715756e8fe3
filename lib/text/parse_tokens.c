// Errors, and the things that are one token long: keywords, strings and numbers.
#include "text/parser_state.h"

static Loc loc_at(const ParserState *state, uint32_t line, const char *line_start, const char *position) {
  uint32_t first = line == state->first_line ? state->first_column : 1;
  return (Loc){state->file, line, (uint32_t)(MAX(position, line_start) - line_start) + first};
}

Loc parser_loc(const Parser *p) { return loc_at(p->state, p->lexer.line, p->lexer.line_start, parser_position(p)); }

// Lines are counted again, since the lexer knows only the current one.
static Loc locate(const Parser *p, const char *position) {
  Lexer lexer;
  lexer_start(&lexer, str_between(p->state->start, position), p->state->first_line);
  lexer_resume_at(&lexer, lexer.end);
  return loc_at(p->state, lexer.line, lexer.line_start, position);
}

bool parser_ok(const Parser *p) { return !p->state->failed; }

bool parser_give_up(Parser *p) {
  p->state->failed = true;
  return false;
}

Diagnostic *parser_begin_error(Parser *p, const char *position) {
  if (p->state->failed) return NULL;
  p->state->failed = true;
  bool has_bad_token = parser_at_kind(p, TOKEN_ERROR);
  Diagnostic *error = diagnostic_begin(locate(p, has_bad_token ? parser_position(p) : position), SEVERITY_ERROR, "");
  if (!has_bad_token) return error;
  lexer_describe_error(&p->lexer, &error->message);
  diagnostic_emit(error);
  return NULL;
}

// The body of each variadic function below: begins an error, or returns if there has been one.
#define BEGIN_ERROR(position, prefix)                                                                                  \
  Diagnostic *error = parser_begin_error(p, position);                                                                 \
  if (!error) return false;                                                                                            \
  va_list arguments;                                                                                                   \
  va_start(arguments, format);                                                                                         \
  diagnostic_append(error, prefix);                                                                                    \
  diagnostic_vappend(error, format, &arguments);                                                                       \
  va_end(arguments)

bool parse_error_at(Parser *p, const char *position, const char *format, ...) {
  BEGIN_ERROR(position, "");
  return diagnostic_emit(error);
}

bool parse_error(Parser *p, const char *format, ...) {
  BEGIN_ERROR(parser_at_kind(p, TOKEN_END) ? p->lexer.previous_end : parser_position(p), "");
  return diagnostic_emit(error);
}

bool parse_expected(Parser *p, const char *format, ...) {
  enum { SHOWN_LIMIT = 40 };
  bool is_first = p->lexer.previous_end == p->state->start;
  BEGIN_ERROR(is_first ? parser_position(p) : p->lexer.previous_end, "expected ");
  Str found = p->lexer.token.text;
  if (!found.size)
    diagnostic_append(error, ", found the end of the input");
  else if (found.size <= SHOWN_LIMIT)
    diagnostic_append(error, ", found '%S'", found);
  return diagnostic_emit(error);
}

bool parse_missing(Parser *p, const char *spelling) {
  if (is_letter(*spelling) && !parser_at_kind(p, TOKEN_END)) return parse_error(p, "expected '%s'", spelling);
  return parse_expected(p, "'%s'", spelling);
}

bool parse_list_continues(Parser *p, const char *close) {
  if (parse_accept(p, ",")) return true;
  if (!parse_accept(p, close)) parse_expected(p, "',' or '%s'", close);
  return false;
}

bool parse_keyword(Parser *p, Str *keyword) {
  if (!parser_at_kind(p, TOKEN_WORD)) return parse_error(p, "expected a keyword");
  *keyword = p->lexer.token.text;
  parser_advance(p);
  return true;
}

Str parser_string_value(const Parser *p, Buffer *decoded) {
  Str text = str_skip(p->lexer.token.text, parser_at_kind(p, TOKEN_SYMBOL));
  if (text.data[0] != '"') return text;
  if (!memchr(text.data, '\\', text.size)) return (Str){text.data + 1, text.size - 2};
  string_token_decode(text, decoded);
  return buffer_view(decoded);
}

static Attr *take_string(Parser *p) {
  LOCAL_BUFFER(decoded);
  Attr *string = attr_string(p->context, parser_string_value(p, &decoded));
  parser_advance(p);
  return string;
}

Attr *parse_string(Parser *p) {
  return parser_at_kind(p, TOKEN_STRING) || parse_error(p, "expected a string") ? take_string(p) : NULL;
}

Attr *parse_symbol_name(Parser *p) {
  return parser_at_kind(p, TOKEN_SYMBOL) || parse_error(p, "expected a symbol name, such as @name") ? take_string(p)
                                                                                                    : NULL;
}

bool parser_at_integer(const Parser *p) {
  return parser_at_kind(p, TOKEN_INTEGER) || parser_at(p, "-") || parser_at(p, "true") || parser_at(p, "false");
}

bool parser_peek_uint64(const Parser *p, uint64_t *value) {
  Wide wide;
  if (!parser_at_kind(p, TOKEN_INTEGER) || !wide_parse(NULL, p->lexer.token.text, 64, &wide)) return false;
  *value = wide.word;
  return true;
}

bool parse_number_literal(Parser *p, NumberLiteral *literal) {
  literal->negative = parse_accept(p, "-");
  literal->token = p->lexer.token;
  if (!parser_at_kind(p, TOKEN_INTEGER) && !parser_at_kind(p, TOKEN_FLOAT)) return parse_expected(p, "a number");
  parser_advance(p);
  return true;
}

// A literal without a sign may use the sign bit, unless the type is signed.
static bool read_integer(NumberLiteral literal, unsigned width, bool is_signed, Arena *arena, Wide *value) {
  if (!wide_parse(arena, literal.token.text, width, value)) return false;
  if (!literal.negative) return !is_signed || !wide_is_negative(*value);
  *value = wide_neg(arena, *value);
  return width && (wide_is_negative(*value) || wide_is_zero(*value));
}

bool literal_to_wide(Parser *p, NumberLiteral literal, Type *type, Arena *arena, Wide *value) {
  const char *position = literal.token.text.data;
  if (literal.token.kind != TOKEN_INTEGER)
    return parse_error_at(p, position, "a value of '%T' cannot be a float", type);
  if (literal.negative && type_signedness(type) == UNSIGNED)
    return parse_error_at(p, position, "a value of '%T' cannot be negative", type);
  if (UNLIKELY(literal.token.text.size > WIDE_DECIMAL_DIGITS) && position[1] != 'x')
    return parse_error_at(p, position, "a decimal integer has at most %d digits; write it in hexadecimal",
                          WIDE_DECIMAL_DIGITS);
  if (UNLIKELY(!wide_storage_allows(&p->state->wide_bytes, type_width(type), (size_t)(p->lexer.end - p->state->start))))
    return parse_error_at(p, position, TOO_MUCH_WIDE_STORAGE);
  return read_integer(literal, type_width(type), type_is_index(type) || type_signedness(type) == SIGNED, arena,
                      value) ||
         parse_error_at(p, position, "this integer is out of the range of '%T'", type);
}

bool literal_to_float(Parser *p, NumberLiteral literal, FloatKind kind, Float *value) {
  Str text = literal.token.text;
  const FloatFormat *format = &float_formats[kind];
  if (literal.token.kind == TOKEN_FLOAT) {
    *value = float_parse(kind, text);
    if (literal.negative) *value = float_neg(*value);
    return !literal.negative || !format->only_positive ||
           parse_error_at(p, text.data, "a value of '%s' cannot be negative", format->name);
  }
  if (text.size < 3 || text.data[1] != 'x')
    return parse_error_at(p, text.data, "a float needs a point: write %S.0", text);
  if (literal.negative) return parse_error_at(p, text.data, "the bits of a float, in hexadecimal, take no sign");
  LOCAL_ARENA(arena);
  Wide bits;
  if (!wide_parse(&arena, text, format->width, &bits))
    return parse_error_at(p, text.data, "these are more bits than '%s' has", format->name);
  *value = float_from_bits(kind, bits);
  return true;
}

bool parse_float(Parser *p, FloatKind kind, Float *value) {
  NumberLiteral literal;
  return parse_number_literal(p, &literal) && literal_to_float(p, literal, kind, value);
}

static bool parse_integer(Parser *p, Arena *arena, unsigned width, bool is_signed, Wide *value) {
  if (!parser_at_integer(p)) return parse_error(p, "expected an integer");
  if (parser_at_kind(p, TOKEN_WORD)) {
    *value = wide_from_uint(arena, width, parser_at(p, "true"));
    parser_advance(p);
    return true;
  }
  NumberLiteral literal;
  if (!parse_number_literal(p, &literal)) return false;
  return (literal.token.kind == TOKEN_INTEGER && read_integer(literal, width, is_signed, arena, value)) ||
         parse_error_at(p, literal.token.text.data, "expected an integer that fits in %u bits", width);
}

bool parse_wide(Parser *p, Arena *arena, unsigned width, Wide *value) {
  return parse_integer(p, arena, width, false, value);
}

bool parse_int64(Parser *p, int64_t *value) {
  Wide wide = {0};
  if (LIKELY(parser_at_kind(p, TOKEN_INTEGER) && wide_parse(NULL, p->lexer.token.text, 63, &wide)))
    parser_advance(p);
  else if (!parse_integer(p, NULL, 64, true, &wide))
    return false;
  *value = (int64_t)wide.word;
  return true;
}

bool parse_int_list(Parser *p, IntVec *values) {
  FOR_LIST(p, "[", "]") {
    int64_t value;
    if (!parse_int64(p, &value)) return false;
    vec_push(values, value);
  }
  return parser_ok(p);
}

COLD static bool report_enum(Parser *p, const EnumDef *def) {
  Diagnostic *error = parser_begin_error(p, parser_position(p));
  if (!error) return false;
  diagnostic_append(error, "expected one of ");
  for (const EnumCase *entry = def->cases; entry->name; entry++)
    diagnostic_append(error, "%s%s", entry == def->cases ? "" : ", ", entry->name);
  return diagnostic_emit(error);
}

// Adds the cases that a keyword or string names. A string may hold several flags.
static bool add_cases(const EnumDef *def, Str text, char separator, uint32_t *value) {
  for (;;) {
    Str part = separator ? str_before(text, separator) : text;
    uint32_t bits;
    if (!enum_lookup(def, str_trim(part), &bits)) return false;
    *value |= bits;
    if (part.size == text.size) return true;
    text = str_skip(text, part.size + 1);
  }
}

bool parse_enum(Parser *p, const EnumDef *def, uint32_t *value) {
  char separator[2] = {def->separator ? def->separator[strspn(def->separator, " ")] : '\0'};
  *value = 0;
  do {
    LOCAL_BUFFER(decoded);
    Str text = parser_at_kind(p, TOKEN_STRING) ? parser_string_value(p, &decoded) : p->lexer.token.text;
    if (!add_cases(def, text, *separator, value)) return report_enum(p, def);
    parser_advance(p);
  } while (*separator && parse_accept(p, separator));
  return true;
}

void *parse_remembered(Parser *p, char close, void *(*parse)(Parser *p)) {
  enum { LONGEST_SPELLING = 96, DEEPEST = 4 };
  const char *start = parser_position(p);
  const char *end = memchr(start, close, MIN((size_t)(p->lexer.end - start), LONGEST_SPELLING));
  Term *term = end ? str_map_get(&p->state->spellings, str_between(start, ++end)) : NULL;
  if (term) {
    p->lexer.cursor = end;
    parser_advance(p);
    return term;
  }
  term = parse(p);
  if (!term || end != p->lexer.previous_end || term->depth > DEEPEST) return term;
  Str spelling = str_between(start, end);
  if (memchr(start, '\n', spelling.size) || memchr(start, '\r', spelling.size)) return term;
  // Copies lie close together, and so stay in the cache.
  str_map_entry(&p->state->spellings, arena_str(&p->state->arena, spelling))->value = term;
  return term;
}

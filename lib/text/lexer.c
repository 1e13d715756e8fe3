// The lexer.
#include "text/lexer.h"

#include "support/bulk.h"

enum { WORD_START = 1, WORD_PART = 2, SUFFIX_PART = 4, PUNCTUATION = 8, LETTER = WORD_START | WORD_PART | SUFFIX_PART };

static const unsigned char classes[256] = {
    ['a' ... 'z'] = LETTER,
    ['A' ... 'Z'] = LETTER,
    ['_'] = LETTER,
    ['0' ... '9'] = WORD_PART | SUFFIX_PART,
    ['$'] = WORD_PART | SUFFIX_PART,
    ['.'] = WORD_PART | SUFFIX_PART,
    ['-'] = SUFFIX_PART | PUNCTUATION,
    ['(' ... ','] = PUNCTUATION, // ( ) * + ,
    ['/'] = PUNCTUATION,
    [':'] = PUNCTUATION,
    ['<' ... '?'] = PUNCTUATION, // < = > ?
    ['['] = PUNCTUATION,
    [']'] = PUNCTUATION,
    ['{' ... '}'] = PUNCTUATION, // { | }
};

static const char missing_point[] = "a float needs a point";

static bool has_class(char c, unsigned class) { return classes[(unsigned char)c] & class; }
static char peek(const Lexer *lexer, const char *at) { return at < lexer->end ? *at : '\0'; }

// `class` is WORD_PART or SUFFIX_PART. Sixteen characters at a time, the end of a name takes no branch to find.
static ALWAYS_INLINE const char *skip_class(const Lexer *lexer, const char *at, unsigned class) {
  for (size_t size; lexer->end - at >= BYTES_AT_ONCE; at += size) {
    Bytes text = bytes_at(at);
    Bytes is_part = (Bytes)((Bytes)((text | 0x20) - 'a') < 26) | (Bytes)((Bytes)(text - '0') < 10) |
                    (Bytes)(text == '_') | (Bytes)(text == '$') | (Bytes)(text == '.');
    size = bytes_leading(class == SUFFIX_PART ? is_part | (Bytes)(text == '-') : is_part);
    if (LIKELY(size < BYTES_AT_ONCE)) return at + size;
  }
  while (at < lexer->end && has_class(*at, class)) at++;
  return at;
}

static const char *skip_digits(const Lexer *lexer, const char *at) {
  while (at < lexer->end && is_digit(*at)) at++;
  return at;
}

static bool looking_at(const Lexer *lexer, const char *at, const char *text) {
  return str_starts_with(str_between(at, lexer->end), str(text));
}

bool is_bare_identifier(Str name) {
  for (size_t i = 0; i < name.size; i++)
    if (!has_class(name.data[i], i ? WORD_PART : WORD_START)) return false;
  return name.size > 0;
}

size_t line_end_size(const char *position, const char *end) {
  if (*position == '\r') return position + 1 < end && position[1] == '\n' ? 2 : 1;
  return *position == '\n';
}

size_t utf8_decode(const char *position, const char *end, uint32_t *code_point) {
  static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  unsigned char lead = (unsigned char)*position;
  size_t size = lead < 0x80 ? 1 : lead < 0xC0 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF8 ? 4 : 0;
  if (!size || size > (size_t)(end - position)) return 0;
  *code_point = size == 1 ? lead : lead & (0x7FU >> size);
  for (size_t i = 1; i < size; i++) {
    if ((position[i] & 0xC0) != 0x80) return 0;
    *code_point = *code_point << 6 | (uint32_t)(position[i] & 0x3F);
  }
  return *code_point >= least[size] && *code_point <= 0x10FFFF && *code_point >> 11 != 0x1B ? size : 0;
}

// The size of a byte order mark, no-break space or zero-width space at `at`, or 0.
static size_t unicode_space_size(const Lexer *lexer, const char *at) {
  uint32_t c;
  size_t size = utf8_decode(at, lexer->end, &c);
  return size && (c == 0xFEFF || c == 0xA0 || c == 0x200B) ? size : 0;
}

static const char *pass_line_end(Lexer *lexer, const char *at) {
  lexer->line++;
  lexer->line_start = at + line_end_size(at, lexer->end);
  return lexer->line_start;
}

static const char *skip_space(Lexer *lexer, const char *at) {
  while (at < lexer->end) {
    if (*at == ' ' || *at == '\t' || *at == '\f')
      at++;
    else if (*at == '\n' || *at == '\r')
      at = pass_line_end(lexer, at);
    else if (*at == '/' && peek(lexer, at + 1) == '/')
      while (at < lexer->end && *at != '\n' && *at != '\r') at++;
    else if (*at & 0x80 && unicode_space_size(lexer, at))
      at += unicode_space_size(lexer, at);
    else
      break;
  }
  return at;
}

static inline void emit(Lexer *lexer, TokenKind kind, const char *start, const char *end) {
  lexer->token = (Token){kind, str_between(start, end)};
  lexer->cursor = end;
}

// An error token is empty, and the lexer stays on it.
COLD static void fail(Lexer *lexer, const char *at, const char *problem) {
  lexer->problem = problem;
  emit(lexer, TOKEN_ERROR, at, at);
}

// ([eE] [+-]? digit+)?
static const char *skip_exponent(const Lexer *lexer, const char *at) {
  if ((peek(lexer, at) | 0x20) != 'e') return at;
  const char *digits = at + 1 + (peek(lexer, at + 1) == '-' || peek(lexer, at + 1) == '+');
  return is_digit(peek(lexer, digits)) ? skip_digits(lexer, digits) : at;
}

// number ::= `0x` hex-digit+ | digit+ (`.` digit* exponent?)?
NOINLINE static void lex_number(Lexer *lexer, const char *start) {
  const char *at = skip_digits(lexer, start);
  if (at == start + 1 && *start == '0' && peek(lexer, at) == 'x' && is_hex_digit(peek(lexer, at + 1))) {
    for (at++; is_hex_digit(peek(lexer, at));) at++;
    emit(lexer, TOKEN_INTEGER, start, at);
  } else if (peek(lexer, at) == '.') {
    emit(lexer, TOKEN_FLOAT, start, skip_exponent(lexer, skip_digits(lexer, at + 1)));
  } else if (skip_exponent(lexer, at) != at) {
    fail(lexer, start, missing_point);
  } else {
    emit(lexer, TOKEN_INTEGER, start, at);
  }
}

static bool is_escape(const Lexer *lexer, const char *at) {
  char c = peek(lexer, at);
  return c == '"' || c == '\\' || c == 'n' || c == 't' || (is_hex_digit(c) && is_hex_digit(peek(lexer, at + 1)));
}

// `at` follows the opening quote.
NOINLINE static void lex_string(Lexer *lexer, TokenKind kind, const char *start, const char *at) {
  for (;; at++) {
    at += bulk_plain_size(str_between(at, lexer->end));
    if (at == lexer->end || (*at >= '\n' && *at <= '\r')) {
      fail(lexer, start, "this string is not closed on its line");
      return;
    }
    if (*at == '"') break;
    if (*at == '\\' && !is_escape(lexer, ++at)) {
      fail(lexer, at - 1, "unknown escape: a string takes \\\\, \\\", \\n, \\t and two hexadecimal digits");
      return;
    }
  }
  emit(lexer, kind, start, at + 1);
}

// suffix ::= digit+ | (letter | [$._-]) (letter | digit | [$._-])*
static ALWAYS_INLINE void lex_prefixed(Lexer *lexer, TokenKind kind, const char *start) {
  const char *name = start + 1;
  const char *end = is_digit(peek(lexer, name)) ? skip_digits(lexer, name) : skip_class(lexer, name, SUFFIX_PART);
  if (LIKELY(end != name))
    emit(lexer, kind, start, end);
  else
    fail(lexer, start, "expected a name after this character");
}

NOINLINE static void lex_rare(Lexer *lexer, const char *at) {
  if (*at == '"')
    lex_string(lexer, TOKEN_STRING, at, at + 1);
  else if (looking_at(lexer, at, "...") || looking_at(lexer, at, "#-}"))
    emit(lexer, TOKEN_PUNCTUATION, at, at + 3);
  else if (*at == '^' || *at == '#' || *at == '!')
    lex_prefixed(lexer, *at == '^' ? TOKEN_BLOCK : *at == '#' ? TOKEN_HASH : TOKEN_BANG, at);
  else if (*at != '@')
    fail(lexer, at, NULL);
  else if (peek(lexer, at + 1) == '"')
    lex_string(lexer, TOKEN_SYMBOL, at, at + 2);
  else if (has_class(peek(lexer, at + 1), WORD_START))
    emit(lexer, TOKEN_SYMBOL, at, skip_class(lexer, at + 1, WORD_PART));
  else
    fail(lexer, at, "the name of a symbol starts with a letter or '_', or is in quotes");
}

static inline size_t punctuation_size(const Lexer *lexer, const char *at) {
  if (*at == '-') return peek(lexer, at + 1) == '>' ? 2 : 1;
  return *at == '{' && peek(lexer, at + 1) == '-' && peek(lexer, at + 2) == '#' ? 3 : 1;
}

static ALWAYS_INLINE void lex_token(Lexer *lexer, const char *at) {
  if (*at == '%')
    lex_prefixed(lexer, TOKEN_VALUE, at);
  else if (has_class(*at, PUNCTUATION))
    emit(lexer, TOKEN_PUNCTUATION, at, at + punctuation_size(lexer, at));
  else if (has_class(*at, WORD_START))
    emit(lexer, TOKEN_WORD, at, skip_class(lexer, at + 1, WORD_PART));
  else if (is_digit(*at))
    lex_number(lexer, at);
  else
    lex_rare(lexer, at);
}

NOINLINE static void lex_after_space(Lexer *lexer, const char *at) {
  at = skip_space(lexer, at);
  if (at == lexer->end)
    emit(lexer, TOKEN_END, at, at);
  else
    lex_token(lexer, at);
}

// Most tokens follow nothing, one space, or a line end and an indentation.
void lexer_advance(Lexer *lexer) {
  const char *at = lexer->previous_end = lexer->cursor;
  if (LIKELY(lexer->end - at > BYTES_AT_ONCE + 1)) {
    if (*at == '\n') {
      lexer->line++;
      lexer->line_start = ++at;
      at += bytes_leading((Bytes)(bytes_at(at) == ' '));
    } else {
      at += *at == ' ';
    }
    if (LIKELY((signed char)*at > ' ' && *at != '/')) {
      lex_token(lexer, at);
      return;
    }
  }
  lex_after_space(lexer, at);
}

void lexer_start(Lexer *lexer, Str source, uint32_t first_line) {
  const char *start = source.data ? source.data : "";
  *lexer = (Lexer){.cursor = start, .end = start + source.size, .line_start = start, .line = first_line};
  if (looking_at(lexer, start, "\xEF\xBB\xBF")) lexer->line_start += 3; // editors give a byte order mark no column
  lexer_advance(lexer);
}

void lexer_resume_at(Lexer *lexer, const char *position) {
  for (const char *at = lexer->cursor; at < position;)
    at = *at == '\n' || *at == '\r' ? pass_line_end(lexer, at) : at + 1;
  lexer->cursor = position;
  lexer_advance(lexer);
}

static void describe_stray(const Lexer *lexer, const char *at, Buffer *out) {
  uint32_t c;
  if (!utf8_decode(at, lexer->end, &c)) {
    buffer_text(out, "the source is not UTF-8: it has the byte 0x");
    buffer_hex(out, at, 1);
    if (looking_at(lexer, at, "\xFF\xFE") || looking_at(lexer, at, "\xFE\xFF"))
      buffer_text(out, ", and looks like UTF-16");
    return;
  }
  buffer_text(out, "unexpected character U+");
  for (int digit = c > 0xFFFFF ? 6 : c > 0xFFFF ? 5 : 4; digit--;)
    buffer_char(out, "0123456789ABCDEF"[c >> 4 * digit & 15]);
  if (c > ' ' && c <= '~') buffer_format(out, " '%c'", (int)c);
  if (c >= 0x2018 && c <= 0x201F) buffer_text(out, ", a typographic quote: strings take the plain one, \"");
}

void lexer_describe_error(const Lexer *lexer, Buffer *out) {
  const char *at = lexer->token.text.data, *digits_end = skip_digits(lexer, at);
  if (lexer->problem == missing_point)
    buffer_format(out, "%s: write %S.0%S", missing_point, str_between(at, digits_end),
                  str_between(digits_end, skip_exponent(lexer, digits_end)));
  else if (lexer->problem)
    buffer_text(out, lexer->problem);
  else
    describe_stray(lexer, at, out);
}

void string_token_decode(Str token, Buffer *out) {
  for (Str rest = {token.data + 1, token.size - 2}; rest.size;) {
    Str plain = str_before(rest, '\\');
    buffer_str(out, plain);
    if (plain.size == rest.size) return;
    const char *escape = rest.data + plain.size + 1;
    bool is_code = is_hex_digit(*escape);
    char named = (char)(*escape == 'n' ? '\n' : *escape == 't' ? '\t' : *escape);
    buffer_char(out, is_code ? (char)(hex_digit_value(escape[0]) << 4 | hex_digit_value(escape[1])) : named);
    rest = str_skip(rest, plain.size + 2 + is_code);
  }
}

// Parses what starts with `#` or `!`: aliases, and the types and attributes of dialects.
#include "text/parser_state.h"

static void *parse_alias(Parser *p, Str spelling) {
  Term *term = str_map_get(&p->state->aliases, spelling);
  if (!term) {
    parse_error_at(p, spelling.data, "the alias '%S' is not defined", spelling);
    return NULL;
  }
  size_t depth = p->state->term_depth + term->depth;
  if (term_is_too_heavy(term, (size_t)(p->lexer.end - p->state->start))) {
    parse_error_at(p, spelling.data, TOO_HEAVY);
    return NULL;
  }
  if (depth > NESTING_LIMIT + NESTING_SLACK) {
    parse_error_at(p, spelling.data, "%s", stack_refusal(depth));
    return NULL;
  }
  return term;
}

// What follows the mnemonic.
static void *parse_body(Parser *p, const TermDef *def, bool is_type) {
  context_load(p->context, def->dialect);
  if (def->parse) {
    void *term = def->parse(p, def);
    if (!term) parse_error(p, "cannot parse '%s'", def->name);
    return term;
  }
  uint32_t value = 0;
  if (def->enumeration && !((def->bare || parse_expect(p, "<")) && parse_enum(p, def->enumeration, &value) &&
                            (def->bare || parse_expect(p, ">"))))
    return NULL;
  return TERM(p->context, is_type ? TYPE_DIALECT : ATTR_DIALECT, .tag = value, .def = def);
}

void *parse_stripped(Parser *p, const TermDef *def) {
  bool is_type = term_def_is_type(def);
  if (!parser_at_kind(p, is_type ? TOKEN_BANG : TOKEN_HASH)) return parse_body(p, def, is_type);
  const char *position = parser_position(p);
  Term *term = parse_prefixed(p, NULL);
  if (!term || term->def == def) return term;
  parse_error_at(p, position, "expected %c%s, not %T", *position, def->name, term);
  return NULL;
}

COLD static void report_unknown(Parser *p, const char *position, const Dialect *dialect, Str mnemonic) {
  const TermDef *const *defs = *position == '!' ? dialect->def->types : dialect->def->attrs;
  Nearest nearest = {.wanted = mnemonic};
  for (; defs && *defs; defs++) nearest_offer(&nearest, str((*defs)->name + dialect->name.size + 1));
  parse_error_at(p, position,
                 nearest.best.size ? "dialect '%S' has no %s '%S'; did you mean '%S'?" : "dialect '%S' has no %s '%S'",
                 dialect->name, *position == '!' ? "type" : "attribute", mnemonic, nearest.best);
}

// `#dialect.mnemonic body` or, without a mnemonic so far, `#dialect<mnemonic body>`; then `: type` for an attribute.
static void *parse_registered(Parser *p, const char *position, const Dialect *dialect, const Str *given, Type *type) {
  bool is_type = *position == '!';
  Str mnemonic = given ? *given : (Str){0};
  if (!given && !(parse_expect(p, "<") && parse_keyword(p, &mnemonic))) return NULL;
  const TermDef *def = term_def_find(is_type ? dialect->def->types : dialect->def->attrs, mnemonic);
  if (!def) {
    report_unknown(p, position, dialect, mnemonic);
    return NULL;
  }
  Attr *term = parse_body(p, def, is_type);
  if (!term || (!given && !parse_expect(p, ">"))) return NULL;
  if (is_type || (!type && !parse_accept(p, ":"))) return term;
  if (!type) type = parse_type(p);
  if (!type) return NULL;
  if (!attr_type(term) || attr_type(term) == type) return term;
  parse_error_at(p, position, "this attribute has type '%T', not '%T'", attr_type(term), type);
  return NULL;
}

// The position after a string that starts at `at`, or the end of the source.
static const char *skip_string(const char *at, const char *end) {
  for (at++; at < end && *at != '"'; at++) at += *at == '\\' && at + 1 < end;
  return at + (at < end);
}

// Skips from the current `<` to its `>`, over strings, arrows and nested brackets. Returns the position after it.
static const char *skip_balanced(Parser *p) {
  static const char openers[] = "<[({", closers[] = ">])}";
  LOCAL_BUFFER(open);
  const char *at = parser_position(p), *end = p->lexer.end, *bracket;
  do {
    if (at == end || !*at) {
      parse_error(p, "this '<' is not closed");
      return NULL;
    }
    if (*at == '"') {
      at = skip_string(at, end);
      continue;
    }
    bracket = strchr(openers, *at);
    if (bracket) buffer_char(&open, closers[bracket - openers]);
    if (strchr(closers, *at) && open.data[--open.size] != *at) {
      parse_error_at(p, at, "expected '%c', found '%c'", open.data[open.size], *at);
      return NULL;
    }
    at += *at == '-' && at + 1 < end && at[1] == '>' ? 2 : 1;
  } while (open.size);
  lexer_resume_at(&p->lexer, at);
  return at;
}

// The text is kept as it is, but for its line ends, which do not depend on how the file was saved.
static void append_with_plain_line_ends(Buffer *out, Str text) {
  for (const char *at = text.data, *end = at + text.size; at < end;) {
    size_t line_end = line_end_size(at, end);
    buffer_char(out, (char)(line_end ? '\n' : *at));
    at += MAX(line_end, 1);
  }
}

static bool may_be_opaque(Parser *p, const char *position, Str dialect) {
  if (!is_bare_identifier(dialect)) return parse_error_at(p, position, "'%S' cannot be the name of a dialect", dialect);
  if (p->context->allows_unregistered) return true;
  Diagnostic *error = parser_begin_error(p, position);
  if (!error) return false;
  context_explain_missing_dialect(p->context, dialect, error);
  return diagnostic_emit(error);
}

NOINLINE static void *parse_opaque(Parser *p, Str spelling, Str dialect, bool has_body, Type *type) {
  const char *start = dialect.data + dialect.size + 1,
             *end = has_body ? skip_balanced(p) : spelling.data + spelling.size;
  if (!end || !may_be_opaque(p, spelling.data, dialect)) return NULL;
  LOCAL_BUFFER(text);
  append_with_plain_line_ends(&text, str_between(start, end - (start[-1] == '<')));
  Attr *name = attr_string(p->context, dialect);
  if (spelling.data[0] == '!') return type_opaque(name, buffer_view(&text));
  if (parse_accept(p, ":")) {
    type = parse_type(p);
    if (!type) return NULL;
  }
  return attr_opaque(name, buffer_view(&text), type ? type : type_none(p->context));
}

void *parse_prefixed(Parser *p, Type *type) {
  Str spelling = p->lexer.token.text, name = str_skip(spelling, 1), prefix = str_before(name, '.');
  parser_advance(p);
  bool has_mnemonic = prefix.size < name.size;
  bool has_body = parser_at(p, "<") && parser_position(p) == spelling.data + spelling.size;
  if (!has_mnemonic && !has_body) return parse_alias(p, spelling);
  Dialect *dialect = context_load_dialect(p->context, prefix);
  if (!dialect) return parse_opaque(p, spelling, prefix, has_body, type);
  Str mnemonic = str_skip(name, prefix.size + has_mnemonic);
  return parse_registered(p, spelling.data, dialect, has_mnemonic ? &mnemonic : NULL, type);
}

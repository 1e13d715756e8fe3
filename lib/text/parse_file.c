// Parses whole sources: their aliases, ops and resources; and lone types and attributes.
#include "ir/context/pin.h"
#include "ir/terms/elements.h"
#include "ir/verify/verifier.h"
#include "support/bulk.h"
#include "text/format.h"
#include "text/parser_state.h"
#include "text/text.h"

typedef struct Session {
  Parser parser;
  ParserState state;
} Session;

static void session_begin(Session *session, Context *context, Str source, ParseOptions options) {
  session->state = (ParserState){.file = attr_string(context, options.name),
                                 .first_line = MAX(options.first_line, 1),
                                 .first_column = MAX(options.first_column, 1),
                                 .default_dialect = builtin_dialect.name};
  session->parser = (Parser){.context = context, .state = &session->state};
  lexer_start(&session->parser.lexer, source, session->state.first_line);
  session->state.start = session->parser.lexer.previous_end;
}

static void session_end(Session *session) {
  ParserState *state = &session->state;
  FOR_EACH(frame, state->frames) op_frame_destroy(frame);
  vec_free(&state->frames);
  vec_free(&state->deferred_locs);
  vec_free(&state->external_resources);
  str_map_free(&state->aliases);
  str_map_free(&state->resources);
  str_map_free(&state->spellings);
  str_map_free(&state->placeholders);
  map_free(&state->distinct);
  scope_free(&state->values);
  scope_free(&state->block_names);
  arena_free(&state->arena);
}

// Declares the Parser `p`, until the end of the enclosing block.
#define LOCAL_PARSER(p, context, source, options)                                                                      \
  CLEANUP(session_end) Session session;                                                                                \
  session_begin(&session, context, source, options);                                                                   \
  Parser *p = &session.parser

// alias ::= `#` name `=` attribute | `!` name `=` type
static bool parse_alias_definition(Parser *p) {
  Str spelling = p->lexer.token.text;
  if (str_map_find(&p->state->aliases, spelling)) return parse_error(p, "the alias '%S' is already defined", spelling);
  if (memchr(spelling.data, '.', spelling.size))
    return parse_error(p, "the name of an alias cannot have a '.', which marks those of dialects");
  parser_advance(p);
  if (!parse_expect(p, "=")) return false;
  void *term = spelling.data[0] == '!' ? (void *)parse_type(p) : parse_attr(p);
  if (term) str_map_entry(&p->state->aliases, spelling)->value = term;
  return term != NULL;
}

// blob ::= a string of hexadecimal bytes, whose first four are the alignment. It may be zero if no bytes follow.
static bool parse_blob(Parser *p, Resource *resource) {
  enum { ALIGNMENT_DIGITS = 8, ALIGNMENT_LIMIT = 1 << 20 };
  Str digits;
  uint32_t alignment = 0;
  if (!parser_peek_hex(p, &digits)) return false;
  if (digits.size < ALIGNMENT_DIGITS || !bulk_hex_decode(digits.data, sizeof alignment, (char *)&alignment))
    return parse_error(p, "the data of resource '%S' must start with four bytes of alignment", resource->name);
  digits = str_skip(digits, ALIGNMENT_DIGITS);
  if (!digits.size) alignment = MAX(alignment, 1);
  if (__builtin_popcount(alignment) != 1 || alignment > ALIGNMENT_LIMIT)
    return parse_error(p, "the alignment of resource '%S', %u, is no power of two up to %d", resource->name, alignment,
                       ALIGNMENT_LIMIT);
  resource_set_blob(resource, blob_allocate(digits.size / 2, alignment));
  if (!bulk_hex_decode(digits.data, digits.size / 2, (char *)resource->blob.data))
    return parse_error(p, "the data of resource '%S' has a character that is no hexadecimal digit", resource->name);
  parser_advance(p);
  return true;
}

// `{` (name `:` blob (`,` name `:` blob)*)? `}`
static bool parse_dialect_resources(Parser *p, Str dialect) {
  FOR_LIST(p, "{", "}") {
    if (!str_is(dialect, builtin_dialect.name)) return parse_error(p, "dialect '%S' has no resources", dialect);
    Resource *resource = parse_resource_name(p);
    if (!resource || !parse_expect(p, ":") || !parse_blob(p, resource)) return false;
  }
  return parser_ok(p);
}

// `{` (name `:` (string | boolean) (`,` ...)*)? `}`
static bool parse_external_resources(Parser *p, Str group) {
  LOCAL_VEC(AttrVec, items);
  vec_push(&items, attr_string(p->context, group));
  FOR_LIST(p, "{", "}") {
    Str key;
    if (parser_at_kind(p, TOKEN_STRING))
      key = attr_str(parse_string(p));
    else if (!parse_keyword(p, &key))
      return false;
    vec_push(&items, attr_string(p->context, key));
    if (!parse_expect(p, ":")) return false;
    vec_push(&items, parser_at(p, "true") || parser_at(p, "false") ? parse_attr(p) : parse_string(p));
    if (!vec_last(&items)) return false;
  }
  vec_push(&p->state->external_resources, attr_array(p->context, items.span));
  return parser_ok(p);
}

// metadata ::= `{-#` (section `:` `{` (group `:` resources)* `}`)* `#-}`, with commas between the items
static bool parse_metadata(Parser *p) {
  FOR_LIST(p, "{-#", "#-}") {
    bool is_external = parse_accept(p, "external_resources");
    if (!is_external && !parse_accept(p, "dialect_resources"))
      return parse_error(p, "expected 'dialect_resources' or 'external_resources'");
    if (!parse_expect(p, ":")) return false;
    FOR_LIST(p, "{", "}") {
      Str group;
      if (!parse_keyword(p, &group) || !parse_expect(p, ":")) return false;
      if (!(is_external ? parse_external_resources(p, group) : parse_dialect_resources(p, group))) return false;
    }
    if (!parser_ok(p)) return false;
  }
  return parser_ok(p);
}

static bool parse_top_level(Parser *p, Block *block) {
  for (bool parsed = true; parsed && !parser_at_kind(p, TOKEN_END);) {
    if (parser_at_kind(p, TOKEN_HASH) || parser_at_kind(p, TOKEN_BANG))
      parsed = parse_alias_definition(p);
    else
      parsed = parser_at(p, "{-#") ? parse_metadata(p) : parse_op(p, block);
  }
  bool values_defined = parser_ok(p) && check_values_defined(p);
  return end_block_names(p, 0) && values_defined;
}

// The op that the source stands for: the only one in `module`, or `module` itself.
static Op *choose_root(Op *module, bool wraps) {
  Block *body = op_body(module, 0);
  bool is_single = body->first && body->first == body->last;
  if (wraps) return is_single && op_is(body->first, &builtin_module) ? body->first : module;
  if (is_single) return body->first;
  error_at(op_loc(body->first ? body->first->next : module), "the source must hold exactly one top-level op");
  return NULL;
}

Op *source_finish(Op *module, bool was_read, ParseOptions options, Attrs external_resources) {
  Op *root = was_read ? choose_root(module, options.wraps) : NULL;
  if (root && options.verifies && !op_verify(module)) root = NULL;
  if (root && root != module) op_detach(root);
  if (root != module) op_erase(module);
  if (op_is(root, &builtin_module) && external_resources.size)
    context_set_external_resources(root, attr_array(op_context(root), external_resources));
  return root;
}

Op *text_parse(Context *context, Str source, ParseOptions options) {
  PIN(context);
  LOCAL_PARSER(p, context, source, options);
  Op *module = module_create((Loc){p->state->file, options.first_line, options.first_column});
  bool parsed = parse_top_level(p, op_body(module, 0)) && resolve_deferred_locs(p, module);
  return source_finish(module, parsed, options, p->state->external_resources.span);
}

static void *whole(Parser *p, void *term) {
  return term && (parser_at_kind(p, TOKEN_END) || parse_error(p, "expected the end of the text")) ? term : NULL;
}

// The text serves as its own file name, so that a message shows it.
void *text_parse_piece(Context *context, Str source, bool is_type, const DistinctNames *names) {
  LOCAL_PARSER(p, context, source, (ParseOptions){.name = source});
  p->state->distinct_names = names;
  return whole(p, is_type ? (void *)parse_type(p) : parse_attr(p));
}

Type *text_parse_type(Context *context, Str source) { return text_parse_piece(context, source, true, NULL); }
Attr *text_parse_attr(Context *context, Str source) { return text_parse_piece(context, source, false, NULL); }

static Attr *parse_default(Context *context, const AttrRule *rule, Str source) {
  uint32_t value;
  if (rule->def && rule->def->enumeration && enum_lookup(rule->def->enumeration, source, &value))
    return attr_enum(context, rule->def, value);
  LOCAL_PARSER(p, context, source, (ParseOptions){.name = source});
  return whole(p, parser_at_kind(p, TOKEN_HASH) ? parse_attr(p) : parse_attr_by_rule(p, rule));
}

const TextHooks text_hooks = {text_print_term, text_print_generic_op, text_parse_type, parse_default, format_compile};

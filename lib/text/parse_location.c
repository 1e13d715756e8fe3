// Parses locations.
//
// A trailing location may name an alias that the file defines later. Until the end of the file, the unknown location
// stands in for it, with its position among the deferred ones, plus one, as its line.
#include "ir/walk.h"
#include "text/parser_state.h"

static bool parse_coordinate(Parser *p, uint32_t *coordinate) {
  uint64_t value;
  if (!parser_peek_uint64(p, &value) || value > UINT32_MAX) return parse_expected(p, "a line or column number");
  *coordinate = (uint32_t)value;
  parser_advance(p);
  return true;
}

// line (`:` column (`to` line? `:` column)?)?
static Attr *parse_file_range(Parser *p, Attr *file) {
  FileRange range = {0};
  if (!parse_coordinate(p, &range.line) || (parse_accept(p, ":") && !parse_coordinate(p, &range.column))) return NULL;
  range.end_line = range.line;
  range.end_column = range.column;
  if (parse_accept(p, "to") && !((parser_at(p, ":") || parse_coordinate(p, &range.end_line)) && parse_expect(p, ":") &&
                                 parse_coordinate(p, &range.end_column)))
    return NULL;
  return location_file(file, range);
}

// string (`:` file-range | `(` location `)`)?
static Attr *parse_file_or_name(Parser *p) {
  Attr *string = parse_string(p), *child = NULL;
  if (parse_accept(p, ":")) return parse_file_range(p, string);
  if (parse_accept(p, "(")) {
    child = parse_location(p);
    if (!child || !parse_expect(p, ")")) return NULL;
  }
  return location_name(string, child);
}

// `(` location `at` location `)`
static Attr *parse_call_site(Parser *p) {
  Attr *callee = parse_expect(p, "(") ? parse_location(p) : NULL;
  Attr *caller = callee && parse_expect(p, "at") ? parse_location(p) : NULL;
  return caller && parse_expect(p, ")") ? location_call_site(callee, caller) : NULL;
}

// (`<` attribute `>`)? `[` locations `]`
NOINLINE static Attr *parse_fused(Parser *p) {
  Attr *metadata = NULL;
  if (parse_accept(p, "<") && !(parse_attr_into(p, &metadata) && parse_expect(p, ">"))) return NULL;
  LOCAL_VEC(AttrVec, members);
  FOR_LIST(p, "[", "]") {
    vec_push(&members, parse_location(p));
    if (!vec_last(&members)) return NULL;
  }
  return parser_ok(p) ? location_fused(p->context, members.span, metadata) : NULL;
}

static Attr *as_location(Parser *p, const char *position, Attr *attr) {
  return !attr || attr_is_location(attr) || parse_error_at(p, position, "expected a location, not %T", attr) ? attr
                                                                                                             : NULL;
}

static Attr *parse_any_location(Parser *p) {
  const char *position = parser_position(p);
  if (parser_at_kind(p, TOKEN_STRING)) return parse_file_or_name(p);
  if (parser_at_kind(p, TOKEN_HASH)) return as_location(p, position, parse_prefixed(p, NULL));
  if (parse_accept(p, "unknown")) return location_unknown(p->context);
  if (parse_accept(p, "callsite")) return parse_call_site(p);
  if (parse_accept(p, "fused")) return parse_fused(p);
  parse_expected(p, "a location");
  return NULL;
}

Attr *parse_location(Parser *p) {
  Attr *location = parser_descend(p, &p->state->term_depth) ? parse_any_location(p) : NULL;
  p->state->term_depth--;
  return location;
}

bool parse_optional_loc(Parser *p, Loc *loc) {
  if (!parse_accept(p, "loc")) return true;
  if (!parse_expect(p, "(")) return false;
  Str spelling = p->lexer.token.text;
  if (parser_at_kind(p, TOKEN_HASH) && !memchr(spelling.data, '.', spelling.size) &&
      !str_map_find(&p->state->aliases, spelling)) {
    vec_push(&p->state->deferred_locs, spelling);
    *loc = (Loc){location_unknown(p->context), .line = (uint32_t)p->state->deferred_locs.size};
    parser_advance(p);
    return parse_expect(p, ")");
  }
  Attr *location = parse_location(p);
  if (location) *loc = loc_from_attr(location);
  return location && parse_expect(p, ")");
}

static Loc resolved(Loc loc, Attrs locations) {
  return loc.attr->kind == LOC_UNKNOWN && loc.line ? loc_from_attr(locations.items[loc.line - 1]) : loc;
}

bool resolve_deferred_locs(Parser *p, Op *root) {
  LOCAL_VEC(AttrVec, locations);
  FOR_EACH(alias, p->state->deferred_locs) {
    Attr *attr = str_map_get(&p->state->aliases, alias);
    if (!attr) return parse_error_at(p, alias.data, "the alias '%S' is never defined", alias);
    if (!as_location(p, alias.data, attr)) return false;
    vec_push(&locations, attr);
  }
  for (Op *op = locations.size ? root : NULL; op; op = walk_next(root, op)) {
    op_set_loc(op, resolved(op_loc(op), locations.span));
    FOR_REGIONS(region, op) {
      FOR_BLOCKS(block, region) {
        FOR_VALUES(each, block_args(block)) argument_set_loc(each, resolved(value_loc(each), locations.span));
      }
    }
  }
  return true;
}

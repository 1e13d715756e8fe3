// Parses regions and blocks.
#include "text/parser_state.h"

static bool add_argument(Parser *p, Block *block, const ParsedArgument *argument) {
  Value *value = block_add_arg(block, argument->type, argument->loc);
  return !argument->name.position || define_value(p, (Str){argument->name.position, argument->name.size}, value, 1);
}

static size_t guess_argument_count(const Lexer *lexer) {
  size_t count = 0;
  if (lexer->cursor == lexer->end || *lexer->cursor != '(') return 0;
  for (const char *at = lexer->cursor; at < lexer->end && *at != ')'; at++) count += *at == '%';
  return count;
}

// label ::= block-name (`(` arguments `)`)? `:`
NOINLINE static Block *parse_label(Parser *p, Region *region) {
  if (!parser_at_kind(p, TOKEN_BLOCK)) {
    parse_expected(p, "a block's name");
    return NULL;
  }
  BlockName *named = block_named(p, p->lexer.token.text, guess_argument_count(&p->lexer));
  if (!named->first_use) {
    parse_error(p, "'%S' is already defined", p->lexer.token.text);
    return NULL;
  }
  named->first_use = NULL;
  region_insert(region, NULL, named->block);
  parser_advance(p);
  if (parser_at(p, "(")) {
    FOR_LIST(p, "(", ")") {
      ParsedArgument argument;
      if (!parse_argument(p, ARGUMENT_TYPE, &argument) || !add_argument(p, named->block, &argument)) return NULL;
    }
  }
  return parser_ok(p) && parse_expect(p, ":") ? named->block : NULL;
}

NOINLINE static Block *begin_entry(Parser *p, Region *region, ParsedArguments arguments) {
  if (parser_at_kind(p, TOKEN_BLOCK)) {
    if (!arguments.size || !arguments.items[0].name.position) return parse_label(p, region);
    parse_error(p, "the op has named the arguments of this region, so its entry block takes no label");
    return NULL;
  }
  Block *block = block_create_for(arguments.size);
  region_insert(region, NULL, block);
  for (size_t i = 0; i < arguments.size; i++) {
    Str name = {arguments.items[i].name.position, arguments.items[i].name.size};
    if (UNLIKELY(p->state->placeholders.size) && name.data && str_map_get(&p->state->placeholders, name)) {
      parse_error_at(p, name.data, "'%S' is used before the region that it is an argument of", name);
      return NULL;
    }
    if (!add_argument(p, block, &arguments.items[i])) return NULL;
  }
  return block;
}

static bool parse_blocks(Parser *p, Region *region, ParsedArguments arguments) {
  if (!arguments.size && parse_accept(p, "}")) return true;
  for (Block *block = begin_entry(p, region, arguments); block;) {
    if (parse_accept(p, "}")) return true;
    if (parser_at_kind(p, TOKEN_BLOCK))
      block = parse_label(p, region);
    else if (!parse_op(p, block))
      return false;
  }
  return false;
}

bool end_block_names(Parser *p, size_t first) {
  Scope *names = &p->state->block_names;
  for (size_t i = first; i < names->entries.size; i++) {
    const BlockName *named = names->entries.items[i].value;
    if (!named->first_use) continue;
    parse_error_at(p, named->first_use, "'%S' is not defined in this region", names->entries.items[i].name);
    block_erase(named->block);
  }
  scope_truncate(names, first);
  return parser_ok(p);
}

// region ::= `{` (op* (label op*)*) `}`
bool parse_region(Parser *p, Region *region, ParsedArguments arguments) {
  ParserState *state = p->state;
  size_t outer_values = state->values.entries.size, outer_blocks = state->first_visible_block;
  state->first_visible_block = state->block_names.entries.size;
  bool parsed = parser_descend(p, &state->region_depth) && parse_expect(p, "{") && parse_blocks(p, region, arguments);
  state->region_depth--;
  parsed &= end_block_names(p, state->first_visible_block);
  state->first_visible_block = outer_blocks;
  scope_truncate(&state->values, outer_values);
  return parsed;
}

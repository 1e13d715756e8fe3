// The names of values and blocks: parsing, defining and looking them up.
#include "text/parser_state.h"

static Str spelling_of(OperandName name) { return (Str){name.position, name.size}; }

// operand ::= value-name (`#` integer)?
bool parse_operand(Parser *p, OperandName *name) {
  if (!parser_at_kind(p, TOKEN_VALUE)) return parse_expected(p, "a value, such as %%name");
  *name = (OperandName){parser_position(p), (uint32_t)p->lexer.token.text.size, 0};
  parser_advance(p);
  if (LIKELY(!parser_at_kind(p, TOKEN_HASH))) return true;
  Str digits = str_skip(p->lexer.token.text, 1);
  Wide number;
  if (!is_digit(digits.data[0]) || !wide_parse(NULL, digits, 32, &number))
    return parse_error(p, "expected the number of a result after '#'");
  name->number = (uint32_t)number.word;
  parser_advance(p);
  return true;
}

bool parse_operands(Parser *p, OperandNameVec *names) {
  for (bool more = parser_at_kind(p, TOKEN_VALUE); more; more = parse_accept(p, ",")) {
    OperandName name;
    if (!parse_operand(p, &name)) return false;
    vec_push(names, name);
  }
  return true;
}

bool parse_operands_in(Parser *p, const char *open, const char *close, OperandNameVec *names) {
  return parse_expect(p, open) && parse_operands(p, names) && parse_expect(p, close);
}

bool parse_typed_operands(Parser *p, ValueVec *values) {
  LOCAL_VEC(OperandNameVec, names);
  LOCAL_VEC(TypeVec, types);
  if (!parse_operands(p, &names)) return false;
  return !names.size ||
         (parse_expect(p, ":") && parse_types(p, &types) && resolve_operands(p, names.span, types.span, values));
}

static ScopeEntry *find_value(ParserState *state, Str name, uint32_t hash) {
  return scope_find(&state->values, name, hash, 0);
}

static Value *member_of(const ScopeEntry *entry, uint32_t number) {
  Value *first = entry->value;
  return number ? op_result(value_op(first), value_index(first) + number) : first;
}

NOINLINE static Value *placeholder_for(Parser *p, OperandName name, Type *type) {
  ParserState *state = p->state;
  StrMapEntry *entry = str_map_entry(&state->placeholders, spelling_of(name));
  for (Placeholder *known = entry->value; known; known = known->next)
    if (known->name.number == name.number) return &known->stand_in.value;
  Placeholder *placeholder = ARENA_NEW(&state->arena, Placeholder, 1);
  Argument stand_in = {{NULL, (uintptr_t)type | PLACE_ARGUMENT}, .loc_attr = location_unknown(p->context)};
  *placeholder = (Placeholder){stand_in, name, .next = entry->value};
  entry->value = placeholder;
  return &placeholder->stand_in.value;
}

bool resolve_operand(Parser *p, OperandName name, Type *type, ValueVec *values) {
  Str spelling = spelling_of(name);
  const ScopeEntry *entry = find_value(p->state, spelling, scope_hash(spelling));
  if (entry && name.number >= entry->count)
    return parse_error_at(p, name.position, "'%S' has no result #%u: it names %u", spelling, name.number, entry->count);
  Value *value = entry ? member_of(entry, name.number) : placeholder_for(p, name, type);
  if (value_type(value) != type)
    return parse_error_at(p, name.position, "'%S' is used as '%T' here, but %s '%T'", spelling, type,
                          entry ? "has type" : "was used before as", value_type(value));
  vec_push(values, value);
  return true;
}

bool resolve_operands_as(Parser *p, OperandNames names, Type *type, ValueVec *values) {
  FOR_EACH(name, names) {
    if (!resolve_operand(p, name, type, values)) return false;
  }
  return true;
}

bool resolve_operands(Parser *p, OperandNames names, Types types, ValueVec *values) {
  if (names.size != types.size)
    return parse_error_at(p, names.size ? names.items[0].position : p->lexer.previous_end,
                          "the number of operands, %zu, is not that of their types, %zu", names.size, types.size);
  FOR_EACH(name, names) {
    if (!resolve_operand(p, name, types.items[name_index], values)) return false;
  }
  return true;
}

NOINLINE static bool replace_placeholders(Parser *p, const ScopeEntry *entry) {
  for (Placeholder *used = str_map_get(&p->state->placeholders, entry->name); used; used = used->next) {
    if (used->name.number >= entry->count)
      return parse_error_at(p, used->name.position, "'%S' has no result #%u: it names %u", entry->name,
                            used->name.number, entry->count);
    Value *value = member_of(entry, used->name.number), *stand_in = &used->stand_in.value;
    if (value_type(value) != value_type(stand_in))
      return parse_error_at(p, entry->name.data, "'%S' has type '%T', but was used before as '%T'", entry->name,
                            value_type(value), value_type(stand_in));
    value_replace_uses(stand_in, value);
    used->definition = value;
  }
  str_map_remove(&p->state->placeholders, entry->name);
  return true;
}

bool define_value(Parser *p, Str name, Value *first, uint32_t count) {
  ScopeEntry entry = {name, first, count, .hash = scope_hash(name)};
  if (find_value(p->state, name, entry.hash)) return parse_error_at(p, name.data, "'%S' is already defined", name);
  scope_add(&p->state->values, entry);
  return LIKELY(!p->state->placeholders.size) || replace_placeholders(p, &entry);
}

bool check_values_defined(Parser *p) {
  OperandName first = {0};
  MAP_FOR(entry, &p->state->placeholders) {
    for (const Placeholder *used = entry->value; used; used = used->next)
      if (!first.position || used->name.position < first.position) first = used->name;
  }
  return !first.position || parse_error_at(p, first.position, "'%S' is not defined", spelling_of(first));
}

BlockName *block_named(Parser *p, Str name, size_t likely_arguments) {
  ParserState *state = p->state;
  uint32_t hash = scope_hash(name);
  const ScopeEntry *entry = scope_find(&state->block_names, name, hash, state->first_visible_block);
  if (entry) return entry->value;
  BlockName *named = ARENA_NEW(&state->arena, BlockName, 1);
  *named = (BlockName){block_create_for(likely_arguments), name.data};
  scope_add(&state->block_names, (ScopeEntry){name, named, .hash = hash});
  return named;
}

Block *parse_successor(Parser *p) {
  if (!parser_at_kind(p, TOKEN_BLOCK)) {
    parse_expected(p, "a block, such as ^name");
    return NULL;
  }
  Block *block = block_named(p, p->lexer.token.text, 0)->block;
  parser_advance(p);
  return block;
}

Block *parse_successor_and_operands(Parser *p, ValueVec *operands) {
  Block *block = parse_successor(p);
  return block && (!parse_accept(p, "(") || (parse_typed_operands(p, operands) && parse_expect(p, ")"))) ? block : NULL;
}

bool parse_argument(Parser *p, unsigned parts, ParsedArgument *argument) {
  *argument = (ParsedArgument){.loc = parser_loc(p)};
  if (!parse_operand(p, &argument->name)) return false;
  if (argument->name.position + argument->name.size != p->lexer.previous_end)
    return parse_error_at(p, argument->name.position, "the name of an argument takes no result number");
  if (parts & ARGUMENT_TYPE) {
    argument->type = parse_colon_type(p);
    if (!argument->type) return false;
  }
  if (parts & ARGUMENT_ATTRS && parser_at(p, "{")) {
    argument->attrs = parse_attr(p);
    if (!argument->attrs) return false;
  }
  return parse_optional_loc(p, &argument->loc);
}

static bool append_argument(Parser *p, unsigned parts, ParsedArgumentVec *arguments) {
  vec_resize(arguments, arguments->size + 1);
  return parse_argument(p, parts, &vec_last(arguments));
}

bool parse_arguments(Parser *p, unsigned parts, ParsedArgumentVec *arguments) {
  FOR_LIST(p, "(", ")") {
    if (!append_argument(p, parts, arguments)) return false;
  }
  return parser_ok(p);
}

bool parse_assignments(Parser *p, ParsedArgumentVec *arguments, OperandNameVec *operands) {
  FOR_LIST(p, "(", ")") {
    OperandName operand;
    if (!append_argument(p, 0, arguments) || !parse_expect(p, "=") || !parse_operand(p, &operand)) return false;
    vec_push(operands, operand);
  }
  return parser_ok(p);
}

// Compiles an op's format. docs/adding-an-op.md describes the language.
#include "ir/definitions/scanner.h"
#include "text/format_element.h"

typedef struct Compiler {
  Scanner scanner;
  const OpInfo *info;
  Arena *arena;
  Format format;
  uint64_t regions, successors; // those that the format names
  bool has_attr_dict;
  bool in_reference;
  size_t depth;
  Element *anchor;
  // Spaces are decided here, once, from the element before.
  bool wants_space, after_punctuation;
} Compiler;

static Element *new_element(Compiler *c, Element element) { return arena_copy(c->arena, &element, sizeof element); }

static Element *fail_at(Compiler *c, Str place, const char *format) {
  scan_error(&c->scanner, place.data, format, place);
  return NULL;
}

static Element *fail(Compiler *c, const char *message) {
  scan_error(&c->scanner, c->scanner.cursor, "%s", message);
  return NULL;
}

static bool is_one_token(Str text) {
  Lexer lexer;
  lexer_start(&lexer, text, 1);
  return lexer.token.text.size == text.size &&
         (lexer.token.kind == TOKEN_WORD || lexer.token.kind == TOKEN_PUNCTUATION);
}

static Element *compile_space(Compiler *c, Str text) {
  bool is_newline = text.size && text.data[0] != ' ';
  if (!is_newline) {
    c->wants_space = false;
    c->after_punctuation = !text.size;
  }
  return new_element(c, (Element){ELEMENT_SPACE, .text = is_newline ? str("\n") : text});
}

// literal ::= "`" (keyword | punctuation | " " | "\n")? "`"
static Element *compile_literal(Compiler *c) {
  Str text;
  if (!scan_until(&c->scanner, '`', &text)) return NULL;
  if (!text.size || str_is(text, " ") || str_is(text, "\\n") || str_is(text, "\n")) return compile_space(c, text);
  if (!is_one_token(text)) return fail_at(c, text, "'%S' is no keyword or punctuation");
  bool clings = text.size == 1 && strchr(c->after_punctuation ? ">)}]," : "<>(){}[],", text.data[0]);
  Element literal = {ELEMENT_LITERAL, .space_before = c->wants_space && !clings, .text = arena_str(c->arena, text)};
  c->wants_space = text.size != 1 || !strchr("<({[", text.data[0]);
  c->after_punctuation = !is_bare_identifier(text);
  return new_element(c, literal);
}

// Records that the text gives this part, which it may do once.
static Element *claim(Compiler *c, Element *element, uint64_t *claimed, Str name) {
  if (element->index >= ALL_GROUPS_BIT)
    return fail_at(c, name, "'%S' is past the 63 of its kind that a format can name");
  uint64_t bit = element->index == ALL ? ALL_GROUPS : 1ULL << element->index;
  element->is_reference = c->in_reference;
  if (c->in_reference) return *claimed & bit ? element : fail_at(c, name, "'%S' must come before a reference to it");
  if (*claimed & (element->index == ALL ? ~0ULL : bit | ALL_GROUPS)) return fail_at(c, name, "'%S' is named twice");
  *claimed |= bit;
  return element;
}

// The index of the group of this name, or ALL for none.
static int find_group(const ValueSpecs *specs, Str name) {
  for (size_t i = 0; i < specs->size; i++)
    if (str_equal(specs->items[i].name, name)) return (int)i;
  return ALL;
}

static Element *part(Compiler *c, ElementKind kind, int index, Arity arity) {
  return new_element(c, (Element){kind, index, .arity = arity});
}

// variable ::= `$` name
static Element *compile_variable(Compiler *c) {
  const OpInfo *info = c->info;
  Str name;
  if (!scan_name(&c->scanner, &name)) return NULL;
  int index = find_group(&info->operands, name);
  if (index != ALL)
    return claim(c, part(c, ELEMENT_OPERANDS, index, info->operands.items[index].arity), &c->format.operands, name);
  index = op_info_slot(info, name);
  if (index != NO_SLOT) {
    Arity arity = info->attrs.items[index].is_optional ? ARITY_OPTIONAL : ARITY_ONE;
    return claim(c, part(c, ELEMENT_ATTR, index, arity), &c->format.named_slots, name);
  }
  FOR_EACH(region, info->regions) {
    if (str_equal(region.name, name))
      return claim(c, part(c, ELEMENT_REGIONS, (int)region_index, region.arity), &c->regions, name);
  }
  FOR_EACH(edge, info->successors) {
    if (str_equal(edge.name, name))
      return claim(c, part(c, ELEMENT_SUCCESSORS, (int)edge_index, edge.arity), &c->successors, name);
  }
  return fail_at(c, name, "'%S' is no operand, attribute, region or successor");
}

// types ::= `$` name | `operands` | `results`
static Element *compile_types(Compiler *c) {
  bool is_variable = scan_accept(&c->scanner, "$");
  Str name;
  if (!scan_name(&c->scanner, &name)) return NULL;
  Element *types = part(c, ELEMENT_TYPES, ALL, ARITY_VARIADIC);
  types->is_result = is_variable ? find_group(&c->info->operands, name) == ALL : str_is(name, "results");
  const ValueSpecs *specs = types->is_result ? &c->info->results : &c->info->operands;
  if (is_variable) types->index = find_group(specs, name);
  if (is_variable ? types->index == ALL : !types->is_result && !str_is(name, "operands"))
    return fail_at(c, name, "'%S' is no operand or result");
  if (is_variable) {
    const ValueSpec *spec = &specs->items[types->index];
    types->arity = spec->arity;
    if (spec->arity == ARITY_ONE && spec->constraint->kind == TYPE_EXPR_RULE)
      types->type_def = spec->constraint->rule->def;
  }
  return claim(c, types, types->is_result ? &c->format.result_types : &c->format.operand_types, name);
}

static Element *compile_value_element(Compiler *c);

static Element *parenthesized(Compiler *c, Element *(*compile)(Compiler *)) {
  Element *element = scan_expect(&c->scanner, "(") ? compile(c) : NULL;
  return element && scan_expect(&c->scanner, ")") ? element : NULL;
}

// types `,` types
static Element *compile_functional_type(Compiler *c) {
  Element *inputs = compile_types(c);
  if (!inputs || !scan_expect(&c->scanner, ",")) return NULL;
  inputs->next = compile_types(c);
  if (!inputs->next) return NULL;
  return new_element(c, (Element){ELEMENT_FUNCTIONAL_TYPE, .children = inputs});
}

// argument ::= `ref` `(` value-element `)` | value-element
static Element *compile_argument(Compiler *c) {
  c->in_reference = scan_accept(&c->scanner, "ref");
  Element *argument = c->in_reference ? parenthesized(c, compile_value_element) : compile_value_element(c);
  c->in_reference = false;
  return argument && argument->kind > ELEMENT_SUCCESSORS ? fail(c, "a directive takes variables and types") : argument;
}

// `<` name `>` `(` (argument (`,` argument)*)? `)`
static Element *compile_custom(Compiler *c) {
  Scanner *s = &c->scanner;
  Str name;
  if (!scan_expect(s, "<") || !scan_name(s, &name) || !scan_expect(s, ">") || !scan_expect(s, "(")) return NULL;
  const Directive *directive = scan_find_row(s, offsetof(DialectDef, directives), sizeof *directive, name);
  if (!directive) return fail_at(c, name, "'%S' is no directive of this dialect");
  Element *custom = new_element(c, (Element){ELEMENT_CUSTOM, .directive = directive});
  if (scan_accept(s, ")")) return custom;
  for (Element **link = &custom->children;; link = &(*link)->next) {
    *link = compile_argument(c);
    if (!*link) return NULL;
    if (!scan_accept(s, ",")) return scan_expect(s, ")") ? custom : NULL;
  }
}

static Element *compile_keyword_element(Compiler *c) {
  Scanner *s = &c->scanner;
  Str rest = {s->cursor, strcspn(s->cursor, " ")};
  if (scan_accept(s, "type")) return parenthesized(c, compile_types);
  if (scan_accept(s, "functional-type")) return parenthesized(c, compile_functional_type);
  if (scan_accept(s, "custom")) return compile_custom(c);
  if (scan_accept(s, "operands"))
    return claim(c, part(c, ELEMENT_OPERANDS, ALL, ARITY_VARIADIC), &c->format.operands, rest);
  if (scan_accept(s, "regions")) return claim(c, part(c, ELEMENT_REGIONS, ALL, ARITY_VARIADIC), &c->regions, rest);
  if (scan_accept(s, "successors"))
    return claim(c, part(c, ELEMENT_SUCCESSORS, ALL, ARITY_VARIADIC), &c->successors, rest);
  if (!scan_accept(s, "qualified")) return fail(c, "expected a literal, a variable, a directive or a group");
  Element *qualified = parenthesized(c, compile_value_element);
  if (qualified)
    *qualified = (Element){qualified->kind,
                           qualified->index,
                           qualified->arity,
                           .is_qualified = true,
                           .is_result = qualified->is_result,
                           .is_reference = qualified->is_reference};
  return qualified;
}

static bool descend(Compiler *c) {
  enum { DEPTH_LIMIT = 32 };
  return ++c->depth <= DEPTH_LIMIT || fail(c, "a format has at most 32 levels");
}

// An element that prints a part of the op.
static Element *compile_value_element(Compiler *c) {
  if (!descend(c)) return NULL;
  Element *element = scan_accept(&c->scanner, "$") ? compile_variable(c) : compile_keyword_element(c);
  c->depth--;
  return element;
}

static bool compile_sequence(Compiler *c, Element **first);

static bool is_unit_attr(const Compiler *c, const Element *element) {
  return element->kind == ELEMENT_ATTR && c->info->attrs.items[element->index].rule->kind == ATTR_UNIT;
}

// group ::= `(` elements `)` (`:` `(` elements `)`)? `?`
static Element *compile_optional(Compiler *c) {
  Scanner *s = &c->scanner;
  Element *group = new_element(c, (Element){.kind = ELEMENT_OPTIONAL}), *outer_anchor = c->anchor;
  c->anchor = NULL;
  if (!compile_sequence(c, &group->children) || !scan_expect(s, ")")) return NULL;
  group->is_inverted = !c->anchor;
  if (scan_accept(s, ":") && !(scan_expect(s, "(") && compile_sequence(c, &group->otherwise) && scan_expect(s, ")")))
    return NULL;
  const Element *first = element_first_visible(group->children);
  if (!c->anchor) return fail(c, "an optional group needs an anchor, marked with ^");
  if (!first || (first->kind > ELEMENT_SUCCESSORS && first->kind != ELEMENT_CUSTOM))
    return fail(c, "an optional group must start with a literal, a variable, a type or a custom directive");
  if (c->anchor != first && is_unit_attr(c, c->anchor)) c->anchor->is_flag = true;
  group->anchor = c->anchor;
  c->anchor = outer_anchor;
  return scan_expect(s, "?") ? group : NULL;
}

// A clause is present if any of its variables is.
static Element *compile_clause(Compiler *c) {
  Element *clause = new_element(c, (Element){.kind = ELEMENT_OPTIONAL});
  if (!compile_sequence(c, &clause->children)) return NULL;
  if (!clause->children || clause->children->kind != ELEMENT_LITERAL)
    return fail(c, "a clause must start with a literal");
  Element *second = clause->children->next;
  if (second && !second->next && is_unit_attr(c, second)) second->is_flag = true;
  clause->anchor = new_element(c, (Element){ELEMENT_CUSTOM, .children = clause->children});
  return clause;
}

// clause (`|` clause)*
static Element *compile_oilist(Compiler *c) {
  Element *list = new_element(c, (Element){.kind = ELEMENT_OILIST});
  for (Element **link = &list->children;; link = &(*link)->next) {
    *link = compile_clause(c);
    if (!*link) return NULL;
    if (!scan_accept(&c->scanner, "|")) return list;
  }
}

static Element *compile_element(Compiler *c) {
  Scanner *s = &c->scanner;
  if (scan_accept(s, "`")) return compile_literal(c);
  if (scan_accept(s, "(")) return compile_optional(c);
  if (scan_accept(s, "oilist")) return parenthesized(c, compile_oilist);
  bool has_keyword = scan_accept(s, "attr-dict-with-keyword");
  if (has_keyword || scan_accept(s, "attr-dict")) {
    c->has_attr_dict = true;
    c->after_punctuation = false;
    return new_element(c, (Element){ELEMENT_ATTR_DICT, .is_qualified = has_keyword});
  }
  Element *element = compile_value_element(c);
  if (!element) return NULL;
  element->space_before = c->wants_space || !c->after_punctuation;
  if (scan_accept(s, "^")) c->anchor = element;
  bool prints_nothing = c->anchor == element && is_unit_attr(c, element);
  c->wants_space |= !prints_nothing;
  c->after_punctuation &= prints_nothing;
  return element;
}

static bool compile_sequence(Compiler *c, Element **first) {
  if (!descend(c)) return false;
  for (Element **link = first; !strchr(")|", scan_peek(&c->scanner)); link = &(*link)->next) {
    *link = compile_element(c);
    if (!*link) return false;
  }
  c->depth--;
  return true;
}

static bool has_bit(uint64_t claimed, size_t index) {
  return claimed & ALL_GROUPS || (index < ALL_GROUPS_BIT && claimed >> index & 1);
}

// Adds the variables of the groups whose types are known to `bound`. Returns the first other group, or NULL.
static const ValueSpec *propagate(const ValueSpecs *specs, uint64_t written, unsigned *bound) {
  const ValueSpec *unknown = NULL;
  for (size_t i = specs->size; i--;) {
    const ValueSpec *spec = &specs->items[i];
    unsigned bit = spec->binds == NO_VARIABLE ? 0 : 1U << spec->binds;
    if (has_bit(written, i) || *bound & bit || type_expr_is_determined(spec->constraint, *bound))
      *bound |= bit;
    else
      unknown = spec;
  }
  return unknown;
}

static bool check_types_known(Compiler *c) {
  const OpInfo *info = c->info;
  unsigned bound = 0;
  for (size_t i = 0; i < info->attrs.size; i++)
    if (info->attrs.items[i].binds != NO_VARIABLE) bound |= 1U << info->attrs.items[i].binds;
  const ValueSpec *operand = NULL, *result = NULL;
  for (size_t round = 0; round <= info->variable_count; round++) {
    operand = propagate(&info->operands, c->format.operand_types, &bound);
    result = propagate(&info->results, c->format.result_types, &bound);
  }
  const ValueSpec *unknown = operand || (info->def->infer && !c->format.result_types) ? operand : result;
  return !unknown || fail_at(c, unknown->name, "the type of '%S' is not written, and does not follow from others");
}

static bool check_complete(Compiler *c) {
  const OpInfo *info = c->info;
  if (scan_peek(&c->scanner)) return fail(c, "expected the end");
  bool is_op = !(info->traits & PARAMETERS);
  if (c->has_attr_dict != is_op) return fail(c, is_op ? "attr-dict is missing" : "only an op has an attr-dict");
  for (size_t i = 0; !is_op && i < info->attrs.size; i++)
    if (!has_bit(c->format.named_slots, i)) return fail_at(c, attr_str(info->attrs.items[i].name), "'%S' is missing");
  for (size_t i = 0; i < info->operands.size; i++)
    if (!has_bit(c->format.operands, i)) return fail_at(c, info->operands.items[i].name, "'%S' is missing");
  FOR_EACH(region, info->regions) {
    if (!has_bit(c->regions, region_index)) return fail_at(c, region.name, "'%S' is missing");
  }
  FOR_EACH(edge, info->successors) {
    if (!has_bit(c->successors, edge_index)) return fail_at(c, edge.name, "'%S' is missing");
  }
  return check_types_known(c);
}

static int typed_value(const OpInfo *info, const Format *format) {
  uint64_t operands = format->operand_types, results = format->result_types;
  if (info->results.size != 1 || info->results.variadic_count || info->operands.variadic_count || info->def->infer ||
      info->successors.size || (format->operands | operands | results) & ALL_GROUPS ||
      __builtin_popcountll(operands) + __builtin_popcountll(results) != 1)
    return ALL;
  int variable = info->results.items[0].binds;
  for (size_t i = 0; i < info->operands.size; i++)
    if (variable == NO_VARIABLE || info->operands.items[i].binds != variable) return ALL;
  for (size_t i = 0; i < info->attrs.size; i++)
    if (info->attrs.items[i].binds != NO_VARIABLE) return ALL;
  return results ? (int)info->operands.size : __builtin_ctzll(operands);
}

bool format_compile(OpInfo *info, Arena *arena) {
  const char *text = info->def->format;
  Compiler c = {{info, "format", text, .cursor = text}, info, arena, .wants_space = true};
  Element *elements = NULL;
  if (!compile_sequence(&c, &elements) || !check_complete(&c)) return false;
  c.format.elements = elements;
  c.format.typed_value = typed_value(info, &c.format);
  info->format = arena_copy(arena, &c.format, sizeof c.format);
  return true;
}

// Compiles an op's signature. docs/adding-an-op.md describes the language.
#include "ir/context/context.h"
#include "ir/definitions/scanner.h"

typedef struct Variable {
  Str name, text;
  const TypeExpr *bound;
} Variable;

// A `$name`, which may come before what it names.
typedef struct Reference {
  Str name;
  TypeExpr *expr;
} Reference;

typedef VEC(ValueSpec) ValueSpecVec;

typedef struct Compiler {
  Scanner scanner;
  OpInfo *info;
  Arena *arena;
  size_t depth;
  Variable variables[VARIABLE_LIMIT];
  VEC(Reference) references;
  ValueSpecVec operands, results;
  VEC(AttrSpec) attrs;
  VEC(RegionSpec) regions;
  VEC(SuccessorSpec) successors;
} Compiler;

static const TypeExpr any_type = {.kind = TYPE_EXPR_ANY};

static bool fail_at(Compiler *c, Str place, const char *format) {
  return scan_error(&c->scanner, place.data, format, place);
}

static TypeExpr *new_expr(Compiler *c, TypeExpr expr) { return arena_copy(c->arena, &expr, sizeof expr); }

// The text from `start` to the cursor, without the white space that looking ahead skipped.
static Str text_since(Compiler *c, const char *start) { return str_trim(str_between(start, c->scanner.cursor)); }

static const TypeExpr *compile_type(Compiler *c);

// `<` type `>`
static const TypeExpr *compile_argument(Compiler *c) {
  const TypeExpr *argument = scan_expect(&c->scanner, "<") ? compile_type(c) : NULL;
  return argument && scan_expect(&c->scanner, ">") ? argument : NULL;
}

static const TypeExpr *compile_exact(Compiler *c, Str text) {
  Type *type;
  {
    SILENCE_DIAGNOSTICS();
    type = c->info->context->text->parse_type(c->info->context, text);
  }
  if (!type) fail_at(c, text, "'%S' is no type, type rule or variable");
  return type ? new_expr(c, (TypeExpr){TYPE_EXPR_EXACT, .type = type}) : NULL;
}

static const TypeExpr *compile_abbreviation(Compiler *c, const char *meaning) {
  const char *resume = c->scanner.cursor;
  c->scanner.cursor = meaning;
  const TypeExpr *expr = compile_type(c);
  if (expr && scan_peek(&c->scanner)) {
    expr = NULL;
    fail_at(c, str(meaning), "'%S' is no type constraint");
  }
  c->scanner.cursor = resume;
  return expr;
}

static const TypeExpr *compile_rule(Compiler *c, const TypeRule *rule) {
  if (rule->means) return compile_abbreviation(c, rule->means);
  const TypeExpr *argument = NULL;
  if (rule->derive || scan_peek(&c->scanner) == '<') {
    argument = compile_argument(c);
    if (!argument) return NULL;
  }
  return new_expr(c, (TypeExpr){rule->derive ? TYPE_EXPR_DERIVED : TYPE_EXPR_RULE, .rule = rule, .left = argument});
}

static const TypeExpr *compile_named_type(Compiler *c, Str name) {
  for (size_t i = 0; i < c->info->variable_count; i++)
    if (str_equal(c->variables[i].name, name)) return new_expr(c, (TypeExpr){TYPE_EXPR_VARIABLE, .variable = (int)i});
  const TypeRule *rule = scan_find_row(&c->scanner, offsetof(DialectDef, type_rules), sizeof *rule, name);
  if (!rule) rule = row_named(builtin_type_rules, sizeof *rule, name);
  if (rule) return compile_rule(c, rule);
  if (str_is(name, "Any")) return &any_type;
  if (!str_is(name, "Like")) return compile_exact(c, name);
  const TypeExpr *element = compile_argument(c);
  return element ? new_expr(c, (TypeExpr){TYPE_EXPR_LIKE, .left = element}) : NULL;
}

// primary ::= name (`<` type `>`)? | `$` name | `'` MLIR type `'`
static const TypeExpr *compile_primary(Compiler *c) {
  Str name;
  if (scan_accept(&c->scanner, "'")) return scan_until(&c->scanner, '\'', &name) ? compile_exact(c, name) : NULL;
  bool is_reference = scan_accept(&c->scanner, "$");
  if (!scan_name(&c->scanner, &name)) return NULL;
  if (!is_reference) return compile_named_type(c, name);
  vec_push(&c->references, (Reference){name, new_expr(c, (TypeExpr){.kind = TYPE_EXPR_VARIABLE})});
  return vec_last(&c->references).expr;
}

// type ::= primary (`|` primary)*
static const TypeExpr *compile_type(Compiler *c) {
  enum { DEPTH_LIMIT = 64 };
  const TypeExpr *expr = NULL;
  if (++c->depth > DEPTH_LIMIT)
    scan_error(&c->scanner, c->scanner.cursor, "a type constraint has more than %d levels", DEPTH_LIMIT);
  else
    expr = compile_primary(c);
  if (expr && scan_accept(&c->scanner, "|")) {
    const TypeExpr *rest = compile_type(c);
    expr = rest ? new_expr(c, (TypeExpr){TYPE_EXPR_EITHER, .left = expr, .right = rest}) : NULL;
  }
  c->depth--;
  return expr;
}

static bool add_variable(Compiler *c, Variable variable, int *index) {
  if (c->info->variable_count == VARIABLE_LIMIT) return fail_at(c, variable.name, "'%S' is one type variable too many");
  *index = (int)c->info->variable_count++;
  c->variables[*index] = variable;
  return true;
}

// name `:` type (`,` name `:` type)*
static bool compile_variables(Compiler *c) {
  do {
    Variable variable;
    int index;
    if (!scan_name(&c->scanner, &variable.name) || !scan_expect(&c->scanner, ":")) return false;
    const char *start = c->scanner.cursor;
    variable.bound = compile_type(c);
    if (!variable.bound) return false;
    variable.text = text_since(c, start);
    if (!add_variable(c, variable, &index)) return false;
  } while (scan_accept(&c->scanner, ","));
  return !scan_peek(&c->scanner) || scan_expect(&c->scanner, ",");
}

static bool is_taken(Compiler *c, Str name) {
  bool taken = false;
  for (size_t i = 0; i < c->operands.size; i++) taken |= str_equal(c->operands.items[i].name, name);
  for (size_t i = 0; i < c->results.size; i++) taken |= str_equal(c->results.items[i].name, name);
  for (size_t i = 0; i < c->attrs.size; i++) taken |= str_equal(attr_str(c->attrs.items[i].name), name);
  FOR_EACH(region, c->regions) taken |= str_equal(region.name, name);
  FOR_EACH(successor, c->successors) taken |= str_equal(successor.name, name);
  return taken;
}

static bool compile_new_name(Compiler *c, Str *name) {
  return scan_name(&c->scanner, name) && (!is_taken(c, *name) || fail_at(c, *name, "the name '%S' is used twice"));
}

static Arity compile_ellipsis(Compiler *c) { return scan_accept(&c->scanner, "...") ? ARITY_VARIADIC : ARITY_ONE; }

// (`@read` | `@write` | `@allocate` | `@free`)*
static bool compile_effects(Compiler *c, unsigned *effects) {
  static const char names[][9] = {"read", "write", "allocate", "free"};
  while (scan_accept(&c->scanner, "@")) {
    size_t i = 0;
    while (i < COUNT(names) && !scan_accept(&c->scanner, names[i])) i++;
    if (i == COUNT(names)) return scan_error(&c->scanner, c->scanner.cursor, "expected read, write, allocate or free");
    *effects |= 1U << i;
    c->info->has_stated_effects = true;
  }
  return true;
}

// value ::= name `:` type (`?` | `...`)? effects
static bool compile_value(Compiler *c, ValueSpecVec *specs) {
  ValueSpec spec = {.binds = NO_VARIABLE};
  if (!compile_new_name(c, &spec.name) || !scan_expect(&c->scanner, ":")) return false;
  const char *start = c->scanner.cursor;
  spec.constraint = compile_type(c);
  if (!spec.constraint) return false;
  spec.text = text_since(c, start);
  bool is_reference = c->references.size && vec_last(&c->references).expr == spec.constraint;
  if (spec.constraint->kind == TYPE_EXPR_VARIABLE && !is_reference) {
    spec.binds = spec.constraint->variable;
    spec.constraint = c->variables[spec.binds].bound;
    spec.text = c->variables[spec.binds].text;
  }
  spec.arity = scan_accept(&c->scanner, "?") ? ARITY_OPTIONAL : compile_ellipsis(c);
  if (!compile_effects(c, &spec.effects)) return false;
  vec_push(specs, spec);
  return true;
}

static bool compile_operand(Compiler *c) { return compile_value(c, &c->operands); }
static bool compile_result(Compiler *c) { return compile_value(c, &c->results); }

static const AttrRule *compile_attr_rule(Compiler *c) {
  Str name;
  if (!scan_name(&c->scanner, &name)) return NULL;
  const AttrRule *rule = scan_find_row(&c->scanner, offsetof(DialectDef, attr_rules), sizeof *rule, name);
  if (!rule) rule = row_named(builtin_attr_rules, sizeof *rule, name);
  if (!rule) fail_at(c, name, "'%S' is no attribute rule");
  return rule;
}

// (`<` rule `>`)? for arrays, and (`<` type `>`)? for types.
static bool compile_attr_argument(Compiler *c, AttrSpec *spec) {
  if (spec->rule->kind == ATTR_TYPE && scan_peek(&c->scanner) == '<') {
    spec->type_bound = compile_argument(c);
    return spec->type_bound;
  }
  if (spec->rule->kind != ATTR_ARRAY || !scan_accept(&c->scanner, "<")) return true;
  spec->item_rule = compile_attr_rule(c);
  return spec->item_rule && scan_expect(&c->scanner, ">");
}

// The text up to the next comma or brace that is outside brackets and strings.
static bool compile_default(Compiler *c, AttrSpec *spec) {
  const char *start = c->scanner.cursor, *at = start;
  for (int depth = 0, quoted = 0; *at && (depth || quoted || !strchr(",}", *at)); at++) {
    quoted ^= *at == '"';
    if (!quoted) depth += !!strchr("<([{", *at) - (strchr(">)]}", *at) && at[-1] != '-');
  }
  c->scanner.cursor = at;
  Str text = text_since(c, start);
  {
    SILENCE_DIAGNOSTICS();
    spec->default_value = c->info->context->text->parse_default(c->info->context, spec->rule, text);
  }
  return (spec->default_value && attr_spec_accepts(spec, spec->default_value)) ||
         fail_at(c, text, "'%S' is no value of this attribute");
}

static bool add_attr(Compiler *c, AttrSpec spec) {
  if (c->attrs.size == SLOT_LIMIT) return scan_error(&c->scanner, c->scanner.cursor, "too many attributes");
  vec_push(&c->attrs, spec);
  return true;
}

// attribute ::= name `:` rule argument? `?`? (`=` default)?
static bool compile_attr(Compiler *c) {
  Str name;
  if (!compile_new_name(c, &name) || !scan_expect(&c->scanner, ":")) return false;
  AttrSpec spec = {.name = attr_string(c->info->context, name), .binds = NO_VARIABLE};
  const char *start = c->scanner.cursor;
  spec.rule = compile_attr_rule(c);
  if (!spec.rule || !compile_attr_argument(c, &spec)) return false;
  spec.text = text_since(c, start);
  spec.is_optional = scan_accept(&c->scanner, "?");
  return (!scan_accept(&c->scanner, "=") || compile_default(c, &spec)) && add_attr(c, spec);
}

// region ::= name `:` (`Any` | `Block` | `MaybeBlock` | `NonEmpty`) `...`?
static bool compile_region(Compiler *c) {
  static const struct Shape {
    const char *name;
    size_t min_blocks, max_blocks;
  } shapes[] = {{"Any", 0, SIZE_MAX}, {"Block", 1, 1}, {"MaybeBlock", 0, 1}, {"NonEmpty", 1, SIZE_MAX}, {0}};
  Str name, rule;
  if (!compile_new_name(c, &name) || !scan_expect(&c->scanner, ":") || !scan_name(&c->scanner, &rule)) return false;
  const struct Shape *shape = row_named(shapes, sizeof *shape, rule);
  if (!shape) return fail_at(c, rule, "expected Any, Block, MaybeBlock or NonEmpty, not '%S'");
  if (c->regions.size && vec_last(&c->regions).arity) return fail_at(c, name, "'%S' follows a variadic region");
  vec_push(&c->regions, (RegionSpec){name, shape->min_blocks, shape->max_blocks, compile_ellipsis(c)});
  return true;
}

// successor ::= name `...`?
static bool compile_successor(Compiler *c) {
  Str name;
  if (!compile_new_name(c, &name)) return false;
  if (c->successors.size && vec_last(&c->successors).arity)
    return fail_at(c, name, "'%S' follows a variadic successor");
  vec_push(&c->successors, (SuccessorSpec){name, compile_ellipsis(c)});
  return true;
}

// (item (`,` item)*)? close
static bool compile_list(Compiler *c, bool (*compile_item)(Compiler *), const char *close) {
  if (scan_accept(&c->scanner, close)) return true;
  do {
    if (!compile_item(c)) return false;
  } while (scan_accept(&c->scanner, ","));
  return scan_expect(&c->scanner, close);
}

// The keyword `where`: that word outside all brackets. Else the end of the text.
static const char *find_where(const char *text) {
  for (int depth = 0; *text; text++) {
    depth += !!strchr("([{", *text) - !!strchr(")]}", *text);
    if (!depth && strncmp(text, "where", strlen("where")) == 0) break;
  }
  return text;
}

// The variables come last, but the rest needs them.
static bool compile_parts(Compiler *c) {
  Scanner *s = &c->scanner;
  const char *where = s->cursor = find_where(s->text);
  if (scan_accept(s, "where") && !compile_variables(c)) return false;
  s->cursor = s->text;
  if (!scan_expect(s, "(") || !compile_list(c, compile_operand, ")")) return false;
  if (scan_accept(s, "->") && !(scan_expect(s, "(") && compile_list(c, compile_result, ")"))) return false;
  if (scan_accept(s, "{") && !compile_list(c, compile_attr, "}")) return false;
  if (scan_accept(s, "[") && !compile_list(c, compile_region, "]")) return false;
  if (scan_accept(s, "^") && !(scan_expect(s, "(") && compile_list(c, compile_successor, ")"))) return false;
  scan_peek(s);
  return s->cursor == where || scan_error(s, s->cursor, "expected 'where' or the end");
}

// The `binds` field of the operand, result or attribute of this name, or NULL.
static int *binding_of(Compiler *c, Str name) {
  for (size_t i = 0; i < c->operands.size; i++)
    if (str_equal(c->operands.items[i].name, name)) return &c->operands.items[i].binds;
  for (size_t i = 0; i < c->results.size; i++)
    if (str_equal(c->results.items[i].name, name)) return &c->results.items[i].binds;
  for (size_t i = 0; i < c->attrs.size; i++)
    if (str_equal(attr_str(c->attrs.items[i].name), name)) return &c->attrs.items[i].binds;
  return NULL;
}

static bool resolve_references(Compiler *c) {
  FOR_EACH(reference, c->references) {
    int *binds = binding_of(c, reference.name);
    if (!binds) return fail_at(c, reference.name, "'%S' is no operand, result or attribute");
    if (*binds == NO_VARIABLE && !add_variable(c, (Variable){.name = reference.name}, binds)) return false;
    reference.expr->variable = *binds;
  }
  return true;
}

static bool is_closed(const TypeExpr *expr) {
  return !expr || (expr->kind != TYPE_EXPR_VARIABLE && is_closed(expr->left) && is_closed(expr->right));
}

static bool finish_values(Compiler *c, ValueSpecVec *compiled, ValueSpecs *specs, const char *segments_name) {
  specs->items = arena_copy(c->arena, compiled->items, compiled->size * sizeof *compiled->items);
  specs->size = compiled->size;
  for (ValueSpec *spec = specs->items; spec != specs->items + specs->size; spec++) {
    if (spec->constraint->kind == TYPE_EXPR_VARIABLE && spec->binds == NO_VARIABLE) { // `$name` works both ways
      spec->binds = spec->constraint->variable;
      spec->constraint = &any_type;
    }
    spec->is_closed = is_closed(spec->constraint);
    c->info->has_open_constraints |= !spec->is_closed;
    specs->variadic_count += spec->arity != ARITY_ONE;
  }
  if (specs->variadic_count < 2 || c->info->traits & SAME_VARIADIC_SIZES) return true;
  specs->segment_slot = (int)c->attrs.size;
  const AttrRule *rule = row_named(builtin_attr_rules, sizeof *rule, str("I32Array"));
  Attr *all_empty = attr_i32_array(c->info->context, (Ints){ARENA_NEW(c->arena, int64_t, specs->size), specs->size});
  return add_attr(c, (AttrSpec){attr_string(c->info->context, str(segments_name)), str(rule->name), rule,
                                .default_value = all_empty, .binds = NO_VARIABLE});
}

static const uint8_t *sort_slots(Compiler *c) {
  uint8_t *order = arena_alloc(c->arena, c->attrs.size);
  for (size_t slot = 0; slot < c->attrs.size; slot++) {
    size_t rank = 0;
    for (size_t other = 0; other < c->attrs.size; other++)
      rank += str_compare(attr_str(c->attrs.items[other].name), attr_str(c->attrs.items[slot].name)) < 0;
    order[rank] = (uint8_t)slot;
  }
  return order;
}

static unsigned bit_of(int variable) { return variable == NO_VARIABLE ? 0 : 1U << variable; }

static bool results_follow(const OpInfo *info) {
  unsigned bound = 0;
  for (size_t i = 0; i < info->operands.size; i++)
    if (info->operands.items[i].arity == ARITY_ONE) bound |= bit_of(info->operands.items[i].binds);
  for (size_t i = 0; i < info->attrs.size; i++) bound |= bit_of(info->attrs.items[i].binds);
  for (size_t i = 0; i < info->results.size; i++) {
    const ValueSpec *result = &info->results.items[i];
    if (!(bound & bit_of(result->binds)) && !type_expr_is_determined(result->constraint, bound)) return false;
  }
  return info->results.size && !info->results.variadic_count;
}

static bool finish(Compiler *c) {
  OpInfo *info = c->info;
  if (is_taken(c, str("operandSegmentSizes")) || is_taken(c, str("resultSegmentSizes")))
    return scan_error(&c->scanner, NULL, "segment sizes are added where they are needed, and cannot be declared");
  if (!finish_values(c, &c->operands, &info->operands, "operandSegmentSizes") ||
      !finish_values(c, &c->results, &info->results, "resultSegmentSizes"))
    return false;
#define KEEP(list)                                                                                                     \
  info->list = (__typeof__(info->list)){arena_copy(c->arena, c->list.items, c->list.size * sizeof *c->list.items),     \
                                        c->list.size}
  KEEP(attrs);
  KEEP(regions);
  KEEP(successors);
  info->slots_by_name = sort_slots(c);
  info->infers_types = info->def->infer || results_follow(info);
  return true;
}

bool signature_compile(OpInfo *info, Arena *arena) {
  Compiler c = {{info, "signature", .text = info->def->signature}, info, .arena = arena};
  bool compiled = compile_parts(&c) && resolve_references(&c) && finish(&c);
  void *lists[] = {&c.references, &c.operands, &c.results, &c.attrs, &c.regions, &c.successors};
  for (size_t i = 0; i < COUNT(lists); i++) vec_free(lists[i]);
  return compiled;
}

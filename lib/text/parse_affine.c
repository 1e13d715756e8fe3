// Parses affine expressions, maps and integer sets.
#include "ir/terms/affine.h"
#include "text/parser_state.h"

typedef struct AffineParser {
  Parser *p;
  Scope variables;
  unsigned dim_count, symbol_count;
  bool takes_operands; // whether values stand for the variables, in place of declared names
  OperandNameVec dims, symbols;
} AffineParser;

static void affine_parser_free(AffineParser *a) {
  scope_free(&a->variables);
  vec_free(&a->dims);
  vec_free(&a->symbols);
}
#define LOCAL_AFFINE_PARSER(name, parser) CLEANUP(affine_parser_free) AffineParser name = {.p = (parser)}

static AffineExpr *find_variable(const AffineParser *a, Str name) {
  const ScopeEntry *entry = scope_find(&a->variables, name, scope_hash(name), 0);
  return entry ? entry->value : NULL;
}

static AffineExpr *add_variable(AffineParser *a, Str name, bool is_symbol) {
  Context *context = a->p->context;
  AffineExpr *variable = is_symbol ? affine_symbol(context, a->symbol_count++) : affine_dim(context, a->dim_count++);
  scope_add(&a->variables, (ScopeEntry){name, variable, .hash = scope_hash(name)});
  return variable;
}

static AffineExpr *parse_value_variable(AffineParser *a, bool is_symbol) {
  OperandName operand;
  if (!a->takes_operands) {
    parse_error(a->p, "a value cannot stand in this affine expression");
    return NULL;
  }
  if (!parse_operand(a->p, &operand)) return NULL;
  Str spelling = str_between(operand.position, a->p->lexer.previous_end);
  AffineExpr *known = find_variable(a, spelling);
  if (known) return known;
  vec_push(is_symbol ? &a->symbols : &a->dims, operand);
  return add_variable(a, spelling, is_symbol);
}

// name | `symbol` `(` value `)`
static AffineExpr *parse_named_variable(AffineParser *a) {
  Parser *p = a->p;
  if (a->takes_operands && parse_accept(p, "symbol")) {
    AffineExpr *symbol = parse_expect(p, "(") ? parse_value_variable(a, true) : NULL;
    return symbol && parse_expect(p, ")") ? symbol : NULL;
  }
  AffineExpr *variable = find_variable(a, p->lexer.token.text);
  if (!variable) {
    parse_error(p, "'%S' is no dimension or symbol here", p->lexer.token.text);
    return NULL;
  }
  parser_advance(p);
  return variable;
}

// The least integer has no positive counterpart, so it is read together with its sign.
static AffineExpr *parse_constant(Parser *p, bool negative) {
  uint64_t value;
  if (!parser_peek_uint64(p, &value) || value > (uint64_t)INT64_MAX + negative) {
    parse_error(p, "this constant does not fit in 64 bits");
    return NULL;
  }
  parser_advance(p);
  return affine_constant(p->context, (int64_t)(negative ? -value : value));
}

static AffineExpr *parse_sum(AffineParser *a);
static AffineExpr *parse_factor(AffineParser *a);

// `(` sum `)` | `-` factor
static AffineExpr *parse_nested_factor(AffineParser *a) {
  Parser *p = a->p;
  if (parse_accept(p, "(")) {
    AffineExpr *sum = parse_sum(a);
    return sum && parse_expect(p, ")") ? sum : NULL;
  }
  if (!parse_accept(p, "-")) {
    parse_error(p, "expected an affine expression");
    return NULL;
  }
  if (parser_at_kind(p, TOKEN_INTEGER)) return parse_constant(p, true);
  AffineExpr *negated = parse_factor(a);
  return negated ? affine_neg(negated) : NULL;
}

// factor ::= integer | variable | nested-factor
static AffineExpr *parse_factor(AffineParser *a) {
  Parser *p = a->p;
  if (parser_at_kind(p, TOKEN_INTEGER)) return parse_constant(p, false);
  if (parser_at_kind(p, TOKEN_WORD)) return parse_named_variable(a);
  if (parser_at_kind(p, TOKEN_VALUE)) return parse_value_variable(a, false);
  AffineExpr *factor = parser_descend(p, &p->state->term_depth) ? parse_nested_factor(a) : NULL;
  p->state->term_depth--;
  return factor;
}

// AFFINE_ADD if the current token is no operator of a product.
static TermKind product_operator(const Parser *p) {
  if (parser_at(p, "*")) return AFFINE_MUL;
  if (parser_at(p, "mod")) return AFFINE_MOD;
  return parser_at(p, "floordiv") ? AFFINE_FLOOR_DIV : parser_at(p, "ceildiv") ? AFFINE_CEIL_DIV : AFFINE_ADD;
}

// product ::= factor ((`*` | `mod` | `floordiv` | `ceildiv`) factor)*
static AffineExpr *parse_product(AffineParser *a) {
  Parser *p = a->p;
  AffineExpr *product = parse_factor(a);
  while (product) {
    TermKind kind = product_operator(p);
    if (kind == AFFINE_ADD) break;
    Str spelling = p->lexer.token.text;
    parser_advance(p);
    AffineExpr *factor = parse_factor(a);
    if (!factor) return NULL;
    if (!affine_is_symbolic(factor) && !(kind == AFFINE_MUL && affine_is_symbolic(product))) {
      parse_error_at(p, spelling.data, "this is not affine: %s of '%S' must be free of dimensions",
                     kind == AFFINE_MUL ? "one side" : "the right side", spelling);
      return NULL;
    }
    product = affine_binary(kind, product, factor);
  }
  return product;
}

// sum ::= product ((`+` | `-`) product)*
static AffineExpr *parse_sum(AffineParser *a) {
  AffineExpr *sum = parse_product(a);
  while (sum) {
    bool adds = parse_accept(a->p, "+");
    if (!adds && !parse_accept(a->p, "-")) break;
    AffineExpr *term = parse_product(a);
    sum = !term ? NULL : adds ? affine_add(sum, term) : affine_sub(sum, term);
  }
  return sum;
}

static bool parse_declarations(AffineParser *a, const char *open, const char *close, bool are_symbols) {
  Parser *p = a->p;
  FOR_LIST(p, open, close) {
    Str name = p->lexer.token.text;
    if (!parser_at_kind(p, TOKEN_WORD)) return parse_expected(p, "a name");
    if (find_variable(a, name)) return parse_error(p, "the name '%S' is used twice", name);
    add_variable(a, name, are_symbols);
    parser_advance(p);
  }
  return parser_ok(p);
}

// `(` names `)` (`[` names `]`)?
static bool parse_inputs(AffineParser *a) {
  return parse_declarations(a, "(", ")", false) && (!parser_at(a->p, "[") || parse_declarations(a, "[", "]", true));
}

static AffineMap *parse_results(AffineParser *a, const char *open, const char *close) {
  LOCAL_VEC(AffineExprVec, results);
  FOR_LIST(a->p, open, close) {
    vec_push(&results, parse_sum(a));
    if (!vec_last(&results)) return NULL;
  }
  return parser_ok(a->p) ? affine_map(a->p->context, a->dim_count, a->symbol_count, results.span) : NULL;
}

AffineMap *parse_affine_map(Parser *p) {
  LOCAL_AFFINE_PARSER(a, p);
  return parse_inputs(&a) && parse_expect(p, "->") ? parse_results(&a, "(", ")") : NULL;
}

AffineMap *parse_affine_map_of_operands(Parser *p, const char *open, const char *close, OperandNameVec *names) {
  LOCAL_AFFINE_PARSER(a, p);
  a.takes_operands = true;
  AffineMap *map = parse_results(&a, open, close);
  vec_append(names, a.dims);
  vec_append(names, a.symbols);
  return map;
}

AffineMap *parse_affine_expr_of_operands(Parser *p, OperandNameVec *names) {
  LOCAL_AFFINE_PARSER(a, p);
  a.takes_operands = true;
  AffineExpr *expr = parse_sum(&a);
  vec_append(names, a.dims);
  vec_append(names, a.symbols);
  return expr ? affine_map(p->context, a.dim_count, a.symbol_count, EXPRS(expr)) : NULL;
}

// constraint ::= sum (`>=` | `<=` | `==`) sum
static AffineExpr *parse_constraint(AffineParser *a, bool *is_equality) {
  Parser *p = a->p;
  AffineExpr *lhs = parse_sum(a);
  if (!lhs) return NULL;
  bool is_less = parser_at(p, "<");
  *is_equality = parser_at(p, "=");
  if (!(parse_accept(p, "<") || parse_accept(p, ">") || parse_accept(p, "=")) || !parse_accept(p, "=")) {
    parse_error(p, "expected '>=', '<=' or '==' in this constraint");
    return NULL;
  }
  AffineExpr *rhs = parse_sum(a);
  return !rhs ? NULL : is_less ? affine_sub(rhs, lhs) : affine_sub(lhs, rhs);
}

// A set without constraints gets the one that always holds, 0 == 0.
IntegerSet *parse_integer_set(Parser *p) {
  LOCAL_AFFINE_PARSER(a, p);
  LOCAL_VEC(AffineExprVec, constraints);
  LOCAL_VEC(BoolVec, equalities);
  if (!parse_inputs(&a) || !parse_expect(p, ":")) return NULL;
  FOR_LIST(p, "(", ")") {
    vec_push(&equalities, false);
    vec_push(&constraints, parse_constraint(&a, &vec_last(&equalities)));
    if (!vec_last(&constraints)) return NULL;
  }
  if (!constraints.size) {
    vec_push(&constraints, affine_constant(p->context, 0));
    vec_push(&equalities, true);
  }
  return parser_ok(p) ? integer_set(p->context, a.dim_count, a.symbol_count, constraints.span, equalities.items) : NULL;
}

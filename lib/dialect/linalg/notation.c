// The compiler of index notation.
#include "dialect/linalg/notation.h"

#include "ir/context/context.h"
#include "support/stack.h"
#include "text/lexer.h"

typedef struct Access {
  Str name;
  AffineExprs indices;
  bool has_all_loops; // `[...]`
} Access;

typedef struct Compiler {
  const OpInfo *info;
  Context *context;
  Lexer lexer;
  size_t depth;
  Arena arena;
  VEC(Str) loops;
  VEC(Access) inputs;
  Access output;
  VEC(Parameter) parameters;
  VEC(Step) steps;
} Compiler;

static void compiler_free(Compiler *c) {
  arena_free(&c->arena);
  vec_free(&c->loops);
  vec_free(&c->inputs);
  vec_free(&c->parameters);
  vec_free(&c->steps);
}

static bool fault(Compiler *c, const char *problem) {
  return error_at(loc_unknown(c->context), "the notation of '%S' is faulty at \"%S\": %s", attr_str(c->info->name),
                  str_between(c->lexer.token.text.data, c->lexer.end), problem);
}

static bool at(const Compiler *c, const char *spelling) { return str_is(c->lexer.token.text, spelling); }

static bool accept(Compiler *c, const char *spelling) {
  if (!at(c, spelling)) return false;
  lexer_advance(&c->lexer);
  return true;
}

static bool take(Compiler *c, TokenKind kind, Str *text) {
  if (c->lexer.token.kind != kind) return false;
  *text = c->lexer.token.text;
  lexer_advance(&c->lexer);
  return true;
}

static bool expect_name(Compiler *c, Str *name) { return take(c, TOKEN_WORD, name) || fault(c, "expected a name"); }

static bool expect(Compiler *c, const char *spelling) {
  if (accept(c, spelling)) return true;
  LOCAL_BUFFER(problem);
  buffer_format(&problem, "expected '%s'%c", spelling, 0);
  return fault(c, problem.data);
}

static bool expect_integer(Compiler *c, int64_t *value) {
  Wide wide;
  if (c->lexer.token.kind != TOKEN_INTEGER || !wide_parse(&c->arena, c->lexer.token.text, 63, &wide))
    return fault(c, "expected an integer of at most 63 bits");
  lexer_advance(&c->lexer);
  *value = (int64_t)wide_to_uint(wide);
  return true;
}

// Indices

// Loops are numbered as they first appear.
static size_t loop_named(Compiler *c, Str name) {
  FOR_EACH(loop, c->loops)
    if (str_equal(loop, name)) return loop_index;
  vec_push(&c->loops, name);
  return c->loops.size - 1;
}

// factor ::= integer | loop | attribute `[` integer `]`
static AffineExpr *compile_factor(Compiler *c) {
  Str name;
  int64_t number;
  if (!take(c, TOKEN_WORD, &name)) return expect_integer(c, &number) ? affine_constant(c->context, number) : NULL;
  int slot = op_info_slot(c->info, name);
  if (slot == NO_SLOT) return affine_dim(c->context, loop_named(c, name));
  if (!expect(c, "[") || !expect_integer(c, &number) || !expect(c, "]")) return NULL;
  vec_push(&c->parameters, (Parameter){slot, number});
  return affine_symbol(c->context, c->parameters.size - 1);
}

// term ::= factor (`*` factor)?
static AffineExpr *compile_term(Compiler *c) {
  AffineExpr *lhs = compile_factor(c);
  if (!lhs || !accept(c, "*")) return lhs;
  AffineExpr *rhs = compile_factor(c);
  if (!rhs) return NULL;
  if (affine_is_symbolic(lhs) || affine_is_symbolic(rhs)) return affine_mul(lhs, rhs);
  fault(c, "a loop cannot be multiplied by a loop");
  return NULL;
}

// index ::= term ((`+` | `-`) term)*
static AffineExpr *compile_index(Compiler *c) {
  AffineExpr *sum = compile_term(c);
  while (sum && (at(c, "+") || at(c, "-"))) {
    bool subtracts = at(c, "-");
    if (sum->depth >= NESTING_LIMIT && !fault(c, "the index has too many terms")) return NULL;
    lexer_advance(&c->lexer);
    AffineExpr *term = compile_term(c);
    sum = !term ? NULL : subtracts ? affine_sub(sum, term) : affine_add(sum, term);
  }
  return sum;
}

// indices ::= (`[` (`...` | index (`,` index)*) `]`)?
static bool compile_indices(Compiler *c, Access *access) {
  if (!accept(c, "[")) return true;
  access->has_all_loops = accept(c, "...");
  if (access->has_all_loops) return expect(c, "]");
  LOCAL_VEC(AffineExprVec, indices);
  do {
    vec_push(&indices, compile_index(c));
    if (!vec_last(&indices)) return false;
  } while (accept(c, ","));
  access->indices =
      (AffineExprs){arena_copy(&c->arena, indices.items, indices.size * sizeof *indices.items), indices.size};
  return expect(c, "]");
}

// Inputs are numbered as they first appear, and have their indices there. The name has been read.
static bool compile_input(Compiler *c, Str name, size_t *number) {
  FOR_EACH(input, c->inputs) {
    *number = input_index;
    if (str_equal(input.name, name)) return !at(c, "[") || fault(c, "only an operand's first mention has indices");
  }
  *number = c->inputs.size;
  Access access = {.name = name};
  if (!compile_indices(c, &access)) return false;
  vec_push(&c->inputs, access);
  return true;
}

// Expressions

static bool compile_sum(Compiler *c);

static bool emit(Compiler *c, Step step) {
  vec_push(&c->steps, step);
  return true;
}

static const TermDef *slot_def(const Compiler *c, int slot) {
  return slot == NO_SLOT ? NULL : c->info->attrs.items[slot].rule->def;
}

// `name` is a function, or an attribute that holds one.
static bool emit_call(Compiler *c, Str name, size_t arity) {
  int slot = op_info_slot(c->info, name);
  const ScalarFunction *function = scalar_function_named(name);
  bool fits = slot == NO_SLOT ? function && scalar_function_arity(function) == arity
                              : scalar_attr_def(arity) && slot_def(c, slot) == scalar_attr_def(arity);
  return fits ? emit(c, (Step){STEP_CALL, slot, arity, .function = function})
              : fault(c, "there is no such function of that many arguments");
}

// cast ::= (`cast` | `cast_signed` | `cast_unsigned` | attribute) (`<` type `>`)? `(` sum `)`
static bool compile_cast(Compiler *c, int slot, TypeFn cast) {
  Type *type = NULL;
  Str name;
  if (accept(c, "<")) {
    if (!expect_name(c, &name)) return false;
    type = c->context->text->parse_type(c->context, name);
    if (!type || !expect(c, ">")) return false;
  }
  return expect(c, "(") && compile_sum(c) && expect(c, ")") && emit(c, (Step){STEP_CAST, slot, cast, .type = type});
}

// call ::= cast | `index` `(` loop `)` | (function | attribute) `(` sum (`,` sum)* `)`
static bool compile_call(Compiler *c, Str name) {
  int slot = op_info_slot(c->info, name);
  uint32_t cast = CAST_SIGNED;
  if (slot_def(c, slot) == &linalg_type_fn_attr) return compile_cast(c, slot, cast);
  if (str_is(name, "cast") || enum_lookup(linalg_type_fn_attr.enumeration, name, &cast))
    return compile_cast(c, NO_SLOT, cast);
  if (!expect(c, "(")) return false;
  if (str_is(name, "index"))
    return expect_name(c, &name) && expect(c, ")") &&
           emit(c, (Step){STEP_INDEX, NO_SLOT, .number = loop_named(c, name)});
  size_t arity = 0;
  do {
    if (!compile_sum(c)) return false;
    arity++;
  } while (accept(c, ","));
  return emit_call(c, name, arity) && expect(c, ")");
}

static bool emit_constant(Compiler *c, Attr *value) {
  return emit(c, (Step){STEP_CONSTANT, NO_SLOT, .constant = value});
}

// primary ::= integer | float | `(` sum `)` | call | operand indices
static bool compile_primary(Compiler *c) {
  Str text;
  int64_t integer;
  size_t input;
  if (c->lexer.token.kind == TOKEN_INTEGER)
    return expect_integer(c, &integer) && emit_constant(c, attr_i64(c->context, integer));
  if (take(c, TOKEN_FLOAT, &text))
    return emit_constant(c, attr_float(type_float(c->context, FLOAT_F64), float_parse(FLOAT_F64, text)));
  if (accept(c, "(")) return compile_sum(c) && expect(c, ")");
  if (!expect_name(c, &text)) return false;
  if (at(c, "(") || at(c, "<")) return compile_call(c, text);
  if (str_equal(text, c->output.name)) return emit(c, (Step){STEP_OUTPUT, .slot = NO_SLOT});
  return compile_input(c, text, &input) && emit(c, (Step){STEP_INPUT, NO_SLOT, .number = input});
}

// product ::= primary (`*` primary)*
static bool compile_product(Compiler *c) {
  bool ok = compile_primary(c);
  while (ok && accept(c, "*")) ok = compile_primary(c) && emit_call(c, str("mul"), 2);
  return ok;
}

// sum ::= product ((`+` | `-`) product)*
static bool compile_sum(Compiler *c) {
  if (!stack_allows(++c->depth)) return fault(c, stack_refusal(c->depth));
  bool ok = compile_product(c);
  while (ok && (at(c, "+") || at(c, "-"))) {
    Str function = str(at(c, "+") ? "add" : "sub");
    lexer_advance(&c->lexer);
    ok = compile_product(c) && emit_call(c, function, 2);
  }
  c->depth--;
  return ok;
}

// Definitions

// loops ::= (`for` `(` loop (`,` loop)* `)`)?
static bool compile_loops(Compiler *c) {
  if (!accept(c, "for")) return true;
  if (!expect(c, "(")) return false;
  do {
    Str name;
    if (!expect_name(c, &name)) return false;
    loop_named(c, name);
  } while (accept(c, ","));
  return expect(c, ")");
}

// inputs ::= (`ins` `(` operand indices (`,` operand indices)* `)`)?
static bool compile_inputs(Compiler *c) {
  if (!accept(c, "ins")) return true;
  if (!expect(c, "(")) return false;
  do {
    Str name;
    size_t number;
    if (!expect_name(c, &name) || !compile_input(c, name, &number)) return false;
  } while (accept(c, ","));
  return expect(c, ")");
}

// assignment ::= (`+` | `*` | function | attribute)? `=` sum
static bool compile_assignment(Compiler *c) {
  Str reducer = {0};
  if (accept(c, "+"))
    reducer = str("add");
  else if (accept(c, "*"))
    reducer = str("mul");
  else
    take(c, TOKEN_WORD, &reducer);
  if (reducer.size) emit(c, (Step){STEP_OUTPUT, .slot = NO_SLOT});
  return expect(c, "=") && compile_sum(c) && (!reducer.size || emit_call(c, reducer, 2));
}

// With `[...]`, the loops are the dimensions of the output, and have no names.
static bool check_ellipses(Compiler *c) {
  bool is_used = c->output.has_all_loops;
  FOR_EACH(input, c->inputs) is_used |= input.has_all_loops;
  bool has_indices = false;
  FOR_EACH(input, c->inputs) has_indices |= input.indices.size != 0;
  return !is_used || (c->output.has_all_loops && !c->loops.size && !has_indices) ||
         fault(c, "'[...]' needs an output that has it too, and no other indices");
}

static void *keep(Compiler *c, const void *items, size_t size) {
  void *copy = context_alloc(c->context, size);
  mem_copy(copy, items, size);
  return copy;
}
#define KEEP(c, vec) {keep(c, (vec).items, (vec).size * sizeof *(vec).items), (vec).size}

static const Notation *finish(Compiler *c) {
  LOCAL_VEC(AffineMapVec, maps);
  vec_push(&c->inputs, c->output);
  FOR_EACH(access, c->inputs)
    vec_push(&maps,
             access.has_all_loops ? NULL : affine_map(c->context, c->loops.size, c->parameters.size, access.indices));
  Notation notation = {KEEP(c, maps), KEEP(c, c->parameters), KEEP(c, c->steps),
                       op_info_slot(c->info, str("indexing_maps"))};
  return keep(c, &notation, sizeof notation);
}

// notation ::= loops inputs operand indices assignment
const Notation *notation_compile(const OpInfo *info, Str text) {
  CLEANUP(compiler_free) Compiler compiler = {.info = info, .context = info->context};
  Compiler *c = &compiler;
  lexer_start(&c->lexer, text, 1);
  bool ok = compile_loops(c) && compile_inputs(c) && expect_name(c, &c->output.name) &&
            compile_indices(c, &c->output) && compile_assignment(c) &&
            (c->lexer.token.kind == TOKEN_END || fault(c, "expected an operator or the end")) && check_ellipses(c);
  return ok ? finish(c) : NULL;
}

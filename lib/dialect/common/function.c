// The syntax and the checks that all function-like ops share.
#include "dialect/common/function.h"

#include "dialect/common/check.h"

static FunctionSignature builtin_signature(const Op *op) {
  return (FunctionSignature){.inputs = type_inputs(function_type(op)), .results = type_results(function_type(op))};
}

static Region *callable_body(Op *op) { return op_body(op, 0) ? op_region(op, 0) : NULL; }
static Type *callable_type(Op *op) { return function_type(op); }

const CallableInterface function_callable = {.body = callable_body, .type = callable_type};

Attr *function_attrs_array(Context *context, Attrs dictionaries) {
  bool has_entries = false;
  FOR_EACH(dictionary, dictionaries) has_entries |= attr_entries(dictionary).size != 0;
  if (!has_entries) return NULL;
  LOCAL_VEC(AttrVec, items);
  FOR_EACH(dictionary, dictionaries)
    vec_push(&items, dictionary ? dictionary : attr_dictionary(context, (NamedAttrs){0}));
  return attr_array(context, items.span);
}

// Parsing

// attributed-type ::= type dictionary?
static bool parse_attributed_type(Parser *p, Type **type, Attr **attrs) {
  *type = parse_type(p);
  if (!*type || !parser_at(p, "{")) return *type;
  *attrs = parse_attr(p);
  return *attrs;
}

// argument ::= (value `:`)? attributed-type location?
static bool parse_function_argument(Parser *p, ParsedArgumentVec *arguments) {
  bool is_named = parser_at_kind(p, TOKEN_VALUE);
  if (arguments->size && is_named != (arguments->items[0].name.size != 0))
    return parse_error(p, "either every argument of a function has a name, or none has");
  ParsedArgument argument = {0};
  bool ok = is_named
                ? parse_argument(p, ARGUMENT_TYPE | ARGUMENT_ATTRS, &argument)
                : parse_attributed_type(p, &argument.type, &argument.attrs) && parse_optional_loc(p, &argument.loc);
  if (ok) vec_push(arguments, argument);
  return ok;
}

// results ::= type | `(` (attributed-type (`,` attributed-type)*)? `)`
static bool parse_function_results(Parser *p, TypeVec *types, AttrVec *attrs) {
  if (!parser_at(p, "(")) {
    vec_push(types, parse_type(p));
    return vec_last(types) != NULL;
  }
  FOR_LIST(p, "(", ")") {
    vec_push(types, NULL);
    vec_push(attrs, NULL);
    if (!parse_attributed_type(p, &vec_last(types), &vec_last(attrs))) return false;
  }
  return parser_ok(p);
}

bool parse_function_signature(Parser *p, ParsedOp *op, ParsedArgumentVec *arguments, TypeVec *results,
                              bool *is_variadic) {
  FOR_LIST(p, "(", ")") {
    if (is_variadic && parse_accept(p, "...")) {
      *is_variadic = true;
      if (!parser_at(p, ")")) return parse_error(p, "'...' must come last among the arguments");
    } else if (!parse_function_argument(p, arguments))
      return false;
  }
  if (!parser_ok(p)) return false;
  LOCAL_VEC(AttrVec, attrs);
  FOR_EACH(argument, *arguments) vec_push(&attrs, argument.attrs);
  op->attrs.items[FUNCTION_ARG_ATTRS] = function_attrs_array(p->context, attrs.span);

  attrs.size = 0;
  if (parse_accept(p, "->") && !parse_function_results(p, results, &attrs)) return false;
  op->attrs.items[FUNCTION_RES_ATTRS] = function_attrs_array(p->context, attrs.span);
  return true;
}

// The dictionary may not repeat what the syntax before it says.
static bool parse_function_attrs(Parser *p, ParsedOp *op) {
  const char *position = parser_position(p);
  if (!parse_attr_dict_with_keyword(p, op)) return false;
  FOR_EACH(entry, op->named) {
    int slot = op_info_slot(op->info, attr_str(entry.name));
    if (slot == NO_SLOT || slot >= FUNCTION_SLOT_COUNT) continue;
    if (slot <= FUNCTION_VISIBILITY || op->attrs.items[slot])
      return parse_error_at(p, position, "'%S' follows from the function's header, and cannot be listed here",
                            attr_str(entry.name));
  }
  return true;
}

NOINLINE static bool parse_function_header(Parser *p, ParsedOp *op, ParsedArgumentVec *arguments) {
  if (parser_at(p, "private") || parser_at(p, "public") || parser_at(p, "nested")) {
    op->attrs.items[FUNCTION_VISIBILITY] = attr_string(p->context, p->lexer.token.text);
    parser_advance(p);
  }
  op->attrs.items[FUNCTION_NAME] = parse_symbol_name(p);
  if (!op->attrs.items[FUNCTION_NAME]) return false;
  LOCAL_VEC(TypeVec, inputs);
  LOCAL_VEC(TypeVec, results);
  if (!parse_function_signature(p, op, arguments, &results, NULL)) return false;
  FOR_EACH(argument, *arguments) vec_push(&inputs, argument.type);
  op->attrs.items[FUNCTION_TYPE] = attr_of_type(type_function(p->context, inputs.span, results.span));
  return parse_function_attrs(p, op);
}

bool parse_function_body(Parser *p, ParsedOp *op, ParsedArguments arguments) {
  Region *body = parsed_add_region(op);
  if (!parser_at(p, "{")) return true;
  const char *position = parser_position(p);
  if (arguments.size && !arguments.items[0].name.size) arguments.size = 0; // the entry block declares them
  if (!parse_region(p, body, arguments)) return false;
  return !region_is_empty(body) ||
         parse_error_at(p, position, "a function's body cannot be empty; a declaration has no braces");
}

bool parse_function(Parser *p, ParsedOp *op) {
  LOCAL_VEC(ParsedArgumentVec, arguments);
  return parse_function_header(p, op, &arguments) && parse_function_body(p, op, arguments.span);
}

// Printing

static void print_attributed_type(Printer *p, Type *type, Attr *attrs) {
  print_type(p, type);
  if (!attr_entries(attrs).size) return;
  print_text(p, " ");
  print_attr_entries(p, attr_entries(attrs));
}

static void print_function_results(Printer *p, Op *op, Types results) {
  bool is_bare = results.size == 1 && results.items[0]->kind != TYPE_FUNCTION &&
                 !attr_entries(function_attrs_at(op, FUNCTION_RES_ATTRS, 0)).size;
  print_text(p, is_bare ? " -> " : " -> (");
  FOR_EACH(result, results) {
    if (result_index) print_text(p, ", ");
    print_attributed_type(p, result, function_attrs_at(op, FUNCTION_RES_ATTRS, result_index));
  }
  if (!is_bare) print_text(p, ")");
}

void print_function_signature(Printer *p, Op *op, FunctionSignature signature) {
  Block *entry = op_region_count(op) ? op_body(op, 0) : NULL;
  print_text(p, "(");
  FOR_EACH(input, signature.inputs) {
    if (input_index) print_text(p, ", ");
    Attr *attrs = function_attrs_at(op, FUNCTION_ARG_ATTRS, input_index);
    if (entry)
      print_argument(p, block_arg(entry, input_index), attrs);
    else
      print_attributed_type(p, input, attrs);
  }
  if (signature.is_variadic) print_text(p, signature.inputs.size ? ", ..." : "...");
  print_text(p, ")");
  if (signature.results.size) print_function_results(p, op, signature.results);
}

void print_function_body(Printer *p, Op *op) {
  if (!op_body(op, 0)) return;
  print_text(p, " ");
  print_region(p, op_region(op, 0), REGION_TERMINATORS);
}

void print_function(Printer *p, Op *op) {
  print_text(p, " ");
  if (op_attr(op, FUNCTION_VISIBILITY)) print(p, "%S ", attr_str(op_attr(op, FUNCTION_VISIBILITY)));
  print_symbol_name(p, op_attr(op, FUNCTION_NAME));
  print_function_signature(p, op, builtin_signature(op));
  print_attr_dict_with_keyword(p, op, FUNCTION_SLOTS);
  print_function_body(p, op);
}

// Verification

DEFINE_INTERFACE(ArgumentAttrInterface);

static bool verify_attrs(Op *op, size_t slot, Types types, const char *what) {
  if (!op_attr(op, slot)) return true;
  size_t count = types.size;
  Attrs dictionaries = attr_items(op_attr(op, slot));
  if (dictionaries.size != count)
    return op_error(op, "has %zu %ss, but attributes for %zu", count, what, dictionaries.size);
  FOR_EACH(dictionary, dictionaries) {
    FOR_EACH(entry, attr_entries(dictionary)) {
      Str name = attr_str(entry.name);
      if (str_before(name, '.').size == name.size)
        return op_error(op, "%s #%zu has the attribute '%S', whose name lacks a dialect prefix", what, dictionary_index,
                        name);
      Dialect *dialect = context_find_dialect(op_context(op), str_before(name, '.'));
      const ArgumentAttrInterface *checks = dialect ? dialect_model(dialect, ArgumentAttrInterface) : NULL;
      if (checks && !checks->verify(op, entry, types.items[dictionary_index], slot == FUNCTION_RES_ATTRS)) return false;
    }
  }
  return true;
}

bool function_verify_signature(Op *op, FunctionSignature signature) {
  return verify_attrs(op, FUNCTION_ARG_ATTRS, signature.inputs, "argument") &&
         verify_attrs(op, FUNCTION_RES_ATTRS, signature.results, "result") &&
         (!op_body(op, 0) ||
          check_types(op, block_args(op_body(op, 0)), "entry block argument", signature.inputs, "its signature"));
}

bool function_verify(Op *op) { return function_verify_signature(op, builtin_signature(op)); }

void function_set_type(Op *function, Types inputs, Types results) {
  op_set_attr(function, FUNCTION_TYPE, attr_of_type(type_function(op_context(function), inputs, results)));
}

// The syntax of the llvm dialect's types. Inside one of them, others go without the `!llvm.` prefix.
#include "dialect/llvm/internal.h"
#include "dialect/llvm/llvm.h"
#include "text/nested_terms.h"

// A named struct whose body is being parsed or printed. Inside that, its name alone stands for it.
typedef struct OpenTerm {
  const Type *type;
  const struct OpenTerm *outer;
} OpenTerm;

static bool is_open(const OpenTerm *open, const Type *type) {
  while (open && open->type != type) open = open->outer;
  return open;
}

// Parsing

// inner ::= type | mnemonic body
static Type *parse_inner(Parser *p) {
  const TermDef *def = parser_at_kind(p, TOKEN_WORD) ? term_def_find(llvm_dialect.types, p->lexer.token.text) : NULL;
  if (!def) return parse_type(p);
  parser_advance(p);
  Type *type = NULL;
  if (parser_enter_term(p)) type = def->parse ? def->parse(p, def) : TERM(p->context, TYPE_DIALECT, .def = def);
  parser_leave_term(p);
  return type;
}

static Type *parse_inner_as(Parser *p, bool (*accepts)(Type *), const char *role) {
  const char *position = parser_position(p);
  Type *type = parse_inner(p);
  if (!type || accepts(type)) return type;
  parse_error_at(p, position, "%T cannot be %s", type, role);
  return NULL;
}

static bool parse_unsigned(Parser *p, unsigned width, uint64_t *value) {
  Wide wide;
  if (parser_at(p, "-")) return parse_expected(p, "a number that is not negative");
  if (!parse_wide(p, NULL, width, &wide)) return false;
  *value = wide_to_uint(wide);
  return true;
}

// ptr ::= (`<` integer `>`)?
static void *parse_ptr(Parser *p, UNUSED const TermDef *def) {
  uint64_t space = 0;
  if (parse_accept(p, "<") && !(parse_unsigned(p, 32, &space) && parse_expect(p, ">"))) return NULL;
  return llvm_ptr_type(p->context, (unsigned)space);
}

// array ::= `<` integer `x` inner `>`
static void *parse_array(Parser *p, UNUSED const TermDef *def) {
  uint64_t size = 0;
  if (!parse_expect(p, "<") || !parse_unsigned(p, 64, &size) || !parse_expect(p, "x")) return NULL;
  Type *element = parse_inner_as(p, llvm_is_member_type, "the element of an array");
  return element && parse_expect(p, ">") ? llvm_array_type(element, size) : NULL;
}

// func ::= `<` inner `(` (inner | `...`), ... `)` `>`
static void *parse_func(Parser *p, UNUSED const TermDef *def) {
  Type *result = parse_expect(p, "<") ? parse_inner_as(p, llvm_is_result_type, "the result of a function") : NULL;
  if (!result) return NULL;
  LOCAL_VEC(TypeVec, inputs);
  bool is_variadic = false;
  FOR_LIST(p, "(", ")") {
    is_variadic = parse_accept(p, "...");
    if (is_variadic && !parser_at(p, ")")) {
      parse_missing(p, ")");
      return NULL;
    }
    if (!is_variadic) vec_push(&inputs, parse_inner_as(p, llvm_is_input_type, "an argument of a function"));
    if (!parser_ok(p)) return NULL;
  }
  return parser_ok(p) && parse_expect(p, ">") ? llvm_func_type(result, inputs.span, is_variadic) : NULL;
}

// body ::= `packed`? `(` inner, ... `)`
static Type *parse_struct_body(Parser *p) {
  if (parser_at(p, "opaque")) {
    parse_error(p, "only a struct with a name can be opaque");
    return NULL;
  }
  bool is_packed = parse_accept(p, "packed");
  LOCAL_VEC(TypeVec, members);
  FOR_LIST(p, "(", ")") {
    vec_push(&members, parse_inner_as(p, llvm_is_member_type, "a member of a struct"));
    if (!vec_last(&members)) return NULL;
  }
  return parser_ok(p) ? llvm_struct_type(p->context, members.span, is_packed) : NULL;
}

// definition ::= (`,` (`opaque` | body))?
static bool parse_struct_definition(Parser *p, Type *named) {
  const char *position = parser_position(p);
  Attr *name = attr_string(p->context, llvm_struct_name(named));
  bool is_inside = is_open(*parser_open_terms(p), named);
  if (parser_at(p, ">")) return is_inside || parse_error(p, "the struct %T needs a body, except inside itself", name);
  if (!parse_expect(p, ",")) return false;
  if (is_inside) return parse_error_at(p, position, "the struct %T cannot be given a body inside itself", name);
  Type *body = NULL;
  OpenTerm open = {named, *parser_open_terms(p)};
  *parser_open_terms(p) = &open;
  bool is_opaque = parse_accept(p, "opaque");
  if (!is_opaque) body = parse_struct_body(p);
  *parser_open_terms(p) = open.outer;
  return (is_opaque || body) &&
         (llvm_struct_define(named, body) || parse_error_at(p, position, "this is already %T", named));
}

// struct ::= `<` (string definition | body) `>`
static void *parse_struct(Parser *p, UNUSED const TermDef *def) {
  if (!parse_expect(p, "<")) return NULL;
  Attr *name = parser_at_kind(p, TOKEN_STRING) ? parse_string(p) : NULL;
  Type *type = name ? llvm_named_struct_type(p->context, attr_str(name)) : parse_struct_body(p);
  return type && (!name || parse_struct_definition(p, type)) && parse_expect(p, ">") ? type : NULL;
}

// target ::= `<` string (`,` inner)* (`,` integer)* `>`
static void *parse_target(Parser *p, UNUSED const TermDef *def) {
  Attr *name = parse_expect(p, "<") ? parse_string(p) : NULL;
  LOCAL_VEC(TypeVec, types);
  LOCAL_VEC(IntVec, numbers);
  while (parser_ok(p) && parse_accept(p, ",")) {
    uint64_t number = 0;
    if (!numbers.size && !parser_at_integer(p))
      vec_push(&types, parse_inner(p));
    else if (parse_unsigned(p, 32, &number))
      vec_push(&numbers, (int64_t)number);
  }
  if (!parser_ok(p) || !parse_expect(p, ">")) return NULL;
  return llvm_target_type(p->context, attr_str(name), types.span, numbers.span);
}

// Printing

static void print_inner(Printer *p, Type *type) {
  if (!type->def || llvm_is_float(type) || !llvm_is_compatible(type)) {
    print_type(p, type);
    return;
  }
  print_text(p, type->def->name + strlen("llvm."));
  if (printer_enter_term(p) && type->def->print) type->def->print(p, type);
  printer_leave_term(p);
}

static void print_inner_list(Printer *p, Types types) {
  FOR_EACH(type, types) {
    if (type_index) print_text(p, ", ");
    print_inner(p, type);
  }
}

static void print_ptr(Printer *p, const void *term) {
  if (llvm_address_space((Type *)term)) print(p, "<%u>", llvm_address_space((Type *)term));
}

static void print_array(Printer *p, const void *term) {
  print(p, "<%lu x ", llvm_array_size((Type *)term));
  print_inner(p, type_element((Type *)term));
  print_text(p, ">");
}

static void print_func(Printer *p, const void *term) {
  Type *type = (Type *)term;
  print_text(p, "<");
  print_inner(p, llvm_func_result(type));
  print_text(p, " (");
  print_inner_list(p, llvm_func_inputs(type));
  if (llvm_func_is_variadic(type)) print_text(p, llvm_func_inputs(type).size ? ", ..." : "...");
  print_text(p, ")>");
}

static void print_struct_body(Printer *p, Type *type) {
  OpenTerm open = {type, *printer_open_terms(p)};
  *printer_open_terms(p) = &open;
  print_text(p, llvm_struct_is_packed(type) ? "packed (" : "(");
  print_inner_list(p, llvm_struct_members(type));
  print_text(p, ")");
  *printer_open_terms(p) = open.outer;
}

static void print_struct(Printer *p, const void *term) {
  Type *type = (Type *)term;
  bool is_named = llvm_struct_is_named(type);
  print_text(p, "<");
  if (is_named) buffer_quoted(p->out, llvm_struct_name(type));
  if (llvm_struct_is_opaque(type)) {
    print_text(p, ", opaque");
  } else if (!is_named || !is_open(*printer_open_terms(p), type)) {
    print_text(p, is_named ? ", " : "");
    print_struct_body(p, type);
  }
  print_text(p, ">");
}

static void print_target(Printer *p, const void *term) {
  Type *type = (Type *)term;
  print_text(p, "<");
  buffer_quoted(p->out, llvm_target_name(type));
  FOR_EACH(parameter, type_members(type)) print(p, ", %T", parameter);
  FOR_EACH(number, llvm_target_numbers(type)) print(p, ", %ld", number);
  print_text(p, ">");
}

#define TYPE(mnemonic, ...)                                                                                            \
  const TermDef llvm_##mnemonic##_def = {.name = "llvm." #mnemonic, &llvm_dialect, __VA_ARGS__}

TYPE(ptr, .vector_element = true, .parse = parse_ptr, .print = print_ptr, .models = llvm_ptr_models);
TYPE(array, .parse = parse_array, .print = print_array, .models = llvm_array_models);
TYPE(func, .parse = parse_func, .print = print_func);
TYPE(struct, .parse = parse_struct, .print = print_struct, .models = llvm_struct_models);
TYPE(target, .parse = parse_target, .print = print_target);
TYPE(ppc_fp128, .vector_element = true, .memref_element = true, .models = llvm_ppc_fp128_models);
TYPE(void, );
TYPE(token, );
TYPE(label, );
TYPE(metadata, );
TYPE(x86_amx, );

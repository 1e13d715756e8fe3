// The custom syntax of the IRDL dialect.
#include "dialect/irdl/syntax.h"

#include "dialect/irdl/irdl.h"

static Attr *variadicities(Context *context, Attrs items) {
  return TERM(context, ATTR_DIALECT, .def = &irdl_variadicity_array_attr, CHILDREN_FROM(items));
}

void *irdl_parse_variadicities(Parser *p, UNUSED const TermDef *def) {
  LOCAL_VEC(AttrVec, items);
  FOR_LIST(p, "[", "]") {
    vec_push(&items, parse_stripped(p, &irdl_variadicity_attr));
    if (!vec_last(&items)) return NULL;
  }
  return parser_ok(p) ? variadicities(p->context, items.span) : NULL;
}

void irdl_print_variadicities(Printer *p, const void *array) {
  print_text(p, "[");
  FOR_EACH(item, attr_items((Attr *)array))
    print(p, item_index ? ",  %s" : " %s", enum_name(item->def->enumeration, item->tag));
  print_text(p, "]");
}

// A body that is empty may be left out.
static bool parse_body(Parser *p, UNUSED ParsedOp *op, ParseArg *args) {
  if (parser_at(p, "{") && !parse_region(p, args[0].region, (ParsedArguments){0})) return false;
  if (region_is_empty(args[0].region)) region_insert(args[0].region, NULL, block_create());
  return true;
}

static void print_body(Printer *p, UNUSED Op *op, const PrintArg *args) {
  if (args[0].region->first->first) print_region(p, args[0].region, REGION_ENTRY_ARGUMENTS | REGION_TERMINATORS);
}

// `(` (name `:` variadicity? value),* `)`
static bool parse_named(Parser *p, ParseArg *args, bool with_variadicity) {
  LOCAL_VEC(AttrVec, names);
  LOCAL_VEC(AttrVec, kinds);
  FOR_LIST(p, "(", ")") {
    Str name;
    OperandName value;
    uint32_t kind = ARITY_ONE;
    if (!parse_keyword(p, &name) || !parse_expect(p, ":")) return false;
    if (with_variadicity && parser_at_kind(p, TOKEN_WORD) && !parse_enum(p, irdl_variadicity_attr.enumeration, &kind))
      return false;
    if (!parse_operand(p, &value)) return false;
    vec_push(args[0].operands, value);
    vec_push(&names, attr_string(p->context, name));
    vec_push(&kinds, attr_enum(p->context, &irdl_variadicity_attr, kind));
  }
  *args[1].attr = attr_array(p->context, names.span);
  if (with_variadicity) *args[2].attr = variadicities(p->context, kinds.span);
  return parser_ok(p);
}

static bool parse_plain(Parser *p, UNUSED ParsedOp *op, ParseArg *args) { return parse_named(p, args, false); }
static bool parse_variadic(Parser *p, UNUSED ParsedOp *op, ParseArg *args) { return parse_named(p, args, true); }

static void print_named(Printer *p, Op *op, const PrintArg *args) {
  print_text(p, "(");
  FOR_EACH(name, attr_items(args[1].attr)) {
    uint32_t kind = op->slot_count > IRDL_VARIADICITY ? attr_items(args[2].attr).items[name_index]->tag : ARITY_ONE;
    print(p, name_index ? ", %S: " : "%S: ", attr_str(name));
    if (kind != ARITY_ONE) print(p, "%s ", enum_name(irdl_variadicity_attr.enumeration, kind));
    print_value(p, values_at(args[0].values, name_index));
  }
  print_text(p, ")");
}

// (`{` (string `=` value),* `}`)?
static bool parse_attributes(Parser *p, UNUSED ParsedOp *op, ParseArg *args) {
  LOCAL_VEC(AttrVec, names);
  if (parser_at(p, "{")) {
    FOR_LIST(p, "{", "}") {
      OperandName value;
      vec_push(&names, parse_string(p));
      if (!vec_last(&names) || !parse_expect(p, "=") || !parse_operand(p, &value)) return false;
      vec_push(args[0].operands, value);
    }
  }
  *args[1].attr = attr_array(p->context, names.span);
  return parser_ok(p);
}

static void print_attributes(Printer *p, Op *op, const PrintArg *args) {
  FOR_EACH(name, attr_items(args[1].attr))
    print(p, name_index ? ", %T = %V" : "{%T = %V", name, values_at(args[0].values, name_index));
  print_text(p, args[0].values.size ? "}" : op_discardables(op) ? "{}" : "");
}

const Directive irdl_directives[] = {
    {"Body", .parse = parse_body, .print = print_body},
    {"Named", .parse = parse_plain, .print = print_named},
    {"NamedVariadic", .parse = parse_variadic, .print = print_named},
    {"Attributes", .parse = parse_attributes, .print = print_attributes},
    {0},
};

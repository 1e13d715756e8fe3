// The attributes of the dlti dialect.
#include "dialect/dlti/dlti.h"

#include "support/map.h"
#include "text/parser.h"
#include "text/printer.h"

// entry ::= (type | string) separator attribute
static Attr *parse_key_and_value(Parser *p, const char *separator) {
  void *key = parser_at_type(p) ? (void *)parse_type(p) : parse_string(p);
  Attr *value = key && parse_expect(p, separator) ? parse_attr(p) : NULL;
  return value ? TERM(p->context, ATTR_DIALECT, .def = &dlti_entry_attr, CHILDREN(key, value)) : NULL;
}

static void *parse_entry(Parser *p, UNUSED const TermDef *def) {
  Attr *entry = parse_expect(p, "<") ? parse_key_and_value(p, ",") : NULL;
  return entry && parse_expect(p, ">") ? entry : NULL;
}

static void print_entry(Printer *p, const void *entry) {
  print(p, "<%T, %T>", layout_key((Attr *)entry), layout_value((Attr *)entry));
}

static bool check_entry(Parser *p, const char *position, const TermDef *list, Attr *entry, Map *keys) {
  Term *key = layout_key(entry);
  if (term_is_type(key) ? list == &dlti_system_attr || list == &dlti_device_attr : !key->data_size)
    return parse_error_at(p, position, "%T cannot be a key of '%s'", key, list->name);
  if (list == &dlti_system_attr && layout_value(entry)->def != &dlti_device_attr)
    return parse_error_at(p, position, "the device %T needs a #dlti.target_device_spec", key);
  return map_add(keys, key) || parse_error_at(p, position, "the key %T is given twice", key);
}

// list ::= `<` (entry | attribute), ... `>`
static void *parse_list(Parser *p, const TermDef *def) {
  const char *position = parser_position(p);
  LOCAL_VEC(AttrVec, entries);
  LOCAL_MAP(keys);
  FOR_LIST(p, "<", ">") {
    Attr *entry = parser_at_kind(p, TOKEN_HASH) ? parse_stripped(p, &dlti_entry_attr) : parse_key_and_value(p, "=");
    if (!entry || !check_entry(p, position, def, entry, &keys)) return NULL;
    vec_push(&entries, entry);
  }
  return parser_ok(p) ? TERM(p->context, ATTR_DIALECT, .def = def, CHILDREN_FROM(entries)) : NULL;
}

static void print_list(Printer *p, const void *list) {
  print_text(p, "<");
  FOR_EACH(entry, dlti_entries((Attr *)list))
    print(p, "%s%T = %T", entry_index ? ", " : "", layout_key(entry), layout_value(entry));
  print_text(p, ">");
}

// function-alignment ::= `<` integer `,` `function_dependent` `=` (`true` | `false`) `>`
static void *parse_function_alignment(Parser *p, const TermDef *def) {
  Wide alignment;
  if (!parse_expect(p, "<") || !parse_wide(p, NULL, 64, &alignment) || !parse_expect(p, ",") ||
      !parse_expect(p, "function_dependent") || !parse_expect(p, "="))
    return NULL;
  bool depends = parse_accept(p, "true");
  if ((!depends && !parse_expect(p, "false")) || !parse_expect(p, ">")) return NULL;
  return TERM(p->context, ATTR_DIALECT, depends, def, CHILDREN(attr_i64(p->context, wide_to_int(alignment))));
}

static void print_function_alignment(Printer *p, const void *any) {
  const Attr *attr = any;
  print(p, "<%lu, function_dependent = %s>", attr_int_value(attr->children[0]), attr->tag ? "true" : "false");
}

#define ATTR(id, mnemonic, kind, ...)                                                                                  \
  const TermDef dlti_##id##_attr = {                                                                                   \
      .name = "dlti." mnemonic, &dlti_dialect, .parse = parse_##kind, .print = print_##kind, __VA_ARGS__}

ATTR(entry, "dl_entry", entry);
ATTR(spec, "dl_spec", list, .models = MODELS(MODEL(LayoutSpecInterface, dlti_entries)));
ATTR(map, "map", list);
ATTR(system, "target_system_spec", list);
ATTR(device, "target_device_spec", list);
ATTR(function_alignment, "function_pointer_alignment", function_alignment);

Attr *dlti_spec_of(const Op *op) {
  FOR_EACH(entry, attr_entries(op_is(op, &builtin_module) ? op_discardables(op) : NULL)) {
    if (entry.value->def == &dlti_spec_attr) return entry.value;
  }
  return NULL;
}

// Each of these stands under its own name.
static bool verify_attr(Op *op, NamedAttr attr) {
  static const TermDef *const defs[] = {&dlti_spec_attr, &dlti_map_attr, &dlti_system_attr};
  for (size_t i = 0; i < COUNT(defs); i++) {
    if (!str_is(attr_str(attr.name), defs[i]->name)) continue;
    if (attr.value->def != defs[i]) return op_error(op, "needs a #%s as its %T", defs[i]->name, attr.name);
    return attr.value != dlti_spec_of(op) || dlti_verify_spec(op, attr.value);
  }
  return op_error(op, "has the attribute %T, which the dlti dialect does not define", attr.name);
}

const DialectDef dlti_dialect = {
    .name = "dlti",
    .attrs = TERM_DEFS(&dlti_entry_attr, &dlti_spec_attr, &dlti_map_attr, &dlti_system_attr, &dlti_device_attr,
                       &dlti_function_alignment_attr),
    .verify_attr = verify_attr,
};

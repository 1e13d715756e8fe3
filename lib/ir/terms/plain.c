// Converting plain attributes to those that a rule asks for.
#include "ir/terms/plain.h"

#include "ir/context/context.h"

static bool is_enum(const AttrRule *rule) { return rule->enumeration || (rule->def && rule->def->enumeration); }
static bool is_symbol(Context *context, const AttrRule *rule) {
  Attr *name = attr_string(context, str("name"));
  return attr_rule_accepts(rule, attr_flat_symbol_ref(name)) && !attr_rule_accepts(rule, name);
}

static PlainKind rule_kind(Context *context, const AttrRule *rule) {
  if (is_enum(rule) || is_symbol(context, rule) || rule->kind == ATTR_STRING) return PLAIN_STRING;
  if (rule->kind == ATTR_UNIT) return PLAIN_BOOL;
  if (rule->kind == ATTR_TYPE) return PLAIN_TYPE;
  if (!rule->type) return PLAIN_NONE;
  bool is_bool = type_is_bool(rule->type(context));
  if (rule->kind == ATTR_INTEGER) return is_bool ? PLAIN_BOOL : PLAIN_INTEGER;
  if (rule->kind == ATTR_FLOAT) return PLAIN_FLOAT;
  return rule->kind == ATTR_DENSE_ARRAY && !is_bool ? PLAIN_INTEGERS : PLAIN_NONE;
}

PlainKind plain_kind(const AttrSpec *spec) {
  if (spec->item_rule)
    return rule_kind(spec->name->context, spec->item_rule) == PLAIN_INTEGER ? PLAIN_INTEGERS : PLAIN_NONE;
  return rule_kind(spec->name->context, spec->rule);
}

// Whether it is an integer whose value `type` can hold, as a signed number or as an unsigned one.
static bool fits(Attr *plain, Type *type) {
  if (!attr_is(plain, ATTR_INTEGER) || !wide_fits(attr_wide_value(plain), 64, true)) return false;
  int64_t value = attr_int_value(plain);
  return attr_int_value(attr_int(type, value)) == value ||
         attr_wide_value(attr_int(type, value)).word == (uint64_t)value;
}

static Attr *dense_array(Type *element, Attr *list) {
  LOCAL_VEC(IntVec, values);
  FOR_EACH(item, attr_items(list)) {
    if (!fits(item, element)) return list;
    vec_push(&values, attr_int_value(item));
  }
  return attr_int_array(list->context, attr_wide_value(attr_int(element, 0)).width, values.span);
}

// A case, or flags with commas between them.
static Attr *enum_case(const AttrRule *rule, Attr *name) {
  SILENCE_DIAGNOSTICS();
  LOCAL_BUFFER(bracketed);
  buffer_format(&bracketed, "<%S>", attr_str(name));
  Attr *parsed = name->context->text->parse_default(name->context, rule, attr_str(name));
  if (!parsed) parsed = name->context->text->parse_default(name->context, rule, buffer_view(&bracketed));
  return parsed ? parsed : name;
}

static Attr *convert(const AttrRule *rule, Attr *plain) {
  if (attr_rule_accepts(rule, plain)) return plain;
  if (plain->kind == ATTR_STRING && is_enum(rule)) return enum_case(rule, plain);
  if (plain->kind == ATTR_STRING && is_symbol(plain->context, rule)) return attr_flat_symbol_ref(plain);
  if (rule->kind == ATTR_UNIT && attr_is_bool(plain)) return attr_bool_value(plain) ? attr_unit(plain->context) : NULL;
  if (!rule->type) return plain;
  Type *type = rule->type(plain->context);
  if (rule->kind == ATTR_INTEGER && fits(plain, type)) return attr_int(type, attr_int_value(plain));
  if (rule->kind == ATTR_FLOAT && plain->kind == ATTR_FLOAT)
    return attr_double(type, float_to_double(attr_float_value(plain)));
  return rule->kind == ATTR_DENSE_ARRAY && plain->kind == ATTR_ARRAY ? dense_array(type, plain) : plain;
}

Attr *plain_convert(const AttrSpec *spec, Attr *plain) {
  if (!spec->item_rule || plain->kind != ATTR_ARRAY) return convert(spec->rule, plain);
  LOCAL_VEC(AttrVec, items);
  FOR_EACH(item, attr_items(plain)) {
    Attr *converted = convert(spec->item_rule, item);
    vec_push(&items, converted ? converted : item);
  }
  return attr_array(plain->context, items.span);
}

// The constraints that signatures put on types and attributes: the builtin rules, and checking against them.
#include "ir/definitions/op_info.h"
#include "ir/terms/elements.h"

static bool is_complex(Type *type) { return type->kind == TYPE_COMPLEX; }
static bool is_function(Type *type) { return type->kind == TYPE_FUNCTION; }
static bool is_tuple(Type *type) { return type->kind == TYPE_TUPLE; }
static bool is_fixed_vector(Type *type) { return type_is_vector(type) && !type_is_scalable(type); }
static bool is_ranked_tensor(Type *type) { return type->kind == TYPE_TENSOR; }
static bool is_ranked_memref(Type *type) { return type->kind == TYPE_MEMREF; }
static Type *element_of(Type *type) { return is_complex(type) ? type_element(type) : type_element_or_self(type); }
static Type *bools_of(Type *type) { return type_with_element(type, type_bool(type->context)); }

const TypeRule builtin_type_rules[] = {
    {"Integer", .accepts = type_is_integer},
    {"SignlessInteger", .accepts = type_is_signless},
    {"Float", .accepts = type_is_float},
    {"Function", .accepts = is_function},
    {"Tuple", .accepts = is_tuple},
    {"Complex", .accepts = is_complex},
    {"Vector", .accepts = type_is_vector},
    {"FixedVector", .accepts = is_fixed_vector},
    {"Tensor", .accepts = type_is_tensor},
    {"RankedTensor", .accepts = is_ranked_tensor},
    {"MemRef", .accepts = type_is_memref},
    {"RankedMemRef", .accepts = is_ranked_memref},
    {"Shaped", .accepts = type_is_shaped},
    {"StaticShaped", .accepts = type_has_static_shape},
    {"ElementOf", .derive = element_of},
    {"BoolsOf", .derive = bools_of},
    {0},
};

Type *type_i32(Context *context) { return type_int(context, 32); }
Type *type_i64(Context *context) { return type_int(context, 64); }
static Type *type_i8(Context *context) { return type_int(context, 8); }
static Type *type_i16(Context *context) { return type_int(context, 16); }
static Type *type_f32(Context *context) { return type_float(context, FLOAT_F32); }
static Type *type_f64(Context *context) { return type_float(context, FLOAT_F64); }
static bool is_typed(Attr *attr) { return attr_type(attr) != NULL; }
static bool has_int_elements(Attr *attr) { return type_is_int_or_index(type_element(elements_type(attr))); }

const AttrRule builtin_attr_rules[] = {
    {.name = "Any"},
    {"Typed", .accepts = is_typed},
    {"Unit", .kind = ATTR_UNIT},
    {"Integer", .kind = ATTR_INTEGER},
    {"Float", .kind = ATTR_FLOAT},
    {"Bool", .type = type_bool, .kind = ATTR_INTEGER, .syntax = SYNTAX_UNTYPED},
    {"I8", .type = type_i8, .kind = ATTR_INTEGER, .syntax = SYNTAX_UNTYPED},
    {"I16", .type = type_i16, .kind = ATTR_INTEGER, .syntax = SYNTAX_UNTYPED},
    {"I32", .type = type_i32, .kind = ATTR_INTEGER, .syntax = SYNTAX_UNTYPED},
    {"I64", .type = type_i64, .kind = ATTR_INTEGER, .syntax = SYNTAX_UNTYPED},
    {"Index", .type = type_index, .kind = ATTR_INTEGER, .syntax = SYNTAX_UNTYPED},
    {"F32", .type = type_f32, .kind = ATTR_FLOAT, .syntax = SYNTAX_UNTYPED},
    {"F64", .type = type_f64, .kind = ATTR_FLOAT, .syntax = SYNTAX_UNTYPED},
    {"String", .kind = ATTR_STRING, .syntax = SYNTAX_UNTYPED},
    {"SymbolName", .kind = ATTR_STRING, .syntax = SYNTAX_SYMBOL_NAME},
    {"SymbolRef", .kind = ATTR_SYMBOL_REF},
    {"FlatSymbolRef", .accepts = attr_is_flat_symbol_ref},
    {"Type", .kind = ATTR_TYPE},
    {"Array", .kind = ATTR_ARRAY},
    {"Dictionary", .kind = ATTR_DICTIONARY},
    {"AffineMap", .kind = ATTR_AFFINE_MAP},
    {"IntegerSet", .kind = ATTR_INTEGER_SET},
    {"Elements", .accepts = attr_has_elements},
    {"DenseIntElements", .accepts = has_int_elements, .kind = ATTR_DENSE},
    {"Location", .accepts = attr_is_location},
    {"BoolArray", .type = type_bool, .kind = ATTR_DENSE_ARRAY, .syntax = SYNTAX_LIST},
    {"I32Array", .type = type_i32, .kind = ATTR_DENSE_ARRAY, .syntax = SYNTAX_LIST},
    {"I64Array", .type = type_i64, .kind = ATTR_DENSE_ARRAY, .syntax = SYNTAX_LIST},
    {0},
};

Type *type_expr_resolve(const TypeExpr *expr, Type *const *variables) {
  if (expr->kind == TYPE_EXPR_VARIABLE) return variables ? variables[expr->variable] : NULL;
  if (expr->kind != TYPE_EXPR_DERIVED) return expr->type;
  Type *from = type_expr_resolve(expr->left, variables);
  return from ? expr->rule->derive(from) : NULL;
}

bool type_expr_is_determined(const TypeExpr *expr, unsigned bound) {
  if (expr->kind == TYPE_EXPR_DERIVED) return type_expr_is_determined(expr->left, bound);
  return expr->kind == TYPE_EXPR_EXACT || (expr->kind == TYPE_EXPR_VARIABLE && bound >> expr->variable & 1);
}

Type *value_spec_resolve(const ValueSpec *spec, Type *const *variables) {
  if (spec->binds != NO_VARIABLE && variables[spec->binds]) return variables[spec->binds];
  return type_expr_resolve(spec->constraint, variables);
}

static bool rule_accepts(const TypeExpr *expr, Type *type, Type *const *variables) {
  const TypeRule *rule = expr->rule;
  if (rule->def ? type->def != rule->def : rule->test ? !rule->test->accepts(rule->test, type) : !rule->accepts(type))
    return false;
  return !expr->left || type_expr_accepts(expr->left, element_of(type), variables);
}

bool type_expr_accepts(const TypeExpr *expr, Type *type, Type *const *variables) {
  Type *known;
  switch (expr->kind) {
  case TYPE_EXPR_EXACT: return type == expr->type;
  case TYPE_EXPR_RULE: return rule_accepts(expr, type, variables);
  case TYPE_EXPR_LIKE:
    return type_expr_accepts(expr->left, type_is_memref(type) ? type : type_element_or_self(type), variables);
  case TYPE_EXPR_EITHER:
    return type_expr_accepts(expr->left, type, variables) || type_expr_accepts(expr->right, type, variables);
  case TYPE_EXPR_VARIABLE: known = type_expr_resolve(expr, variables); return !known || type == known;
  case TYPE_EXPR_DERIVED:
    known = type_expr_resolve(expr->left, variables);
    return !known || type == expr->rule->derive(known);
  default: return true;
  }
}

bool attr_rule_accepts(const AttrRule *rule, Attr *attr) {
  if (rule->is_native && rule->enumeration && attr->def) return attr->def->enumeration == rule->enumeration;
  if ((rule->kind && attr->kind != rule->kind) || (rule->def && attr->def != rule->def)) return false;
  Type *type = attr->kind == ATTR_DENSE_ARRAY ? attr_array_element(attr) : attr_type(attr);
  if (rule->type && type != rule->type(attr->context)) return false;
  if (rule->enumeration &&
      (attr->kind != ATTR_INTEGER || !enum_is_valid(rule->enumeration, wide_to_uint(attr_wide_value(attr)))))
    return false;
  return (!rule->accepts || rule->accepts(attr)) && (!rule->test || rule->test->accepts(rule->test, attr));
}

bool attr_spec_accepts(const AttrSpec *spec, Attr *attr) {
  if (!attr_rule_accepts(spec->rule, attr)) return false;
  if (spec->type_bound) return type_expr_accepts(spec->type_bound, attr_type_value(attr), NULL);
  if (!spec->item_rule) return true;
  FOR_EACH(item, attr_items(attr)) {
    if (!attr_rule_accepts(spec->item_rule, item)) return false;
  }
  return true;
}

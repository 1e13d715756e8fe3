// Spells out the builtin attributes.
#include "text/print_state.h"

void print_symbol_name(Printer *p, Attr *name) {
  buffer_char(p->out, '@');
  print_keyword_or_string(p, attr_str(name));
}

void print_int_list(Printer *p, Ints values) {
  print_text(p, "[");
  FOR_EACH(value, values) buffer_format(p->out, value_index ? ", %ld" : "%ld", value);
  print_text(p, "]");
}

void print_attr_entries(Printer *p, NamedAttrs entries) {
  print_text(p, "{");
  FOR_EACH(entry, entries) {
    if (entry_index) print_text(p, ", ");
    print_keyword_or_string(p, attr_str(entry.name));
    if (entry.value->kind == ATTR_UNIT) continue;
    print_text(p, " = ");
    print_attr(p, entry.value);
  }
  print_text(p, "}");
}

static void print_array(Printer *p, Attrs items) {
  print_text(p, "[");
  FOR_EACH(item, items) {
    if (item_index) print_text(p, ", ");
    print_term(p, item, ELIDE_DEFAULT_TYPE);
  }
  print_text(p, "]");
}

static void print_symbol_ref(Printer *p, Attr *ref) {
  print_symbol_name(p, attr_symbol_root(ref));
  FOR_EACH(nested, attr_symbol_nested(ref)) {
    print_text(p, "::");
    print_symbol_name(p, attr_symbol_root(nested));
  }
}

static void print_strided(Printer *p, Attr *layout) {
  int64_t offset = attr_strided_offset(layout);
  print_text(p, "strided<[");
  FOR_EACH(stride, attr_strided_strides(layout)) {
    buffer_format(p->out, stride == DYNAMIC ? "%s?" : "%s%ld", stride_index ? ", " : "", stride);
  }
  buffer_format(p->out, !offset ? "]>" : offset == DYNAMIC ? "], offset: ?>" : "], offset: %ld>", offset);
}

static void print_dense_array(Printer *p, Attr *array) {
  print(p, attr_array_size(array) ? "array<%T: " : "array<%T", attr_array_element(array));
  print_array_elements(p, array);
  print_text(p, ">");
}

// Identifiers count up in the order of printing.
static void print_distinct(Printer *p, Attr *attr) {
  Map *ids = &p->state->distinct_ids;
  const DistinctNames *names = p->state->distinct_names;
  if (map_add(ids, attr)) map_find(ids, attr)->number = names ? names->id_of(attr, names->user) : ids->size - 1;
  Attr *referenced = attr_distinct_referenced(attr);
  print(p, referenced->kind == ATTR_UNIT ? "distinct[%zu]<>" : "distinct[%zu]<%T>", map_find(ids, attr)->number,
        referenced);
}

// Returns whether the text alone gives the type: true, false, an i64, or an f64 in decimal.
static bool print_number(Printer *p, Attr *attr) {
  Type *type = attr_type(attr);
  if (attr->kind == ATTR_FLOAT)
    return float_print(p->out, attr_float_value(attr)) && type_float_kind(type) == FLOAT_F64;
  if (type_is_bool(type))
    print_text(p, attr_bool_value(attr) ? "true" : "false");
  else
    wide_print(p->out, attr_wide_value(attr), type_signedness(type) != UNSIGNED);
  return type_is_int(type, 64);
}

void print_builtin_attr(Printer *p, Attr *attr, TypeElision elision) {
  switch (attr->kind) {
  case ATTR_UNIT: print_text(p, "unit"); break;
  case ATTR_INTEGER:
  case ATTR_FLOAT:
    if ((print_number(p, attr) && elision == ELIDE_DEFAULT_TYPE) || attr_is_bool(attr)) return;
    break;
  case ATTR_STRING: buffer_quoted(p->out, attr_str(attr)); break;
  case ATTR_TYPE: print_type(p, attr_type_value(attr)); break;
  case ATTR_ARRAY: print_array(p, attr_items(attr)); break;
  case ATTR_DICTIONARY: print_attr_entries(p, attr_entries(attr)); break;
  case ATTR_SYMBOL_REF: print_symbol_ref(p, attr); break;
  case ATTR_AFFINE_MAP: print(p, "affine_map<%T>", attr_map_value(attr)); break;
  case ATTR_INTEGER_SET: print(p, "affine_set<%T>", attr_set_value(attr)); break;
  case ATTR_STRIDED: print_strided(p, attr); break;
  case ATTR_DENSE_ARRAY: print_dense_array(p, attr); break;
  case ATTR_DISTINCT: print_distinct(p, attr); break;
  case ATTR_OPAQUE:
  case ATTR_DIALECT: print_dialect_term(p, (Term *)attr); break;
  default: attr_is_location(attr) ? print_location(p, attr, false) : print_elements(p, attr);
  }
  Type *type = elision == ELIDE_TYPE ? NULL : attr_type(attr);
  if (!type || type->kind == TYPE_NONE) return;
  print_text(p, " : ");
  print_type(p, type);
}

// The builtin attributes.
#include "ir/terms/attr.h"

#include "ir/context/context.h"

Type *attr_type(Attr *attr) {
  switch (attr->kind) {
  case ATTR_STRING: return attr->child_count ? attr->children[0] : type_none(attr->context);
  case ATTR_DIALECT: return attr->def->typed ? attr->children[0] : NULL;
  case ATTR_INTEGER:
  case ATTR_FLOAT:
  case ATTR_DENSE:
  case ATTR_DENSE_STRINGS:
  case ATTR_DENSE_RESOURCE:
  case ATTR_SPARSE:
  case ATTR_OPAQUE: return attr->children[0];
  default: return NULL;
  }
}

Attr *attr_unit(Context *context) { return context->unit; }
Attr *attr_bool(Context *context, bool value) { return context->booleans[value]; }

Attr *attr_wide(Type *type, Wide value) {
  return TERM(type->context, ATTR_INTEGER, .tag = value.width, CHILDREN(type), .data = wide_words(&value),
              .data_size = wide_word_count(value.width) * sizeof(uint64_t));
}

Attr *attr_int(Type *type, int64_t value) {
  LOCAL_ARENA(arena);
  unsigned width = type_width(type);
  if (width > 64) return attr_wide(type, wide_from_int(&arena, width, value));
  uint64_t word = wide_small(width, (uint64_t)value).word;
  return TERM(type->context, ATTR_INTEGER, .tag = width, CHILDREN(type), .data = &word, .data_size = sizeof word);
}

Attr *attr_float(Type *type, Float value) {
  size_t size = type_width(type) <= 64 ? sizeof(uint64_t) : sizeof value.bits;
  return TERM(type->context, ATTR_FLOAT, .tag = value.kind, CHILDREN(type), .data = &value.bits, .data_size = size);
}

Attr *attr_double(Type *type, double value) {
  return attr_float(type, float_from_double(type_float_kind(type), value));
}

Float attr_float_value(Attr *attr) {
  const uint64_t *words = term_data(attr);
  uint128_t high = attr->data_size > sizeof *words ? words[1] : 0;
  return (Float){high << 64 | words[0], (FloatKind)attr->tag};
}

Attr *attr_string(Context *context, Str text) {
  return TERM(context, ATTR_STRING, .data = text.data, .data_size = text.size);
}

Attr *attr_typed_string(Type *type, Str text) {
  if (type->kind == TYPE_NONE) return attr_string(type->context, text);
  return TERM(type->context, ATTR_STRING, CHILDREN(type), .data = text.data, .data_size = text.size);
}

Attr *attr_of_type(Type *type) { return TERM(type->context, ATTR_TYPE, CHILDREN(type)); }
Attr *attr_array(Context *context, Attrs items) { return TERM(context, ATTR_ARRAY, CHILDREN_FROM(items)); }

static bool name_precedes(NamedAttr a, NamedAttr b) { return str_compare(attr_str(a.name), attr_str(b.name)) < 0; }

// A merge sort, which is stable, and linear on sorted entries.
void named_attrs_sort(NamedAttr *entries, size_t count) {
  if (count < 2) return;
  size_t half = count / 2;
  named_attrs_sort(entries, half);
  named_attrs_sort(entries + half, count - half);
  if (!name_precedes(entries[half], entries[half - 1])) return;
  LOCAL_VEC(NamedAttrVec, left);
  vec_append(&left, ((NamedAttrs){entries, half}));
  for (size_t to = 0, from_left = 0, from_right = half; from_left < half; to++) {
    bool takes_right = from_right < count && name_precedes(entries[from_right], left.items[from_left]);
    entries[to] = takes_right ? entries[from_right++] : left.items[from_left++];
  }
}

Attr *attr_dictionary(Context *context, NamedAttrs entries) {
  LOCAL_VEC(NamedAttrVec, sorted);
  vec_append(&sorted, entries);
  named_attrs_sort(sorted.items, sorted.size);
  size_t kept = 0;
  FOR_EACH(entry, sorted) {
    kept -= kept && str_equal(attr_str(sorted.items[kept - 1].name), attr_str(entry.name));
    sorted.items[kept++] = entry;
  }
  return TERM(context, ATTR_DICTIONARY, .children = sorted.items, .child_count = 2 * kept);
}

// The position of the first entry whose name is not less than `name`.
static size_t lower_bound(NamedAttrs entries, Str name) {
  size_t low = 0, high = entries.size;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (str_compare(attr_str(entries.items[middle].name), name) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool has_name_at(NamedAttrs entries, size_t index, Str name) {
  return index < entries.size && str_equal(attr_str(entries.items[index].name), name);
}

Attr *attr_lookup(Attr *dictionary, Str name) {
  NamedAttrs entries = attr_entries(dictionary);
  size_t index = lower_bound(entries, name);
  return has_name_at(entries, index, name) ? entries.items[index].value : NULL;
}

Attr *attr_with_entry(Attr *dictionary, Attr *name, Attr *value) {
  LOCAL_VEC(NamedAttrVec, entries);
  vec_append(&entries, attr_entries(dictionary));
  size_t index = lower_bound(entries.span, attr_str(name));
  vec_splice(&entries, index, has_name_at(entries.span, index, attr_str(name)), &(NamedAttr){name, value},
             value != NULL, sizeof(NamedAttr));
  return TERM(name->context, ATTR_DICTIONARY, .children = entries.items, .child_count = 2 * entries.size);
}

Attr *attr_symbol_ref(Attr *root, Attrs nested) {
  LOCAL_VEC(AttrVec, path);
  vec_push(&path, root);
  vec_append(&path, nested);
  return TERM(root->context, ATTR_SYMBOL_REF, CHILDREN_FROM(path));
}

Attr *attr_symbol_leaf(Attr *ref) {
  return attr_symbol_root(ref->child_count > 1 ? ref->children[ref->child_count - 1] : ref);
}

Attr *attr_affine_map(AffineMap *map) { return TERM(map->context, ATTR_AFFINE_MAP, CHILDREN(map)); }
Attr *attr_integer_set(IntegerSet *set) { return TERM(set->context, ATTR_INTEGER_SET, CHILDREN(set)); }

Attr *attr_strided(Context *context, int64_t offset, Ints strides) {
  LOCAL_VEC(IntVec, numbers);
  vec_push(&numbers, offset);
  vec_append(&numbers, strides);
  return TERM(context, ATTR_STRIDED, .tag = (uint32_t)strides.size, DATA_FROM(numbers));
}

static size_t bytes_of(Type *element) { return (type_width(element) + 7) / 8; }

Attr *attr_dense_array(Type *element, size_t count, const void *data) {
  return TERM(element->context, ATTR_DENSE_ARRAY, .tag = (uint32_t)count, CHILDREN(element), .data = data,
              .data_size = count * bytes_of(element));
}

Attr *attr_int_array(Context *context, unsigned width, Ints values) {
  Type *element = type_int(context, width);
  if (width == 64) return attr_dense_array(element, values.size, values.items);
  LOCAL_BUFFER(data);
  size_t spare = sizeof(uint64_t) - bytes_of(element);
  FOR_EACH(value, values) {
    uint64_t word = wide_small(width, (uint64_t)value).word;
    memcpy(buffer_extend(&data, sizeof word), &word, sizeof word);
    data.size -= spare;
  }
  return attr_dense_array(element, values.size, data.data);
}

int64_t attr_array_int(Attr *array, size_t index) {
  Type *element = attr_array_element(array);
  const char *bytes = (const char *)term_data(array) + index * bytes_of(element);
  Wide value = wide_from_bytes(NULL, MIN(type_width(element), 64), bytes, bytes_of(element));
  return value.width == 1 ? (int64_t)value.word : wide_to_int(value);
}

Attr *attr_distinct(Attr *referenced) {
  Context *context = referenced->context;
  context_lock(context);
  uint64_t serial = context->distinct_count++;
  context_unlock(context);
  return TERM(context, ATTR_DISTINCT, CHILDREN(referenced), .data = &serial, .data_size = sizeof serial);
}

Attr *attr_opaque(Attr *dialect, Str text, Type *type) {
  return TERM(dialect->context, ATTR_OPAQUE, CHILDREN(type, dialect), .data = text.data, .data_size = text.size);
}

Attr *attr_enum(Context *context, const TermDef *def, uint32_t value) {
  return TERM(context, ATTR_DIALECT, .tag = value, .def = def);
}

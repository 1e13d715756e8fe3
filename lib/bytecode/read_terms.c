// Decodes types and attributes, each when it is first needed.
#include "bytecode/dialect_encoding.h"
#include "support/stack.h"

static int64_t take_signed(Cursor *c) {
  uint64_t number = take_number(c);
  return (int64_t)(number >> 1 ^ -(number & 1));
}

// The term if it is there and `is_right`.
static void *checked(Cursor *c, void *term, bool is_right) {
  return is_right && !c->reader->failed ? term : damaged(c->reader, "a type or attribute has a part of the wrong kind");
}

static Attr *take_kind(Cursor *c, TermKind kind) {
  Attr *attr = take_attr(c);
  return checked(c, attr, attr_is(attr, kind));
}

static Attr *take_location(Cursor *c) {
  Attr *attr = take_attr(c);
  return checked(c, attr, attr_is_location(attr));
}

static Attr *take_name(Cursor *c) { return take_kind(c, ATTR_STRING); }

static Attr *take_flat_ref(Cursor *c) {
  Attr *attr = take_attr(c);
  return checked(c, attr, attr_is_flat_symbol_ref(attr));
}

static bool is_sound(Cursor *c, const char *problem) {
  return !c->reader->failed && (!problem || damaged(c->reader, problem));
}

// These append a counted list, and return whether all is well.

static bool take_attrs(Cursor *c, Attr *(*take)(Cursor *), AttrVec *attrs) {
  for (size_t count = take_count(c); count-- && !c->reader->failed;) vec_push(attrs, take(c));
  return !c->reader->failed;
}

static bool take_types(Cursor *c, TypeVec *types) {
  for (size_t count = take_count(c); count-- && !c->reader->failed;) vec_push(types, take_type(c));
  return !c->reader->failed;
}

static Type *take_shape_and_element(Cursor *c, IntVec *shape) {
  for (size_t count = take_count(c); count--;) vec_push(shape, take_signed(c));
  return take_type(c);
}

static Type *decode_vector(Cursor *c, bool is_scalable) {
  LOCAL_VEC(BoolVec, flags);
  LOCAL_VEC(IntVec, shape);
  for (size_t count = is_scalable ? take_count(c) : 0; count--;) vec_push(&flags, take_byte(c) != 0);
  Type *element = take_shape_and_element(c, &shape);
  if (!checked(c, element, !is_scalable || flags.size == shape.size) ||
      !is_sound(c, type_vector_problem(shape.span, element)))
    return NULL;
  return type_vector(shape.span, is_scalable ? flags.items : NULL, element);
}

static Type *decode_tensor(Cursor *c, bool is_ranked, bool has_encoding) {
  LOCAL_VEC(IntVec, shape);
  Attr *encoding = has_encoding ? take_attr(c) : NULL;
  Type *element = is_ranked ? take_shape_and_element(c, &shape) : take_type(c);
  if (!element || !is_sound(c, type_tensor_problem(shape.span, element))) return NULL;
  return is_ranked ? type_tensor(shape.span, element, encoding) : type_unranked_tensor(element);
}

static Type *decode_memref(Cursor *c, bool is_ranked, bool has_space) {
  LOCAL_VEC(IntVec, shape);
  Attr *space = has_space ? take_attr(c) : NULL;
  Type *element = is_ranked ? take_shape_and_element(c, &shape) : take_type(c);
  Attr *layout = is_ranked ? take_attr(c) : NULL;
  if (!element || !is_sound(c, type_memref_problem(shape.span, element, layout, space))) return NULL;
  return is_ranked ? type_memref(shape.span, element, layout, space) : type_unranked_memref(element, space);
}

static Type *decode_integer_type(Cursor *c) {
  uint64_t number = take_number(c);
  if (number >> 2 > INTEGER_WIDTH_LIMIT || (number & 3) > UNSIGNED)
    return damaged(c->reader, "an integer type is not valid");
  return type_integer(c->reader->context, (unsigned)(number >> 2), (Signedness)(number & 3));
}

static Type *decode_list_type(Cursor *c, bool is_function) {
  LOCAL_VEC(TypeVec, types);
  if (!take_types(c, &types)) return NULL;
  size_t inputs = types.size;
  if (!is_function) return type_tuple(c->reader->context, types.span);
  if (!take_types(c, &types)) return NULL;
  return type_function(c->reader->context, (Types){types.items, inputs},
                       (Types){types.items + inputs, types.size - inputs});
}

static Type *decode_type(Cursor *c) {
  static const FloatKind floats[] = CODED_FLOATS;
  Context *context = c->reader->context;
  uint64_t code = take_number(c);
  Type *element;
  switch (code) {
  case CODE_INTEGER_TYPE: return decode_integer_type(c);
  case CODE_INDEX: return type_index(context);
  case CODE_BF16 ... CODE_F128: return type_float(context, floats[code - CODE_BF16]);
  case CODE_NONE: return type_none(context);
  case CODE_FUNCTION:
  case CODE_TUPLE: return decode_list_type(c, code == CODE_FUNCTION);
  case CODE_COMPLEX:
    element = take_type(c);
    return element && is_sound(c, type_complex_problem(element)) ? type_complex(element) : NULL;
  case CODE_MEMREF ... CODE_MEMREF_IN_SPACE: return decode_memref(c, true, code != CODE_MEMREF);
  case CODE_UNRANKED_MEMREF ... CODE_UNRANKED_MEMREF_IN_SPACE:
    return decode_memref(c, false, code != CODE_UNRANKED_MEMREF);
  case CODE_TENSOR ... CODE_ENCODED_TENSOR: return decode_tensor(c, true, code != CODE_TENSOR);
  case CODE_UNRANKED_TENSOR: return decode_tensor(c, false, false);
  case CODE_VECTOR ... CODE_SCALABLE_VECTOR: return decode_vector(c, code != CODE_VECTOR);
  default: return damaged(c->reader, "a type is of no known kind");
  }
}

static Attr *decode_number(Cursor *c, bool is_float) {
  Type *type = take_type(c);
  if (!checked(c, type, type && (is_float ? type_is_float(type) : type_is_int_or_index(type)))) return NULL;
  unsigned width = type_width(type);
  if (!wide_storage_allows(&c->reader->wide_bytes, width, c->reader->file.size))
    return reader_fail(c->reader, TOO_MUCH_WIDE_STORAGE);
  LOCAL_VEC(IntVec, words);
  for (size_t count = width > 64 ? take_count(c) : 1; count--;)
    vec_push(&words, width <= 8 ? take_byte(c) : take_signed(c));
  LOCAL_ARENA(arena);
  Wide bits = wide_from_bytes(&arena, width, words.items, words.size * sizeof *words.items);
  return is_float ? attr_float(type, float_from_bits(type_float_kind(type), bits)) : attr_wide(type, bits);
}

static Attr *decode_dictionary(Cursor *c) {
  LOCAL_VEC(NamedAttrVec, entries);
  for (size_t count = take_count(c); count-- && !c->reader->failed;) {
    Attr *name = take_name(c);
    vec_push(&entries, (NamedAttr){name, take_attr(c)});
    checked(c, name, name && name->data_size);
  }
  return c->reader->failed ? NULL : attr_dictionary(c->reader->context, entries.span);
}

static Attr *decode_list_attr(Cursor *c, uint64_t code) {
  LOCAL_VEC(AttrVec, items);
  Attr *root = code == CODE_SYMBOL_REF ? take_name(c) : NULL;
  if (!take_attrs(c, code == CODE_ARRAY ? take_attr : root ? take_flat_ref : take_location, &items)) return NULL;
  if (code == CODE_ARRAY || root)
    return root ? attr_symbol_ref(root, items.span) : attr_array(c->reader->context, items.span);
  Attr *metadata = code == CODE_FUSED_WITH_METADATA ? take_attr(c) : NULL;
  return location_fused(c->reader->context, items.span, metadata);
}

// Up to four numbers: a line, a column, and an end with or without its line.
static Attr *decode_file_range(Cursor *c, bool is_point) {
  Attr *file = take_name(c);
  uint32_t numbers[4] = {0};
  uint64_t count = is_point ? 2 : take_number(c);
  if (!is_index(c->reader, count, COUNT(numbers) + 1)) return NULL;
  for (size_t i = 0; i < count; i++) numbers[i] = (uint32_t)take_number(c);
  return location_file(file,
                       (FileRange){numbers[0], numbers[1], numbers[count == 4 ? 2 : 0], numbers[MAX(count, 2) - 1]});
}

static Type *take_elements_type(Cursor *c) {
  Type *type = take_type(c);
  return type && is_sound(c, elements_type_problem(type)) ? type : NULL;
}

static Str take_blob(Cursor *c) {
  uint64_t size = take_number(c);
  return (Str){(const char *)take_bytes(c, size), (size_t)size};
}

static Attr *decode_dense(Cursor *c) {
  Type *type = take_elements_type(c);
  Str data = take_blob(c);
  if (!checked(c, type, type && dense_is_raw(type_element(type)))) return NULL;
  Attr *dense = dense_from_raw(type, data.data, data.size);
  return dense ? dense : damaged(c->reader, "dense elements have the wrong size");
}

static Attr *decode_dense_array(Cursor *c) {
  Type *type = take_type(c);
  uint64_t count = take_number(c);
  Str data = take_blob(c);
  bool is_right = type && type_is_int_or_float(type) && count <= UINT32_MAX && count <= data.size &&
                  count * dense_element_size(type) == data.size;
  return checked(c, type, is_right) ? attr_dense_array(type, (size_t)count, data.data) : NULL;
}

static Attr *decode_dense_strings(Cursor *c) {
  Type *type = take_elements_type(c);
  LOCAL_VEC(AttrVec, strings);
  for (size_t count = !type ? 0 : take_number(c) ? 1 : checked_count(c, (uint64_t)type_element_count(type)); count--;)
    vec_push(&strings, attr_string(c->reader->context, take_string(c)));
  return c->reader->failed ? NULL : dense_from_attrs(type, strings.span);
}

static Attr *decode_sparse(Cursor *c) {
  Type *type = take_type(c);
  Attr *indices = take_attr(c), *values = take_attr(c);
  return values && is_sound(c, attr_sparse_problem(type, indices, values)) ? attr_sparse(type, indices, values) : NULL;
}

static Attr *decode_dense_resource(Cursor *c) {
  Type *type = take_type(c);
  uint64_t index = take_number(c);
  if (!checked(c, type, type && type_is_shaped(type)) || !is_index(c->reader, index, c->reader->resources.size))
    return NULL;
  return attr_dense_resource(type, c->reader->resources.items[index]);
}

static Attr *decode_typed_string(Cursor *c) {
  Str text = take_string(c);
  Type *type = take_type(c);
  return type ? attr_typed_string(type, text) : NULL;
}

static Attr *decode_attr(Cursor *c) {
  Context *context = c->reader->context;
  uint64_t code = take_number(c);
  void *first, *second;
  switch (code) {
  case CODE_ARRAY:
  case CODE_SYMBOL_REF:
  case CODE_FUSED ... CODE_FUSED_WITH_METADATA: return decode_list_attr(c, code);
  case CODE_DICTIONARY: return decode_dictionary(c);
  case CODE_STRING: return attr_string(context, take_string(c));
  case CODE_TYPED_STRING: return decode_typed_string(c);
  case CODE_FLAT_SYMBOL_REF: first = take_name(c); return first ? attr_flat_symbol_ref(first) : NULL;
  case CODE_TYPE: first = take_type(c); return first ? attr_of_type(first) : NULL;
  case CODE_DISTINCT: first = take_attr(c); return first ? attr_distinct(first) : NULL;
  case CODE_UNIT: return attr_unit(context);
  case CODE_UNKNOWN: return location_unknown(context);
  case CODE_INTEGER ... CODE_FLOAT: return decode_number(c, code == CODE_FLOAT);
  case CODE_CALL_SITE:
    first = take_location(c);
    second = first ? take_location(c) : NULL;
    return second ? location_call_site(first, second) : NULL;
  case CODE_NAME:
    first = take_name(c);
    second = first ? take_location(c) : NULL;
    return second ? location_name(first, second) : NULL;
  case CODE_FILE_POINT:
  case CODE_FILE_RANGE: return decode_file_range(c, code == CODE_FILE_POINT);
  case CODE_DENSE_RESOURCE: return decode_dense_resource(c);
  case CODE_DENSE_ARRAY: return decode_dense_array(c);
  case CODE_DENSE: return decode_dense(c);
  case CODE_DENSE_STRINGS: return decode_dense_strings(c);
  case CODE_SPARSE: return decode_sparse(c);
  default: return damaged(c->reader, "an attribute is of no known kind");
  }
}

static Cursor cursor_of(Reader *reader, const TermEntry *entry) {
  return (Cursor){.reader = reader, .at = entry->data, .end = entry->data + entry->size};
}
static bool is_builtin(const Reader *reader, const TermEntry *entry) {
  return str_is(reader->dialects.items[entry->dialect], builtin_dialect.name);
}

static Attr *shared_distinct(uint64_t id, void *user) {
  Reader *reader = user;
  uint64_t index = id - FIRST_SHARED_DISTINCT;
  Attr *attr = index < reader->attrs.size && reader->attrs.items[index].is_encoded ? attr_at(reader, index) : NULL;
  return attr_is(attr, ATTR_DISTINCT) ? attr : NULL;
}

NOINLINE static void *parse_entry(Reader *reader, const TermEntry *entry, bool is_type) {
  if (!entry->size || entry->data[entry->size - 1])
    return damaged(reader, "the text of a type or attribute has no end");
  Str text = {(const char *)entry->data, entry->size - 1};
  void *term =
      text_parse_piece(reader->context, text, is_type, &(DistinctNames){.known = shared_distinct, .user = reader});
  if (!term) reader_stop(reader);
  return reader->failed ? NULL : term;
}

static void *decode(Reader *reader, TermEntry *entry, bool is_type) {
  if (!entry->is_encoded) return parse_entry(reader, entry, is_type);
  Dialect *dialect = is_type || is_builtin(reader, entry)
                         ? NULL
                         : context_load_dialect(reader->context, reader->dialects.items[entry->dialect]);
  const AttrEncoding *encoding = dialect ? dialect_model(dialect, AttrEncoding) : NULL;
  if (!is_builtin(reader, entry) && !encoding)
    return reader_fail(
        reader,
        "the bytecode has a type or attribute in the own encoding of dialect '%S', which mlirc cannot decode; "
        "the file would work as text",
        reader->dialects.items[entry->dialect]);
  if (entry->is_busy) return damaged(reader, "a type or attribute holds itself");
  entry->is_busy = true;
  Cursor c = cursor_of(reader, entry);
  Term *term = is_type ? (Term *)decode_type(&c) : (Term *)(encoding ? encoding->decode : decode_attr)(&c);
  if (remaining(&c)) return damaged(reader, "a type or attribute has bytes left over");
  return reader->failed ? NULL : term;
}

// A type as an attribute is two levels of terms, but one of text.
NOINLINE static void *resolve(Reader *reader, TermEntry *entry, bool is_type) {
  size_t depth = ++reader->term_depth / 2;
  Term *term = stack_allows(depth) ? decode(reader, entry, is_type) : reader_fail(reader, "%s", stack_refusal(depth));
  reader->term_depth--;
  if (term && term->depth / 2 > NESTING_LIMIT + NESTING_SLACK)
    return reader_fail(reader, "%s", stack_refusal(term->depth));
  if (term && term_is_too_heavy(term, reader->file.size)) return reader_fail(reader, TOO_HEAVY);
  if (!term) return NULL;
  entry->is_decoded = true;
  entry->term = term;
  return entry->term;
}

static inline void *term_at(Reader *reader, TermEntryVec *entries, uint64_t index) {
  if (!is_index(reader, index, entries->size)) return NULL;
  return entries->items[index].is_decoded ? entries->items[index].term
                                          : resolve(reader, &entries->items[index], entries == &reader->types);
}

Attr *attr_at(Reader *reader, uint64_t index) { return term_at(reader, &reader->attrs, index); }
Type *type_at(Reader *reader, uint64_t index) { return term_at(reader, &reader->types, index); }

// A point in a file is not interned.
Loc take_loc(Cursor *c) {
  Reader *reader = c->reader;
  uint64_t index = take_number(c);
  const TermEntry *entry = is_index(reader, index, reader->attrs.size) ? &reader->attrs.items[index] : NULL;
  if (entry && !entry->is_decoded && entry->is_encoded && entry->size && entry->data[0] == (CODE_FILE_POINT << 1 | 1) &&
      is_builtin(reader, entry)) {
    Cursor point = {.reader = reader, .at = entry->data + 1, .end = entry->data + entry->size};
    Attr *file = take_name(&point);
    uint32_t line = (uint32_t)take_number(&point), column = (uint32_t)take_number(&point);
    return (Loc){file, line, column};
  }
  Attr *attr = attr_at(reader, index);
  return loc_from_attr(checked(c, attr, attr_is_location(attr)));
}

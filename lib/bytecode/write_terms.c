// Encodes types and attributes. What its dialect has no encoding for is written as text.
#include "bytecode/dialect_encoding.h"
#include "ir/terms/affine.h"
#include "support/stack.h"

bool writer_descend(Writer *w) {
  // Regions and terms each get the parser's limit.
  if (stack_allows(++w->depth / 2) && !w->failed) return true;
  if (!w->failed) error_at(loc_unknown(w->context), "cannot write bytecode: %s", stack_refusal(w->depth / 2));
  w->failed = true;
  return false;
}

size_t string_index(Writer *w, Str text) {
  StrMapEntry *entry = str_map_entry(&w->string_indices, text);
  if (!entry->number) {
    vec_push(&w->strings, text);
    entry->number = w->strings.size;
  }
  return entry->number - 1;
}

static size_t resource_index(Writer *w, Resource *resource) {
  if (map_add(&w->resource_indices, resource)) {
    map_find(&w->resource_indices, resource)->number = w->resources.size;
    vec_push(&w->resources, resource);
  }
  return map_find(&w->resource_indices, resource)->number;
}

static void put_term(Writer *w, Buffer *out, const void *term) { put_number(out, term_index(w, term)); }

static void put_children(Writer *w, Buffer *out, const Term *term, size_t first, size_t end) {
  for (size_t i = first; i < end; i++) put_term(w, out, term->children[i]);
}

static void put_list(Writer *w, Buffer *out, const Term *term, size_t first, size_t end) {
  put_number(out, end - first);
  put_children(w, out, term, first, end);
}

// The data that ends the term's entry, if it is large enough to go out from where it lies.
static Str large_blob(const Term *term) {
  enum { LEAST_SIZE = 4096 };
  bool is_large = (term->kind == ATTR_DENSE || term->kind == ATTR_DENSE_ARRAY) && term->data_size >= LEAST_SIZE;
  return (Str){term_data(term), is_large ? term->data_size : 0};
}

static void put_blob(Buffer *out, const Term *term) {
  put_number(out, term->data_size);
  if (!large_blob(term).size) buffer_str(out, (Str){term_data(term), term->data_size});
}

static void put_bits(Buffer *out, Wide bits) {
  size_t words = wide_word_count(wide_active_bits(bits));
  if (bits.width <= 8) {
    buffer_char(out, (char)bits.word);
    return;
  }
  if (bits.width > 64) put_number(out, words);
  for (size_t i = 0; i < words; i++) put_signed(out, (int64_t)wide_words(&bits)[i]);
}

static void put_shape_and_element(Writer *w, Buffer *out, Type *type) {
  if (type_has_rank(type)) put_number(out, type_rank(type));
  FOR_EACH(size, type_shape(type)) put_signed(out, size);
  put_term(w, out, type_element(type));
}

// The code after `plain` is that of the same type with one more attribute, which comes first.
static void put_shaped(Writer *w, Buffer *out, Type *type, unsigned plain, Attr *extra) {
  put_number(out, plain + (extra != NULL));
  if (extra) put_term(w, out, extra);
  put_shape_and_element(w, out, type);
  if (type->kind == TYPE_MEMREF)
    put_term(w, out, type_layout(type) ? type_layout(type) : attr_affine_map(type_layout_map(type)));
}

static void put_vector(Writer *w, Buffer *out, Type *type) {
  put_number(out, type_is_scalable(type) ? CODE_SCALABLE_VECTOR : CODE_VECTOR);
  if (type_is_scalable(type)) {
    put_number(out, type_rank(type));
    buffer_str(out, (Str){(const char *)type_scalable_dims(type), type_rank(type)});
  }
  put_shape_and_element(w, out, type);
}

static void put_float_type(Buffer *out, FloatKind kind) {
  static const FloatKind coded[] = CODED_FLOATS;
  for (size_t i = 0; i < COUNT(coded); i++)
    if (coded[i] == kind) put_number(out, CODE_BF16 + i);
}

// This and put_attr write nothing for a term that has no encoding.
static void put_type(Writer *w, Buffer *out, Type *type) {
  const Term *term = (const Term *)type;
  switch (type->kind) {
  case TYPE_INTEGER:
    put_number(out, CODE_INTEGER_TYPE);
    put_number(out, type_width(type) << 2 | type_signedness(type));
    break;
  case TYPE_INDEX: put_number(out, CODE_INDEX); break;
  case TYPE_FLOAT: put_float_type(out, type_float_kind(type)); break;
  case TYPE_NONE: put_number(out, CODE_NONE); break;
  case TYPE_COMPLEX:
    put_number(out, CODE_COMPLEX);
    put_children(w, out, term, 0, 1);
    break;
  case TYPE_TUPLE:
    put_number(out, CODE_TUPLE);
    put_list(w, out, term, 0, term->child_count);
    break;
  case TYPE_FUNCTION:
    put_number(out, CODE_FUNCTION);
    put_list(w, out, term, 0, type_inputs(type).size);
    put_list(w, out, term, type_inputs(type).size, term->child_count);
    break;
  case TYPE_VECTOR: put_vector(w, out, type); break;
  case TYPE_TENSOR: put_shaped(w, out, type, CODE_TENSOR, type_encoding(type)); break;
  case TYPE_UNRANKED_TENSOR: put_shaped(w, out, type, CODE_UNRANKED_TENSOR, NULL); break;
  case TYPE_MEMREF: put_shaped(w, out, type, CODE_MEMREF, type_memory_space(type)); break;
  case TYPE_UNRANKED_MEMREF: put_shaped(w, out, type, CODE_UNRANKED_MEMREF, type_memory_space(type)); break;
  default: break;
  }
}

static void put_file_range(Buffer *out, size_t file, FileRange range) {
  bool is_point = range.line == range.end_line && range.column == range.end_column;
  put_number(out, is_point ? CODE_FILE_POINT : CODE_FILE_RANGE);
  put_number(out, file);
  if (!is_point) put_number(out, 4);
  uint32_t numbers[] = {range.line, range.column, range.end_line, range.end_column};
  for (size_t i = 0; i < (is_point ? 2 : 4); i++) put_number(out, numbers[i]);
}

// The code of each attribute that is nothing but its children, plus one.
static const uint8_t plain_codes[TERM_KIND_COUNT] = {
    [ATTR_UNIT] = CODE_UNIT + 1,          [ATTR_TYPE] = CODE_TYPE + 1,      [ATTR_SPARSE] = CODE_SPARSE + 1,
    [ATTR_DISTINCT] = CODE_DISTINCT + 1,  [LOC_UNKNOWN] = CODE_UNKNOWN + 1, [LOC_NAME] = CODE_NAME + 1,
    [LOC_CALL_SITE] = CODE_CALL_SITE + 1,
};

// Those whose first child is a type.
static void put_typed(Writer *w, Buffer *out, Attr *attr, unsigned code) {
  LOCAL_ARENA(arena);
  put_number(out, code);
  put_term(w, out, attr->children[0]);
  if (code == CODE_INTEGER) put_bits(out, attr_wide_value(attr));
  if (code == CODE_FLOAT) put_bits(out, float_bits(&arena, attr_float_value(attr)));
  if (code == CODE_DENSE_RESOURCE) put_number(out, resource_index(w, attr_resource(attr)));
  if (code == CODE_DENSE_ARRAY || code == CODE_DENSE_STRINGS)
    put_number(out, attr->tag); // the size, or whether it is a splat
  if (code == CODE_DENSE_ARRAY || code == CODE_DENSE) put_blob(out, (Term *)attr);
  for (size_t i = 1; code == CODE_DENSE_STRINGS && i < attr->child_count; i++)
    put_number(out, string_index(w, attr_str(attr->children[i])));
}

static void put_attr(Writer *w, Buffer *out, Attr *attr) {
  const Term *term = (const Term *)attr;
  size_t count = attr->child_count;
  switch (attr->kind) {
  case ATTR_INTEGER: put_typed(w, out, attr, CODE_INTEGER); break;
  case ATTR_FLOAT: put_typed(w, out, attr, CODE_FLOAT); break;
  case ATTR_DENSE: put_typed(w, out, attr, CODE_DENSE); break;
  case ATTR_DENSE_ARRAY: put_typed(w, out, attr, CODE_DENSE_ARRAY); break;
  case ATTR_DENSE_STRINGS: put_typed(w, out, attr, CODE_DENSE_STRINGS); break;
  case ATTR_DENSE_RESOURCE: put_typed(w, out, attr, CODE_DENSE_RESOURCE); break;
  case ATTR_ARRAY:
    put_number(out, CODE_ARRAY);
    put_list(w, out, term, 0, count);
    break;
  case ATTR_DICTIONARY:
    put_number(out, CODE_DICTIONARY);
    put_number(out, count / 2);
    put_children(w, out, term, 0, count);
    break;
  case ATTR_STRING:
    put_number(out, count ? CODE_TYPED_STRING : CODE_STRING);
    put_number(out, string_index(w, attr_str(attr)));
    put_children(w, out, term, 0, count);
    break;
  case ATTR_SYMBOL_REF:
    put_number(out, count > 1 ? CODE_SYMBOL_REF : CODE_FLAT_SYMBOL_REF);
    put_term(w, out, attr_symbol_root(attr));
    if (count > 1) put_list(w, out, term, 1, count);
    break;
  case ATTR_DIALECT: {
    const AttrEncoding *encoding = dialect_model(term_dialect(attr), AttrEncoding);
    if (encoding) encoding->encode(w, out, attr);
    break;
  }
  case LOC_FILE: put_file_range(out, term_index(w, location_string(attr)), location_range(attr)); break;
  case LOC_FUSED:
    put_number(out, location_metadata(attr) ? CODE_FUSED_WITH_METADATA : CODE_FUSED);
    put_list(w, out, term, 0, count - 1);
    if (location_metadata(attr)) put_term(w, out, location_metadata(attr));
    break;
  default:
    if (plain_codes[attr->kind]) {
      put_number(out, plain_codes[attr->kind] - 1U);
      put_children(w, out, term, 0, count);
    }
  }
}

DEFINE_INTERFACE(AttrEncoding);

void table_end_run(TermTable *table) {
  if (!table->run_length) return;
  put_number(&table->groups, table->dialect);
  put_number(&table->groups, table->run_length);
  buffer_str(&table->groups, buffer_view(&table->sizes));
  table->sizes.size = table->run_length = 0;
}

// Returns the index of the entry, whose data has been added.
static size_t add_entry(TermTable *table, size_t dialect, size_t size, bool is_encoded) {
  if (dialect != table->dialect) table_end_run(table);
  table->dialect = dialect;
  table->run_length++;
  put_flagged(&table->sizes, size, is_encoded);
  return table->count++;
}

// Text and the builtin encoding go under dialect 0.
static size_t encoder_number(Writer *w, const DialectDef *dialect) {
  FOR_EACH(known, w->encoders) {
    if (known == dialect) return known_index + 1;
  }
  vec_push(&w->encoders, dialect);
  return w->encoders.size;
}

static uint64_t distinct_id(Attr *distinct, void *writer) {
  return FIRST_SHARED_DISTINCT + term_index(writer, distinct);
}

NOINLINE static size_t add_term(Writer *w, Term *term) {
  LOCAL_BUFFER(entry);
  if (writer_descend(w)) term_is_type(term) ? put_type(w, &entry, (Type *)term) : put_attr(w, &entry, (Attr *)term);
  w->depth--;
  size_t dialect = entry.size && term->def ? encoder_number(w, term->def->dialect) : 0;
  bool is_encoded = entry.size || w->failed;
  if (!is_encoded) {
    text_print_piece(&entry, term, &(DistinctNames){.id_of = distinct_id, .user = w});
    buffer_char(&entry, '\0');
  }
  TermTable *table = term_is_type(term) ? &w->types : &w->attrs;
  buffer_str(&table->data, buffer_view(&entry));
  Str blob = large_blob(term);
  if (blob.size) vec_push(&w->blobs, (Insertion){table->data.size, blob});
  size_t index = add_entry(table, dialect, entry.size + blob.size, is_encoded);
  map_entry(&w->term_indices, term)->number = index;
  return index;
}

size_t term_index(Writer *w, const void *term) {
  const MapEntry *known = map_find(&w->term_indices, term);
  return known ? known->number : add_term(w, (Term *)term);
}

// A point that was never interned gets an entry of its own, since few are shared.
size_t loc_index(Writer *w, Loc loc) {
  size_t index = term_index(w, loc.attr), start = w->attrs.data.size;
  if (loc.attr->kind != ATTR_STRING) return index;
  put_file_range(&w->attrs.data, index, (FileRange){loc.line, loc.column, loc.line, loc.column});
  return add_entry(&w->attrs, 0, w->attrs.data.size - start, true);
}

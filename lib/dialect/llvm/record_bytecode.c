// The bytecode of the records that have their own. The others are written as text.
#include "bytecode/dialect_encoding.h"
#include "dialect/llvm/records.h"

// A letter per field: `n` is a number, `b` a byte, `?` a flagged number, `s` a string, `a` an attribute, `o` an
// optional one, and `l` a byte that says whether a list follows. `-` is for a field that the format lacks.
static const char layouts[ENCODED_RECORD_COUNT][18] = {
    [DI_BASIC_TYPE] = "nsnn",
    [DI_COMPILE_UNIT] = "anaobnn-",
    [DI_COMPOSITE_TYPE] = "obnoonoonnnooool",
    [DI_DERIVED_TYPE] = "noonnn?o",
    [DI_OPERATION] = "nl",
    [DI_EXPRESSION] = "l",
    [DI_FILE] = "ss",
    [DI_GLOBAL_VARIABLE] = "oooanabbn",
    [DI_GLOBAL_VARIABLE_EXPRESSION] = "ao",
    [DI_IMPORTED_ENTITY] = "naaonol",
    [DI_LABEL] = "aoon",
    [DI_LEXICAL_BLOCK] = "aonn",
    [DI_LEXICAL_BLOCK_FILE] = "aon",
    [DI_LOCAL_VARIABLE] = "aoonnnon",
    [DI_NAMESPACE] = "oob",
    [DI_SUBPROGRAM] = "oboooooonnnoll",
    [DI_SUBRANGE] = "oooo",
    [DI_SUBROUTINE_TYPE] = "nl",
    [LOOP_ANNOTATION] = "ooooooooooooool",
};

static void put_field(Writer *w, Buffer *out, char letter, Attrs items) {
  Attr *value = items.size ? *items.items : NULL;
  uint64_t number = attr_is(value, ATTR_INTEGER) ? (uint64_t)attr_int_value(value) : 0;
  switch (letter) {
  case 'n': put_number(out, number); break;
  case 'b': buffer_char(out, (char)number); break;
  case '?': put_flagged(out, number, value); break;
  case 's': put_number(out, string_index(w, attr_str(value))); break;
  case 'a': put_number(out, term_index(w, value)); break;
  case 'o': put_flagged(out, value ? term_index(w, value) : 0, value); break;
  case 'l':
    buffer_char(out, (char)(items.size != 0));
    if (items.size) put_number(out, items.size);
    FOR_EACH(item, items) put_field(w, out, item->kind == ATTR_INTEGER ? 'n' : 'o', ATTRS(item));
    break;
  default: break;
  }
}

// One with a field that the format lacks is left to the text, which loses nothing.
static void encode(Writer *w, Buffer *out, Attr *attr) {
  Sort sort = record_sort(attr);
  if (sort >= ENCODED_RECORD_COUNT || (sort == DI_COMPILE_UNIT && record_field(attr, "splitDebugFilename"))) return;
  put_number(out, sort);
  for (size_t i = 0; layouts[sort][i]; i++) put_field(w, out, layouts[sort][i], record_items(attr, i));
}

static Attr *take_field(Cursor *c, char letter, Sort sort);

static Attr *take_list(Cursor *c, Sort sort, size_t count) {
  LOCAL_VEC(AttrVec, items);
  while (items.size < count) {
    vec_push(&items, take_field(c, sort_is_number(sort) ? 'n' : 'o', sort));
    if (!vec_last(&items)) return damaged(c->reader, "a list has a gap");
  }
  return attr_array(c->reader->context, items.span);
}

static Attr *take_field(Cursor *c, char letter, Sort sort) {
  Context *context = c->reader->context;
  bool is_present = false;
  uint64_t number = letter == '?' || letter == 'o' ? take_flagged(c, &is_present) : 0;
  switch (letter) {
  case 'n': return attr_i64(context, (int64_t)take_number(c));
  case 'b': return attr_i64(context, take_byte(c) != 0);
  case 's': return attr_string(context, take_string(c));
  case 'a': return take_attr(c);
  case '?': return is_present ? attr_i64(context, (int64_t)number) : NULL;
  case 'o': return is_present ? attr_at(c->reader, number) : NULL;
  case 'l': return take_byte(c) ? take_list(c, sort, take_count(c)) : NULL;
  default: return NULL;
  }
}

static Attr *decode(Cursor *c) {
  uint64_t sort = take_number(c);
  if (sort >= ENCODED_RECORD_COUNT) return damaged(c->reader, "an attribute is of no known kind");
  LOCAL_VEC(AttrVec, fields);
  FOR_EACH(field, llvm_records[sort].fields) vec_push(&fields, take_field(c, layouts[sort][field_index], field.sort));
  Attr *record = c->reader->failed ? NULL : record_get_checked(c->reader->loc, (Sort)sort, fields.span);
  if (!record) reader_stop(c->reader);
  return record;
}

const AttrEncoding llvm_attr_encoding = {.encode = encode, .decode = decode};

// Reads a bytecode file: its header, and the tables that the IR refers to.
#include "bytecode/reader.h"
#include "ir/op_memory.h"

static void reader_free(Reader *reader) {
  void *lists[] = {&reader->strings, &reader->dialects, &reader->properties,  &reader->names,
                   &reader->attrs,   &reader->types,    &reader->resources,   &reader->external_resources,
                   &reader->values,  &reader->orders,   &reader->placeholders};
  for (size_t i = 0; i < COUNT(lists); i++) vec_free(lists[i]);
  arena_free(&reader->arena);
}

// The sizes come last first, and count a NUL.
static void read_strings(Cursor *c) {
  Reader *reader = c->reader;
  vec_resize(&reader->strings, take_count(c));
  for (size_t i = reader->strings.size; i--;) {
    uint64_t size = take_number(c);
    if (!is_index(reader, size - 1, remaining(c))) return;
    c->end -= size;
    reader->strings.items[i] = (Str){(const char *)c->end, (size_t)size - 1};
  }
  if (remaining(c)) damaged(reader, "the strings have bytes left over");
}

static void read_dialect(Cursor *c) {
  Reader *reader = c->reader;
  bool has_version = false;
  Str name =
      string_at(reader, reader->version >= SINCE_DIALECT_VERSIONS ? take_flagged(c, &has_version) : take_number(c));
  vec_push(&reader->dialects, name);
  if (!has_version) return;
  // None of our dialects has versions. What a version changes is in encodings that are refused where they are met.
  SectionId id;
  take_section(c, &id);
  if (id != SECTION_DIALECT_VERSION) damaged(reader, "a dialect's version is in a section of the wrong kind");
}

// Starts a group of entries that belong to one dialect, and returns their number.
static size_t take_group(Cursor *c, uint32_t *dialect) {
  uint64_t index = take_number(c);
  *dialect = (uint32_t)index;
  return is_index(c->reader, index, c->reader->dialects.size) ? take_count(c) : 0;
}

static void read_dialects(Cursor *c) {
  Reader *reader = c->reader;
  for (size_t count = take_count(c); count--;) read_dialect(c);
  if (reader->version >= SINCE_ELIDED_LOCATIONS) take_number(c); // how many names follow
  for (uint32_t dialect; remaining(c);)
    for (size_t count = take_group(c, &dialect); count--;) {
      OpName name = {.dialect = reader->dialects.items[dialect]};
      name.mnemonic = string_at(reader, reader->version >= SINCE_PROPERTIES ? take_flagged(c, &name.was_registered)
                                                                            : take_number(c));
      vec_push(&reader->names, name);
    }
}

static void read_entries(Cursor *sizes, Cursor *data, TermEntryVec *entries, size_t total) {
  vec_reserve(entries, total);
  mem_populate(entries->items, total * sizeof(TermEntry));
  for (uint32_t dialect = 0; entries->size < total && !sizes->reader->failed;)
    for (size_t count = take_group(sizes, &dialect); count-- && is_index(sizes->reader, dialect, 1 << DIALECT_BITS);) {
      bool is_encoded;
      uint64_t size = take_flagged(sizes, &is_encoded);
      vec_push(entries, (TermEntry){{take_bytes(data, size)}, size, dialect, .is_encoded = is_encoded});
    }
}

static void read_terms(Cursor *sizes, Cursor *data) {
  size_t attrs = take_count(sizes), types = take_count(sizes);
  read_entries(sizes, data, &sizes->reader->attrs, attrs);
  read_entries(sizes, data, &sizes->reader->types, types);
}

static void read_properties(Cursor *c) {
  for (size_t count = c->at ? take_count(c) : 0; count--;) {
    uint64_t size = take_number(c);
    vec_push(&c->reader->properties, (Str){(const char *)take_bytes(c, size), (size_t)size});
  }
}

// The bytes of the next resource, with its key and its kind.
static Cursor take_resource(Cursor *sizes, Cursor *data, Str *key, uint8_t *kind) {
  *key = take_string(sizes);
  uint64_t size = take_number(sizes);
  *kind = take_byte(sizes);
  const uint8_t *start = take_bytes(data, size);
  return (Cursor){.reader = sizes->reader, .at = start, .end = start ? start + size : NULL};
}

// Its data points into the file. MLIR gives an empty blob the alignment zero.
static Blob take_blob(Cursor *c) {
  uint64_t alignment = take_number(c), size = take_number(c);
  if (!size) alignment = MAX(alignment, 1);
  take_padding(c, alignment);
  return (Blob){take_bytes(c, size), (size_t)size, .alignment = (size_t)alignment};
}

// As text has it: a bool, or a string, which for a blob holds its alignment and bytes in hexadecimal.
static Attr *take_external_value(Cursor *c, uint8_t kind) {
  Context *context = c->reader->context;
  if (kind != RESOURCE_BLOB)
    return kind == RESOURCE_BOOL ? attr_bool(context, take_byte(c)) : attr_string(context, take_string(c));
  Blob blob = take_blob(c);
  LOCAL_BUFFER(text);
  buffer_text(&text, "0x");
  buffer_hex(&text, &(uint32_t){(uint32_t)blob.alignment}, sizeof(uint32_t));
  buffer_hex(&text, blob.data, blob.data ? blob.size : 0);
  return attr_string(context, buffer_view(&text));
}

static void read_external_group(Cursor *sizes, Cursor *data) {
  Reader *reader = sizes->reader;
  LOCAL_VEC(AttrVec, items);
  vec_push(&items, attr_string(reader->context, take_string(sizes)));
  for (size_t count = take_count(sizes); count--;) {
    Str key;
    uint8_t kind;
    Cursor value = take_resource(sizes, data, &key, &kind);
    if (!is_index(reader, kind, RESOURCE_STRING + 1)) return;
    vec_push(&items, attr_string(reader->context, key));
    vec_push(&items, take_external_value(&value, kind));
  }
  vec_push(&reader->external_resources, attr_array(reader->context, items.span));
}

static void define_resource(Reader *reader, Resource *resource, Blob blob) {
  if (!blob.data) return;
  if (reader->lent && !((uintptr_t)blob.data & (blob.alignment - 1))) {
    *reader->lent = true;
    resource_set_blob(resource, blob);
    return;
  }
  resource_set_blob(resource, blob_allocate(blob.size, blob.alignment));
  mem_copy((void *)resource->blob.data, blob.data, blob.size);
}

static void read_dialect_resource(Cursor *sizes, Cursor *data, Str dialect) {
  Reader *reader = sizes->reader;
  Str key;
  uint8_t kind;
  Cursor value = take_resource(sizes, data, &key, &kind);
  if (!str_is(dialect, builtin_dialect.name))
    reader_fail(reader, "the bytecode has resources of dialect '%S', which mlirc cannot read", dialect);
  if (!is_index(reader, kind, RESOURCE_BLOB + 1)) return;
  vec_push(&reader->resources, resource_create(reader->context, key));
  if (remaining(&value)) define_resource(reader, vec_last(&reader->resources), take_blob(&value));
}

static void read_resources(Cursor *sizes, Cursor *data) {
  for (size_t count = sizes->at ? take_count(sizes) : 0; count--;) read_external_group(sizes, data);
  for (uint32_t dialect; remaining(sizes);)
    for (size_t count = take_group(sizes, &dialect); count--;)
      read_dialect_resource(sizes, data, sizes->reader->dialects.items[dialect]);
}

// Whether its ops and attributes may be encoded in another way than ours.
static bool is_other_producer(Str name) {
  return !str_starts_with(name, str("MLIR22.")) && !str_starts_with(name, str("mlirc"));
}

// Returns the name of the producer.
static Str read_header(Cursor *c) {
  take_bytes(c, strlen(BYTECODE_MAGIC));
  uint64_t version = take_number(c);
  c->reader->version = (int64_t)version;
  Str producer = str_before((Str){(const char *)c->at, remaining(c)}, '\0');
  if (version > BYTECODE_VERSION) {
    c->reader->other_producer = producer;
    reader_fail(c->reader, "the bytecode has version %lu, which is newer than the %d that this mlirc reads", version,
                BYTECODE_VERSION);
  }
  take_bytes(c, producer.size + 1);
  return producer;
}

// A file that is cut between sections lacks the last ones.
static void find_sections(Cursor *file, Cursor *sections) {
  Reader *reader = file->reader;
  for (size_t id = 0; id < SECTION_COUNT; id++) sections[id] = (Cursor){.reader = reader};
  while (remaining(file)) {
    SectionId id;
    Cursor section = take_section(file, &id);
    if (sections[id].at) damaged(reader, "a section is there twice");
    sections[id] = section;
  }
  bool is_whole = !sections[SECTION_RESOURCES].at == !sections[SECTION_RESOURCE_SIZES].at &&
                  (sections[SECTION_PROPERTIES].at || reader->version < SINCE_PROPERTIES);
  for (size_t id = 0; id <= SECTION_IR; id++) is_whole &= sections[id].at != NULL;
  if (!is_whole) reader_fail(reader, "the bytecode is truncated: a section is missing");
}

static Op *bytecode_read(Context *context, Str source, ParseOptions options, bool *lent) {
  CLEANUP(reader_free)
  Reader reader = {context, {.attr = attr_string(context, options.name)}, source, .lent = lent, .budget = source.size};
  if (source.size >= 8) reader.words_end = (uintptr_t)source.data + source.size - 7;
  Cursor file = {&reader, (const uint8_t *)source.data, (const uint8_t *)source.data + source.size,
                 .is_whole_file = true},
         sections[SECTION_COUNT];
  Str producer = read_header(&file);
  find_sections(&file, sections);
  read_strings(&sections[SECTION_STRINGS]);
  read_dialects(&sections[SECTION_DIALECTS]);
  read_terms(&sections[SECTION_TERM_SIZES], &sections[SECTION_TERMS]);
  read_properties(&sections[SECTION_PROPERTIES]);
  read_resources(&sections[SECTION_RESOURCE_SIZES], &sections[SECTION_RESOURCES]);
  if (!reader.failed && is_other_producer(producer)) reader.other_producer = producer;
  Op *module = module_create(reader.loc);
  read_ir(&sections[SECTION_IR], op_body(module, 0));
  if (op_body(module, 0)->arg_count) damaged(&reader, "its top level has arguments");
  Op *root = source_finish(module, !reader.failed, options, reader.external_resources.span);
  if (!root) reader_blame_producer(&reader);
  return root;
}

// Text cannot start with the first three bytes of the magic number, so they too mean bytecode, cut short.
Op *source_read(Context *context, Str source, ParseOptions options, bool *lent) {
  Str magic = {BYTECODE_MAGIC, source.size == 3 ? 3 : strlen(BYTECODE_MAGIC)};
  LOCAL_OP_CACHE(context);
  return str_starts_with(source, magic) ? bytecode_read(context, source, options, lent)
                                        : text_parse(context, source, options);
}

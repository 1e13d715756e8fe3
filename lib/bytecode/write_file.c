// Lays out a bytecode file: its header and its sections.
#include "bytecode/writer.h"

static void writer_free(Writer *w) {
  Buffer *buffers[] = {&w->attrs.data,   &w->attrs.groups, &w->attrs.sizes, &w->types.data,
                       &w->types.groups, &w->types.sizes,  &w->properties,  &w->ir};
  Map *maps[] = {&w->term_indices, &w->resource_indices, &w->name_indices, &w->values, &w->blocks, &w->positions};
  for (size_t i = 0; i < COUNT(buffers); i++) buffer_free(buffers[i]);
  for (size_t i = 0; i < COUNT(maps); i++) map_free(maps[i]);
  str_map_free(&w->string_indices);
  str_map_free(&w->property_indices);
  vec_free(&w->strings);
  vec_free(&w->blobs);
  vec_free(&w->resources);
  vec_free(&w->names);
  vec_free(&w->last_properties);
  vec_free(&w->encoders);
  arena_free(&w->arena);
}

// The file as a list of pieces, so that large ones go out without another copy.
typedef struct Layout {
  VEC(Str) pieces;
  size_t size;
  Arena *arena;
} Layout;

static void add_piece(Layout *layout, Str piece) {
  vec_push(&layout->pieces, piece);
  layout->size += piece.size;
}

// Takes the text of a buffer, and empties it.
static void add_buffer(Layout *layout, Buffer *buffer) {
  add_piece(layout, arena_str(layout->arena, buffer_view(buffer)));
  buffer->size = 0;
}

static void pad(Layout *layout, size_t alignment) {
  LOCAL_BUFFER(padding);
  buffer_repeat(&padding, (char)PADDING_BYTE, align_up(layout->size, alignment) - layout->size);
  add_buffer(layout, &padding);
}

static void begin_section(Layout *file, SectionId id, size_t size) {
  LOCAL_BUFFER(head);
  buffer_char(&head, (char)id);
  put_number(&head, size);
  add_buffer(file, &head);
}

static void add_section(Layout *file, SectionId id, Str first, Str second) {
  begin_section(file, id, first.size + second.size);
  add_piece(file, first);
  add_piece(file, second);
}

static Str kept(Writer *w, const Buffer *buffer) { return arena_str(&w->arena, buffer_view(buffer)); }

// Dialect 0 is builtin, and those with an encoding of their own follow. Each op name is a group of its own.
static Str encode_dialects(Writer *w) {
  LOCAL_STR_MAP(indices);
  LOCAL_BUFFER(dialects);
  LOCAL_BUFFER(names);
  LOCAL_BUFFER(section);
  bool has_flags = w->config.version >= SINCE_DIALECT_VERSIONS;
  str_map_entry(&indices, str(builtin_dialect.name))->number = 1;
  put_number(&dialects, string_index(w, str(builtin_dialect.name)) << has_flags);
  FOR_EACH(encoder, w->encoders) {
    str_map_entry(&indices, str(encoder->name))->number = encoder_index + 2;
    put_number(&dialects, string_index(w, str(encoder->name)) << has_flags);
  }
  FOR_EACH(info, w->names) {
    Str name = attr_str(info->name), prefix = op_name_dialect(name).size ? op_name_dialect(name) : name;
    StrMapEntry *entry = str_map_entry(&indices, prefix);
    if (!entry->number) put_number(&dialects, string_index(w, prefix) << has_flags);
    if (!entry->number) entry->number = indices.size;
    put_number(&names, entry->number - 1);
    put_number(&names, 1);
    size_t mnemonic = string_index(w, str_skip(name, MIN(prefix.size + 1, name.size)));
    put_number(&names,
               w->config.version >= SINCE_PROPERTIES ? mnemonic << 1 | !(info->traits & UNREGISTERED) : mnemonic);
  }
  put_number(&section, indices.size);
  buffer_str(&section, buffer_view(&dialects));
  if (w->config.version >= SINCE_ELIDED_LOCATIONS) put_number(&section, w->names.size);
  buffer_str(&section, buffer_view(&names));
  return kept(w, &section);
}

static Str encode_term_sizes(Writer *w) {
  LOCAL_BUFFER(section);
  put_number(&section, w->attrs.count);
  put_number(&section, w->types.count);
  table_end_run(&w->attrs);
  table_end_run(&w->types);
  buffer_format(&section, "%S%S", buffer_view(&w->attrs.groups), buffer_view(&w->types.groups));
  return kept(w, &section);
}

// The sizes come last first.
static Str encode_strings(Writer *w) {
  LOCAL_BUFFER(section);
  put_number(&section, w->strings.size);
  for (size_t i = w->strings.size; i--;) put_number(&section, w->strings.items[i].size + 1);
  FOR_EACH(text, w->strings) buffer_format(&section, "%S%c", text, '\0');
  return kept(w, &section);
}

typedef struct Resources {
  Buffer sizes;
  Layout data;
  size_t alignment;
} Resources;

static void end_entry(Writer *w, Resources *out, Str key, size_t start, char kind) {
  put_number(&out->sizes, string_index(w, key));
  put_number(&out->sizes, out->data.size - start);
  buffer_char(&out->sizes, kind);
}

static void add_external_group(Writer *w, Resources *out, Attrs items) {
  put_number(&out->sizes, string_index(w, attr_str(items.items[0])));
  put_number(&out->sizes, items.size / 2);
  for (size_t i = 1; i < items.size; i += 2) {
    LOCAL_BUFFER(value);
    bool is_bool = attr_is_bool(items.items[i + 1]);
    size_t start = out->data.size;
    is_bool ? buffer_char(&value, (char)attr_bool_value(items.items[i + 1]))
            : put_number(&value, string_index(w, attr_str(items.items[i + 1])));
    add_buffer(&out->data, &value);
    end_entry(w, out, attr_str(items.items[i]), start, is_bool ? RESOURCE_BOOL : RESOURCE_STRING);
  }
}

static void add_blob(Resources *out, Blob blob) {
  size_t alignment = blob.alignment;
  LOCAL_BUFFER(head);
  put_number(&head, alignment);
  put_number(&head, blob.size);
  add_buffer(&out->data, &head);
  pad(&out->data, alignment);
  add_piece(&out->data, (Str){blob.data, blob.size});
  out->alignment = MAX(out->alignment, alignment);
}

static void add_resources(Writer *w, Layout *file, Attr *external) {
  Resources out = {.data.arena = &w->arena, .alignment = 1};
  Attrs groups = external ? attr_items(external) : (Attrs){0};
  put_number(&out.sizes, groups.size);
  FOR_EACH(group, groups) add_external_group(w, &out, attr_items(group));
  if (w->resources.size) {
    put_number(&out.sizes, 0);
    put_number(&out.sizes, w->resources.size);
  }
  FOR_EACH(resource, w->resources) {
    size_t start = out.data.size;
    if (resource->blob.alignment && !w->config.elides_resources) add_blob(&out, resource->blob);
    end_entry(w, &out, resource->name, start, RESOURCE_BLOB);
  }
  add_section(file, SECTION_RESOURCE_SIZES, kept(w, &out.sizes), (Str){0});
  LOCAL_BUFFER(head);
  buffer_char(&head, (char)(SECTION_RESOURCES | (out.alignment > 1 ? SECTION_IS_ALIGNED : 0)));
  put_number(&head, out.data.size);
  if (out.alignment > 1) put_number(&head, out.alignment);
  add_buffer(file, &head);
  pad(file, out.alignment);
  FOR_EACH(piece, out.data.pieces) add_piece(file, piece);
  buffer_free(&out.sizes);
  vec_free(&out.data.pieces);
}

static void add_terms(Writer *w, Layout *file) {
  Str attrs = buffer_view(&w->attrs.data), types = buffer_view(&w->types.data);
  size_t size = attrs.size + types.size, done = 0;
  FOR_EACH(blob, w->blobs) size += blob.bytes.size;
  begin_section(file, SECTION_TERMS, size);
  FOR_EACH(blob, w->blobs) {
    add_piece(file, (Str){attrs.data + done, blob.offset - done});
    add_piece(file, blob.bytes);
    done = blob.offset;
  }
  add_piece(file, str_skip(attrs, done));
  add_piece(file, types);
}

static void lay_out(Writer *w, Layout *file, Op *op) {
  LOCAL_BUFFER(head);
  buffer_text(&head, BYTECODE_MAGIC);
  put_number(&head, (uint64_t)w->config.version);
  buffer_format(&head, "mlirc " MLIRC_VERSION "%c", '\0');
  add_buffer(file, &head);
  add_section(file, SECTION_DIALECTS, encode_dialects(w), (Str){0});
  add_section(file, SECTION_TERM_SIZES, encode_term_sizes(w), (Str){0});
  add_terms(w, file);
  add_section(file, SECTION_IR, buffer_view(&w->ir), (Str){0});
  add_resources(w, file, context_external_resources(op));
  add_section(file, SECTION_STRINGS, encode_strings(w), (Str){0});
  if (w->config.version < SINCE_PROPERTIES) return;
  put_number(&head, w->property_indices.size);
  add_section(file, SECTION_PROPERTIES, kept(w, &head), buffer_view(&w->properties));
}

bool bytecode_write(Buffer *out, Op *op, BytecodeConfig config) {
  if (config.version < 0 || config.version > BYTECODE_VERSION)
    return error_at(op_loc(op), "cannot write bytecode version %ld: the versions are 0 to %d", config.version,
                    BYTECODE_VERSION);
  CLEANUP(writer_free) Writer w = {op_context(op), .config = config};
  write_root(&w, op);
  if (w.failed) return false;
  Layout file = {.arena = &w.arena};
  lay_out(&w, &file, op);
  FOR_EACH(piece, file.pieces) buffer_pass(out, piece);
  vec_free(&file.pieces);
  return true;
}

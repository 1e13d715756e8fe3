// Reads numbers, strings and sections, never past the end.
#include "bytecode/reader.h"

static void append_way_out(Reader *reader, Diagnostic *error) {
  enum { LONGEST_NAME = 80 };
  LOCAL_BUFFER(name);
  buffer_quoted(&name, (Str){reader->other_producer.data, MIN(reader->other_producer.size, LONGEST_NAME)});
  diagnostic_append(error,
                    "it was written by %S, whose ops and attributes may differ from those of MLIR 22. Have that "
                    "producer print it as text, and read the text",
                    buffer_view(&name));
  reader->other_producer = (Str){0};
}

void reader_blame_producer(Reader *reader) {
  if (!reader->other_producer.size) return;
  Diagnostic *error = diagnostic_begin(reader->loc, SEVERITY_ERROR, "the bytecode cannot be read: ");
  append_way_out(reader, error);
  diagnostic_emit(error);
}

void *reader_fail(Reader *reader, const char *format, ...) {
  if (reader->failed) return NULL;
  reader_stop(reader);
  Diagnostic *error = diagnostic_begin(reader->loc, SEVERITY_ERROR, "");
  va_list arguments;
  va_start(arguments, format);
  diagnostic_vappend(error, format, &arguments);
  va_end(arguments);
  if (reader->other_producer.size) {
    diagnostic_append(error, "; ");
    append_way_out(reader, error);
  }
  diagnostic_emit(error);
  return NULL;
}

void *damaged(Reader *reader, const char *what) {
  return reader_fail(reader, "the bytecode %s: %s", reader->other_producer.size ? "cannot be read" : "is damaged",
                     what);
}

const uint8_t *take_bytes(Cursor *c, uint64_t size) {
  if (c->reader->failed) return NULL;
  if (size <= remaining(c)) {
    c->at += size;
    return c->at - size;
  }
  return c->is_whole_file ? reader_fail(c->reader, "the bytecode is truncated")
                          : damaged(c->reader, "a part of it ends too soon");
}

uint64_t take_long_number(Cursor *c) {
  uint64_t word = 0;

  uint8_t first = take_byte(c);
  unsigned more = first ? (unsigned)__builtin_ctz(first) : 8;
  const uint8_t *rest = take_bytes(c, more);
  if (!rest) return 0;
  memcpy(&word, rest, more);
  return first ? (word << 8 | first) >> (more + 1) : word;
}

size_t checked_count(Cursor *c, uint64_t count) {
  if (count <= MIN(remaining(c), UINT32_MAX)) return (size_t)count;
  damaged(c->reader, "a count is larger than the file can hold");
  return 0;
}

Str string_at(Reader *reader, uint64_t index) {
  return is_index(reader, index, reader->strings.size) ? reader->strings.items[index] : str("");
}

void take_padding(Cursor *c, uint64_t alignment) {
  enum { ALIGNMENT_LIMIT = 1 << 20 };
  if (!alignment || alignment & (alignment - 1) || alignment > ALIGNMENT_LIMIT)
    damaged(c->reader, "an alignment is no small power of two");
  while (!c->reader->failed && (size_t)(c->at - (const uint8_t *)c->reader->file.data) & (alignment - 1))
    if (take_byte(c) != PADDING_BYTE) damaged(c->reader, "padding holds other bytes");
}

Cursor take_section(Cursor *c, SectionId *id) {
  uint8_t first = take_byte(c);
  uint64_t size = take_number(c);
  *id = (SectionId)(first & ~SECTION_IS_ALIGNED);
  if (*id >= SECTION_COUNT) damaged(c->reader, "a section is of no known kind");
  if (first & SECTION_IS_ALIGNED) take_padding(c, take_number(c));
  const uint8_t *start = take_bytes(c, size);
  if (!start) *id = SECTION_STRINGS;
  return (Cursor){.reader = c->reader, .at = start, .end = start ? start + size : NULL};
}

// Output buffers, which either keep their text or pass it to a sink in large pieces.
#pragma once

#include "support/base.h"

#include <stdarg.h>

typedef void (*Sink)(Str text, void *user);

// All zero is an empty buffer that keeps its text. With a sink, buffer_flush and buffer_free pass on what is left.
typedef struct Buffer {
  char *data;
  size_t size, capacity;
  Sink sink;
  void *user;
  bool borrowed; // `data` is not ours to free
} Buffer;

// Declare a buffer that starts on the stack and is freed, or flushed, when it goes out of scope.
#define LOCAL_SINK(name, to, to_user)                                                                                  \
  char name##_storage[96];                                                                                             \
  CLEANUP(buffer_free) Buffer name = {name##_storage, 0, sizeof name##_storage, to, to_user, .borrowed = true}
#define LOCAL_BUFFER(name) LOCAL_SINK(name, NULL, NULL)

void buffer_make_room(Buffer *buffer, size_t count);
void buffer_flush(Buffer *buffer);
void buffer_free(Buffer *buffer);
// Appends text or, if it is long and there is a sink, passes it on without a copy.
void buffer_pass(Buffer *buffer, Str text);
// A sink that writes to the FILE that `user` points to.
void sink_to_file(Str text, void *user);

// Appends `count` bytes for the caller to fill in.
static inline char *buffer_extend(Buffer *buffer, size_t count) {
  if (UNLIKELY(count >= buffer->capacity - buffer->size)) buffer_make_room(buffer, count);
  buffer->size += count;
  return buffer->data + buffer->size - count;
}
static inline void buffer_char(Buffer *buffer, char c) { *buffer_extend(buffer, 1) = c; }
static inline void buffer_str(Buffer *buffer, Str text) {
  mem_copy(buffer_extend(buffer, text.size), text.data, text.size);
}
static inline void buffer_text(Buffer *buffer, const char *text) { buffer_str(buffer, str(text)); }
static inline void buffer_repeat(Buffer *buffer, char c, size_t count) {
  memset(buffer_extend(buffer, count), c, count);
}
static inline Str buffer_view(const Buffer *buffer) { return (Str){buffer->data ? buffer->data : "", buffer->size}; }

void buffer_uint(Buffer *buffer, uint64_t value);
void buffer_int(Buffer *buffer, int64_t value);
// Two upper-case digits per byte.
void buffer_hex(Buffer *buffer, const void *bytes, size_t count);
// The text in double quotes, with backslashes, quotes and all but printable ASCII escaped.
void buffer_quoted(Buffer *buffer, Str text);
// The text, which is UTF-8, as a JSON string.
void buffer_json_string(Buffer *out, Str text);

// Formats %s (C string), %S (Str), %c, %d (int), %u (unsigned), %ld (int64_t), %lu (uint64_t), %zu (size_t) and %%.
void buffer_format(Buffer *buffer, const char *format, ...);
// The same, with `other` called for any other letter after a percent sign.
typedef void (*FormatExtension)(Buffer *buffer, char letter, va_list *arguments, void *user);
void buffer_vformat(Buffer *buffer, const char *format, va_list *arguments, FormatExtension other, void *user);

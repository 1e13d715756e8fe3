// Output buffers, and the formatting of numbers and strings into them.
#include "support/buffer.h"

#include "support/bulk.h"

#include <stdio.h>

// A buffer with a sink grows to this size before it passes text on.
enum { SINK_PIECE = 16384 };

void buffer_flush(Buffer *buffer) {
  if (!buffer->sink || !buffer->size) return;
  buffer->sink(buffer_view(buffer), buffer->user);
  buffer->size = 0;
}

void buffer_make_room(Buffer *buffer, size_t count) {
  if (buffer->capacity >= SINK_PIECE) buffer_flush(buffer);
  if (count < buffer->capacity - buffer->size) return;
  size_t capacity = MAX(2 * buffer->capacity, buffer->size + count + 256);
  char *data = mem_resize(buffer->borrowed ? NULL : buffer->data, capacity);
  if (buffer->borrowed) mem_copy(data, buffer->data, buffer->size);
  buffer->data = data;
  buffer->capacity = capacity;
  buffer->borrowed = false;
}

void buffer_free(Buffer *buffer) {
  buffer_flush(buffer);
  if (!buffer->borrowed) free(buffer->data);
  *buffer = (Buffer){0};
}

void buffer_pass(Buffer *buffer, Str text) {
  if (!buffer->sink || text.size < SINK_PIECE) {
    buffer_str(buffer, text);
    return;
  }
  buffer_flush(buffer);
  buffer->sink(text, buffer->user);
}

void sink_to_file(Str text, void *user) { (void)fwrite(text.data, 1, text.size, user); }

// The names of values are mostly such numbers. Four digits are made at once, and the leading zeros shifted out.
static inline void append_small_number(Buffer *buffer, uint32_t value) {
  uint32_t pairs = value / 100 | value % 100 << 16, tens = pairs * 103 >> 10 & 0xF000F;
  uint32_t digits = tens | (pairs - 10 * tens) << 8;
  unsigned zeros = (unsigned)__builtin_ctz(digits | 1U << 24) / 8;
  digits = (digits | 0x30303030) >> 8 * zeros;
  memcpy(buffer_extend(buffer, sizeof digits), &digits, sizeof digits);
  buffer->size -= zeros;
}

void buffer_uint(Buffer *buffer, uint64_t value) {
  if (LIKELY(value < 10000)) {
    append_small_number(buffer, (uint32_t)value);
    return;
  }
  size_t digits = 1;
  for (uint64_t rest = value; rest >= 10; rest /= 10) digits++;
  char *place = buffer_extend(buffer, digits);
  for (; digits--; value /= 10) place[digits] = (char)('0' + value % 10);
}

void buffer_int(Buffer *buffer, int64_t value) {
  if (value < 0) buffer_char(buffer, '-');
  buffer_uint(buffer, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void buffer_hex(Buffer *buffer, const void *bytes, size_t count) {
  for (size_t done = 0, piece; done < count; done += piece) {
    piece = MIN(count - done, SINK_PIECE / 4);
    bulk_hex_encode((const char *)bytes + done, piece, buffer_extend(buffer, 2 * piece));
  }
}

void buffer_quoted(Buffer *buffer, Str text) {
  buffer_char(buffer, '"');
  for (size_t i = 0; i < text.size; i++) {
    char c = text.data[i];
    bool is_plain = c >= ' ' && c <= '~' && c != '"';
    if (!is_plain || c == '\\') buffer_char(buffer, '\\');
    if (is_plain)
      buffer_char(buffer, c);
    else
      buffer_hex(buffer, &c, 1);
  }
  buffer_char(buffer, '"');
}

void buffer_vformat(Buffer *buffer, const char *format, va_list *arguments, FormatExtension other, void *user) {
  for (; *format; format++) {
    if (*format != '%') {
      buffer_char(buffer, *format);
      continue;
    }
    switch (*++format) {
    case '%': buffer_char(buffer, '%'); break;
    case 'c': buffer_char(buffer, (char)va_arg(*arguments, int)); break;
    case 's': buffer_text(buffer, va_arg(*arguments, const char *)); break;
    case 'S': buffer_str(buffer, va_arg(*arguments, Str)); break;
    case 'd': buffer_int(buffer, va_arg(*arguments, int)); break;
    case 'u': buffer_uint(buffer, va_arg(*arguments, unsigned)); break;
    case 'z':
      format++;
      buffer_uint(buffer, va_arg(*arguments, size_t));
      break;
    case 'l':
      if (*++format == 'd')
        buffer_int(buffer, va_arg(*arguments, int64_t));
      else
        buffer_uint(buffer, va_arg(*arguments, uint64_t));
      break;
    default:
      if (other) other(buffer, *format, arguments, user);
    }
  }
}

void buffer_format(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(buffer, format, &arguments, NULL, NULL);
  va_end(arguments);
}

void buffer_json_string(Buffer *out, Str text) {
  buffer_char(out, '"');
  for (const char *at = text.data; at < text.data + text.size; at++) {
    if ((unsigned char)*at < ' ' || *at == '"' || *at == '\\') {
      buffer_text(out, "\\u00");
      buffer_hex(out, at, 1);
    } else {
      buffer_char(out, *at);
    }
  }
  buffer_char(out, '"');
}

// Reads an input file, and finds its lines.
#include "source.h"

#include <errno.h>
#include <stdlib.h>

static bool read_all(Source *source, FILE *file) {
  for (size_t capacity = 1 << 16;; capacity *= 2) {
    source->text = allocated(realloc(source->text, capacity));
    source->length += fread(source->text + source->length, 1, capacity - source->length, file);
    if (source->length < capacity) return !ferror(file);
  }
}

bool source_read(Source *source, const char *path) {
  bool is_stdin = !strcmp(path, "-");
  *source = (Source){.name = allocated(strdup(is_stdin ? "<stdin>" : path))};
  FILE *file = is_stdin ? stdin : fopen(path, "rb");
  if (!file) return false;
  bool ok = read_all(source, file);
  int cause = errno;
  if (!is_stdin) fclose(file);
  if (!ok) source->length = 0;
  errno = cause;
  return ok;
}

void source_free(Source *source) {
  free(source->name);
  free(source->text);
  free(source->line_starts);
}

size_t source_num_lines(Source *source) {
  if (source->num_lines || !source->text) return source->num_lines;
  const char *text = source->text;
  APPEND(source->line_starts, source->num_lines, 0);
  for (size_t i = 0; i < source->length; i++) {
    if (text[i] == '\r' && i + 1 < source->length && text[i + 1] == '\n') i++;
    if (text[i] == '\n' || text[i] == '\r') APPEND(source->line_starts, source->num_lines, i + 1);
  }
  return source->num_lines;
}

MlirStringRef source_line(Source *source, size_t line) {
  size_t end = line < source_num_lines(source) ? source->line_starts[line] : source->length;
  size_t start = source->line_starts[line - 1];
  while (end > start && (source->text[end - 1] == '\n' || source->text[end - 1] == '\r')) end--;
  return mlirStringRefCreate(source->text + start, end - start);
}

Position source_position(Source *source, const char *at) {
  size_t offset = at - source->text, low = 0, high = source_num_lines(source);
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    *(source->line_starts[middle] <= offset ? &low : &high) = middle;
  }
  return (Position){low + 1, offset - source->line_starts[low] + 1};
}

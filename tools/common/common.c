// Small helpers that all tools use.
#include "common.h"

#include <stdlib.h>

void *allocated(void *pointer) {
  if (pointer) return pointer;
  fprintf(stderr, "%s: error: out of memory\n", tool_name);
  exit(EXIT_FAILURE);
}

void *grow(void *items, size_t count, size_t item_size) {
  bool is_full = (count & (count - 1)) == 0; // The capacity is the next power of two.
  return is_full ? allocated(reallocarray(items, count ? 2 * count : 1, item_size)) : items;
}

void write_to_file(MlirStringRef text, void *file) {
  if (text.length) fwrite(text.data, 1, text.length, file);
}

FILE *text_open(Text *text) {
  text->file = allocated(open_memstream(&text->data, &text->length));
  return text->file;
}

MlirStringRef text_close(Text *text) {
  bool complete = !ferror(text->file);
  complete &= !fclose(text->file);
  return mlirStringRefCreate(allocated(complete ? text->data : NULL), text->length);
}

// Reading whole files.
#include "support/file.h"

#include <errno.h>
#include <stdio.h>

static int read_to_end(FILE *file, Buffer *contents) {
  enum { PIECE = 1 << 16 };
  for (size_t count = PIECE; count == PIECE;) {
    count = fread(buffer_extend(contents, PIECE), 1, PIECE, file);
    contents->size -= PIECE - count;
  }
  return ferror(file) ? errno : 0;
}

int file_read(Str path, Buffer *contents) {
  if (str_is(path, "-")) return read_to_end(stdin, contents);
  if (memchr(path.data, 0, path.size)) return EINVAL;
  LOCAL_BUFFER(terminated);
  buffer_format(&terminated, "%S%c", path, 0);
  FILE *file = fopen(terminated.data, "rbe");
  if (!file) return errno;
  int error = read_to_end(file, contents);
  fclose(file);
  return error;
}

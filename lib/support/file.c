// Reading whole files.
#include "support/file.h"

#include "support/arena.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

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

static int map_descriptor(int file, Str *contents) {
  struct stat status;
  if (fstat(file, &status)) return errno;
  if (!S_ISREG(status.st_mode)) return S_ISDIR(status.st_mode) ? EISDIR : ENODEV;
  if (!status.st_size) return 0;
  void *data = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
  if (data == MAP_FAILED) return errno;
  *contents = (Str){data, (size_t)status.st_size};
  return 0;
}

int file_map(Str path, Str *contents) {
  *contents = str("");
  if (memchr(path.data, '\0', path.size)) return ENOENT;
  LOCAL_ARENA(arena);
  int file = open(arena_str(&arena, path).data, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return errno;
  int error = map_descriptor(file, contents);
  close(file);
  return error;
}

void file_unmap(Str contents) {
  if (contents.size) munmap((void *)contents.data, contents.size);
}

// Where the IR goes: straight to standard output, or to a file once all has gone well.
#include "output.h"

#include "report.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void output_open(Output *output, const char *path) {
  output->path = path;
  output->file = strcmp(path, "-") ? text_open(&output->held) : stdout;
}

static bool write_all(int file, MlirStringRef text) {
  for (size_t done = 0; done < text.length;) {
    ssize_t count = write(file, text.data + done, text.length - done);
    if (count < 0) return false;
    done += count;
  }
  return true;
}

// Reserves the room first, so that a full disk cannot destroy what was there.
static bool overwrite(int file, MlirStringRef text) {
  struct stat old;
  if (fstat(file, &old)) return false;
  if (!S_ISREG(old.st_mode)) return write_all(file, text);
  int cause = text.length ? posix_fallocate(file, 0, (off_t)text.length) : 0;
  bool lacks_room = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
  if (!lacks_room) return write_all(file, text) && !ftruncate(file, (off_t)text.length);
  if (!ftruncate(file, old.st_size)) errno = cause;
  return false;
}

// In place, so that the file keeps its owner, its permissions and its links.
static bool write_file(const char *path, MlirStringRef text) {
  struct stat old;
  bool is_new = lstat(path, &old);
  int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, DEFFILEMODE);
  if (file < 0) return false;
  bool ok = overwrite(file, text);
  ok &= !close(file);
  int cause = errno;
  if (!ok && is_new) unlink(path);
  errno = cause;
  return ok;
}

bool output_close(Output *output, bool keep) {
  if (output->file == stdout)
    return (!fflush(stdout) && !ferror(stdout)) || report_error("cannot write the output: %s", strerror(errno));
  MlirStringRef text = text_close(&output->held);
  bool ok =
      !keep || write_file(output->path, text) || report_error("cannot write '%s': %s", output->path, strerror(errno));
  free(output->held.data);
  return ok;
}

// Where the IR goes: straight to standard output, or to a file once all has gone well.
#include "output.h"

#include "report.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void output_open(Output *output, const char *path) {
  output->path = path;
  output->file = strcmp(path, "-") ? text_open(&output->held) : stdout;
}

static bool write_and_close(FILE *file, MlirStringRef text) {
  if (!file) return false;
  write_to_file(text, file);
  bool ok = !ferror(file);
  return !fclose(file) && ok;
}

// Writes a file beside `path` and renames it, so that a full disk cannot destroy what was there.
static bool replace_file(const char *path, mode_t mode, MlirStringRef text) {
  Text temporary;
  fprintf(text_open(&temporary), "%s.XXXXXX", path);
  text_close(&temporary);
  int descriptor = mkstemp(temporary.data);
  bool ok = descriptor >= 0 && write_and_close(fdopen(descriptor, "wb"), text) && !chmod(temporary.data, mode) &&
            !rename(temporary.data, path);
  int cause = errno;
  if (!ok && descriptor >= 0) unlink(temporary.data);
  free(temporary.data);
  errno = cause;
  return ok;
}

// Devices, pipes and links must keep their identity, and are written in place.
static bool write_file(const char *path, MlirStringRef text) {
  struct stat old;
  if (lstat(path, &old)) {
    mode_t mask = umask(0);
    umask(mask);
    return replace_file(path, DEFFILEMODE & ~mask, text);
  }
  if (!S_ISREG(old.st_mode) || old.st_nlink > 1) return write_and_close(fopen(path, "wb"), text);
  return !access(path, W_OK) && replace_file(path, old.st_mode & ACCESSPERMS, text);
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

// Runs a tool as a user would, and checks what it did.
#include "run.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// Replaces `*text` with all of the file, and closes that.
static const char *drain(int file, char **text) {
  off_t size = lseek(file, 0, SEEK_END);
  cr_assert_geq(size, 0);
  free(*text);
  *text = calloc(size + 1, 1);
  cr_assert_eq(pread(file, *text, size, 0), size);
  close(file);
  return *text;
}

Run run_tool(const char *input, int terminal, const char *const *arguments) {
  static char *out, *err;
  int files[] = {memfd_create("in", 0), memfd_create("out", 0), memfd_create("err", 0)};
  cr_assert_eq(pwrite(files[0], input, strlen(input), 0), (ssize_t)strlen(input));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; i++) posix_spawn_file_actions_adddup2(&actions, files[i], i);
  if (terminal >= 0) posix_spawn_file_actions_adddup2(&actions, terminal, STDERR_FILENO);

  pid_t child;
  int status;
  char path[PATH_MAX];
  snprintf(path, sizeof path, MLIRC_BINARY_DIR "/bin/%s", *arguments);
  cr_assert_eq(posix_spawn(&child, path, &actions, NULL, (char *const *)arguments, environ), 0);
  cr_assert_eq(waitpid(child, &status, 0), child);
  posix_spawn_file_actions_destroy(&actions);
  close(files[0]);
  Run run = {WEXITSTATUS(status), drain(files[1], &out), drain(files[2], &err)};
  cr_assert(WIFEXITED(status) && !strstr(run.err, "Sanitizer") && !strstr(run.err, "runtime error"), "%s", run.err);
  return run;
}

Run expect_success(Run run, int line) {
  cr_expect_eq(run.status, 0, "line %d: status %d:\n%s", line, run.status, run.err);
  return run;
}

Run expect_failure(Run run, const char *message, int line) {
  cr_expect_eq(run.status, 1, "line %d: status %d", line, run.status);
  cr_expect(strstr(run.err, message), "line %d: no \"%s\" in:\n%s", line, message, run.err);
  return run;
}

static char scratch[] = "/tmp/mlirc-test-XXXXXX";

void enter_scratch_folder(void) { cr_assert(mkdtemp(scratch) && !chdir(scratch)); }

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status;
  (void)kind;
  (void)place;
  return remove(path);
}

void leave_scratch_folder(void) { nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

void write_file(const char *path, const char *text) {
  FILE *file = fopen(path, "w");
  cr_assert(file && fputs(text, file) >= 0 && !fclose(file));
}

const char *read_file(const char *path) {
  static char *text;
  int file = open(path, O_RDONLY);
  cr_assert_geq(file, 0, "there is no %s", path);
  return drain(file, &text);
}

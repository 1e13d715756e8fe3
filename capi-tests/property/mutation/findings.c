// Saves findings as inputs for mlirc-opt. The folder is the only record, so workers need to share nothing else.
#include "mutation.h"

#include <glob.h>
#include <sys/stat.h>

static const char *folder;

static glob_t reproducers(void) {
  char pattern[LONGEST_LINE];
  (void)snprintf(pattern, sizeof pattern, "%s/finding-*.mlir", folder);
  glob_t found = {0};
  (void)glob(pattern, 0, NULL, &found);
  return found;
}

void findings_start(const char *path) {
  folder = path;
  (void)mkdir(folder, 0777);
  glob_t earlier = reproducers();
  for (size_t i = 0; i < earlier.gl_pathc; i++) (void)remove(earlier.gl_pathv[i]);
  globfree(&earlier);
}

// Two faults are the same if their messages are up to the first type or symbol, but for words with digits.
static uint32_t identity_of(const char *fault) {
  uint32_t identity = 0;
  while (*fault) {
    MlirStringRef word = mlirStringRefCreate(fault, strcspn(fault, " "));
    if (strcspn(fault, "@!<%") < word.length) break;
    bool is_place = memmem(word.data, word.length, ".c:", strlen(".c:")) != NULL;
    if (is_place || strcspn(fault, "0123456789") >= word.length) identity = identity * 31 + hash_of(word);
    fault += word.length + strspn(fault + word.length, " ");
  }
  return identity;
}

void report_finding(const Campaign *campaign, const char *fault) {
  const char *pipeline = *campaign->pipeline ? campaign->pipeline : "builtin.module(reading)";
  const char *pass = strrchr(pipeline, '(') + 1;
  char path[LONGEST_LINE];
  (void)snprintf(path, sizeof path, "%s/finding-%.*s-%08x.mlir", folder, (int)strcspn(pass, "{)"), pass,
                 identity_of(fault));
  char *text;
  int size = asprintf(&text, "// ARGS: --allow-unregistered-dialect --pass-pipeline='%s'\n// %s\n%s",
                      *campaign->pipeline ? pipeline : "builtin.module()", fault, campaign->program);
  if (size < 0) abort();
  struct stat earlier;
  if (stat(path, &earlier) != 0 || earlier.st_size > size) {
    FILE *file = fopen(path, "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0) abort();
  }
  free(text);
}

size_t findings_list(void) {
  glob_t found = reproducers();
  size_t count = found.gl_pathc;
  for (size_t i = 0; i < count; i++) (void)fprintf(stderr, "%s\n", found.gl_pathv[i]);
  globfree(&found);
  return count;
}

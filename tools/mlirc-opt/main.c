// mlirc-opt: reads MLIR, runs passes on it and prints it, with the flags of upstream's mlir-opt.
#include "expectations.h"
#include "help.h"
#include "output.h"
#include "process.h"

#include <errno.h>
#include <mlir-c/RegisterEverything.h>
#include <stdlib.h>
#include <unistd.h>

// The next split marker at or after `from`, or null. Warns of text that is one but for its end.
static const char *find_marker(Source *input, const char *from, const char *marker) {
  enum { LOOSE_END = 2 };
  const char *end = input->text + input->length;
  size_t length = strlen(marker), stem = length > LOOSE_END ? length - LOOSE_END : length;
  for (const char *at = from; (at = memmem(at, end - at, marker, stem)); at += stem) {
    bool is_whole = (size_t)(end - at) > length && !memcmp(at, marker, length);
    if (is_whole && at[length] != '0' && at[length] != '-') return at;
    report_at(input, source_position(input, at + stem), MlirDiagnosticWarning,
              "the input is not split here: that takes a line with exactly '%s'", marker);
  }
  return NULL;
}

// Processes each part between split markers, also after one has failed.
static bool process_parts(const Job *job) {
  const char *marker = job->options->split_marker, *separator = job->options->output_split_marker;
  const char *start = job->input->text, *end = start + job->input->length;
  bool ok = true;
  for (const char *next; marker && (next = find_marker(job->input, start, marker)); start = next + strlen(marker)) {
    ok &= process_part(job, mlirStringRefCreate(start, next - start));
    if (*separator) fprintf(job->output, "%s\n", separator);
  }
  if (marker && start == end) return ok;
  return process_part(job, mlirStringRefCreate(start, end - start)) && ok;
}

static bool process_with_diagnostics(Job job) {
  Diagnostics diagnostics = {.options = job.options, .input = job.input};
  bool ok;
  if (job.options->verify_diagnostics == VERIFY_OFF) {
    job.handler = diagnostics_show;
    job.handler_data = &diagnostics;
    ok = process_parts(&job);
  } else {
    Expectations expectations;
    expectations_read(&expectations, &diagnostics);
    job.handler = expectations_check;
    job.handler_data = &expectations;
    process_parts(&job);
    ok = expectations_finish(&expectations);
  }
  diagnostics_free(&diagnostics);
  return ok;
}

static bool process_input(const Options *options, MlirDialectRegistry registry, Source *input) {
  Output output;
  output_open(&output, options->output);
  Job job = {.options = options, .registry = registry, .input = input, .output = output.file};
  if (options->timing) job.timing = mlircTimingCreate();
  bool ok = process_with_diagnostics(job);
  ok &= output_close(&output, ok);
  if (options->timing) {
    mlircTimingPrint(job.timing, options->timing_mode, options->timing_format, write_to_file, stderr);
    mlircTimingDestroy(job.timing);
  }
  return ok;
}

static bool run(const Options *options, MlirDialectRegistry registry) {
  if (help_answer(options, registry)) return true;
  if (!process_check_flags(options)) return false;
  if (!strcmp(options->input, "-") && isatty(STDIN_FILENO))
    fputs("Reading MLIR from standard input. End it with Ctrl-D, or see --help.\n", stderr);
  Source input;
  bool ok = source_read(&input, options->input) ? process_input(options, registry, &input)
                                                : report_error("cannot read '%s': %s", input.name, strerror(errno));
  source_free(&input);
  return ok;
}

int main(int argc, char **argv) {
  setvbuf(stderr, NULL, _IOLBF, 0);
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirRegisterAllPasses();
  Options options;
  bool ok = options_parse(&options, argc, argv, registry) && run(&options, registry);
  options_free(&options);
  mlirDialectRegistryDestroy(registry);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

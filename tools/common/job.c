// Takes a tool's input, part by part, to its output, and shows or checks the diagnostics.
#include "job.h"

#include "expectations.h"
#include "output.h"

#include <errno.h>
#include <mlir-c/Introspection.h>
#include <mlir-c/Source.h>
#include <unistd.h>

MlirContext job_create_context(const Job *job) {
  const CommonOptions *options = job->options;
  MlirContext context = mlirContextCreateWithRegistry(job->registry, !options->disable_threading);
  mlirContextSetAllowUnregisteredDialects(context, options->allow_unregistered);
  mlircContextSetAssumeLikeMlir(context, options->assume_like_mlir);
  mlircContextSetPrintOpOnDiagnostic(context,
                                     options->print_op_on_diagnostic && options->verify_diagnostics == VERIFY_OFF);
  mlirContextAttachDiagnosticHandler(context, job->handler, job->handler_data, NULL);
  return context;
}

void job_start_timer(const Job *job, const char *name) {
  if (!mlircTimingIsNull(job->timing)) mlircTimingStart(job->timing, ref(name));
}

void job_stop_timer(const Job *job) {
  if (!mlircTimingIsNull(job->timing)) mlircTimingStop(job->timing);
}

MlirOperation job_parse(const Job *job, MlirContext context, MlirStringRef part) {
  MlircParseOptions options = mlircParseOptionsCreate();
  mlircParseOptionsSetSourceName(options, ref(job->input->name));
  mlircParseOptionsSetImplicitModule(options, !job->options->no_implicit_module);
  mlircParseOptionsSetVerify(options, !job->options->skip_verifying_input);
  if (part.data != job->input->text) {
    Position start = source_position(job->input, part.data);
    mlircParseOptionsSetStart(options, start.line, start.column);
  }
  job_start_timer(job, "Parser");
  MlirOperation op = mlircParseSource(context, part, options);
  job_stop_timer(job);
  mlircParseOptionsDestroy(options);
  return op;
}

// The next split marker at or after `from`, or null. Warns of text that is one but for its end.
static const char *find_marker(Source *input, const char *from, const char *marker) {
  enum { LOOSE_END = 2 };
  const char *end = input->text + input->length;
  size_t length = strlen(marker), stem = length > LOOSE_END ? length - LOOSE_END : length;
  for (const char *at = memmem(from, end - from, marker, stem); at;
       at = memmem(at + stem, end - at - stem, marker, stem)) {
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
  while (marker) {
    const char *next = find_marker(job->input, start, marker);
    if (!next) break;
    ok &= job->process(job, mlirStringRefCreate(start, next - start));
    if (*separator) fprintf(job->output, "%s\n", separator);
    start = next + strlen(marker);
  }
  if (marker && start == end) return ok;
  return job->process(job, mlirStringRefCreate(start, end - start)) && ok;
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

bool job_run(Job job) {
  if (!strcmp(job.options->input, "-") && isatty(STDIN_FILENO))
    fputs("Reading MLIR from standard input. End it with Ctrl-D, or see --help.\n", stderr);
  if (job.options->timing) job.timing = mlircTimingCreate();
  Source input;
  bool ok =
      source_read(&input, job.options->input) || report_error("cannot read '%s': %s", input.name, strerror(errno));
  if (ok) {
    Output output;
    output_open(&output, job.options->output);
    job.input = &input;
    job.output = output.file;
    ok = process_with_diagnostics(job);
    ok &= output_close(&output, ok);
  }
  source_free(&input);
  if (job.options->timing) {
    mlircTimingPrint(job.timing, job.options->timing_mode, job.options->timing_format, write_to_file, stderr);
    mlircTimingDestroy(job.timing);
  }
  return ok;
}

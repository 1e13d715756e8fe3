// Takes a tool's input, part by part, to its output, and shows or checks the diagnostics.
#pragma once

#include "flags.h"
#include "source.h"

// What all parts of the input share. A tool sets the first three fields.
typedef struct Job {
  const CommonOptions *options;
  MlirDialectRegistry registry;
  bool (*process)(const struct Job *job, MlirStringRef part); // `part` is a piece of the input's text.
  MlircTiming timing;                                         // Null unless the flags ask for it.
  Source *input;
  FILE *output;
  MlirDiagnosticHandler handler;
  void *handler_data;
} Job;

bool job_run(Job job);

// For `process`: a new context that reports to the job, and the op that a part spells, which is null after an error.
MlirContext job_create_context(const Job *job);
MlirOperation job_parse(const Job *job, MlirContext context, MlirStringRef part);
// Around a step that --mlir-timing reports.
void job_start_timer(const Job *job, const char *name);
void job_stop_timer(const Job *job);

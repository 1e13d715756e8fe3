// Takes one part of the input through parsing, the passes and printing, in a context of its own.
#pragma once

#include "options.h"
#include "source.h"

#include <mlir-c/Timing.h>

// What all parts of the input share.
typedef struct Job {
  const Options *options;
  MlirDialectRegistry registry;
  Source *input;
  FILE *output;
  MlircTiming timing; // Null unless it was asked for.
  MlirDiagnosticHandler handler;
  void *handler_data;
} Job;

// Checks the flags that name passes, so that a slip in them shows once, and before any input is read.
bool process_check_flags(const Options *options);

// `part` is a piece of the input's text.
bool process_part(const Job *job, MlirStringRef part);

// Lowers, compiles and runs a module.
#pragma once

#include "common/job.h"

// In the order of the choices of --entry-point-result.
typedef enum EntryResult {
  RESULT_AS_DECLARED = -1,
  RESULT_F32,
  RESULT_I32,
  RESULT_I64,
  RESULT_VOID,
  RESULT_F64
} EntryResult;
#define RESULT_CHOICES "f32|i32|i64|void|f64"

typedef struct Options {
  CommonOptions common;
  const char *entry, *object_file;
  int result;
  bool levels[4];
  Words libraries; // Each is a list, with commas.
  Words plugins;
  bool dump_object, ask_for_jit;
} Options;

// The `process` of a job whose options are an Options.
bool run_module(const Job *job, MlirStringRef text);
// Whether this host can compile and run code.
bool can_run_code(void);

// An external pass that records what happens to it, and helpers for pipelines. It uses only MLIR 22's functions.
#ifndef MLIRC_TESTS_PROBE_PASS_H
#define MLIRC_TESTS_PROBE_PASS_H

#include "support/fixture.h"

#include <mlir-c/Pass.h>

typedef struct Probe {
  const char *name;   // also its argument
  const char *anchor; // null for any op
  bool fails_to_initialize;
  const char *fails_on;             // the symbol on which it signals failure
  void (*action)(MlirOperation op); // optional
  MlirDialectHandle dialect;        // optional: one that it depends on
  int constructed, initialized, destructed;
} Probe;

/// A pass that is steered by `probe` and counts in it. Each run adds `name:symbol ` to what `take_text` returns, with
/// the op's name in place of a symbol that it lacks.
MlirPass probe_pass(Probe *probe);

/// A new pass manager with the pipeline that `text` spells, which must parse. Registers all passes.
MlirPassManager pipeline(const char *text);
const char *pipeline_text(MlirPassManager manager);
/// Runs and destroys the pass manager. Returns whether the run succeeded.
bool run_once(MlirPassManager manager, MlirOperation op);

/// Keeps what is written to standard error from now on, until `take_stderr` returns it.
void capture_stderr(void);
const char *take_stderr(void);

#endif

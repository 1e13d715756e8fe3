// The pass manager: a pipeline, and the settings for running it.
#pragma once

#include "pass/ir_printing.h"
#include "pass/pipeline.h"
#include "pass/report.h"
#include "pass/timing.h"

struct PassManager {
  Context *context;
  Step root;
  bool verifies;
  bool is_busy; // it is running or being destroyed, so that callbacks must leave it alone
  IRPrinting printing;
  Timing *timing;      // shared; NULL if passes are not timed
  bool reports_timing; // when it is destroyed
  bool reports_statistics;
  ReportLayout statistics_layout;
};

PassManager *manager_create(Context *context, Str anchor);
// Does not touch the context, which may be gone.
void manager_destroy(PassManager *manager);
// Takes a share of `timing`.
void manager_set_timing(PassManager *manager, Timing *timing, bool reports);
bool manager_run(PassManager *manager, Op *op);
// For a pipeline that a pass runs: prepare it once, then run it on valid ops, from any thread.
bool manager_prepare(PassManager *manager);
bool manager_run_prepared(const PassManager *manager, Op *op);

// Fails the pass that this thread is running, once it returns. For a fault that is reported where no failure can be
// returned.
void pass_note_fault(void);

// What the reports on passes have in common.
#pragma once

#include "pass/pipeline.h"

// In the order of MlirPassDisplayMode.
typedef enum ReportLayout { REPORT_LIST, REPORT_TREE } ReportLayout;

static inline void report_title(Buffer *out, const char *title) {
  static const char rule[] = "===-------------------------------------------------------------------------===\n";
  buffer_format(out, "%s                         ... %s ...\n%s", rule, title, rule);
}

static inline void report_step_name(Buffer *out, const Step *step) {
  if (step->pass)
    buffer_text(out, step->pass->def->name);
  else
    buffer_format(out, "'%S' Pipeline", pipeline_anchor(step));
}

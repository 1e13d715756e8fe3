// A tree of wall-clock timers, for the steps of pipelines and a program's own phases. For one thread at a time.
#pragma once

#include "pass/report.h"

typedef struct Timing Timing;

// In the order of MlircTimingFormat.
typedef enum TimingFormat { TIMING_TEXT, TIMING_JSON } TimingFormat;

// Starts the clock of the total. The caller holds the one share; releasing the last frees it.
Timing *timing_create(void);
void timing_share(Timing *timing);
void timing_release(Timing *timing);

// A timer starts inside the one that is running. Runs with the same name and position add up.
void timing_start_phase(Timing *timing, Str name);
void timing_start_step(Timing *timing, Str name, size_t position);
// Fails, changing nothing, if the innermost timer is not a phase.
bool timing_stop_phase(Timing *timing);
// Also stops the phases that were left running inside the step.
void timing_stop_step(Timing *timing);

void timing_print(Buffer *out, const Timing *timing, ReportLayout layout, TimingFormat format);

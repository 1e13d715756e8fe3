// Takes one part of the input through parsing, the passes and printing, in a context of its own.
#pragma once

#include "common/job.h"
#include "options.h"

#include <mlir-c/Timing.h>

// Checks the flags that name passes, so that a slip in them shows once, and before any input is read.
bool process_check_flags(const Options *options);

// The job's options are an Options, and its data is an MlircTiming, which is null unless it was asked for.
bool process_part(const Job *job, MlirStringRef part);

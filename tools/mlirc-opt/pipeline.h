// Makes the pass manager that the command line asks for.
#pragma once

#include "options.h"

#include <mlir-c/Pass.h>

// A pass manager for operations named `anchor`, or null after reporting a fault in the flags.
MlirPassManager pipeline_create(const Options *options, MlirContext context, MlirStringRef anchor,
                                MlirOpPrintingFlags flags);

// Writes the pipeline to standard error, an element per line.
void pipeline_dump(MlirPassManager manager);

// What the library says about a name that is no registered pass. The caller frees it.
char *pipeline_explain_missing_pass(MlirStringRef name);

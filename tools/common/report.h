// Writes messages to standard error in the form `file:line:column: error: text`, with the source line and a caret.
#pragma once

#include "source.h"

#include <mlir-c/Diagnostics.h>

// Overrides the choice of colour, which by default is used on a terminal.
void report_set_color(bool enable);

// "error", "warning", "note" or "remark".
const char *severity_name(MlirDiagnosticSeverity severity);

// An error of the tool itself, which has no place in a source. Returns false.
__attribute__((format(printf, 1, 2))) bool report_error(const char *format, ...);

// A message at a position. With no source, the position is unknown. The line is shown if the source has it.
__attribute__((format(printf, 4, 5))) void report_at(Source *source, Position position, MlirDiagnosticSeverity severity,
                                                     const char *format, ...);

// The two halves of report_at: the line with the message, and the source line with its caret.
void report_heading(Source *source, Position position, MlirDiagnosticSeverity severity, MlirStringRef message);
void report_excerpt(Source *source, Position position);

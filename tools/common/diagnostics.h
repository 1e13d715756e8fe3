// Shows the library's diagnostics to the user, at the source positions that their locations lead to.
#pragma once

#include "flags.h"
#include "report.h"

typedef struct Diagnostics {
  const CommonOptions *options;
  Source *input;
  Source **others; // The other files that locations have named.
  size_t num_others;
} Diagnostics;

// The first position in a file that a location holds. `source` is null if there is none.
typedef struct Place {
  Source *source;
  Position position;
} Place;

Place diagnostics_locate(Diagnostics *diagnostics, MlirLocation location);

// An MlirDiagnosticHandler, for Diagnostics, that shows a diagnostic with the calls that led to it and its notes.
MlirLogicalResult diagnostics_show(MlirDiagnostic diagnostic, void *data);

void diagnostics_free(Diagnostics *diagnostics);

// Random programs that break the assumptions of MLIR's passes. Each kernel hands its hard case to a function of its
// own, so that passes see only arguments.
#pragma once

#include "running.h"

// Loops at the edge of their type, and masks and switches on indices past 32 bits. The reference, from the same seed,
// computes the same with `scf.while` in 128 bits, and with comparisons of whole indices.
MlirOperation random_extremes(int count, bool is_reference);
// Loop nests and linalg ops on views that overlap for some arguments.
MlirOperation random_overlaps(int count);
// Ops that would trap, in loops that never run.
MlirOperation dead_loops(int *count);

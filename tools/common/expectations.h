// --verify-diagnostics: holds the diagnostics against the `expected-*` comments of the input.
#pragma once

#include "diagnostics.h"

typedef struct Expectation Expectation;

typedef struct Expectations {
  Diagnostics *diagnostics;
  Expectation *items; // Sorted by the line that they are about.
  size_t count;
  bool failed;
} Expectations;

// Finds the expectations in the input of `diagnostics`.
void expectations_read(Expectations *expectations, Diagnostics *diagnostics);

// An MlirDiagnosticHandler, for Expectations, that ticks off a diagnostic and its notes or reports them as unexpected.
MlirLogicalResult expectations_check(MlirDiagnostic diagnostic, void *data);

// Reports the expectations that nothing met, and frees them all. Returns whether everything was as expected.
bool expectations_finish(Expectations *expectations);

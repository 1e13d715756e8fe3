// Where the IR goes: straight to standard output, or to a file once all has gone well.
#pragma once

#include "common.h"

typedef struct Output {
  const char *path;
  FILE *file; // What to write to.
  Text held;  // For a file, the text until it is written.
} Output;

// `path` is "-" for standard output.
void output_open(Output *output, const char *path);

// Writes the file if `keep`, and else leaves it as it was. Returns false after reporting a failure to write.
bool output_close(Output *output, bool keep);

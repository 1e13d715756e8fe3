// An input file in memory, and its lines. A line ends with LF, CRLF or CR; lines and byte columns count from 1.
#pragma once

#include "common.h"

typedef struct Source {
  char *name;
  char *text;
  size_t length;
  size_t *line_starts; // Offsets, found on first use.
  size_t num_lines;
} Source;

typedef struct Position {
  size_t line, column;
} Position;

// Reads a file, or standard input for "-". On failure sets errno, and leaves a source that has a name and no text.
bool source_read(Source *source, const char *path);
void source_free(Source *source);

size_t source_num_lines(Source *source);

// A line that exists, without its line end.
MlirStringRef source_line(Source *source, size_t line);

// Where a pointer into the text is.
Position source_position(Source *source, const char *at);

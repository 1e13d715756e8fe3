// The scanner for the small languages of definitions: signatures and formats.
#pragma once

#include "ir/definitions/op_info.h"

typedef struct Scanner {
  OpInfo *info;
  const char *language; // "signature" or "format"
  const char *text, *cursor;
  bool failed;
} Scanner;

// Skips white space, and returns the next character.
char scan_peek(Scanner *scanner);
// Takes this punctuation, or this whole word, if it is next.
bool scan_accept(Scanner *scanner, const char *spelling);
bool scan_expect(Scanner *scanner, const char *spelling);
// Takes a name of letters, digits and underscores. Fails if there is none.
bool scan_name(Scanner *scanner, Str *name);
// Takes the text up to `close`, and that character.
bool scan_until(Scanner *scanner, char close, Str *text);
// Reports the first fault, showing its line with a caret under `position`. Returns false.
bool scan_error(Scanner *scanner, const char *position, const char *format, ...);

// Finds a row by name in a list of the op's dialect, or of a dialect that that depends on. `list_offset` is the place
// of the list in a DialectDef. Rows start with their name, and the last has none.
const void *scan_find_row(const Scanner *scanner, size_t list_offset, size_t row_size, Str name);
// The same, in one list.
const void *row_named(const void *rows, size_t row_size, Str name);

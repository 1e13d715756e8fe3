// Scopes in which a thread's unhandled errors are collected as text.
#pragma once

#include "ir/context/diagnostic.h"

typedef struct Errors {
  Buffer text;
  size_t depth;         // of the scope that they belong to
  struct Errors *outer; // those of an enclosing scope
} Errors;

void error_scope_begin(void);
bool error_scope_is_open(void);
// Closes the innermost scope, and hands over its errors; NULL if it has none.
Errors *error_scope_end(void);

// These add to the innermost scope, and return false if none is open.
bool error_scope_add(const Diagnostic *error);
bool error_scope_add_message(Str message);
// What a line starts with for this location: `file:line:column: `, or nothing if it is unknown.
void error_scope_write_place(Buffer *out, Attr *location);

// Scopes in which a thread's unhandled errors are collected as text.
#include "ir/context/error_scope.h"

#include "ir/context/context.h"

static _Thread_local size_t depth;
static _Thread_local Errors *innermost;

void error_scope_begin(void) { depth++; }
bool error_scope_is_open(void) { return depth; }

static bool scope_has_errors(void) { return innermost && innermost->depth == depth; }

Errors *error_scope_end(void) {
  Errors *errors = scope_has_errors() ? innermost : NULL;
  if (errors) innermost = errors->outer;
  depth--;
  return errors;
}

static Buffer *new_line(void) {
  if (scope_has_errors()) {
    buffer_char(&innermost->text, '\n');
  } else {
    Errors *errors = NEW(Errors);
    *errors = (Errors){.depth = depth, .outer = innermost};
    innermost = errors;
  }
  return &innermost->text;
}

void error_scope_write_place(Buffer *out, Attr *location) {
  Attr *file = location_find(location, LOC_FILE);
  if (file) {
    FileRange range = location_range(file);
    buffer_format(out, "%S:%u:%u: ", attr_str(location_string(file)), range.line, range.column);
  } else if (location->kind != LOC_UNKNOWN) {
    location->context->text->print_term(out, location);
    buffer_text(out, ": ");
  }
}

static void add_line(const Diagnostic *diagnostic, const char *severity) {
  Buffer *out = new_line();
  error_scope_write_place(out, loc_to_attr(diagnostic->loc));
  buffer_format(out, "%s: %S", severity, buffer_view(&diagnostic->message));
}

bool error_scope_add(const Diagnostic *error) {
  if (!depth) return false;
  add_line(error, "error");
  FOR_EACH(note, error->notes) add_line(note, "note");
  return true;
}

bool error_scope_add_message(Str message) {
  if (depth) buffer_format(new_line(), "error: %S", message);
  return depth;
}

// The scanner for signatures and formats.
#include "ir/definitions/scanner.h"

#include "ir/context/context.h"

static bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

char scan_peek(Scanner *scanner) {
  scanner->cursor += strspn(scanner->cursor, WHITE_SPACE);
  return *scanner->cursor;
}

bool scan_accept(Scanner *scanner, const char *spelling) {
  if (scan_peek(scanner) != *spelling) return false;
  size_t size = strlen(spelling);
  if (strncmp(scanner->cursor, spelling, size) != 0) return false;
  if (is_name_character(*spelling) && is_name_character(scanner->cursor[size])) return false;
  scanner->cursor += size;
  return true;
}

bool scan_expect(Scanner *scanner, const char *spelling) {
  return scan_accept(scanner, spelling) || scan_error(scanner, scanner->cursor, "expected '%s'", spelling);
}

bool scan_name(Scanner *scanner, Str *name) {
  scan_peek(scanner);
  const char *start = scanner->cursor;
  while (is_name_character(*scanner->cursor)) scanner->cursor++;
  *name = str_between(start, scanner->cursor);
  return name->size || scan_error(scanner, start, "expected a name");
}

bool scan_until(Scanner *scanner, char close, Str *text) {
  const char *end = strchr(scanner->cursor, close);
  if (!end) return scan_error(scanner, scanner->cursor - 1, "this %c is not closed", close);
  *text = str_between(scanner->cursor, end);
  scanner->cursor = end + 1;
  return true;
}

static void show_line(Diagnostic *error, const char *text, const char *position) {
  const char *line = position;
  while (line != text && line[-1] != '\n') line--;
  diagnostic_append(error, "\n  %S\n  ", (Str){line, strcspn(line, "\r\n")});
  for (const char *at = line; at != position; at++) buffer_char(&error->message, *at == '\t' ? '\t' : ' ');
  buffer_char(&error->message, '^');
}

bool scan_error(Scanner *scanner, const char *position, const char *format, ...) {
  if (scanner->failed) return false;
  scanner->failed = true;
  Diagnostic *error = diagnostic_begin(loc_unknown(scanner->info->context), SEVERITY_ERROR,
                                       "in the %s of '%S': ", scanner->language, attr_str(scanner->info->name));
  va_list arguments;
  va_start(arguments, format);
  diagnostic_vappend(error, format, &arguments);
  va_end(arguments);
  bool is_inside = (uintptr_t)position - (uintptr_t)scanner->text <= strlen(scanner->text);
  if (is_inside) show_line(error, scanner->text, position);
  return diagnostic_emit(error);
}

const void *row_named(const void *rows, size_t row_size, Str name) {
  for (const char *row = rows; row && *(const char *const *)row; row += row_size)
    if (str_is(name, *(const char *const *)row)) return row;
  return NULL;
}

const void *scan_find_row(const Scanner *scanner, size_t list_offset, size_t row_size, Str name) {
  const DialectDef *dialect = scanner->info->dialect->def;
  for (const DialectDef *const *next = dialect->dependencies; dialect; dialect = next ? *next++ : NULL) {
    const void *row = row_named(*(const void *const *)((const char *)dialect + list_offset), row_size, name);
    if (row) return row;
  }
  return NULL;
}

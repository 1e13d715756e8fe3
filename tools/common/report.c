// Writes messages to standard error, with the source line and a caret.
#include "report.h"

#include <locale.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>
#include <wchar.h>

enum { TAB_STOP = 8, WINDOW_BYTES = 200 };

#define BOLD "\33[1m"
#define GREEN "\33[1;32m"
#define PLAIN "\33[0m"

static const struct {
  const char *name, *color;
} severities[] = {
    [MlirDiagnosticError] = {"error", "\33[1;31m"},
    [MlirDiagnosticWarning] = {"warning", "\33[1;35m"},
    [MlirDiagnosticNote] = {"note", "\33[1;36m"},
    [MlirDiagnosticRemark] = {"remark", "\33[1;34m"},
};

static enum { COLOR_UNDECIDED, COLOR_OFF, COLOR_ON } color_mode;

void report_set_color(bool enable) { color_mode = enable ? COLOR_ON : COLOR_OFF; }

static const char *color(const char *escape) {
  if (color_mode == COLOR_UNDECIDED) {
    const char *terminal = getenv("TERM"), *refusal = getenv("NO_COLOR");
    report_set_color(isatty(STDERR_FILENO) && !(refusal && *refusal) && !(terminal && !strcmp(terminal, "dumb")));
  }
  return color_mode == COLOR_ON ? escape : "";
}

const char *severity_name(MlirDiagnosticSeverity severity) { return severities[severity].name; }

static void write_message(MlirDiagnosticSeverity severity, MlirStringRef message) {
  fprintf(stderr, ": %s%s: %s%s", color(severities[severity].color), severity_name(severity), color(PLAIN),
          color(BOLD));
  write_to_file(message, stderr);
  fprintf(stderr, "%s\n", color(PLAIN));
}

void report_heading(Source *source, Position position, MlirDiagnosticSeverity severity, MlirStringRef message) {
  if (source)
    fprintf(stderr, "%s%s:%zu:%zu", color(BOLD), source->name, position.line, position.column);
  else
    fprintf(stderr, "%s<unknown>:0", color(BOLD));
  write_message(severity, message);
}

// Writes the character at `*at`, which starts at screen column `column`, and steps over it. Returns its width. Bytes
// that are not UTF-8, and control characters, which the terminal would obey, are shown as U+FFFD.
static int write_character(const char **at, const char *end, int column) {
  const char *start = *at;
  wchar_t character = 0;
  size_t size = mbrtowc(&character, start, end - start, &(mbstate_t){0});
  bool is_valid = size > 0 && size <= (size_t)(end - start);
  *at += is_valid ? size : 1;
  if (*start == '\t') return fprintf(stderr, "%*s", TAB_STOP - column % TAB_STOP, "");
  int width = is_valid ? wcwidth(character) : -1;
  write_to_file(width < 0 ? ref("\uFFFD") : mlirStringRefCreate(start, size), stderr);
  return width < 0 ? 1 : width;
}

// Moves an offset back to the first byte of its UTF-8 character.
static size_t character_start(MlirStringRef line, size_t offset) {
  for (int i = 0; i < 3 && offset && offset < line.length && (line.data[offset] & 0xC0) == 0x80; i++) offset--;
  return offset;
}

// Writes a line or, of a long one, a window around offset `caret`. Returns the screen column of that offset.
static int write_window(MlirStringRef line, size_t caret) {
  size_t first = line.length > WINDOW_BYTES && caret > WINDOW_BYTES / 2 ? caret - WINDOW_BYTES / 2 : 0;
  size_t last = line.length - first > WINDOW_BYTES ? first + WINDOW_BYTES : line.length;
  const char *at = line.data + character_start(line, first), *end = line.data + character_start(line, last);
  int column = first ? fprintf(stderr, "...") : 0, caret_column = column;
  while (at < end) {
    column += write_character(&at, end, column);
    if (at <= line.data + caret) caret_column = column;
  }
  fputs(last < line.length ? "...\n" : "\n", stderr);
  return caret_column;
}

void report_excerpt(Source *source, Position position) {
  if (!source || !position.line || position.line > source_num_lines(source)) return;
  MlirStringRef line = source_line(source, position.line);
  if (!position.column || position.column > line.length + 1) return;

  locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), previous = uselocale(utf8);
  int caret_column = write_window(line, position.column - 1);
  uselocale(previous);
  if (utf8) freelocale(utf8);
  fprintf(stderr, "%*s%s^%s\n", caret_column, "", color(GREEN), color(PLAIN));
}

__attribute__((format(printf, 2, 0))) static MlirStringRef format_text(Text *text, const char *format, va_list values) {
  vfprintf(text_open(text), format, values);
  return text_close(text);
}

void report_at(Source *source, Position position, MlirDiagnosticSeverity severity, const char *format, ...) {
  Text message;
  va_list values;
  va_start(values, format);
  report_heading(source, position, severity, format_text(&message, format, values));
  va_end(values);
  report_excerpt(source, position);
  free(message.data);
}

bool report_error(const char *format, ...) {
  Text message;
  va_list values;
  va_start(values, format);
  fprintf(stderr, "%s%s", color(BOLD), tool_name);
  write_message(MlirDiagnosticError, format_text(&message, format, values));
  va_end(values);
  free(message.data);
  return false;
}

// --verify-diagnostics: holds the diagnostics against the `expected-*` comments of the input.
#include "expectations.h"

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>

// Lines that an expectation can be about, besides those of the file.
enum { LINE_UNKNOWN = 0, LINE_NEXT = -1, LINE_OUTSIDE = -2 };

struct Expectation {
  MlirDiagnosticSeverity severity;
  Position written_at;
  long line;
  MlirStringRef text;
  regex_t *pattern; // Null if the text is to be found literally.
  bool is_met;
};

static bool consume(MlirStringRef *text, const char *word) {
  size_t length = strlen(word);
  if (text->length < length || memcmp(text->data, word, length)) return false;
  *text = mlirStringRefCreate(text->data + length, text->length - length);
  return true;
}

// Steps over the first `word` in the text, and gives what stood before it.
static bool consume_through(MlirStringRef *text, const char *word, MlirStringRef *before) {
  const char *found = memmem(text->data, text->length, word, strlen(word));
  if (!found) return false;
  *before = mlirStringRefCreate(text->data, found - text->data);
  *text = mlirStringRefCreate(found, text->length - before->length);
  return consume(text, word);
}

static void skip_blanks(MlirStringRef *text) {
  while (consume(text, " ") || consume(text, "\t")) continue;
}

// target ::= (`@` (`+` digits | `-` digits | `above` | `below` | `unknown`))?
static bool parse_target(MlirStringRef *text, long here, long above, long *line) {
  *line = here;
  if (!consume(text, "@")) return true;
  if (consume(text, "above")) {
    *line = above;
    return true;
  }
  if (consume(text, "below")) {
    *line = LINE_NEXT;
    return true;
  }
  if (consume(text, "unknown")) {
    *line = LINE_UNKNOWN;
    return true;
  }
  long sign = consume(text, "+") ? 1 : consume(text, "-") ? -1 : 0, distance = 0;
  const char *digits = text->data;
  for (; text->length && isdigit((unsigned char)*text->data); text->data++, text->length--)
    if (distance < INT32_MAX) distance = distance * 10 + (*text->data - '0');
  *line = here + sign * distance > 0 ? here + sign * distance : LINE_OUTSIDE;
  return sign && text->data != digits;
}

static bool parse_severity(MlirStringRef *text, MlirDiagnosticSeverity *severity) {
  for (*severity = MlirDiagnosticError; *severity <= MlirDiagnosticRemark; ++*severity)
    if (consume(text, severity_name(*severity))) return true;
  return false;
}

// expectation ::= `expected-` severity `-re`? target `{{` text `}}` end-of-line
// `text` starts after `expected-`.
static bool parse_expectation(MlirStringRef text, long above, Expectation *expectation, bool *is_pattern) {
  if (!parse_severity(&text, &expectation->severity)) return false;
  *is_pattern = consume(&text, "-re");
  skip_blanks(&text);
  if (!parse_target(&text, (long)expectation->written_at.line, above, &expectation->line)) return false;
  skip_blanks(&text);
  while (text.length && isspace((unsigned char)text.data[text.length - 1])) text.length--;
  if (!consume(&text, "{{") || text.length < 2 || memcmp(text.data + text.length - 2, "}}", 2)) return false;
  expectation->text = mlirStringRefCreate(text.data, text.length - 2);
  return true;
}

static void write_escaped(MlirStringRef literal, FILE *pattern) {
  for (size_t i = 0; i < literal.length; i++) {
    if (literal.data[i] && strchr("\\^$.|?*+()[{", literal.data[i])) fputc('\\', pattern);
    fputc(literal.data[i], pattern);
  }
}

// Writes a text whose `{{...}}` parts are regular expressions as one expression. Fails if a part is not closed.
static bool write_pattern(MlirStringRef text, FILE *pattern) {
  MlirStringRef part;
  while (consume_through(&text, "{{", &part)) {
    write_escaped(part, pattern);
    if (!consume_through(&text, "}}", &part)) return false;
    fprintf(pattern, "(%.*s)", (int)part.length, part.data);
  }
  write_escaped(text, pattern);
  return true;
}

static bool compile_pattern(Expectation *expectation, Source *input) {
  Text pattern;
  bool is_closed = write_pattern(expectation->text, text_open(&pattern));
  text_close(&pattern);
  expectation->pattern = allocated(malloc(sizeof *expectation->pattern));
  int error = is_closed ? regcomp(expectation->pattern, pattern.data, REG_EXTENDED | REG_NOSUB) : REG_EBRACE;
  free(pattern.data);
  if (!error) return true;

  char cause[128] = "a '{{' has no '}}'";
  if (is_closed) regerror(error, expectation->pattern, cause, sizeof cause);
  report_at(input, expectation->written_at, MlirDiagnosticError, "invalid regular expression: %s", cause);
  free(expectation->pattern);
  return false;
}

// Adds the expectation on a line. Returns whether there is one. `above` is the last line before it that has none.
static bool read_line(Expectations *expectations, size_t line, long above) {
  Source *input = expectations->diagnostics->input;
  MlirStringRef text = source_line(input, line), rest = text, before;
  while (consume_through(&rest, "expected-", &before)) {
    Expectation expectation = {.written_at = {line, before.data + before.length - text.data + 1}};
    bool is_pattern;
    if (!parse_expectation(rest, above, &expectation, &is_pattern)) continue;
    if (is_pattern && !compile_pattern(&expectation, input))
      expectations->failed = true;
    else
      APPEND(expectations->items, expectations->count, expectation);
    return true;
  }
  return false;
}

static int compare_lines(const void *left, const void *right) {
  const Expectation *a = left, *b = right;
  if (a->line != b->line) return a->line < b->line ? -1 : 1;
  return (a->written_at.line > b->written_at.line) - (a->written_at.line < b->written_at.line);
}

void expectations_read(Expectations *expectations, Diagnostics *diagnostics) {
  *expectations = (Expectations){.diagnostics = diagnostics};
  long above = LINE_OUTSIDE;
  size_t resolved = 0;
  for (size_t line = 1; line <= source_num_lines(diagnostics->input); line++) {
    if (read_line(expectations, line, above)) continue;
    above = (long)line;
    for (; resolved < expectations->count; resolved++)
      if (expectations->items[resolved].line == LINE_NEXT) expectations->items[resolved].line = above;
  }
  if (expectations->count) qsort(expectations->items, expectations->count, sizeof(Expectation), compare_lines);
}

static bool matches(const Expectation *expectation, MlirStringRef message) {
  if (expectation->pattern) return !regexec(expectation->pattern, message.data, 0, NULL, 0);
  return memmem(message.data, message.length, expectation->text.data, expectation->text.length);
}

// The expectation about `line` that fits the message best: one of the right severity, and one not yet met.
static Expectation *best_match(Expectations *expectations, long line, MlirDiagnosticSeverity severity,
                               MlirStringRef message) {
  size_t first = 0;
  for (size_t end = expectations->count; first < end;) {
    size_t middle = first + (end - first) / 2;
    if (expectations->items[middle].line < line)
      first = middle + 1;
    else
      end = middle;
  }
  Expectation *best = NULL;
  for (size_t i = first; i < expectations->count && expectations->items[i].line == line; i++) {
    Expectation *candidate = &expectations->items[i];
    if (!matches(candidate, message)) continue;
    if (candidate->severity == severity && !candidate->is_met) return candidate;
    if (!best || candidate->severity == severity) best = candidate;
  }
  return best;
}

static void check_message(Expectations *expectations, MlirDiagnostic diagnostic) {
  Diagnostics *diagnostics = expectations->diagnostics;
  MlirDiagnosticSeverity severity = mlirDiagnosticGetSeverity(diagnostic);
  Place place = diagnostics_locate(diagnostics, mlirDiagnosticGetLocation(diagnostic));
  Text message;
  mlirDiagnosticPrint(diagnostic, write_to_file, text_open(&message));
  text_close(&message);

  Expectation *match = NULL;
  if (!place.source || (place.source == diagnostics->input && place.position.line))
    match = best_match(expectations, (long)place.position.line, severity, ref(message.data));
  if (match && match->severity == severity) {
    match->is_met = true;
  } else if (diagnostics->options->verify_diagnostics == VERIFY_ALL) {
    expectations->failed = true;
    report_at(place.source, place.position, MlirDiagnosticError, "unexpected %s: %s", severity_name(severity),
              message.data);
    if (match)
      report_at(diagnostics->input, match->written_at, MlirDiagnosticNote, "this has its text, but says '%s'",
                severity_name(match->severity));
  }
  free(message.data);
}

MlirLogicalResult expectations_check(MlirDiagnostic diagnostic, void *data) {
  Expectations *expectations = data;
  const CommonOptions *options = expectations->diagnostics->options;
  if (options_hide(options, mlirDiagnosticGetSeverity(diagnostic))) return mlirLogicalResultSuccess();
  check_message(expectations, diagnostic);
  for (intptr_t i = 0; i < mlirDiagnosticGetNumNotes(diagnostic) && !options_hide(options, MlirDiagnosticNote); i++)
    check_message(expectations, mlirDiagnosticGetNote(diagnostic, i));
  return mlirLogicalResultSuccess();
}

bool expectations_finish(Expectations *expectations) {
  for (size_t i = 0; i < expectations->count; i++) {
    Expectation *expectation = &expectations->items[i];
    if (!expectation->is_met) {
      expectations->failed = true;
      report_at(expectations->diagnostics->input, expectation->written_at, MlirDiagnosticError,
                "no %s with the expected text \"%.*s\" came", severity_name(expectation->severity),
                (int)expectation->text.length, expectation->text.data);
    }
    if (expectation->pattern) regfree(expectation->pattern);
    free(expectation->pattern);
  }
  free(expectations->items);
  return !expectations->failed;
}

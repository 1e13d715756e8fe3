// Reads command lines, and lists their flags.
#include "flags.h"

#include "arguments.h"
#include "report.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>

int find_choice(const char *choices, MlirStringRef word) {
  for (int position = 0;; position++) {
    size_t length = strcspn(choices, "|");
    if (length == word.length && !strncasecmp(choices, word.data, length)) return position;
    if (!choices[length]) return -1;
    choices += length + 1;
  }
}

static bool parse_number(const Flag *flag, const char *value, int64_t *number) {
  char *end;
  errno = 0;
  *number = strtoll(value, &end, 0);
  return !errno && *value && !*end && *number >= (strstr(flag->syntax, "-1") ? -1 : 0);
}

// 1, 0, or -1 if the word is neither.
static int parse_truth(const char *word) {
  int position = find_choice("false|true|0|1", ref(word));
  return position < 0 ? -1 : position % 2;
}

// Stores a flag's value in its field, if it is one that the flag takes.
static bool set_flag(const Flag *flag, const char *value, void *field) {
  switch (flag->kind) {
  case SWITCH: *(bool *)field = parse_truth(value) > 0; return parse_truth(value) >= 0;
  case OVERRIDE: *(int *)field = parse_truth(value); return parse_truth(value) >= 0;
  case NUMBER: return parse_number(flag, value, field);
  case CHOICE: *(int *)field = find_choice(flag->syntax, ref(value)); return *(int *)field >= 0;
  case STRING: *(const char **)field = value; return true;
  case WORDS: APPEND(((Words *)field)->items, ((Words *)field)->count, value); return true;
  case HEADING: break;
  }
  return false;
}

// The number of single-character edits that turn `a` into `b`.
static size_t edit_distance(MlirStringRef a, const char *b) {
  size_t length = strlen(b), *row = allocated(calloc(length + 1, sizeof *row));
  for (size_t j = 0; j <= length; j++) row[j] = j;
  for (size_t i = 0; i < a.length; i++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= length; j++) {
      size_t substituted = diagonal + (a.data[i] != b[j - 1]), added = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
      diagonal = row[j];
      row[j] = substituted < added ? substituted : added;
    }
  }
  size_t distance = row[length];
  free(row);
  return distance;
}

// The flag that `name` is likely a slip for, or null.
static const char *nearest_flag(Flags flags, MlirStringRef name) {
  const char *nearest = NULL;
  size_t least = name.length / 3 + 1;
  for (const Flag *flag = flags.items; flag < flags.items + flags.count; flag++) {
    bool lacks_prefix = !strncmp(flag->name, "mlir-", 5) && mlirStringRefEqual(name, ref(flag->name + 5));
    size_t distance = lacks_prefix ? 0 : edit_distance(name, flag->name);
    if (flag->kind != HEADING && distance < least) {
      least = distance;
      nearest = flag->name;
    }
  }
  return nearest;
}

bool flags_reject(Flags flags, MlirStringRef name, const char *cause) {
  const char *nearest = nearest_flag(flags, name);
  if (nearest) return report_error("unknown flag '--%.*s'; did you mean '--%s'?", (int)name.length, name.data, nearest);
  return report_error("unknown flag '--%.*s': %s", (int)name.length, name.data, cause);
}

static const Flag *find_flag(Flags flags, MlirStringRef name) {
  for (const Flag *flag = flags.items; flag < flags.items + flags.count; flag++)
    if (flag->kind != HEADING && mlirStringRefEqual(name, ref(flag->name))) return flag;
  return NULL;
}

// flag ::= (`-` | `--`) name (`=` value)?
// `*cursor` is at the flag, and moves on if the next argument is its value.
static bool parse_flag(Flags flags, CommonOptions *options, char ***cursor, Words *others) {
  const char *text = **cursor + ((**cursor)[1] == '-' ? 2 : 1), *equals = strchrnul(text, '=');
  MlirStringRef name = mlirStringRefCreate(text, equals - text);
  const Flag *flag = find_flag(flags, name);
  if (!flag && !others) return flags_reject(flags, name, "see --help");
  if (!flag) {
    APPEND(others->items, others->count, text);
    return true;
  }
  const char *value = *equals ? equals + 1 : flag->implied ? flag->implied : *++*cursor;
  if (!value) return report_error("'%s' needs a value: %s", (*cursor)[-1], flag->syntax);
  if (!*value && flag->implied) value = flag->implied;
  return set_flag(flag, value, (char *)options + flag->offset) ||
         report_error("'--%s' takes %s, not '%s'", flag->name, flag->syntax ? flag->syntax : "true|false", value);
}

static bool set_input(CommonOptions *options, const char *path) {
  if (options->input) return report_error("there can be one input, but got '%s' and '%s'", options->input, path);
  options->input = path;
  return true;
}

bool flags_parse(Flags flags, CommonOptions *options, int count, char **arguments, Words *others) {
  setvbuf(stderr, NULL, _IOLBF, 0);
  bool flags_ended = false;
  char **words = arguments_expand(count, arguments);
  if (!words) return false;
  for (char **cursor = words; *cursor; cursor++) {
    bool is_flag = !flags_ended && (*cursor)[0] == '-' && (*cursor)[1];
    if (is_flag && !strcmp(*cursor, "--"))
      flags_ended = true;
    else if (!(is_flag ? parse_flag(flags, options, &cursor, others) : set_input(options, *cursor)))
      return false;
    if (options->color != COLOR_AUTOMATIC) report_set_color(options->color);
  }
  if (!options->input) options->input = "-";
  if (options->only_errors) options->verbosity = SHOW_ERRORS;
  return true;
}

bool options_hide(const CommonOptions *options, MlirDiagnosticSeverity severity) {
  return (severity == MlirDiagnosticWarning && options->verbosity < SHOW_WARNINGS) ||
         (severity == MlirDiagnosticRemark && options->verbosity < SHOW_REMARKS) ||
         (severity == MlirDiagnosticNote && options->hide_notes);
}

void indent_help(int column) {
  enum { DESCRIPTION_COLUMN = 38 };
  if (column + 2 > DESCRIPTION_COLUMN) {
    column = 0;
    putchar('\n');
  }
  printf("%*s", DESCRIPTION_COLUMN - column, "");
}

void flags_print(Flags flags) {
  for (const Flag *flag = flags.items; flag < flags.items + flags.count; flag++) {
    if (flag->kind == HEADING) {
      printf("\n%s:\n", flag->help);
      continue;
    }
    int column = printf("  %s%s", flag->name[1] ? "--" : "-", flag->name);
    if (flag->syntax) column += printf(flag->implied ? "[=%s]" : flag->name[1] ? "=%s" : " %s", flag->syntax);
    indent_help(column);
    puts(flag->help);
  }
}

void print_version(void) { printf("%s " MLIRC_VERSION ", compatible with MLIR 22.1\n", tool_name); }

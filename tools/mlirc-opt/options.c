// The command line: the table of flags, and how their values are read.
#include "options.h"

#include "help.h"
#include "pipeline.h"
#include "report.h"

#include <errno.h>
#include <mlir-c/PassRegistry.h>
#include <mlir-c/Plugin.h>
#include <mlir-c/Timing.h>
#include <stdlib.h>
#include <strings.h>

#define DEFAULT_MARKER "// -----"

typedef enum FlagKind { HEADING, SWITCH, STRING, NUMBER, CHOICE, WORDS } FlagKind;

typedef struct Flag {
  const char *name;
  FlagKind kind;
  size_t offset;
  const char *syntax; // Of the value; for a CHOICE, its words between bars.
  const char *help;
  const char *implied; // The value if none is given. Without one, the next argument is the value.
} Flag;

#define FLAG(name, kind, field, syntax, ...) {name, kind, offsetof(Options, field), syntax, .help = __VA_ARGS__}
#define ON_OFF(name, field, help) {name, SWITCH, offsetof(Options, field), NULL, help, "true"}
#define SECTION(title) {"", HEADING, .help = title}

static const Flag flags[] = {
    SECTION("Input and output"),
    FLAG("o", STRING, output, "<file>", "Write to this file, and only if there is no error"),
    ON_OFF("allow-unregistered-dialect", allow_unregistered, "Accept the generic form of unknown dialects"),
    ON_OFF("no-implicit-module", no_implicit_module, "Do not wrap the input in a module"),
    FLAG("split-input-file", STRING, split_marker, "<marker>", "Process the parts between '" DEFAULT_MARKER "' apart",
         DEFAULT_MARKER),
    FLAG("output-split-marker", STRING, output_split_marker, "<marker>", "Write this line between the parts"),
    ON_OFF("emit-bytecode", emit_bytecode, "Write bytecode"),
    FLAG("emit-bytecode-version", NUMBER, bytecode_version, "<0-6>", "The version of the bytecode (default: 6)"),
    ON_OFF("elide-resource-data-from-bytecode", elide_resource_data, "Leave the data of resources out of bytecode"),
    ON_OFF("verify-roundtrip", verify_roundtrip, "Check that the input, as text and as bytecode, reads back the same"),
    ON_OFF("mlir-very-unsafe-disable-verifier-on-parsing", skip_verifying_input, "Do not verify the input"),

    SECTION("Adding dialects and passes"),
    FLAG("load-dialect-plugin", WORDS, plugins, "<file>", "Load the dialects and passes of a plugin"),
    FLAG("load-pass-plugin", WORDS, plugins, "<file>", "The same"),
    FLAG("irdl-file", STRING, irdl_file, "<file>", "Load the dialects that this IRDL file defines"),

    SECTION("Running passes"),
    FLAG("pass-pipeline", STRING, pipeline, "<text>", "Run a pipeline, such as 'builtin.module(func.func(cse))'"),
    ON_OFF("verify-each", verify_each, "Verify the IR after each pass (the default)"),
    ON_OFF("dump-pass-pipeline", dump_pipeline, "Show the pipeline before it runs"),
    ON_OFF("mlir-disable-threading", disable_threading, "Turn the context's threading off"),

    SECTION("Printing"),
    ON_OFF("mlir-print-op-generic", generic, "Print operations in generic form"),
    ON_OFF("mlir-print-debuginfo", debug_info, "Print locations"),
    ON_OFF("mlir-pretty-debuginfo", pretty_debug_info, "Print locations in a short form that does not parse"),
    ON_OFF("mlir-print-local-scope", local_scope, "Print no aliases"),
    ON_OFF("mlir-print-assume-verified", assume_verified, "Print the custom form without verifying first"),
    ON_OFF("mlir-print-skip-regions", skip_regions, "Leave out the contents of regions"),
    ON_OFF("mlir-print-unique-ssa-ids", unique_ids, "Never use a value's name again in another region"),
    ON_OFF("mlir-print-value-users", value_users, "List the users of each value in a comment"),
    ON_OFF("mlir-use-nameloc-as-prefix", name_locations, "Name values after their name locations"),
    FLAG("mlir-print-elementsattrs-with-hex-if-larger", NUMBER, hex_elements, "<count>|-1",
         "Print more elements than this in hexadecimal (default: 100)"),
    FLAG("mlir-elide-elementsattrs-if-larger", NUMBER, elide_elements, "<count>", "Leave out more elements than this"),
    FLAG("mlir-elide-resource-strings-if-larger", NUMBER, elide_resources, "<count>",
         "Leave out resources with more characters than this"),

    SECTION("Watching passes, on standard error"),
    FLAG("mlir-print-ir-before", WORDS, print_before, "<pass>,...", "Print the IR before these passes"),
    FLAG("mlir-print-ir-after", WORDS, print_after, "<pass>,...", "Print the IR after these passes"),
    ON_OFF("mlir-print-ir-before-all", print_before_all, "Print the IR before each pass"),
    ON_OFF("mlir-print-ir-after-all", print_after_all, "Print the IR after each pass"),
    ON_OFF("mlir-print-ir-after-change", print_on_change, "Of the printings after passes, keep those with a change"),
    ON_OFF("mlir-print-ir-after-failure", print_on_failure, "Print the IR after a pass only if it fails"),
    ON_OFF("mlir-print-ir-module-scope", print_module_scope, "Print the whole top-level operation each time"),
    FLAG("mlir-print-ir-tree-dir", STRING, print_directory, "<folder>", "Print to a tree of files in this folder"),
    ON_OFF("mlir-timing", timing, "Report the time of parsing, each pass and printing"),
    FLAG("mlir-timing-display", CHOICE, timing_mode, "list|tree", "The layout of the times (default: tree)"),
    FLAG("mlir-output-format", CHOICE, timing_format, "text|json", "The format of the times (default: text)"),
    ON_OFF("mlir-pass-statistics", statistics, "Report what each pass counted"),
    FLAG("mlir-pass-statistics-display", CHOICE, statistics_mode, "list|pipeline",
         "The layout of the counts (default: pipeline)"),

    SECTION("Diagnostics"),
    FLAG("verify-diagnostics", CHOICE, verify_diagnostics, "all|only-expected",
         "Succeed if the diagnostics are those that expected-* comments name", "all"),
    FLAG("mlir-diagnostic-verbosity-level", CHOICE, verbosity, "errors|warnings|remarks",
         "The mildest diagnostics to show (default: remarks)"),
    ON_OFF("mlir-disable-diagnostic-notes", hide_notes, "Show no notes"),
    ON_OFF("mlir-print-op-on-diagnostic", print_op_on_diagnostic, "Show the operation in a note (the default)"),
    FLAG("color", CHOICE, color, "false|true", "Use colour (default: on a terminal, unless NO_COLOR is set)", "true"),

    SECTION("Information"),
    ON_OFF("show-dialects", show_dialects, "List the dialects"),
    ON_OFF("list-passes", list_passes, "List the passes and their options"),
    ON_OFF("version", version, "Show the version"),
    ON_OFF("help", help, "Show this text"),
    ON_OFF("h", help, "The same"),
};

static const char upstream_only_flags[] =
    "log-actions-to|log-mlir-actions-filter|mlir-debug-counter|mlir-enable-debugger-hook|"
    "mlir-generate-reproducer|mlir-pass-pipeline-crash-reproducer|mlir-pass-pipeline-local-reproducer|"
    "mlir-print-debug-counter|mlir-print-stacktrace-on-diagnostic|remark-format|remark-policy|remarks-filter|"
    "remarks-filter-analyse|remarks-filter-failed|remarks-filter-missed|remarks-filter-passed|remarks-output-file|"
    "run-reproducer";

static const Options defaults = {
    .output = "-",
    .output_split_marker = DEFAULT_MARKER,
    .verify_each = true,
    .elide_elements = LIMIT_UNSET,
    .elide_resources = LIMIT_UNSET,
    .hex_elements = LIMIT_UNSET,
    .bytecode_version = LIMIT_UNSET,
    .print_directory = "",
    .timing_mode = MLIR_PASS_DISPLAY_MODE_PIPELINE,
    .timing_format = MlircTimingFormatText,
    .statistics_mode = MLIR_PASS_DISPLAY_MODE_PIPELINE,
    .verify_diagnostics = VERIFY_OFF,
    .verbosity = SHOW_REMARKS,
    .color = COLOR_AUTOMATIC,
    .print_op_on_diagnostic = true,
};

// The position of `word` among words between bars, or -1.
static int find_choice(const char *choices, MlirStringRef word) {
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

// Stores a flag's value in its field, if it is one that the flag takes.
static bool set_flag(const Flag *flag, const char *value, void *field) {
  switch (flag->kind) {
  case SWITCH: {
    int position = find_choice("false|true|0|1", ref(value));
    *(bool *)field = position % 2;
    return position >= 0;
  }
  case NUMBER: return parse_number(flag, value, field);
  case CHOICE: return (*(int *)field = find_choice(flag->syntax, ref(value))) >= 0;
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
static const char *nearest_flag(MlirStringRef name) {
  const char *nearest = NULL;
  size_t least = name.length / 3 + 1;
  for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
    bool lacks_prefix = !strncmp(flag->name, "mlir-", 5) && mlirStringRefEqual(name, ref(flag->name + 5));
    size_t distance = lacks_prefix ? 0 : edit_distance(name, flag->name);
    if (flag->kind != HEADING && distance < least) least = distance, nearest = flag->name;
  }
  return nearest;
}

static bool reject_flag(MlirStringRef name) {
  int length = (int)name.length;
  if (find_choice(upstream_only_flags, name) >= 0)
    return report_error("'--%.*s' is a flag of upstream's mlir-opt that mlirc-opt does not have", length, name.data);
  const char *nearest = nearest_flag(name);
  if (nearest) return report_error("unknown flag '--%.*s'; did you mean '--%s'?", length, name.data, nearest);
  char *cause = pipeline_explain_missing_pass(name);
  report_error("unknown flag '--%.*s': %s", length, name.data, cause);
  free(cause);
  return false;
}

static const Flag *find_flag(MlirStringRef name) {
  for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++)
    if (flag->kind != HEADING && mlirStringRefEqual(name, ref(flag->name))) return flag;
  return NULL;
}

// flag ::= (`-` | `--`) name (`=` value)?
// `*cursor` is at the flag, and moves on if the next argument is its value.
static bool parse_flag(Options *options, char ***cursor) {
  const char *text = **cursor + ((**cursor)[1] == '-' ? 2 : 1), *equals = strchrnul(text, '=');
  MlirStringRef name = mlirStringRefCreate(text, equals - text);
  const Flag *flag = find_flag(name);
  if (!flag) {
    APPEND(options->pass_flags.items, options->pass_flags.count, text);
    return true;
  }
  const char *value = *equals ? equals + 1 : flag->implied ? flag->implied : *++*cursor;
  if (!value) return report_error("'%s' needs a value: %s", (*cursor)[-1], flag->syntax);
  if (!*value && flag->implied) value = flag->implied;
  return set_flag(flag, value, (char *)options + flag->offset) ||
         report_error("'--%s' takes %s, not '%s'", flag->name, flag->syntax ? flag->syntax : "true|false", value);
}

static bool set_input(Options *options, const char *path) {
  if (options->input) return report_error("there can be one input, but got '%s' and '%s'", options->input, path);
  options->input = path;
  return true;
}

static void report_plugin_error(MlirStringRef message, void *unused) {
  (void)unused;
  report_error("%.*s", (int)message.length, message.data);
}

// Plugins come first, since they may bring the passes that other flags name.
static bool resolve_pass_flags(const Options *options, MlirDialectRegistry registry) {
  for (size_t i = 0; i < options->plugins.count; i++)
    if (mlirLogicalResultIsFailure(
            mlircLoadPlugin(ref(options->plugins.items[i]), registry, report_plugin_error, NULL)))
      return false;
  for (size_t i = 0; i < options->pass_flags.count; i++) {
    MlirStringRef name = mlirStringRefCreate(options->pass_flags.items[i], strcspn(options->pass_flags.items[i], "="));
    if (mlircPassInfoIsNull(mlircPassRegistryLookup(name))) return reject_flag(name);
  }
  return true;
}

bool options_parse(Options *options, int count, char **arguments, MlirDialectRegistry registry) {
  *options = defaults;
  bool flags_ended = false;
  for (char **cursor = arguments + 1; cursor < arguments + count; cursor++) {
    bool is_flag = !flags_ended && (*cursor)[0] == '-' && (*cursor)[1];
    if (is_flag && !strcmp(*cursor, "--"))
      flags_ended = true;
    else if (!(is_flag ? parse_flag(options, &cursor) : set_input(options, *cursor)))
      return false;
    if (options->color != COLOR_AUTOMATIC) report_set_color(options->color);
  }
  if (!resolve_pass_flags(options, registry)) return false;
  if (options->bytecode_version != LIMIT_UNSET && !options->emit_bytecode)
    return report_error("'--emit-bytecode-version' needs '--emit-bytecode'");
  if (!options->input) options->input = "-";
  if (options->pipeline && options->pass_flags.count)
    return report_error("'--pass-pipeline' cannot be combined with the flag of a pass; move '--%s' into the pipeline",
                        options->pass_flags.items[0]);
  return true;
}

void options_free(Options *options) {
  free(options->pass_flags.items);
  free(options->plugins.items);
  free(options->print_before.items);
  free(options->print_after.items);
}

bool options_hide(const Options *options, MlirDiagnosticSeverity severity) {
  return (severity == MlirDiagnosticWarning && options->verbosity < SHOW_WARNINGS) ||
         (severity == MlirDiagnosticRemark && options->verbosity < SHOW_REMARKS) ||
         (severity == MlirDiagnosticNote && options->hide_notes);
}

void options_print_flags(void) {
  for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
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

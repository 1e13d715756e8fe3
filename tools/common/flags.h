// Command lines: tables of flags, and the options that all tools have.
#pragma once

#include "common.h"

#include <mlir-c/Diagnostics.h>
#include <mlir-c/Timing.h>
#include <stddef.h>

typedef struct Words {
  const char **items;
  size_t count;
} Words;

// The values of flags that choose among words. Each enum is in the order of its flag's choices.
enum { VERIFY_OFF = -1, VERIFY_ALL, VERIFY_ONLY_EXPECTED };
enum { SHOW_ERRORS, SHOW_WARNINGS, SHOW_REMARKS };
enum { COLOR_AUTOMATIC = -1 };
enum { LIMIT_UNSET = -2 };

typedef struct PrintOptions {
  bool generic, debug_info, pretty_debug_info, local_scope, assume_verified, skip_regions;
  bool unique_ids, value_users, name_locations;
  int64_t elide_elements, elide_resources, hex_elements;
} PrintOptions;

// The first member of each tool's `Options`, as `common`. Strings point into the arguments.
typedef struct CommonOptions {
  const char *input, *output, *split_marker, *output_split_marker;
  bool allow_unregistered, no_implicit_module, skip_verifying_input, disable_threading, assume_like_mlir;
  int verify_diagnostics, verbosity, color;
  bool only_errors, hide_notes, print_op_on_diagnostic, print_stack_trace;
  PrintOptions print;
  bool timing;
  int timing_mode, timing_format;
  bool help, version;
} CommonOptions;

#define COMMON_DEFAULTS                                                                                                \
  {.output = "-",                                                                                                      \
   .output_split_marker = DEFAULT_MARKER,                                                                              \
   .verify_diagnostics = VERIFY_OFF,                                                                                   \
   .verbosity = SHOW_REMARKS,                                                                                          \
   .color = COLOR_AUTOMATIC,                                                                                           \
   .print = {.elide_elements = LIMIT_UNSET, .elide_resources = LIMIT_UNSET, .hex_elements = LIMIT_UNSET},              \
   .timing_mode = MLIR_PASS_DISPLAY_MODE_PIPELINE,                                                                     \
   .timing_format = MlircTimingFormatText,                                                                             \
   .print_op_on_diagnostic = true}

// Whether the flags say not to show diagnostics of this severity.
bool options_hide(const CommonOptions *options, MlirDiagnosticSeverity severity);

#define DEFAULT_MARKER "// -----"

// An OVERRIDE is a switch that is an int, and so can also be unset.
typedef enum FlagKind { HEADING, SWITCH, OVERRIDE, STRING, NUMBER, CHOICE, WORDS } FlagKind;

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

#define INPUT_FLAGS                                                                                                    \
  ON_OFF("allow-unregistered-dialect", common.allow_unregistered, "Accept the generic form of unknown dialects"),      \
      ON_OFF("no-implicit-module", common.no_implicit_module, "Do not wrap the input in a module")
#define OUTPUT_FLAGS                                                                                                   \
  FLAG("o", STRING, common.output, "<file>", "Write to this file, and only if there is no error"),                     \
      FLAG("split-input-file", STRING, common.split_marker, "<marker>",                                                \
           "Process the parts between '" DEFAULT_MARKER "' apart", DEFAULT_MARKER),                                    \
      FLAG("output-split-marker", STRING, common.output_split_marker, "<marker>", "Write this line between the parts")
#define ASSUME_FLAG                                                                                                    \
  ON_OFF("assume-like-mlir", common.assume_like_mlir,                                                                  \
         "Assume distinct memref arguments, no negative index arguments, 32-bit sizes, harmless unknown ops")
#define VERIFY_FLAG                                                                                                    \
  FLAG("verify-diagnostics", CHOICE, common.verify_diagnostics, "all|only-expected",                                   \
       "Succeed if the diagnostics are those that expected-* comments name", "all")
#define PRINT_FLAGS                                                                                                    \
  ON_OFF("mlir-print-op-generic", common.print.generic, "Print operations in generic form"),                           \
      ON_OFF("mlir-print-debuginfo", common.print.debug_info, "Print locations"),                                      \
      ON_OFF("mlir-pretty-debuginfo", common.print.pretty_debug_info,                                                  \
             "Print locations in a short form that does not parse"),                                                   \
      ON_OFF("mlir-print-local-scope", common.print.local_scope, "Print no aliases"),                                  \
      ON_OFF("mlir-print-assume-verified", common.print.assume_verified,                                               \
             "Print the custom form without verifying first"),                                                         \
      ON_OFF("mlir-print-skip-regions", common.print.skip_regions, "Leave out the contents of regions"),               \
      ON_OFF("mlir-print-unique-ssa-ids", common.print.unique_ids,                                                     \
             "Never use a value's name again in another region"),                                                      \
      ON_OFF("mlir-print-value-users", common.print.value_users, "List the users of each value in a comment"),         \
      ON_OFF("mlir-use-nameloc-as-prefix", common.print.name_locations, "Name values after their name locations"),     \
      FLAG("mlir-print-elementsattrs-with-hex-if-larger", NUMBER, common.print.hex_elements, "<count>|-1",             \
           "Print more elements than this in hexadecimal (default: 100)"),                                             \
      FLAG("mlir-elide-elementsattrs-if-larger", NUMBER, common.print.elide_elements, "<count>",                       \
           "Leave out more elements than this"),                                                                       \
      FLAG("mlir-elide-resource-strings-if-larger", NUMBER, common.print.elide_resources, "<count>",                   \
           "Leave out resources with more characters than this")
#define TIMING_FLAGS                                                                                                   \
  ON_OFF("mlir-timing", common.timing, "Report the time of each step"),                                                \
      FLAG("mlir-timing-display", CHOICE, common.timing_mode, "list|tree", "The layout of the times (default: tree)"), \
      FLAG("mlir-output-format", CHOICE, common.timing_format, "text|json", "The format of the times (default: text)")
#define THREADING_FLAG ON_OFF("mlir-disable-threading", common.disable_threading, "Turn the context's threading off")
#define COLOR_FLAG                                                                                                     \
  FLAG("color", OVERRIDE, common.color, "false|true", "Use colour (default: on a terminal, unless NO_COLOR is set)",   \
       "true")
#define DIAGNOSTIC_FLAGS                                                                                               \
  ON_OFF("mlir-print-op-on-diagnostic", common.print_op_on_diagnostic, "Show the operation in a note (the default)"),  \
      ON_OFF("mlir-print-stacktrace-on-diagnostic", common.print_stack_trace, "Show the tool's call stack in a note"), \
      COLOR_FLAG
#define HELP_FLAGS                                                                                                     \
  ON_OFF("version", common.version, "Show the version"), ON_OFF("help", common.help, "Show this text"),                \
      ON_OFF("h", common.help, "The same")

typedef struct Flags {
  const Flag *items;
  size_t count;
} Flags;

#define FLAGS(table) ((Flags){table, COUNT_OF(table)})

// Reads the arguments into the tool's options, or reports the first fault in them. Flags that the table lacks go to
// `others` without their dashes or, if that is null, are faults.
bool flags_parse(Flags flags, CommonOptions *options, int count, char **arguments, Words *others);
// Reports an unknown flag: with the one that it is likely a slip for, else with the cause. Returns false.
bool flags_reject(Flags flags, MlirStringRef name, const char *cause);
// The position of `word` among words between bars, or -1.
int find_choice(const char *choices, MlirStringRef word);

// The flags' part of --help.
void flags_print(Flags flags);
// Moves from `column` to the column of descriptions, on a new line if there is no room on this one.
void indent_help(int column);
void print_version(void);

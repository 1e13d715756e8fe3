// Command lines: tables of flags, and the options that all tools have.
#pragma once

#include "common.h"

#include <mlir-c/Diagnostics.h>
#include <stddef.h>

typedef struct Words {
  const char **items;
  size_t count;
} Words;

// The values of flags that choose among words. Each enum is in the order of its flag's choices.
enum { VERIFY_OFF = -1, VERIFY_ALL, VERIFY_ONLY_EXPECTED };
enum { SHOW_ERRORS, SHOW_WARNINGS, SHOW_REMARKS };
enum { COLOR_AUTOMATIC = -1 };

// The first member of each tool's `Options`, as `common`. Strings point into the arguments.
typedef struct CommonOptions {
  const char *input, *output, *split_marker, *output_split_marker;
  bool allow_unregistered, no_implicit_module, skip_verifying_input, disable_threading, assume_like_mlir;
  int verify_diagnostics, verbosity, color;
  bool hide_notes, print_op_on_diagnostic;
  bool help, version;
} CommonOptions;

#define COMMON_DEFAULTS                                                                                                \
  {.output = "-",                                                                                                      \
   .output_split_marker = DEFAULT_MARKER,                                                                              \
   .verify_diagnostics = VERIFY_OFF,                                                                                   \
   .verbosity = SHOW_REMARKS,                                                                                          \
   .color = COLOR_AUTOMATIC,                                                                                           \
   .print_op_on_diagnostic = true}

// Whether the flags say not to show diagnostics of this severity.
bool options_hide(const CommonOptions *options, MlirDiagnosticSeverity severity);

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

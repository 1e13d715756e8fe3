// The command line: the table of flags, and those that name passes.
#include "options.h"

#include "common/plugins.h"
#include "common/report.h"
#include "pipeline.h"

#include <mlir-c/PassRegistry.h>
#include <stdlib.h>

static const Flag flags[] = {
    SECTION("Input and output"),
    OUTPUT_FLAGS,
    INPUT_FLAGS,
    ON_OFF("emit-bytecode", emit_bytecode, "Write bytecode"),
    FLAG("emit-bytecode-version", NUMBER, bytecode_version, "<0-6>", "The version of the bytecode (default: 6)"),
    ON_OFF("elide-resource-data-from-bytecode", elide_resource_data, "Leave the data of resources out of bytecode"),
    ON_OFF("verify-roundtrip", verify_roundtrip, "Check that the input, as text and as bytecode, reads back the same"),
    ON_OFF("mlir-very-unsafe-disable-verifier-on-parsing", common.skip_verifying_input, "Do not verify the input"),

    SECTION("Adding dialects and passes"),
    FLAG("load-dialect-plugin", WORDS, plugins, "<file>", "Load the dialects and passes of a plugin"),
    FLAG("load-pass-plugin", WORDS, plugins, "<file>", "The same"),
    FLAG("irdl-file", STRING, irdl_file, "<file>", "Load the dialects that this IRDL file defines"),

    SECTION("Running passes"),
    FLAG("pass-pipeline", STRING, pipeline, "<text>", "Run a pipeline, such as 'builtin.module(func.func(cse))'"),
    FLAG("p", STRING, pipeline, "<text>", "The same"),
    ASSUME_FLAG,
    ON_OFF("verify-each", verify_each, "Verify the IR after each pass (the default)"),
    ON_OFF("dump-pass-pipeline", dump_pipeline, "Show the pipeline before it runs"),
    THREADING_FLAG,

    SECTION("Printing"),
    PRINT_FLAGS,

    SECTION("Watching passes, on standard error"),
    FLAG("debug-only", WORDS, debug_only, "patterns", "Name each pattern that is applied or undone"),
    FLAG("mlir-print-ir-before", WORDS, print_before, "<pass>,...", "Print the IR before these passes"),
    FLAG("mlir-print-ir-after", WORDS, print_after, "<pass>,...", "Print the IR after these passes"),
    ON_OFF("mlir-print-ir-before-all", print_before_all, "Print the IR before each pass"),
    ON_OFF("mlir-print-ir-after-all", print_after_all, "Print the IR after each pass"),
    ON_OFF("mlir-print-ir-after-change", print_on_change, "Of the printings after passes, keep those with a change"),
    ON_OFF("mlir-print-ir-after-failure", print_on_failure, "Print the IR after a pass only if it fails"),
    ON_OFF("mlir-print-ir-module-scope", print_module_scope, "Print the whole top-level operation each time"),
    FLAG("mlir-print-ir-tree-dir", STRING, print_directory, "<folder>", "Print to a tree of files in this folder"),
    TIMING_FLAGS,
    ON_OFF("mlir-pass-statistics", statistics, "Report what each pass counted"),
    FLAG("mlir-pass-statistics-display", CHOICE, statistics_mode, "list|pipeline",
         "The layout of the counts (default: pipeline)"),

    SECTION("Diagnostics"),
    VERIFY_FLAG,
    FLAG("mlir-diagnostic-verbosity-level", CHOICE, common.verbosity, "errors|warnings|remarks",
         "The mildest diagnostics to show (default: remarks)"),
    ON_OFF("mlir-disable-diagnostic-notes", common.hide_notes, "Show no notes"),
    DIAGNOSTIC_FLAGS,

    SECTION("Information"),
    ON_OFF("show-dialects", show_dialects, "List the dialects"),
    ON_OFF("list-passes", list_passes, "List the passes and their options"),
    HELP_FLAGS,
};

static const char upstream_only_flags[] =
    "log-actions-to|log-mlir-actions-filter|mlir-debug-counter|mlir-enable-debugger-hook|"
    "mlir-generate-reproducer|mlir-pass-pipeline-crash-reproducer|mlir-pass-pipeline-local-reproducer|"
    "mlir-print-debug-counter|remark-format|remark-policy|remarks-filter|"
    "remarks-filter-analyse|remarks-filter-failed|remarks-filter-missed|remarks-filter-passed|remarks-output-file|"
    "run-reproducer";

static const Options defaults = {
    .common = COMMON_DEFAULTS,
    .verify_each = true,
    .bytecode_version = LIMIT_UNSET,
    .print_directory = "",
    .statistics_mode = MLIR_PASS_DISPLAY_MODE_PIPELINE,

};

static bool reject_flag(MlirStringRef name) {
  if (find_choice(upstream_only_flags, name) >= 0)
    return report_error("'--%.*s' is a flag of upstream's mlir-opt that mlirc-opt does not have", (int)name.length,
                        name.data);
  char *cause = pipeline_explain_missing_pass(name);
  flags_reject(FLAGS(flags), name, cause);
  free(cause);
  return false;
}

// Plugins come first, since they may bring the passes that other flags name.
static bool resolve_pass_flags(const Options *options, MlirDialectRegistry registry) {
  if (!load_plugins(options->plugins, registry)) return false;
  for (size_t i = 0; i < options->pass_flags.count; i++) {
    MlirStringRef name = mlirStringRefCreate(options->pass_flags.items[i], strcspn(options->pass_flags.items[i], "="));
    if (mlircPassInfoIsNull(mlircPassRegistryLookup(name))) return reject_flag(name);
  }
  return true;
}

bool options_parse(Options *options, int count, char **arguments, MlirDialectRegistry registry) {
  *options = defaults;
  if (!flags_parse(FLAGS(flags), &options->common, count, arguments, &options->pass_flags)) return false;
  if (!resolve_pass_flags(options, registry)) return false;
  if (options->bytecode_version != LIMIT_UNSET && !options->emit_bytecode)
    return report_error("'--emit-bytecode-version' needs '--emit-bytecode'");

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
  free(options->debug_only.items);
}

void options_print_flags(void) { flags_print(FLAGS(flags)); }

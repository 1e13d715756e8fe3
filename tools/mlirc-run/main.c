// mlirc-run: compiles MLIR for this processor and runs it, with the flags of upstream's mlir-runner.
#include "common/plugins.h"
#include "run.h"

#include <mlir-c/RegisterEverything.h>
#include <stdlib.h>

const char tool_name[] = "mlirc-run";

static const Flag flags[] = {
    SECTION("Running"),
    FLAG("e", STRING, entry, "<function>", "The function to call, which takes no arguments (default: main)"),
    FLAG("entry-point-result", CHOICE, result, RESULT_CHOICES, "Insist on this type of result"),
    FLAG("shared-libs", WORDS, libraries, "<file>,...", "Look in these libraries for what the module declares"),
    SECTION("Compiling"),
    ON_OFF("O0", levels[0], "Do not optimize (the default)"),
    ON_OFF("O1", levels[1], "Optimize a little"),
    ON_OFF("O2", levels[2], "Optimize"),
    ON_OFF("O3", levels[3], "Optimize the most"),
    ASSUME_FLAG,
    ON_OFF("dump-object-file", dump_object, "Write the compiled code as an object file"),
    FLAG("object-filename", STRING, object_file, "<file>", "Its name (default: that of the input, with '.o')"),
    SECTION("Input and diagnostics"),
    INPUT_FLAGS,
    FLAG("load-dialect-plugin", WORDS, plugins, "<file>", "Load the dialects of a plugin, with their lowerings"),
    COLOR_FLAG,
    SECTION("Information"),
    ON_OFF("host-supports-jit", ask_for_jit, "Print whether code can run here"),
    HELP_FLAGS,
};

static bool run(const Options *options) {
  if (options->common.help) {
    puts("Usage: mlirc-run [FLAGS] [FILE]\n\n"
         "Compiles the MLIR in FILE or standard input, calls a function of it and prints its result.\n"
         "Dialects other than llvm go through the pipeline lower-to-llvm first. Helpers such as printMemrefF32 are\n"
         "built in. This needs libLLVM, which the variable MLIRC_LIBLLVM can name.");
    flags_print(FLAGS(flags));
    return true;
  }
  if (options->common.version) {
    print_version();
    return true;
  }
  if (options->ask_for_jit) return puts(can_run_code() ? "true" : "false") >= 0;
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  bool ok =
      load_plugins(options->plugins, registry) && job_run((Job){&options->common, registry, .process = run_module});
  mlirDialectRegistryDestroy(registry);
  return ok;
}

int main(int argc, char **argv) {
  Options options = {.common = COMMON_DEFAULTS, .entry = "main", .result = RESULT_AS_DECLARED};
  bool ok = flags_parse(FLAGS(flags), &options.common, argc, argv, NULL) && run(&options);
  free(options.libraries.items);
  free(options.plugins.items);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

// mlirc-translate: writes the llvm dialect as LLVM IR, with the flags of upstream's mlir-translate.
#include "common/job.h"
#include "common/report.h"

#include <mlir-c/RegisterEverything.h>
#include <mlir-c/Target/LLVMIR.h>
#include <stdlib.h>

const char tool_name[] = "mlirc-translate";

typedef struct Options {
  CommonOptions common;
  bool to_llvm_ir;
} Options;

static const Flag flags[] = {
    SECTION("Translations"),
    ON_OFF("mlir-to-llvmir", to_llvm_ir, "From the llvm dialect to the text of LLVM IR"),
    SECTION("Input and output"),
    OUTPUT_FLAGS,
    INPUT_FLAGS,
    THREADING_FLAG,
    TIMING_FLAGS,
    SECTION("Diagnostics"),
    VERIFY_FLAG,
    ON_OFF("error-diagnostics-only", common.only_errors, "Show, and verify, nothing milder than errors"),
    DIAGNOSTIC_FLAGS,
    SECTION("Printing MLIR, which LLVM IR is not affected by"),
    PRINT_FLAGS,
    SECTION("Information"),
    HELP_FLAGS,
};

static bool translate(const Job *job, MlirStringRef part) {
  MlirContext context = job_create_context(job);
  MlirOperation module = job_parse(job, context, part);
  job_start_timer(job, "Output");
  char *text = module.ptr ? mlirTranslateModuleToLLVMIRToString(module) : NULL;
  job_stop_timer(job);
  bool ok = text;
  if (ok) fputs(text, job->output);
  free(text);
  if (module.ptr) mlirOperationDestroy(module);
  mlirContextDestroy(context);
  return ok;
}

static bool run(const Options *options) {
  if (options->common.help) {
    puts("Usage: mlirc-translate --mlir-to-llvmir [FLAGS] [FILE]\n\n"
         "Reads MLIR of the llvm dialect from FILE or standard input, and writes it as LLVM IR.\n"
         "That needs no LLVM. 'mlirc-opt --lower-to-llvm' converts other dialects first.");
    flags_print(FLAGS(flags));
    return true;
  }
  if (options->common.version) {
    print_version();
    return true;
  }
  if (!options->to_llvm_ir) return report_error("name the translation: '--mlir-to-llvmir'");
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  bool ok = job_run((Job){&options->common, registry, .process = translate});
  mlirDialectRegistryDestroy(registry);
  return ok;
}

int main(int argc, char **argv) {
  Options options = {.common = COMMON_DEFAULTS};
  return flags_parse(FLAGS(flags), &options.common, argc, argv, NULL) && run(&options) ? EXIT_SUCCESS : EXIT_FAILURE;
}

// mlirc-opt: reads MLIR, runs passes on it and prints it, with the flags of upstream's mlir-opt.
#include "help.h"
#include "process.h"

#include <mlir-c/Debug.h>
#include <mlir-c/RegisterEverything.h>
#include <stdlib.h>

const char tool_name[] = "mlirc-opt";

static bool run(const Options *options, MlirDialectRegistry registry) {
  if (help_answer(options, registry)) return true;
  if (!process_check_flags(options)) return false;
  mlirSetGlobalDebugTypes(options->debug_only.items, (intptr_t)options->debug_only.count);
  mlirEnableGlobalDebug(options->debug_only.count != 0);
  return job_run((Job){&options->common, registry, .process = process_part});
}

int main(int argc, char **argv) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirRegisterAllPasses();
  Options options;
  bool ok = options_parse(&options, argc, argv, registry) && run(&options, registry);
  options_free(&options);
  mlirDialectRegistryDestroy(registry);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

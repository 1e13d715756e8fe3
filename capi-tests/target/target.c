// What the tests of the exporter and the engine share.
#include "target.h"

#include <dlfcn.h>
#include <mlir-c/Hooks.h>
#include <stdio.h>

void target_start(void) {
  fixture_start();
  mlircSetMisuseHook(collect, NULL, NULL);
}

void *llvm_function(const char *name) {
  void *library = dlopen("libLLVM.so.22.1", RTLD_LAZY);
  cr_assert(library != NULL, "%s", dlerror());
  return dlsym(library, name);
}

const char *file_text(const char *path) {
  FILE *file = fopen(path, "rb");
  cr_assert(file != NULL, "cannot read %s", path);
  char piece[4096];
  for (size_t size = fread(piece, 1, sizeof piece, file); size; size = fread(piece, 1, sizeof piece, file))
    collect(mlirStringRefCreate(piece, size), NULL);
  fclose(file);
  return take_text();
}

MlirExecutionEngine try_create(const char *source, int level) {
  return mlirExecutionEngineCreate(mlirModuleFromOperation(parse(source)), level, 0, NULL, false, false);
}

MlirExecutionEngine create(const char *source, int level) {
  MlirExecutionEngine engine = try_create(source, level);
  cr_assert(!mlirExecutionEngineIsNull(engine), "%s", take_diagnostics());
  return engine;
}

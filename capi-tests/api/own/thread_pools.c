// Thread pools that mlirc did not make.
#include "support/fixture.h"

#include <mlir-c/Hooks.h>
#include <sys/mman.h>

SUITE(thread_pools);

Test(thread_pools, a_foreign_one_is_neither_read_nor_freed) {
  MlirLlvmThreadPool foreign = {mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)};
  mlirContextEnableMultithreading(context, true);
  unsigned usual = mlirContextGetNumThreads(context);
  mlirContextSetThreadPool(context, foreign);
  CHECK_SAME(mlirContextGetThreadPool(context), foreign);
  CHECK_INT(mlirContextGetNumThreads(context), usual);
  mlircSetMisuseHook(collect, NULL, NULL);
  mlirLlvmThreadPoolDestroy(foreign);
  CHECK_CONTAINS(take_text(), "is not from mlirLlvmThreadPoolCreate");
}

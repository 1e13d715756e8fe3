// Debug categories, which a release build of upstream's library ignores.
#include "support/fixture.h"

#include <mlir-c/Debug.h>

Test(debug, categories) {
  CHECK(mlirIsCurrentDebugType("anything"));
  mlirSetGlobalDebugType("a");
  CHECK(mlirIsCurrentDebugType("a") && !mlirIsCurrentDebugType("b"));
  mlirSetGlobalDebugTypes((const char *[]){"b", "c"}, 2);
  CHECK(!mlirIsCurrentDebugType("a") && mlirIsCurrentDebugType("b") && mlirIsCurrentDebugType("c"));
  mlirSetGlobalDebugTypes(NULL, 0);
  CHECK(mlirIsCurrentDebugType("a"));
}

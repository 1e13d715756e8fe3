// mlir-c/Debug.h.
#include "mlir-c/Debug.h"
#include "capi/wrap.h"
#include "support/debug.h"

void mlirEnableGlobalDebug(bool enable) { debug_is_on = enable; }
bool mlirIsGlobalDebugEnabled(void) { return debug_is_on; }

void mlirSetGlobalDebugType(const char *type) {
  if (NOT_NULL(NOTHING, type)) mlirSetGlobalDebugTypes(&type, 1);
}

void mlirSetGlobalDebugTypes(const char **types, intptr_t n) {
  if (!VALID_ARRAY(NOTHING, n, types)) return;
  for (int64_t i = 0; i < n; i++)
    if (!ENSURE(types[i], NOTHING, "'types[%ld]' is null", i)) return;
  debug_select(types, (size_t)n);
}

bool mlirIsCurrentDebugType(const char *type) { return NOT_NULL(NOTHING, type) && debug_is_selected(type); }

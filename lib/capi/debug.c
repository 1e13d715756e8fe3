// mlir-c/Debug.h.
#include "mlir-c/Debug.h"
#include "capi/wrap.h"

static atomic_bool debug_is_on;
static pthread_mutex_t categories_lock = PTHREAD_MUTEX_INITIALIZER;
static Buffer categories; // each name with its NUL

void mlirEnableGlobalDebug(bool enable) { debug_is_on = enable; }
bool mlirIsGlobalDebugEnabled(void) { return debug_is_on; }

void mlirSetGlobalDebugType(const char *type) {
  if (NOT_NULL(NOTHING, type)) mlirSetGlobalDebugTypes(&type, 1);
}

void mlirSetGlobalDebugTypes(const char **types, intptr_t n) {
  if (!VALID_ARRAY(NOTHING, n, types)) return;
  for (int64_t i = 0; i < n; i++)
    if (!ENSURE(types[i], NOTHING, "'types[%ld]' is null", i)) return;
  pthread_mutex_lock(&categories_lock);
  categories.size = 0;
  for (intptr_t i = 0; i < n; i++) buffer_format(&categories, "%s%c", types[i], 0);
  pthread_mutex_unlock(&categories_lock);
}

bool mlirIsCurrentDebugType(const char *type) {
  if (!NOT_NULL(NOTHING, type)) return false;
  pthread_mutex_lock(&categories_lock);
  bool is_selected = !categories.size;
  for (size_t at = 0; at < categories.size; at += strlen(categories.data + at) + 1)
    is_selected |= strcmp(categories.data + at, type) == 0;
  pthread_mutex_unlock(&categories_lock);
  return is_selected;
}

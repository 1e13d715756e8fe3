// Loads the plugins that flags name.
#include "plugins.h"

#include "report.h"

#include <mlir-c/Plugin.h>

static void report_plugin_error(MlirStringRef message, void *unused) {
  (void)unused;
  report_error("%.*s", (int)message.length, message.data);
}

bool load_plugins(Words paths, MlirDialectRegistry registry) {
  for (size_t i = 0; i < paths.count; i++)
    if (mlirLogicalResultIsFailure(mlircLoadPlugin(ref(paths.items[i]), registry, report_plugin_error, NULL)))
      return false;
  return true;
}

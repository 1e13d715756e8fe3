// Plugins. What one adds waits in its record until all of it has been checked.
#pragma once

#include "foreign/pass.h"
#include "mlir-c/Plugin.h"

typedef struct Plugin {
  const MlircPluginInfo *info;
  VEC(ForeignDialect *) dialects;
  VEC(ForeignPass *) passes;
  Buffer error; // the first fault
  bool has_failed;
  struct Plugin *next;
} Plugin;

// Records the reason, unless there is one, and returns false.
bool plugin_fail(Plugin *plugin, Str reason);
// Registers the plugin's passes, once, and adds its dialects to `registry`, which may be NULL. On a fault, appends it
// to `error`, adds nothing and returns false.
bool plugin_load(Str path, Registry *registry, Buffer *error);

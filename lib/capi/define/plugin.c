// mlir-c/Plugin.h and mlir-c/Version.h.
#include "mlir-c/Plugin.h"

#include "capi/define/pass.h"
#include "foreign/plugin.h"

MlirStringRef mlircGetVersion(void) { return wrap_str(str(MLIRC_VERSION)); }
uint32_t mlircGetAbiLevel(void) { return MlircAbiLevel; }

MlirLogicalResult mlircPluginFail(MlircPluginHost host, MlirStringRef reason) {
  return wrap_result(VALID(host) && VALID_STRING(host, reason) && plugin_fail(host.ptr, unwrap_str(reason)));
}

MlirDialectHandle mlircPluginAddDialect(MlircPluginHost host, MlircDialectDef def) {
  LOCAL_BUFFER(error);
  if (!VALID(host)) return (MlirDialectHandle){NULL};
  Plugin *plugin = host.ptr;
  if (!OPEN_DIALECT(def) || !foreign_dialect_finish(def.ptr, &error)) {
    plugin_fail(plugin, buffer_view(&error));
    return (MlirDialectHandle){NULL};
  }
  vec_push(&plugin->dialects, def.ptr);
  return (MlirDialectHandle){def.ptr};
}

MlirLogicalResult mlircPluginAddPass(MlircPluginHost host, MlircPassDef def) {
  LOCAL_BUFFER(error);
  if (!VALID(host)) return wrap_result(false);
  Plugin *plugin = host.ptr;
  if (!OPEN_PASS(def) || !foreign_pass_finish(def.ptr, &error))
    return wrap_result(plugin_fail(plugin, buffer_view(&error)));
  vec_push(&plugin->passes, def.ptr);
  return wrap_result(true);
}

MlirLogicalResult mlircLoadPlugin(MlirStringRef path, MlirDialectRegistry registry, MlirStringCallback onError,
                                  void *errorData) {
  if (!VALID_TEXT(path) || !NOT_NULL(NOTHING, onError)) return wrap_result(false);
  LOCAL_BUFFER(error);
  buffer_format(&error, "cannot load the plugin '%S': ", unwrap_str(path));
  if (plugin_load(unwrap_str(path), unwrap(registry), &error)) return wrap_result(true);
  onError(wrap_str(buffer_view(&error)), errorData);
  return wrap_result(false);
}

/// \file
/// Shared libraries that bring dialects and passes. A plugin is never unloaded.

#ifndef MLIR_C_PLUGIN_H
#define MLIR_C_PLUGIN_H

#include "mlir-c/DefinePass.h"
#include "mlir-c/Version.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a plugin adds its dialects and passes to. It is valid only while the plugin registers.
typedef struct MlircPluginHost {
  void *ptr; ///< Opaque.
} MlircPluginHost;

/// What a plugin says about itself.
typedef struct MlircPluginInfo {
  size_t size;       ///< `sizeof(MlircPluginInfo)`.
  uint32_t abiLevel; ///< The #MlircAbiLevel that it was built for.
  const char *name;  ///< For messages.
  /// Adds the dialects and passes. Once it has succeeded, it is not called again.
  MlirLogicalResult (*registerAll)(MlircPluginHost host);
} MlircPluginInfo;

/// The entry point, which each plugin defines and exports. It returns static data, and calls nothing in the library.
const MlircPluginInfo *mlircPluginGetInfo(void) __attribute__((visibility("default")));

/// Finishes a dialect, using up its definition. The handle, which the host owns, is null on a fault, and the plugin
/// then fails to load.
MLIR_CAPI_EXPORTED MlirDialectHandle mlircPluginAddDialect(MlircPluginHost host, MlircDialectDef def);

/// Adds a pass, using up its definition. On a fault, the plugin fails to load.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircPluginAddPass(MlircPluginHost host, MlircPassDef def);

/// Makes the plugin fail to load, for this reason, and returns failure.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircPluginFail(MlircPluginHost host, MlirStringRef reason);

/// Loads the plugin at `path`, registers its passes, and inserts its dialects into `registry` unless that is null.
/// Loading it again only inserts them again. On failure, passes a whole message to `onError` and changes nothing.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircLoadPlugin(MlirStringRef path, MlirDialectRegistry registry,
                                                     MlirStringCallback onError, void *errorData);

#ifdef __cplusplus
}
#endif

#endif

// A plugin that lets its host say what happens while it registers.
#include <mlir-c/Plugin.h>

MLIR_CAPI_EXPORTED MlirLogicalResult (*relay)(MlircPluginHost host);

static MlirLogicalResult register_all(MlircPluginHost host) { return relay(host); }

const MlircPluginInfo *mlircPluginGetInfo(void) {
  static const MlircPluginInfo info = {sizeof info, MlircAbiLevel, "relay", register_all};
  return &info;
}

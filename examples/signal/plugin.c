// The entry point of the Signal plugin. It has no pass: its ops answer the interfaces that the built-in passes ask.
#include "dialect.h"

static MlirLogicalResult register_all(MlircPluginHost host) {
  MlircDialectDef dialect = mlircDialectDefCreate(ref("signal"));
  signal_add_filter(dialect);
  signal_add_memory(dialect);
  signal_add_clamp(dialect);
  signal_add_lowering(dialect);
  mlircDialectDefSetThreadSafe(dialect);
  return mlircPluginAddDialect(host, dialect).ptr ? mlirLogicalResultSuccess() : mlirLogicalResultFailure();
}

const MlircPluginInfo *mlircPluginGetInfo(void) {
  static const MlircPluginInfo info = {sizeof info, MlircAbiLevel, "signal", register_all};
  return &info;
}

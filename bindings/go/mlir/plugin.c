// The entry point that a Go plugin exports. Calling into Go waits until its init functions have run.
#include "callbacks.h"

const MlircPluginInfo *mlircPluginGetInfo(void) { return mlircGoPluginInfo(); }

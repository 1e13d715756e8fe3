// Loads the plugins that flags name.
#pragma once

#include "flags.h"

// Reports why it fails.
bool load_plugins(Words paths, MlirDialectRegistry registry);

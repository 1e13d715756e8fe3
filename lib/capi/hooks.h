// The library's side of mlir-c/Hooks.h.
#pragma once

#include "support/base.h"

// Passes a whole message to the misuse hook or, if there is none, to standard error.
void call_misuse_hook(Str message);

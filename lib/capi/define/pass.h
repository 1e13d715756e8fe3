// The check that the functions of mlir-c/DefinePass.h and mlir-c/Plugin.h share.
#pragma once

#include "capi/define/define.h"
#include "foreign/pass.h"

#define OPEN_PASS(def) (VALID(def) && ENSURE(!((ForeignPass *)(def).ptr)->is_finished, def, "the pass is registered"))

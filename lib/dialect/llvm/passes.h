// The passes of the llvm dialect.
#pragma once

#include "pass/pass.h"

extern const PassDef add_comdats_pass, legalize_for_export_pass, use_default_visibility_pass, debug_scopes_pass;

// The passes of the memref dialect.
#pragma once

#include "pass/pass.h"

extern const PassDef expand_realloc_pass, expand_strided_metadata_pass;

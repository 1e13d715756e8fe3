// The passes of the arith dialect.
#pragma once

#include "pass/pass.h"

extern const PassDef arith_expand_pass;

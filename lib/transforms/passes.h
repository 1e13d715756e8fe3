// The passes that know no dialect.
#pragma once

#include "pass/pass.h"

extern const PassDef canonicalize_pass, cse_pass;

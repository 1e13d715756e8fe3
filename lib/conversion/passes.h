// The passes that lower one dialect to others.
#pragma once

#include "pass/pass.h"

extern const PassDef lower_affine_pass, scf_to_cf_pass;

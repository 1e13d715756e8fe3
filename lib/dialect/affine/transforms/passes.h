// The passes of the affine dialect, and unrolling as a call.
#pragma once

#include "pass/pass.h"

extern const PassDef affine_unroll_pass, affine_unroll_jam_pass, affine_tile_pass, affine_normalize_pass,
    affine_hoist_pass, affine_scalrep_pass;

// Unroll an `affine.for`. If they cannot, they report why, change nothing and return false.
bool affine_unroll(Op *loop, uint64_t factor);
bool affine_unroll_fully(Op *loop);

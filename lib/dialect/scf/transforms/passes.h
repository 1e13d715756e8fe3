// The passes of the scf dialect, and the transformations that others call.
#pragma once

#include "pass/pass.h"

extern const PassDef scf_peeling_pass, scf_for_specialization_pass, scf_range_folding_pass, scf_for_to_while_pass,
    scf_forall_to_for_pass, scf_forall_to_parallel_pass, scf_parallel_fusion_pass, scf_parallel_tiling_pass,
    scf_parallel_specialization_pass;

// Unroll an `scf.for`. If they cannot, they report why, change nothing and return false.
bool scf_unroll(Op *loop, uint64_t factor);
bool scf_unroll_fully(Op *loop);

// Whether an `scf.forall` can become an `scf.parallel`; if not, reports why. The second does that, and returns the
// loop.
bool scf_forall_can_be_parallel(Op *forall);
Op *scf_forall_to_parallel(Op *forall);

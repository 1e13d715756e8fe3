// The passes that know no dialect.
#pragma once

#include "pass/pass.h"

extern const PassDef canonicalize_pass, cse_pass, sccp_pass, inline_pass, mem2reg_pass, sroa_pass;
extern const PassDef loop_invariant_code_motion_pass, control_flow_sink_pass, topological_sort_pass;
extern const PassDef symbol_dce_pass, symbol_privatize_pass, strip_debuginfo_pass, reconcile_unrealized_casts_pass;
extern const PassDef print_op_stats_pass, view_op_graph_pass;

// mlir-c/Transforms.h.
#include "mlir-c/Transforms.h"
#include "capi/passes/pass_family.h"
#include "capi/wrap.h"
#include "ir/control_flow.h"
#include "ir/verify/verifier.h"
#include "rewrite/inline_call.h"
#include "transforms/passes.h"

#define PASSES(X, F)                                                                                                   \
  X(F, Canonicalizer, canonicalize_pass)                                                                               \
  X(F, ControlFlowSink, control_flow_sink_pass)                                                                        \
  X(F, CSE, cse_pass)                                                                                                  \
  X(F, Inliner, inline_pass)                                                                                           \
  X(F, LoopInvariantCodeMotion, loop_invariant_code_motion_pass)                                                       \
  X(F, Mem2Reg, mem2reg_pass)                                                                                          \
  X(F, PrintOpStats, print_op_stats_pass)                                                                              \
  X(F, SCCP, sccp_pass)                                                                                                \
  X(F, SROA, sroa_pass)                                                                                                \
  X(F, StripDebugInfo, strip_debuginfo_pass)                                                                           \
  X(F, SymbolDCE, symbol_dce_pass)                                                                                     \
  X(F, SymbolPrivatize, symbol_privatize_pass)                                                                         \
  X(F, TopologicalSort, topological_sort_pass)                                                                         \
  X(F, ViewOpGraph, view_op_graph_pass)
DEFINE_PASS_FAMILY(Transforms, PASSES)

MlirLogicalResult mlircRewriterInlineCall(MlirRewriterBase rewriter, MlirOperation call, MlirOperation callee) {
  if (!VALID(rewriter, call) || !OPTIONAL(call, callee) || !ATTACHED(call) ||
      !ENSURE(op_as_call(unwrap(call)) && op_verify(unwrap(call)), call, "'call' is no valid call"))
    return wrap_result(false);
  Op *op = unwrap(call), *target = unwrap(callee);
  Attr *name = op_as_call(op)->callee(op).attr;
  if (!target && attr_is(name, ATTR_SYMBOL_REF)) target = symbol_resolve(NULL, op, name);
  if (!target || !op_as_callable(target))
    return wrap_result(op_error(op, "cannot be inlined: its callee is not known"));
  if (!op_verify(target)) return wrap_result(false);
  const char *problem = inline_call_problem(op, target);
  InsertionPoint point = unwrap(rewriter)->at;
  if (!problem && inline_call(unwrap(rewriter), op, target, false)) return wrap_result(true);
  unwrap(rewriter)->at = point;
  return wrap_result(op_error(op, "cannot be inlined: %s", problem ? problem : "its types are not the callee's"));
}

// mlir-c/Transforms.h: inlining one call.
#include "rewrite/inline_call.h"
#include "capi/wrap.h"
#include "ir/control_flow.h"
#include "ir/verify/verifier.h"
#include "mlir-c/Transforms.h"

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

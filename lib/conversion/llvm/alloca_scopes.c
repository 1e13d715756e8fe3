// Lowers `memref.alloca_scope` ahead of the loops in and around it, since neither can hold the other's blocks.
#include "conversion/passes.h"
#include "dialect/llvm/llvm.h"
#include "dialect/memref/memref.h"
#include "ir/walk.h"

static void lower(Op *op) {
  Rewriter rewriter = rewriter_before(op);
  Op *exit = op_body(op, 0)->last;
  Value *saved =
      BUILD_VALUE(&rewriter, &llvm_intr_stacksave, op_loc(op), .types = TYPES(llvm_ptr_type(rewriter.context, 0)));
  rewriter_inline_block(&rewriter, op_body(op, 0), point_before(op), (Values){0});
  BUILD(&rewriter, &llvm_intr_stackrestore, op_loc(op), .operands = VALUES(saved));
  rewriter_replace(&rewriter, op, op_operands(exit));
  rewriter_erase(&rewriter, exit);
}

// Outer scopes go first, so that each op moves once.
static PassResult run(UNUSED const Pass *pass, Op *root) {
  LOCAL_VEC(OpVec, scopes);
  FOR_NESTED(op, root)
    if (op_is(op, &memref_alloca_scope)) vec_push(&scopes, op);
  FOR_EACH(op, scopes) lower(op);
  return scopes.size ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef lower_alloca_scopes_pass = {
    "lower-alloca-scopes",
    "LowerAllocaScopesPass",
    "Replace each `memref.alloca_scope` by its body, between llvm's operations that save and restore the stack",
    .dialects = DIALECTS(&llvm_dialect),
    .run = run,
};

// Lowers the scopes of stack memory ahead of the loops in and around them, since neither can hold the other's blocks.
#include "conversion/llvm/alloca_scopes.h"

#include "analysis/alias.h"
#include "conversion/passes.h"
#include "dialect/llvm/llvm.h"
#include "dialect/memref/memref.h"
#include "interfaces/effects.h"
#include "ir/walk.h"
#include "rewrite/build.h"
#include "rewrite/stack.h"

static void save_and_restore(Block *block, Loc loc) {
  Rewriter rewriter = rewriter_new(point_at_start(block), loc);
  Value *saved = build_value(&rewriter, &llvm_intr_stacksave, .types = TYPES(llvm_ptr_type(rewriter.context, 0)));
  rewriter.at = point_before(block->last);
  build(&rewriter, &llvm_intr_stackrestore, .operands = VALUES(saved));
}

void lower_alloca_scope(Op *scope) {
  Rewriter rewriter = rewriter_before(scope);
  Op *exit = op_body(scope, 0)->last;
  if (!op_is_effect_free(scope)) save_and_restore(op_body(scope, 0), op_loc(scope));
  rewriter_inline_block(&rewriter, op_body(scope, 0), point_before(scope), (Values){0});
  rewriter_replace(&rewriter, scope, op_operands(exit));
  rewriter_erase(&rewriter, exit);
}

// A program that hands stack memory on to the next round counts on getting new memory each time.
static bool yields_own_stack(const Op *loop) {
  FOR_VALUES(operand, op_operands(op_body(loop, 0)->last)) {
    Op *source = value_op(memref_root(operand));
    if (source && op_model(source, StackAllocationInterface) && op_contains(loop, source)) return true;
  }
  return false;
}

void lower_loop_scope(Op *loop) {
  LOCAL_VEC(OpVec, allocations);
  stack_allocations_in(op_region(loop, 0), &allocations);
  if (!allocations.size || yields_own_stack(loop)) return;
  Rewriter rewriter = {.context = op_context(loop)};
  bool must_restore = false;
  while (allocations.size) {
    Op *allocation = vec_pop(&allocations);
    if (stack_can_hoist(allocation))
      stack_hoist(&rewriter, allocation, op_stack_region(loop));
    else
      must_restore = true;
  }
  if (must_restore) save_and_restore(op_body(loop, 0), op_loc(loop));
}

// Outer scopes go first, so that each op moves once.
static PassResult run(UNUSED const Pass *pass, Op *root) {
  LOCAL_VEC(OpVec, scopes);
  FOR_NESTED(op, root)
    if (op_is(op, &memref_alloca_scope)) vec_push(&scopes, op);
  FOR_EACH(op, scopes) lower_alloca_scope(op);
  return scopes.size ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef lower_alloca_scopes_pass = {
    "lower-alloca-scopes",
    "LowerAllocaScopesPass",
    "Replace each `memref.alloca_scope` by its body, between llvm's operations that save and restore the stack",
    .is_own = true,
    .dialects = DIALECTS(&llvm_dialect),
    .run = run,
};

// Spells out the copies of strided buffers, which would otherwise call a run-time library.
#include "dialect/linalg/transforms/transforms.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "ir/walk.h"

static bool is_strided_copy(const Op *op) {
  if (!op_is(op, &memref_copy)) return false;
  Type *from = op_operand_type(op, MEMREF_COPY_SOURCE), *to = op_operand_type(op, MEMREF_COPY_TARGET);
  return type_has_rank(from) && type_has_rank(to) &&
         !(memref_has_identity_layout(from) && memref_has_identity_layout(to));
}

// Bufferization copies a slice that was computed in its place onto itself.
static bool is_idle(const Op *copy) {
  Value *from = op_operand(copy, MEMREF_COPY_SOURCE), *to = op_operand(copy, MEMREF_COPY_TARGET);
  Op *a = value_op_if(from, &memref_subview), *b = value_op_if(to, &memref_subview);
  return from == to || (a && b && op_operand(a, VIEW_SOURCE) == op_operand(b, VIEW_SOURCE) && slices_equal(a, b));
}

static bool carries_buffer(const Op *op) {
  FOR_VALUES(result, op_results(op))
    if (op_is(op, &scf_for) && type_is_memref(value_type(result))) return true;
  return false;
}

// Loops first stop carrying the buffers that they do not change, which shows more copies to be idle.
// From the top, since from the bottom each of a row of loops would hand the uses of all later ones to the one before.
static void simplify_loops(Op *root) {
  CLEANUP(pattern_set_free) PatternSet set = {0};
  pattern_set_add_lists(&set, op_context(root), NULL, OPS(&scf_for));
  GreedyConfig config = GREEDY_DEFAULTS;
  config.top_down = true;
  apply_patterns_greedily(root, &set, config, NULL);
}

static PassResult run(UNUSED const Pass *pass, Op *root) {
  Op *loop = root;
  while (loop && !carries_buffer(loop)) loop = walk_next(root, loop);
  if (loop) simplify_loops(root);
  LOCAL_VEC(OpVec, copies);
  FOR_NESTED(op, root)
    if (is_strided_copy(op)) vec_push(&copies, op);
  FOR_EACH(copy, copies) {
    Rewriter rewriter = rewriter_before(copy);
    if (!is_idle(copy))
      linalg_build_named(&rewriter, &linalg_copy, VALUES(op_operand(copy, MEMREF_COPY_SOURCE)),
                         op_operand(copy, MEMREF_COPY_TARGET), (Attrs){0});
    rewriter_erase(&rewriter, copy);
  }
  return loop || copies.size ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef linalg_expand_copies_pass = {
    "linalg-expand-copies",
    "LinalgExpandCopiesPass",
    "Turn memref.copy of strided buffers into linalg.copy, or erase it if it copies a slice onto itself",
    .family = "Linalg",
    .is_own = true,
    .dialects = DIALECTS(&linalg_dialect, &scf_dialect),
    .run = run,
};
